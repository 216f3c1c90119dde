#include "library/analysis/worst.h"

#include "base/os/files.h"
#include "library/analysis/subject.h"
#include "library/analysis/user_inputs.h"
#include "library/supervisor/supervisor.h"
#include "report/document/document.h"
#include "report/document/inputs.h"
#include "report/document/worst.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const double DEFAULT_VERIFY_SECONDS = 1;

typedef struct job {
  const pw_settings *settings;
  pw_analysis analysis;
  pw_subject subject;
  pw_worst_options options;
  json_t *saved;  /* the result that --from names */
  pw_arena arena; /* for the lists of options that are taken from it */
  json_t *baseline;
  pw_texts corpus;
  pw_inputs given; /* what --input names */
  pw_worst_result result;
} job;

static bool read_cost(const char *unit, pw_cost *cost, pw_error *error) {
  static const char calls[] = "calls:";
  if (!unit || strcmp(unit, "instructions") == 0)
    *cost = (pw_cost){PW_COST_STEPS, NULL};
  else if (strcmp(unit, "bytes") == 0)
    *cost = (pw_cost){PW_COST_BYTES, NULL};
  else if (strncmp(unit, calls, strlen(calls)) == 0 && unit[strlen(calls)])
    *cost = (pw_cost){PW_COST_CALLS, unit + strlen(calls)};
  else
    return pw_error_set(error, "--cost takes instructions, calls:FUNCTION or bytes; not '%s'",
                        unit);
  return true;
}

static const char *saved_unit(const job *self) {
  return pw_json_string_at(json_object_get(self->saved, "cost"), "unit");
}

static bool read_saved(job *self, pw_error *error) {
  const char *path = self->settings->worst.from;
  self->saved = pw_document_read(path, "worst", error);
  if (!self->saved) return false;
  const json_t *learned = json_object_get(self->saved, "learned");
  if (!json_array_size(learned) && !json_object_size(learned))
    return pw_error_set(error, "%s: that run learned nothing to reuse; run without --from", path);
  if (!*pw_json_string_at(self->saved, "call") || !*saved_unit(self))
    return pw_error_set(error, "%s: the result lacks its `call` or its `cost.unit`", path);
  self->options.learned = learned;
  return true;
}

/* The saved call has the values of its named sizes written in. */
static bool take_saved_call(job *self, pw_error *error) {
  pw_named_sizes *sizes = &self->subject.sizes;
  self->subject.request.call = pw_json_string_at(self->saved, "call");
  const char *name;
  json_t *value;
  json_object_foreach(json_object_get(self->saved, "sizes"), name, value) {
    uint64_t saved = (uint64_t)json_integer_value(value);
    const pw_named_size *given = pw_named_sizes_use(sizes, name);
    if (!given)
      PW_PUSH(*sizes, (pw_named_size){name, saved, true});
    else if (given->value != saved)
      return pw_error_set(error, "%s: learned for %s=%" PRIu64 "; run without --from",
                          self->settings->worst.from, name, saved);
  }
  return true;
}

static pw_strings saved_strings(job *self, const char *name) {
  const json_t *list = json_object_get(json_object_get(self->saved, "start_up"), name);
  pw_strings texts = {.items = pw_arena_new(&self->arena, json_array_size(list), sizeof(char *))};
  for (size_t i = 0; i < json_array_size(list); i++)
    if (json_is_string(json_array_get(list, i)))
      texts.items[texts.count++] = json_string_value(json_array_get(list, i));
  return texts;
}

static void take_saved_start_up(job *self) {
  pw_beam_flags *flags = &self->subject.options.beam;
  if (flags->started.count || flags->setups.count) return;
  flags->started = saved_strings(self, "start");
  flags->setups = saved_strings(self, "setup");
  if (!flags->stubs.count) flags->stubs = saved_strings(self, "stub");
}

static bool same_but_for_spaces(const char *a, const char *b) {
  for (bool is_quoted = false;; a++, b++) {
    while (!is_quoted && isspace((unsigned char)*a)) a++;
    while (!is_quoted && isspace((unsigned char)*b)) b++;
    if (*a != *b || !*a) return *a == *b;
    is_quoted ^= *a == '"';
  }
}

static bool check_same(const job *self, const char *what, const char *saved, const char *asked,
                       pw_error *error) {
  json_t *as_saved = pw_json_text(asked);
  bool is_same = same_but_for_spaces(saved, json_string_value(as_saved));
  json_decref(as_saved);
  return is_same || pw_error_set(error, "%s: learned for the %s '%s', not '%s'; run without --from",
                                 self->settings->worst.from, what, saved, asked);
}

static bool check_saved(const job *self, pw_error *error) {
  return check_same(self, "call", pw_json_string_at(self->saved, "call"),
                    self->subject.target->call, error) &&
         check_same(self, "cost", saved_unit(self), self->subject.target->cost_unit, error);
}

