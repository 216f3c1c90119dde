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

/* The same for a library's test, which counts only if it is seen to be of the printed value. */
static bool constrains_printed(const pw_decider *decider, const pw_page_condition *condition,
                               unsigned *steps) {
  if (!condition || !*steps) return false;
  --*steps;
  if (condition->test <= PW_TEST_OPAQUE)
    return constrains_printed(decider, condition->left, steps) ||
           (condition->left && constrains_printed(decider, condition->right, steps));
  pw_taint_path printed = {.steps = decider->attack->path->steps, .count = 1};
  for (int holds = 0; holds < 2; holds++) {
    pw_taint_constraint constraint =
        pw_taint_constraint_of(decider->rules->policy, condition, holds);
    if (constraint.allowed && constraint.allowed != PW_CHARSET_ALL &&
        pw_taint_is_tested_by(&printed, constraint.value))
      return true;
  }
  return false;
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

/* The id of the first value on the path that is less than a whole superglobal. */
static uint32_t first_read(const pw_taint_path *path) {
  uint32_t first = UINT32_MAX;
  for (uint32_t i = 0; i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    if (value->kind == PW_PAGE_UNKNOWN && value->unknown.step != PW_STEP_ROOT)
      first = PW_MIN(first, value->id);
  }
  return first == UINT32_MAX ? 0 : first;
}

/* Whether a test is older than that, and in a file that has no part in what follows. */
static bool is_start_up(const pw_decider *decider, const pw_page_condition *test, uint32_t read) {
  const pw_taint_path *path = decider->attack->path;
  for (uint32_t i = 0; i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    if (value->kind == PW_PAGE_UNKNOWN && value->unknown.step != PW_STEP_ROOT &&
        value->unknown.file == test->file)
      return false;
  }
  const pw_page_condition *latest = test; /* of the lost tests, which leads up to the read */
  for (size_t i = 0; i < decider->trail.count; i++) {
    const pw_page_condition *atom = decider->trail.items[i].outcome.atom;
    if (!atom) continue;
    if (atom->id >= read && atom->file == test->file) return false;
    if (atom->test <= PW_TEST_OPAQUE && !atom->is_chance && atom->id > latest->id) latest = atom;
  }
  return test->id < read && latest->file != test->file;
}

/* A test on a line that reads the value, or in a helper that does, is more likely to be about it.
 */
static bool is_beside_read(const pw_page_condition *test, const pw_taint_path *path,
                           uint32_t printing_file) {
  for (uint32_t i = 0; i < path->count; i++) {
    const pw_page_node *value = path->steps[i].value;
    if (value->kind == PW_PAGE_UNKNOWN && value->unknown.step != PW_STEP_ROOT &&
        value->unknown.file == test->file &&
        (value->unknown.line == test->line ||
         (test->file != printing_file && test->line > value->unknown.line)))
      return true;
  }
  return false;
}

/* A path through many lost tests has low confidence, whatever they were about. But every request
 * passes a framework's many tests, so those say nothing of what the application prints. */
pw_taint_confidence pw_decider_confidence(const pw_decider *decider, const pw_page_sources *sources,
                                          uint32_t printing_file) {
  static const pw_taint_confidence widened = {.level = PW_TAINT_WIDENED};
  assert(decider->attack);
  unsigned lost = 0, early = 0;
  bool is_own = !pw_page_is_in_library(sources, printing_file), has_late = false, has_near = false;
  uint32_t read = first_read(decider->attack->path);
  const char *validator = NULL;
  for (size_t i = 0; i < decider->trail.count; i++) {
    const pw_page_condition *atom = decider->trail.items[i].outcome.atom;
    unsigned steps = PW_TUNED(confidence_test_nodes);
    if (!atom) continue;
    if (atom->test > PW_TEST_OPAQUE) {
      if (!validator) validator = unknown_validator(decider, atom->subject);
    } else if (is_own && pw_page_is_in_library(sources, atom->file)) {
      if (constrains_printed(decider, atom, &steps)) return widened;
    } else if (!atom->is_chance) {
      if (may_constrain(decider, atom, &steps)) return widened;
      has_late |= atom->id >= read;
      has_near |= is_beside_read(atom, decider->attack->path, printing_file);
      if (atom->file != printing_file && is_start_up(decider, atom, read))
        early++;
      else
        lost++;
    }
  }
  /* Start-up tests are excused only if no test has been lost since the value was read. */
  if (has_late || early > PW_TUNED(confidence_early_tests)) lost += early;
  if (lost + has_near > PW_TUNED(confidence_lost_tests)) return widened;
  return (pw_taint_confidence){validator ? PW_TAINT_UNDEFINED : PW_TAINT_SURE, validator};
}
