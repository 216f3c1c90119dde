/* Random questions about inputs of random types. A witness must belong to the type and give the
 * same answers; as a seed, it must lead down the same path again. */
#include "base/random.h"
#include "explore/executor/executor.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/session/entry.h"
#include "lang/beam/session/linkage.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "support/test.h"

enum { TYPES = 400, PATHS = 12, PROBES = 24, FORKS = 30, TABLE = 2, MOST_HELD = 64 };

typedef struct fixture {
  pw_target target;
  pw_strategy strategy;
  pw_beam_program *program;
  pw_beam_atoms *atoms;
  pw_executor *executor;
  pw_beam *beam;
  pw_arena arena;
  pw_random random;

  /* One path. */
  pw_beam_body *body;
  const pw_beam_entry_inputs *entry;
  uint64_t script;
  unsigned forks; /* how many more answers are random */
  bool follows_seed;
  pw_beam_value argument;
  uint64_t answers; /* a hash */
} fixture;

static fixture *fixture_of(pw_strategy *strategy) {
  return (fixture *)((char *)strategy - offsetof(fixture, strategy));
}

static uint32_t below(pw_random *random, size_t bound) {
  return (uint32_t)pw_random_below(random, bound);
}

/* ---- Random types ---- */

static pw_beam_value word(fixture *self, const char *text) {
  return pw_beam_atom_named(self->atoms, text);
}

static pw_beam_value some_atom(fixture *self, pw_random *random) {
  static const char *const names[] = {"a", "b", "ok", "nil"};
  return word(self, names[below(random, PW_COUNT(names))]);
}

static pw_beam_value random_type(fixture *self, unsigned depth);

static pw_beam_value random_types(fixture *self, unsigned count, unsigned depth) {
  pw_beam_value list = PW_BEAM_NIL;
  while (count--) list = pw_beam_new_cons(&self->arena, random_type(self, depth), list);
  return list;
}

static pw_beam_value random_end(fixture *self, int least) {
  if (!below(&self->random, 3)) return word(self, "none");
  return pw_beam_small(least + (int)below(&self->random, 8));
}

static pw_beam_value random_map(fixture *self, unsigned depth) {
  pw_arena *arena = &self->arena;
  pw_beam_value required = word(self, "required"), optional = word(self, "optional"),
                fields = PW_BEAM_NIL;
  pw_beam_value keys[] = {
      word(self, "any"),
      word(self, "atom"),
      PW_BEAM_TUPLE(arena, word(self, "integer"), pw_beam_small(0), word(self, "none")),
      PW_BEAM_TUPLE(arena, word(self, "bits"), pw_beam_small(0), pw_beam_small(8)),
      PW_BEAM_TUPLE(arena, word(self, "atom"), word(self, "a")),
      PW_BEAM_TUPLE(arena, word(self, "atom"), word(self, "ok"))};
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    if (below(&self->random, 3)) continue;
    pw_beam_value need = i && below(&self->random, 2) ? required : optional;
    fields = pw_beam_new_cons(arena, PW_BEAM_TUPLE(arena, need, keys[i], random_type(self, depth)),
                              fields);
  }
  return PW_BEAM_TUPLE(arena, word(self, "map"), fields);
}

static pw_beam_value random_type(fixture *self, unsigned depth) {
  static const char *const plain[] = {"any", "float", "atom", "nil", "tuple", "pid", "reference"};
  static const int units[] = {0, 1, 4, 8, 8, 24};
  pw_arena *arena = &self->arena;
  pw_random *random = &self->random;
  switch (depth ? 3 + below(random, 9) : below(random, 5)) {
  case 0: return word(self, plain[below(random, PW_COUNT(plain))]);
  case 1: return PW_BEAM_TUPLE(arena, word(self, "atom"), some_atom(self, random));
  case 2:
    return PW_BEAM_TUPLE(arena, word(self, "bits"), pw_beam_small(4 * below(random, 4)),
                         pw_beam_small(units[below(random, PW_COUNT(units))]));
  case 3:
    return PW_BEAM_TUPLE(arena, word(self, "integer"), random_end(self, -5), random_end(self, -2));
  case 4: return PW_BEAM_TUPLE(arena, word(self, "ref"), pw_beam_small(below(random, TABLE)));
  case 5:
  case 6: {
    pw_beam_value end = below(random, 4) ? word(self, "nil") : random_type(self, depth - 1);
    return PW_BEAM_TUPLE(arena, word(self, "list"), random_type(self, depth - 1), end);
  }
  case 7:
    return PW_BEAM_TUPLE(arena, word(self, "tuple"),
                         random_types(self, below(random, 4), depth - 1));
  case 8: return random_map(self, depth - 1);
  default:
    return PW_BEAM_TUPLE(arena, word(self, "union"),
                         random_types(self, 2 + below(random, 3), depth - 1));
  }
}

