#include "base/memory.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20 };

struct pw_arena_chunk {
  struct pw_arena_chunk *previous;
  size_t size, earlier; /* its own bytes, and those of the chunks before it */
  _Alignas(ALIGNMENT) char bytes[];
};

static _Atomic(pw_memory_handler *) exhaustion_handler;

void pw_memory_on_exhaustion(pw_memory_handler *handler) { exhaustion_handler = handler; }

static _Noreturn void out_of_memory(void) {
  pw_memory_handler *handler = exhaustion_handler;
  if (handler) handler();
  abort();
}

/* The bytes to ask for: never 0, and small enough that callers may round them up or add a header.
 */
static size_t total_size(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4) out_of_memory();
  return total ? total : 1;
}

void *pw_memory_new(size_t count, size_t size) {
  void *block = calloc(1, total_size(count, size));
  if (!block) out_of_memory();
  return block;
}

void *pw_memory_resize(void *block, size_t count, size_t size) {
  void *moved = realloc(block, total_size(count, size));
  if (!moved) out_of_memory();
  return moved;
}

void *pw_memory_copy(const void *bytes, size_t size) {
  char *copy = pw_memory_resize(NULL, size + 1, 1);
  if (size) memcpy(copy, bytes, size);
  copy[size] = '\0';
  return copy;
}

/* Chunks double, so that a small arena stays small and a large one calls malloc rarely. */
static void add_chunk(pw_arena *arena, size_t wanted) {
  size_t size = arena->chunks ? PW_MIN(2 * arena->chunks->size, LARGEST_CHUNK) : FIRST_CHUNK;
  size = PW_MAX(size, wanted);
  struct pw_arena_chunk *chunk = pw_memory_resize(NULL, 1, sizeof *chunk + size);
  chunk->previous = arena->chunks;
  chunk->size = size;
  chunk->earlier = arena->chunks ? arena->chunks->earlier + arena->chunks->size : 0;
  *arena = (pw_arena){chunk, chunk->bytes, chunk->bytes + size, NULL};
}

void *pw_arena_new(pw_arena *arena, size_t count, size_t size) {
  size_t total = (total_size(count, size) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->chunks || (size_t)(arena->end - arena->next) < total) {
    if (arena->source) return arena->source->take(arena->source, total);
    add_chunk(arena, total);
  }
  /* A caller that advances `next` itself may leave it unaligned. Aligning it cannot pass the
   * chunk's end, which is aligned. */
  char *block = arena->next + (-(uintptr_t)arena->next & (ALIGNMENT - 1));
  arena->next = block + total;
  return memset(block, 0, total);
}

void *pw_arena_copy(pw_arena *arena, const void *bytes, size_t size) {
  void *copy = pw_arena_new(arena, size + 1, 1);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *pw_arena_format(pw_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  size_t size = (size_t)PW_MAX(length, 0) + 1;
  char *string = pw_arena_new(arena, size, 1);
  va_start(arguments, format);
  vsnprintf(string, size, format, arguments);
  va_end(arguments);
  return string;
}

size_t pw_arena_used(const pw_arena *arena) {
  return arena->chunks ? arena->chunks->earlier + (size_t)(arena->next - arena->chunks->bytes) : 0;
}

void pw_arena_visit(const pw_arena *arena, pw_arena_visitor *visit, void *context) {
  for (struct pw_arena_chunk *chunk = arena->chunks; chunk; chunk = chunk->previous)
    visit(context, chunk->bytes,
          chunk == arena->chunks ? (size_t)(arena->next - chunk->bytes) : chunk->size);
}

static void free_chunks(struct pw_arena_chunk *chunk) {
  while (chunk) {
    struct pw_arena_chunk *previous = chunk->previous;
    free(chunk);
    chunk = previous;
  }
}

void pw_arena_reset(pw_arena *arena) {
  if (!arena->chunks) return;
  free_chunks(arena->chunks->previous);
  arena->chunks->previous = NULL;
  arena->chunks->earlier = 0;
  arena->next = arena->chunks->bytes;
}

void pw_arena_free(pw_arena *arena) {
  free_chunks(arena->chunks);
  *arena = (pw_arena){0};
}

void pw_arena_adopt(pw_arena *arena, pw_arena *other) {
  for (struct pw_arena_chunk *chunk; (chunk = other->chunks);) {
    other->chunks = chunk->previous;
    chunk->previous = arena->chunks->previous;
    arena->chunks->previous = chunk;
    arena->chunks->earlier += chunk->size;
  }
  *other = (pw_arena){0};
}

bool pw_arena_owns(const pw_arena *arena, const void *pointer) {
  for (const struct pw_arena_chunk *chunk = arena->chunks; chunk; chunk = chunk->previous)
    if ((uintptr_t)pointer - (uintptr_t)chunk->bytes < chunk->size) return true;
  return false;
}
