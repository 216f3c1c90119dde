#include "bugs/confirm.h"

#include "base/tunables.h"

typedef struct batch {
  pw_target *target;
  pw_ledger *ledger;
  PW_VECTOR(pw_witness *) witnesses;
  bool has_failed;
} batch;

static void judge(pw_witness *witness, const pw_outcome *real) {
  if (pw_end_is_fault(real->end)) {
    witness->finding.verdict = PW_VERDICT_CONFIRMED;
  } else if (real->end == PW_END_RETURNED) {
    witness->finding.verdict = PW_VERDICT_REFUTED;
    witness->finding.observed = "it returned normally";
  } else {
    witness->finding.verdict = PW_VERDICT_UNDECIDED;
    witness->finding.observed = pw_witness_keep(witness, real->message);
  }
}

static bool run_each(batch *self, const pw_budget *budget, pw_error *error) {
  pw_target *target = self->target;
  if (!target->run_real) return pw_error_set(error, "there is no real runtime to ask");
  if (!target->prepare_real(target, budget, error)) return false;
  for (size_t i = 0; i < self->witnesses.count; i++) {
    pw_witness *witness = self->witnesses.items[i];
    pw_budget part = pw_budget_part(budget, PW_TUNED(confirm_run_seconds));
    pw_outcome real = {0};
    if (!target->run_real(target, witness->inputs, &part, &real, error)) return false;
    if (real.end == PW_END_TIME && pw_budget_left(budget) <= 0) break;
    judge(witness, &real);
  }
  return true;
}

static void submit(batch *self, const pw_budget *budget) {
  pw_target *target = self->target;
  pw_error error;
  if (self->witnesses.count && !self->has_failed && pw_budget_left(budget) > 0) {
    self->has_failed = !(target->confirm ? target->confirm(target, self->witnesses.items,
                                                           self->witnesses.count, budget, &error)
                                         : run_each(self, budget, &error));
    if (self->has_failed && pw_budget_left(budget) > 0)
      pw_ledger_warn(self->ledger, "failures could not be confirmed: %s", error.message);
  }
  self->witnesses.count = 0;
}

bool pw_confirm_one(pw_target *target, pw_witness *witness, const pw_budget *budget) {
  pw_ledger ignored = {0};
  batch self = {.target = target, .ledger = &ignored};
  if (!witness->unplayable) PW_PUSH(self.witnesses, witness);
  submit(&self, budget);
  PW_RELEASE(self.witnesses);
  pw_ledger_free(&ignored);
  return !self.has_failed;
}

bool pw_group_is_confirmed(const pw_group *group) {
  for (size_t i = 0; i < group->failures.count; i++)
    if (group->failures.items[i]->witness.finding.verdict == PW_VERDICT_CONFIRMED) return true;
  return false;
}

static bool enlist(batch *self, const pw_group *group, size_t rank) {
  if (rank >= group->failures.count) return false;
  pw_witness *witness = &group->failures.items[rank]->witness;
  if (witness->unplayable || witness->finding.verdict != PW_VERDICT_UNTRIED) return false;
  PW_PUSH(self->witnesses, witness);
  return true;
}

/* Up to `most` more of each group that has none confirmed. */
static void enlist_needed(batch *self, const pw_groups *groups, size_t most) {
  for (size_t i = 0; i < groups->all.count; i++) {
    const pw_group *group = &groups->all.items[i];
    size_t wanted = pw_group_is_confirmed(group) ? 0 : most;
    for (size_t rank = 0; wanted && rank < group->failures.count; rank++)
      wanted -= enlist(self, group, rank);
  }
}

/* Each hang would take the real runtime its whole allowance. */
static bool wants_more(const pw_group *group) {
  return pw_group_is_confirmed(group) && group->failures.items[0]->witness.end != PW_END_HANG;
}

void pw_confirm_groups(pw_target *target, pw_groups *groups, size_t listed, const pw_budget *budget,
                       pw_ledger *ledger) {
  batch self = {.target = target, .ledger = ledger};
  for (size_t most = 1; most <= PW_TUNED(confirm_most_fallbacks); most *= 4) {
    enlist_needed(&self, groups, most);
    submit(&self, budget);
  }
  for (size_t rank = 0; rank < listed; rank++)
    for (size_t i = 0; i < groups->all.count; i++)
      if (wants_more(&groups->all.items[i])) enlist(&self, &groups->all.items[i], rank);
  pw_budget extra = pw_budget_part(budget, PW_TUNED(confirm_extra_seconds));
  submit(&self, &extra);
  PW_RELEASE(self.witnesses);
}