/* ---- A program that looks at its argument ---- */

typedef struct probe {
  fixture *fixture;
  pw_random random;
  pw_beam_value held[MOST_HELD];
  size_t count;
} probe;

static bool note(probe *self, bool answer) {
  self->fixture->answers = pw_hash_mix(self->fixture->answers, answer);
  return answer;
}

static void hold(probe *self, pw_beam_value value) {
  if (note(self, value != PW_BEAM_NO_VALUE) && self->count < MOST_HELD)
    self->held[self->count++] = value;
}

static pw_beam_value some_key(pw_beam *beam, probe *self) {
  switch (below(&self->random, 4)) {
  case 0: return pw_beam_small(below(&self->random, 2));
  case 1: return pw_beam_binary_of_string(beam->heap, "a");
  case 2: return some_atom(self->fixture, &self->random);
  default: return self->held[below(&self->random, self->count)];
  }
}

static void probe_map(pw_beam *beam, probe *self, pw_beam_value map) {
  pw_beam_value key = some_key(beam, self);
  switch (below(&self->random, 5)) {
  case 0: hold(self, pw_beam_map_put(beam, map, key, PW_BEAM_NIL)); break;
  case 1: hold(self, pw_beam_map_remove(beam, map, key)); break;
  case 2: note(self, pw_beam_map_size(pw_beam_force(beam, map)) % 2); break;
  default: hold(self, pw_beam_map_find(beam, map, key));
  }
}

static void probe_once(pw_beam *beam, probe *self) {
  pw_random *random = &self->random;
  pw_beam_value value = self->held[self->count - 1 - below(random, PW_MIN(self->count, 4))];
  pw_beam_value part = PW_BEAM_NO_VALUE;
  switch (below(random, 8)) {
  case 0: note(self, pw_beam_is(beam, value, below(random, 1 << PW_BEAM_KIND_INTERNAL))); break;
  case 1: note(self, pw_beam_compare_exact(beam, value, some_key(beam, self))); break;
  case 2:
    if (note(self, pw_beam_is(beam, value, PW_BEAM_KINDS(MAP)))) probe_map(beam, self, value);
    break;
  case 3:
    if (note(self, pw_beam_list_next(beam, &value, &part))) hold(self, part), hold(self, value);
    break;
  case 4:
    if (note(self, (part = pw_beam_list_length(beam, value)) != PW_BEAM_NO_VALUE))
      note(self, pw_beam_compare_less(beam, part, pw_beam_small(3)));
    break;
  case 5: {
    uint32_t arity = below(random, 4);
    if (!note(self, pw_beam_lazy_is_tuple(beam, value, arity))) break;
    for (uint32_t i = 0; i < arity; i++) hold(self, pw_beam_element(pw_beam_force(beam, value), i));
    break;
  }
  case 6: note(self, pw_beam_compare_less(beam, value, some_key(beam, self))); break;
  default: note(self, pw_beam_kind_of(pw_beam_force(beam, value)) % 2);
  }
}

static void run_probes(pw_beam *beam, void *data) {
  fixture *self = data;
  pw_beam_entry_arguments(beam, self->entry, &self->argument);
  probe looker = {.fixture = self, .random = {self->script}, .held = {self->argument}, .count = 1};
  for (unsigned i = 0; i < PROBES; i++) probe_once(beam, &looker);
}

/* ---- A target and a strategy ---- */

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  fixture *self = (fixture *)target;
  self->beam =
      pw_beam_machine_new(&(pw_beam_machine_options){.program = self->program, .terms = terms});
  return (pw_machine *)self;
}

static void free_machine(pw_machine *machine) { pw_beam_machine_free(((fixture *)machine)->beam); }

static void run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  fixture *self = (fixture *)machine;
  pw_beam_run(self->beam, path, profile, self->body, self);
}

