#include "page/check/doubt.h"

#include <strings.h>

enum { MOST_LOST_TESTS = 3, LARGEST_LOST_TEST = 600 };

static bool is_about_way(const pw_page_condition *lost, const pw_way *way) {
  for (uint32_t i = 0; i < way->count; i++) {
    const pw_page_node *value = way->steps[i].value;
    if (value->kind != PW_PAGE_UNKNOWN || value->unknown.step == PW_STEP_ROOT) continue;
    if (value->unknown.step == PW_STEP_ANY_OF || value->newest == lost->newest) return true;
  }
  return false;
}

static bool may_limit(const pw_decider *decider, const pw_page_condition *condition,
                      unsigned *steps) {
  const pw_way *way = decider->attack->way;
  if (!*steps) return true;
  --*steps;
  if (condition->test > PW_TEST_OPAQUE) {
    pw_taint_limit limits[] = {pw_taint_limit_of(decider->options, condition, false),
                               pw_taint_limit_of(decider->options, condition, true)};
    return pw_flow_is_limited(way, &limits[0]) || pw_flow_is_limited(way, &limits[1]);
  }
  if (!condition->left) return !condition->is_chance && is_about_way(condition, way);
  return may_limit(decider, condition->left, steps) ||
         (condition->right && may_limit(decider, condition->right, steps));
}

/* Whether the condition tests a widened setting, such as a flag that says whether to escape. */
static bool tests_widened(const pw_page_condition *condition, unsigned *steps) {
  if (!condition || !*steps) return false;
  --*steps;
  if (condition->test <= PW_TEST_OPAQUE)
    return tests_widened(condition->left, steps) || tests_widened(condition->right, steps);
  const pw_page_node *value = condition->subject;
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ANY_OF &&
         !(value->flags & PW_PAGE_TAINTED) && value->types & ~PW_TYPE_NUMBER;
}

static bool is_declared(const pw_check_options *options, const char *name) {
  for (size_t i = 0; i < options->sanitizers.count; i++)
    if (strcasecmp(options->sanitizers.items[i].name, name) == 0) return true;
  return false;
}

static const char *unknown_validator(const pw_decider *decider, const pw_page_node *tested) {
  if (tested->kind != PW_PAGE_UNKNOWN || tested->unknown.step != PW_STEP_UNDEFINED ||
      is_declared(decider->options, tested->unknown.name))
    return NULL;
  for (unsigned i = 0; i < tested->unknown.count; i++)
    if (pw_value_argument(tested, i)->kind != PW_PAGE_CONCAT &&
        pw_flow_is_limited(decider->attack->way,
                           &(pw_taint_limit){.value = pw_value_argument(tested, i)}))
      return tested->unknown.name;
  return NULL;
}

/* A path through many lost tests is in doubt whatever they were about. */
const char *pw_doubt_path(const pw_decider *decider) {
  unsigned lost = 0;
  const char *validator = NULL;
  for (const pw_way_choice *choice = decider->attack->way->choices; choice; choice = choice->outer)
    if (tests_widened(choice->condition, &(unsigned){LARGEST_LOST_TEST})) return "";
  for (size_t i = 0; i < decider->trail.count; i++) {
    const pw_page_condition *atom = decider->trail.items[i].outcome.atom;
    unsigned steps = LARGEST_LOST_TEST;
    if (!atom) continue;
    if (atom->test > PW_TEST_OPAQUE) {
      if (!validator) validator = unknown_validator(decider, atom->subject);
    } else if (!atom->is_chance && (++lost > MOST_LOST_TESTS || may_limit(decider, atom, &steps))) {
      return "";
    }
  }
  return validator;
}
