#include "lang/beam/regex/compiled.h"

#include "lang/beam/bif/iolists.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/maps.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/regex/options.h"
#include "lang/beam/regex/state.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

pw_beam_value pw_beam_regex_concretize_source(pw_beam *beam, pw_beam_value source) {
  return pw_beam_is_ground(source)
             ? source
             : pw_beam_sample_value(beam, source, "the source of a regular expression");
}

/* A binary, if the source is text. */
static pw_beam_value flatten(pw_beam *beam, pw_beam_value source, bool is_unicode) {
  if (!pw_beam_is(beam, source, PW_BEAM_KINDS_LIST)) return source;
  if (!is_unicode) return pw_beam_iolist_to_binary(beam, &source);
  pw_beam_mfa encode = {PW_BEAM_ATOM(beam, "unicode"), PW_BEAM_ATOM(beam, "characters_to_binary"),
                        1};
  return pw_beam_call(beam, pw_beam_fun_new_external(beam->heap, encode), &source, 1);
}

static bool has_option(pw_beam_value options, pw_beam_value option) {
  PW_BEAM_EACH (cell, options)
    if (cell->head == option) return true;
  return false;
}

static void remember(pw_beam *beam, pw_beam_value code, pw_beam_value origin) {
  pw_beam_regex_state *state = pw_beam_regex_state_of(beam);
  state->origins = pw_beam_map_put(beam, state->origins, code, origin);
}

pw_beam_value pw_beam_regex_compile(pw_beam *beam, pw_beam_value source, pw_beam_value options) {
  options = pw_beam_regex_options_concretize(beam, options);
  source = flatten(beam, pw_beam_regex_concretize_source(beam, source),
                   has_option(options, PW_BEAM_ATOM(beam, "unicode")));
  pw_beam_value result = PW_BEAM_ON_HELPER(beam, "re", "compile", source, options);
  pw_beam_value pattern = pw_beam_element(result, 1);
  if (!pw_beam_is_tuple_of(pattern, PW_BEAM_PATTERN_ARITY) ||
      pw_beam_element(pattern, 0) != PW_BEAM_ATOM(beam, "re_pattern"))
    return result;
  pw_beam_value origin = PW_BEAM_TUPLE(beam->heap, source, options);
  pw_beam_value *code = &pw_beam_as_tuple(pattern)->elements[PW_BEAM_PATTERN_CODE];
  if (pw_beam_kind_of(*code) == PW_BEAM_KIND_REFERENCE) {
    pw_beam_referent *referent = pw_beam_referent_new(beam);
    referent->regex = pw_beam_as_tuple(origin)->elements;
    *code = referent->reference;
  } else {
    remember(beam, *code, origin);
  }
  return result;
}

const pw_beam_value *pw_beam_regex_origin(pw_beam *beam, pw_beam_value pattern) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, pattern, PW_BEAM_PATTERN_ARITY);
  if (!parts || !PW_BEAM_IS_ATOM(beam, parts[0], "re_pattern")) return NULL;
  pw_beam_value code = parts[PW_BEAM_PATTERN_CODE];
  if (pw_beam_is(beam, code, PW_BEAM_KINDS(REFERENCE)))
    return pw_beam_referent_find(beam, code)->regex;
  pw_beam_value origin = pw_beam_is_ground(code)
                             ? pw_beam_map_find(beam, pw_beam_regex_state_of(beam)->origins, code)
                             : PW_BEAM_NO_VALUE;
  return origin ? pw_beam_as_tuple(origin)->elements : NULL;
}

void pw_beam_regex_refuse_foreign(pw_beam *beam, pw_beam_value pattern) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, pattern, PW_BEAM_PATTERN_ARITY);
  if (parts && pw_beam_is(beam, parts[PW_BEAM_PATTERN_CODE], PW_BEAM_KINDS(REFERENCE)))
    pw_beam_refuse(beam, "a regular expression that was compiled outside the call");
}

/* PCRE's code starts with its size, its options and what it knows of the pattern. The rest may
 * differ each time that a source is compiled, since it can end in bytes that were never written. */
static bool has_same_header(pw_beam_value code, pw_beam_value other) {
  const int64_t header = INT64_C(8) * 40;
  return pw_beam_is_boxed(code, PW_BEAM_KIND_BITS) && pw_beam_is_boxed(other, PW_BEAM_KIND_BITS) &&
         pw_beam_bits_is_concrete(code) && pw_beam_as_bits(code)->size >= header &&
         !pw_beam_bits_order_prefix(pw_beam_as_bits(code), pw_beam_as_bits(other),
                                    (uint64_t)header);
}

pw_beam_value pw_beam_regex_adopt(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  pw_beam_value regex = arguments[0], key = PW_BEAM_ATOM(beam, "re_pattern");
  if (pw_beam_is(beam, regex, PW_BEAM_KINDS(MAP))) regex = pw_beam_force_if_closed(beam, regex);
  if (!pw_beam_is_boxed(regex, PW_BEAM_KIND_MAP)) return PW_BEAM_NO_VALUE;
  pw_beam_value pattern = pw_beam_map_get_atom(regex, key);
  if (!pattern || !pw_beam_is_tuple_of(pattern, PW_BEAM_PATTERN_ARITY) ||
      pw_beam_element(pattern, 0) != key || pw_beam_regex_origin(beam, pattern))
    return PW_BEAM_NO_VALUE;
  pw_beam_value source = pw_beam_map_get_atom(regex, PW_BEAM_ATOM(beam, "source"));
  pw_beam_value options = pw_beam_map_get_atom(regex, PW_BEAM_ATOM(beam, "opts"));
  if (!source || !options || !pw_beam_is_ground(source) || !pw_beam_is_ground(options) ||
      !pw_beam_is_binary(beam, source))
    return PW_BEAM_NO_VALUE;
  if (pw_beam_is_binary(beam, options)) options = pw_beam_regex_options_of_modifiers(beam, options);
  pw_beam_regex_options read;
  if (!options || !pw_beam_regex_options_read(beam, options, &read)) return PW_BEAM_NO_VALUE;
  pw_beam_value result = pw_beam_regex_compile(beam, source, read.compiling);
  if (pw_beam_element(result, 0) != PW_BEAM_ATOM(beam, "ok")) return PW_BEAM_NO_VALUE;
  pw_beam_value code = pw_beam_element(pattern, PW_BEAM_PATTERN_CODE),
                own = pw_beam_element(result, 1);
  if (pw_beam_is(beam, code, PW_BEAM_KINDS(REFERENCE)))
    arguments[0] = pw_beam_map_update(beam, regex, key, own);
  else if (has_same_header(code, pw_beam_element(own, PW_BEAM_PATTERN_CODE)))
    remember(beam, code, PW_BEAM_TUPLE(beam->heap, source, read.compiling));
  return PW_BEAM_NO_VALUE;
}
