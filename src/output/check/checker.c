#include "output/check/checker.h"

#include "base/tunables.h"
#include "output/check/explain.h"
#include "output/check/request.h"

#include <assert.h>

void pw_checker_start(pw_checker *self, const pw_check_page *page, const pw_check_options *options,
                      const pw_budget *budget, pw_check_findings *findings) {
  *self = (pw_checker){page, {&options->taint, page->language}, findings, .budget = *budget};
  pw_markup_options wanted = {.has_tags = pw_check_is_enabled(options, PW_CHECK_HTML),
                              .has_values = pw_check_is_enabled(options, PW_CHECK_XSS),
                              .policy = &options->taint};
  pw_markup_build(&self->markup, page->model, &wanted, &self->budget);
  self->decider = (pw_decider){.rules = &self->rules, .bdds = &self->markup.bdds};
  pw_check_paths_start(&self->paths, &self->markup, &self->decider);
}

void pw_checker_finish(pw_checker *self) {
  pw_markup_caveats *all = &self->findings->caveats, own = self->markup.caveats;
  *all = (pw_markup_caveats){PW_MAX(all->limit, own.limit), all->is_too_deep || own.is_too_deep,
                             all->is_sampled || own.is_sampled,
                             all->printed_sources | own.printed_sources};
  pw_markup_free(&self->markup);
  pw_decider_free(&self->decider);
  pw_check_paths_free(&self->paths);
  pw_map_free(&self->reported);
  pw_map_free(&self->undecided);
  pw_map_free(&self->efforts);
}

bool pw_checker_is_new(const pw_checker *self, const pw_check_finding *suspect) {
  return suspect->base.place.file && !pw_map_find(&self->reported, pw_check_finding_key(suspect));
}

void pw_checker_leave_undecided(pw_checker *self, const pw_check_finding *suspect) {
  if (!(*pw_map_at(&self->undecided, pw_check_finding_key(suspect)))++)
    PW_PUSH(self->findings->undecided, *suspect);
}

void pw_checker_charge(pw_checker *self, const pw_check_finding *suspect, uint64_t steps) {
  *pw_map_at(&self->efforts, pw_check_finding_key(suspect)) += steps;
}

static void gather_clauses(pw_checker *self, const pw_check_finding *suspect, pw_check_path earlier,
                           pw_bdd condition, const pw_decider_attack *attack) {
  pw_check_paths *paths = &self->paths;
  bool is_widened = suspect->confidence.level == PW_TAINT_WIDENED;
  paths->clauses.count = 0;
  pw_check_require_survival(paths, self->path,
                            is_widened ? PW_TUNED(check_few_survival_links) : SIZE_MAX);
  pw_check_require_branches(paths, earlier);
  pw_check_require_branches(paths, self->path);
  pw_check_require(paths, condition, true);
  for (const pw_taint_choice *choice = attack ? attack->path->choices : NULL; choice;
       choice = choice->outer)
    pw_check_require(paths, pw_bdd_of(&self->markup.bdds, choice->condition), choice->holds);
}

bool pw_checker_is_feasible(pw_checker *self, const pw_check_finding *suspect,
                            pw_check_path earlier, pw_bdd condition,
                            const pw_decider_attack *attack) {
  uint64_t *spent = pw_map_at(&self->efforts, pw_check_finding_key(suspect));
  pw_decider_answer answer = PW_DECIDER_UNKNOWN;
  if (*spent <= PW_TUNED(check_steps_per_line)) {
    if (!self->markup.caveats.limit) self->markup.caveats.limit = pw_budget_poll(&self->budget);
    size_t before = self->decider.effort;
    gather_clauses(self, suspect, earlier, condition, attack);
    size_t count = self->paths.clauses.count;
    answer = pw_decider_solve(&self->decider, self->paths.clauses.items, count, attack);
    size_t weight = before < PW_TUNED(check_free_steps) ? 1 : PW_TUNED(check_late_step_weight);
    *spent += answer == PW_DECIDER_UNKNOWN ? PW_TUNED(check_steps_per_line) + 1
                                           : (self->decider.effort - before + count) * weight;
  }
  if (answer == PW_DECIDER_UNKNOWN) pw_checker_leave_undecided(self, suspect);
  return answer == PW_DECIDER_SAT;
}

void pw_checker_report(pw_checker *self, pw_check_finding *finding, const char *marker) {
  assert(pw_checker_is_new(self, finding) && finding->base.message);
  assert(!marker == !self->decider.attack);
  pw_arena *arena = &self->findings->arena;
  pw_map_at(&self->reported, pw_check_finding_key(finding));
  self->budget.deadline -= PW_TUNED(check_seconds_per_finding);
  finding->request.entry = self->page->entry;
  finding->condition = pw_check_explain_condition(&self->decider, self->page->sources, arena);
  pw_check_make_request(&self->decider, marker, arena, finding);
  PW_PUSH(self->findings->decided, *finding);
}
