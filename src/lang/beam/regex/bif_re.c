/* The built-ins of the module re. The rest of it is ordinary code. */
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/regex/bifs.h"
#include "lang/beam/regex/compiled.h"
#include "lang/beam/regex/run.h"
#include "lang/beam/value/list.h"

static pw_beam_value compile(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_regex_compile(beam, arguments[0], PW_BEAM_NIL);
}

static pw_beam_value compile_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_regex_compile(beam, arguments[0], arguments[1]);
}

/* From {re_exported_pattern, Header, Source, Options, Code}. */
static pw_beam_value import(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, arguments[0], PW_BEAM_PATTERN_ARITY);
  if (!parts || !PW_BEAM_IS_ATOM(beam, parts[0], "re_exported_pattern")) pw_beam_badarg(beam);
  pw_beam_list_builder options = {0};
  for (pw_beam_value rest = parts[3], option; pw_beam_list_next(beam, &rest, &option);)
    if (!PW_BEAM_IS_ATOM(beam, option, "export")) pw_beam_list_add(beam->heap, &options, option);
  pw_beam_value result =
      pw_beam_regex_compile(beam, parts[2], pw_beam_list_finish(&options, PW_BEAM_NIL));
  if (pw_beam_element(result, 0) != PW_BEAM_ATOM(beam, "ok")) pw_beam_badarg(beam);
  return pw_beam_element(result, 1);
}

static pw_beam_value run(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_regex_run(beam, (pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL}, true);
}

static pw_beam_value run_with_options(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_regex_run(beam, arguments, true);
}

static pw_beam_value internal_run(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_regex_run(beam, arguments, pw_beam_argument_boolean(beam, arguments[3]));
}

static pw_beam_value inspect(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *origin = pw_beam_regex_origin(beam, arguments[0]);
  if (origin)
    return PW_BEAM_ON_HELPER(beam, "pathwise_regex", "inspect", origin[0], origin[1], arguments[1]);
  pw_beam_regex_refuse_foreign(beam, arguments[0]);
  return PW_BEAM_ON_HELPER(beam, "re", "inspect", arguments[0], arguments[1]);
}

const pw_beam_bif pw_beam_bifs_regex[] = {
    {"re", "compile", 1, compile},      {"re", "compile", 2, compile_with_options},
    {"re", "import", 1, import},        {"re", "run", 2, run},
    {"re", "run", 3, run_with_options}, {"re", "internal_run", 4, internal_run},
    {"re", "inspect", 2, inspect},      {0},
};
