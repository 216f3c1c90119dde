#include "bugs/bugs.h"

#include "bugs/confirm.h"
#include "explore/simplest.h"

#include <inttypes.h>
#include <stdio.h>

/* How many paths of a group compete to give the simplest input. */
enum { CANDIDATES = 24 };
/* Each element of a failing input is read from the solver, which cannot be cut short. */
enum { MOST_ELEMENTS = 1 << 20 };

/* Simplifying one input, the first input of every group, and all the others. */
static const double INPUT_SECONDS = 0.5, FIRST_INPUTS_SECONDS = 3, OTHER_INPUTS_SECONDS = 1;
/* What is kept from the search for simplifying and confirming: a share of a short budget, or else
 * a fixed time and a smaller share. */
static const double SHORT_SHARE = 0.35, RESERVED_SECONDS = 2.5, LONG_SHARE = 0.05;
/* Of that, what is kept even while nothing has been found, and the most that simplifying takes. */
static const double ALWAYS_RESERVED = 0.25, SIMPLIFYING_SHARE = 0.3;
/* What is found before Ctrl-C is still confirmed, for this long. */
static const double GRACE_SECONDS = 3;

typedef struct hunt {
  pw_target *target;
  const pw_bugs_options *options;
  pw_bugs_result *result;
  pw_search *search;
  double started;
} hunt;

static void announce(const hunt *self, const char *activity) {
  if (self->options->progress) self->options->progress(self->options->progress_context, activity);
}

static void on_fault(void *context, pw_trail *trail) {
  pw_groups_add(((hunt *)context)->result->groups, trail);
}

static void on_discovery(void *context, pw_trail *trail) {
  pw_groups_add_discovery(((hunt *)context)->result->groups, trail);
}

static void on_retire(void *context, pw_machine *machine) {
  hunt *self = context;
  pw_coverage_add(&self->result->coverage, self->target, machine);
}

static void on_progress(void *context, uint64_t paths) {
  hunt *self = context;
  pw_groups *groups = self->result->groups;
  pthread_mutex_lock(&groups->lock);
  size_t found = groups->all.count;
  pthread_mutex_unlock(&groups->lock);
  char activity[80];
  snprintf(activity, sizeof activity, "searching: %" PRIu64 " paths, %zu failures", paths, found);
  announce(self, activity);
}

static pw_search_options plan_search(hunt *self) {
  const pw_bugs_options *options = self->options;
  double left = pw_budget_left(&options->budget);
  double reserved = PW_MIN(SHORT_SHARE * left, RESERVED_SECONDS + LONG_SHARE * left);
  if (!options->confirm) reserved *= SIMPLIFYING_SHARE;
  return (pw_search_options){
      .depth = options->depth,
      .jobs = options->jobs,
      .shard = options->shard,
      .shard_count = options->shard_count,
      .cross_check = options->cross_check,
      .budget = pw_budget_part(&options->budget, left - ALWAYS_RESERVED * reserved),
      .seconds_after_fault = (1 - ALWAYS_RESERVED) * reserved,
      .ledger = options->ledger,
      .context = self,
      .fault = on_fault,
      .discovery = options->want_corpus ? on_discovery : NULL,
      .retire = on_retire,
      .progress = on_progress};
}

static void explore(hunt *self, const pw_inputs *inputs) {
  const pw_target *target = self->target;
  pw_bugs_result *result = self->result;
  pw_search_options plan = plan_search(self);
  self->search = pw_search_new(target, inputs, &plan);
  pw_search_run(self->search);
  result->solver = *pw_search_solver_counts(self->search);
  for (size_t entry = 0; entry < pw_search_entry_count(target); entry++) {
    if (!pw_search_includes(target, &plan, entry)) continue;
    pw_tally tally = pw_search_tally(self->search, entry);
    PW_PUSH(result->entries,
            (pw_entry_result){target->entry_count ? target->entries[entry] : target->call, tally});
    result->tally.paths += tally.paths;
    result->tally.cuts |= tally.cuts;
  }
}

/* A failure that cannot be run again in time keeps the input with which it was found. */
static void simplify_failure(hunt *self, pw_failure *failure, const pw_budget *budget) {
  pw_budget part = pw_budget_part(budget, INPUT_SECONDS);
  pw_walker *walker = pw_search_replay(self->search, failure->witness.entry, &failure->route, part);
  if (!walker || walker->path.outcome.end != failure->witness.end) return;
  pw_simplest_pin_all(walker);
  pw_failure_describe(failure, walker);
}

static void simplify(hunt *self, const pw_budget *whole) {
  const pw_groups *groups = self->result->groups;
  pw_budget all = pw_budget_part(whole, pw_budget_left(whole) *
                                            (self->options->confirm ? SIMPLIFYING_SHARE : 1));
  pw_budget budget = pw_budget_part(&all, FIRST_INPUTS_SECONDS);
  for (size_t rank = 0; rank < groups->capacity && pw_budget_left(&budget) > 0; rank++) {
    for (size_t i = 0; i < groups->all.count && pw_budget_left(&budget) > 0; i++) {
      const pw_failures *failures = &groups->all.items[i].failures;
      if (rank < failures->count) simplify_failure(self, failures->items[rank], &budget);
    }
    if (!rank) budget = pw_budget_part(&all, OTHER_INPUTS_SECONDS);
  }
}

