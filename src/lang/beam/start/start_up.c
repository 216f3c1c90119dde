#include "lang/beam/start/start_up.h"

#include "base/tunables.h"
#include "explore/executor/executor.h"
#include "lang/beam/helper/helper.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/machine/heap.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/process/snapshot.h"
#include "lang/beam/process/system.h"
#include "lang/beam/regex/state.h"
#include "lang/beam/start/missing.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum { TITLE, STEP };
/* Each costs one more trial. */
enum { MOST_OMITTED = 64 };

/* One run of the steps. It is the target of an executor of its own, so that the limits of a search
 * do not cut it, and it is not among the search's work. */
typedef struct attempt {
  pw_target target;
  const pw_beam_start_plan *plan;
  pw_beam *beam;
  pw_beam_value step;     /* the last that began */
  pw_beam_result failure; /* of that step; its ending is PW_BEAM_ENDING_RETURNED if it has none */
  const char *missing;    /* the cause of that failure, or NULL */
  pw_outcome outcome;
} attempt;

static const char *place_text(pw_arena *arena, pw_place place) {
  return place.file ? pw_arena_format(arena, "%s:%u: ", place.file, place.line) : "";
}

/* A step fails by raising, or by returning {error, Reason}. */
static bool run_step(attempt *self) {
  pw_beam *beam = self->beam;
  pw_beam_tree_state *tree = &beam->system->tree;
  pw_beam_mfa function = {PW_BEAM_ATOM(beam, "pathwise_boot"), PW_BEAM_ATOM(beam, "step"), 1};
  pw_beam_value step = pw_beam_element(self->step, STEP);
  pw_beam_result result =
      pw_beam_try(beam, pw_beam_fun_new_external(beam->heap, function), &step, 1);
  if (result.ending == PW_BEAM_ENDING_RETURNED && result.value == PW_BEAM_ATOM(beam, "ok")) {
    for (; tree->crashes; tree->crashes = tree->crashes->next) {
      pw_place place = tree->crashes->result.place;
      pw_path_warn(beam->path, "%sa process crashed during the start-up, which went on",
                   place_text(beam->heap, place));
    }
    return true;
  }
  if (result.ending == PW_BEAM_ENDING_RETURNED)
    result = (pw_beam_result){PW_BEAM_ENDING_RAISED, result.value, PW_BEAM_ATOM(beam, "returned"),
                              PW_BEAM_NIL, (pw_place){0}};
  const pw_beam_result *crash = tree->crashes ? &tree->crashes->result : NULL;
  if (crash && crash->place.file) result.place = crash->place;
  if (crash) self->missing = pw_beam_missing_cause(beam, crash);
  if (!self->missing) self->missing = pw_beam_missing_cause(beam, &result);
  self->failure = result;
  return false;
}

static void run_steps(pw_beam *beam, void *data) {
  attempt *self = data;
  pw_beam_system *system = pw_beam_system_of(beam);
  system->tree.is_starting = true;
  pw_beam_heap_keep_small(pw_beam_vm_of(beam));
  PW_BEAM_EACH (step, self->plan->steps) {
    self->step = step->head;
    if (!run_step(self)) return;
  }
  system->tree.is_starting = false;
  system->misses.count = 0;
  if (beam->regex) *beam->regex = (pw_beam_regex_state){.origins = beam->regex->origins};
  pw_beam_snapshot_take(beam);
}

static pw_machine *lend_machine(const pw_target *target, pw_terms *terms) {
  (void)terms;
  return (pw_machine *)target;
}

static void keep_machine(pw_machine *machine) { (void)machine; }

/* Nothing in the start-up is symbolic, so the snapshot holds no term of this path. */
static void run_path(pw_machine *machine, pw_path *path, pw_profile *profile) {
  attempt *self = (attempt *)machine;
  pw_terms *own = self->beam->terms;
  self->beam->terms = path->terms;
  path->wants.finds_hangs = true;
  pw_beam_run(self->beam, path, profile, run_steps, self);
  if (self->failure.ending != PW_BEAM_ENDING_RETURNED) {
    self->failure.value = pw_beam_witness(self->beam, self->failure.value);
    self->failure.stack = pw_beam_witness(self->beam, self->failure.stack);
  }
  self->beam->terms = own;
  self->beam->path = NULL;
}

