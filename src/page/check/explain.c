#include "page/check/explain.h"

#include "page/check/request.h"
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

/* The tests nearest to the finding, in the order in which the program makes them. */
static const char *condition_of(const pw_check_options *options, const pw_decider *decider,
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
    pw_page_describe_condition(outcome.holds ? outcome.atom : &negation, &options->places, &test);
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

static void trace_way(const pw_check_options *options, const pw_way *way, pw_arena *arena,
                      pw_check_finding *finding) {
  pw_check_step *steps = pw_arena_new(arena, way->count + 1, sizeof *steps);
  size_t count = 0;
  for (uint32_t i = way->count; i-- > 0;) {
    const pw_page_node *value = way->steps[i].value;
    if (value->kind != PW_PAGE_UNKNOWN || pw_value_is_call(value, PW_PAGE_TESTED)) continue;
    const pw_page_unknown *unknown = &value->unknown;
    /* $_GET and its element are one step. */
    if (count == 1 && (unknown->step == PW_STEP_ELEMENT || unknown->step == PW_STEP_KEY)) count = 0;
    pw_text text = {0};
    if (count && unknown->step == PW_STEP_ANY_OF)
      pw_text_add(&text, "merged with other values");
    else if (count && unknown->step >= PW_STEP_CALL)
      pw_text_format(&text, "through %s", unknown->name);
    else
      pw_page_describe_value(value, &options->places, &text);
    steps[count++] = (pw_check_step){
        keep(&text, arena), pw_page_place_at(&options->places, unknown->file, unknown->line)};
  }
  steps[count++] =
      (pw_check_step){pw_arena_format(arena, "printed in %s", finding->context), finding->place};
  finding->steps = steps;
  finding->step_count = count;
  finding->subject = steps[0].text;
}

void pw_explain(const pw_check_options *options, pw_decider *decider, pw_arena *arena,
                pw_check_finding *finding) {
  const pw_attack *attack = decider->attack;
  pw_hazard hazard = {0};
  finding->condition = condition_of(options, decider, arena);
  if (attack) {

    pw_taint taint =
        pw_flow_taint(options, attack->way, decider->limits.items, decider->limits.count, NULL);
    pw_hazard_find(attack->state, &taint, &hazard);
    pw_text context = {0};
    pw_hazard_describe(attack->state, &context);
    finding->context = keep(&context, arena);
    finding->landing = hazard.landing;
    if (finding->undefined) finding->undefined = pw_arena_format(arena, "%s", finding->undefined);
    trace_way(options, attack->way, arena, finding);
    finding->message = pw_arena_format(arena, "%s is printed in %s, where it can %s",
                                       finding->subject, finding->context, hazard.ability);
  }
  pw_request_make(decider, hazard.marker, arena, finding);
}
