/* Calls library functions here and on the real VM, and compares results and exceptions. The calls
 * are listed in oracle/functions.txt. PATHWISE_SEED picks other arguments. */
#include "base/os/files.h"
#include "base/random.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/session/linkage.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/number.h"
#include "support/command.h"
#include "support/lang/beam_pinned_bits.h"
#include "support/test.h"
#include "support/tuning.h"

#include <string.h>

#define SCRIPT PW_SOURCE_FOLDER "/tests/lang/beam/oracle/calls.exs"

enum { MODULE, NAME, ARGUMENTS, OUTCOME };
enum { LEAST_FUNCTIONS = 570, MOST_SHOWN = 100, MOST_EFFORT = 100000000 };

typedef struct oracle {
  scratch files;
  pw_beam_program *program;
  pw_beam_helper *helper;
  pinned *machine;
  pw_beam_value calls;
} oracle;

typedef struct trial {
  const pw_beam_value *call;
  pw_random *random; /* NULL to leave the arguments concrete */
  pw_text outcome;   /* ours, encoded */
} trial;

static pw_beam_value decode(oracle *self, const void *bytes, size_t size) {
  pw_beam_etf_options options = {.heap = &self->files.arena,
                                 .atoms = pw_beam_program_atoms(self->program),
                                 .find_lambda = pw_beam_program_find_lambda,
                                 .context = self->program};
  pw_error error;
  pw_beam_value value = pw_beam_etf_decode(&options, bytes, size, NULL, &error);
  if (!value) fail_msg("%s", error.message);
  return value;
}

static int open_oracle(void **state) {
  tune("");
  oracle *self = *state = pw_memory_new(1, sizeof *self);
  self->files = scratch_open();
  self->program = pw_beam_program_new(&pw_beam_standard_linkage);
  const char *seed = getenv("PATHWISE_SEED");
  RUN(&self->files, 0, "elixir", SCRIPT, "make", self->files.folder, seed ? seed : "1");
  size_t size = 0;
  const char *bytes = scratch_read(&self->files, "calls", &size);
  const pw_beam_value *parts = pw_beam_as_tuple(decode(self, bytes, size))->elements;
  pw_beam_program_add_folder(self->program, self->files.folder, true);
  for (pw_beam_value path = parts[0]; path != PW_BEAM_NIL; path = pw_beam_as_cons(path)->tail) {
    const uint8_t *folder = pw_beam_bits_bytes(&self->files.arena, pw_beam_as_cons(path)->head);
    pw_beam_program_add_folder(self->program, (const char *)folder, false);
  }
  self->calls = parts[1];
  pw_error error;
  self->helper = pw_beam_helper_start(pw_beam_program_atoms(self->program), &error);
  if (!self->helper) fail_msg("%s", error.message);
  pw_budget budget = pw_budget_start(60, 0);
  pw_beam_value path = PW_BEAM_NO_VALUE;
  if (!pw_beam_helper_ask(self->helper, "use_elixir", PW_BEAM_NIL, &budget, &self->files.arena,
                          &path, &error))
    fail_msg("%s", error.message);
  self->machine = pinned_new(self->program, self->helper);
  self->machine->options.release = (unsigned)pw_beam_small_number(parts[2]);
  return 0;
}

static int close_oracle(void **state) {
  oracle *self = *state;
  pinned_free(self->machine);
  pw_beam_helper_free(self->helper);
  pw_beam_program_free(self->program);
  scratch_close(&self->files);
  free(self);
  return 0;
}

/* ---- Replacing numbers and bytes with variables ---- */

/* An integer is a variable of its own sort, or the extension of a bit-vector that holds it. */
static pw_beam_value disguise_number(pw_beam *beam, pw_random *random, pw_beam_value number) {
  pw_terms *terms = beam->terms;
  pw_term constant = pw_beam_number_term(beam, number);
  /* A variable would become the nearest float, which on the real VM some bignums do not. */
  if (!pw_beam_number_is_float(number) &&
      pw_beam_number_term(beam, pw_beam_number_to_float(beam, number)) !=
          pw_beam_float_from_integer(terms, constant))
    return number;
  if (!pw_beam_number_is_float(number) && pw_random_below(random, 2)) {
    unsigned width = 1 + (unsigned)pw_random_below(random, 8);
    pw_op extension = pw_random_below(random, 3) ? PW_OP_ZERO_EXTEND : PW_OP_SIGN_EXTEND;
    for (; width <= PW_MAX_WIDTH; width *= 2) {
      pw_term bits = pw_beam_number_low_bits(beam, number, width);
      if (pw_term_convert(terms, extension, PW_SORT_INTEGER, bits) == constant)
        return pw_beam_number_from_term(
            beam, pw_term_convert(terms, extension, PW_SORT_INTEGER, pinned_variable(beam, bits)));
    }
  }
  return pw_beam_number_from_term(beam, pinned_variable(beam, constant));
}

static pw_beam_value disguise(pw_beam *beam, pw_random *random, pw_beam_value value) {
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER:
  case PW_BEAM_KIND_FLOAT:
    return pw_random_below(random, 3) ? disguise_number(beam, random, value) : value;
  case PW_BEAM_KIND_BITS: return pinned_bits(beam, random, value);
  case PW_BEAM_KIND_CONS: {
    pw_beam_value head = disguise(beam, random, pw_beam_as_cons(value)->head);
    return pw_beam_new_cons(beam->heap, head, disguise(beam, random, pw_beam_as_cons(value)->tail));
  }
  case PW_BEAM_KIND_TUPLE: {
    const pw_beam_tuple *tuple = pw_beam_as_tuple(value);
    pw_beam_value copy = pw_beam_new_tuple(beam->heap, NULL, tuple->box.size);
    for (size_t i = 0; i < tuple->box.size; i++)
      pw_beam_as_tuple(copy)->elements[i] = disguise(beam, random, tuple->elements[i]);
    return copy;
  }
  case PW_BEAM_KIND_MAP: {
    size_t count = 0;
    pw_beam_map_entry *entries = pw_beam_map_sorted_entries(beam, value, &count);
    for (size_t i = 0; i < count; i++) {
      entries[i].key = disguise(beam, random, entries[i].key);
      entries[i].value = disguise(beam, random, entries[i].value);
    }
    return pw_beam_map_of_distinct(beam, entries, count);
  }
  default: return value;
  }
}