static bool may_fork(fixture *self) {
  return !self->executor->narrowing && self->forks && self->forks--;
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return pw_solver_add(fixture_of(strategy)->executor->solver, condition);
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  (void)site;
  fixture *self = fixture_of(strategy);
  pw_term sides[] = {pw_term_not(self->executor->terms, condition), condition};
  bool holds = may_fork(self) ? below(&self->random, 2)
                              : pw_solver_value(self->executor->solver, condition) == PW_TRUE;
  if (assume(strategy, sides[holds]) == PW_SAT) return holds;
  assert_int_equal(assume(strategy, sides[!holds]), PW_SAT);
  return !holds;
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)site;
  fixture *self = fixture_of(strategy);
  return may_fork(self) ? below(&self->random, count) : first;
}

static void start_at(pw_strategy *strategy, pw_term variable, pw_term value) {
  fixture *self = fixture_of(strategy);
  if (self->follows_seed)
    assume(strategy, pw_term_binary(self->executor->terms, PW_OP_EQUAL, variable, value));
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  (void)site;
  pw_executor *executor = fixture_of(strategy)->executor;
  pw_term value = pw_solver_value(executor->solver, term);
  assume(strategy, pw_term_binary(executor->terms, PW_OP_EQUAL, term, value));
  return value;
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  (void)strategy;
  return term;
}

static void check(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault) {
  (void)strategy, (void)site, (void)condition, (void)fault;
  fail();
}

/* ---- The properties ---- */

/* No clauses, and a table in which every term and every map is well formed. */
static pw_beam_value no_spec(fixture *self) {
  pw_arena *arena = &self->arena;
  pw_beam_value any = word(self, "any"),
                field = PW_BEAM_TUPLE(arena, word(self, "optional"), any, any);
  pw_beam_value map =
      PW_BEAM_TUPLE(arena, word(self, "map"), pw_beam_new_cons(arena, field, PW_BEAM_NIL));
  return PW_BEAM_TUPLE(arena, word(self, "none"), PW_BEAM_TUPLE(arena, any, map), PW_BEAM_NIL);
}

/* Without a seed the answers are random. */
static pw_end walk(fixture *self, pw_beam_value spec, pw_beam_value seed, bool pinned) {
  static const pw_inputs none;
  pw_ledger ledger = {0};
  pw_beam_entry_request request = {.arity = 1,
                                   .spec = spec ? spec : no_spec(self),
                                   .seeds = seed ? &seed : NULL,
                                   .pinned = &pinned,
                                   .name = "f"};
  self->entry = pw_beam_entry_new(&self->arena, self->atoms, &request, &ledger);
  /* No warning, as the seed belongs to the type. */
  for (size_t i = 0; i < pw_ledger_count(&ledger); i++)
    assert_int_equal(pw_ledger_at(&ledger, i).kind, PW_NOTE_ASSUMPTION);
  pw_ledger_free(&ledger);
  self->follows_seed = seed != PW_BEAM_NO_VALUE;
  self->forks = seed ? 0 : FORKS;
  self->answers = 0;
  assert_true(pw_executor_start(self->executor, &none));
  return pw_executor_run_path(self->executor, &none, &self->strategy).end;
}

/* A copy that outlives the path; none if it holds a fun, which only the real VM can make again. */
static pw_beam_value keep_witness(fixture *self) {
  pw_text bytes = {0};
  assert_true(pw_beam_etf_encode(self->atoms, pw_beam_witness(self->beam, self->argument), &bytes));
  pw_error error;
  pw_beam_etf_options options = {.heap = &self->arena, .atoms = self->atoms};
  bool has_fun = memmem(bytes.bytes, bytes.size, "$pathwise_fun", strlen("$pathwise_fun"));
  pw_beam_value copy =
      has_fun ? 0 : pw_beam_etf_decode(&options, bytes.bytes, bytes.size, NULL, &error);
  pw_text_free(&bytes);
  return copy;
}

static void expect_same_path(fixture *self, pw_beam_value spec, pw_beam_value witness,
                             bool pinned) {
  uint64_t answers = self->answers;
  if (walk(self, spec, witness, pinned) != PW_END_RETURNED || self->answers != answers)
    fail_msg("script %llu: another path for the witness as %s", (unsigned long long)self->script,
             pinned ? "a constant" : (spec ? "a seed" : "a seed with no spec"));
}

