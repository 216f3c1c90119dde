/* `pathwise worst`: from options to a target, and from the analysis's result to its outputs. */
#include "report/document/worst.h"

#include "base/os/files.h"
#include "base/system.h"
#include "cli/commands.h"
#include "cli/deliver.h"
#include "library/analysis/languages.h"
#include "library/analysis/user_inputs.h"
#include "library/supervisor/supervisor.h"
#include "report/document/document.h"
#include "report/document/inputs.h"

#include <ctype.h>
#include <string.h>

typedef struct job {
  const pw_cli_options *options;
  const pw_language *language;
  pw_target_request request;
  pw_worst_options analysis;
  pw_ledger ledger;
  json_t *saved; /* the result that --from names */
  pw_target *target;
  pw_corpus corpus;
  pw_inputs given; /* what --input names */
  pw_worst_result result;
  double started, compile_seconds;
} job;

static bool read_method(const char *name, pw_method *method, pw_error *error) {
  pw_text known = {0};
  for (*method = PW_METHOD_AUTO; *method < PW_METHOD_BASELINE; ++*method) {
    if (strcmp(name, pw_worst_method_name(*method)) == 0) break;
    pw_text_format(&known, "%s%s", known.size ? ", " : "", pw_worst_method_name(*method));
  }
  bool is_known = *method < PW_METHOD_BASELINE ||
                  pw_error_set(error, "--method takes one of %s; not '%s'", known.bytes, name);
  pw_text_free(&known);
  return is_known;
}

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
  const char *path = self->options->from;
  self->saved = pw_document_read(path, "worst", error);
  if (!self->saved) return false;
  const json_t *learned = json_object_get(self->saved, "learned");
  if (!json_array_size(learned) && !json_object_size(learned))
    return pw_error_set(error, "%s: that run learned nothing to reuse; run without --from", path);
  if (!*pw_json_string_at(self->saved, "call") || !*saved_unit(self))
    return pw_error_set(error, "%s: the result lacks its `call` or its `cost.unit`", path);
  self->analysis.learned = learned;
  return true;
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
                                 self->options->from, what, saved, asked);
}

static bool check_saved(const job *self, pw_error *error) {
  return check_same(self, "call", pw_json_string_at(self->saved, "call"), self->target->call,
                    error) &&
         check_same(self, "cost", saved_unit(self), self->target->cost_unit, error);
}

static void show_progress(void *context, const char *activity) {
  pw_console_progress(activity, pw_budget_now() - ((const job *)context)->started);
}

static json_t *make_document(const job *self, const pw_worst_result *result,
                             const pw_ledger *ledger, bool has_gaps) {
  const pw_cli_options *options = self->options;
  const pw_target *target = self->target;
  pw_worst_question question = {.files = options->files.items,
                                .file_count = options->files.count,
                                .language = target ? target->language : NULL,
                                .call = target ? target->call : self->request.call,
                                .cost_unit = target ? target->cost_unit : options->cost,
                                .size = self->analysis.size,
                                .seed = options->seed,
                                .max_growth = self->analysis.max_growth,
                                .has_gaps = has_gaps};
  if (self->saved && !target) { /* what was learned stays with the question that it answers */
    question.call = pw_json_string_at(self->saved, "call");
    question.cost_unit = saved_unit(self);
  }
  json_t *document = pw_report_worst(&question, result);
  /* --json may name the file that --from read, and a failed run must not lose what it held. */
  if (self->saved && !result->found)
    json_object_set(document, "learned", json_object_get(self->saved, "learned"));
  pw_document_finish(document, self->compile_seconds, pw_budget_now() - self->started, ledger);
  return document;
}

/* It is delivered only if the analysis never ends, which is a gap. */
static void save(void *context, const pw_worst_result *result, const pw_ledger *ledger) {
  json_t *document = make_document(context, result, ledger, true);
  pw_supervisor_save(document);
  json_decref(document);
}

