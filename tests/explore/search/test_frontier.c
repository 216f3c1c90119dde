/* The frontier alone, with made-up tasks that their `depth` names, and made-up times. */
#include "explore/search/frontier.h"
#include "support/test.h"

#include <pthread.h>

static pw_coverage_map *map;
static pw_frontier *frontier;

static int open_frontier(void **state) {
  (void)state;
  map = pw_memory_new(1, sizeof *map);
  frontier = pw_frontier_new(2, map);
  return 0;
}

static int close_frontier(void **state) {
  (void)state;
  pw_frontier_free(frontier);
  free(map);
  return 0;
}

static void add(pw_task task) { pw_frontier_add(frontier, &(pw_tasks){&task, 1, 1}); }

static pw_time_slice begin(void) {
  pw_time_slice slice;
  assert_true(pw_frontier_begin(frontier, &slice));
  return slice;
}

static void end(pw_time_slice slice) { pw_frontier_end(frontier, &slice, &(pw_tasks){0}); }

static uint32_t next_name(void) {
  pw_time_slice slice = begin();
  end(slice);
  return slice.task.depth;
}

TEST(seeds_come_first_then_uncovered_edges_then_the_nearest_and_retries_last) {
  add((pw_task){.depth = 5, .retries = 1, .is_sought = true});
  add((pw_task){.depth = 4, .forks = 2, .distance = 2});
  add((pw_task){.depth = 3, .forks = 3});
  add((pw_task){.depth = 2, .forks = 900, .is_sought = true});
  add((pw_task){.depth = 1, .forks = 999, .seed = 1});
  for (uint32_t name = 1; name <= 5; name++) assert_int_equal(next_name(), name);
  assert_false(pw_frontier_begin(frontier, &(pw_time_slice){0}));
}

TEST(a_task_loses_its_place_if_its_edge_is_covered_or_proves_infeasible) {
  add((pw_task){.depth = 3, .forks = 8, .edge = 1, .is_sought = true});
  add((pw_task){.depth = 4, .forks = 9, .edge = 2, .is_sought = true});
  add((pw_task){.depth = 1, .forks = 10, .edge = 3, .is_sought = true});
  add((pw_task){.depth = 2});
  assert_true(pw_coverage_map_take(map, 1));
  for (unsigned i = 0; i < PW_TUNED(search_edge_tries); i++) pw_coverage_map_miss(map, 2);
  for (uint32_t name = 1; name <= 4; name++) assert_int_equal(next_name(), name);
}

TEST(entries_and_queues_share_the_time_by_their_weights) {
  add((pw_task){.depth = 0});
  add((pw_task){.depth = 1, .entry = 1});
  add((pw_task){.depth = 2, .entry = 1, .queue = PW_QUEUE_REPEATED});
  double seconds[3] = {0};
  for (int i = 0; i < 1000; i++) {
    pw_time_slice slice = begin();
    slice.seconds = slice.task.entry ? 1 : 5;
    seconds[slice.task.depth] += slice.seconds;
    add(slice.task);
    end(slice);
  }
  assert_float_equal(seconds[0], seconds[1], 5);
  assert_float_equal(seconds[2] * PW_TUNED(frontier_repeated_weight), seconds[1], 10);
}

static uint64_t quota_after(uint64_t paths, bool has_new_coverage) {
  add((pw_task){0});
  pw_time_slice slice = begin();
  slice.paths = paths;
  slice.has_new_coverage = has_new_coverage;
  end(slice);
  uint64_t largest = 0;
  for (int i = 0; i < 100; i++) {
    add((pw_task){0});
    slice = begin();
    largest = PW_MAX(largest, slice.quota);
    end(slice);
  }
  return largest;
}

TEST(time_slices_run_more_paths_until_there_is_new_coverage) {
  assert_int_equal(quota_after(0, false), 1);
  assert_in_range(quota_after(1000, false), 100, 1000);
  assert_int_equal(quota_after(1000, true), 1);
}

TEST(forks_on_the_way_to_new_coverage_are_brought_forward) {
  add((pw_task){.depth = 1, .forks = 4, .is_sought = true});
  add((pw_task){.depth = 3, .forks = 3, .distance = 20, .origin = 7});
  add((pw_task){.depth = 2, .forks = 3, .distance = 30, .origin = 8});
  pw_time_slice slice = begin();
  slice.has_new_coverage = true;
  pw_map_at(&slice.approach, 8);
  end(slice);
  assert_int_equal(next_name(), 2);
  assert_int_equal(next_name(), 3);
}

TEST(a_closed_frontier_hands_out_nothing_and_knows_what_is_left) {
  add((pw_task){.entry = 1});
  pw_frontier_close(frontier);
  assert_false(pw_frontier_begin(frontier, &(pw_time_slice){0}));
  assert_true(pw_frontier_is_exhausted(frontier, 0));
  assert_false(pw_frontier_is_exhausted(frontier, 1));
}

enum { NODES = 1 << 13, THREADS = 4 };

/* Each task is a node of a binary tree, and leaves its children. */
static void *work(void *visits) {
  for (pw_time_slice slice; pw_frontier_begin(frontier, &slice);) {
    uint32_t node = slice.task.depth;
    ((atomic_uint *)visits)[node]++;
    pw_task children[] = {{.depth = 2 * node}, {.depth = 2 * node + 1, .entry = 1}};
    pw_frontier_end(frontier, &slice, &(pw_tasks){children, 2 * node < NODES ? 2 : 0, 2});
  }
  return NULL;
}

TEST(threads_get_each_task_once_and_all_stop_when_none_is_left) {
  static atomic_uint visits[NODES];
  pthread_t threads[THREADS];
  add((pw_task){.depth = 1});
  for (int i = 0; i < THREADS; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, work, visits), 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int node = 1; node < NODES; node++) assert_int_equal(visits[node], 1);
  assert_true(pw_frontier_is_exhausted(frontier, 0) && pw_frontier_is_exhausted(frontier, 1));
}

#define ON_FRONTIER(test) cmocka_unit_test_setup_teardown(test, open_frontier, close_frontier)

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_FRONTIER(seeds_come_first_then_uncovered_edges_then_the_nearest_and_retries_last),
      ON_FRONTIER(a_task_loses_its_place_if_its_edge_is_covered_or_proves_infeasible),
      ON_FRONTIER(entries_and_queues_share_the_time_by_their_weights),
      ON_FRONTIER(time_slices_run_more_paths_until_there_is_new_coverage),
      ON_FRONTIER(forks_on_the_way_to_new_coverage_are_brought_forward),
      ON_FRONTIER(a_closed_frontier_hands_out_nothing_and_knows_what_is_left),
      ON_FRONTIER(threads_get_each_task_once_and_all_stop_when_none_is_left),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
