/* Regular expressions, which run on the helper unless pattern.h takes them. From OTP 28 on, a
 * compiled one holds a reference that means nothing outside the VM that made it. Ours stands for
 * the source and its options, which go to the helper in its place. */
#include "lang/beam/system/pattern.h"
#include "lang/beam/system/state.h"

enum { PATTERN_ARITY = 5 };

static pw_value compile_with_options(pw_beam *beam, const pw_value *arguments) {
  pw_value source = PW_TUPLE(beam->heap, arguments[0], arguments[1]);
  pw_value result = PW_ASK(beam, "re", "compile", arguments[0], arguments[1]);
  const pw_value *outcome = pw_argument_tuple(beam, result, 2);
  const pw_value *parts = pw_argument_tuple(beam, outcome[1], PATTERN_ARITY);
  if (!parts || pw_value_kind(parts[4]) != PW_KIND_REFERENCE) return result;
  pw_referent *referent = pw_referent_new(beam);
  referent->regex = pw_value_tuple(source)->elements;
  pw_value pattern =
      PW_TUPLE(beam->heap, parts[0], parts[1], parts[2], parts[3], referent->reference);
  return PW_TUPLE(beam->heap, outcome[0], pattern);
}

static pw_value compile(pw_beam *beam, const pw_value *arguments) {
  return compile_with_options(beam, (pw_value[]){arguments[0], PW_NIL});
}

/* From {re_exported_pattern, Header, Source, Options, Code}. */
static pw_value import(pw_beam *beam, const pw_value *arguments) {
  const pw_value *parts = pw_argument_tuple(beam, arguments[0], PATTERN_ARITY);
  if (!parts || !PW_IS(beam, parts[0], "re_exported_pattern")) pw_beam_badarg(beam);
  pw_list_builder options = {0};
  for (pw_value rest = parts[3], option; pw_list_next(beam, &rest, &option);)
    if (!PW_IS(beam, option, "export")) pw_list_add(beam, &options, option);
  pw_value result =
      compile_with_options(beam, (pw_value[]){parts[2], pw_list_finish(&options, PW_NIL)});
  const pw_value *outcome = pw_argument_tuple(beam, result, 2);
  if (!PW_IS(beam, outcome[0], "ok")) pw_beam_badarg(beam);
  return outcome[1];
}

/* The source and the options, or NULL for a pattern that can go to the helper as it is. */
static const pw_value *source_of(pw_beam *beam, pw_value pattern) {
  const pw_value *parts = pw_argument_tuple(beam, pattern, PATTERN_ARITY);
  if (!parts || !pw_beam_is(beam, parts[4], PW_KINDS(REFERENCE))) return NULL;
  const pw_value *source = pw_referent_find(beam, parts[4])->regex;
  if (!source) pw_system_refuse(beam, "a regular expression that was compiled outside the call");
  return source;
}

static pw_value run_source(pw_beam *beam, pw_value subject, pw_value source, pw_value options) {
  pw_value result = pw_pattern_run(beam, subject, source, options);
  return result ? result : PW_ASK(beam, "re", "run", subject, source, options);
}

static pw_value run_with_options(pw_beam *beam, const pw_value *arguments) {
  const pw_value *source = source_of(beam, arguments[1]);
  if (!source) return run_source(beam, arguments[0], arguments[1], arguments[2]);
  size_t count;
  const pw_value *options = pw_list_elements(beam, source[1], &count);
  return run_source(beam, arguments[0], source[0],
                    pw_value_new_list(beam->heap, options, count, arguments[2]));
}

static pw_value run(pw_beam *beam, const pw_value *arguments) {
  return run_with_options(beam, (pw_value[]){arguments[0], arguments[1], PW_NIL});
}

static pw_value inspect(pw_beam *beam, const pw_value *arguments) {
  const pw_value *source = source_of(beam, arguments[0]);
  return source
             ? PW_ASK(beam, "pathwise_replay", "inspect_regex", source[0], source[1], arguments[1])
             : PW_ASK(beam, "re", "inspect", arguments[0], arguments[1]);
}

const pw_bif pw_bifs_regex[] = {
    {"re", "compile", 1, compile},
    {"re", "compile", 2, compile_with_options},
    {"re", "import", 1, import},
    {"re", "run", 2, run},
    {"re", "run", 3, run_with_options},
    {"re", "inspect", 2, inspect},
    {0},
};
