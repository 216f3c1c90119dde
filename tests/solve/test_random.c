/* Random runs of add, undo and defer, each aimed at one layer. The test keeps the constraints as it
 * gave them, and holds every model, every refusal and the export to those.
 *
 * PW_TEST_ROUNDS multiplies the number of runs. */
#include "solve/solver.h"
#include "solve/z3/backend.h"
#include "support/random_terms.h"
#include "support/test.h"
#include "term/smtlib.h"

#include <stdio.h>

enum { VARIABLES = 5, STEPS = 24 };

typedef struct trial trial;

typedef struct family {
  pw_term (*constraint)(trial *run);
  pw_term (*premise)(trial *run, pw_term variable); /* on each variable at the start; or NULL */
  pw_sort sorts[4];                                 /* one is drawn for each run */
  unsigned runs;
  pw_layer layer;      /* must answer some queries */
  unsigned z3_percent; /* the most that circuits and Z3 may answer */
} family;

struct trial {
  term_source source;
  pw_terms *terms;
  pw_solver *solver;
  pw_z3 *z3;
  pw_sort sort;
  pw_op less;
  uint32_t fresh;
  pw_term_list given, sums;
};

static unsigned below(trial *run, unsigned bound) { return random_below(&run->source, bound); }

static pw_term binary(trial *run, pw_op op, pw_term left, pw_term right) {
  return pw_term_binary(run->terms, op, left, right);
}

static pw_term variable(trial *run) {
  return pw_term_variable(run->terms, run->sort, 1000, below(run, VARIABLES));
}

static pw_term number(trial *run, pw_sort sort, int value) {
  if (pw_sort_is_float(sort))
    return pw_value_term(run->terms, sort, pw_value_from_real(sort, value));
  return pw_term_constant(run->terms, sort, (uint64_t)(int64_t)value);
}

static pw_term constant(trial *run, pw_sort sort) {
  return below(run, 4) ? number(run, sort, (int)below(run, 9) - 2)
                       : random_constant(&run->source, sort);
}

static pw_term compare(trial *run, pw_term left, pw_term right) {
  bool is_float = pw_sort_is_float(pw_term_sort(run->terms, left));
  pw_op op = below(run, 3) ? run->less : PW_OP_EQUAL;
  if (is_float) op = PW_OP_FLOAT_EQUAL + below(run, 3);
  pw_term test = below(run, 2) ? binary(run, op, left, right) : binary(run, op, right, left);
  return below(run, 2) ? test : pw_term_not(run->terms, test);
}

static pw_term between(trial *run, pw_term term, int low, int high) {
  pw_sort sort = pw_term_sort(run->terms, term);
  pw_term under = binary(run, run->less, term, number(run, sort, low));
  pw_term over = binary(run, run->less, number(run, sort, high), term);
  return pw_term_not(run->terms, binary(run, PW_OP_OR, under, over));
}

static pw_term narrow_bounds(trial *run, pw_term term) {
  return between(run, term, (int)below(run, 3) + 3, (int)below(run, 8) + 5);
}

static pw_term not_nan(trial *run, pw_term term) {
  return pw_term_not(run->terms, pw_term_unary(run->terms, PW_OP_FLOAT_IS_NAN, term));
}

static pw_term shifted(trial *run, pw_term term) {
  pw_sort sort = pw_term_sort(run->terms, term);
  return below(run, 2) ? term
                       : binary(run, PW_OP_ADD, term, number(run, sort, (int)below(run, 7) - 3));
}

static void mix_signedness(trial *run) {
  if (pw_sort_is_bits(run->sort)) run->less = PW_OP_SIGNED_LESS + below(run, 2);
}

static pw_term interval(trial *run) {
  mix_signedness(run);
  pw_term term = variable(run);
  return compare(run, pw_sort_is_float(run->sort) ? term : shifted(run, term),
                 constant(run, run->sort));
}

static pw_term byte_test(trial *run) {
  static const uint64_t cells[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7};
  mix_signedness(run);
  pw_term term = pw_term_convert(run->terms, PW_OP_ZERO_EXTEND + below(run, 2), 32, variable(run));
  if (!below(run, 4))
    term = pw_term_lookup(run->terms, pw_term_table(run->terms, 32, cells, PW_COUNT(cells)), term);
  term = binary(run, PW_OP_ADD + below(run, 13), term, constant(run, 32));
  return compare(run, term, constant(run, 32));
}

static pw_term order(trial *run) {
  return compare(run, variable(run), below(run, 5) ? variable(run) : constant(run, run->sort));
}

