#include "lang/beam/target.h"

#include "lang/beam/fuzz/runner.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/regex/pumps.h"
#include "lang/beam/session/declared.h"
#include "lang/beam/session/harness.h"
#include "lang/beam/session/real_run.h"

#include <stdlib.h>

enum { DEFAULT_DEPTH = 25 };

typedef struct beam_target {
  pw_target target;
  pw_beam_session session;
  pw_cost_kind cost;
  size_t path_memory;
  bool finds_faults;
  pw_beam_instrumentation instrumentation;
} beam_target;

static const pw_beam_session *session_of(const pw_target *target) {
  return &((const beam_target *)target)->session;
}

static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  return pw_beam_declared_describe(&session_of(target)->declared, size, inputs, error);
}

static pw_place locate(const pw_target *target, pw_site site) {
  return pw_beam_program_locate(session_of(target)->program, (uint32_t)site);
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  const beam_target *self = (const beam_target *)target;
  return pw_beam_harness_new(&self->session, terms, self->cost, self->path_memory);
}

static void list_pumps(pw_machine *machine, pw_pumps *pumps) {
  pw_beam_regex_pumps_list(pw_beam_harness_beam(machine), pumps);
}

/* The helper has been running since the target was opened. */
static bool prepare_real(pw_target *target, const pw_budget *budget, pw_error *error) {
  (void)target, (void)budget, (void)error;
  return true;
}

static bool run_real(pw_target *target, const pw_inputs *inputs, const pw_budget *budget,
                     pw_outcome *outcome, pw_error *error) {
  return pw_beam_real_run_measure(session_of(target), inputs, budget, outcome, error);
}

static double run_timed(pw_target *target, const pw_inputs *inputs, const pw_budget *budget) {
  return pw_beam_real_run_time(session_of(target), inputs, budget);
}

static bool write_reproducer(const pw_target *target, const pw_inputs *inputs, const char *folder,
                             pw_error *error) {
  return pw_beam_real_run_write_driver(session_of(target), inputs, folder, error);
}

static bool confirm(pw_target *target, pw_witness *const *witnesses, size_t count,
                    const pw_budget *budget, pw_error *error) {
  (void)error;
  pw_beam_real_run_confirm(session_of(target), witnesses, count, budget);
  return true;
}

static bool write_findings(pw_target *target, const pw_witness *const *witnesses, size_t count,
                           const char *folder, pw_error *error) {
  return pw_beam_real_run_write_tests(session_of(target), witnesses, count, folder, error);
}

static void state_premises(const pw_target *target, pw_ledger *ledger) {
  pw_beam_assumptions_state(session_of(target)->assumptions, &session_of(target)->flags, ledger);
}

static void list_fields(const pw_target *target, const pw_inputs *declared, pw_fields *fields) {
  pw_beam_list_fields(session_of(target), declared, fields);
}

static const pw_instrumentation *prepare_runs(pw_target *target, const pw_budget *budget,
                                              pw_error *error) {
  (void)budget, (void)error;
  beam_target *self = (beam_target *)target;
  if (!self->instrumentation.waypoint_count)
    pw_beam_instrumentation_build(&self->instrumentation, self->session.program,
                                  !self->finds_faults);
  return &self->instrumentation.counted;
}

/* A run is held to the limit on one path's memory. */
static pw_runner *new_runner(const pw_target *target, size_t memory) {
  (void)memory;
  const beam_target *self = (const beam_target *)target;
  return pw_beam_runner_new(target, &self->session, &self->instrumentation);
}

static void free_target(pw_target *target) {
  pw_beam_instrumentation_free(&((beam_target *)target)->instrumentation);
  pw_beam_session_free(&((beam_target *)target)->session);
  free(target);
}

static const char *whole_call(pw_beam_session *session, const pw_target_request *request) {
  pw_text text = {0};
  for (size_t i = 0; i < session->flags.modules.count; i++)
    pw_text_format(&text, "%s%s", i ? ", " : "", session->flags.modules.items[i]);
  const char *call = session->titles.items[0];
  if (session->titles.count > 1 && !request->call)
    call = pw_arena_format(&session->arena, "%zu functions%s%s", session->titles.count,
                           text.size ? " of " : "", pw_text_string(&text));
  pw_text_free(&text);
  return call;
}

pw_target *pw_beam_open(const pw_target_request *request, const pw_beam_flags *options,
                        pw_error *error) {
  beam_target *self = pw_memory_new(1, sizeof *self);
  pw_beam_session *session = &self->session;
  if (!pw_beam_session_open(session, request, options, error)) {
    free_target(&self->target);
    return NULL;
  }
  self->cost = request->cost.kind;
  self->finds_faults = request->wants.finds_faults;
  self->path_memory = PW_MIN(request->budget.memory / 2, PW_BEAM_PATH_MEMORY);
  bool is_elixir =
      pw_beam_is_atom_named(session->atoms, session->entries.items[0].language, "elixir");
  self->target = (pw_target){
      .language = is_elixir ? "Elixir" : "Erlang",
      .toolchain = session->toolchain,
      .call = whole_call(session, request),
      .cost_unit = self->cost == PW_COST_CALLS
                       ? pw_arena_format(&session->arena, "calls:%s", request->cost.function)
                       : "reductions",
      .describe = session->declared.text ? describe : NULL,
      .locate = locate,
      .new_machine = new_machine,
      .free_machine = pw_beam_harness_free,
      .run = pw_beam_harness_run,
      .prepare_real = prepare_real,
      .run_real = run_real,
      .run_timed = run_timed,
      .write_reproducer = write_reproducer,
      .state_premises = state_premises,
      .free = free_target,
      .collects_between_paths = true,
      .entries = session->titles.items,
      .entry_count = session->titles.count,
      .default_depth = DEFAULT_DEPTH,
      .explain = pw_beam_harness_explain,
      .cover = pw_beam_harness_cover,
      .list_pumps = list_pumps,
      .confirm = confirm,
      .write_findings = write_findings,
      .list_fields = list_fields,
      .prepare_runs = prepare_runs,
      .new_runner = new_runner,
      .runs_measure = !self->finds_faults && self->cost == PW_COST_STEPS,
      .runs_interpreted = true,
      .write_structure = pw_beam_harness_write_structure};
  return &self->target;
}
