/* Reading the arguments and options of built-ins, any of which may be lazy or symbolic. */
#ifndef PW_LANG_BEAM_OPS_ARGUMENTS_H
#define PW_LANG_BEAM_OPS_ARGUMENTS_H

#include "lang/beam/lazy/equal.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map_tree.h"

/* Whether the value is the atom that a string literal names. */
#define PW_BEAM_IS_ATOM(beam, value, literal)                                                      \
  pw_beam_compare_exact(beam, value, PW_BEAM_ATOM(beam, literal))
/* The elements, or NULL unless it is a tuple of this arity. */
const pw_beam_value *pw_beam_argument_tuple(pw_beam *beam, pw_beam_value value, uint32_t arity);
/* These raise badarg for anything else. */
bool pw_beam_argument_boolean(pw_beam *beam, pw_beam_value value);
pw_beam_value pw_beam_argument_atom(pw_beam *beam, pw_beam_value value);
int64_t pw_beam_argument_integer(pw_beam *beam, pw_beam_value value, int64_t low, int64_t high);
/* Takes the next Key or {Key, Value} of a list of options. A bare key has the value `true`. */
bool pw_beam_argument_option(pw_beam *beam, pw_beam_value *list, pw_beam_map_entry *option);

/* The view of a value that may be lazy. They raise badarg for anything else. */
pw_beam_bits pw_beam_bits_expect(pw_beam *beam, pw_beam_value value);
pw_beam_bits pw_beam_bits_expect_binary(pw_beam *beam, pw_beam_value value);

/* The atom, if the value is error, exit or throw; otherwise PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_argument_class(pw_beam *beam, pw_beam_value value);

/* Whether the word is among those that spaces separate. One that ends in * matches as a prefix. */
bool pw_beam_words_have(const char *words, const char *word);

/* Decides only whether the value is a bitstring of whole bytes. */
bool pw_beam_is_binary(pw_beam *beam, pw_beam_value value);

#endif
