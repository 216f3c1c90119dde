/* Large problems of the kinds that the cheap layers exist for, solved with Z3 switched off.
 *
 * PW_TEST_SCALE multiplies the sizes, and an argument picks tests by name, for profiling. */
#include "base/random.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/value.h"

typedef struct problem {
  pw_terms *terms;
  pw_solver *solver;
  pw_random random;
  uint32_t scale;
  pw_sort sort;
  pw_op less;
  pw_term_list items;
} problem;

static int open_problem(void **state) {
  problem *p = *state = pw_memory_new(1, sizeof *p);
  const char *scale = getenv("PW_TEST_SCALE");
  p->scale = scale ? (uint32_t)strtoul(scale, NULL, 10) : 1;
  p->terms = pw_terms_new();
  p->solver =
      pw_solver_new(p->terms, &(pw_solver_options){.budget = pw_budget_start(600, SIZE_MAX)});
  return 0;
}

static int close_problem(void **state) {
  problem *p = *state;
  uint64_t unknown = pw_solver_statistics(p->solver)->unknown;
  PW_RELEASE(p->items);
  pw_solver_free(p->solver);
  pw_terms_free(p->terms);
  free(p);
  return unknown != 0;
}

static pw_term binary(problem *p, pw_op op, pw_term left, pw_term right) {
  return pw_term_binary(p->terms, op, left, right);
}

static pw_term number(problem *p, int64_t value) {
  return pw_term_constant(p->terms, p->sort, (uint64_t)value);
}
static pw_term less(problem *p, pw_term a, pw_term b) { return binary(p, p->less, a, b); }
static pw_term same(problem *p, pw_term a, pw_term b) { return binary(p, PW_OP_EQUAL, a, b); }
static pw_term negate(problem *p, pw_term a) { return pw_term_not(p->terms, a); }
static int64_t value(problem *p, pw_term a) {
  return pw_bits_signed(pw_solver_bits(p->solver, a), PW_MIN(p->sort, 64U));
}

static pw_term *declare(problem *p, pw_sort sort, pw_op order, size_t count) {
  pw_solver_reset(p->solver);
  p->sort = sort;
  p->less = order;
  p->items.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    pw_term variable = pw_term_variable(p->terms, sort, 0, i);
    PW_PUSH(p->items, variable);
    if (pw_sort_is_float(sort))
      pw_solver_defer(p->solver, negate(p, pw_term_unary(p->terms, PW_OP_FLOAT_IS_NAN, variable)));
  }
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  return p->items.items;
}

static void bound(problem *p, int64_t low, int64_t high) {
  for (size_t i = 0; i < p->items.count; i++) {
    pw_solver_defer(p->solver, negate(p, less(p, p->items.items[i], number(p, low))));
    pw_solver_defer(p->solver, negate(p, less(p, number(p, high), p->items.items[i])));
  }
}

/* Goes the wanted way if it can, as a policy does, and says which way it went. */
static bool follow(problem *p, pw_term condition, bool wanted) {
  if (pw_solver_add(p->solver, wanted ? condition : negate(p, condition)) != PW_SAT) {
    wanted = !wanted;
    assert_int_equal(pw_solver_add(p->solver, wanted ? condition : negate(p, condition)), PW_SAT);
  }
  if (pw_terms_need_sweep(p->terms)) {
    pw_solver_keep(p->solver);
    pw_terms_sweep(p->terms);
  }
  return wanted;
}

static bool coin(problem *p) { return pw_random_next(&p->random) & 1; }

static void assert_sorted(problem *p) {
  for (size_t i = 1; i < p->items.count; i++)
    assert_false(pw_solver_bits(p->solver, less(p, p->items.items[i], p->items.items[i - 1])));
}

static void swap(pw_term *a, pw_term *b) {
  pw_term held = *a;
  *a = *b;
  *b = held;
}

/* ---- Every path ---- */

