/* The heap of a fuzzing build: a bump allocator with red zones. No block is used twice in one run,
 * so every use after free is seen, and a reset only poisons what the run took. */
#include "../../../src/lang/c/abi/families.h"
#include "fuzz.h"

#include <string.h>
#include <sys/mman.h>

#define CALLER __builtin_return_address(0)

enum {
  ARENA = 1 << 28,
  GROWTH = 1 << 18,
  LARGE = 1 << 20, /* such a block is mapped apart, and costs only the pages that are touched */
  MOST_LARGE = 256,
  LARGE_RED_ZONE = 1 << 16,
  LEAST_RED_ZONE = 32,
  MOST_RED_ZONE = 512
};

/* It ends the red zone before a block. */
typedef struct header {
  uint32_t size, family;
  const void *block; /* NULL once it has been freed */
} header;

typedef struct mapping {
  char *start;
  size_t size;
} mapping;

static KEPT char *arena, *next, *end;
static KEPT size_t room;
static KEPT mapping mappings[MOST_LARGE];
static KEPT size_t mapping_count;

static char *map(size_t size, int protection) {
  char *start = mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

void __pw_heap_reset(size_t limit) {
  if (!arena && !(arena = next = end = map(ARENA, PROT_NONE))) __pw_give_up("out of memory");
  __pw_poison(arena, (size_t)(next - arena), RED_ZONE);
  next = arena;
  room = limit;
  while (mapping_count) {
    mapping last = mappings[--mapping_count];
    __pw_unpoison(last.start, LARGE_RED_ZONE);
    __pw_unpoison(last.start + last.size - 2 * LARGE_RED_ZONE, 2 * LARGE_RED_ZONE);
    munmap(last.start, last.size);
  }
}

static size_t round_up(size_t size, size_t multiple) { return (size + multiple - 1) & -multiple; }

static char *take_large(size_t size) {
  mapping made = {NULL, round_up(size, LARGE_RED_ZONE) + 2 * LARGE_RED_ZONE};
  if (mapping_count == MOST_LARGE || !(made.start = map(made.size, PROT_READ | PROT_WRITE)))
    __pw_out_of_memory();
  mappings[mapping_count++] = made;
  char *block = made.start + LARGE_RED_ZONE, *tail = block + size / 8 * 8;
  __pw_poison(made.start, LARGE_RED_ZONE, RED_ZONE);
  __pw_poison(tail, (size_t)(made.start + made.size - tail), RED_ZONE);
  __pw_unpoison(tail, size % 8);
  return block;
}

static char *take_small(size_t alignment, size_t size) {
  size_t zone = LEAST_RED_ZONE + (size / 8 < MOST_RED_ZONE ? size / 8 : MOST_RED_ZONE);
  char *block = (char *)round_up((uintptr_t)next + zone, alignment);
  for (; block + size + MOST_RED_ZONE > end; end += GROWTH) {
    if (end == arena + ARENA || mprotect(end, GROWTH, PROT_READ | PROT_WRITE) != 0)
      __pw_out_of_memory();
    __pw_poison(end, GROWTH, RED_ZONE);
  }
  next = block + size;
  __pw_unpoison(block, size);
  return block;
}

/* Blocks start as zeroes, as in the interpreter. */
void *__pw_native_aligned_alloc(size_t alignment, size_t size) {
  if (size > room || alignment > PAGE) __pw_out_of_memory();
  room -= size;
  if (alignment < PW_C_MALLOC_ALIGNMENT) alignment = PW_C_MALLOC_ALIGNMENT;
  char *block = size >= LARGE ? take_large(size) : take_small(alignment, size);
  if (size < LARGE) memset(block, 0, size);
  ((header *)block)[-1] = (header){(uint32_t)size, PW_C_FAMILY_MALLOC, block};
  return block;
}

void *__pw_native_malloc(size_t size) { return __pw_native_aligned_alloc(1, size); }

void *__pw_native_calloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? NULL : __pw_native_malloc(size);
}

static header *header_of(void *block, const void *code) {
  header *head = (header *)block - 1;
  if ((uintptr_t)block % PW_C_MALLOC_ALIGNMENT || (uintptr_t)block < PAGE ||
      *__pw_shadow_of(head) != RED_ZONE || head->block != block)
    __pw_end_run("invalid-free", code);
  return head;
}

size_t __pw_native_malloc_usable_size(void *block) {
  return block ? header_of(block, CALLER)->size : 0;
}

void __pw_native___pw_set_family(void *block, int family) {
  ((header *)block)[-1].family = (uint32_t)family;
}

void __pw_native___pw_require_family(void *block, int family, size_t size) {
  if (!block) return;
  header *head = header_of(block, CALLER);
  /* It may have been made for the call. The interpreter can tell. */
  if (head->family == PW_C_FAMILY_MALLOC) return;
  if (head->family != (uint32_t)family || (size != PW_C_ANY_SIZE && size != head->size))
    __pw_end_run("invalid-free", CALLER);
  head->family = PW_C_FAMILY_MALLOC;
}

static void release(header *head) {
  if (head->family != PW_C_FAMILY_MALLOC) __pw_end_run("invalid-free", NULL);
  void *block = head + 1;
  head->block = NULL;
  room += head->size;
  if (head->size < LARGE)
    __pw_poison(block, head->size, FREED);
  else
    (void)mmap(block, round_up(head->size, LARGE_RED_ZONE), PROT_NONE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}

void __pw_native_free(void *block) {
  if (block) release(header_of(block, CALLER));
}

/* As in the interpreter, the block always moves. */
void *__pw_native_realloc(void *block, size_t size) {
  if (!block) return __pw_native_malloc(size);
  header *head = header_of(block, CALLER);
  void *moved = size ? __pw_native_malloc(size) : NULL;
  if (moved) memcpy(moved, block, size < head->size ? size : head->size);
  release(head);
  return moved;
}
