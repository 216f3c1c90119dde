#include "library/analysis/bugs.h"

#include "base/os/files.h"
#include "fuzz/mutation/dictionary.h"
#include "library/analysis/corpus_option.h"
#include "library/analysis/shard_question.h"
#include "library/analysis/subject.h"
#include "library/analysis/user_inputs.h"
#include "library/supervisor/supervisor.h"
#include "report/document/bugs.h"
#include "report/document/document.h"
#include "report/document/inputs.h"
#include "report/document/order.h"
#include "report/document/triage.h"

#include <string.h>

enum { DEFAULT_SIZE = 32, MOST_DICTIONARY_BYTES = 1 << 24 };

typedef struct job {
  const pw_settings *settings;
  pw_analysis analysis;
  pw_subject subject;
  pw_bugs_options options;
  /* A copy of the ledger from before the search. Provisional results use it, since they are saved
   * on other threads. */
  pw_ledger opening;
  pw_texts seeds;
  pw_arena token_bytes; /* of the dictionary */
  json_t *baseline, *question;
  pw_bugs_result result;
} job;

static void show_progress(void *context, const char *activity) {
  pw_analysis_progress(&((const job *)context)->analysis, activity);
}

static json_t *make_document(const job *self, const pw_bugs_result *result,
                             const pw_ledger *ledger) {
  const pw_target *target = self->subject.target;
  pw_bugs_question question = {.files = self->settings->files.items,
                               .file_count = self->settings->files.count,
                               .language = target ? target->language : NULL,
                               .call = target ? target->call : self->subject.request.call,
                               .options = &self->options};
  json_t *document = pw_report_bugs(&question, result);
  pw_json_set(document, "shard", pw_json_text(self->settings->shard));
  json_object_set(document, "question", self->question);
  pw_triage_apply(document, self->baseline, NULL);
  pw_order_findings(document);
  pw_json_set(document, "interrupted", json_boolean(pw_analysis_was_interrupted(&self->analysis)));
  pw_subject_describe(&self->subject, document);
  pw_analysis_stamp(&self->analysis, document, self->subject.compile_seconds, ledger);
  return document;
}

static void save(void *context, const pw_bugs_result *result) {
  const job *self = context;
  json_t *document = make_document(self, result, &self->opening);
  pw_supervisor_save(document);
  json_decref(document);
}

