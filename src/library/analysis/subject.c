#include "library/analysis/subject.h"

#include "library/supervisor/supervisor.h"

#include <assert.h>
#include <inttypes.h>

pw_subject pw_subject_start(pw_analysis *analysis) {
  const pw_settings *settings = analysis->settings;
  return (pw_subject){.analysis = analysis,
                      .options = settings->language,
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
  if (!pw_named_sizes_read(&subject->sizes, &settings->sizes, error)) return false;
  if (settings->target) return true;
  subject->language = pw_languages_choose(&subject->request, &settings->language, error);
  return subject->language != NULL;
}

static bool apply_sizes(pw_subject *subject, pw_error *error) {
  pw_target_request *request = &subject->request;
  pw_named_sizes *sizes = request->sizes = &subject->sizes;
  const char **calls = pw_arena_new(&sizes->arena, request->call_count + 1, sizeof *calls);
  for (size_t i = 0; i < request->call_count; i++) {
    calls[i] = pw_named_sizes_apply(sizes, request->calls[i], error);
    if (!calls[i]) return false;
  }
  request->calls = calls;
  for (size_t i = 0; i < sizes->count; i++)
    pw_ledger_bound(request->ledger, "%s is %" PRIu64 " (--size)", sizes->items[i].name,
                    sizes->items[i].value);
  if (!request->call) return true;
  request->call = pw_named_sizes_apply(sizes, request->call, error);
  return request->call != NULL;
}

bool pw_subject_open(pw_subject *subject, pw_error *error) {
  pw_analysis *analysis = subject->analysis;
  const pw_settings *settings = analysis->settings;
  assert(!subject->target && !subject->language != !settings->target);
  if (!apply_sizes(subject, error)) return false;
  pw_analysis_progress(analysis, "compiling");
  double started = pw_budget_now();
  pw_supervisor_set_opening(true);
  subject->target = subject->language
                        ? subject->language->open(&subject->request, &subject->options, error)
                        : settings->target;
  pw_supervisor_set_opening(false);
  subject->compile_seconds = pw_budget_now() - started;
  if (subject->target) return pw_named_sizes_check(&subject->sizes, error);
  return pw_budget_left(&settings->budget) <= 0;
}

static json_t *describe_missing(const pw_missing_symbols *missing) {
  json_t *list = json_array();
  for (const pw_missing_symbol *at = missing->items; at < missing->items + missing->count; at++)
    json_array_append_new(
        list, json_pack("{so so so so so}", "name", pw_json_text(at->name), "caller",
                        pw_json_text(at->user), "file", pw_json_text(at->place.file), "line",
                        at->place.line ? json_integer(at->place.line) : json_null(), "supplier",
                        pw_json_text(at->supplier)));
  return list;
}

static json_t *describe_strings(pw_strings texts) {
  json_t *list = json_array();
  for (size_t i = 0; i < texts.count; i++)
    json_array_append_new(list, pw_json_text(texts.items[i]));
  return list;
}

void pw_subject_describe(const pw_subject *subject, json_t *document) {
  const pw_beam_flags *beam = &subject->options.beam;
  if (beam->started.count || beam->setups.count)
    pw_json_set(document, "start_up",
                json_pack("{so so so}", "start", describe_strings(beam->started), "setup",
                          describe_strings(beam->setups), "stub", describe_strings(beam->stubs)));
  if (subject->target && subject->target->missing.count)
    pw_json_set(document, "missing", describe_missing(&subject->target->missing));
  if (!subject->sizes.count) return;
  json_t *sizes = json_object();
  for (size_t i = 0; i < subject->sizes.count; i++)
    json_object_set_new(sizes, subject->sizes.items[i].name,
                        json_integer((json_int_t)subject->sizes.items[i].value));
  json_object_set_new(document, "sizes", sizes);
}

void pw_subject_free(pw_subject *subject) {
  if (subject->target && subject->language) subject->target->free(subject->target);
  pw_named_sizes_free(&subject->sizes);
}
