#include "bugs/audit.h"

#include "bugs/groups.h"

enum {
  /* An audit takes one part in so many of the search's effort, but some milliseconds at least. */
  EFFORT_PARTS = 20,
  LEAST_EFFORT = 2000000,
  MOST_RUNS = 300, /* of one entry, unless the search was long */
  EFFORT_PER_EXTRA_RUN = 20000,
  /* No one run takes more than this part of its entry's effort. */
  RUN_PARTS = 4
};

/* Only assumptions reach the solver, and a value that is hard to place is passed over. */
static const double QUERY_SECONDS = 0.05;

#define WITHDRAWAL "the two disagree, which is a fault in pathwise, so the search is not complete"

typedef struct audit {
  const pw_inputs *inputs;
  pw_sampler *sampler;
  pw_walker *walker;
  pw_budget budget;
  pw_ledger *ledger;
  pw_bugs_result *result;
} audit;

/* The reason may name the type of a value that the search left open, so it is not compared. */
static bool was_found(const pw_groups *groups, const pw_path *path) {
  for (size_t i = 0; i < groups->all.count; i++) {
    const pw_witness *witness = &groups->all.items[i].failures.items[0]->witness;
    if (witness->end == path->outcome.end && !pw_place_compare(witness->place, path->outcome.place))
      return true;
  }
  return false;
}

static void report(audit *self, pw_place place, const char *what) {
  self->result->audit.disagreements++;
  pw_ledger_gap(self->ledger, PW_GAP_AUDIT,
                "%s:%u: a concrete run %s here and the search did not; " WITHDRAWAL,
                place.file ? place.file : self->walker->target->call, place.line, what);
}

static void run_entry(audit *self, uint64_t effort) {
  pw_walker *walker = self->walker;
  uint64_t end = walker->effort + effort, runs = MOST_RUNS + effort / EFFORT_PER_EXTRA_RUN;
  for (; runs && walker->effort < end && pw_budget_left(&self->budget) > 0; runs--) {
    pw_walk_limit(walker, self->budget, effort / RUN_PARTS);
    pw_sampler_run(self->sampler, walker, self->inputs);
    pw_end ending = walker->path.outcome.end;
    self->result->audit.runs += ending == PW_END_RETURNED || pw_end_is_fault(ending);
    if (pw_end_is_fault(ending) && !was_found(self->result->groups, &walker->path)) {
      report(self, walker->path.outcome.place, "fails");
      pw_groups_adopt(self->result->groups, pw_failure_new(walker));
    }
    if (!self->sampler->has_varied) break;
  }
}

void pw_audit_run(const pw_target *target, const pw_inputs *inputs, const pw_bugs_options *options,
                  pw_sampler *sampler, uint64_t search_effort, const pw_budget *budget,
                  pw_bugs_result *result) {
  audit self = {inputs, sampler, NULL, *budget, options->ledger, result};
  sampler->draw.random.state = options->seed;
  for (size_t i = 0; i < result->entries.count; i++) {
    pw_entry_result *entry = &result->entries.items[i];
    if (entry->tally.cuts) continue;
    if (!self.walker)
      self.walker = pw_walk_new(target, &(pw_solver_options){*budget, QUERY_SECONDS, false});
    self.walker->entry = entry->number;
    uint64_t before = result->audit.disagreements;
    run_entry(&self, PW_MAX(LEAST_EFFORT, search_effort / EFFORT_PARTS / result->entries.count));
    pw_place unseen = pw_coverage_add(&result->coverage, target, self.walker->machine);
    if (unseen.file && result->audit.disagreements == before)
      report(&self, unseen, "takes a branch");
    if (result->audit.disagreements > before)
      result->tally.cuts |= entry->tally.cuts = PW_CUT_UNSUPPORTED;
  }
  pw_walk_free(self.walker);
}
