#include "lang/php/driver/analysis.h"

#include "base/os/parallel.h"
#include "base/system.h"
#include "base/tunables.h"
#include "lang/php/builtin/library.h"
#include "lang/php/driver/advice.h"
#include "lang/php/driver/schedule.h"
#include "lang/php/precision/limits.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/runs/session.h"
#include "page/printed.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct pool {
  pw_php_program *program;
  const pw_php_analysis_options *options;
  pw_php_analysis *analysis;
  atomic_size_t next_file, done;
  pthread_mutex_t lock; /* for all that follows, and the analysis's evidence */
  pthread_cond_t finished;
  unsigned workers, running;
  unsigned finishing; /* workers that will take no more jobs, but still hold memory */
  pw_php_schedule schedule;
  pw_php_session_store session;
} pool;

static bool is_out_of_budget(pool *self, pw_budget *budget) {
  pw_limit limit = pw_budget_poll(budget);
  if (limit == PW_LIMIT_NONE) return false;
  pthread_mutex_lock(&self->lock);
  self->analysis->limit = limit;
  pthread_mutex_unlock(&self->lock);
  return true;
}

static void finish_thread(pool *self) {
  pthread_mutex_lock(&self->lock);
  self->running--;
  pthread_cond_signal(&self->finished);
  pthread_mutex_unlock(&self->lock);
}

static void *parse_files(void *context) {
  pool *self = context;
  pw_budget budget = self->options->budget;
  for (size_t i;
       (i = self->next_file++) < self->analysis->files.count && !is_out_of_budget(self, &budget);) {
    self->analysis->files.items[i].file = pw_php_program_file(self->program, (uint32_t)i);
    self->done++;
  }
  finish_thread(self);
  return NULL;
}

static void *find_bootstraps(void *context) {
  pool *self = context;
  pw_budget budget = self->options->budget;
  pw_php_schedule_find_bootstraps(&self->schedule, self->program, &budget);
  finish_thread(self);
  return NULL;
}

static bool take_job(pool *self, pw_php_batch **own, pw_php_job *job) {
  pthread_mutex_lock(&self->lock);
  bool found = !self->analysis->limit && pw_php_schedule_take(&self->schedule, own, job);
  self->finishing += !found;
  pthread_mutex_unlock(&self->lock);
  return found;
}

typedef struct marking {
  const pw_php_analysis *analysis;
  pw_php *php;
} marking;

static void mark_printed(void *context, uint32_t file, uint32_t literal) {
  const marking *own = context;
  const pw_php_analysis *analysis = own->analysis;
  if (file >= analysis->files.count) {
    pw_php_evidence_of(own->php, file)->reached[literal] |= PW_PHP_PRINTED;
    return;
  }
  uint8_t *printed = analysis->files.items[file].printed;
  if (printed && !__atomic_load_n(&printed[literal], __ATOMIC_RELAXED))
    __atomic_store_n(&printed[literal], 1, __ATOMIC_RELAXED);
}

static void mark_unknown(void *context, const pw_page_node *unknown) {
  pw_php_note_printed_unknown(((const marking *)context)->php, unknown);
}

static void mark_session(pool *self) {
  const pw_php_session_store *session = &self->session;
  for (size_t i = 0; i < session->literals.count; i++) {
    const pw_php_stored_literal *stored = &session->literals.items[i];
    if (stored->file < self->analysis->files.count &&
        pw_php_is_stored_literal_printed(session, stored))
      mark_printed(&(marking){self->analysis, NULL}, stored->file, stored->literal);
  }
}

static double thread_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static pw_page_stop stop_of(pool *self, pw_php *php) {
  uint32_t file;
  const pw_php_ast *statement = pw_php_early_stop(php, &file);
  if (!statement) return (pw_page_stop){0};
  pw_text advice = {0};
  pw_php_advise(php, statement, &advice);
  pthread_mutex_lock(&self->lock);
  const char *kept = pw_arena_copy(&self->analysis->arena, advice.bytes, advice.size);
  pthread_mutex_unlock(&self->lock);
  pw_text_free(&advice);
  return (pw_page_stop){{pw_php_program_name(self->program, file), statement->line}, kept};
}