/* Adds the warnings of one that succeeds to the ledger, unless that is NULL. */
static bool run_attempt(attempt *self, const pw_budget *budget, pw_ledger *ledger) {
  self->target =
      (pw_target){.new_machine = lend_machine, .free_machine = keep_machine, .run = run_path};
  pw_executor *executor = pw_executor_new(&self->target, &(pw_solver_options){.budget = *budget});
  self->outcome = pw_executor_run_concrete(executor, &(pw_inputs){0}, NULL);
  bool has_started =
      self->outcome.end == PW_END_RETURNED && self->failure.ending == PW_BEAM_ENDING_RETURNED;
  if (has_started && ledger) pw_ledger_merge(ledger, &executor->ledger);
  pw_executor_free(executor);
  return has_started;
}

/* ---- Snapshots that no machine is using ---- */

typedef struct pw_beam_spare_snapshots {
  pthread_mutex_t lock;
  PW_VECTOR(pw_beam_snapshot *) all;
} spare_snapshots;

bool pw_beam_start_up_lend(const pw_beam_start_plan *plan, pw_beam *beam) {
  spare_snapshots *spare = plan->spare;
  if (!spare) return true;
  pthread_mutex_lock(&spare->lock);
  pw_beam_snapshot *snapshot = spare->all.count ? PW_POP(spare->all) : NULL;
  pthread_mutex_unlock(&spare->lock);
  if (snapshot) pw_beam_snapshot_attach(beam, snapshot);
  pw_budget budget = pw_budget_start(INFINITY, 0);
  return snapshot || run_attempt(&(attempt){.plan = plan, .beam = beam}, &budget, NULL);
}

void pw_beam_start_up_take_back(const pw_beam_start_plan *plan, pw_beam *beam) {
  pw_beam_snapshot *snapshot = pw_beam_snapshot_detach(beam);
  if (!snapshot) return;
  pthread_mutex_lock(&plan->spare->lock);
  PW_PUSH(plan->spare->all, snapshot);
  pthread_mutex_unlock(&plan->spare->lock);
}

void pw_beam_start_up_free(pw_beam_start_plan *plan) {
  if (!plan->spare) return;
  while (plan->spare->all.count) pw_beam_snapshot_free(PW_POP(plan->spare->all));
  PW_RELEASE(plan->spare->all);
  pthread_mutex_destroy(&plan->spare->lock);
  free(plan->spare);
}

/* ---- The trial ---- */

typedef struct trial {
  pw_beam_start_plan *plan;
  struct pw_beam_helper *helper;
  pw_arena *arena;
  pw_ledger gaps;        /* one for each part that it has omitted */
  pw_beam_value damaged; /* the application of the last such part, or PW_BEAM_NO_VALUE */
} trial;

static bool ask(trial *self, const char *request, pw_beam_value argument, pw_beam_value *reply,
                pw_error *error) {
  pw_budget budget = pw_budget_start(PW_TUNED(beam_describe_seconds), 0);
  return pw_beam_helper_ask(self->helper, request, argument, &budget, self->arena, reply, error);
}

/* Why the attempt did not succeed, with the place. */
static const char *cause_of(trial *self, const attempt *failed) {
  const pw_beam_result *failure = &failed->failure;
  if (failure->ending == PW_BEAM_ENDING_RETURNED)
    return pw_arena_format(self->arena, "%s%s%s", place_text(self->arena, failed->outcome.place),
                           failed->outcome.end == PW_END_UNSUPPORTED ? "not supported: " : "",
                           failed->outcome.message);
  const char *cause =
      failure->ending == PW_BEAM_ENDING_HANG ? "it loops forever" : "it waits forever";
  pw_beam_value reply;
  pw_error error;
  if (failure->ending == PW_BEAM_ENDING_RAISED || failure->ending == PW_BEAM_ENDING_KILLED) {
    pw_beam_value asked =
        PW_BEAM_TUPLE(self->arena, failure->class, failure->value, failure->stack);
    cause = ask(self, "start_failure", asked, &reply, &error)
                ? pw_beam_binary_string(self->arena, reply)
                : error.message;
  }
  return pw_arena_format(self->arena, "%s%s", place_text(self->arena, failure->place), cause);
}

static bool is_asked_for(const trial *self, pw_beam_value part) {
  PW_BEAM_EACH (step, self->plan->steps)
    if (pw_beam_same_ground(pw_beam_element(step->head, STEP), part)) return true;
  return false;
}

