#include "lang/beam/session/harness.h"

#include "base/tunables.h"
#include "lang/beam/interpreter/coverage.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/interpreter/scout.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/vm.h"
#include "lang/beam/mutation/heft.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/system.h"
#include "lang/beam/race/account.h"
#include "lang/beam/race/script.h"
#include "lang/beam/scheduler/conclude.h"
#include "lang/beam/scheduler/hang.h"
#include "lang/beam/scheduler/steps.h"
#include "lang/beam/session/declared.h"
#include "lang/beam/session/reason.h"
#include "lang/beam/session/standing.h"
#include "lang/beam/session/structure.h"
#include "lang/beam/session/stubs.h"
#include "lang/beam/start/missing.h"
#include "lang/beam/start/start_up.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <stdlib.h>
#include <string.h>

enum { CALL, MESSAGE, ENCODING, REPLAY, FRAMES };

/* Added to the size of an input with invalid text, so that one with valid text is reported if any
 * fails alike. */
enum { CELLS_OF_INVALID_TEXT = 1 << 23 };

/* Likewise for a mutant, since the solver makes the inputs of the search simpler. */
enum { CELLS_OF_MUTANT = 1 << 22 };

typedef struct harness {
  const pw_beam_session *session;
  pw_beam *beam;
  pw_beam_value arguments[PW_BEAM_MAX_ARITY];
  bool has_started;
  bool has_crashed;      /* the result is that of a process of the start-up */
  bool has_arguments;    /* the last path got as far as the call */
  bool has_failed;       /* and its call has a result, which is a fault */
  pw_beam_result result; /* whose class may also be deadlock, hang or returned */
  pw_text reason;
  pw_beam_history history; /* of the last call, if races are sought */
} harness;

pw_machine *pw_beam_harness_new(const pw_beam_session *session, pw_terms *terms, pw_cost_kind cost,
                                size_t memory) {
  harness *self = pw_memory_new(1, sizeof *self);
  self->session = session;
  pw_beam_machine_options options = pw_beam_session_machine_options(session);
  options.terms = terms;
  options.cost = cost;
  options.memory = memory;
  self->beam = pw_beam_machine_new(&options);
  pw_beam_vm_of(self->beam)->collection.owner = self;
  pw_beam_vm_of(self->beam)->collection.owner_size = sizeof *self;
  self->has_started = pw_beam_start_up_lend(&session->start, self->beam);
  return (pw_machine *)self;
}

void pw_beam_harness_free(pw_machine *machine) {
  harness *self = (harness *)machine;
  pw_beam_start_up_take_back(&self->session->start, self->beam);
  pw_beam_machine_free(self->beam);
  pw_text_free(&self->reason);
  pw_beam_history_free(&self->history);
  free(self);
}

pw_beam *pw_beam_harness_beam(pw_machine *machine) { return ((harness *)machine)->beam; }

static bool is_allowed(const harness *self, const pw_beam_result *result) {
  pw_beam *beam = self->beam;
  PW_BEAM_EACH (allowed, self->session->allowed) {
    if (allowed->head != pw_beam_reason_kind(beam, result->value)) continue;
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_ALLOWED);
    return true;
  }
  if (!self->session->flags.allow_raises || !pw_beam_standing_is_intended(beam, result))
    return false;
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_RAISES_ALLOWED);
  return true;
}