/* The search may have used up the memory, or been interrupted; its findings are still wanted. */
static pw_budget budget_to_finish(const pw_bugs_options *options) {
  pw_budget budget = options->budget;
  budget.memory = 0;
  if (!budget.interrupted || !*budget.interrupted) return budget;
  budget.interrupted = NULL;
  return pw_budget_part(&budget, GRACE_SECONDS);
}

static bool is_credible(const hunt *self, const pw_witness *witness) {
  return witness->verdict == PW_VERDICT_CONFIRMED || witness->unplayable || !self->options->confirm;
}

static const pw_witness *best_witness(const hunt *self, const pw_failures *failures) {
  const pw_witness *best = NULL;
  for (size_t i = 0; i < failures->count; i++) {
    const pw_witness *witness = &failures->items[i]->witness;
    if (witness->verdict == PW_VERDICT_CONFIRMED) return witness;
    if (!best && is_credible(self, witness)) best = witness;
  }
  return best ? best : &failures->items[0]->witness;
}

static void conclude_group(hunt *self, const pw_group *group, pw_failures *failing) {
  pw_finding finding = {.witness = best_witness(self, &group->failures),
                        .paths = group->paths,
                        .found_after = group->found_at - self->started};
  bool stands = is_credible(self, finding.witness);
  for (size_t i = 0; i < group->failures.count; i++) {
    const pw_witness *witness = &group->failures.items[i]->witness;
    if (stands && witness->verdict == PW_VERDICT_REFUTED) continue;
    if (stands) PW_PUSH(*failing, group->failures.items[i]);
    if (witness != finding.witness && finding.also.count < PW_BUGS_MOST_ALSO)
      PW_PUSH(finding.also, witness);
  }
  pw_findings *list = stands ? &self->result->findings : &self->result->unconfirmed;
  PW_PUSH(*list, finding);
}

static void conclude(hunt *self) {
  pw_bugs_result *result = self->result;
  pw_failures failing = {0};
  for (size_t i = 0; i < result->groups->all.count; i++)
    conclude_group(self, &result->groups->all.items[i], &failing);
  pw_failures_sort(&failing);
  for (size_t i = 0; i < PW_MIN(failing.count, self->options->max_inputs); i++)
    PW_PUSH(result->failing, &failing.items[i]->witness);
  PW_RELEASE(failing);
  for (size_t i = 0; i < result->groups->discoveries.count; i++)
    PW_PUSH(result->corpus, &result->groups->discoveries.items[i]->witness);
}

static double lap(double *started) {
  double before = *started;
  *started = pw_budget_now();
  return *started - before;
}

bool pw_bugs_run(pw_target *target, const pw_bugs_options *options, pw_bugs_result *result,
                 pw_error *error) {
  *result = (pw_bugs_result){0};
  pw_inputs inputs = {.size = options->size};
  if (target->describe && !target->describe(target, options->size, &inputs, error)) return false;
  if (pw_inputs_elements(&inputs) > MOST_ELEMENTS)
    return pw_error_set(error, "the inputs have %zu elements, past the limit of %d for `bugs`",
                        pw_inputs_elements(&inputs), MOST_ELEMENTS);
  result->groups = pw_groups_new(PW_MAX(options->max_inputs, CANDIDATES));
  hunt self = {.target = target, .options = options, .result = result};
  double clock = self.started = pw_budget_now();
  explore(&self, &inputs);
  result->seconds.explore = lap(&clock);
  if (result->entries.count && !result->tally.paths && !result->tally.cuts)
    pw_ledger_warn(options->ledger, "no input satisfies the assumptions, so nothing was tested");

  announce(&self, "simplifying inputs");
  pw_budget budget = budget_to_finish(options);
  simplify(&self, &budget);
  pw_search_free(self.search);
  pw_groups_sort(result->groups);
  result->seconds.simplify = lap(&clock);

  announce(&self, "confirming");
  budget.memory = options->budget.memory;
  size_t listed = PW_MAX(options->max_inputs, 1 + PW_BUGS_MOST_ALSO);
  if (options->confirm) pw_confirm_groups(target, result->groups, listed, &budget, options->ledger);
  result->seconds.confirm = lap(&clock);
  conclude(&self);
  return true;
}

static void free_findings(pw_findings *findings) {
  for (size_t i = 0; i < findings->count; i++) PW_RELEASE(findings->items[i].also);
  PW_RELEASE(*findings);
}

void pw_bugs_free(pw_bugs_result *result) {
  free_findings(&result->findings);
  free_findings(&result->unconfirmed);
  PW_RELEASE(result->failing);
  PW_RELEASE(result->corpus);
  PW_RELEASE(result->entries);
  pw_coverage_free(&result->coverage);
  pw_groups_free(result->groups);
  *result = (pw_bugs_result){0};
}
