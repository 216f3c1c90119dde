/* Regular expressions, which run on the helper unless match.h takes them. From OTP 28 on, a
 * compiled one holds a reference that means nothing outside the VM that made it. Ours stands for
 * the source and its options, which go to the helper in its place. */
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/regex/bifs.h"
#include "lang/beam/regex/match.h"
#include "lang/beam/value/list.h"

enum { PATTERN_ARITY = 5 };

static pw_beam_value compile_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value source = PW_BEAM_TUPLE(beam->heap, arguments[0], arguments[1]);
  pw_beam_value result = PW_BEAM_ON_HELPER(beam, "re", "compile", arguments[0], arguments[1]);
  const pw_beam_value *outcome = pw_beam_argument_tuple(beam, result, 2);
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, outcome[1], PATTERN_ARITY);
  if (!parts || pw_beam_kind_of(parts[4]) != PW_BEAM_KIND_REFERENCE) return result;
  pw_beam_referent *referent = pw_beam_referent_new(beam);
  referent->regex = pw_beam_as_tuple(source)->elements;
  pw_beam_value pattern =
      PW_BEAM_TUPLE(beam->heap, parts[0], parts[1], parts[2], parts[3], referent->reference);
  return PW_BEAM_TUPLE(beam->heap, outcome[0], pattern);
}

static pw_beam_value compile(pw_beam *beam, const pw_beam_value *arguments) {
  return compile_with_options(beam, (pw_beam_value[]){arguments[0], PW_BEAM_NIL});
}

/* From {re_exported_pattern, Header, Source, Options, Code}. */
static pw_beam_value import(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, arguments[0], PATTERN_ARITY);
  if (!parts || !PW_BEAM_IS_ATOM(beam, parts[0], "re_exported_pattern")) pw_beam_badarg(beam);
  pw_beam_list_builder options = {0};
  for (pw_beam_value rest = parts[3], option; pw_beam_list_next(beam, &rest, &option);)
    if (!PW_BEAM_IS_ATOM(beam, option, "export")) pw_beam_list_add(beam->heap, &options, option);
  pw_beam_value result = compile_with_options(
      beam, (pw_beam_value[]){parts[2], pw_beam_list_finish(&options, PW_BEAM_NIL)});
  const pw_beam_value *outcome = pw_beam_argument_tuple(beam, result, 2);
  if (!PW_BEAM_IS_ATOM(beam, outcome[0], "ok")) pw_beam_badarg(beam);
  return outcome[1];
}

/* The source and the options, or NULL for a pattern that can go to the helper as it is. */
static const pw_beam_value *source_of(pw_beam *beam, pw_beam_value pattern) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, pattern, PATTERN_ARITY);
  if (!parts || !pw_beam_is(beam, parts[4], PW_BEAM_KINDS(REFERENCE))) return NULL;
  const pw_beam_value *source = pw_beam_referent_find(beam, parts[4])->regex;
  if (!source) pw_beam_refuse(beam, "a regular expression that was compiled outside the call");
  return source;
}

static pw_beam_value run_source(pw_beam *beam, pw_beam_value subject, pw_beam_value source,
                                pw_beam_value options) {
  pw_beam_value result = pw_beam_regex_run(beam, subject, source, options);
  return result ? result : PW_BEAM_ON_HELPER(beam, "re", "run", subject, source, options);
}

static pw_beam_value run_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *source = source_of(beam, arguments[1]);
  if (!source) return run_source(beam, arguments[0], arguments[1], arguments[2]);
  size_t count;
  const pw_beam_value *options = pw_beam_list_elements(beam, source[1], &count);
  return run_source(beam, arguments[0], source[0],
                    pw_beam_new_list(beam->heap, options, count, arguments[2]));
}

static pw_beam_value run(pw_beam *beam, const pw_beam_value *arguments) {
  return run_with_options(beam, (pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL});
}

static pw_beam_value inspect(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *source = source_of(beam, arguments[0]);
  return source ? PW_BEAM_ON_HELPER(beam, "pathwise_replay", "inspect_regex", source[0], source[1],
                                    arguments[1])
                : PW_BEAM_ON_HELPER(beam, "re", "inspect", arguments[0], arguments[1]);
}

const pw_beam_bif pw_beam_bifs_regex[] = {
    {"re", "compile", 1, compile},
    {"re", "compile", 2, compile_with_options},
    {"re", "import", 1, import},
    {"re", "run", 2, run},
    {"re", "run", 3, run_with_options},
    {"re", "inspect", 2, inspect},
    {0},
};
