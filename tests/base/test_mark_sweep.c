#include "base/mark_sweep.h"
#include "base/random.h"
#include "support/test.h"

#include <string.h>

enum { ROOTS = 64, LONGEST_CHAIN = 20 };

/* Its bytes after the header all hold the low byte of its size. */
typedef struct node {
  char *next; /* points anywhere into the next node */
  uint32_t next_offset, size;
} node;

static node *next_of(const node *self) {
  return self->next ? (node *)(self->next - self->next_offset) : NULL;
}

static node *new_node(pw_arena *arena, pw_random *random, node *next) {
  size_t size = sizeof(node) + pw_random_below(random, 1U << pw_random_below(random, 15));
  node *made = pw_arena_new(arena, 1, size);
  assert_int_equal((uintptr_t)made % 16, 0);
  for (size_t i = 0; i < size; i++)
    if (((char *)made)[i]) fail_msg("a new object is not zeroed");
  memset(made, (uint8_t)size, size);
  uint32_t offset = next ? (uint32_t)pw_random_below(random, next->size) : 0;
  *made = (node){next ? (char *)next + offset : NULL, offset, (uint32_t)size};
  return made;
}

/* Checks a chain, and gives its bytes. */
static size_t check(const node *chain) {
  size_t bytes = 0;
  for (; chain; chain = next_of(chain)) {
    for (size_t i = sizeof *chain; i < chain->size; i++)
      if (((const uint8_t *)chain)[i] != (uint8_t)chain->size) fail_msg("a live object changed");
    bytes += chain->size;
  }
  return bytes;
}

static void collect(pw_mark_sweep *collector, void *roots, size_t size) {
  pw_mark_sweep_begin(collector, NULL, NULL);
  pw_mark_sweep_mark(collector, roots, size);
  pw_mark_sweep_sweep(collector);
}

TEST(what_can_be_reached_stays_and_the_rest_is_freed) {
  pw_arena arena = {0};
  pw_random random = {1};
  node *outside[ROOTS] = {0}, **older = (node **)pw_arena_new(&arena, ROOTS, sizeof(node *));
  pw_mark_sweep *collector = pw_mark_sweep_attach(&arena);
  for (int round = 0; round < 40; round++) {
    for (int i = 0; i < 300; i++) {
      node **root = (i % 2 ? outside : older) + pw_random_below(&random, ROOTS);
      *root = new_node(&arena, &random, pw_random_below(&random, LONGEST_CHAIN) ? *root : NULL);
      if (!pw_random_below(&random, 4)) *root = next_of(*root);
    }
    collect(collector, (void *)outside, sizeof outside);
    size_t live = 0;
    for (size_t i = 0; i < ROOTS; i++) live += check(outside[i]) + check(older[i]);
    assert_in_range(pw_mark_sweep_used(collector), live, live + live / 4);
  }
  memset((void *)older, 0, ROOTS * sizeof(node *));
  collect(collector, (void *)outside, sizeof outside);
  pw_mark_sweep_detach(collector);
  for (size_t i = 0; i < ROOTS; i++) {
    new_node(&arena, &random, NULL);
    assert_true(!check(outside[i]) || pw_arena_owns(&arena, outside[i]));
  }
  pw_arena_free(&arena);
}

TEST(a_cycle_and_a_long_list_go_when_their_root_does) {
  pw_arena arena = {0};
  pw_mark_sweep *collector = pw_mark_sweep_attach(&arena);
  enum { LENGTH = 200000 };
  node *last = pw_arena_new(&arena, 1, sizeof *last), *first = last;
  for (size_t i = 1; i < LENGTH; i++) {
    node *added = pw_arena_new(&arena, 1, sizeof *added);
    added->next = (char *)first;
    first = added;
  }
  last->next = (char *)first;
  collect(collector, (void *)&first, sizeof(node *));
  assert_int_equal(pw_mark_sweep_used(collector), LENGTH * sizeof(node));
  collect(collector, NULL, 0);
  assert_int_equal(pw_mark_sweep_used(collector), 0);
  pw_mark_sweep_detach(collector);
  pw_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_can_be_reached_stays_and_the_rest_is_freed),
      cmocka_unit_test(a_cycle_and_a_long_list_go_when_their_root_does)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
