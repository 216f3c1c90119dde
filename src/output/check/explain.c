#include "output/check/explain.h"

#include "page/describe.h"

enum { MOST_TESTS = 10 };

static const char *keep(pw_text *text, pw_arena *arena) {
  const char *kept = pw_arena_copy(arena, pw_text_string(text), text->size);
  pw_text_free(text);
  return kept;
}

/* Whether it would be described as just "unknown". */
static bool is_unreadable(const pw_page_node *value) {
  return value->kind == PW_PAGE_UNKNOWN && value->unknown.step == PW_STEP_ANY_OF;
}

const char *pw_check_explain_condition(const pw_decider *decider, const pw_page_sources *sources,
                                       pw_arena *arena) {
  size_t end = 0;
  for (size_t shown = 0; end < decider->trail.count && shown < MOST_TESTS; end++)
    shown += decider->trail.items[end].outcome.atom != NULL;
  pw_text text = {0}, test = {0};
  pw_names said = {0}; /* different tests can read alike */
  if (end < decider->trail.count) pw_text_add(&text, "...");
  while (end-- > 0) {
    pw_page_fact outcome = decider->trail.items[end].outcome;
    if (!outcome.atom) continue;
    pw_page_condition lost = {PW_TEST_OPAQUE, .file = outcome.atom->file,
                              .line = outcome.atom->line};
    if (outcome.atom->test <= PW_TEST_OPAQUE || is_unreadable(outcome.atom->subject))
      outcome = (pw_page_fact){&lost, true};
    pw_page_condition negation = {.test = PW_TEST_NOT, .left = outcome.atom};
    pw_text_clear(&test);
    pw_page_describe_condition(outcome.holds ? outcome.atom : &negation, sources, &test);
    if (pw_names_find(&said, test.bytes, test.size) != PW_NO_NAME) continue;
    pw_names_intern(&said, test.bytes, test.size);
    pw_text_format(&text, "%s%s", text.size ? " && " : "", test.bytes);
  }
  pw_text_free(&test);
  pw_names_free(&said);
  if (!text.size)
    pw_text_add(&text, decider->trail.count ? "a loop runs, or a test that was not kept" : "true");
  return keep(&text, arena);
}

void pw_check_explain_taint(const pw_taint_path *path, const pw_page_sources *sources,
                            pw_arena *arena, pw_check_finding *finding) {
  pw_remark *steps = pw_arena_new(arena, path->count + 1, sizeof *steps);
  size_t count = 0;
  for (uint32_t i = path->count; i-- > 0;) {
    const pw_page_node *value = path->steps[i].value;
    if (value->kind != PW_PAGE_UNKNOWN || pw_page_has_trait(value, PW_TRAIT_MARKS_TEST)) continue;
    const pw_page_unknown *unknown = &value->unknown;
    /* $_GET and its element are one step. */
    if (count == 1 && (unknown->step == PW_STEP_ELEMENT || unknown->step == PW_STEP_KEY)) count = 0;
    pw_text text = {0};
    if (count && unknown->step == PW_STEP_ANY_OF)
      pw_text_add(&text, "merged with other values");
    else if (count && unknown->step >= PW_STEP_CALL)
      pw_text_format(&text, "through %s", unknown->name);
    else
      pw_page_describe_value(value, sources, &text);
    steps[count++] =
        (pw_remark){keep(&text, arena), pw_page_place_at(sources, unknown->file, unknown->line)};
  }
  steps[count++] = (pw_remark){pw_arena_format(arena, "printed in %s", finding->sink.description),
                               finding->base.place};
  finding->base.remarks = steps;
  finding->base.remark_count = count;
}
