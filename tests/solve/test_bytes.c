/* What parsers and decoders ask about bytes: bit fields, tables and checksums. Z3 is left out, and
 * the oracle is to try every value. */
#include "base/random.h"
#include "base/tunables.h"
#include "solve/solver.h"
#include "support/test.h"
#include "term/bound.h"
#include "term/dag.h"

typedef struct fixture {
  pw_terms *terms;
  pw_solver *solver;
  pw_random random;
} fixture;

#define BYTE(index) pw_term_variable(self->terms, 8, 0, index)
#define NUMBER(sort, value) pw_term_constant(self->terms, sort, (uint64_t)(value))
#define APPLY(op, left, right) pw_term_binary(self->terms, PW_OP_##op, left, right)
#define WIDEN(term) pw_term_convert(self->terms, PW_OP_ZERO_EXTEND, 32, term)
#define NOT(term) pw_term_not(self->terms, term)
#define BELOW(bound) (unsigned)pw_random_below(&self->random, bound)
#define EXPECT(answer, constraint) assert_int_equal(pw_solver_add(self->solver, constraint), answer)

static int set_up(void **state) {
  pw_tunables_reset();
  fixture *self = *state = pw_memory_new(1, sizeof *self);
  self->terms = pw_terms_new();
  self->solver =
      pw_solver_new(self->terms, &(pw_solver_options){pw_budget_start(3600, SIZE_MAX), 0, false});
  return 0;
}

static int tear_down(void **state) {
  fixture *self = *state;
  pw_solver_free(self->solver);
  pw_terms_free(self->terms);
  free(self);
  return 0;
}

static void move_to(const fixture *self, uint32_t byte, unsigned value) {
  size_t mark = pw_solver_mark(self->solver);
  EXPECT(PW_SAT, APPLY(EQUAL, BYTE(byte), NUMBER(8, value)));
  pw_solver_undo(self->solver, mark);
}

/* ---- Bit fields ---- */

/* A term of 32 bits, and its value in the model as the host computes it. */
typedef struct word {
  pw_term term;
  uint32_t value;
} word;

static word shuffle_bits(fixture *self, unsigned depth) {
  if (!depth) {
    pw_term byte = BYTE(BELOW(4));
    uint32_t value = (uint32_t)pw_solver_bits(self->solver, byte);
    if (BELOW(4)) return (word){WIDEN(byte), value};
    return (word){pw_term_convert(self->terms, PW_OP_SIGN_EXTEND, 32, byte),
                  (uint32_t)(int8_t)value};
  }
  word a = shuffle_bits(self, depth - 1);
  unsigned by = BELOW(BELOW(2) ? 9 : 32);
  uint32_t mask = BELOW(4) ? UINT32_MAX >> BELOW(32) << BELOW(4) : BELOW(1 << 16);
  switch (BELOW(10)) {
  case 0: return (word){APPLY(SHIFT_RIGHT, a.term, NUMBER(32, by)), a.value >> by};
  case 1:
    return (word){APPLY(SHIFT_RIGHT_SIGNED, a.term, NUMBER(32, by)),
                  (uint32_t)((int32_t)a.value >> by)};
  case 2: return (word){APPLY(AND, a.term, NUMBER(32, mask)), a.value & mask};
  case 3: return (word){APPLY(MULTIPLY, a.term, NUMBER(32, 1U << by)), a.value << by};
  case 4: return (word){WIDEN(pw_term_extract(self->terms, a.term, 0, 16)), a.value & 0xffff};
  case 5: return (word){APPLY(UNSIGNED_REMAINDER, a.term, NUMBER(32, by + 1)), a.value % (by + 1)};
  default: break;
  }
  word b = shuffle_bits(self, BELOW(depth));
  by = BELOW(2) ? by : 8 + 8 * BELOW(3);
  pw_term high = APPLY(SHIFT_LEFT, b.term, NUMBER(32, by));
  return BELOW(2) ? (word){APPLY(OR, a.term, high), a.value | b.value << by}
                  : (word){APPLY(ADD, high, a.term), a.value + (b.value << by)};
}

static void rewritten_fields_keep_their_values_and_bounds(void **state) {
  fixture *self = *state;
  for (unsigned round = 0; round < 20000; round++) {
    move_to(self, round % 4, BELOW(4) ? BELOW(256) : 255 * BELOW(2));
    word drawn = shuffle_bits(self, 1 + round % 5);
    assert_int_equal(pw_solver_bits(self->solver, drawn.term), drawn.value);
    assert_in_range(drawn.value, 0, pw_term_upper_bound(self->terms, drawn.term));
    uint32_t other = drawn.value >> BELOW(3) ^ BELOW(2) << BELOW(12);
    pw_term tests[] = {APPLY(EQUAL, drawn.term, NUMBER(32, other)),
                       APPLY(UNSIGNED_LESS, drawn.term, NUMBER(32, other)),
                       APPLY(UNSIGNED_LESS, NUMBER(32, other), drawn.term)};
    assert_int_equal(pw_solver_bits(self->solver, tests[0]), drawn.value == other);
    assert_int_equal(pw_solver_bits(self->solver, tests[1]), drawn.value < other);
    assert_int_equal(pw_solver_bits(self->solver, tests[2]), other < drawn.value);
  }
}

