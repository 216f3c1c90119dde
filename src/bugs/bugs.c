/* The stages of the analysis, and how they share the time. */
#include "bugs/bugs.h"

#include "base/tunables.h"
#include "bugs/audit.h"
#include "bugs/confirm.h"
#include "bugs/harvest.h"

/* Each element of a failing input is read from the solver, which cannot be cut short. */
enum { MOST_ELEMENTS = 1 << 20 };

typedef struct analysis {
  pw_target *target;
  const pw_bugs_options *options;
  pw_bugs_result *result;
  pw_inputs inputs;
  pw_drafts *drafts;
  double reserved; /* seconds */
} analysis;

static void announce(const analysis *self, const char *activity) {
  if (self->options->progress) self->options->progress(self->options->context, activity);
}

static bool was_interrupted(const analysis *self) {
  return self->options->budget.interrupted && *self->options->budget.interrupted;
}

/* The search may have used up the memory, or been interrupted; its findings are still wanted. */
static pw_budget budget_to_finish(const analysis *self) {
  pw_budget budget = self->options->budget;
  if (!was_interrupted(self)) return budget;
  budget.interrupted = NULL;
  return pw_budget_part(&budget, PW_TUNED(bugs_grace_seconds));
}

static pw_round new_round(const analysis *self, pw_groups *groups) {
  return (pw_round){.target = self->target,
                    .options = self->options,
                    .inputs = self->inputs,
                    .depth = self->options->depth,
                    .groups = groups,
                    .coverage = &self->result->coverage,
                    .drafts = self->drafts};
}

static void simplify(analysis *self, pw_round *round) {
  double began = pw_budget_now();
  announce(self, "simplifying inputs");
  pw_budget budget = budget_to_finish(self);
  budget.memory = 0;
  if (self->options->confirm)
    budget = pw_budget_part(&budget, PW_TUNED(bugs_simplifying_share) * pw_budget_left(&budget));
  pw_round_simplify(round, &budget);
  self->result->seconds.simplify += pw_budget_now() - began;
}

static void count_entries(analysis *self, const pw_search *search) {
  const pw_target *target = self->target;
  pw_bugs_result *result = self->result;
  result->solver = *pw_search_solver_counts(search);
  for (size_t entry = 0; entry < pw_search_entry_count(target); entry++) {
    if (!pw_search_includes(search, entry)) continue;
    pw_tally tally = pw_search_tally(search, entry);
    const char *name = target->entry_count ? target->entries[entry] : target->call;
    PW_PUSH(result->entries, (pw_entry_result){name, entry, tally});
    result->tally.paths += tally.paths;
    result->tally.cuts |= tally.cuts;
  }
}

/* A shard of one entry has only some of its paths, and may have none. */
static bool has_whole_entries(const analysis *self) {
  return self->options->shard_count <= 1 || self->target->entry_count;
}

/* Each path that was cut is in the ledger already. This adds what cut the search as a whole. */
static void record_cuts(analysis *self) {
  pw_ledger *ledger = self->options->ledger;
  unsigned cuts = self->result->tally.cuts;
  if (cuts & PW_CUT_TIME)
    pw_ledger_gap(ledger, PW_GAP_TIME, "%s before every path was run",
                  was_interrupted(self) ? "the search was interrupted"
                                        : "the time ran out (--timeout)");
  if (cuts & PW_CUT_MEMORY)
    pw_ledger_gap(ledger, PW_GAP_MEMORY, "memory ran out (--memory) before every path was run");
  if (cuts & PW_CUT_DEPTH)
    pw_ledger_bound(ledger, "paths of up to %u decisions (--depth)", self->options->depth);
  for (size_t i = 0; i < self->result->entries.count && has_whole_entries(self); i++) {
    pw_entry_result *entry = &self->result->entries.items[i];
    if (entry->tally.paths || entry->tally.cuts) continue;
    pw_ledger_gap(ledger, PW_GAP_INPUT,
                  "%s: no input satisfies the assumptions, so nothing was tested", entry->name);
  }
}

static void search_question(analysis *self) {
  const pw_bugs_options *options = self->options;
  pw_round round = new_round(self, self->result->groups);
  double began = pw_budget_now(), left = pw_budget_left(&options->budget);
  if (options->looks_beyond) round.seconds_beyond = self->reserved + PW_TUNED(bugs_beyond_seconds);
  pw_round_search(&round,
                  pw_budget_part(&options->budget,
                                 left - PW_TUNED(bugs_reserve_without_fault) * self->reserved),
                  (1 - PW_TUNED(bugs_reserve_without_fault)) * self->reserved);
  count_entries(self, round.search);
  if (round.hybrid) {
    pw_budget whole = budget_to_finish(self);
    pw_budget budget =
        pw_budget_part(&whole, PW_TUNED(bugs_harvest_share) * pw_budget_left(&whole));
    budget.memory = 0;
    pw_harvest(round.hybrid, self->result->tally.cuts, &budget, &self->result->fuzzing);
  }
  pw_ledger_merge(options->ledger, &round.ledger);
  if (self->target->state_premises) self->target->state_premises(self->target, options->ledger);
  record_cuts(self);
  if (has_whole_entries(self)) {
    announce(self, "auditing the search");
    double seconds =
        PW_TUNED(audit_seconds) + PW_TUNED(audit_time_share) * (pw_budget_now() - began);
    pw_budget budget =
        pw_budget_part(&options->budget, PW_MIN(seconds, PW_TUNED(audit_time_share) *
                                                             pw_budget_left(&options->budget)));
    pw_audit_run(&round, &budget, self->result);
  }
  simplify(self, &round);
  pw_round_free(&round);
}

