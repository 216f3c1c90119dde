/* The public functions that open a program and analyse it. */
#include "base/system.h"
#include "library/analysis/languages.h"
#include "library/custom.h"
#include "report/document/bugs.h"
#include "report/document/document.h"
#include "report/document/worst.h"

#include <string.h>

static const size_t MEMORY = (size_t)2048 << 20;

/* Each analysis opens the target anew, as a front end prepares differently for each. */
struct pathwise_program {
  pw_arena arena;
  pw_target_request request;
  const pw_language *language; /* NULL for a target of the caller's own */
  pw_custom custom;
};

typedef struct analysis {
  pw_target_request request;
  pw_ledger ledger;
  pw_target *target;
  double started, compile_seconds;
} analysis;

const char *pathwise_version(void) { return PW_VERSION; }

static void *fail(const pw_error *cause, char **error) {
  if (error) *error = pw_memory_copy(cause->message, strlen(cause->message));
  return NULL;
}

void pathwise_close(pathwise_program *program) {
  if (program) pw_arena_free(&program->arena);
  free(program);
}

pathwise_program *pathwise_open(const char *const *files, const char *call, char **error) {
  pathwise_program *program = pw_memory_new(1, sizeof *program);
  pw_target_request *request = &program->request;
  while (files[request->file_count]) request->file_count++;
  const char **copies = pw_arena_new(&program->arena, request->file_count + 1, sizeof *copies);
  for (size_t i = 0; files[i]; i++) copies[i] = pw_arena_format(&program->arena, "%s", files[i]);
  request->files = copies;
  request->call = call ? pw_arena_format(&program->arena, "%s", call) : NULL;
  pw_error cause;
  program->language = pw_languages_choose(request, &(pw_language_options){0}, &cause);
  if (program->language) return program;
  pathwise_close(program);
  return fail(&cause, error);
}

pathwise_program *pathwise_define(const char *name, int64_t low, int64_t high, pathwise_run *run,
                                  void *context, char **error) {
  if (low > high) return fail(&(pw_error){"the input's range is empty"}, error);
  pathwise_program *program = pw_memory_new(1, sizeof *program);
  program->custom =
      (pw_custom){pw_arena_format(&program->arena, "%s", name), low, high, run, context};
  return program;
}

static bool begin(analysis *self, const pathwise_program *program, bool seeks_faults, uint64_t size,
                  double seconds, pw_error *cause) {
  *self = (analysis){.request = program->request, .started = pw_budget_now()};
  if (size < 1 || size > INT32_MAX)
    return pw_error_set(cause, "the size must be in 1..%d", INT32_MAX);
  if (seeks_faults) self->request.wants = PW_ALL_CAPABILITIES;
  self->request.size = size;
  self->request.ledger = &self->ledger;
  self->request.budget = pw_budget_start(seconds, pw_system_resident_memory() + MEMORY);
  self->target = program->language
                     ? program->language->open(&self->request, &(pw_language_options){0}, cause)
                     : pw_custom_open(&program->custom);
  self->compile_seconds = pw_budget_now() - self->started;
  return self->target != NULL;
}

/* Takes the document, which is NULL if the analysis failed. */
static char *end(analysis *self, json_t *document, const pw_error *cause, char **error) {
  if (document)
    pw_document_finish(document, self->compile_seconds, pw_budget_now() - self->started,
                       &self->ledger);
  char *text = document ? json_dumps(document, JSON_COMPACT) : fail(cause, error);
  json_decref(document);
  if (self->target) self->target->free(self->target);
  pw_ledger_free(&self->ledger);
  return text;
}

char *pathwise_worst(pathwise_program *program, uint64_t size, double seconds, char **error) {
  analysis self;
  pw_error cause;
  if (!begin(&self, program, false, size, seconds, &cause)) return end(&self, NULL, &cause, error);
  const pw_target *target = self.target;
  pw_worst_options options = {.size = size,
                              .jobs = pw_system_cores(),
                              .top = 1,
                              .verify_seconds = 1,
                              .budget = self.request.budget,
                              .ledger = &self.ledger};
  pw_worst_question question = {.files = self.request.files,
                                .file_count = self.request.file_count,
                                .language = target->language,
                                .call = target->call,
                                .cost_unit = target->cost_unit,
                                .size = size};
  pw_worst_result result;
  json_t *document = pw_worst_run(self.target, &options, &result, &cause)
                         ? pw_report_worst(&question, &result)
                         : NULL;
  pw_worst_free(&result);
  return end(&self, document, &cause, error);
}

char *pathwise_bugs(pathwise_program *program, uint64_t size, double seconds, char **error) {
  analysis self;
  pw_error cause;
  if (!begin(&self, program, true, size, seconds, &cause)) return end(&self, NULL, &cause, error);
  const pw_target *target = self.target;
  pw_bugs_options options = {.size = size,
                             .depth = target->default_depth,
                             .jobs = pw_system_cores(),
                             .confirm = true,
                             .budget = self.request.budget,
                             .ledger = &self.ledger};
  pw_bugs_question question = {.files = self.request.files,
                               .file_count = self.request.file_count,
                               .language = target->language,
                               .call = target->call,
                               .options = &options};
  pw_bugs_result result;
  json_t *document = pw_bugs_run(self.target, &options, &result, &cause)
                         ? pw_report_bugs(&question, &result)
                         : NULL;
  pw_bugs_free(&result);
  return end(&self, document, &cause, error);
}