/* An entry point is in the worst state of its runs. */
static void take_model(pool *self, pw_php *php, size_t number, const pw_php_outcome *outcome,
                       pw_budget *budget) {
  pw_page_entry *entry = &self->analysis->entries.items[number];
  pw_page_visit_all_printed(&outcome->model, &php->memory.visited, mark_printed, mark_unknown,
                            &(marking){self->analysis, php});
  if (outcome->is_cut && (!outcome->needs_defaults || is_out_of_budget(self, budget)))
    entry->state = is_out_of_budget(self, budget) ? PW_PAGE_ENTRY_CUT : PW_PAGE_ENTRY_WIDENED;
  entry->steps += outcome->effort;
  entry->targets = pw_php_count_targets(php);
  double started = thread_seconds();
  if (self->options->visit)
    self->options->visit(self->options->context, number, &outcome->model, budget);
  entry->visit_seconds += thread_seconds() - started;
}

static void put_back(pool *self, pw_php_job job) {
  pthread_mutex_lock(&self->lock);
  pw_php_schedule_put_back(&self->schedule, job);
  pthread_mutex_unlock(&self->lock);
}

static void run_entry(pool *self, pw_php *php, pw_php_job taken, pw_budget *budget) {
  pw_page_entry *entry = &self->analysis->entries.items[taken.entry];
  double started = thread_seconds(), visited = entry->visit_seconds;
  pw_php_outcome outcome = pw_php_run(php, &taken.task, budget);
  if (outcome.missed_bootstrap) {
    put_back(self, taken);
    return;
  }
  if (!taken.task.has_defaults) {
    entry->state = PW_PAGE_ENTRY_DONE;
    if (!pw_php_count_targets(php)) entry->stop = stop_of(self, php);
  }
  bool is_repeated = outcome.needs_defaults;
  do take_model(self, php, taken.entry, &outcome, budget);
  while (entry->state != PW_PAGE_ENTRY_CUT && !is_repeated &&
         pw_php_run_target(php, &taken.task, budget, &outcome));
  entry->model_seconds += thread_seconds() - started - (entry->visit_seconds - visited);
  taken.task.has_defaults = true;
  if (is_repeated)
    put_back(self, taken);
  else
    self->done++;
}

static const char *keep(pool *self, const char *text) {
  return pw_arena_copy(&self->analysis->arena, text, strlen(text));
}

static void merge_evidence(pool *self, pw_php_file_result *result, const pw_php_evidence *from) {
  pw_php_evidence *into = &result->evidence;
  into->is_included |= from->is_included;
  into->is_fragment |= from->is_fragment;
  for (size_t i = 0; from->reached && i < result->file->tree.literals.count; i++) {
    into->reached[i] |= from->reached[i];
    const char *name = from->lost_in ? from->lost_in[i] : NULL;
    if (name && (!into->lost_in[i] || strcmp(name, into->lost_in[i]) < 0))
      into->lost_in[i] = keep(self, name);
  }
  for (size_t i = 0; from->functions && i < result->file->tree.node_count; i++)
    into->functions[i] |= from->functions[i];
}

static void add_unparsed(pw_php_analysis *analysis, const pw_php_file *file) {
  if (!file->error) return;
  size_t at = analysis->unparsed.count;
  while (at && strcmp(analysis->unparsed.items[at - 1]->path, file->path) > 0) at--;
  if (at && analysis->unparsed.items[at - 1] == file) return;
  PW_PUSH(analysis->unparsed, file);
  const pw_php_file **place = analysis->unparsed.items + at;
  memmove(place + 1, place, (analysis->unparsed.count - 1 - at) * sizeof(const pw_php_file *));
  *place = file;
}