static pw_term ordered_bytes(trial *run) {
  pw_op less = run->less;
  pw_term test = below(run, 3) ? order(run) : byte_test(run);
  run->less = less;
  return test;
}

static pw_term offset_order(trial *run) {
  if (!below(run, 4))
    return compare(run, binary(run, PW_OP_SUBTRACT, variable(run), variable(run)),
                   constant(run, run->sort));
  return below(run, 4) ? compare(run, shifted(run, variable(run)), shifted(run, variable(run)))
                       : order(run);
}

static pw_term mixed_order(trial *run) {
  mix_signedness(run);
  if (below(run, 4)) return below(run, 2) ? order(run) : interval(run);
  pw_term sides[2];
  for (unsigned i = 0; i < 2; i++)
    sides[i] = shifted(
        run, pw_term_convert(run->terms, PW_OP_ZERO_EXTEND + below(run, 2), 64, variable(run)));
  return compare(run, sides[0], sides[1]);
}

/* What a comparator that returns a - b asks, and other guarded arithmetic. */
static pw_term guarded(trial *run) {
  run->less = PW_OP_SIGNED_LESS;
  unsigned subtracts = below(run, 3) > 0;
  pw_term left = variable(run), right = below(run, 4) ? variable(run) : constant(run, run->sort);
  pw_term result = binary(run, PW_OP_ADD + subtracts, left, right);
  return binary(run, PW_OP_AND, binary(run, PW_OP_ADD_FITS + subtracts, left, right),
                compare(run, result, constant(run, run->sort)));
}

static pw_term any_sum(trial *run) {
  return run->sums.count && below(run, 5) ? run->sums.items[below(run, (unsigned)run->sums.count)]
                                          : variable(run);
}

/* Shortest paths: a distance plus a weight that is new, against another distance. */
static pw_term distance(trial *run) {
  if (!below(run, 3))
    return compare(run, any_sum(run), below(run, 4) ? any_sum(run) : constant(run, run->sort));
  pw_term weight = pw_term_variable(run->terms, run->sort, 1001, run->fresh++);
  if (!below(run, 8))
    return compare(run, pw_term_variable(run->terms, run->sort, 1001, below(run, run->fresh)),
                   constant(run, run->sort));
  pw_term base = any_sum(run), rival = any_sum(run);
  pw_term sum =
      below(run, 4) ? binary(run, PW_OP_ADD, base, weight) : binary(run, PW_OP_ADD, weight, base);
  PW_PUSH(run->sums, sum);
  return binary(run, PW_OP_AND, between(run, weight, 1, 4), compare(run, sum, rival));
}

/* One of several ways to pack a tie-breaker under a variable. Some wrap, or overlap it. */
static pw_term packed_key(trial *run, unsigned shape, int factor) {
  pw_sort wide = run->sort == PW_SORT_INTEGER ? run->sort : (pw_sort)PW_MIN(run->sort + 4, 64);
  pw_term key = pw_term_convert(run->terms, PW_OP_ZERO_EXTEND + shape % 2, wide, variable(run));
  pw_term low = number(run, wide, (int)below(run, 9));
  if (wide == PW_SORT_INTEGER || shape / 2 == 0)
    return binary(run, PW_OP_ADD, binary(run, PW_OP_MULTIPLY, key, number(run, wide, factor)), low);
  if (shape / 2 == 1) return binary(run, PW_OP_SUBTRACT, low, key);
  if (shape / 2 == 2) key = pw_term_not(run->terms, key);
  if (shape / 2 == 3) key = binary(run, PW_OP_AND, key, number(run, wide, 15));
  if (shape / 2 == 4) key = binary(run, PW_OP_SIGNED_REMAINDER, key, number(run, wide, 11));
  if (shape / 2 == 5)
    key = binary(run, PW_OP_XOR, key, pw_term_constant(run->terms, wide, 1ULL << (wide - 1)));
  key = binary(run, PW_OP_SHIFT_LEFT, key, number(run, wide, 3 + (factor > 0)));
  return binary(run, below(run, 2) ? PW_OP_OR : PW_OP_XOR, key, low);
}

static pw_term key_order(trial *run) {
  unsigned shape = below(run, 14);
  int factor = (int)below(run, 19) - 9;
  mix_signedness(run);
  pw_term key = packed_key(run, shape, factor);
  pw_sort sort = pw_term_sort(run->terms, key);
  if (sort != PW_SORT_INTEGER && !below(run, 6))
    return binary(run, PW_OP_ADD_FITS + below(run, 3), key, constant(run, sort));
  return compare(run, key, below(run, 4) ? packed_key(run, shape, factor) : constant(run, sort));
}

