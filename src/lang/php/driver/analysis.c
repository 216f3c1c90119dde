#include "lang/php/driver/analysis.h"

#include "base/system.h"
#include "lang/php/builtin/library.h"
#include "lang/php/driver/schedule.h"
#include "page/printed.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
  WORKER_BYTES_PER_NODE = 1500,
  MIN_WORKER_BYTES = 8 << 20,
  MAX_WORKER_BYTES = 700 << 20,
  FEWEST_TO_SCOUT = 8
};

typedef struct crew {
  pw_php_program *program;
  const pw_php_survey_options *options;
  pw_php_analysis *survey;
  atomic_size_t next_file, done;
  pthread_mutex_t lock; /* for all that follows, and the survey's evidence */
  pthread_cond_t finished;
  unsigned jobs, running;
  unsigned finishing; /* workers that will take no more turns, but still hold memory */
  pw_php_plan plan;
} crew;

static bool is_over(crew *self, pw_budget *budget) {
  pw_limit limit = pw_budget_poll(budget);
  if (limit == PW_LIMIT_NONE) return false;
  pthread_mutex_lock(&self->lock);
  self->survey->limit = limit;
  pthread_mutex_unlock(&self->lock);
  return true;
}

static void finish_thread(crew *self) {
  pthread_mutex_lock(&self->lock);
  self->running--;
  pthread_cond_signal(&self->finished);
  pthread_mutex_unlock(&self->lock);
}

static void *parse_files(void *context) {
  crew *self = context;
  pw_budget budget = self->options->budget;
  for (size_t i; (i = self->next_file++) < self->survey->files.count && !is_over(self, &budget);) {
    self->survey->files.items[i].file = pw_php_program_file(self->program, (uint32_t)i);
    self->done++;
  }
  finish_thread(self);
  return NULL;
}

static void *find_bootstraps(void *context) {
  crew *self = context;
  pw_budget budget = self->options->budget;
  pw_php_plan_find_bootstraps(&self->plan, self->program, &budget);
  finish_thread(self);
  return NULL;
}

static bool take_turn(crew *self, pw_php_batch **own, pw_php_turn *turn) {
  pthread_mutex_lock(&self->lock);
  bool found = !self->survey->limit && pw_php_plan_take(&self->plan, own, turn);
  self->finishing += !found;
  pthread_mutex_unlock(&self->lock);
  return found;
}

static void mark_printed(void *context, uint32_t file, uint32_t literal) {
  const pw_php_analysis *survey = context;
  if (file >= survey->files.count) return;
  uint8_t *printed = survey->files.items[file].printed;
  if (printed && !__atomic_load_n(&printed[literal], __ATOMIC_RELAXED))
    __atomic_store_n(&printed[literal], 1, __ATOMIC_RELAXED);
}

static double thread_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run_entry(crew *self, pw_php *php, pw_php_turn taken, pw_budget *budget) {
  size_t number = taken.entry;
  const pw_php_survey_options *options = self->options;
  pw_php_entry_point *entry = &self->survey->entries.items[number];
  double started = thread_seconds();
  pw_php_outcome outcome = pw_php_run(php, &taken.task, budget);
  if (outcome.missed_bootstrap) {
    pthread_mutex_lock(&self->lock);
    pw_php_plan_put_back(&self->plan, taken);
    pthread_mutex_unlock(&self->lock);
    return;
  }
  pw_page_visit_printed(&outcome.model, mark_printed, self->survey);
  entry->state = PW_ENTRY_DONE;
  if (outcome.is_cut) entry->state = is_over(self, budget) ? PW_ENTRY_CUT : PW_ENTRY_WIDENED;
  entry->effort = outcome.effort;
  entry->seconds = thread_seconds() - started;
  if (options->visit) options->visit(options->context, number, &outcome.model, budget);
  entry->visit_seconds = thread_seconds() - started - entry->seconds;
  self->done++;
}

static const char *keep(crew *self, const char *text) {
  return pw_arena_copy(&self->survey->arena, text, strlen(text));
}

