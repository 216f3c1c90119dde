#include "base/random.h"
#include "base/text.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "support/scratch.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

typedef struct fixture {
  pw_beam_atoms *atoms;
  pw_beam_helper *helper;
  pw_arena heap;
  pw_random random;
  pw_error error;
} fixture;

static int start(void **state) {
  fixture *self = *state = pw_memory_new(1, sizeof *self);
  self->atoms = pw_beam_atoms_new();
  self->helper = pw_beam_helper_start(self->atoms, &self->error);
  return !self->helper;
}

static int stop(void **state) {
  fixture *self = *state;
  pw_beam_helper_free(self->helper);
  pw_beam_atoms_free(self->atoms);
  pw_arena_free(&self->heap);
  free(self);
  return 0;
}

#define LIST(self, ...)                                                                            \
  pw_beam_new_list(&(self)->heap, (pw_beam_value[]){__VA_ARGS__},                                  \
                   PW_COUNT(((pw_beam_value[]){__VA_ARGS__})), PW_BEAM_NIL)

static pw_beam_value atom(fixture *self, const char *text) {
  return pw_beam_atom_named(self->atoms, text);
}

/* PW_BEAM_NO_VALUE if the helper gave no answer. */
static pw_beam_value apply(fixture *self, const char *module, const char *name,
                           pw_beam_value arguments) {
  pw_beam_value outcome;
  return pw_beam_helper_apply(self->helper, atom(self, module), atom(self, name), arguments,
                              &self->heap, &outcome, &self->error)
             ? outcome
             : PW_BEAM_NO_VALUE;
}

static pw_beam_value result_of(fixture *self, const char *module, const char *name,
                               pw_beam_value arguments) {
  pw_beam_value outcome = apply(self, module, name, arguments);
  assert_true(outcome && pw_beam_is_atom_named(self->atoms, pw_beam_element(outcome, 0), "ok"));
  return pw_beam_element(outcome, 1);
}

TEST(results_and_exceptions_come_back) {
  fixture *self = *state;
  assert_int_equal(result_of(self, "erlang", "abs", LIST(self, pw_beam_small(-4))),
                   pw_beam_small(4));
  pw_beam_value outcome = apply(self, "erlang", "abs", LIST(self, PW_BEAM_NIL));
  assert_int_equal(pw_beam_element(outcome, 0), atom(self, "error"));
  assert_int_equal(pw_beam_element(outcome, 1), atom(self, "badarg"));
  assert_int_equal(result_of(self, "erlang", "display", LIST(self, PW_BEAM_NIL)), PW_BEAM_TRUE);
}

TEST(equal_calls_are_cached) {
  fixture *self = *state;
  assert_int_equal(result_of(self, "erlang", "unique_integer", PW_BEAM_NIL),
                   result_of(self, "erlang", "unique_integer", PW_BEAM_NIL));
}

TEST(a_crash_is_reported_and_survived) {
  fixture *self = *state;
  assert_false(apply(self, "erlang", "halt", LIST(self, pw_beam_small(7))));
  assert_mentions(self->error.message, "ended with status 7");
  assert_int_equal(result_of(self, "erlang", "abs", LIST(self, pw_beam_small(-5))),
                   pw_beam_small(5));
}

static pw_beam_value random_bits(fixture *self) {
  static const char *const pieces[] = {"a", "#{", "\"",   "\\",   "\n",
                                       "é", "€",  "\xff", "\x01", "\xe2\x80\xae"};
  pw_text text = {0};
  for (uint64_t left = pw_random_below(&self->random, 5); left; left--)
    pw_text_add(&text, pieces[pw_random_below(&self->random, PW_COUNT(pieces))]);
  uint64_t cut = text.size && pw_random_below(&self->random, 4) == 0 ? 3 : 0;
  pw_beam_value bits = pw_beam_new_bits(&self->heap, pw_text_string(&text), 8 * text.size - cut);
  pw_text_free(&text);
  return bits;
}

static pw_beam_value random_value(fixture *self, unsigned depth) {
  static const char *const names[] = {"a",         "nil", "do",   "Elixir.URI", "Elixir.not alias",
                                      "two words", "",    "é",    "+",          "__struct__",
                                      "end",       "%{}", "when", "..//"};
  uint64_t bits = pw_random_next(&self->random);
  double number;
  memcpy(&number, &bits, sizeof number);
  uint64_t shape = pw_random_below(&self->random, depth ? 10 : 5);
  pw_beam_value a = shape > 4 ? random_value(self, depth - 1) : PW_BEAM_NIL;
  pw_beam_value b = shape > 4 ? random_value(self, depth - 1) : PW_BEAM_NIL;
  switch (shape) {
  case 0: return pw_beam_new_integer(&self->heap, (int64_t)bits >> bits % 64);
  case 1: return pw_beam_new_float(&self->heap, isfinite(number) ? number : 0.5);
  case 2: return atom(self, names[bits % PW_COUNT(names)]);
  case 3: return random_bits(self);
  case 4: return LIST(self, pw_beam_small('a'), pw_beam_small('b'), pw_beam_small(bits % 128));
  case 5: return pw_beam_new_cons(&self->heap, a, b);
  case 6: return LIST(self, PW_BEAM_TUPLE(&self->heap, a, b));
  case 7: return PW_BEAM_TUPLE(&self->heap, a, b);
  default:
    return pw_beam_new_map(
        &self->heap, self->atoms,
        (pw_beam_map_entry[]){{a, b}, {atom(self, "__struct__"), atom(self, "Elixir.URI")}},
        shape - 7);
  }
}

static void check_printing(fixture *self, const char *name) {
  pw_beam_value language = atom(self, name);
  for (int i = 0; i < 400; i++) {
    pw_beam_value value = random_value(self, 3);
    pw_beam_value text = result_of(self, "pathwise_print", "value", LIST(self, language, value));
    pw_beam_value syntax =
        result_of(self, "pathwise_read", "parse", LIST(self, language, text, text));
    pw_beam_value again =
        result_of(self, "pathwise_read", "evaluate", LIST(self, language, syntax));
    if (result_of(self, "erlang", "=:=", LIST(self, value, again)) != PW_BEAM_TRUE)
      fail_msg("%s is another value", pw_beam_binary_string(&self->heap, text));
  }
}

TEST(printed_values_evaluate_back) {
  check_printing(*state, "erlang");
  result_of(*state, "pathwise_elixir", "start", PW_BEAM_NIL);
  check_printing(*state, "elixir");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(results_and_exceptions_come_back),
                                     cmocka_unit_test(equal_calls_are_cached),
                                     cmocka_unit_test(a_crash_is_reported_and_survived),
                                     cmocka_unit_test(printed_values_evaluate_back)};
  return cmocka_run_group_tests(tests, start, stop);
}