/* Sets the reason, and returns PW_END_NONE if the call has done nothing wrong. */
static pw_end judge(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  pw_beam_result *result = &self->result;
  pw_text_clear(&self->reason);
  if (result->ending == PW_BEAM_ENDING_RETURNED) {
    if (!self->session->flags.check_specs ||
        pw_beam_entry_allows(beam, entry->inputs, result->value))
      return PW_END_NONE;
    result->class = PW_BEAM_ATOM(beam, "returned");
    result->stack = PW_BEAM_NIL;
    result->place = entry->place;
    pw_text_add(&self->reason, "a result outside the spec");
    return PW_END_ERROR;
  }
  if (result->ending == PW_BEAM_ENDING_DEADLOCK) {
    result->class = result->value = PW_BEAM_ATOM(beam, "deadlock");
    pw_text_add(&self->reason, "waits forever");
    return PW_END_DEADLOCK;
  }
  if (result->ending == PW_BEAM_ENDING_HANG) {
    result->class = PW_BEAM_ATOM(beam, "hang");
    result->value = PW_BEAM_TRUE;
    return PW_END_HANG;
  }
  if (is_allowed(self, result)) return PW_END_NONE;
  pw_beam_reason_describe(beam, result->value, &self->reason);
  if (result->class == PW_BEAM_ATOM(beam, "error")) return PW_END_ERROR;
  return result->class == PW_BEAM_ATOM(beam, "throw") ? PW_END_THROW : PW_END_EXIT;
}

static bool is_guided(const pw_path *path) {
  return path->guide && path->guide->fields->is_structured;
}

static void follow_case(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  pw_beam_given_call call =
      pw_beam_structure_read(beam->heap, beam->atoms, pw_case_structure(beam->path->guide));
  pw_beam_entry_follow(beam, entry->inputs, call.clause, call.arguments, self->arguments);
  beam->lazy->choices = call.choices;
  self->has_arguments = true;
}

static void make_arguments(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  uint32_t arity = entry->function.arity;
  if (entry->inputs)
    pw_beam_entry_arguments(beam, entry->inputs, self->arguments);
  else
    memcpy(self->arguments, entry->seeds, arity * sizeof *entry->seeds);
  pw_beam_declared_fill(self->session, beam->path->inputs, beam, beam->heap, self->arguments);
  if (beam->path->is_concrete) {
    for (uint32_t i = 0; i < arity; i++)
      self->arguments[i] = pw_beam_concretize_value(beam, self->arguments[i], "");
    pw_beam_entry_keep_text_valid(beam);
  }
  self->has_arguments = true;
}

/* A supervisor restarts what has crashed, and the caller may never learn of it. So the first crash
 * that is not allowed becomes the result. */
static bool take_crash(harness *self) {
  pw_beam *beam = self->beam;
  pw_beam_value raised = beam->raised;
  for (const pw_beam_crash *crash = beam->system->tree.crashes; crash; crash = crash->next) {
    /* After a failure, the others have run on only to show their races. */
    if (self->result.ending != PW_BEAM_ENDING_RETURNED && crash->step != PW_BEAM_NO_INDEX &&
        crash->step > self->history.last_step)
      break;
    beam->raised = crash->raised;
    if (is_allowed(self, &crash->result)) continue;
    self->result = crash->result;
    self->history.last_step = crash->step;
    return true;
  }
  beam->raised = raised;
  return false;
}

static bool seeks_races(const harness *self) { return self->session->race_bound.reorderings; }

static void finish_history(harness *self) {
  pw_beam_steps_finish(self->beam, &self->result);
  /* A path that retraced this one would not stop here, so it must ask nothing more. */
  if (self->history.is_redundant)
    pw_path_end(self->beam->path, PW_END_INFEASIBLE, "a schedule that others cover");
  pw_beam_reverse_races(self->beam, &self->history, self->session->race_bound);
  pw_beam_leave_if_ended(self->beam);
}

static void call_entry(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  pw_beam_value function = pw_beam_fun_new_external(beam->heap, entry->function);
  if (seeks_races(self)) pw_beam_steps_begin(beam, &self->history);
  self->result = pw_beam_try(beam, function, self->arguments, entry->function.arity);
  if (seeks_races(self)) finish_history(self);
  pw_beam_conclude(beam, &self->result);
  self->has_crashed = beam->system && take_crash(self);
  pw_beam_missing_excuse(beam, &self->result);
}

