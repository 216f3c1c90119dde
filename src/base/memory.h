/* The one allocator, and arenas (bump allocators) for memory that shares a lifetime.
 *
 * Allocation never returns NULL. Analyses keep to their limit by polling a pw_budget; if the system
 * itself refuses memory, the handler below is called. */
#ifndef PW_BASE_MEMORY_H
#define PW_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define PW_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PW_MAX(a, b) ((a) > (b) ? (a) : (b))
#define PW_PRINTF(text, first) __attribute__((format(printf, text, first)))

/* Called on the thread whose allocation failed. It must not return, nor allocate. */
typedef void pw_memory_handler(void);
/* Sets the handler of the whole process. Without one, a failed allocation aborts. */
void pw_memory_on_exhaustion(pw_memory_handler *handler);

/* `count` zeroed elements, released with free(). */
void *pw_memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
/* Like realloc: added bytes are not zeroed. */
void *pw_memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/* A copy of `size` bytes followed by a NUL, released with free(). */
void *pw_memory_copy(const void *bytes, size_t size) __attribute__((returns_nonnull));

/* Allocates in an arena's stead: zeroed bytes, a multiple of 8, and aligned to 16 if a multiple of
 * that. */
typedef struct pw_arena_source {
  void *(*take)(struct pw_arena_source *source, size_t size);
} pw_arena_source;

/* A zeroed pw_arena is empty and ready. */
typedef struct pw_arena {
  struct pw_arena_chunk *chunks;
  char *next, *end;
  pw_arena_source *source; /* asked when the chunk is full, unless it is NULL */
} pw_arena;

/* `count` zeroed elements, aligned to 16 bytes, that live until the arena is reset or freed. */
void *pw_arena_new(pw_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* A copy of `size` bytes followed by a NUL. */
void *pw_arena_copy(pw_arena *arena, const void *bytes, size_t size);
char *pw_arena_format(pw_arena *arena, const char *format, ...) PW_PRINTF(2, 3);
/* The bytes taken since the last reset, with padding. */
size_t pw_arena_used(const pw_arena *arena);
bool pw_arena_owns(const pw_arena *arena, const void *pointer);
/* Calls `visit` with each stretch of memory that holds the arena's allocations. */
typedef void pw_arena_visitor(void *context, void *bytes, size_t size);
void pw_arena_visit(const pw_arena *arena, pw_arena_visitor *visit, void *context);
/* Forgets every allocation but keeps memory for reuse. */
void pw_arena_reset(pw_arena *arena);
void pw_arena_free(pw_arena *arena);
/* Moves the allocations of `other` to an arena that has some of its own. They keep their addresses.
 */
void pw_arena_adopt(pw_arena *arena, pw_arena *other);

#endif