static void merge_worker(pool *self, pw_php *php) {
  pw_php_analysis *analysis = self->analysis;
  const char *warning = pw_php_library_warning(php);
  if (warning) analysis->warning = keep(self, warning);
  for (uint32_t i = 0; pw_php_program_name(self->program, i); i++) {
    const pw_php_evidence *evidence = pw_php_evidence_of(php, i);
    if (!evidence) continue;
    const pw_php_file *file = pw_php_program_file(self->program, i);
    if (file->is_text)
      pw_php_texts_add(&analysis->texts, file, evidence);
    else if (i >= analysis->files.count)
      add_unparsed(analysis, file);
    else if (analysis->files.items[i].file)
      merge_evidence(self, &analysis->files.items[i], evidence);
  }
  size_t count;
  const pw_php_note *notes = pw_php_notes(php, &count);
  for (size_t i = 0; i < count; i++) {
    pw_php_note note = notes[i];
    note.text = keep(self, pw_php_program_relative(self->program, note.text));
    PW_PUSH(analysis->notes, note);
  }
}

/* Whether this worker should leave its memory to the others, before it runs out for all. One goes
 * at a time, and the last stays. */
static bool must_retire(pool *self) {
  size_t most = self->options->budget.memory / 100 * PW_TUNED(php_retiring_memory);
  if (!most || self->workers == 1 || pw_system_resident_memory() < most) return false;
  pthread_mutex_lock(&self->lock);
  bool retires = self->running > 1 && !self->finishing;
  self->finishing += retires;
  pthread_mutex_unlock(&self->lock);
  return retires;
}

static void *run_entries(void *context) {
  pool *self = context;
  pw_budget budget = self->options->budget;
  pw_php *php = pw_php_new(self->program, &pw_php_standard_library);
  pw_php_session_store session = {.shows_stores = self->options->shows_stores};
  php->session = &session;
  pw_php_batch *own = NULL;
  for (pw_php_job taken; take_job(self, &own, &taken);) {
    if (!is_out_of_budget(self, &budget)) run_entry(self, php, taken, &budget);
    if (must_retire(self)) break;
  }
  pthread_mutex_lock(&self->lock);
  merge_worker(self, php);
  pw_php_merge_sessions(&self->session, &session);
  pthread_mutex_unlock(&self->lock);
  pw_php_free_session(&session);
  pw_php_free(php);
  pthread_mutex_lock(&self->lock);
  self->finishing--;
  self->running--;
  pthread_cond_signal(&self->finished);
  pthread_mutex_unlock(&self->lock);
  return NULL;
}

static void wait_with_progress(pool *self, const char *what, size_t total) {
  enum { TICK_MILLISECONDS = 100 };
  while (self->running) {
    if (pw_parallel_wait(&self->finished, &self->lock, TICK_MILLISECONDS)) continue;
    char activity[80];
    snprintf(activity, sizeof activity, "%zu of %zu %s", (size_t)self->done, total, what);
    if (self->options->progress) self->options->progress(self->options->context, activity);
  }
}

/* Fewer threads than were asked for will do. */
static bool run_threads(pool *self, void *(*work)(void *), const char *what, size_t total,
                        pw_error *error) {
  size_t wanted = PW_MIN(total, self->workers), started = 0;
  pthread_t *threads = pw_memory_new(wanted + 1, sizeof(pthread_t));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, PW_PHP_STACK);
  self->done = 0;
  pthread_mutex_lock(&self->lock);
  int fault = 0;
  while (started < wanted && !(fault = pthread_create(&threads[started], &attributes, work, self)))
    started++;
  self->running = (unsigned)started;
  wait_with_progress(self, what, total);
  pthread_mutex_unlock(&self->lock);
  for (size_t i = 0; i < started; i++) pthread_join(threads[i], NULL);
  pthread_attr_destroy(&attributes);
  free(threads);
  return started || !wanted || pw_error_set(error, "cannot start a thread: %s", strerror(fault));
}

static void prepare_evidence(pw_php_analysis *analysis) {
  for (size_t i = 0; i < analysis->files.count; i++) {
    pw_php_file_result *result = &analysis->files.items[i];
    if (!result->file) continue;
    size_t literals = result->file->tree.literals.count;
    result->printed = pw_arena_new(&analysis->arena, literals + 1, 1);
    result->evidence.reached = pw_arena_new(&analysis->arena, literals + 1, 1);
    result->evidence.lost_in = pw_arena_new(&analysis->arena, literals + 1, sizeof(char *));
    result->evidence.functions =
        pw_arena_new(&analysis->arena, result->file->tree.node_count + 1, 1);
    add_unparsed(analysis, result->file);
  }
}

