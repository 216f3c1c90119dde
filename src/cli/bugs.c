/* `pathwise bugs`: from options to a target, and from the analysis's result to its outputs. */
#include "report/document/bugs.h"

#include "base/os/files.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/deliver.h"
#include "cli/question.h"
#include "library/analysis/languages.h"
#include "library/analysis/user_inputs.h"
#include "library/supervisor/supervisor.h"
#include "report/document/document.h"
#include "report/document/inputs.h"
#include "report/document/triage.h"

#include <string.h>

enum { DEFAULT_SIZE = 32 };

typedef struct job {
  const pw_cli_options *options;
  pw_target_request request;
  pw_bugs_options analysis;
  pw_ledger ledger;
  pw_ledger opening; /* the ledger before the search, which other threads read to save a result */
  pw_corpus seeds;
  json_t *baseline, *question;
  pw_target *target;
  pw_bugs_result result;
  double started, compile_seconds;
} job;

static void show_progress(void *context, const char *activity) {
  pw_console_progress(activity, pw_budget_now() - ((const job *)context)->started);
}

static bool was_interrupted(const job *self) { return *self->request.budget.interrupted; }

static json_t *make_document(const job *self, const pw_bugs_result *result,
                             const pw_ledger *ledger) {
  const pw_target *target = self->target;
  pw_bugs_question question = {.files = self->request.files,
                               .file_count = self->request.file_count,
                               .language = target ? target->language : NULL,
                               .call = target ? target->call : self->request.call,
                               .options = &self->analysis};
  json_t *document = pw_report_bugs(&question, result);
  pw_json_set(document, "shard", pw_json_text(self->options->shard));
  json_object_set(document, "question", self->question);
  pw_triage_apply(document, self->baseline, NULL);
  pw_json_set(document, "interrupted", json_boolean(was_interrupted(self)));
  pw_document_finish(document, self->compile_seconds, pw_budget_now() - self->started, ledger);
  return document;
}

static void save(void *context, const pw_bugs_result *result) {
  const job *self = context;
  json_t *document = make_document(self, result, &self->opening);
  pw_supervisor_save(document);
  json_decref(document);
}

static void start(job *self, const pw_cli_options *options) {
  *self = (job){.options = options, .started = pw_budget_now()};
  self->request = pw_options_request(options, &self->ledger);
  self->request.wants = PW_ALL_CAPABILITIES;
  self->question = pw_question_of_bugs(options);
  if (!options->size) self->request.size = DEFAULT_SIZE;
  self->analysis =
      (pw_bugs_options){.size = self->request.size,
                        .looks_beyond = !options->size && !options->depth,
                        .seed = options->seed,
                        .jobs = options->jobs ? (unsigned)options->jobs : pw_system_cores(),
                        .shard = options->shard_index,
                        .shard_count = options->shard_count,
                        .max_inputs = options->max_inputs,
                        .confirm = !options->no_confirm,
                        .cross_check = options->cross_check,
                        .budget = self->request.budget,
                        .ledger = &self->ledger,
                        .progress = show_progress,
                        .save = save,
                        .context = self};
}

static bool read_check(const char *name, size_t length, unsigned *checks, pw_error *error) {
  static const struct {
    const char *name;
    unsigned bits;
  } known[] = {{"leak", PW_OPTIONAL_LEAK},
               {"misaligned", PW_OPTIONAL_MISALIGNED},
               {"shift-overflow", PW_OPTIONAL_SHIFT_OVERFLOW},
               {"float-conversion", PW_OPTIONAL_FLOAT_CONVERSION},
               {"allocation-failure", PW_OPTIONAL_ALLOCATION_FAILURE},
               {"float-overflow", PW_OPTIONAL_FLOAT_OVERFLOW},
               {"all", ~0U}};
  for (size_t i = 0; i < PW_COUNT(known); i++) {
    if (strlen(known[i].name) != length || strncmp(known[i].name, name, length) != 0) continue;
    *checks |= known[i].bits;
    return true;
  }
  pw_error_set(error, "--check does not know '%.*s'; it takes", (int)length, name);
  for (size_t i = 0; i < PW_COUNT(known); i++)
    pw_error_set(error, "%s%s %s", error->message, i ? "," : "", known[i].name);
  return false;
}

static bool read_checks(const pw_strings *lists, unsigned *checks, pw_error *error) {
  for (size_t i = 0; i < lists->count; i++)
    for (const char *name = lists->items[i]; *(name += strspn(name, ", "));) {
      size_t length = strcspn(name, ", ");
      if (!read_check(name, length, checks, error)) return false;
      name += length;
    }
  return true;
}

