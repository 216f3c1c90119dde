#include "base/random.h"
#include "support/test.h"
#include "worst/generator/nest.h"

static bool collect(void *points, const int64_t *point) {
  pw_points_add(points, point);
  return true;
}

/* Covers the points, checks that the nests give exactly them back, and frees them. */
static pw_nests cover(pw_points *points, unsigned reach) {
  pw_points_sort(points);
  pw_nests nests = {0};
  assert_true(pw_nests_cover(points, reach, &nests));
  pw_points made = {.width = points->width};
  uint64_t turns = UINT64_MAX;
  for (size_t i = 0; i < nests.count; i++)
    assert_true(pw_nest_each(&nests.items[i], &turns, collect, &made));
  assert_int_equal(made.count, points->count);
  pw_points_sort(&made);
  assert_true(pw_points_equal(&made, points));
  pw_points_free(&made);
  pw_points_free(points);
  return nests;
}

TEST(a_triangle_is_one_nest_down_to_its_tip) {
  pw_points points = {.width = 3};
  for (int64_t i = 9; i > 0; i--)
    for (int64_t j = 0; j < i; j++) pw_points_add(&points, (int64_t[]){i, j, 10 * i + j});
  pw_nests nests = cover(&points, 1);
  assert_int_equal(nests.count, 1);
  assert_int_equal(nests.items[0].depth, 2);
  PW_RELEASE(nests);
}

TEST(a_child_and_its_parent_are_two_strided_ranges) {
  pw_points points = {.width = 2};
  for (int64_t i = 1; i < 20; i++) pw_points_add(&points, (int64_t[]){i, (i - 1) / 2});
  pw_nests nests = cover(&points, 8);
  assert_int_equal(nests.count, 2);
  for (size_t i = 0; i < nests.count; i++) {
    assert_int_equal(nests.items[i].depth, 1);
    assert_int_equal(nests.items[i].rows[1][0], 2);
    assert_int_equal(nests.items[i].rows[1][1], 1);
  }
  PW_RELEASE(nests);
}

TEST(any_small_set_is_covered_exactly) {
  pw_random random = {1};
  for (int round = 0; round < 2000; round++) {
    pw_points points = {.width = (unsigned)pw_random_below(&random, 4)};
    for (uint64_t count = pw_random_below(&random, PW_MAX_NESTS); count; count--) {
      int64_t point[3];
      for (size_t i = 0; i < PW_COUNT(point); i++)
        point[i] = (int64_t)(pw_random_below(&random, 5) << (round % 7 ? 0 : 62));
      pw_points_add(&points, point);
    }
    pw_nests nests = cover(&points, round % 2 ? 1 : 8);
    PW_RELEASE(nests);
  }
}

TEST(scattered_points_are_refused) {
  pw_random random = {2};
  pw_points points = {.width = 1};
  for (int i = 0; i < 200; i++)
    pw_points_add(&points, (int64_t[]){(int64_t)pw_random_next(&random)});
  pw_points_sort(&points);
  pw_nests nests = {0};
  assert_false(pw_nests_cover(&points, 8, &nests));
  pw_points_free(&points);
}

TEST(a_huge_loop_is_not_entered) {
  pw_nest nest = {.width = 1, .depth = 1, .rows = {{0, INT64_MAX}, {1}}};
  pw_points points = {.width = 1};
  uint64_t turns = 1000;
  assert_false(pw_nest_each(&nest, &turns, collect, &points));
  assert_int_equal(points.count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_triangle_is_one_nest_down_to_its_tip),
      cmocka_unit_test(a_child_and_its_parent_are_two_strided_ranges),
      cmocka_unit_test(any_small_set_is_covered_exactly),
      cmocka_unit_test(scattered_points_are_refused),
      cmocka_unit_test(a_huge_loop_is_not_entered),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
