/* The user's code and calls, opened both on the helper and in the interpreter.
 *
 * The helper answers the `open` request with
 *
 *   {[{Folder, IsUsers}], Units, Generated, Entries, [{MFA, [Value]}], [MFA], [Atom], [Note],
 *    Toolchain, Release, {Steps, Omitted, Silenced}}
 *
 * which are the code path, the user's modules, modules made for seeds and stubs, the calls, the
 * stubs, the concrete functions and the allowed exceptions; the last is a pw_beam_start_plan. A
 * module is {Name, Source, Image}, with `on_path` for an image that is on the code path. A call is
 *
 *   {Language, MFA, Title, Spec, Seeds, [Example], [Atom]}
 *
 * Spec is `none` if the inputs are declared. Seeds is a list of {seed | pinned, Value, Text}; or
 * `none` for a function that is only named; or `examples` for one that is tested with its module.
 * An example is a list of {Value, IsUsable}, one for each argument. A note is
 * {warning | bound | assumption, Text}. */
#ifndef PW_LANG_BEAM_SESSION_SESSION_H
#define PW_LANG_BEAM_SESSION_SESSION_H

#include "explore/call/call.h"
#include "explore/target/target.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/race/reversal.h"
#include "lang/beam/session/assumptions.h"
#include "lang/beam/session/entry.h"
#include "lang/beam/start/plan.h"

typedef struct pw_beam_session_entry {
  pw_beam_value language; /* the atom elixir or erlang */
  pw_beam_mfa function;
  pw_place place;    /* where it starts */
  bool is_of_module; /* it is tested with its whole module, and no call names it */
  pw_beam_value
      documented;         /* the structs and tags of the exceptions that its documentation names */
  pw_beam_value *seeds;   /* one for each argument, or NULL */
  pw_beam_value *written; /* likewise: a pinned argument as it is printed, or PW_BEAM_NO_VALUE */
  const pw_beam_entry_inputs *inputs; /* NULL when cost is measured: the seeds are then constants */
} pw_beam_session_entry;

/* Owns all that it points to. Once it is open, only its assumptions change. */
typedef struct pw_beam_session {
  pw_arena arena;
  pw_beam_program *program;
  pw_beam_atoms *atoms;
  pw_beam_helper *helper;
  pw_call declared; /* the call, if it declares inputs or mentions n; otherwise zeroed */
  PW_VECTOR(pw_beam_session_entry) entries;
  pw_strings titles;
  pw_names sources;      /* of the user's modules */
  pw_beam_value allowed; /* the structs and tags of intended exceptions */
  pw_beam_value counted; /* [MFA], for PW_COST_CALLS */
  const char *toolchain;
  unsigned release;    /* of OTP */
  pw_beam_flags flags; /* its strings are borrowed */
  bool seeks_float_overflow;
  pw_beam_start_plan start;
  pw_beam_race_bound race_bound; /* zeroed unless races are sought */
  pw_beam_assumptions *assumptions;
} pw_beam_session;

/* Either way the caller frees the session. */
bool pw_beam_session_open(pw_beam_session *session, const pw_target_request *request,
                          const pw_beam_flags *options, pw_error *error);
void pw_beam_session_free(pw_beam_session *session);

/* Those of a machine that runs the session's code. The caller adds the terms and the limits. */
pw_beam_machine_options pw_beam_session_machine_options(const pw_beam_session *session);

#endif
