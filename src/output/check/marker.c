#include "output/check/marker.h"

#include "output/taint/constraint.h"

#include <assert.h>

static bool is_undone(const pw_taint_path *path, uint32_t at) {
  for (uint32_t i = at + 1; i < path->count; i++)
    if (path->steps[i].value->kind == PW_PAGE_UNKNOWN)
      return pw_page_undoes(path->steps[at].value, path->steps[i].value);
  return false;
}

void pw_check_invert_step(const pw_decider *decider, uint32_t at, pw_text *text) {
  const pw_taint_path *path = decider->attack->path;
  assert(at < path->count && path->count <= PW_TAINT_LONGEST_PATH);
  const pw_page_node *call = path->steps[at].value, *keys[PW_TAINT_LONGEST_PATH];
  const pw_page_semantics *semantics = pw_page_semantics_of(call);
  if (!semantics->invert || is_undone(path, at)) return;
  pw_page_wanted wanted = {text, .keys = keys};
  while (at && pw_page_is_step(path->steps[--at].value, PW_STEP_ELEMENT))
    keys[wanted.key_count++] = pw_page_argument(path->steps[at].value, 1);
  pw_text subject = {0};
  if (!semantics->invert(call, &wanted, &subject)) return;
  pw_text_free(text);
  *text = subject;
}

/* `step` is a path of the one value. */
static bool start_wanted_by(pw_decider *decider, const pw_decider_assignment *test,
                            const pw_taint_path *step, pw_page_constant *start) {
  pw_example number;
  if (pw_page_has_trait(test->subject, PW_TRAIT_PARSES_NUMBER)) {
    if (!pw_taint_is_tested_by(step, pw_page_argument(test->subject, 0)) ||
        !pw_decider_example(decider, test->subject, &number))
      return false;
    *start = number.text;
    return true;
  }
  pw_taint_constraint constraint =
      pw_taint_constraint_of(decider->rules->policy, test->outcome.atom, test->outcome.holds);
  return constraint.fixes_start && pw_taint_is_tested_by(step, constraint.value) &&
         pw_page_constant_of(constraint.start, start);
}

void pw_check_add_wanted_start(pw_decider *decider, uint32_t at, pw_text *text) {
  pw_taint_path step = {.steps = decider->attack->path->steps + at, .count = 1};
  pw_page_constant start;
  for (size_t i = 0; step.steps->value->kind == PW_PAGE_UNKNOWN && i < decider->trail.count; i++) {
    const pw_decider_assignment *test = &decider->trail.items[i];
    if (!test->subject || !start_wanted_by(decider, test, &step, &start)) continue;
    pw_text longer = {0};
    pw_text_format(&longer, "%s%s", start.bytes, pw_text_string(text));
    pw_text_free(text);
    *text = longer;
    return;
  }
}
