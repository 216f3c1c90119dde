#include "library/analysis/subject.h"

#include <assert.h>

pw_subject pw_subject_start(pw_analysis *analysis) {
  const pw_settings *settings = analysis->settings;
  return (pw_subject){.analysis = analysis,
                      .request = {.files = settings->files.items,
                                  .file_count = settings->files.count,
                                  .flags = settings->flags.items,
                                  .flag_count = settings->flags.count,
                                  .size = settings->size,
                                  .jobs = (unsigned)settings->jobs,
                                  .budget = settings->budget,
                                  .ledger = &analysis->ledger}};
}

bool pw_subject_choose_language(pw_subject *subject, pw_error *error) {
  const pw_settings *settings = subject->analysis->settings;
  if (settings->target) return true;
  subject->language = pw_languages_choose(&subject->request, &settings->language, error);
  return subject->language != NULL;
}

bool pw_subject_open(pw_subject *subject, pw_error *error) {
  pw_analysis *analysis = subject->analysis;
  const pw_settings *settings = analysis->settings;
  assert(!subject->target && !subject->language != !settings->target);
  pw_analysis_progress(analysis, "compiling");
  double started = pw_budget_now();
  subject->target = subject->language
                        ? subject->language->open(&subject->request, &settings->language, error)
                        : settings->target;
  subject->compile_seconds = pw_budget_now() - started;
  return subject->target || pw_budget_left(&settings->budget) <= 0;
}

void pw_subject_free(pw_subject *subject) {
  if (subject->target && subject->language) subject->target->free(subject->target);
}