static pw_term bijection(trial *run) {
  static const pw_op ops[] = {PW_OP_ADD, PW_OP_XOR, PW_OP_MULTIPLY};
  pw_term term = pw_term_variable(run->terms, run->sort, 1001, run->fresh++);
  for (unsigned i = 0; i < 3; i++)
    term = binary(run, ops[below(run, 3)], term,
                  number(run, run->sort, 2 * (int)below(run, 5000) + 3));
  if (below(run, 2))
    term = binary(run, PW_OP_SHIFT_RIGHT, term, number(run, run->sort, (int)below(run, 4)));
  term = binary(run, below(run, 2) ? PW_OP_AND : PW_OP_UNSIGNED_REMAINDER, term,
                number(run, run->sort, 127));
  return binary(run, PW_OP_EQUAL, term, number(run, run->sort, (int)below(run, 127)));
}

static pw_term opaque_order(trial *run) {
  pw_term mask = number(run, run->sort, 0xff0);
  return compare(run, binary(run, PW_OP_AND, variable(run), mask),
                 binary(run, PW_OP_AND, variable(run), mask));
}

static pw_term integer_arithmetic(trial *run) {
  static const pw_op ops[] = {PW_OP_MULTIPLY, PW_OP_SIGNED_DIVIDE, PW_OP_SIGNED_REMAINDER};
  if (below(run, 2)) return offset_order(run);
  pw_term term = binary(run, ops[below(run, 3)], variable(run),
                        number(run, run->sort, (int)below(run, 7) - 2));
  return compare(run, binary(run, PW_OP_ADD, term, variable(run)), constant(run, run->sort));
}

static pw_term anything(trial *run) {
  static const pw_sort sorts[] = {PW_SORT_BOOL, 1, 3, 8, 10};
  run->source.sorts = sorts;
  run->source.sort_count = PW_COUNT(sorts);
  return random_term(&run->source, PW_SORT_BOOL, 1 + below(run, 3)).simple;
}

/* ---- Checking ---- */

static pw_answer ask_z3(trial *run, const pw_term_list *constraints, pw_term extra) {
  pw_dag dag = {0};
  uint32_t *roots = pw_memory_new(constraints->count + 1, sizeof *roots);
  for (size_t i = 0; i <= constraints->count; i++)
    roots[i] = pw_dag_add(&dag, run->terms, i < constraints->count ? constraints->items[i] : extra);
  pw_value *values = pw_memory_new(dag.variables.count + 1, sizeof *values);
  pw_budget budget = pw_budget_start(5, SIZE_MAX);
  pw_answer answer = pw_z3_solve(
      run->z3, run->terms, &(pw_z3_query){&dag, roots, constraints->count + 1, PW_FLOATS_EXACT, 0},
      &budget, values, &(uint64_t){0});
  free(values);
  free(roots);
  pw_dag_free(&dag);
  return answer;
}

static void expect(trial *run, bool fine, const char *what, pw_term last) {
  if (fine) return;
  pw_text script = {0};
  PW_PUSH(run->given, last);
  pw_smtlib_write(run->terms, run->given.items, run->given.count, NULL, 0, &script);
  fprintf(stderr, "%s", pw_text_string(&script));
  fail_msg("%s", what);
}

/* Reads only the variables from the solver, and evaluates the rest here. */
static void check_model(trial *run) {
  pw_dag dag = {0};
  for (size_t i = 0; i < run->given.count; i++) pw_dag_add(&dag, run->terms, run->given.items[i]);
  pw_value *inputs = pw_memory_new(dag.variables.count + dag.nodes.count + 1, sizeof *inputs);
  pw_value *values = inputs + dag.variables.count;
  for (size_t i = 0; i < dag.variables.count; i++)
    inputs[i] = pw_value_of(run->terms, pw_solver_value(run->solver, dag.variables.items[i]));
  pw_dag_evaluate(&dag, run->terms, inputs, values);
  for (size_t i = 0; i < run->given.count; i++) {
    pw_term given = run->given.items[i];
    expect(run, values[pw_dag_add(&dag, run->terms, given)].bits, "a wrong model", given);
    expect(run, pw_solver_bits(run->solver, given), "a wrong value", given);
  }
  free(inputs);
  pw_dag_free(&dag);
}