/* Makes the call again if the path has guessed wrongly. A scout has only found one input to try. */
static void check_guesses(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  if (beam->footing == PW_BEAM_SURE || pw_path_ended(beam->path)) return;
  if (beam->footing == PW_BEAM_SCOUTING) {
    pw_beam_scout_settle(beam, self->result.ending != PW_BEAM_ENDING_RETURNED);
    pw_beam_entry_keep_text_valid(beam);
    pw_path_narrow(beam->path, "");
    for (uint32_t i = 0; i < entry->function.arity; i++)
      self->arguments[i] = pw_beam_concretize_value(beam, self->arguments[i], "");
  } else if (pw_beam_samples_hold(beam)) {
    beam->footing = PW_BEAM_SURE;
    return;
  }
  pw_beam_start_again(beam);
  call_entry(self, entry);
}

/* Once the path has asked its last question. */
static pw_beam_failure ground_failure(harness *self, const pw_beam_session_entry *entry) {
  pw_beam *beam = self->beam;
  pw_beam_value *arguments = pw_arena_new(beam->heap, entry->function.arity, sizeof *arguments);
  for (size_t i = 0; i < entry->function.arity; i++)
    arguments[i] = pw_beam_witness(beam, self->arguments[i]);
  pw_beam_value reason = pw_beam_witness(beam, self->result.value);
  return (pw_beam_failure){entry, arguments, reason, pw_beam_witness(beam, self->result.stack)};
}

static bool lacks_module(harness *self, const pw_beam_session_entry *entry) {
  if (!entry->inputs || self->session->flags.any_term ||
      self->result.value != PW_BEAM_ATOM(self->beam, "undef"))
    return false;
  pw_beam_failure failure = ground_failure(self, entry);
  return pw_beam_standing_lacks_module(self->beam, &failure);
}

static uint32_t count_mutant_cells(pw_beam *beam) {
  pw_beam_given_call call =
      pw_beam_structure_read(beam->heap, beam->atoms, pw_case_structure(beam->path->guide));
  pw_beam_heft heft = pw_beam_heft_of(beam->heap, beam->atoms, call.arguments, call.arity);
  return CELLS_OF_MUTANT + heft.cells + (heft.has_invalid_text ? CELLS_OF_INVALID_TEXT : 0);
}

/* A runner has no use for them. */
static uint32_t count_cells(pw_beam *beam) {
  if (is_guided(beam->path)) return pw_beam_vm_of(beam)->probe ? 0 : count_mutant_cells(beam);
  pw_term is_valid = beam->path->preferred[0];
  bool is_invalid = is_valid && pw_path_value(beam->path, is_valid) == PW_FALSE;
  return pw_beam_entry_cells(beam) + (is_invalid ? CELLS_OF_INVALID_TEXT : 0);
}

static void run_entry(pw_beam *beam, void *data) {
  harness *self = data;
  const pw_beam_session_entry *entry = &self->session->entries.items[beam->path->entry];
  if (!self->has_started) pw_beam_stop(beam, PW_END_UNSUPPORTED, "a start-up that failed once");
  (is_guided(beam->path) ? follow_case : make_arguments)(self, entry);
  call_entry(self, entry);
  check_guesses(self, entry);
  if (pw_path_ended(beam->path)) return;
  pw_end end = judge(self, entry);
  if (end == PW_END_NONE) return;
  pw_beam_entry_keep_text_valid(beam);
  if (pw_beam_standing_involves_text(beam, &self->result))
    beam->path->preferred[0] = pw_beam_entry_text_condition(beam);
  if (lacks_module(self, entry)) {
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_REAL_MODULES);
    return;
  }
  self->has_failed = true;
  pw_path_end(beam->path, end, "%s", pw_text_string(&self->reason));
  pw_outcome *outcome = &beam->path->outcome;
  outcome->place = self->result.place;
  outcome->reason = pw_text_string(&self->reason);
  outcome->cells = entry->inputs ? count_cells(beam) : 0;
  outcome->steps = pw_beam_schedule_length(&self->history);
}

