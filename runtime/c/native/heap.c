/* The primitives of the heap, and those that copy. */
#include "../../../src/lang/c/abi/families.h"
#include "driver.h"
#include "leaks.h"
#include "sanitizer.h"

#include <stdlib.h>
#include <string.h>

static uint64_t heap_in_use;

/* Stands just before each block, since the cost of realloc depends on the old size. */
typedef struct header {
  uint32_t size, offset;
  uint64_t mark;
} header;

static const uint64_t live_mark = 0x70617468776973ULL;

static void count_copy(size_t size) {
  if (__pw_request.counts_copies) __pw_cost += (size + 7) / 8;
}

static void claim(size_t size) {
  if (__pw_request.counts_bytes) __pw_cost += size;
  if (size > __pw_request.heap_limit - heap_in_use) __pw_out_of_memory();
  heap_in_use += size;
}

static header *header_of(void *block) {
  header *head = (header *)block - 1;
  if (head->mark != live_mark) __pw_native_stop("invalid-free", "not a live block of the heap");
  return head;
}

/* Blocks start as zeroes, as in the interpreter, so that a run does not depend on what was freed.
 */
static void *new_block(size_t alignment, size_t size) {
  claim(size);
  if (__pw_is_sanitized()) {
    void *block = __pw_sanitized_new(alignment, size);
    if (!block) __pw_out_of_memory();
    return block;
  }
  size_t slack = alignment > sizeof(header) ? alignment : 0, lead = 0;
  if (__pw_request.is_replay) slack = __pw_round_address(alignment, size, &lead);
  char *start = slack > __pw_request.heap_limit ? NULL : calloc(sizeof(header) + slack + size, 1);
  if (!start) __pw_out_of_memory();
  char *block = start + sizeof(header);
  if (slack) block += (slack + lead - (uintptr_t)block % slack) % slack;
  ((header *)block)[-1] = (header){(uint32_t)size, (uint32_t)(block - start), live_mark};
  return block;
}

/* Whose the allocation in hand is, and whether it is to fail. */
typedef enum owner { HARNESS, PROGRAM, NOBODY } owner;

static owner take_owner(void) {
  static uint64_t count;
  bool is_harness = __pw_is_harness;
  __pw_is_harness = false;
  if (is_harness) return HARNESS;
  count++;
  for (size_t i = 0; i < PW_C_MOST_FAILURES; i++)
    if (__pw_request.heap.failures[i] == count) return NOBODY;
  return PROGRAM;
}

static void *allocate(size_t alignment, size_t size, bool is_cleared) {
  owner owner = take_owner();
  if (owner == NOBODY) return NULL;
  if (owner == PROGRAM && __pw_request.heap.is_round && alignment <= PW_C_MALLOC_ALIGNMENT)
    alignment = 2 * PW_C_MALLOC_ALIGNMENT;
  void *block = new_block(alignment, size);
  if (owner == PROGRAM && !is_cleared) __pw_set_written(block, size, false);
  if (owner == HARNESS) __pw_native___pw_set_family(block, PW_C_ANY_FAMILY);
  if (__pw_request.seeks_leaks) __pw_leaks_add(block, size, owner == PROGRAM);
  return block;
}

void *__pw_native_aligned_alloc(size_t alignment, size_t size) {
  return allocate(alignment, size, false);
}

void *__pw_native_malloc(size_t size) { return allocate(1, size, false); }

void *__pw_native_calloc(size_t count, size_t size) {
  if (!__builtin_mul_overflow(count, size, &size)) return allocate(1, size, true);
  __pw_is_harness = false;
  return NULL;
}

size_t __pw_block_size(void *block) {
  return __pw_is_sanitized() ? __pw_sanitized_size(block) : header_of(block)->size;
}

void __pw_native_free(void *block) {
  if (!block) return;
  __pw_native___pw_require_family(block, PW_C_FAMILY_MALLOC, PW_C_ANY_SIZE);
  if (__pw_is_sanitized()) {
    heap_in_use -= __pw_sanitized_size(block);
    __pw_sanitized_free(block);
    return;
  }
  header *head = header_of(block);
  if (__pw_request.seeks_leaks) __pw_leaks_remove(block);
  *(volatile uint64_t *)&head->mark = 0;
  heap_in_use -= head->size;
  free((char *)block - head->offset);
}

size_t __pw_native_malloc_usable_size(void *block) { return block ? __pw_block_size(block) : 0; }

/* As in the interpreter, the block always moves. */
static void *move_block(void *block, size_t size) {
  size_t old_size = __pw_block_size(block);
  void *moved = size ? __pw_native_malloc(size) : NULL;
  __pw_is_harness = false;
  if (moved) memcpy(moved, block, size < old_size ? size : old_size);
  if (moved || !size) __pw_native_free(block);
  return moved;
}

void *__pw_native_realloc(void *block, size_t size) {
  if (!block) return __pw_native_malloc(size);
  if (__pw_request.is_replay) return move_block(block, size);
  header head = *header_of(block);
  if (!size) {
    __pw_native_free(block);
    return NULL;
  }
  if (pw_c_outgrows_block(head.size, size)) count_copy(head.size);
  heap_in_use -= head.size;
  claim(size);
  char *start = realloc((char *)block - head.offset, head.offset + size);
  if (!start) __pw_out_of_memory();
  char *moved = start + head.offset;
  if (size > head.size) memset(moved + head.size, 0, size - head.size);
  ((header *)moved)[-1].size = (uint32_t)size;
  return moved;
}

void *__pw_native_memmove(void *to, const void *from, size_t size) {
  count_copy(size);
  return memmove(to, from, size);
}

void *__pw_native_memcpy(void *to, const void *from, size_t size) {
  return __pw_is_sanitized() ? memcpy(to, from, size) : __pw_native_memmove(to, from, size);
}

void *__pw_native_memset(void *to, int byte, size_t size) {
  count_copy(size);
  return memset(to, byte, size);
}