static void merge_evidence(crew *self, pw_php_file_result *seen, const pw_php_evidence *from) {
  pw_php_evidence *into = &seen->evidence;
  into->is_included |= from->is_included;
  into->is_fragment |= from->is_fragment;
  for (size_t i = 0; from->reached && i < seen->file->tree.literals.count; i++) {
    into->reached[i] |= from->reached[i];
    const char *name = from->lost_in ? from->lost_in[i] : NULL;
    if (name && (!into->lost_in[i] || strcmp(name, into->lost_in[i]) < 0))
      into->lost_in[i] = keep(self, name);
  }
  for (size_t i = 0; from->functions && i < seen->file->tree.node_count; i++)
    into->functions[i] |= from->functions[i];
}

static void add_unparsed(pw_php_analysis *survey, const pw_php_file *file) {
  if (!file->error) return;
  size_t at = survey->unparsed.count;
  while (at && strcmp(survey->unparsed.items[at - 1]->path, file->path) > 0) at--;
  if (at && survey->unparsed.items[at - 1] == file) return;
  PW_PUSH(survey->unparsed, file);
  const pw_php_file **place = survey->unparsed.items + at;
  memmove(place + 1, place, (survey->unparsed.count - 1 - at) * sizeof(const pw_php_file *));
  *place = file;
}

static void merge_worker(crew *self, pw_php *php) {
  pw_php_analysis *survey = self->survey;
  const char *warning = pw_php_library_warning(php);
  if (warning) survey->warning = keep(self, warning);
  for (uint32_t i = 0; pw_php_program_name(self->program, i); i++) {
    const pw_php_evidence *evidence = pw_php_evidence_of(php, i);
    if (!evidence) continue;
    if (i >= survey->files.count)
      add_unparsed(survey, pw_php_program_file(self->program, i));
    else if (survey->files.items[i].file)
      merge_evidence(self, &survey->files.items[i], evidence);
  }
  size_t count;
  const pw_php_note *notes = pw_php_notes(php, &count);
  for (size_t i = 0; i < count; i++) {
    pw_php_note note = notes[i];
    note.text = keep(self, pw_php_program_relative(self->program, note.text));
    PW_PUSH(survey->notes, note);
  }
}

/* Whether this worker should leave its memory to the others, before it runs out for all. One goes
 * at a time, and the last stays. */
static bool must_retire(crew *self) {
  size_t most = self->options->budget.memory / 6 * 5;
  if (!most || self->jobs == 1 || pw_system_resident_memory() < most) return false;
  pthread_mutex_lock(&self->lock);
  bool retires = self->running > 1 && !self->finishing;
  self->finishing += retires;
  pthread_mutex_unlock(&self->lock);
  return retires;
}

static void *run_entries(void *context) {
  crew *self = context;
  pw_budget budget = self->options->budget;
  pw_php *php = pw_php_new(self->program, &pw_php_standard_library);
  pw_php_batch *own = NULL;
  for (pw_php_turn taken; take_turn(self, &own, &taken);) {
    if (!is_over(self, &budget)) run_entry(self, php, taken, &budget);
    if (must_retire(self)) break;
  }
  pthread_mutex_lock(&self->lock);
  merge_worker(self, php);
  pthread_mutex_unlock(&self->lock);
  pw_php_free(php);
  pthread_mutex_lock(&self->lock);
  self->finishing--;
  self->running--;
  pthread_cond_signal(&self->finished);
  pthread_mutex_unlock(&self->lock);
  return NULL;
}

static void wait_with_progress(crew *self, const char *what, size_t total) {
  const long tick = 100000000, second = 1000000000;
  while (self->running) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + tick) / second;
    until.tv_nsec = (until.tv_nsec + tick) % second;
    if (!pthread_cond_timedwait(&self->finished, &self->lock, &until)) continue;
    char activity[80];
    snprintf(activity, sizeof activity, "%zu of %zu %s", (size_t)self->done, total, what);
    if (self->options->progress) self->options->progress(self->options->context, activity);
  }
}