#define UNSOUGHT "races with process_info's item %s"

/* A failure stays one, with the gap beside it. */
static void admit_unsought_races(const pw_beam_history *history, pw_path *path) {
  if (pw_end_is_fault(path->outcome.end))
    pw_path_gap(path, PW_GAP_UNSUPPORTED, "not supported: " UNSOUGHT, history->unsought);
  if (path->outcome.end != PW_END_RETURNED) return;
  path->outcome.end = PW_END_NONE;
  pw_path_end(path, PW_END_UNSUPPORTED, UNSOUGHT, history->unsought);
  path->outcome.place = history->unsought_place;
}

void pw_beam_harness_run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  harness *self = (harness *)machine;
  self->has_arguments = self->has_failed = self->has_crashed = false;
  pw_beam_run(self->beam, path, profile, run_entry, self);
  /* A path that was cut short still has its races. */
  if (self->beam->history && path->outcome.end != PW_END_TIME) {
    pw_beam_steps_abandon(self->beam);
    pw_beam_reverse_races(self->beam, &self->history, self->session->race_bound);
  }
  if (self->history.unsought && self->has_arguments) admit_unsought_races(&self->history, path);
  pw_beam_assumptions_gather(self->session->assumptions, self->beam);
  /* A function that only passes its arguments on may leave no frame or line of its own. */
  if (path->wants.finds_faults && !path->outcome.place.file &&
      path->outcome.end > PW_END_INFEASIBLE)
    path->outcome.place = self->session->entries.items[path->entry].place;
}

/* A macro such as `use GenServer` puts lines of its own file into the user's module. */
static bool is_from_macro(const pw_beam_session *session, const char *file) {
  return pw_text_ends_with(file, ".ex") &&
         pw_names_find(&session->sources, file, strlen(file)) == PW_NO_NAME;
}

void pw_beam_harness_cover(pw_machine *machine, pw_line_hits *lines) {
  harness *self = (harness *)machine;
  size_t kept = lines->count;
  pw_beam_cover(self->beam, lines);
  for (size_t i = kept; i < lines->count; i++)
    if (!is_from_macro(self->session, lines->items[i].place.file))
      lines->items[kept++] = lines->items[i];
  lines->count = kept;
}

/* The witness may hold a string that is not valid, or be of a seed outside the spec. */
bool pw_beam_harness_write_structure(pw_machine *machine, pw_path *path, pw_text *bytes) {
  harness *self = (harness *)machine;
  pw_beam *beam = self->beam;
  const pw_beam_session_entry *entry = &self->session->entries.items[path->entry];
  if (!self->has_arguments || beam->lazy->clause >= pw_beam_entry_clause_count(entry->inputs))
    return false;
  pw_beam_value arguments[PW_BEAM_MAX_ARITY];
  pw_beam_given_call call = {beam->lazy->clause, 0, entry->function.arity, arguments};
  for (uint32_t i = 0; i < call.arity; i++)
    arguments[i] = pw_beam_entry_type(entry->inputs, call.clause, i)
                       ? pw_beam_witness(beam, self->arguments[i])
                       : PW_BEAM_NIL;
  if (!pw_beam_structure_write(beam->heap, beam->atoms, &call, bytes)) return false;
  call = pw_beam_structure_read(beam->heap, beam->atoms, pw_span_of(bytes));
  return pw_beam_entry_admits(entry->inputs, call.clause, call.arguments);
}

/* ---- Explaining ---- */