static unsigned try_type(fixture *self) {
  pw_arena *arena = &self->arena;
  pw_beam_value arguments = random_types(self, 1, 3);
  pw_beam_value table = PW_BEAM_TUPLE(arena, random_type(self, 2), random_type(self, 2));
  pw_beam_value signature = PW_BEAM_TUPLE(arena, arguments, word(self, "any"));
  pw_beam_value spec =
      PW_BEAM_TUPLE(arena, pw_beam_new_cons(arena, signature, PW_BEAM_NIL), table, PW_BEAM_NIL);
  unsigned tried = 0;
  for (unsigned i = 0; i < PATHS; i++) {
    self->script++;
    pw_end end = walk(self, spec, PW_BEAM_NO_VALUE, false);
    if (end == PW_END_INFEASIBLE) continue;
    assert_int_equal(end, PW_END_RETURNED);
    pw_beam_value witness = keep_witness(self);
    if (!witness) continue;
    expect_same_path(self, spec, witness, true);
    expect_same_path(self, spec, witness, false);
    expect_same_path(self, PW_BEAM_NO_VALUE, witness, false);
    tried++;
  }
  return tried;
}

TEST(witnesses_belong_to_their_types_and_take_the_same_path) {
  fixture *self = *state;
  self->body = run_probes;
  unsigned tried = 0;
  for (unsigned i = 0; i < TYPES; i++) {
    tried += try_type(self);
    pw_arena_reset(&self->arena);
  }
  assert_true(tried > TYPES * PATHS / 2);
}

static void measure_and_walk(pw_beam *beam, void *data) {
  fixture *self = data;
  pw_beam_entry_arguments(beam, self->entry, &self->argument);
  assert_true(pw_beam_is_term(pw_beam_list_length(beam, self->argument)));
  pw_beam_value rest = self->argument, head;
  assert_true(pw_beam_list_next(beam, &rest, &head) && pw_beam_list_next(beam, &rest, &head));
  if (self->script) assert_false(pw_beam_list_next(beam, &rest, &head));
}

/* The fuzzer reads a witness from the model of a flipped branch, which ignores all later ones. */
TEST(a_witness_keeps_the_cells_that_were_walked_whatever_the_model_says) {
  fixture *self = *state;
  self->body = measure_and_walk;
  pw_beam_value cells[] = {pw_beam_small(1), pw_beam_small(2)};
  pw_beam_value seed = pw_beam_new_list(&self->arena, cells, 2, PW_BEAM_NIL);
  pw_terms *terms = self->executor->terms;
  /* First the rest of the list has a negative length, and then it has cells but is known empty. */
  for (self->script = 0; self->script < 2; self->script++) {
    assert_int_equal(walk(self, PW_BEAM_NO_VALUE, seed, false), PW_END_RETURNED);
    pw_term length = pw_beam_as_term(pw_beam_as_cons(self->beam->sized_inputs)->head);
    assert_true(pw_executor_start(self->executor, &(pw_inputs){0}));
    pw_term flipped = pw_term_constant(terms, PW_SORT_INTEGER, 5 * self->script);
    assume(&self->strategy, pw_term_binary(terms, PW_OP_EQUAL, length, flipped));
    pw_beam_value witness = pw_beam_witness(self->beam, self->argument);
    assert_int_equal(pw_beam_as_cons(pw_beam_as_cons(witness)->tail)->tail, PW_BEAM_NIL);
  }
}

static int open_fixture(void **state) {
  static fixture self;
  *state = &self;
  self = (fixture){.target = {.new_machine = new_machine,
                              .free_machine = free_machine,
                              .run = run,
                              .collects_between_paths = true},
                   .strategy = {.branch = branch,
                                .choose = choose,
                                .concretize = concretize,
                                .known = known,
                                .assume = assume,
                                .check = check,
                                .wants = PW_ALL_CAPABILITIES,
                                .reports_narrowing = true,
                                .seed = start_at},
                   .program = pw_beam_program_new(&pw_beam_standard_linkage),
                   .random = {1}};
  self.atoms = pw_beam_program_atoms(self.program);
  self.executor = pw_executor_new(&self.target, &(pw_solver_options){.query_seconds = 10});
  pw_executor_limit(self.executor, pw_budget_start(600, SIZE_MAX), UINT64_MAX);
  return 0;
}

static int close_fixture(void **state) {
  fixture *self = *state;
  pw_executor_free(self->executor);
  pw_arena_free(&self->arena);
  pw_beam_program_free(self->program);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(witnesses_belong_to_their_types_and_take_the_same_path),
      cmocka_unit_test(a_witness_keeps_the_cells_that_were_walked_whatever_the_model_says)};
  return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
