/* The functions behind the macros of obstack.h, which fix these structures. */
#include "../process/process.h"

typedef struct chunk {
  char *limit;
  struct chunk *previous;
} chunk;

typedef struct obstack {
  long chunk_size;
  chunk *chunk;
  char *object_base, *next_free, *chunk_limit;
  void *temporary;
  int alignment_mask;
  void *allocate, *release, *extra;
  unsigned has_extra : 1, may_have_empty_object : 1, has_failed : 1;
} obstack;

int obstack_exit_failure = 1;
static void give_up(void) { exit(obstack_exit_failure); }
void (*obstack_alloc_failed_handler)(void) = give_up;

static void release(const obstack *of, chunk *released) {
  if (of->has_extra)
    ((void (*)(void *, void *))of->release)(of->extra, released);
  else
    ((void (*)(void *))of->release)(released);
}

static char *start_of(const obstack *in, const chunk *of) {
  char *start = (char *)(of + 1);
  return start + (-(uintptr_t)start & (uintptr_t)in->alignment_mask);
}

static void add_chunk(obstack *to, long size) {
  chunk *added = to->has_extra ? ((void *(*)(void *, long))to->allocate)(to->extra, size)
                               : ((void *(*)(long))to->allocate)(size);
  if (!added) obstack_alloc_failed_handler();
  *added = (chunk){(char *)added + size, to->chunk};
  to->chunk = added;
  to->chunk_limit = added->limit;
  to->object_base = to->next_free = start_of(to, added);
  to->may_have_empty_object = false;
}

static int begin(obstack *made, int size, int alignment, obstack allocator) {
  enum { USUAL_SIZE = 4064, USUAL_ALIGNMENT = 16 };
  *made = allocator;
  made->chunk_size = size ? size : USUAL_SIZE;
  made->alignment_mask = (alignment ? alignment : USUAL_ALIGNMENT) - 1;
  add_chunk(made, made->chunk_size);
  return 1;
}

int _obstack_begin(obstack *made, int size, int alignment, void *allocate, void *free_chunk) {
  return begin(made, size, alignment, (obstack){.allocate = allocate, .release = free_chunk});
}

int _obstack_begin_1(obstack *made, int size, int alignment, void *allocate, void *free_chunk,
                     void *extra) {
  return begin(
      made, size, alignment,
      (obstack){.allocate = allocate, .release = free_chunk, .extra = extra, .has_extra = true});
}

/* Moves the object that is growing to a chunk with room for so many more bytes. */
void _obstack_newchunk(obstack *in, int more) {
  enum { SLACK = 100 };
  chunk *old = in->chunk;
  char *object = in->object_base;
  long size = in->next_free - object, needed = size + more + size / 8 + in->alignment_mask + SLACK;
  bool is_alone = !in->may_have_empty_object && object == start_of(in, old);
  add_chunk(in, needed > in->chunk_size ? needed : in->chunk_size);
  in->next_free = (char *)memcpy(in->object_base, object, (size_t)size) + size;
  if (!is_alone) return;
  in->chunk->previous = old->previous;
  release(in, old);
}

void obstack_free(obstack *in, void *object) {
  chunk *at = in->chunk;
  while (at && ((uintptr_t)object <= (uintptr_t)at || (uintptr_t)object > (uintptr_t)at->limit)) {
    chunk *previous = at->previous;
    release(in, at);
    at = previous;
    in->may_have_empty_object = true;
  }
  if (!at && object) abort();
  if (!at) return;
  in->chunk = at;
  in->chunk_limit = at->limit;
  in->object_base = in->next_free = object;
}

int _obstack_memory_used(const obstack *in) {
  long size = 0;
  for (const chunk *at = in->chunk; at; at = at->previous) size += at->limit - (const char *)at;
  return (int)size;
}

int obstack_vprintf(obstack *to, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int size = vsnprintf(NULL, 0, format, copy);
  va_end(copy);
  if (size < 0) return size;
  if (to->chunk_limit - to->next_free <= size) _obstack_newchunk(to, size + 1);
  to->next_free += vsnprintf(to->next_free, (size_t)size + 1, format, arguments);
  return size;
}

int obstack_printf(obstack *to, const char *format, ...) {
  FORWARD(obstack_vprintf(to, format, arguments));
}
