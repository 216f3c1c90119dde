#include "output/check/xss.h"

#include "base/tunables.h"
#include "output/check/explain.h"
#include "output/decide/confidence.h"

#include <assert.h>

static bool follows_widened(const pw_check_xss *self) {
  return self->widened < PW_TUNED(check_widened_findings);
}

pw_taint_paths pw_check_xss_paths(pw_check_xss *self, const pw_checker *checker,
                                  const pw_page_node *value) {
  uint64_t *known = pw_map_at(&self->paths, (uintptr_t)value);
  if (!*known) {
    pw_taint_paths paths =
        pw_taint_find_paths(&checker->rules, value, follows_widened(self), &self->arena);
    *known = (uintptr_t)pw_arena_copy(&self->arena, &paths, sizeof paths);
  }
  return *(const pw_taint_paths *)(uintptr_t)*known;
}

static void report(pw_check_xss *self, pw_checker *checker, pw_check_finding *finding) {
  const pw_decider *decider = &checker->decider;
  const pw_decider_attack *attack = decider->attack;
  pw_arena *arena = &checker->findings->arena;
  pw_taint taint = pw_taint_along(&checker->rules, attack->path, decider->constraints.items,
                                  decider->constraints.count, NULL);
  pw_sink_exploit exploit = {0};
  pw_sink_find_exploit(attack->state, &taint, &exploit);
  assert(exploit.ability); /* the decider accepts only outcomes that leave the value harmful */
  pw_text sink = {0};
  pw_sink_describe(attack->state, &sink);
  finding->sink.description = pw_arena_copy(arena, sink.bytes, sink.size);
  finding->sink.reached = exploit.reached;
  pw_text_free(&sink);
  if (finding->confidence.function)
    finding->confidence.function = pw_arena_format(arena, "%s", finding->confidence.function);
  pw_check_explain_taint(attack->path, checker->page->sources, arena, finding);
  finding->base.message =
      pw_arena_format(arena, "%s is printed in %s, where it can %s", finding->base.remarks[0].text,
                      finding->sink.description, exploit.ability);
  self->widened += finding->confidence.level == PW_TAINT_WIDENED;
  pw_checker_report(checker, finding, exploit.marker);
}

static void judge_path(pw_check_xss *self, pw_checker *checker, pw_check_finding finding,
                       const pw_decider_attack *attack) {
  pw_sink_exploit exploit;
  finding.confidence = attack->path->confidence;
  if (!pw_checker_is_new(checker, &finding) ||
      !pw_sink_find_exploit(attack->state, &attack->path->taint, &exploit) ||
      !pw_checker_is_feasible(checker, &finding, PW_CHECK_EMPTY_PATH, PW_BDD_TRUE, attack))
    return;
  if (pw_check_finding_is_sure(&finding)) {
    pw_taint_confidence confidence =
        pw_decider_confidence(&checker->decider, checker->page->sources,
                              checker->print ? checker->print->print.file : PW_PAGE_NOWHERE);
    /* Other paths to this line will mostly be unsure too, so only a few more are tried. */
    if (confidence.level != PW_TAINT_SURE)
      pw_checker_charge(checker, &finding, PW_TUNED(check_unsure_path_steps));
    finding.confidence = confidence;
  }
  if (pw_checker_is_new(checker, &finding)) report(self, checker, &finding);
}

pw_check_finding pw_check_xss_suspect(const pw_checker *checker, const pw_page_node *value) {
  const pw_page_sources *sources = checker->page->sources;
  const pw_page_node *print = checker->print;
  pw_place place = print ? pw_page_place_at(sources, print->print.file, print->print.line)
                         : pw_page_place_at(sources, value->unknown.file, value->unknown.line);
  return (pw_check_finding){
      {"xss", .place = place}, .check = PW_CHECK_XSS, .is_joined = print && print->print.is_joined};
}

void pw_check_xss_value(pw_check_xss *self, pw_checker *checker, const pw_markup_item *item) {
  assert(item->kind == PW_MARKUP_VALUE);
  const pw_page_node *value = item->node;
  pw_check_finding suspect = pw_check_xss_suspect(checker, value);
  if (!pw_checker_is_new(checker, &suspect)) return;
  if (!follows_widened(self) && pw_taint_is_widening(value)) return;
  pw_html_state state = pw_markup_state(&checker->markup, item->name);
  pw_sink_exploit exploit;
  pw_taint bound = pw_taint_upper_bound(checker->rules.policy, value);
  if (!pw_sink_find_exploit(&state, &bound, &exploit)) return;
  pw_taint_paths paths = pw_check_xss_paths(self, checker, value);
  if (paths.has_more &&
      pw_checker_is_feasible(checker, &suspect, PW_CHECK_EMPTY_PATH, PW_BDD_TRUE, NULL))
    pw_checker_leave_undecided(checker, &suspect);
  for (size_t i = 0; i < paths.count; i++)
    judge_path(self, checker, suspect, &(pw_decider_attack){&paths.items[i], &state});
}

void pw_check_xss_free(pw_check_xss *self) {
  pw_map_free(&self->paths);
  pw_arena_free(&self->arena);
}