/* In `f(char text[32], n)` a larger n would make a wrong call, and not a larger input. */
static bool has_same_shape(const pw_inputs *small, const pw_inputs *large) {
  for (size_t i = 0; i < small->count; i++)
    if (small->items[i].count != large->items[i].count ||
        small->items[i].low != large->items[i].low || small->items[i].high != large->items[i].high)
      return false;
  return small->count != 0;
}

/* False if the factor widens nothing. */
static bool widen(const analysis *self, pw_round *round, uint32_t factor) {
  const pw_target *target = self->target;
  if (self->result->tally.cuts & PW_CUT_DEPTH) round->depth *= factor;
  pw_inputs larger = {.size = self->inputs.size * factor};
  if (target->uses_size && target->describe(target, larger.size, &larger, &(pw_error){0}) &&
      pw_inputs_elements(&larger) <= PW_TUNED(bugs_beyond_most_elements) &&
      !has_same_shape(&self->inputs, &larger))
    round->inputs = larger;
  return round->depth != self->options->depth || round->inputs.size != self->inputs.size;
}

/* What this round leaves out is no gap, since the question did not ask for it. */
static void search_beyond(analysis *self, uint32_t factor, double seconds) {
  pw_bugs_result *result = self->result;
  pw_round round = new_round(self, NULL);
  if (seconds <= 0 || !widen(self, &round, factor)) return;
  round.known = result->groups;
  round.groups = pw_groups_new(result->groups->capacity);
  pw_round_search(&round, pw_budget_part(&self->options->budget, seconds), 0);
  if (round.inputs.size != self->inputs.size) result->beyond.size = round.inputs.size;
  if (round.depth != self->options->depth) result->beyond.depth = round.depth;
  for (size_t i = 0; i < result->entries.count; i++)
    result->beyond.paths += pw_search_tally(round.search, result->entries.items[i].number).paths;
  for (size_t i = 0; i < round.groups->all.count; i++) {
    round.groups->all.items[i].size = result->beyond.size;
    round.groups->all.items[i].depth = result->beyond.depth;
  }
  simplify(self, &round);
  pw_groups_absorb(result->groups, round.groups);
  pw_groups_free(round.groups);
  pw_round_free(&round);
}

static void look_beyond(analysis *self) {
  const pw_budget *whole = &self->options->budget;
  pw_budget budget = pw_budget_part(
      whole, PW_MIN(PW_TUNED(bugs_beyond_seconds), pw_budget_left(whole) - self->reserved));
  const uint32_t factors[] = {PW_TUNED(bugs_beyond_first_factor),
                              PW_TUNED(bugs_beyond_second_factor),
                              PW_TUNED(bugs_beyond_third_factor)};
  size_t count = PW_COUNT(factors);
  for (size_t i = 0; i < count; i++)
    search_beyond(self, factors[i], pw_budget_left(&budget) / (double)(count - i));
}

static void confirm(analysis *self) {
  const pw_bugs_options *options = self->options;
  pw_bugs_result *result = self->result;
  pw_budget budget = budget_to_finish(self);
  if (options->confirm) {
    announce(self, "confirming");
    pw_confirm_groups(self->target, result->groups,
                      PW_MAX(options->max_inputs, 1 + PW_BUGS_MOST_ALSO), &budget, options->ledger);
  }
  pw_drafts_settle(self->drafts, result, &budget);
}

bool pw_bugs_run(pw_target *target, const pw_bugs_options *options, pw_bugs_result *result,
                 pw_error *error) {
  *result = (pw_bugs_result){0};
  analysis self = {target, options, result, .inputs.size = options->size};
  if (target->describe && !target->describe(target, options->size, &self.inputs, error))
    return false;
  if (pw_inputs_elements(&self.inputs) > MOST_ELEMENTS)
    return pw_error_set(error, "the inputs have %zu elements, past the limit of %d for `bugs`",
                        pw_inputs_elements(&self.inputs), MOST_ELEMENTS);
  double started = pw_budget_now(), left = pw_budget_left(&options->budget);
  self.reserved = PW_MIN(PW_TUNED(bugs_reserve_short_share) * left,
                         PW_TUNED(bugs_reserve_seconds) + PW_TUNED(bugs_reserve_long_share) * left);
  if (!options->confirm) self.reserved *= PW_TUNED(bugs_simplifying_share);
  result->groups = pw_groups_new(PW_MAX(options->max_inputs, PW_TUNED(bugs_candidates)));
  self.drafts = pw_drafts_new(target, options);

  search_question(&self);
  if (options->looks_beyond && !(result->tally.cuts & PW_CUT_TIME)) look_beyond(&self);
  double searched = pw_budget_now();
  result->seconds.explore = searched - started - result->seconds.simplify;
  pw_drafts_stop(self.drafts);
  pw_groups_sort(result->groups);
  confirm(&self);
  pw_drafts_free(self.drafts);
  pw_groups_sort(result->groups);
  result->seconds.confirm = pw_budget_now() - searched;
  if (has_whole_entries(&self)) pw_audit_findings(options, result);
  pw_bugs_conclude(options, started, result);
  if (result->unconfirmed.count && pw_budget_left(&options->budget) <= 0)
    pw_ledger_gap(options->ledger, PW_GAP_TIME,
                  "the time ran out before every failure was confirmed");
  return true;
}
