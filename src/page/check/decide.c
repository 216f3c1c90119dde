#include "page/check/decide.h"

#include <string.h>

enum { SPARE_STEPS = 1500, MOST_RESTARTS = 6 };

/* A value on the attacker's way is his text, or an array if something is then taken from it. */
static bool is_hostile(const pw_decider *self, const pw_page_node *subject, unsigned *types) {
  const pw_way *way = self->attack ? self->attack->way : NULL;
  for (uint32_t i = 0; way && i < way->count; i++) {
    if (pw_value_identity(way->steps[i].value) != pw_value_identity(subject)) continue;
    if (!i) *types &= PW_TYPE_STRING;
    return true;
  }
  return false;
}

bool pw_decide_sample(pw_decider *self, const pw_page_node *subject, pw_sample *sample) {
  self->outcomes.count = 0;
  for (size_t i = 0; i < self->trail.count; i++)
    if (self->trail.items[i].subject == subject)
      PW_PUSH(self->outcomes, self->trail.items[i].outcome);
  unsigned types = subject->types;
  bool is_attack = is_hostile(self, subject, &types);
  return pw_sample_find(self->outcomes.items, self->outcomes.count, types, is_attack, sample);
}

static bool stays_harmful(pw_decider *self, pw_page_fact outcome) {
  const pw_attack *attack = self->attack;
  pw_taint_limit limit = pw_taint_limit_of(outcome.atom, outcome.holds);
  if (!pw_flow_is_limited(attack->way, &limit)) return true;
  PW_PUSH(self->limits, limit);
  pw_taint taint =
      pw_flow_taint(attack->options, attack->way, self->limits.items, self->limits.count, NULL);
  pw_hazard hazard;
  return pw_hazard_find(attack->state, &taint, &hazard);
}

static bool assign(pw_decider *self, uint32_t variable, bool holds) {
  const pw_page_condition *atom = self->guards->atoms.items[variable];
  pw_assigned made = {variable, {atom, holds}, atom ? pw_sample_subject(atom) : NULL};
  self->values.items[variable] = 1 + holds;
  PW_PUSH(self->trail, made);
  pw_sample sample;
  if (made.subject && !pw_decide_sample(self, made.subject, &sample)) return false;
  return !atom || !self->attack || stays_harmful(self, made.outcome);
}

static void undo(pw_decider *self, size_t count) {
  while (self->trail.count > count) self->values.items[PW_POP(self->trail).variable] = 0;
}

/* Satisfies `guard`, and then the conditions from `next` on. */
static bool satisfy(pw_decider *self, pw_guard guard, size_t next) {
  pw_decision test;
  for (;;) {
    if (guard == PW_NEVER) return false;
    if (guard == PW_ALWAYS) {
      if (next == self->conditions.count) return true;
      self->furthest = PW_MAX(self->furthest, next);
      guard = self->conditions.items[next++];
      continue;
    }
    test = self->guards->decisions.items[guard];
    uint8_t value = self->values.items[test.variable];
    if (!value) break;
    guard = value == 2 ? test.high : test.low;
  }
  size_t assigned = self->trail.count, limited = self->limits.count;
  /* The shorter side first, for a condition that is easier to read. */
  bool holds = self->guards->decisions.items[test.high].height <
               self->guards->decisions.items[test.low].height;
  for (int side = 0; side < 2 && self->steps; side++, holds = !holds) {
    pw_guard rest = holds ? test.high : test.low;
    if (rest == PW_NEVER) continue;
    self->steps--;
    if (assign(self, test.variable, holds) && satisfy(self, rest, next)) return true;
    undo(self, assigned);
    self->limits.count = limited;
  }
  return false;
}

/* Backtracking thrashes when the conditions that conflict are far apart, so the one that could not
 * be met goes first in the next attempt. */
pw_decided pw_decide(pw_decider *self, const pw_guard *conditions, size_t count,
                     const pw_attack *attack) {
  undo(self, 0);
  self->attack = attack;
  self->limits.count = self->conditions.count = 0;
  while (self->values.count < self->guards->atoms.count) PW_PUSH(self->values, 0);
  for (size_t i = count; i-- > 0;) PW_PUSH(self->conditions, conditions[i]);
  for (int attempt = 0; attempt < MOST_RESTARTS; attempt++) {
    self->steps = SPARE_STEPS + 4 * count;
    self->furthest = 0;
    if (satisfy(self, PW_ALWAYS, 0)) return PW_POSSIBLE;
    if (self->steps) return PW_IMPOSSIBLE;
    pw_guard *all = self->conditions.items, hard = all[self->furthest];
    memmove(all + 1, all, self->furthest * sizeof *all);
    all[0] = hard;
  }
  return PW_UNDECIDED;
}

void pw_decider_free(pw_decider *self) {
  PW_RELEASE(self->trail);
  PW_RELEASE(self->limits);
  PW_RELEASE(self->conditions);
  PW_RELEASE(self->values);
  PW_RELEASE(self->outcomes);
}