static void list_entries(pool *self) {
  pw_php_analysis *analysis = self->analysis;
  size_t count;
  const uint32_t *files = pw_php_program_entries(self->program, &count);
  for (size_t i = 0; i < count; i++) {
    PW_PUSH(
        analysis->entries,
        (pw_page_entry){.file = files[i], .name = pw_php_program_name(self->program, files[i])});
    if (analysis->limit) continue;
    const pw_php_file *file = pw_php_program_file(self->program, files[i]);
    add_unparsed(analysis, file);
    if (file->error)
      PW_LAST(analysis->entries).state = PW_PAGE_ENTRY_UNPARSED;
    else
      pw_php_schedule_add(&self->schedule, file, i);
  }
}

static int compare_notes(const void *left, const void *right) {
  const pw_php_note *a = left, *b = right;
  if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
  int order = strcmp(a->text, b->text);
  if (order) return order;
  if (a->file != b->file) return a->file < b->file ? -1 : 1;
  return (a->line > b->line) - (a->line < b->line);
}

static void sort_notes(pw_php_analysis *analysis) {
  pw_php_note *notes = analysis->notes.items;
  if (!notes) return;
  qsort(notes, analysis->notes.count, sizeof *notes, compare_notes);
  size_t kept = 1;
  for (size_t i = 1; i < analysis->notes.count; i++)
    if (compare_notes(&notes[i], &notes[kept - 1])) notes[kept++] = notes[i];
  analysis->notes.count = kept;
}

static size_t count_nodes(const pw_php_analysis *analysis) {
  size_t nodes = 0;
  for (size_t i = 0; i < analysis->files.count; i++)
    if (analysis->files.items[i].file) nodes += analysis->files.items[i].file->tree.node_count;
  return nodes;
}

/* A worker's memory grows with the code that an entry point can reach. */
static unsigned affordable_jobs(const pw_php_analysis_options *options, size_t nodes) {
  size_t each =
      PW_MIN(nodes * PW_TUNED(php_worker_node_memory) + (PW_TUNED(php_least_worker_memory) << 20),
             PW_TUNED(php_max_memory) << 20);
  size_t memory = options->budget.memory;
  return memory ? (unsigned)PW_MIN(options->jobs, PW_MAX(memory / each, 1)) : options->jobs;
}

bool pw_php_analysis_run(pw_php_program *program, const pw_php_analysis_options *options,
                         pw_php_analysis *analysis, pw_error *error) {
  pool self = {.program = program,
               .options = options,
               .analysis = analysis,
               .workers = options->jobs,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .finished = PTHREAD_COND_INITIALIZER};
  double started = pw_budget_now();
  for (uint32_t i = 0; i < pw_php_program_own_count(program); i++)
    PW_PUSH(analysis->files, (pw_php_file_result){0});
  if (!run_threads(&self, parse_files, "files parsed", analysis->files.count, error)) return false;
  analysis->parse_seconds = pw_budget_now() - started;
  prepare_evidence(analysis);
  list_entries(&self);
  size_t nodes = count_nodes(analysis), count = self.schedule.jobs.count;
  self.workers = affordable_jobs(options, nodes);
  bool ran = !pw_php_schedule_may_share(&self.schedule, program) ||
             run_threads(&self, find_bootstraps, "plans made", 1, error);
  pw_php_schedule_arrange(&self.schedule);
  ran = ran && run_threads(&self, run_entries, "entry points run", count, error);
  sort_notes(analysis);
  mark_session(&self);
  pw_php_free_session(&self.session);
  pw_php_texts_conclude(&analysis->texts, program);
  pw_php_schedule_free(&self.schedule);
  return ran;
}

void pw_php_analysis_free(pw_php_analysis *analysis) {
  PW_RELEASE(analysis->entries);
  PW_RELEASE(analysis->files);
  PW_RELEASE(analysis->notes);
  PW_RELEASE(analysis->unparsed);
  pw_php_texts_free(&analysis->texts);
  pw_arena_free(&analysis->arena);
}