static void a_bit_reader_names_only_the_bytes_that_it_reads(void **state) {
  fixture *self = *state;
  pw_term buffer = WIDEN(BYTE(0));
  for (uint32_t next = 1, held = 8; next < 100; held -= 7) {
    for (; held <= 24; held += 8)
      buffer = APPLY(OR, buffer, APPLY(SHIFT_LEFT, WIDEN(BYTE(next++)), NUMBER(32, held)));
    pw_dag dag = {0};
    pw_dag_add(&dag, self->terms, APPLY(AND, buffer, NUMBER(32, 511)));
    assert_int_equal(dag.variables.count, 2);
    pw_dag_free(&dag);
    buffer = APPLY(SHIFT_RIGHT, buffer, NUMBER(32, 7));
  }
}

/* ---- Refinement ---- */

enum { BYTES = 4, VALUES = 6, POINTS = VALUES * VALUES * VALUES * VALUES };

static pw_term draw_constraint(fixture *self) {
  pw_term term = shuffle_bits(self, 1 + BELOW(3)).term;
  if (!BELOW(3)) {
    uint64_t cells[300];
    size_t count = BELOW(PW_COUNT(cells));
    for (size_t i = 0; i < count; i++) cells[i] = BELOW(5);
    term = pw_term_lookup(self->terms, pw_term_table(self->terms, 32, cells, count), term);
  }
  pw_term other = BELOW(2) ? shuffle_bits(self, BELOW(3)).term
                           : NUMBER(32, pw_solver_bits(self->solver, term) + BELOW(3) - 1);
  if (!BELOW(8)) term = BYTE(BELOW(BYTES)), other = BYTE(BELOW(BYTES));
  pw_term test = pw_term_binary(self->terms, PW_OP_EQUAL + BELOW(3), term, other);
  return BELOW(2) ? test : NOT(test);
}

/* Strikes out the points at which the constraint is false, unless that leaves none. */
static bool restrict_points(const fixture *self, pw_term constraint, const uint8_t *values,
                            bool *is_left) {
  pw_dag dag = {0};
  for (uint32_t i = 0; i < BYTES; i++) pw_dag_add(&dag, self->terms, BYTE(i));
  uint32_t root = pw_dag_add(&dag, self->terms, constraint);
  pw_value *results = pw_memory_new(dag.nodes.count, sizeof *results), point[BYTES];
  bool holds[POINTS] = {0}, is_possible = false;
  for (unsigned at = 0; at < POINTS; at++) {
    if (!is_left[at]) continue;
    for (unsigned i = 0, rest = at; i < BYTES; i++, rest /= VALUES)
      point[i] = (pw_value){values[i * VALUES + rest % VALUES], PW_NO_TERM};
    pw_dag_evaluate(&dag, self->terms, point, results);
    is_possible |= holds[at] = results[root].bits;
  }
  for (unsigned at = 0; is_possible && at < POINTS; at++) is_left[at] = holds[at];
  free(results);
  pw_dag_free(&dag);
  return is_possible;
}

static void try_path(fixture *self) {
  uint8_t values[BYTES * VALUES];
  bool is_left[POINTS];
  pw_term path = PW_TRUE;
  pw_solver_reset(self->solver);
  for (unsigned at = 0; at < POINTS; at++) is_left[at] = true;
  for (uint32_t i = 0; i < BYTES; i++) {
    pw_term any = PW_FALSE;
    for (unsigned k = 0; k < VALUES; k++)
      any = APPLY(OR, any, APPLY(EQUAL, BYTE(i), NUMBER(8, values[i * VALUES + k] = BELOW(256))));
    EXPECT(PW_SAT, any);
    path = APPLY(AND, path, any);
  }
  for (unsigned step = 0; step < 16; step++) {
    pw_term constraint = draw_constraint(self);
    bool is_possible = restrict_points(self, constraint, values, is_left);
    EXPECT(is_possible ? PW_SAT : PW_UNSAT, constraint);
    if (is_possible) path = APPLY(AND, path, constraint);
    assert_true(pw_solver_bits(self->solver, path));
  }
}