/* False on bad input. Running out of time, even while compiling, is a result. */
static bool analyse(job *self, pw_error *error) {
  const pw_cli_options *options = self->options;
  if (!read_checks(&options->checks, &self->request.checks, error)) return false;
  if (options->corpus && !pw_user_inputs_read_corpus(options->corpus, &self->seeds, error))
    return false;
  self->request.seeds = self->seeds.items;
  self->request.seed_count = self->seeds.count;
  const pw_language *language =
      pw_languages_choose(&self->request, &self->options->language, error);
  if (!language || !pw_deliver_prepare(options, error)) return false;
  if (options->baseline && !(self->baseline = pw_document_read(options->baseline, "bugs", error)))
    return false;
  save(self, &self->result);
  show_progress(self, "compiling");
  self->target = language->open(&self->request, &self->options->language, error);
  self->compile_seconds = pw_budget_now() - self->started;
  if (!self->target) {
    if (pw_budget_left(&self->request.budget) > 0) return false;
    pw_ledger_gap(&self->ledger, PW_GAP_TIME,
                  "nothing was searched: the program was still being compiled");
    self->result.tally.cuts = PW_CUT_TIME;
    return true;
  }
  if (options->calls.count > 1 && !self->target->entry_count)
    return pw_error_set(error, "%s takes one --call; run pathwise once for each", language->name);
  self->analysis.depth = options->depth ? (uint32_t)options->depth : self->target->default_depth;
  self->analysis.want_corpus = options->out && self->target->write_corpus;
  pw_ledger_merge(&self->opening, &self->ledger);
  save(self, &self->result);
  return pw_bugs_run(self->target, &self->analysis, &self->result, error);
}

static bool write_reproducer(const job *self, const pw_witness *witness, size_t number,
                             pw_error *error) {
  const pw_target *target = self->target;
  if (!witness->inputs || !target->write_reproducer) return true;
  pw_text folder = {0};
  pw_text_format(&folder, "%s/%zu-%s", self->options->out, number, pw_end_name(witness->end));
  bool written = pw_files_make_folder(folder.bytes, error) &&
                 pw_report_input_files(witness->inputs, folder.bytes, error) &&
                 (target->write_failure
                      ? target->write_failure(target, witness, folder.bytes, error)
                      : target->write_reproducer(target, witness->inputs, folder.bytes, error));
  if (written && witness->encoding.size && self->target->encoding_file) {
    pw_text_format(&folder, "/%s", self->target->encoding_file);
    written = pw_files_write(folder.bytes, witness->encoding.bytes, witness->encoding.size, error);
  }
  pw_text_free(&folder);
  return written;
}

static bool write_findings(const job *self) {
  const pw_bug_list *findings = &self->result.findings;
  pw_target *target = self->target;
  if (!self->options->out || !target) return true;
  pw_witnesses witnesses = {0};
  for (size_t i = 0; i < findings->count; i++) PW_PUSH(witnesses, findings->items[i].witness);
  pw_error error;
  bool written = true;
  if (target->write_findings)
    written = target->write_findings(target, witnesses.items, witnesses.count, self->options->out,
                                     &error);
  else
    for (size_t i = 0; written && i < witnesses.count; i++)
      written = write_reproducer(self, witnesses.items[i], i + 1, &error);
  const pw_witnesses *corpus = &self->result.corpus;
  if (written && target->write_corpus)
    written =
        target->write_corpus(target, corpus->items, corpus->count, self->options->out, &error);
  if (!written) pw_console_refuse(&error);
  PW_RELEASE(witnesses);
  return written;
}

static pw_exit deliver(job *self) {
  pw_supervisor_lift_limits();
  if (was_interrupted(self))
    pw_ledger_warn(&self->ledger, "interrupted: this is what had been found by then");
  json_t *document = make_document(self, &self->result, &self->ledger);
  if (self->options->out) pw_supervisor_save(document);
  bool written = write_findings(self);
  written &= pw_deliver_document(self->options, document, pw_terminal_show_result);
  pw_exit status = pw_deliver_status(self->options, document);
  json_decref(document);
  return written ? status : PW_EXIT_BAD_INPUT;
}

static pw_exit run(const pw_cli_options *options) {
  job self;
  pw_error error;
  start(&self, options);
  bool has_result = analyse(&self, &error);
  pw_console_progress(NULL, 0);
  pw_exit status = has_result ? deliver(&self) : pw_console_refuse(&error);
  json_decref(self.baseline);
  json_decref(self.question);
  pw_bugs_free(&self.result);
  if (self.target) self.target->free(self.target);
  pw_user_inputs_free_corpus(&self.seeds);
  pw_ledger_free(&self.ledger);
  pw_ledger_free(&self.opening);
  return status;
}

const pw_cli_command pw_cli_bugs = {
    .name = "bugs",
    .operands = "FILE... [--call CALL]",
    .summary = "Find the inputs that make a call fail, and confirm them by running them.",
    .details =
        "CALL is a call as you would write it. In C, an argument of the form\n"
        "`TYPE NAME[DIM]... [in LO..HI]` declares an input. In Elixir and Erlang the\n"
        "arguments are a seed, and all of them vary.\n"
        "\nExamples:\n"
        "  pathwise bugs parse.c --call 'parse(char text[8], 8)'\n"
        "  pathwise bugs scale.c --call 'scale(int x, int parts in 0..9)' --out failures\n"
        "  pathwise bugs lib/example.ex --call 'Example.divide(10, 5)' --depth 15\n"
        "  pathwise bugs my_project --module MyApp.Parser --allow ArgumentError\n"
        "\nExit status: 0 nothing found; 1 findings; 2 bad usage or input; 3 nothing found,\n"
        "but something was left out.\n",
    .run = run};
