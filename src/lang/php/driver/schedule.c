#include "lang/php/driver/schedule.h"

#include "base/tunables.h"
#include "lang/php/builtin/library.h"
#include "lang/php/project/open.h"
#include "lang/php/run/prologue.h"

#include <string.h>

void pw_php_schedule_add(pw_php_schedule *schedule, const pw_php_file *file, size_t entry) {
  PW_PUSH(schedule->jobs, (pw_php_job){{.entry = file}, entry, pw_php_prologue_key(file)});
}

/* The outermost file that enough prologues include early, or NULL. `prologues` counts them by file.
 */
static const pw_php_bootstrap *best_include(const pw_php_early_includes *includes,
                                            pw_map *prologues) {
  uint64_t most = PW_TUNED(php_bootstrap_ways);
  for (size_t i = 0; i < includes->count; i++)
    most = PW_MAX(most, *pw_map_at(prologues, includes->items[i].file->index));
  for (size_t i = 0; i < includes->count; i++)
    if (*pw_map_at(prologues, includes->items[i].file->index) >=
        PW_MAX(most / PW_TUNED(php_bootstrap_minority), PW_TUNED(php_bootstrap_ways)))
      return &includes->items[i];
  return NULL;
}

static void add_flag(pw_php_schedule *schedule, pw_php_bootstrap *bootstrap, pw_php_flag flag) {
  for (size_t i = 0; i < bootstrap->flags.count; i++) {
    pw_php_flag *known = &bootstrap->flags.items[i];
    if (known->is_constant != flag.is_constant || strcmp(known->name, flag.name) != 0) continue;
    known->types |= flag.types;
    return;
  }
  flag.name = pw_arena_copy(&schedule->arena, flag.name, strlen(flag.name));
  PW_PUSH(bootstrap->flags, flag);
}

static const pw_php_bootstrap *add_bootstrap(pw_php_schedule *schedule,
                                             const pw_php_bootstrap *include,
                                             const pw_php_file *entry) {
  size_t at = 0;
  while (at < schedule->bootstraps.count && schedule->bootstraps.items[at]->file != include->file)
    at++;
  if (at == schedule->bootstraps.count) {
    pw_php_bootstrap *added = pw_arena_new(&schedule->arena, 1, sizeof *added);
    *added = (pw_php_bootstrap){.file = include->file, .entry = entry};
    PW_PUSH(schedule->bootstraps, added);
  }
  for (size_t i = 0; i < include->flags.count; i++)
    add_flag(schedule, schedule->bootstraps.items[at], include->flags.items[i]);
  return schedule->bootstraps.items[at];
}

static uint32_t rank_of(const pw_php_job *job) {
  return job->task.bootstrap ? job->task.bootstrap->file->index : UINT32_MAX;
}

static int compare_jobs(const void *left, const void *right) {
  const pw_php_job *a = left, *b = right;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return a->entry < b->entry ? -1 : 1;
}

/* Whether the job has the same prologue as the one before it. */
static bool follows(const pw_php_schedule *schedule, size_t at) {
  const pw_php_job *jobs = schedule->jobs.items;
  return at && at < schedule->jobs.count && jobs[at].key && jobs[at].key == jobs[at - 1].key;
}

/* Entry points with one prologue count once, and only the first is prescanned. */
static void plan(pw_php_schedule *schedule, pw_php_schedule *all, pw_php_program *program,
                 pw_budget *budget) {
  pw_php_job *jobs = all->jobs.items;
  size_t count = all->jobs.count;
  qsort(jobs, count, sizeof *jobs, compare_jobs);
  pw_php *worker = pw_php_new(program, &pw_php_standard_library);
  pw_php_early_includes *includes = pw_memory_new(count, sizeof *includes);
  pw_map prologues = {0};
  for (size_t i = 0; i < count && pw_budget_poll(budget) == PW_LIMIT_NONE; i++) {
    if (!follows(all, i)) pw_php_prescan(worker, jobs[i].task.entry, budget, &includes[i]);
    for (size_t j = 0; j < includes[i].count; j++)
      ++*pw_map_at(&prologues, includes[i].items[j].file->index);
  }
  for (size_t i = 0; i < count; i++) {
    const pw_php_bootstrap *include = best_include(&includes[i], &prologues);
    if (include) jobs[i].task.bootstrap = add_bootstrap(schedule, include, jobs[i].task.entry);
    if (follows(all, i)) jobs[i].task.bootstrap = jobs[i - 1].task.bootstrap;
    pw_php_drop_early_includes(&includes[i], 0);
    PW_RELEASE(includes[i]);
  }
  pw_map_free(&prologues);
  free(includes);
  pw_php_free(worker);
}