static void start(job *self, const pw_cli_options *options) {
  *self = (job){.options = options, .started = pw_budget_now()};
  self->request = pw_options_request(options, &self->ledger);
  self->analysis =
      (pw_worst_options){.size = options->size,
                         .seed = options->seed,
                         .jobs = options->jobs ? (unsigned)options->jobs : pw_system_cores(),
                         .top = options->top,
                         .verify_seconds = options->verify_seconds,
                         .cross_check = options->cross_check,
                         .want_smt = options->smt != NULL,
                         .budget = self->request.budget,
                         .ledger = &self->ledger,
                         .progress = show_progress,
                         .save = save,
                         .context = self};
}

/* Everything that can be refused without compiling. */
static bool prepare(job *self, pw_error *error) {
  const pw_cli_options *options = self->options;
  self->language = pw_languages_choose(&self->request, &self->options->language, error);
  if (!self->language) return false;
  if (!options->size && !options->input)
    return pw_error_set(error, "--size is missing: how large an input is wanted?");
  if (options->max_growth && !pw_growth_read(options->max_growth, &self->analysis.max_growth))
    return pw_error_set(error,
                        "--max-growth takes 1, 'log n', n, 'n log n', n^K or exponential; not '%s'",
                        options->max_growth);
  if (options->input && (options->from || strcmp(options->method, "auto") != 0))
    return pw_error_set(error, "--input only measures, so it takes neither --from nor --method");
  if (options->worst_corpus &&
      !pw_user_inputs_read_corpus(options->worst_corpus, &self->corpus, error))
    return false;
  self->analysis.corpus = self->corpus.items;
  self->analysis.corpus_count = self->corpus.count;
  if (options->from && !read_saved(self, error)) return false;
  if (self->saved && !options->call) self->request.call = pw_json_string_at(self->saved, "call");
  const char *unit = self->saved && !options->cost ? saved_unit(self) : options->cost;
  /* The BEAM's default measure has no name as an option. */
  if (unit && !options->cost && strcmp(unit, "reductions") == 0) unit = NULL;
  return read_method(options->method, &self->analysis.method, error) &&
         read_cost(unit, &self->request.cost, error) && pw_deliver_prepare(options, error);
}

static bool was_interrupted(const job *self) { return *self->request.budget.interrupted; }

static bool read_input(job *self, pw_error *error) {
  if (!pw_user_inputs_read(self->options->input, self->target, self->options->size, &self->given,
                           error))
    return false;
  self->analysis.method = PW_METHOD_INPUT;
  self->analysis.input = &self->given;
  self->analysis.size = self->given.size;
  return true;
}

/* The answer is held whole, as values and as JSON. A size that makes no sense is refused later. */
static bool check_room(const job *self, pw_error *error) {
  const size_t bytes_per_element = 48;
  pw_inputs inputs;
  pw_error ignored;
  if (!self->target->describe ||
      !self->target->describe(self->target, self->analysis.size, &inputs, &ignored))
    return true;
  size_t elements = pw_inputs_elements(&inputs), needed = elements * bytes_per_element;
  return needed <= self->request.budget.memory ||
         pw_error_set(error, "an input of %zu elements takes %zu MiB, past the limit of --memory",
                      elements, (needed >> 20) + 1);
}

/* False on bad input. Running out of time, even while compiling, is a result. */
static bool analyse(job *self, pw_error *error) {
  show_progress(self, "compiling");
  pw_error_set(&self->result.why_not, "the analysis ended before it had made one");
  save(self, &self->result, &self->ledger);
  double started = pw_budget_now();
  self->target = self->language->open(&self->request, &self->options->language, error);
  self->compile_seconds = pw_budget_now() - started;
  if (self->target)
    return (!self->saved || check_saved(self, error)) &&
           (!self->options->input || read_input(self, error)) && check_room(self, error) &&
           pw_worst_run(self->target, &self->analysis, &self->result, error);
  if (pw_budget_left(&self->request.budget) > 0) return false;
  pw_error_set(&self->result.why_not, "%s",
               was_interrupted(self) ? "interrupted while compiling"
                                     : "the time ran out while compiling; raise --timeout");
  pw_ledger_gap(&self->ledger, PW_GAP_TIME, "no input: %s", self->result.why_not.message);
  return true;
}

