#include "base/heap.h"
#include "base/random.h"
#include "support/test.h"

enum { ITEM_COUNT = 64, ABSENT = -1 };

typedef struct keys {
  uint64_t key[ITEM_COUNT];
  int index[ITEM_COUNT];
} keys;

static bool is_less(void *context, const void *left, const void *right) {
  const keys *all = context;
  return all->key[*(const size_t *)left] < all->key[*(const size_t *)right];
}

static void note_index(void *context, const void *item, size_t index) {
  ((keys *)context)->index[*(const size_t *)item] = (int)index;
}

static const pw_heap_order order = {sizeof(size_t), is_less, note_index};

TEST(the_least_key_leaves_first_while_keys_change) {
  keys all = {0};
  for (size_t i = 0; i < ITEM_COUNT; i++) all.index[i] = ABSENT;
  PW_VECTOR(size_t) heap = {0};
  pw_random random = {1};
  for (int step = 0; step < 20000; step++) {
    size_t item = pw_random_below(&random, ITEM_COUNT);
    uint64_t old = all.key[item];
    if (heap.count && pw_random_below(&random, 3) == 0) {
      item = PW_HEAP_POP(heap, &order, &all);
      assert_int_equal(all.index[item], 0);
      all.index[item] = ABSENT;
      for (size_t i = 0; i < heap.count; i++) assert_true(all.key[heap.items[i]] >= all.key[item]);
    } else {
      all.key[item] = pw_random_below(&random, 40);
      if (all.index[item] == ABSENT)
        PW_HEAP_PUSH(heap, &order, &all, item);
      else if (all.key[item] < old)
        pw_heap_sift_up(&order, &all, heap.items, all.index[item]);
      else
        pw_heap_sift_down(&order, &all, heap.items, heap.count, all.index[item]);
    }
    for (size_t i = 0; i < heap.count; i++) assert_int_equal(all.index[heap.items[i]], i);
  }
  PW_RELEASE(heap);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_least_key_leaves_first_while_keys_change)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