void pw_php_schedule_find_bootstraps(pw_php_schedule *schedule, pw_php_program *program,
                                     pw_budget *budget) {
  uint32_t count = pw_php_program_own_count(program);
  pw_php_schedule all = {0};
  for (uint32_t i = 0; i < count; i++) {
    const pw_php_file *file = pw_php_program_file(program, i);
    if (!file->error) pw_php_schedule_add(&all, file, i);
  }
  if (all.jobs.count) plan(schedule, &all, program, budget);
  const pw_php_bootstrap **by_file = pw_memory_new(count + 1, sizeof(const pw_php_bootstrap *));
  for (size_t i = 0; i < all.jobs.count; i++)
    by_file[all.jobs.items[i].entry] = all.jobs.items[i].task.bootstrap;
  for (size_t i = 0; i < schedule->jobs.count; i++) {
    pw_php_task *task = &schedule->jobs.items[i].task;
    if (!task->entry->is_named) task->bootstrap = by_file[task->entry->index];
  }
  free((void *)by_file);
  pw_php_schedule_free(&all);
}

bool pw_php_schedule_may_share(const pw_php_schedule *schedule, const pw_php_program *program) {
  if (pw_php_program_own_count(program) < PW_TUNED(php_prescan_entries)) return false;
  for (size_t i = 0; i < schedule->jobs.count; i++)
    if (!schedule->jobs.items[i].task.entry->is_named) return true;
  return false;
}

/* By bootstrap, and then the longest first, so that little is left to share at the end. */
static int compare_batches(const void *left, const void *right) {
  const pw_php_batch *a = left, *b = right;
  if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
  if (a->end - a->next != b->end - b->next) return a->end - a->next > b->end - b->next ? -1 : 1;
  return a->next < b->next ? -1 : 1;
}

void pw_php_schedule_arrange(pw_php_schedule *schedule) {
  pw_php_job *jobs = schedule->jobs.items;
  if (!jobs) return;
  /* A named entry point has other budgets, so it shares a prologue only with its like. */
  for (size_t i = 0; i < schedule->jobs.count; i++)
    if (jobs[i].key && jobs[i].task.entry->is_named) jobs[i].key ^= 2;
  qsort(jobs, schedule->jobs.count, sizeof *jobs, compare_jobs);
  for (size_t i = 0; i < schedule->jobs.count; i++) {
    if (!follows(schedule, i)) PW_PUSH(schedule->batches, (pw_php_batch){i, i, rank_of(&jobs[i])});
    PW_LAST(schedule->batches).end++;
    jobs[i].task.has_followers = follows(schedule, i + 1);
  }
  qsort(schedule->batches.items, schedule->batches.count, sizeof(pw_php_batch), compare_batches);
}

/* A worker stays with its batch, whose prologue it has already run. Only when there is no new batch
 * for its bootstrap does it join the longest of the others. */
static pw_php_batch *next_batch(pw_php_schedule *schedule, const pw_php_batch *own) {
  pw_php_batch *batches = schedule->batches.items, *longest = NULL;
  bool has_new = schedule->started_batches < schedule->batches.count;
  if (has_new && (!own || batches[schedule->started_batches].rank == own->rank))
    return &batches[schedule->started_batches++];
  for (pw_php_batch *other = batches; other < batches + schedule->started_batches; other++) {
    size_t fewest = longest   ? longest->end - longest->next
                    : has_new ? PW_TUNED(php_batch_to_join)
                              : 0;
    if (other->end - other->next > fewest && (!has_new || other->rank == own->rank))
      longest = other;
  }
  return longest || !has_new ? longest : &batches[schedule->started_batches++];
}

bool pw_php_schedule_take(pw_php_schedule *schedule, pw_php_batch **own, pw_php_job *job) {
  bool is_done = !*own || (*own)->next == (*own)->end;
  bool has_new = schedule->started_batches < schedule->batches.count;
  if (is_done && !has_new && schedule->reruns.count) {
    *job = PW_POP(schedule->reruns);
    return true;
  }
  if (is_done) *own = next_batch(schedule, *own);
  if (*own) *job = schedule->jobs.items[(*own)->next++];
  return *own;
}

void pw_php_schedule_put_back(pw_php_schedule *schedule, pw_php_job job) {
  job.task.bootstrap = NULL;
  job.task.has_followers = true;
  PW_PUSH(schedule->reruns, job);
}

void pw_php_schedule_free(pw_php_schedule *schedule) {
  for (size_t i = 0; i < schedule->bootstraps.count; i++)
    PW_RELEASE(schedule->bootstraps.items[i]->flags);
  PW_RELEASE(schedule->bootstraps);
  PW_RELEASE(schedule->jobs);
  PW_RELEASE(schedule->reruns);
  PW_RELEASE(schedule->batches);
  pw_arena_free(&schedule->arena);
}
