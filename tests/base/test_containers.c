#include "base/ledger.h"
#include "base/random.h"
#include "base/text.h"
#include "base/vector.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

TEST(arena_blocks_are_zeroed_aligned_and_apart) {
  pw_arena arena = {0};
  pw_random random = {1};
  for (int round = 0; round < 3; round++, pw_arena_reset(&arena)) {
    unsigned char *blocks[200];
    size_t sizes[PW_COUNT(blocks)];
    for (size_t i = 0; i < PW_COUNT(blocks); i++) {
      sizes[i] = i == 100 ? 3 << 20 : pw_random_below(&random, 3000);
      blocks[i] = pw_arena_new(&arena, sizes[i], 1);
      assert_int_equal((uintptr_t)blocks[i] % 16, 0);
      unsigned char any = 0;
      for (size_t k = 0; k < sizes[i]; k++) any |= blocks[i][k];
      assert_int_equal(any, 0);
      memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < PW_COUNT(blocks); i++)
      if (sizes[i]) assert_true(blocks[i][0] == i + 1 && blocks[i][sizes[i] - 1] == i + 1);
  }
  assert_string_equal(pw_arena_format(&arena, "%s-%d", "a", 7), "a-7");
  assert_string_equal(pw_arena_copy(&arena, "abcdef", 3), "abc");
  assert_string_equal(pw_arena_copy(&arena, NULL, 0), "");
  pw_arena_free(&arena);
}

TEST(vectors_keep_their_items_as_they_grow) {
  PW_VECTOR(int) numbers = {0};
  for (int i = 0; i < 1000; i++) PW_PUSH(numbers, i);
  PW_RESERVE(numbers, 100000U);
  assert_true(numbers.capacity >= 100000);
  for (int i = 999; i >= 0; i--) assert_int_equal(PW_POP(numbers), i);
  PW_RELEASE(numbers);
}

TEST(formatting_fits_at_every_length) {
  for (int width = 1; width < 300; width++) {
    pw_text text = {0};
    assert_string_equal(pw_text_string(&text), "");
    pw_text_add(&text, "ab");
    pw_text_format(&text, "%*d", width, 7);
    assert_int_equal(text.size, 2 + width);
    assert_int_equal(strlen(text.bytes), text.size);
    assert_true(pw_text_ends_with(text.bytes, "7"));
    pw_text_free(&text);
  }
}

TEST(suggestions_are_close_or_absent) {
  const char *const names[] = {"sort", "search", "insertion_sort", "f", "main"};
  const char *const pairs[][2] = {{"srot", "sort"},
                                  {"SORT", "sort"},
                                  {"serch", "search"},
                                  {"insertionSort", "insertion_sort"},
                                  {"insertion", "insertion_sort"}};
  for (size_t i = 0; i < PW_COUNT(pairs); i++)
    assert_string_equal(pw_text_suggest(pairs[i][0], names, PW_COUNT(names)), pairs[i][1]);
  assert_null(pw_text_suggest("dijkstra", names, PW_COUNT(names)));
  assert_null(pw_text_suggest("g", names, PW_COUNT(names)));
  assert_null(pw_text_suggest("", names, PW_COUNT(names)));
}

TEST(a_map_agrees_with_an_array) {
  enum { KEYS = 5000 };
  pw_map map = {0};
  pw_random random = {2};
  for (int round = 0; round < 3; round++, pw_map_clear(&map)) {
    uint64_t counts[KEYS] = {0}, distinct = 0;
    for (int i = 0; i < (round == 1 ? 5 : 2 * KEYS); i++) {
      uint64_t key = i ? pw_random_below(&random, KEYS) : 0;
      distinct += !counts[key]++;
      ++*pw_map_at(&map, -key << 40);
    }
    assert_int_equal(map.count, distinct);
    for (uint64_t key = 0; key < KEYS; key++) {
      const uint64_t *found = pw_map_find(&map, -key << 40);
      assert_int_equal(found != NULL, counts[key] != 0);
      if (found) assert_int_equal(*found, counts[key]);
    }
  }
  pw_map_free(&map);
}

TEST(names_are_numbered_in_order_and_never_move) {
  pw_names names = {0};
  assert_int_equal(pw_names_find(&names, "", 0), PW_NO_NAME);
  assert_int_equal(pw_names_intern(&names, "", 0), 0);
  assert_int_equal(pw_names_intern(&names, "a\0b", 3), 1);
  const char *first = pw_names_text(&names, 1, NULL);
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = 2; i < 3000; i++) assert_int_equal(pw_names_intern(&names, &i, sizeof i), i);
  size_t size;
  assert_ptr_equal(pw_names_text(&names, 1, &size), first);
  assert_int_equal(size, 3);
  assert_int_equal(pw_names_find(&names, "a\0b", 3), 1);
  assert_int_equal(pw_names_find(&names, "a\0c", 3), PW_NO_NAME);
  pw_names_free(&names);
}

TEST(an_error_may_wrap_itself_and_marks_a_cut) {
  pw_error error;
  assert_false(pw_error_set(&error, "inner"));
  pw_error_set(&error, "outer: %s", error.message);
  assert_string_equal(error.message, "outer: inner");
  pw_error_set(&error, "%5000d", 1);
  assert_true(pw_text_ends_with(error.message, "..."));
}

TEST(warnings_are_distinct) {
  pw_ledger ledger = {0};
  for (int i = 0; i < 6; i++) pw_ledger_warn(&ledger, "w%d", i % 2);
  assert_int_equal(ledger.entries.count, 2);
  assert_string_equal(pw_ledger_at(&ledger, 1).text, "w1");
  pw_ledger_free(&ledger);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_apart),
      cmocka_unit_test(vectors_keep_their_items_as_they_grow),
      cmocka_unit_test(formatting_fits_at_every_length),
      cmocka_unit_test(suggestions_are_close_or_absent),
      cmocka_unit_test(a_map_agrees_with_an_array),
      cmocka_unit_test(names_are_numbered_in_order_and_never_move),
      cmocka_unit_test(an_error_may_wrap_itself_and_marks_a_cut),
      cmocka_unit_test(warnings_are_distinct),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