/* Fewer threads than were asked for will do. */
static bool run_threads(crew *self, void *(*work)(void *), const char *what, size_t total,
                        pw_error *error) {
  size_t wanted = PW_MIN(total, self->jobs), started = 0;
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

static void prepare_evidence(pw_php_analysis *survey) {
  for (size_t i = 0; i < survey->files.count; i++) {
    pw_php_file_result *seen = &survey->files.items[i];
    if (!seen->file) continue;
    size_t literals = seen->file->tree.literals.count;
    seen->printed = pw_arena_new(&survey->arena, literals + 1, 1);
    seen->evidence.reached = pw_arena_new(&survey->arena, literals + 1, 1);
    seen->evidence.lost_in = pw_arena_new(&survey->arena, literals + 1, sizeof(char *));
    seen->evidence.functions = pw_arena_new(&survey->arena, seen->file->tree.node_count + 1, 1);
    add_unparsed(survey, seen->file);
  }
}

static void list_entries(crew *self) {
  pw_php_analysis *survey = self->survey;
  size_t count;
  const uint32_t *files = pw_php_program_entries(self->program, &count);
  for (size_t i = 0; i < count; i++) {
    PW_PUSH(survey->entries,
            (pw_php_entry_point){.file = files[i],
                                 .name = pw_php_program_name(self->program, files[i])});
    if (survey->limit) continue;
    const pw_php_file *file = pw_php_program_file(self->program, files[i]);
    add_unparsed(survey, file);
    if (file->error)
      PW_LAST(survey->entries).state = PW_ENTRY_UNPARSED;
    else
      pw_php_plan_add(&self->plan, file, i);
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

static void sort_notes(pw_php_analysis *survey) {
  pw_php_note *notes = survey->notes.items;
  if (!notes) return;
  qsort(notes, survey->notes.count, sizeof *notes, compare_notes);
  size_t kept = 1;
  for (size_t i = 1; i < survey->notes.count; i++)
    if (compare_notes(&notes[i], &notes[kept - 1])) notes[kept++] = notes[i];
  survey->notes.count = kept;
}

static size_t count_nodes(const pw_php_analysis *survey) {
  size_t nodes = 0;
  for (size_t i = 0; i < survey->files.count; i++)
    if (survey->files.items[i].file) nodes += survey->files.items[i].file->tree.node_count;
  return nodes;
}

/* A worker's memory grows with the code that an entry point can reach. */
static unsigned affordable_jobs(const pw_php_survey_options *options, size_t nodes) {
  size_t each = PW_MIN(nodes * WORKER_BYTES_PER_NODE + MIN_WORKER_BYTES, MAX_WORKER_BYTES);
  size_t memory = options->budget.memory;
  return memory ? (unsigned)PW_MIN(options->jobs, PW_MAX(memory / each, 1)) : options->jobs;
}

bool pw_php_analysis_run(pw_php_program *program, const pw_php_survey_options *options,
                         pw_php_analysis *survey, pw_error *error) {
  crew self = {.program = program,
               .options = options,
               .survey = survey,
               .jobs = options->jobs,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .finished = PTHREAD_COND_INITIALIZER};
  double started = pw_budget_now();
  for (uint32_t i = 0; i < pw_php_program_own_count(program); i++)
    PW_PUSH(survey->files, (pw_php_file_result){0});
  if (!run_threads(&self, parse_files, "files parsed", survey->files.count, error)) return false;
  survey->parse_seconds = pw_budget_now() - started;
  prepare_evidence(survey);
  list_entries(&self);
  size_t nodes = count_nodes(survey), count = self.plan.turns.count;
  self.jobs = affordable_jobs(options, nodes);
  bool ran = count < FEWEST_TO_SCOUT || run_threads(&self, find_bootstraps, "plans made", 1, error);
  pw_php_plan_arrange(&self.plan);
  ran = ran && run_threads(&self, run_entries, "entry points run", count, error);
  sort_notes(survey);
  pw_php_plan_free(&self.plan);
  return ran;
}

void pw_php_analysis_free(pw_php_analysis *survey) {
  PW_RELEASE(survey->entries);
  PW_RELEASE(survey->files);
  PW_RELEASE(survey->notes);
  PW_RELEASE(survey->unparsed);
  pw_arena_free(&survey->arena);
}

static const char *name_of(const void *program, uint32_t file) {
  return pw_php_program_name(program, file);
}

static uint32_t line_of(const void *program, uint32_t file, uint32_t number, uint32_t offset) {
  const pw_php_literal *literal = &pw_php_program_file(program, file)->tree.literals.items[number];
  uint32_t line = literal->line;
  if (literal->line_starts) {
    while (line < literal->end_line && literal->line_starts[line - literal->line] <= offset) line++;
    return line;
  }
  const char *at = literal->text.bytes, *end = at + PW_MIN(offset, literal->text.size);
  for (; line < literal->end_line && (at = memchr(at, '\n', (size_t)(end - at))); at++) line++;
  return line;
}

pw_page_sources pw_php_sources(const pw_php_program *program) {
  return (pw_page_sources){program, name_of, line_of};
}