static size_t count_orders(problem *p, pw_term *a, size_t next, size_t at) {
  if (!at) return next + 1 == p->items.count ? 1 : count_orders(p, a, next + 1, next + 1);
  size_t paths = 0, mark = pw_solver_mark(p->solver);
  if (pw_solver_add(p->solver, less(p, a[at], a[at - 1])) == PW_SAT) {
    swap(&a[at], &a[at - 1]);
    paths += count_orders(p, a, next, at - 1);
    swap(&a[at], &a[at - 1]);
  }
  pw_solver_undo(p->solver, mark);
  if (pw_solver_add(p->solver, negate(p, less(p, a[at], a[at - 1]))) == PW_SAT)
    paths += count_orders(p, a, next, 0);
  pw_solver_undo(p->solver, mark);
  return paths;
}

static void every_insertion_sort(void **state) {
  problem *p = *state;
  for (uint32_t i = 0; i < p->scale; i++)
    assert_int_equal(count_orders(p, declare(p, 32, PW_OP_SIGNED_LESS, 7), 0, 0), 5040);
}

/* Each byte is one of "{}", a digit, or something else; the third test can never hold. */
static size_t count_scans(problem *p, size_t at, unsigned test) {
  if (at == p->items.count) return 1;
  if (test == 4) return count_scans(p, at + 1, 0);
  pw_term c = pw_term_convert(p->terms, PW_OP_SIGN_EXTEND, 32, p->items.items[at]);
  pw_term condition = test < 3
                          ? same(p, c, number(p, "{}{"[test]))
                          : binary(p, PW_OP_UNSIGNED_LESS,
                                   binary(p, PW_OP_SUBTRACT, c, number(p, '0')), number(p, 10));
  size_t paths = 0, mark = pw_solver_mark(p->solver);
  if (pw_solver_add(p->solver, condition) == PW_SAT) paths += count_scans(p, at + 1, 0);
  pw_solver_undo(p->solver, mark);
  if (pw_solver_add(p->solver, negate(p, condition)) == PW_SAT)
    paths += count_scans(p, at, test + 1);
  pw_solver_undo(p->solver, mark);
  return paths;
}

static void every_scan(void **state) {
  problem *p = *state;
  declare(p, 8, PW_OP_SIGNED_LESS, 7);
  p->sort = 32;
  for (uint32_t i = 0; i < p->scale; i++) assert_int_equal(count_scans(p, 0, 0), 16384);
}

/* ---- One long path ---- */

static void insertion_sort(problem *p, unsigned stops_in) {
  pw_term *a = p->items.items;
  for (size_t i = 1; i < p->items.count; i++)
    for (size_t j = i;
         j && follow(p, less(p, a[j], a[j - 1]), pw_random_below(&p->random, stops_in)); j--)
      swap(&a[j], &a[j - 1]);
  assert_sorted(p);
}

static void reversed_insertion_sort(void **state) {
  problem *p = *state;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, 200 * p->scale);
  insertion_sort(p, 0);
  pw_term_list kept = {0};
  pw_solver_export(p->solver, &kept);
  assert_int_equal(kept.count, p->items.count - 1);
  PW_RELEASE(kept);
  pw_solver_minimize(p->solver);
  for (size_t i = 0; i < p->items.count; i++) assert_int_equal(value(p, a[i]), i);
}

static void random_insertion_sort(void **state) {
  problem *p = *state;
  declare(p, 64, PW_OP_UNSIGNED_LESS, 200 * p->scale);
  insertion_sort(p, 100 * p->scale);
}

static void more_bytes_than_values(void **state) {
  problem *p = *state;
  declare(p, 8, PW_OP_UNSIGNED_LESS, 300 + 20 * p->scale);
  insertion_sort(p, 0);
}

static void merge_sort(problem *p, pw_term *a, pw_term *spare, size_t count, bool alternates) {
  if (count < 2) return;
  size_t half = count / 2, i = 0, j = half;
  merge_sort(p, a, spare, half, alternates);
  merge_sort(p, a + half, spare, count - half, alternates);
  for (size_t k = 0; k < count; k++) {
    bool right =
        i == half || (j < count && follow(p, less(p, a[j], a[i]), alternates ? k % 2 : coin(p)));
    spare[k] = a[right ? j++ : i++];
  }
  for (size_t k = 0; k < count; k++) a[k] = spare[k];
}