static void answers_agree_with_trying_each_value(void **state) {
  static const char *const settings[] = {
      "", "refine_evaluations=0,local_attempts=0", "refine_evaluations=0,pin_least_nodes=0",
      "refine_evaluations=0,pin_least_nodes=0,pin_evaluations=0,cache_nodes=0",
      "refine_evaluations=0,refine_stalls=1,climb_hash_operators=1,enumerate_hash=40000"};
  fixture *self = *state;
  const char *rounds = getenv("PW_TEST_ROUNDS");
  for (unsigned long left = 200 * (rounds ? strtoul(rounds, NULL, 10) : 1); left; left--) {
    pw_tunables_reset();
    assert_true(pw_tunables_set(settings[left % PW_COUNT(settings)], &(pw_error){0}));
    try_path(self);
  }
  assert_true(pw_solver_statistics(self->solver)->answered[PW_LAYER_BITS] > 100);
}

/* ---- Checksums ---- */

static pw_term crc_of(const fixture *self, uint32_t first, uint32_t end) {
  uint64_t cells[256];
  for (uint32_t i = 0; i < 256; i++) {
    cells[i] = i;
    for (unsigned bit = 0; bit < 8; bit++) cells[i] = cells[i] >> 1 ^ (cells[i] & 1) * 0xedb88320;
  }
  pw_table table = pw_term_table(self->terms, 32, cells, 256);
  pw_term crc = NUMBER(32, UINT32_MAX);
  for (uint32_t i = first; i < end; i++) {
    pw_term index = APPLY(AND, APPLY(XOR, crc, WIDEN(BYTE(i))), NUMBER(32, 0xff));
    crc = APPLY(XOR, pw_term_lookup(self->terms, table, index),
                APPLY(SHIFT_RIGHT, crc, NUMBER(32, 8)));
  }
  return NOT(crc);
}

static pw_term number_at(const fixture *self, uint32_t first, uint32_t count) {
  pw_term number = NUMBER(32, 0);
  for (uint32_t i = first; i < first + count; i++)
    number = APPLY(OR, APPLY(SHIFT_LEFT, number, NUMBER(32, 8)), WIDEN(BYTE(i)));
  return number;
}

static void expect_as_filled(const fixture *self, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) assert_int_equal(pw_solver_bits(self->solver, BYTE(i)), i);
}

static void nested_checksums_follow_the_bytes_under_them(void **state) {
  fixture *self = *state;
  for (uint32_t i = 0; i < 208; i++) move_to(self, i, i);
  pw_term outer = APPLY(EQUAL, crc_of(self, 0, 204), number_at(self, 204, 4));
  pw_term inner = APPLY(EQUAL, number_at(self, 100, 4), crc_of(self, 0, 100));
  EXPECT(PW_SAT, outer);
  assert_true(pw_solver_mend_checksum(self->solver, NOT(inner)));
  assert_true(pw_solver_bits(self->solver, APPLY(AND, inner, outer)));
  assert_false(pw_solver_mend_checksum(self->solver, inner));
  EXPECT(PW_SAT, inner);
  expect_as_filled(self, 0, 100);
  EXPECT(PW_SAT, APPLY(EQUAL, BYTE(0), NUMBER(8, 'P')));
  pw_term product = APPLY(MULTIPLY, number_at(self, 1, 1), number_at(self, 2, 1));
  EXPECT(PW_SAT, APPLY(EQUAL, product, NUMBER(32, 101 * 103)));
  EXPECT(PW_UNSAT, APPLY(UNSIGNED_LESS, number_at(self, 1, 2), NUMBER(32, 0x6000)));
  assert_true(pw_solver_bits(self->solver, APPLY(AND, inner, outer)));
  expect_as_filled(self, 3, 100);
  expect_as_filled(self, 104, 204);
}

static void a_checksum_that_must_be_a_constant_is_met_by_the_last_bytes(void **state) {
  fixture *self = *state;
  for (uint32_t i = 0; i < 100; i++) move_to(self, i, i);
  pw_term residue = APPLY(EQUAL, crc_of(self, 0, 100), NUMBER(32, 0x2144df1c));
  EXPECT(PW_SAT, residue);
  EXPECT(PW_SAT, APPLY(EQUAL, BYTE(0), NUMBER(8, 'P')));
  assert_true(pw_solver_bits(self->solver, residue));
  expect_as_filled(self, 1, 96);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(rewritten_fields_keep_their_values_and_bounds),
      CASE(a_bit_reader_names_only_the_bytes_that_it_reads),
      CASE(answers_agree_with_trying_each_value),
      CASE(nested_checksums_follow_the_bytes_under_them),
      CASE(a_checksum_that_must_be_a_constant_is_met_by_the_last_bytes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
