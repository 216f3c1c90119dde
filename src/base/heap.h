/* A binary heap in an array that the caller owns, usually a PW_VECTOR.
 *
 * The functions are always inlined, so with a `static const` order they compile to the code that
 * one would write for that type. */
#ifndef PW_BASE_HEAP_H
#define PW_BASE_HEAP_H

#include "base/vector.h"

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

enum { PW_HEAP_LARGEST_ITEM = 128 };

typedef struct pw_heap_order {
  size_t item_size;
  /* Whether `left` must leave the heap strictly before `right`. */
  bool (*before)(void *context, const void *left, const void *right);
  /* Told each index that an item is given, for heaps whose keys change. May be NULL. */
  void (*placed)(void *context, const void *item, size_t index);
} pw_heap_order;

#define PW_HEAP_INLINE static inline __attribute__((always_inline))

PW_HEAP_INLINE void *pw_heap_at(const pw_heap_order *order, void *items, size_t index) {
  return (char *)items + index * order->item_size;
}

PW_HEAP_INLINE void pw_heap_put(const pw_heap_order *order, void *context, void *items,
                                size_t index, const void *item) {
  memcpy(pw_heap_at(order, items, index), item, order->item_size);
  if (order->placed) order->placed(context, pw_heap_at(order, items, index), index);
}

/* Restores the heap after the item at `index` was appended, or became more urgent. */
PW_HEAP_INLINE void pw_heap_sift_up(const pw_heap_order *order, void *context, void *items,
                                    size_t index) {
  assert(order->item_size <= PW_HEAP_LARGEST_ITEM);
  _Alignas(max_align_t) char moving[PW_HEAP_LARGEST_ITEM];
  memcpy(moving, pw_heap_at(order, items, index), order->item_size);
  for (; index; index = (index - 1) / 2) {
    const void *parent = pw_heap_at(order, items, (index - 1) / 2);
    if (!order->before(context, moving, parent)) break;
    pw_heap_put(order, context, items, index, parent);
  }
  pw_heap_put(order, context, items, index, moving);
}

/* Restores the heap after the item at `index` became less urgent. */
PW_HEAP_INLINE void pw_heap_sift_down(const pw_heap_order *order, void *context, void *items,
                                      size_t count, size_t index) {
  assert(order->item_size <= PW_HEAP_LARGEST_ITEM && index < count);
  _Alignas(max_align_t) char moving[PW_HEAP_LARGEST_ITEM];
  memcpy(moving, pw_heap_at(order, items, index), order->item_size);
  for (size_t child = 2 * index + 1; child < count; index = child, child = 2 * index + 1) {
    if (child + 1 < count && order->before(context, pw_heap_at(order, items, child + 1),
                                           pw_heap_at(order, items, child)))
      child++;
    if (!order->before(context, pw_heap_at(order, items, child), moving)) break;
    pw_heap_put(order, context, items, index, pw_heap_at(order, items, child));
  }
  pw_heap_put(order, context, items, index, moving);
}

/* Moves the most urgent of `count` items to the last place, and makes a heap of the others. */
PW_HEAP_INLINE void pw_heap_extract(const pw_heap_order *order, void *context, void *items,
                                    size_t count) {
  assert(order->item_size <= PW_HEAP_LARGEST_ITEM && count);
  if (count == 1) return;
  _Alignas(max_align_t) char top[PW_HEAP_LARGEST_ITEM];
  memcpy(top, items, order->item_size);
  memcpy(items, pw_heap_at(order, items, count - 1), order->item_size);
  memcpy(pw_heap_at(order, items, count - 1), top, order->item_size);
  pw_heap_sift_down(order, context, items, count - 1, 0);
}

/* These work on a PW_VECTOR, whose first item is then the most urgent. */
#define PW_HEAP_PUSH(vector, order, context, ...)                                                  \
  (PW_PUSH(vector, __VA_ARGS__),                                                                   \
   pw_heap_sift_up(order, context, (vector).items, (vector).count - 1))
#define PW_HEAP_POP(vector, order, context)                                                        \
  (pw_heap_extract(order, context, (vector).items, (vector).count), PW_POP(vector))

#endif