/* That of the process that ended the attempt, or zeroed. */
static pw_beam_lineage culprit_of(const attempt *failed) {
  const pw_beam_system *system = failed->beam->system;
  if (failed->outcome.end == PW_END_UNSUPPORTED) return system->running->lineage;
  return failed->outcome.end == PW_END_RETURNED && system->tree.crashes
             ? system->tree.crashes->lineage
             : (pw_beam_lineage){0};
}

/* The part that cannot run, or PW_BEAM_NO_VALUE if the failure is the program's own. One that fails
 * for want of a part that is omitted cannot run either. */
static pw_beam_value blame(const trial *self, const attempt *failed) {
  pw_beam_lineage culprit = culprit_of(failed);
  pw_beam_value part = culprit.part;
  if (failed->outcome.end != PW_END_UNSUPPORTED) {
    if (culprit.application && pw_beam_element(culprit.application, 1) == self->damaged &&
        !is_asked_for(self, culprit.application))
      part = culprit.application;
    else if (!failed->missing || !self->damaged)
      return PW_BEAM_NO_VALUE;
  }
  PW_BEAM_EACH (omitted, part ? self->plan->omitted : PW_BEAM_NIL)
    if (pw_beam_same_ground(omitted->head, part)) return PW_BEAM_NO_VALUE;
  return part && !is_asked_for(self, part) ? part : PW_BEAM_NO_VALUE;
}

/* The helper sends the part back, which copies it out of the machine's heap, and prints its name.
 */
static bool omit(trial *self, const attempt *failed, pw_beam_value part, pw_error *error) {
  pw_beam *beam = failed->beam;
  pw_beam_value reply;
  if (!ask(self, "omit", pw_beam_new_cons(self->arena, part, self->plan->omitted), &reply, error))
    return false;
  self->plan->omitted = pw_beam_element(reply, 0);
  pw_beam_value application = culprit_of(failed).application;
  self->damaged = application ? pw_beam_element(application, 1) : PW_BEAM_NIL;
  const char *name = pw_beam_binary_string(self->arena, pw_beam_element(reply, 1));
  pw_ledger_gap(
      &self->gaps, PW_GAP_UNSUPPORTED,
      "the %s %s was not started (%s); accept that with --stub '%s', or stub what it calls",
      pw_beam_atom_text(beam, pw_beam_element(part, 0)), name, cause_of(self, failed), name);
  return true;
}

static bool refuse(trial *self, const attempt *failed, pw_error *error) {
  pw_text text = {0};
  pw_text_format(&text, "%s: %s",
                 pw_beam_binary_string(self->arena, pw_beam_element(failed->step, TITLE)),
                 cause_of(self, failed));
  if (failed->outcome.end == PW_END_UNSUPPORTED)
    pw_text_add(&text, "; give --stub with what the call should return");
  if (failed->missing) pw_text_format(&text, "; it needs %s", failed->missing);
  for (size_t i = 0; i < pw_ledger_count(&self->gaps); i++)
    pw_text_format(&text, "\nbefore that, %s", pw_ledger_at(&self->gaps, i).text);
  pw_error_set(error, "%s", text.bytes);
  pw_text_free(&text);
  return false;
}

bool pw_beam_start_up_try(pw_beam_start_plan *plan, const pw_beam_machine_options *options,
                          const pw_budget *budget, pw_arena *arena, pw_ledger *ledger,
                          pw_error *error) {
  if (plan->steps == PW_BEAM_NIL) return true;
  trial self = {.plan = plan, .helper = options->helper, .arena = arena};
  for (bool goes_on = true; goes_on;) {
    attempt one = {.plan = plan, .beam = pw_beam_machine_new(options)};
    if (run_attempt(&one, budget, ledger)) {
      plan->spare = pw_memory_new(1, sizeof *plan->spare);
      pthread_mutex_init(&plan->spare->lock, NULL);
      pw_beam_start_up_take_back(plan, one.beam);
      goes_on = false;
    } else {
      pw_beam_value part =
          pw_ledger_count(&self.gaps) < MOST_OMITTED ? blame(&self, &one) : PW_BEAM_NO_VALUE;
      goes_on = part ? omit(&self, &one, part, error) : refuse(&self, &one, error);
      if (one.outcome.end == PW_END_TIME) pw_ledger_gap(ledger, PW_GAP_TIME, "%s", error->message);
    }
    pw_beam_machine_free(one.beam);
  }
  pw_ledger_merge(ledger, &self.gaps);
  pw_ledger_free(&self.gaps);
  return plan->spare != NULL;
}