static void show_progress(void *context, const char *activity) {
  pw_analysis_progress(&((const job *)context)->analysis, activity);
}

static json_t *make_document(const job *self, const pw_worst_result *result,
                             const pw_ledger *ledger, bool has_gaps) {
  const pw_settings *settings = self->settings;
  const pw_target *target = self->subject.target;
  pw_worst_question question = {.files = settings->files.items,
                                .file_count = settings->files.count,
                                .language = target ? target->language : NULL,
                                .call = target ? target->call : self->subject.request.call,
                                .cost_unit = target ? target->cost_unit : settings->worst.cost,
                                .size = self->options.size,
                                .seed = settings->seed,
                                .max_growth = self->options.max_growth,
                                .baseline = self->baseline,
                                .has_gaps = has_gaps};
  if (self->saved && !target) { /* `learned` is only valid with the saved call and unit */
    question.call = pw_json_string_at(self->saved, "call");
    question.cost_unit = saved_unit(self);
  }
  json_t *document = pw_report_worst(&question, result);
  /* --json may name the file that --from read, and a failed run must not lose what it held. */
  if (self->saved && !result->answer.found)
    json_object_set(document, "learned", json_object_get(self->saved, "learned"));
  pw_subject_describe(&self->subject, document);
  pw_analysis_stamp(&self->analysis, document, self->subject.compile_seconds, ledger);
  return document;
}

/* A provisional result is delivered only if the analysis never ends, so it counts as having a gap.
 */
static void save(void *context, const pw_worst_result *result, const pw_ledger *ledger) {
  json_t *document = make_document(context, result, ledger, true);
  pw_supervisor_save(document);
  json_decref(document);
}

static void start(job *self, const pw_settings *settings, const pw_client *client) {
  *self = (job){.settings = settings, .analysis = pw_analysis_start(settings, client)};
  self->subject = pw_subject_start(&self->analysis);
  self->subject.request.call = settings->worst.call;
  double verify_seconds = settings->worst.verify_seconds;
  self->options = (pw_worst_options){.size = settings->size,
                                     .seed = settings->seed,
                                     .jobs = pw_analysis_jobs(&self->analysis),
                                     .top = PW_MAX(settings->worst.top, 1),
                                     .verify_seconds = verify_seconds > 0 ? verify_seconds
                                                                          : DEFAULT_VERIFY_SECONDS,
                                     .cross_check = settings->cross_check,
                                     .want_smt = settings->worst.smt != NULL,
                                     .timeout = settings->timeout,
                                     .budget = settings->budget,
                                     .ledger = &self->analysis.ledger,
                                     .progress = show_progress,
                                     .save = pw_supervisor_is_watching() ? save : NULL,
                                     .context = self};
}

/* Checks all that can be checked without compiling. */
static bool prepare(job *self, pw_error *error) {
  const pw_settings *settings = self->settings;
  const char *method = settings->worst.method ? settings->worst.method : "auto";
  if (!pw_subject_choose_language(&self->subject, error)) return false;
  if (!settings->size && !settings->worst.input)
    return pw_error_set(error, "--size is missing: how large an input is wanted?");
  if (settings->worst.max_growth &&
      !pw_growth_read(settings->worst.max_growth, &self->options.max_growth))
    return pw_error_set(error,
                        "--max-growth takes 1, 'log n', n, 'n log n', n^K or exponential; not '%s'",
                        settings->worst.max_growth);
  if (settings->worst.input && (settings->worst.from || strcmp(method, "auto") != 0))
    return pw_error_set(error, "--input only measures, so it takes neither --from nor --method");
  if (settings->baseline && !settings->worst.max_growth)
    return pw_error_set(
        error, "--baseline accepts loops that exceed --max-growth, so it needs that option");
  if (settings->baseline &&
      !(self->baseline = pw_document_read(settings->baseline, "worst", error)))
    return false;
  if (settings->corpus && !pw_user_inputs_read_corpus(settings->corpus, &self->corpus, error))
    return false;
  self->options.corpus = self->corpus.items;
  self->options.corpus_count = self->corpus.count;
  if (settings->worst.from && !read_saved(self, error)) return false;
  if (self->saved && !settings->worst.call && !take_saved_call(self, error)) return false;
  if (self->saved) take_saved_start_up(self);
  const char *unit = self->saved && !settings->worst.cost ? saved_unit(self) : settings->worst.cost;
  /* The BEAM's default measure has no name as an option. */
  if (unit && !settings->worst.cost && strcmp(unit, "reductions") == 0) unit = NULL;
  return pw_worst_find_method(method, &self->options.method, error) &&
         read_cost(unit, &self->subject.request.cost, error) &&
         pw_analysis_prepare(&self->analysis, error);
}

static bool read_input(job *self, pw_error *error) {
  if (!pw_user_inputs_read(self->settings->worst.input, self->subject.target, self->settings->size,
                           &self->given, error))
    return false;
  self->options.input = &self->given;
  self->options.size = self->given.size;
  return true;
}

