#include "output/decide/confidence.h"

#include "base/tunables.h"
#include "output/taint/constraint.h"

#include <assert.h>

/* Whether a test that the model did not keep may have been of a value on the path. */
static bool may_test_path(const pw_page_condition *lost, const pw_taint_path *path) {
  for (uint32_t i = 0; i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    if (value->kind != PW_PAGE_UNKNOWN || value->unknown.step == PW_STEP_ROOT) continue;
    if (value->unknown.step == PW_STEP_ANY_OF || value->newest == lost->newest) return true;
  }
  return false;
}

static bool may_constrain(const pw_decider *decider, const pw_page_condition *condition,
                          unsigned *steps) {
  const pw_taint_path *path = decider->attack->path;
  if (!*steps) return true;
  --*steps;
  if (condition->test > PW_TEST_OPAQUE) {
    pw_taint_constraint constraints[] = {
        pw_taint_constraint_of(decider->rules->policy, condition, false),
        pw_taint_constraint_of(decider->rules->policy, condition, true)};
    return pw_taint_is_tested_by(path, constraints[0].value) ||
           pw_taint_is_tested_by(path, constraints[1].value);
  }
  if (!condition->left) return !condition->is_chance && may_test_path(condition, path);
  return may_constrain(decider, condition->left, steps) ||
         (condition->right && may_constrain(decider, condition->right, steps));
}

static const char *unknown_validator(const pw_decider *decider, const pw_page_node *tested) {
  if (tested->kind != PW_PAGE_UNKNOWN || tested->unknown.step != PW_STEP_UNDEFINED ||
      pw_taint_is_declared_sanitizer(decider->rules->policy, tested->unknown.name))
    return NULL;
  for (unsigned i = 0; i < tested->unknown.count; i++)
    if (pw_page_argument(tested, i)->kind != PW_PAGE_CONCAT &&
        pw_taint_is_tested_by(decider->attack->path, pw_page_argument(tested, i)))
      return tested->unknown.name;
  return NULL;
}

/* A path through many lost tests has low confidence, whatever they were about. */
pw_taint_confidence pw_decider_confidence(const pw_decider *decider) {
  static const pw_taint_confidence widened = {.level = PW_TAINT_WIDENED};
  assert(decider->attack);
  unsigned lost = 0;
  const char *validator = NULL;
  for (size_t i = 0; i < decider->trail.count; i++) {
    const pw_page_condition *atom = decider->trail.items[i].outcome.atom;
    unsigned steps = PW_TUNED(confidence_test_nodes);
    if (!atom) continue;
    if (atom->test > PW_TEST_OPAQUE) {
      if (!validator) validator = unknown_validator(decider, atom->subject);
    } else if (!atom->is_chance &&
               (++lost > PW_TUNED(confidence_lost_tests) || may_constrain(decider, atom, &steps))) {
      return widened;
    }
  }
  return (pw_taint_confidence){validator ? PW_TAINT_UNDEFINED : PW_TAINT_SURE, validator};
}
