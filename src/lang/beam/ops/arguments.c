#include "lang/beam/ops/arguments.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"

#include <string.h>

const pw_beam_value *pw_beam_argument_tuple(pw_beam *beam, pw_beam_value value, uint32_t arity) {
  value = pw_beam_peek(value);
  bool fits = pw_beam_is_lazy(value) ? pw_beam_lazy_is_tuple(beam, value, arity)
                                     : pw_beam_is_tuple_of(value, arity);
  return fits ? pw_beam_as_tuple(pw_beam_force(beam, value))->elements : NULL;
}

bool pw_beam_argument_boolean(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_compare_exact(beam, value, PW_BEAM_TRUE)) return true;
  if (!pw_beam_compare_exact(beam, value, PW_BEAM_FALSE)) pw_beam_badarg(beam);
  return false;
}

pw_beam_value pw_beam_argument_atom(pw_beam *beam, pw_beam_value value) {
  return pw_beam_expect(beam, value, PW_BEAM_KINDS(ATOM));
}

int64_t pw_beam_argument_integer(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high) {
  int64_t number;
  if (!pw_beam_number_pick(beam, value, low, high, &number)) pw_beam_badarg(beam);
  return number;
}

bool pw_beam_argument_option(pw_beam *beam, pw_beam_value *list, pw_beam_map_entry *option) {
  pw_beam_value element;
  if (!pw_beam_list_next(beam, list, &element)) {
    pw_beam_list_expect_end(beam, *list);
    return false;
  }
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, element, 2);
  option->key = pw_beam_argument_atom(beam, pair ? pair[0] : element);
  option->value = pair ? pair[1] : PW_BEAM_TRUE;
  return true;
}

pw_beam_bits pw_beam_bits_expect(pw_beam *beam, pw_beam_value value) {
  return pw_beam_bits_normalize(*pw_beam_as_bits(pw_beam_expect(beam, value, PW_BEAM_KINDS(BITS))));
}

bool pw_beam_is_binary(pw_beam *beam, pw_beam_value value) {
  return pw_beam_is(beam, value, PW_BEAM_KINDS(BITS)) &&
         !(pw_beam_bits_expect(beam, value).size & 7);
}

pw_beam_bits pw_beam_bits_expect_binary(pw_beam *beam, pw_beam_value value) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, value);
  if (bits.size & 7) pw_beam_badarg(beam);
  return bits;
}

pw_beam_value pw_beam_argument_class(pw_beam *beam, pw_beam_value value) {
  pw_beam_value classes[] = {PW_BEAM_ATOM(beam, "error"), PW_BEAM_ATOM(beam, "exit"),
                             PW_BEAM_ATOM(beam, "throw")};
  for (size_t i = 0; i < PW_COUNT(classes); i++)
    if (pw_beam_compare_exact(beam, value, classes[i])) return classes[i];
  return PW_BEAM_NO_VALUE;
}

bool pw_beam_words_have(const char *words, const char *word) {
  while (*words) {
    size_t size = strcspn(words, " ");
    if (words[size - 1] == '*' ? !strncmp(words, word, size - 1)
                               : !strncmp(words, word, size) && !word[size])
      return true;
    words += size + (words[size] == ' ');
  }
  return false;
}