/* ---- Comparing ---- */

static void make_call(pw_beam *beam, void *data) {
  trial *self = data;
  pw_beam_value list = self->call[ARGUMENTS];
  bool wants_all = self->random && pw_random_below(self->random, 2);
  beam->path->wants = wants_all ? PW_ALL_CAPABILITIES : (pw_capabilities){0};
  size_t count = 0;
  const pw_beam_value *arguments =
      pw_beam_list_elements(beam, self->random ? disguise(beam, self->random, list) : list, &count);
  pw_beam_mfa function = {self->call[MODULE], self->call[NAME], (uint32_t)count};
  pw_beam_result result =
      pw_beam_try(beam, pw_beam_fun_new_external(beam->heap, function), arguments, count);
  pw_beam_value class =
      result.ending == PW_BEAM_ENDING_RETURNED ? PW_BEAM_ATOM(beam, "ok") : result.class;
  pw_beam_value outcome =
      pw_beam_concretize_value(beam, PW_BEAM_TUPLE(beam->heap, class, result.value), "the test");
  assert_true(pw_beam_etf_encode(beam->atoms, outcome, &self->outcome));
}

/* Our outcome, or the reason that there is none, if it differs from the real one. */
static pw_beam_value difference(oracle *self, const pw_beam_value *call, pw_random *random) {
  trial attempt = {call, random, {0}};
  pw_executor_limit(self->machine->executor, self->machine->executor->budget, MOST_EFFORT);
  pw_outcome outcome = pinned_run(self->machine, make_call, &attempt);
  pw_text real = {0};
  assert_true(pw_beam_etf_encode(pw_beam_program_atoms(self->program), call[OUTCOME], &real));
  pw_beam_value ours = PW_BEAM_NO_VALUE;
  if (outcome.end != PW_END_RETURNED)
    ours = pw_beam_new_bits(&self->files.arena, outcome.message, 8 * strlen(outcome.message));
  else if (real.size != attempt.outcome.size ||
           memcmp(real.bytes, attempt.outcome.bytes, real.size) != 0)
    ours = decode(self, attempt.outcome.bytes, attempt.outcome.size);
  pw_text_free(&real);
  pw_text_free(&attempt.outcome);
  return ours;
}

static void show(oracle *self, pw_beam_value differences) {
  pw_text bytes = {0};
  pw_error error;
  assert_true(pw_beam_etf_encode(pw_beam_program_atoms(self->program), differences, &bytes));
  const char *file = scratch_path(&self->files, "differences");
  assert_true(pw_files_write(file, bytes.bytes, bytes.size, &error));
  pw_text_free(&bytes);
  fputs(RUN(&self->files, 0, "elixir", SCRIPT, "show", file).output, stderr);
}

static uint64_t function_of(const pw_beam_value *call) {
  uint64_t arity = 0;
  for (pw_beam_value rest = call[ARGUMENTS]; rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail)
    arity++;
  return pw_hash_mix(pw_hash_mix(call[MODULE], call[NAME]), arity);
}

static void compare_all(oracle *self, pw_random *random) {
  pw_arena *arena = &self->files.arena;
  pw_map failures = {0}; /* by function */
  pw_beam_value shown = PW_BEAM_NIL;
  size_t calls = 0, raising = 0, different = 0, failing = 0;
  pw_beam_value ok = pw_beam_atoms_intern(pw_beam_program_atoms(self->program), "ok", 2);
  for (pw_beam_value rest = self->calls; rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail, calls++) {
    pw_beam_value call = pw_beam_as_cons(rest)->head;
    const pw_beam_value *parts = pw_beam_as_tuple(call)->elements;
    raising += pw_beam_as_tuple(parts[OUTCOME])->elements[0] != ok;
    pw_beam_value ours = difference(self, parts, random);
    uint64_t *count = pw_map_at(&failures, function_of(parts));
    different += ours != PW_BEAM_NO_VALUE;
    if (ours && !(*count)++ && failing++ < MOST_SHOWN)
      shown = pw_beam_new_cons(arena, PW_BEAM_TUPLE(arena, call, ours), shown);
  }
  size_t functions = failures.count;
  pw_map_free(&failures);
  print_message("%zu calls of %zu functions; %zu raise\n", calls, functions, raising);
  if (different) {
    show(self, shown);
    fail_msg("%zu calls of %zu functions differ", different, failing);
  }
  assert_true(functions >= LEAST_FUNCTIONS);
  assert_in_range(raising, calls / 10, calls / 2);
}

TEST(concrete_calls_agree_with_the_real_vm) { compare_all(*state, NULL); }

TEST(symbolic_calls_agree_with_the_real_vm) { compare_all(*state, &(pw_random){1}); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(concrete_calls_agree_with_the_real_vm),
      cmocka_unit_test(symbolic_calls_agree_with_the_real_vm),
  };
  return cmocka_run_group_tests(tests, open_oracle, close_oracle);
}