static bool write_smt(job *self) {
  const char *path = self->options->smt;
  if (!path) return true;
  if (self->result.smt.size) return pw_deliver_file(path, &self->result.smt);
  pw_ledger_warn(&self->ledger, "%s was not written: no path condition was solved", path);
  return true;
}

static bool write_input(const job *self, const pw_inputs *inputs, const char *folder,
                        pw_error *error) {
  return pw_files_make_folder(folder, error) && pw_report_input_files(inputs, folder, error) &&
         self->target->write_reproducer(self->target, inputs, folder, error);
}

/* The inputs after the first go in folders named 2, 3... */
static bool write_reproducers(const job *self) {
  const char *folder = self->options->out;
  if (!folder || !self->result.found) return true;
  pw_error error;
  bool written = write_input(self, &self->result.inputs, folder, &error);
  for (size_t i = 0; written && i < self->result.others.count; i++) {
    pw_text inner = {0};
    pw_text_format(&inner, "%s/%zu", folder, i + 2);
    written = write_input(self, &self->result.others.items[i].inputs, inner.bytes, &error);
    pw_text_free(&inner);
  }
  if (!written) pw_console_refuse(&error);
  return written;
}

static bool has_gaps(const pw_ledger *ledger) {
  for (size_t i = 0; i < pw_ledger_count(ledger); i++)
    if (pw_ledger_at(ledger, i).kind == PW_NOTE_GAP) return true;
  return false;
}

static pw_exit deliver(job *self) {
  pw_supervisor_lift_limits();
  if (was_interrupted(self))
    pw_ledger_gap(&self->ledger, PW_GAP_TIME, "interrupted: this is what had been found by then");
  bool written = write_smt(self);
  written &= write_reproducers(self);
  json_t *document = make_document(self, &self->result, &self->ledger, has_gaps(&self->ledger));
  written &= pw_deliver_document(self->options, document, pw_terminal_show_result);
  pw_exit status = pw_deliver_status(self->options, document);
  json_decref(document);
  return written ? status : PW_EXIT_BAD_INPUT;
}

static pw_exit run(const pw_cli_options *options) {
  job self;
  pw_error error;
  start(&self, options);
  bool has_result = prepare(&self, &error) && analyse(&self, &error);
  pw_console_progress(NULL, 0);
  pw_exit status = has_result ? deliver(&self) : pw_console_refuse(&error);
  pw_worst_free(&self.result);
  pw_inputs_free(&self.given);
  pw_user_inputs_free_corpus(&self.corpus);
  if (self.target) self.target->free(self.target);
  json_decref(self.saved);
  pw_ledger_free(&self.ledger);
  return status;
}

const pw_cli_command pw_cli_worst = {
    .name = "worst",
    .operands = "FILE... [--call CALL] --size N",
    .summary = "Find the slowest input of a given size, and verify it by running it.",
    .details =
        "CALL is a call as you would write it. An argument of the form\n"
        "`TYPE NAME[DIM]... [in LO..HI]` declares an input; TYPE is a C scalar type or\n"
        "`string`, and n is --size. A bare function name takes inputs from its signature.\n"
        "\nExamples:\n"
        "  pathwise worst sort.c --call 'sort(int a[n], n)' --size 1000000\n"
        "  pathwise worst graph.c --call 'paths(int w[n][n] in 1..100, n, 0)' --size 500\n"
        "  pathwise worst find.c --call 'find(string s[n], \"ab\")' --size 4096 --out slow\n"
        "  pathwise worst sort.c --call sort --size 100 --cost calls:swap --json a.json\n"
        "  pathwise worst sort.c --from a.json --size 100000\n"
        "  pathwise worst md.c --call 'parse(string s[n])' --size 10000 --max-growth n\n"
        "\nExit status: 0 an input was found; 1 it exceeds --max-growth; 2 bad usage or input;\n"
        "3 none was found, or --max-growth could not be judged.\n",
    .run = run};