static void start(job *self, const pw_settings *settings, const pw_client *client) {
  *self = (job){.settings = settings,
                .analysis = pw_analysis_start(settings, client),
                .question = pw_shard_question_of_bugs(settings)};
  self->subject = pw_subject_start(&self->analysis);
  pw_target_request *request = &self->subject.request;
  request->wants = PW_ALL_CAPABILITIES;
  request->calls = settings->bugs.calls.items;
  request->call_count = settings->bugs.calls.count;
  request->call = request->call_count ? request->calls[0] : NULL;
  request->has_default_size = !settings->size;
  if (!settings->size) request->size = DEFAULT_SIZE;
  self->options = (pw_bugs_options){.size = request->size,
                                    .looks_beyond = !settings->size && !settings->bugs.depth,
                                    .seed = settings->seed,
                                    .jobs = pw_analysis_jobs(&self->analysis),
                                    .shard = settings->shard_index,
                                    .shard_count = settings->shard_count,
                                    .max_inputs = settings->bugs.max_inputs,
                                    .confirm = !settings->bugs.no_confirm,
                                    .cross_check = settings->cross_check,
                                    .fuzz = !settings->bugs.no_fuzz,
                                    .corpus = settings->corpus,
                                    .updates_corpus = pw_corpus_option_is_updated(settings),
                                    .budget = settings->budget,
                                    .ledger = &self->analysis.ledger,
                                    .progress = show_progress,
                                    .save = pw_supervisor_is_watching() ? save : NULL,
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
               {"race", PW_OPTIONAL_RACE},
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

static bool read_dictionaries(job *self, pw_error *error) {
  const pw_strings *paths = &self->settings->bugs.dictionaries;
  bool ok = true;
  for (size_t i = 0; ok && i < paths->count; i++) {
    pw_text content = {0};
    ok = pw_files_read(paths->items[i], MOST_DICTIONARY_BYTES, &content, error) &&
         pw_dictionary_parse(paths->items[i], &content, &self->token_bytes,
                             &self->options.dictionary, error);
    pw_text_free(&content);
  }
  return ok;
}

/* A campaign starts with nothing, and one of several inputs keeps each case in a folder. */
static bool read_corpus(job *self, pw_error *error) {
  const char *folder = self->settings->corpus;
  bool is_updated = self->options.updates_corpus;
  if (!folder) return !is_updated || pw_error_set(error, "--update-corpus needs --corpus DIR");
  size_t entries;
  return (!is_updated || pw_files_make_folder(folder, error)) &&
         pw_user_inputs_read_folder(folder, &self->seeds, &entries, error) &&
         (entries || is_updated || pw_error_set(error, "%s: the corpus has no files", folder));
}

/* Checks all that can be checked without compiling. */
static bool prepare(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  pw_target_request *request = &self->subject.request;
  if (!read_checks(&settings->checks, &request->checks, error)) return false;
  if (!read_corpus(self, error) || !read_dictionaries(self, error)) return false;
  request->seeds = self->seeds.items;
  request->seed_count = self->seeds.count;
  return pw_subject_choose_language(&self->subject, error) &&
         pw_analysis_prepare(&self->analysis, error) &&
         (!settings->baseline ||
          (self->baseline = pw_document_read(settings->baseline, "bugs", error)));
}

static bool analyse(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  if (self->options.save) save(self, &self->result);
  if (!pw_subject_open(&self->subject, error)) return false;
  pw_target *target = self->subject.target;
  if (!target) {
    pw_ledger_gap(&self->analysis.ledger, PW_GAP_TIME,
                  "nothing was searched: the program was still being compiled");
    self->result.tally.cuts = PW_CUT_TIME;
    return true;
  }
  if (settings->bugs.calls.count > 1 && !target->entry_count)
    return pw_error_set(error, "%s takes one --call; run pathwise once for each",
                        self->subject.language->name);
  if (target->runs_interpreted && (settings->corpus || settings->bugs.dictionaries.count))
    return pw_error_set(error, "%s is for C", settings->corpus ? "bugs --corpus" : "--dict");
  self->options.depth =
      settings->bugs.depth ? (uint32_t)settings->bugs.depth : target->default_depth;
  if (target->default_size) self->options.size = target->default_size;
  self->options.want_corpus =
      settings->out && target->write_corpus && !pw_corpus_option_is_in_out(settings);
  pw_ledger_merge(&self->opening, &self->analysis.ledger);
  if (self->options.save) save(self, &self->result);
  return pw_bugs_run(target, &self->options, &self->result, error);
}

static bool write_reproducer(const job *self, const pw_witness *witness, size_t number,
                             pw_error *error) {
  const pw_target *target = self->subject.target;
  if (!witness->inputs || !target->write_reproducer) return true;
  pw_text folder = {0};
  pw_text_format(&folder, "%s/%zu-%s", self->settings->out, number, witness->finding.kind);
  bool written = pw_files_make_folder(folder.bytes, error) &&
                 pw_report_input_files(witness->inputs, folder.bytes, error) &&
                 (target->write_failure
                      ? target->write_failure(target, witness, folder.bytes, error)
                      : target->write_reproducer(target, witness->inputs, folder.bytes, error));
  if (written && witness->encoding.size && target->encoding_file) {
    pw_text_format(&folder, "/%s", target->encoding_file);
    written = pw_files_write(folder.bytes, witness->encoding.bytes, witness->encoding.size, error);
  }
  pw_text_free(&folder);
  return written;
}

static bool write_findings(const job *self, pw_error *error) {
  const pw_bug_list *findings = &self->result.findings;
  pw_target *target = self->subject.target;
  if (!self->settings->out || !target) return true;
  pw_witnesses witnesses = {0};
  for (size_t i = 0; i < findings->count; i++) PW_PUSH(witnesses, findings->items[i].witness);
  bool written = true;
  if (target->write_findings)
    written = target->write_findings(target, witnesses.items, witnesses.count, self->settings->out,
                                     error);
  else
    for (size_t i = 0; written && i < witnesses.count; i++)
      written = write_reproducer(self, witnesses.items[i], i + 1, error);
  const pw_witnesses *corpus = &self->result.corpus;
  if (written && self->options.want_corpus)
    written =
        target->write_corpus(target, corpus->items, corpus->count, self->settings->out, error);
  PW_RELEASE(witnesses);
  return written;
}

static void deliver(job *self, const pw_client *client) {
  pw_supervisor_lift_limits();
  pw_ledger *ledger = &self->analysis.ledger;
  if (pw_analysis_was_interrupted(&self->analysis))
    pw_ledger_warn(ledger, "interrupted: this is what had been found by then");
  pw_delivery delivery = {.document = make_document(self, &self->result, ledger)};
  /* Writing reproducers runs the front end again, and a crash there must not lose the result. */
  if (self->settings->out) pw_supervisor_save(delivery.document);
  pw_error out_error;
  if (!write_findings(self, &out_error)) delivery.out_error = &out_error;
  client->deliver(client->context, &delivery);
  json_decref(delivery.document);
}

bool pw_analyse_bugs(const pw_settings *settings, const pw_client *client, pw_error *error) {
  job self;
  start(&self, settings, client);
  bool has_result = prepare(&self, error) && analyse(&self, error);
  pw_analysis_progress(&self.analysis, NULL);
  if (has_result) deliver(&self, client);
  json_decref(self.baseline);
  json_decref(self.question);
  pw_bugs_free(&self.result);
  pw_subject_free(&self.subject);
  pw_user_inputs_free_corpus(&self.seeds);
  pw_ledger_free(&self.analysis.ledger);
  pw_ledger_free(&self.opening);
  PW_RELEASE(self.options.dictionary);
  pw_arena_free(&self.token_bytes);
  return has_result;
}