/* The whole input must fit in memory, as values and as JSON. A size at which the call makes no
 * sense passes here, since the analysis gives a better message for it. */
static bool check_room(const job *self, pw_error *error) {
  const size_t bytes_per_element = 48;
  pw_inputs inputs;
  pw_error ignored;
  if (!self->subject.target->describe ||
      !self->subject.target->describe(self->subject.target, self->options.size, &inputs, &ignored))
    return true;
  size_t elements = pw_inputs_elements(&inputs), needed = elements * bytes_per_element;
  return needed <= self->settings->budget.memory ||
         pw_error_set(error, "an input of %zu elements takes %zu MiB, past the limit of --memory",
                      elements, (needed >> 20) + 1);
}

static bool analyse(job *self, pw_error *error) {
  pw_ledger *ledger = &self->analysis.ledger;
  pw_error_set(&self->result.answer.why_not, "the analysis ended before it had made one");
  if (self->options.save) save(self, &self->result, ledger);
  if (!pw_subject_open(&self->subject, error)) return false;
  if (self->subject.target)
    return (!self->saved || check_saved(self, error)) &&
           (!self->settings->worst.input || read_input(self, error)) && check_room(self, error) &&
           pw_worst_run(self->subject.target, &self->options, &self->result, error);
  pw_error_set(&self->result.answer.why_not, "%s",
               pw_analysis_was_interrupted(&self->analysis)
                   ? "interrupted while compiling"
                   : "the time ran out while compiling; raise --timeout");
  pw_ledger_gap(ledger, PW_GAP_TIME, "no input: %s", self->result.answer.why_not.message);
  return true;
}

static bool write_input(const job *self, const pw_inputs *inputs, const char *folder,
                        pw_error *error) {
  return pw_files_make_folder(folder, error) && pw_report_input_files(inputs, folder, error) &&
         self->subject.target->write_reproducer(self->subject.target, inputs, folder, error);
}

static bool write_inner(const job *self, const pw_worst_answer *answer, const char *name,
                        size_t number, pw_error *error) {
  pw_text inner = {0};
  pw_text_format(&inner, "%s/%s%zu", self->settings->out, name, number);
  bool written = write_input(self, &answer->inputs, inner.bytes, error);
  pw_text_free(&inner);
  return written;
}

/* The inputs after the first go in folders named 2, 3..., and those of further loops in loop-2...
 */
static bool write_reproducers(const job *self, pw_error *error) {
  const pw_worst_result *result = &self->result;
  if (!self->settings->out || !result->answer.found) return true;
  bool written = write_input(self, &result->answer.inputs, self->settings->out, error);
  for (size_t i = 0; written && i < result->others.count; i++)
    written = write_inner(self, &result->others.items[i], "", i + 2, error);
  for (size_t i = 0; written && i < result->loop_answers.count; i++)
    written = write_inner(self, &result->loop_answers.items[i], "loop-", i + 2, error);
  return written;
}

static bool has_gaps(const pw_ledger *ledger) {
  for (size_t i = 0; i < pw_ledger_count(ledger); i++)
    if (pw_ledger_at(ledger, i).kind == PW_NOTE_GAP) return true;
  return false;
}

static void deliver(job *self, const pw_client *client) {
  pw_supervisor_lift_limits();
  pw_ledger *ledger = &self->analysis.ledger;
  const char *smt = self->settings->worst.smt;
  if (pw_analysis_was_interrupted(&self->analysis))
    pw_ledger_gap(ledger, PW_GAP_TIME, "interrupted: this is what had been found by then");
  if (smt && !self->result.answer.smt.size)
    pw_ledger_warn(ledger, "%s was not written: no path condition was solved", smt);
  pw_error out_error;
  bool written = write_reproducers(self, &out_error);
  pw_delivery delivery = {.document = make_document(self, &self->result, ledger, has_gaps(ledger)),
                          .smt =
                              smt && self->result.answer.smt.size ? &self->result.answer.smt : NULL,
                          .out_error = written ? NULL : &out_error};
  client->deliver(client->context, &delivery);
  json_decref(delivery.document);
}

bool pw_analyse_worst(const pw_settings *settings, const pw_client *client, pw_error *error) {
  job self;
  start(&self, settings, client);
  bool has_result = prepare(&self, error) && analyse(&self, error);
  pw_analysis_progress(&self.analysis, NULL);
  if (has_result) deliver(&self, client);
  pw_worst_free(&self.result);
  pw_inputs_free(&self.given);
  pw_user_inputs_free_corpus(&self.corpus);
  pw_subject_free(&self.subject);
  json_decref(self.saved);
  pw_arena_free(&self.arena);
  json_decref(self.baseline);
  pw_ledger_free(&self.analysis.ledger);
  return has_result;
}