static void merge_sorts(problem *p, pw_sort sort, pw_op order, bool alternates) {
  size_t count = 2000 * (size_t)p->scale;
  pw_term *spare = pw_memory_new(count, sizeof *spare);
  merge_sort(p, declare(p, sort, order, count), spare, count, alternates);
  assert_sorted(p);
  free(spare);
}

static void merge_sort_of_ints(void **state) { merge_sorts(*state, 32, PW_OP_SIGNED_LESS, true); }
static void merge_sort_of_integers(void **state) {
  merge_sorts(*state, PW_SORT_INTEGER, PW_OP_SIGNED_LESS, false);
}
static void merge_sort_of_doubles(void **state) {
  merge_sorts(*state, PW_SORT_DOUBLE, PW_OP_FLOAT_LESS, true);
}

static void quicksort_adversary(void **state) {
  problem *p = *state;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, 100 * p->scale);
  for (size_t low = 0, high = p->items.count; high - low > 1;) {
    bool pivot_is_least = coin(p);
    pw_term *pivot = &a[pivot_is_least ? low++ : --high];
    for (size_t i = low; i < high; i++)
      assert_true(follow(p, less(p, *pivot, a[i]), pivot_is_least) == pivot_is_least);
  }
  assert_sorted(p);
}

/* A zigzag search tree, with a comparator that returns a - b and tests for 0 first. */
static void search_tree_by_difference(void **state) {
  problem *p = *state;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, 50 * p->scale);
  for (size_t i = 1; i < p->items.count; i++)
    for (size_t j = 0; j < i; j++) {
      assert_true(follow(p, binary(p, PW_OP_SUBTRACT_FITS, a[i], a[j]), true));
      assert_false(follow(p, same(p, binary(p, PW_OP_SUBTRACT, a[i], a[j]), number(p, 0)), false));
      assert_int_equal(
          follow(p, less(p, binary(p, PW_OP_SUBTRACT, a[i], a[j]), number(p, 0)), j % 2), j % 2);
    }
  for (size_t i = 2; i < p->items.count; i++)
    assert_int_equal(value(p, a[i]) < value(p, a[i - 2]), i % 2);
}

static void colliding_keys(void **state) {
  problem *p = *state;
  pw_term *a = declare(p, 32, PW_OP_UNSIGNED_LESS, 100 * p->scale);
  for (size_t i = 0; i < p->items.count; i++) {
    pw_term hash = binary(p, PW_OP_MULTIPLY, a[i], number(p, 2654435761));
    assert_true(
        follow(p, same(p, binary(p, PW_OP_SHIFT_RIGHT, hash, number(p, 20)), number(p, 7)), true));
    for (size_t j = 0; j < i; j++) assert_false(follow(p, same(p, a[j], a[i]), false));
  }
  for (size_t i = 0; i < p->items.count; i++)
    assert_int_equal((uint32_t)value(p, a[i]) * 2654435761U >> 20, 7);
}

static void all_distinct(void **state) {
  problem *p = *state;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, 100 * p->scale);
  for (size_t i = 0; i < p->items.count; i++)
    for (size_t j = i + 1; j < p->items.count; j++)
      assert_false(follow(p, same(p, a[i], a[j]), false));
  for (size_t i = 0; i < p->items.count; i++)
    for (size_t j = 0; j < i; j++) assert_true(value(p, a[i]) != value(p, a[j]));
}

/* Dijkstra's algorithm with every relaxation taken. `state` takes each constraint. */
static void shortest_paths(problem *p, void (*state)(problem *p, pw_term constraint)) {
  size_t n = 10 * (size_t)p->scale + 10;
  pw_term *w = declare(p, 32, PW_OP_SIGNED_LESS, n * n),
          *distance = pw_memory_new(n, sizeof *distance);
  bound(p, 1, 100000);
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  for (size_t v = 1; v < n; v++) distance[v] = w[v];
  for (size_t u = 1; u < n; u++)
    for (size_t v = u + 1; v < n; v++) {
      pw_term sum = binary(p, PW_OP_ADD, distance[u], w[u * n + v]);
      state(p, negate(p, less(p, distance[v], distance[u])));
      state(p, binary(p, PW_OP_ADD_FITS, distance[u], w[u * n + v]));
      state(p, less(p, sum, distance[v]));
      distance[v] = sum;
    }
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  int64_t reached = 0;
  for (size_t u = 1; u < n; u++) {
    int64_t before = reached;
    reached += value(p, w[(u - 1) * n + u]);
    for (size_t v = u + 1; v < n; v++) {
      assert_in_range(value(p, w[u * n + v]), 1, 100000);
      assert_true(reached + value(p, w[u * n + v]) < before + value(p, w[(u - 1) * n + v]));
    }
  }
  free(distance);
}

