#include "bugs/audit.h"

#include "base/tunables.h"
#include "bugs/confirm.h"

#include <limits.h>

#define WITHDRAWAL "the two disagree, which is a fault in pathwise, so the search is not complete"

typedef struct audit {
  pw_round *round;
  pw_executor *executor;
  pw_bugs_result *result;
} audit;

/* The reason may name the type of a value that the search left open, so it is not compared. */
static bool was_found(const pw_groups *groups, const pw_path *path) {
  for (size_t i = 0; i < groups->all.count; i++) {
    const pw_witness *witness = &groups->all.items[i].failures.items[0]->witness;
    if (witness->end == path->outcome.end &&
        !pw_place_compare(witness->finding.place, path->outcome.place))
      return true;
  }
  return false;
}

static void disagree(pw_bugs_result *result, pw_ledger *ledger, pw_place place, const char *what) {
  result->audit.disagreements++;
  pw_ledger_gap(ledger, PW_GAP_AUDIT,
                "%s:%u: a concrete run %s here and the search did not; " WITHDRAWAL,
                place.file ? place.file : result->entries.items[0].name, place.line, what);
}

static void report(audit *self, pw_place place, const char *what) {
  if (!place.file) place.file = self->executor->target->call;
  disagree(self->result, self->round->options->ledger, place, what);
}

static void judge_run(audit *self) {
  pw_executor *executor = self->executor;
  pw_end end = executor->path.outcome.end;
  self->result->audit.runs += pw_end_is_final(end);
  if (!pw_end_is_fault(end) || was_found(self->round->groups, &executor->path)) return;
  report(self, executor->path.outcome.place, "fails");
  pw_groups_adopt(self->round->groups, pw_failure_new(executor));
}

/* For an entry that the depth cut. The search ran only one input past the depth of each path, and
 * another may never end. Other failures beyond the depth were not asked for. */
static void suspect_run(audit *self) {
  pw_end end = self->executor->path.outcome.end;
  if (end == PW_END_EFFORT || end == PW_END_HANG)
    pw_drafts_suspect(self->round->drafts, self->executor, UINT_MAX);
}

static void sample(audit *self, uint64_t effort, const pw_budget *budget, void (*visit)(audit *)) {
  pw_executor *executor = self->executor;
  pw_sampler *sampler = &self->round->sampler;
  uint64_t end = executor->effort + effort,
           runs = PW_TUNED(audit_runs) + effort / PW_TUNED(audit_effort_per_extra_run);
  for (; runs && executor->effort < end && pw_budget_left(budget) > 0; runs--) {
    pw_executor_limit(executor, *budget, effort / PW_TUNED(audit_run_divisor));
    pw_sampler_run(sampler, executor, &self->round->inputs);
    visit(self);
    if (!sampler->has_varied) break;
  }
}

static void audit_entry(audit *self, pw_tally *tally, uint64_t effort, const pw_budget *budget) {
  pw_bugs_result *result = self->result;
  uint64_t before = result->audit.disagreements;
  sample(self, effort, budget, judge_run);
  pw_place unseen =
      pw_coverage_add(&result->coverage, self->round->target, self->executor->machine);
  if (unseen.file && result->audit.disagreements == before) report(self, unseen, "takes a branch");
  if (result->audit.disagreements > before) result->tally.cuts |= tally->cuts = PW_CUT_UNSUPPORTED;
}

/* Takes in turn the entries that have exactly these cuts. Each has an even share of the time left.
 */
static void visit_entries(audit *self, unsigned cuts, const pw_budget *budget) {
  pw_round *round = self->round;
  pw_entry_result *entries = self->result->entries.items;
  size_t count = self->result->entries.count, left = 0;
  uint64_t effort =
      PW_MAX(PW_TUNED(audit_least_effort),
             pw_search_effort(round->search) / PW_TUNED(audit_effort_divisor) / count);
  for (size_t i = 0; i < count; i++) left += entries[i].tally.cuts == cuts;
  for (pw_entry_result *entry = entries; left; entry++) {
    if (entry->tally.cuts != cuts) continue;
    /* Only assumptions reach the solver, and a value that would need Z3 is passed over. */
    if (!self->executor)
      self->executor = pw_executor_new(round->target, &(pw_solver_options){.budget = *budget});
    self->executor->entry = entry->number;
    pw_budget part = pw_budget_part(budget, pw_budget_left(budget) / (double)left--);
    if (cuts)
      sample(self, effort, &part, suspect_run);
    else
      audit_entry(self, &entry->tally, effort, &part);
  }
}

void pw_audit_run(pw_round *round, const pw_budget *budget, pw_bugs_result *result) {
  if (!result->entries.count) return;
  audit self = {.round = round, .result = result};
  round->sampler.draw.random.state = round->options->seed;
  visit_entries(&self, 0, budget);
  round->sampler.draw.is_modest = true;
  if (round->options->confirm) visit_entries(&self, PW_CUT_DEPTH, budget);
  pw_executor_free(self.executor);
}

void pw_audit_findings(const pw_bugs_options *options, pw_bugs_result *result) {
  if (result->tally.cuts || !result->fuzzing.runs) return;
  for (size_t i = 0; i < result->groups->all.count; i++) {
    const pw_group *group = &result->groups->all.items[i];
    if (group->paths || !pw_group_is_confirmed(group)) continue;
    const pw_witness *witness = &group->failures.items[0]->witness;
    pw_place place = witness->finding.place;
    if (group->needs_proof)
      pw_ledger_gap(
          options->ledger, PW_GAP_AUDIT,
          "%s:%u: mutation fails here and the search did not, which is beyond the search's "
          "bounds and assumptions or else a fault in pathwise, so the search is not complete",
          place.file ? place.file : result->entries.items[0].name, place.line);
    else
      disagree(result, options->ledger, place, "fails");
    result->tally.cuts = PW_CUT_UNSUPPORTED;
    for (size_t k = 0; k < result->entries.count; k++)
      if (result->entries.items[k].number == witness->entry)
        result->entries.items[k].tally.cuts = PW_CUT_UNSUPPORTED;
  }
}
