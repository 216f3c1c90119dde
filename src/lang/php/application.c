#include "lang/php/application.h"

#include "base/memory.h"
#include "lang/php/builtin/taint/members.h"
#include "lang/php/builtin/taint/sources.h"
#include "lang/php/cgi.h"
#include "lang/php/driver/analysis.h"
#include "lang/php/project/fragment.h"
#include "lang/php/project/sources.h"
#include "lang/php/proof/proof.h"

#include <assert.h>

typedef struct php_application {
  pw_application base;
  pw_php_program *program;
  const char *hidden; /* what of the application is not read, or NULL */
  const pw_application_run_options *options;
  pw_php_analysis analysis;
  pw_php_proof proof;
} php_application;

const pw_page_language pw_php_language = {"PHP", ".php", pw_php_member_at, pw_php_input_of,
                                          pw_php_source_taint};

static const php_application *own(const pw_application *base) {
  return (const php_application *)base;
}

static void record_entry(php_application *self, size_t number) {
  self->base.evidence.entries.items[number] = self->analysis.entries.items[number];
}

static void record_files(php_application *self) {
  pw_page_evidence *evidence = &self->base.evidence;
  for (size_t i = 0; i < self->analysis.files.count; i++) {
    const pw_php_file_result *seen = &self->analysis.files.items[i];
    pw_page_file file = {0};
    if (seen->file)
      file = (pw_page_file){seen->file->name, !seen->file->error, seen->evidence.is_included,
                            (uint32_t)seen->file->tree.literals.count};
    PW_PUSH(evidence->files, file);
  }
  for (size_t i = 0; i < self->analysis.texts.templates.count; i++)
    PW_PUSH(evidence->templates, self->analysis.texts.templates.items[i]);
  for (size_t i = 0; i < self->analysis.unparsed.count; i++)
    PW_PUSH(evidence->parse_errors, self->analysis.unparsed.items[i]->error);
}

static pw_page_loss loss_of(const php_application *self, const pw_php_note *note) {
  return (pw_page_loss){note->kind, note->text,
                        pw_page_place_at(&self->base.sources, note->file, note->line)};
}

static void record_losses(php_application *self) {
  for (size_t i = 0; i < self->analysis.notes.count; i++)
    if (self->analysis.notes.items[i].kind != PW_PAGE_LOSS_DOUBT)
      PW_PUSH(self->base.evidence.losses, loss_of(self, &self->analysis.notes.items[i]));
  pw_php_prove(self->program, &self->analysis, self->hidden, &self->proof);
  for (size_t i = 0; i < self->proof.unseen.count; i++)
    PW_PUSH(self->base.evidence.unseen, loss_of(self, &self->proof.unseen.items[i]));
}

static void visit(void *context, size_t entry, const pw_page_model *model, pw_budget *budget) {
  php_application *self = context;
  record_entry(self, entry);
  self->options->visit(self->options->context, entry, model, budget);
}

static void progress(void *context, const char *activity) {
  const php_application *self = context;
  if (self->options->progress) self->options->progress(self->options->context, activity);
}

static bool has_parsed_entry(const pw_page_evidence *evidence) {
  for (size_t i = 0; i < evidence->entries.count; i++)
    if (evidence->entries.items[i].state != PW_PAGE_ENTRY_UNPARSED) return true;
  return false;
}

static bool run(pw_application *base, const pw_application_run_options *options, pw_error *error) {
  php_application *self = (php_application *)base;
  pw_page_evidence *evidence = &base->evidence;
  assert(!self->options);
  self->options = options;
  pw_php_analysis_options plan = {.jobs = options->jobs,
                                  .budget = options->budget,
                                  .context = self,
                                  .visit = visit,
                                  .progress = progress,
                                  .shows_stores = options->shows_stores};
  if (!pw_php_analysis_run(self->program, &plan, &self->analysis, error)) return false;
  assert(self->analysis.entries.count == evidence->entries.count);
  for (size_t i = 0; i < evidence->entries.count; i++) record_entry(self, i);
  record_files(self);
  record_losses(self);
  evidence->limit = self->analysis.limit;
  evidence->warning = self->analysis.warning;
  evidence->parse_seconds = self->analysis.parse_seconds;
  /* One shard may get only the entry points that do not parse, or none. */
  return has_parsed_entry(evidence) || self->base.is_shard ||
         pw_error_set(error, "%s",
                      pw_php_program_file(self->program, evidence->entries.items[0].file)->error);
}