static void add(problem *p, pw_term constraint) {
  assert_int_equal(pw_solver_add(p->solver, constraint), PW_SAT);
}
static void defer(problem *p, pw_term constraint) { pw_solver_defer(p->solver, constraint); }
static void guided_shortest_paths(void **state) { shortest_paths(*state, add); }

/* ---- Batches ---- */

static void deferred_shortest_paths(void **state) { shortest_paths(*state, defer); }

static void deferred_chain(void **state) {
  problem *p = *state;
  size_t count = 20000 * (size_t)p->scale;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, count);
  for (size_t i = 1; i < count; i++) defer(p, less(p, a[i], a[i - 1]));
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  for (size_t i = 0; i < count; i++) assert_int_equal(value(p, a[i]), count - 1 - i);
  defer(p, less(p, a[0], a[count - 1]));
  assert_int_equal(pw_solver_settle(p->solver), PW_UNSAT);
}

static void deferred_equalities(void **state) {
  problem *p = *state;
  size_t count = 2000 * (size_t)p->scale;
  pw_term *a = declare(p, 8, PW_OP_SIGNED_LESS, count);
  for (size_t i = 1; i < count; i++) defer(p, same(p, a[i], a[i - 1]));
  defer(p, same(p, a[count / 2], number(p, -10)));
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  for (size_t i = 0; i < count; i++) assert_int_equal(value(p, a[i]), -10);
}

static void deferred_residues(void **state) {
  problem *p = *state;
  size_t count = 2000 * (size_t)p->scale;
  pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, count);
  for (size_t i = 0; i < count; i++) {
    defer(p, same(p, binary(p, PW_OP_SIGNED_REMAINDER, a[i], number(p, 4)), number(p, 3)));
    if (i > count / 2) defer(p, less(p, a[i - 1], a[i]));
  }
  assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
  for (size_t i = 0; i < count; i++)
    assert_int_equal(value(p, a[i]), 3 + 4 * (i - PW_MIN(i, count / 2)));
}

static void deferred_pair_sums(void **state) {
  problem *p = *state;
  size_t count = 2000 * (size_t)p->scale;
  for (unsigned bounded = 0; bounded < 2; bounded++) {
    pw_term *a = declare(p, 32, PW_OP_SIGNED_LESS, count);
    if (bounded) bound(p, 0, 100);
    for (size_t i = 1; i < count; i++)
      defer(p, less(p, number(p, 150), binary(p, PW_OP_ADD, a[i - 1], a[i])));
    assert_int_equal(pw_solver_settle(p->solver), PW_SAT);
    for (size_t i = 1; i < count; i++)
      assert_true((int32_t)(value(p, a[i - 1]) + value(p, a[i])) > 150);
  }
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, open_problem, close_problem)

int main(int count, char **arguments) {
  const struct CMUnitTest tests[] = {
      CASE(every_insertion_sort),    CASE(every_scan),
      CASE(reversed_insertion_sort), CASE(random_insertion_sort),
      CASE(more_bytes_than_values),  CASE(merge_sort_of_ints),
      CASE(merge_sort_of_integers),  CASE(merge_sort_of_doubles),
      CASE(quicksort_adversary),     CASE(search_tree_by_difference),
      CASE(colliding_keys),          CASE(all_distinct),
      CASE(guided_shortest_paths),   CASE(deferred_shortest_paths),
      CASE(deferred_chain),          CASE(deferred_equalities),
      CASE(deferred_residues),       CASE(deferred_pair_sums),
  };
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
