#include "output/output.h"

#include "output/check/check.h"
#include "output/check/confirm.h"
#include "output/check/session.h"
#include "output/notes.h"
#include "output/provisional.h"

#include <assert.h>

typedef struct analysis {
  pw_application *application;
  const pw_output_options *options;
  pw_output_result *result;
  pw_output_provisional provisional;
} analysis;

static bool is_interrupted(const pw_budget *budget) {
  return budget->interrupted && *budget->interrupted;
}

static void show_progress(void *context, const char *activity) {
  analysis *self = context;
  if (self->options->progress) self->options->progress(self->options->context, activity);
  pw_output_provisional_save(&self->provisional);
}

static bool is_better_match(const pw_match_result *a, const pw_match_result *b) {
  if (a->answer != b->answer) return a->answer > b->answer;
  return a->literal_bytes > b->literal_bytes;
}

/* An entry point with several models keeps the best of their matches. */
static void match_model(const analysis *self, const pw_page_model *model, pw_budget *budget,
                        pw_output_page *page) {
  const pw_text *text = self->options->page;
  pw_match_result match = {0};
  pw_match_run(model, &self->application->sources, pw_text_string(text), text->size, budget,
               &match);
  bool is_kept = !page->model_count || is_better_match(&match, &page->match);
  pw_match_free(is_kept ? &page->match : &match);
  if (is_kept) page->match = match;
}

static void visit_model(void *context, size_t number, const pw_page_model *model,
                        pw_budget *budget) {
  analysis *self = context;
  const pw_output_options *options = self->options;
  const pw_application *application = self->application;
  const pw_page_entry *entry = &application->evidence.entries.items[number];
  pw_output_page *page = &self->result->pages.items[number];
  page->has_markup |= model->root->flags & PW_PAGE_MARKUP;
  if (options->checks) {
    pw_budget checking = pw_output_provisional_budget(&self->provisional, budget);
    pw_check_page subject = {model, entry->name, &application->sources, application->language};
    pw_check_run(&subject, options->checks, &checking, &page->findings);
    pw_output_provisional_add(&self->provisional, number, &page->findings);
  }
  if (options->visit) options->visit(options->context, number, model);
  /* The model of an entry that was cut ends in an unknown, which would match anything. */
  if (options->page && entry->state != PW_PAGE_ENTRY_CUT) match_model(self, model, budget, page);
  page->model_count++;
}

static void choose_match(pw_output_result *result) {
  for (size_t i = 0; i < result->pages.count; i++) {
    const pw_page_entry *entry = &result->evidence->entries.items[i];
    pw_match_result *match = &result->pages.items[i].match;
    if (entry->state == PW_PAGE_ENTRY_UNPARSED) continue;
    if (entry->state == PW_PAGE_ENTRY_NOT_RUN || entry->state == PW_PAGE_ENTRY_CUT)
      match->answer = PW_MATCH_UNDECIDED;
    if (result->match.best && !is_better_match(match, result->match.best)) continue;
    result->match.best = match;
    result->match.entry = entry->name;
  }
}

static void add_findings(pw_check_finding_list *all, const pw_check_finding_list *own,
                         bool is_fragment) {
  for (size_t i = 0; i < own->count; i++)
    if (!is_fragment || !pw_check_needs_whole_page(own->items[i].check))
      PW_PUSH(*all, own->items[i]);
}

static void gather_findings(pw_output_result *result) {
  const pw_application *application = result->application;
  pw_check_findings *all = &result->findings;
  for (size_t i = 0; i < result->pages.count; i++) {
    const pw_check_findings *own = &result->pages.items[i].findings;
    bool is_fragment =
        (own->decided.count || own->undecided.count) && application->is_fragment(application, i);
    add_findings(&all->decided, &own->decided, is_fragment);
    add_findings(&all->undecided, &own->undecided, is_fragment);
    for (size_t j = 0; j < own->stores.count; j++) PW_PUSH(all->stores, own->stores.items[j]);
    for (size_t j = 0; j < own->loads.count; j++) PW_PUSH(all->loads, own->loads.items[j]);
    all->caveats.limit = PW_MAX(all->caveats.limit, own->caveats.limit);
    all->caveats.is_sampled |= own->caveats.is_sampled;
    all->caveats.printed_sources |= own->caveats.printed_sources;
  }
  pw_check_session_join(all);
  pw_check_findings_keep_best(all);
}

static void conclude(const pw_output_options *options, pw_output_result *result) {
  pw_output_coverage_measure(result->application, &result->coverage);
  if (options->page) choose_match(result);
  if (options->checks) gather_findings(result);
  pw_error error;
  bool has_replayed = !options->confirm || pw_check_confirm(&result->findings, result->application,
                                                            &options->budget, &error);
  result->is_interrupted = is_interrupted(&options->budget);
  pw_output_add_notes(result, options->checks, &options->budget, options->ledger);
  /* The findings that it left untried become gaps when they are reported. */
  if (!has_replayed) pw_ledger_warn(options->ledger, "--confirm stopped: %s", error.message);
}

bool pw_output_run(pw_application *application, const pw_output_options *options,
                   pw_output_result *result, pw_error *error) {
  assert(options->jobs && options->ledger && (!options->checks || options->checks->enabled));
  assert(!options->page || options->page->size <= PW_MATCH_LARGEST_PAGE);
  *result = (pw_output_result){.application = application,
                               .evidence = &application->evidence,
                               .coverage.counts_all = options->counts_all,
                               .checks = options->checks ? options->checks->enabled : 0,
                               .match = {.page = options->page, .page_name = options->page_name}};
  if (options->confirm && !application->server->is_installed(error)) return false;
  analysis self = {application, options, .result = result};
  pw_output_provisional_start(&self.provisional, result, options->confirm, options->save,
                              options->context);
  for (size_t i = 0; i < application->evidence.entries.count; i++)
    PW_PUSH(result->pages, (pw_output_page){0});
  pw_application_run_options plan = {
      options->jobs, options->budget,
      visit_model,   show_progress,
      &self,         options->checks && pw_check_is_enabled(options->checks, PW_CHECK_XSS)};
  bool has_run = application->run(application, &plan, error);
  pw_output_provisional_free(&self.provisional);
  if (has_run) conclude(options, result);
  return has_run;
}

void pw_output_free(pw_output_result *result) {
  for (size_t i = 0; i < result->pages.count; i++) {
    pw_check_findings_free(&result->pages.items[i].findings);
    pw_match_free(&result->pages.items[i].match);
  }
  PW_RELEASE(result->pages);
  pw_check_findings_free(&result->findings);
  pw_output_coverage_free(&result->coverage);
}