static pw_term not_all(trial *run, const pw_term_list *constraints) {
  pw_term all = PW_TRUE;
  for (size_t i = 0; i < constraints->count; i++)
    all = binary(run, PW_OP_AND, all, constraints->items[i]);
  return pw_term_not(run->terms, all);
}

static void check_export(trial *run) {
  pw_term_list exported = {0};
  pw_solver_export(run->solver, &exported);
  expect(run, ask_z3(run, &exported, not_all(run, &run->given)) != PW_SAT, "a weaker export",
         PW_TRUE);
  expect(run, ask_z3(run, &run->given, not_all(run, &exported)) != PW_SAT, "a stronger export",
         PW_TRUE);
  PW_RELEASE(exported);
}

static void check_known(trial *run, pw_term term) {
  pw_term known = pw_solver_known(run->solver, term);
  pw_term differs = pw_term_not(run->terms, binary(run, PW_OP_EQUAL, term, known));
  if (known != term)
    expect(run, ask_z3(run, &run->given, differs) != PW_SAT, "not forced", differs);
}

static void sweep(trial *run) {
  for (size_t i = 0; i < run->given.count; i++) pw_terms_keep(run->terms, run->given.items[i]);
  for (size_t i = 0; i < run->sums.count; i++) pw_terms_keep(run->terms, run->sums.items[i]);
  pw_solver_keep(run->solver);
  pw_terms_sweep(run->terms);
}

static void add(trial *run, pw_term constraint) {
  pw_answer answer = pw_solver_add(run->solver, constraint);
  if (answer == PW_SAT) PW_PUSH(run->given, constraint);
  if (answer == PW_UNSAT)
    expect(run, ask_z3(run, &run->given, constraint) != PW_SAT, "a wrong refusal", constraint);
  expect(run, !pw_solver_statistics(run->solver)->disagreements, "a disagreement", constraint);
}

static void defer(trial *run, pw_term constraint) {
  pw_solver_defer(run->solver, constraint);
  PW_PUSH(run->given, constraint);
  if (!below(run, 8)) sweep(run);
}

static bool start_run(trial *run, const family *kind) {
  pw_solver_reset(run->solver);
  run->given.count = run->sums.count = run->fresh = 0;
  run->sort = kind->sorts[below(run, PW_COUNT(kind->sorts))];
  run->less = PW_OP_SIGNED_LESS;
  mix_signedness(run);
  for (uint32_t i = 0; kind->premise && i < VARIABLES; i++)
    defer(run, kind->premise(run, pw_term_variable(run->terms, run->sort, 1000, i)));
  for (unsigned left = below(run, 2) ? below(run, 10) : 0; left; left--)
    defer(run, kind->constraint(run));
  pw_answer answer = pw_solver_settle(run->solver);
  if (answer == PW_UNSAT)
    expect(run, ask_z3(run, &run->given, PW_TRUE) != PW_SAT, "a wrong refusal of a batch", PW_TRUE);
  return answer == PW_SAT;
}

static void continue_run(trial *run, const family *kind) {
  size_t marks[STEPS], heights[STEPS], depth = 0;
  for (unsigned step = 0; step < STEPS; step++) {
    check_model(run);
    unsigned action = below(run, 16);
    if (action == 0) sweep(run);
    if (action == 1 && !below(run, 4)) pw_solver_minimize(run->solver);
    if (action == 2) check_known(run, below(run, 2) ? variable(run) : kind->constraint(run));
    if (action == 3 && depth) {
      depth = below(run, (unsigned)depth);
      pw_solver_undo(run->solver, marks[depth]);
      run->given.count = heights[depth];
      continue;
    }
    if (action > 11) {
      marks[depth] = pw_solver_mark(run->solver);
      heights[depth++] = run->given.count;
    }
    add(run, kind->constraint(run));
  }
  check_model(run);
  check_export(run);
}