static void judge_certainty(const pw_php_proof *proof, uint32_t file, uint32_t number,
                            pw_page_literal *literal) {
  if (literal->is_printed || !proof->marks[file]) return;
  literal->is_unprintable = proof->marks[file][number] & PW_PHP_UNPRINTABLE;
  literal->is_certain =
      literal->is_unprintable ||
      (literal->is_reached ? proof->proves_discarded && !literal->lost_in
                           : proof->proves_unreached || proof->marks[file][number]);
}

static pw_page_literal literal_at(const pw_application *base, uint32_t file, uint32_t number) {
  assert(number < base->evidence.files.items[file].literal_count);
  const pw_php_file_result *seen = &own(base)->analysis.files.items[file];
  const pw_php_literal *token = &seen->file->tree.literals.items[number];
  uint8_t state = token->function && !seen->file->error
                      ? seen->evidence.functions[token->function->id]
                      : PW_PHP_RAN;
  bool is_printed = seen->printed[number] ||
                    pw_php_texts_printed_within(&own(base)->analysis.texts, seen->file, token);
  pw_page_literal literal = {
      .bytes = token->text.bytes,
      .size = token->text.size,
      .line = token->line,
      .column = token->column,
      .end_line = token->end_line,
      .end_column = token->end_column,
      .has_markup = token->is_candidate,
      .is_reached = seen->evidence.reached[number] || is_printed,
      .is_printed = is_printed,
      .function_ran = state & PW_PHP_RAN,
      .function_was_skipped = state & PW_PHP_SKIPPED,
      .function = token->function && !seen->file->error ? token->function->text.bytes : NULL,
      .lost_in = seen->evidence.lost_in[number]};
  judge_certainty(&own(base)->proof, file, number, &literal);
  return literal;
}

/* A fragment is a file that another includes, or one that could not run by itself. */
static bool is_fragment(const pw_application *base, size_t entry) {
  const php_application *self = own(base);
  uint32_t file = base->evidence.entries.items[entry].file;
  if (file < self->analysis.files.count && self->analysis.files.items[file].evidence.is_fragment)
    return true;
  return !base->identity.prepended && pw_php_needs_other_files(self->program, file);
}

static pw_strings inputs(const pw_application *base) {
  return pw_php_program_inputs(own(base)->program);
}

static const char *relative(const pw_application *base, const char *path) {
  return pw_php_program_relative(own(base)->program, path);
}

static void close_application(pw_application *base) {
  php_application *self = (php_application *)base;
  PW_RELEASE(base->evidence.entries);
  PW_RELEASE(base->evidence.files);
  PW_RELEASE(base->evidence.templates);
  PW_RELEASE(base->evidence.losses);
  PW_RELEASE(base->evidence.parse_errors);
  pw_ledger_free(&base->listing);
  PW_RELEASE(base->evidence.unseen);
  pw_php_proof_free(&self->proof);
  pw_php_analysis_free(&self->analysis);
  pw_php_program_close(self->program);
  free(self);
}

static void describe(pw_application *base, const pw_php_program *program) {
  const pw_php_deployment *deployment = pw_php_program_deployment(program);
  base->root = deployment->root;
  base->is_one_file = pw_php_program_is_one_file(program);
  base->sources = pw_php_sources(program);
  base->identity.libraries = pw_php_program_libraries(program);
  base->identity.prepended = deployment->prepend ? deployment->prepend->path : NULL;
  base->identity.entries_digest = pw_php_program_entries_digest(program);
  size_t count;
  const uint32_t *files = pw_php_program_entries(program, &count);
  for (size_t i = 0; i < count; i++)
    PW_PUSH(base->evidence.entries,
            (pw_page_entry){.file = files[i], .name = pw_php_program_name(program, files[i])});
}

pw_application *pw_php_application_open(const char *path, const pw_php_flags *flags,
                                        pw_error *error) {
  php_application *self = pw_memory_new(1, sizeof *self);
  self->base = (pw_application){.language = &pw_php_language,
                                .server = &pw_php_cgi_server,
                                .path = path,
                                .run = run,
                                .literal = literal_at,
                                .is_fragment = is_fragment,
                                .inputs = inputs,
                                .relative = relative,
                                .close = close_application};
  self->base.is_shard = flags->shard_count;
  self->program = pw_php_program_open(path, flags, &self->base.listing, error);
  if (!self->program) {
    close_application(&self->base);
    return NULL;
  }
  describe(&self->base, self->program);
  self->hidden = self->base.is_one_file                 ? "the files around this one"
                 : flags->excludes.count                ? "the files that --exclude leaves out"
                 : pw_ledger_count(&self->base.listing) ? "folders or links that were not read"
                                                        : NULL;
  return &self->base;
}