/* What pathwise_finding:describe/1 takes. */
static pw_beam_value to_describe(harness *self, const pw_beam_failure *failure) {
  const pw_beam_session_entry *entry = failure->entry;
  pw_beam *beam = self->beam;
  pw_arena *heap = beam->heap;
  pw_beam_value arguments[PW_BEAM_MAX_ARITY];
  for (size_t i = 0; i < entry->function.arity; i++)
    arguments[i] = entry->written && entry->written[i] ? entry->written[i] : failure->arguments[i];
  pw_beam_value list = pw_beam_new_list(heap, arguments, entry->function.arity, PW_BEAM_NIL);
  pw_beam_value traits = PW_BEAM_NIL;
  if (self->has_crashed) traits = pw_beam_new_cons(heap, PW_BEAM_ATOM(beam, "supervised"), traits);
  unsigned missed = pw_beam_missing_kinds(beam), settings = 1U << PW_BEAM_MISS_SETTING;
  if (missed & settings) traits = pw_beam_new_cons(heap, PW_BEAM_ATOM(beam, "unset"), traits);
  if (missed & ~settings) traits = pw_beam_new_cons(heap, PW_BEAM_ATOM(beam, "missed"), traits);
  return PW_BEAM_TUPLE(heap, entry->language,
                       PW_BEAM_TUPLE(heap, entry->function.module, entry->function.name, list),
                       PW_BEAM_TUPLE(heap, self->result.class, failure->reason, failure->stack),
                       pw_beam_stub_answers(beam), traits,
                       pw_beam_has_schedule(&self->history)
                           ? pw_beam_script_of(beam, &self->history)
                           : PW_BEAM_ATOM(beam, "none"));
}

static void add_bytes(pw_text *text, pw_beam_value binary) {
  size_t size;
  const uint8_t *bytes = pw_beam_binary_bytes(binary, &size);
  pw_text_append(text, bytes, size);
}

void pw_beam_harness_explain(pw_machine *machine, pw_path *path, pw_witness *witness) {
  harness *self = (harness *)machine;
  pw_arena *heap = self->beam->heap;
  witness->may_be_intended = true;
  if (!self->has_arguments) {
    witness->unplayable = "the path ended before its input was made";
    return;
  }
  /* A path that one of the limits has ended is reported as a suspected hang. */
  if (!self->has_failed)
    self->result =
        (pw_beam_result){PW_BEAM_ENDING_HANG, PW_BEAM_FALSE, PW_BEAM_ATOM(self->beam, "hang"),
                         pw_beam_loop_stack(self->beam), path->outcome.place};
  pw_budget budget = pw_budget_start(PW_TUNED(beam_describe_seconds), 0);
  pw_beam_failure failure = ground_failure(self, &self->session->entries.items[path->entry]);
  pw_beam_value reply, asked = to_describe(self, &failure);
  witness->raised_on_purpose = pw_beam_standing_is_intended(self->beam, &self->result);
  path->outcome.cells = count_cells(self->beam);
  pw_error error;
  if (!pw_beam_helper_ask(self->session->helper, "describe", asked, &budget, heap, &reply,
                          &error)) {
    witness->unplayable =
        pw_arena_format(&witness->arena, "its input could not be printed: %s", error.message);
    return;
  }
  witness->call = pw_beam_binary_string(&witness->arena, pw_beam_element(reply, CALL));
  witness->finding.message =
      pw_beam_binary_string(&witness->arena, pw_beam_element(reply, MESSAGE));
  add_bytes(&witness->encoding, pw_beam_element(reply, ENCODING));
  add_bytes(&witness->replay, pw_beam_element(reply, REPLAY));
  PW_BEAM_EACH (frame, pw_beam_element(reply, FRAMES)) {
    const char *file = pw_beam_binary_string(heap, pw_beam_element(frame->head, 1));
    pw_place place = {*file ? file : NULL,
                      (uint32_t)pw_beam_small_number(pw_beam_element(frame->head, 2))};
    pw_witness_add_frame(witness, pw_beam_binary_string(heap, pw_beam_element(frame->head, 0)),
                         place);
  }
  if (pw_beam_has_schedule(&self->history))
    pw_beam_account_for(self->beam, &self->history, &self->result,
                        failure.entry->language == PW_BEAM_ATOM(self->beam, "elixir"), witness);
  if (failure.entry->inputs) pw_beam_standing_explain(self->beam, &failure, witness);
}