static void try_family(void **state) {
  const family *kind = *state;
  const char *rounds = getenv("PW_TEST_ROUNDS");
  unsigned long runs = kind->runs * (rounds ? strtoul(rounds, NULL, 10) : 1);
  trial run = {.terms = pw_terms_new(), .z3 = pw_z3_new()};
  run.source = (term_source){.terms = run.terms, .random = {runs}};
  run.solver =
      pw_solver_new(run.terms, &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 5, false});
  for (unsigned long i = 0; i < runs; i++) {
    pw_solver_settings(run.solver)->cross_check = i % 8 == 0;
    if (start_run(&run, kind)) continue_run(&run, kind);
  }
  pw_solver_counts counts = *pw_solver_statistics(run.solver);
  uint64_t total = counts.unknown;
  for (unsigned layer = 0; layer < PW_LAYER_COUNT; layer++) total += counts.answered[layer];
  for (unsigned layer = 0; rounds && layer < PW_LAYER_COUNT; layer++)
    print_message("%s %llu\n", pw_solver_layer_name(layer),
                  (unsigned long long)counts.answered[layer]);
  assert_int_equal(counts.disagreements, 0);
  assert_int_equal(counts.unknown, 0);
  assert_true(counts.answered[kind->layer] * 50 > total);
  assert_in_range(counts.answered[PW_LAYER_BITS] + counts.answered[PW_LAYER_Z3], 0,
                  total * kind->z3_percent / 100);
  PW_RELEASE(run.given);
  PW_RELEASE(run.sums);
  pw_solver_free(run.solver);
  pw_z3_free(run.z3);
  pw_terms_free(run.terms);
}

#define FAMILY(title, ...)                                                                         \
  {                                                                                                \
    .name = title, .test_func = try_family, .initial_state = &(family) { __VA_ARGS__ }             \
  }

int main(int count, char **arguments) {
  enum { INTEGER = PW_SORT_INTEGER, FLOAT = PW_SORT_FLOAT, DOUBLE = PW_SORT_DOUBLE };
  const struct CMUnitTest tests[] = {
      FAMILY("byte sets", byte_test, NULL, {8, 8, 3, 1}, 20, PW_LAYER_DOMAIN, 0),
      FAMILY("intervals", interval, NULL, {9, 16, 32, 64}, 20, PW_LAYER_DOMAIN, 0),
      FAMILY("float intervals", interval, NULL, {FLOAT, FLOAT, FLOAT, DOUBLE}, 3, PW_LAYER_DOMAIN,
             0),
      FAMILY("order", order, NULL, {2, 10, 10, 64}, 20, PW_LAYER_DIFFERENCE, 1),
      FAMILY("bounded order", order, narrow_bounds, {8, 12, 12, 12}, 20, PW_LAYER_DIFFERENCE, 0),
      FAMILY("ordered bytes", ordered_bytes, NULL, {8, 8, 4, 3}, 20, PW_LAYER_DIFFERENCE, 0),
      FAMILY("ordered floats", order, not_nan, {FLOAT, FLOAT, FLOAT, DOUBLE}, 3,
             PW_LAYER_DIFFERENCE, 0),
      FAMILY("floats with NaN", order, NULL, {FLOAT, FLOAT, FLOAT, FLOAT}, 3, PW_LAYER_DIFFERENCE,
             25),
      FAMILY("offsets", offset_order, narrow_bounds, {8, 12, 64, INTEGER}, 20, PW_LAYER_DIFFERENCE,
             5),
      FAMILY("integer offsets", offset_order, NULL, {INTEGER, INTEGER, INTEGER, INTEGER}, 20,
             PW_LAYER_DIFFERENCE, 10),
      FAMILY("mixed signedness", mixed_order, NULL, {4, 8, 10, 64}, 12, PW_LAYER_DIFFERENCE, 15),
      FAMILY("guarded", guarded, NULL, {4, 5, 6, 9}, 10, PW_LAYER_DIFFERENCE, 30),
      FAMILY("sums", distance, narrow_bounds, {8, 10, INTEGER, INTEGER}, 20, PW_LAYER_DIFFERENCE,
             15),
      FAMILY("keys", key_order, NULL, {9, 9, 9, INTEGER}, 8, PW_LAYER_DIFFERENCE, 40),
      FAMILY("bounded keys", key_order, narrow_bounds, {9, 9, 10, INTEGER}, 16, PW_LAYER_DIFFERENCE,
             10),
      FAMILY("bijections", bijection, NULL, {12, 12, 12, 12}, 3, PW_LAYER_LOCAL_SEARCH, 0),
      FAMILY("opaque order", opaque_order, NULL, {16, 16, 32, 32}, 10, PW_LAYER_DIFFERENCE, 10),
      FAMILY("integer arithmetic", integer_arithmetic, NULL, {INTEGER, INTEGER, INTEGER, INTEGER},
             6, PW_LAYER_LOCAL_SEARCH, 40),
      FAMILY("anything", anything, NULL, {8, 8, 8, 8}, 20, PW_LAYER_LOCAL_SEARCH, 25),
  };
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
