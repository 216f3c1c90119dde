#include "worst/methods/discover.h"

#include "base/os/parallel.h"
#include "base/tunables.h"
#include "worst/core/effort.h"
#include "worst/methods/table.h"

#include <math.h>
#include <string.h>

enum { THREAD_STACK = 16 << 20 };

/* The work of the methods of one name, with its own copies of all that it writes to. */
typedef struct task {
  const char *name;
  pw_worst_context context;
  pw_ledger ledger;
  pw_proposals proposals;
} task;

typedef struct discovery {
  const pw_worst_context *context;
  pw_budget limit;       /* of all stages, so that the race has time however slow the machine is */
  PW_VECTOR(task) tasks; /* in the order of the table */
} discovery;

static bool discovers(const pw_worst_context *context, const pw_method *method) {
  return method->role == PW_METHOD_SELECTABLE && method->discover &&
         (pw_method_is_wanted(context, method) ||
          (method->feeds && pw_method_is_wanted(context, method->feeds)));
}

static void plan(discovery *self) {
  for (const pw_method *const *method = pw_methods; *method; method++) {
    bool is_new = discovers(self->context, *method);
    for (size_t i = 0; i < self->tasks.count; i++)
      is_new &= strcmp(self->tasks.items[i].name, (*method)->name) != 0;
    if (is_new) PW_PUSH(self->tasks, (task){.name = (*method)->name});
  }
}

/* The first task borrows the caller's executor, which would otherwise be idle. */
static void run_task(const discovery *self, task *work, unsigned worker) {
  const pw_worst_context *caller = self->context;
  pw_worst_context *context = &work->context;
  *context = (pw_worst_context){.target = caller->target,
                                .options = caller->options,
                                .ledger = &work->ledger,
                                .is_quiet = worker != 0};
  pw_worst_open_context(context, work == self->tasks.items ? caller->executor : NULL);
  context->stage_limit = self->limit;
  for (const pw_method *const *method = pw_methods; *method; method++)
    if (strcmp((*method)->name, work->name) == 0 && discovers(context, *method))
      (*method)->discover(context, &work->proposals);
  pw_worst_close_context(context);
}

/* The build is needed whatever the tasks find, and cannot be cut short. If it fails, it fails again
 * later and is reported. The last task may use all the time that is left, so it starts first on
 * several threads, and last on one. */
static void run_job(void *data, unsigned worker, size_t index) {
  const discovery *self = data;
  const pw_worst_context *caller = self->context;
  size_t last = self->tasks.count - 1;
  bool is_parallel = caller->options->jobs > 1;
  if (index == is_parallel)
    caller->target->prepare_real(caller->target, &caller->options->budget, &(pw_error){0});
  else
    run_task(self,
             &self->tasks.items[!index        ? last
                                : is_parallel ? last + 1 - index
                                              : index - 1],
             worker);
}

static void merge(pw_worst_context *context, task *done, pw_proposals *all) {
  pw_proposals *found = &done->proposals;
  for (size_t i = 0; i < found->recipes.count; i++) PW_PUSH(all->recipes, found->recipes.items[i]);
  found->recipes.count = 0;
  for (size_t i = 0; i < found->samples.count; i++)
    pw_cost_points_add(&all->samples, found->samples.items[i]);
  /* Later methods sample larger sizes, so their reason says more. */
  if (found->why_none.message[0]) all->why_none = found->why_none;
  if (found->search.runs) all->search = found->search;
  all->fitting_seconds = PW_MAX(all->fitting_seconds, found->fitting_seconds);
  pw_ledger_merge(context->ledger, &done->ledger);
  pw_worst_add_counts(context, &done->context.solver_counts);
  pw_proposals_free(found);
  pw_ledger_free(&done->ledger);
}

void pw_discover_recipes(pw_worst_context *context, pw_proposals *proposals) {
  discovery self = {.context = context,
                    .limit =
                        pw_effort_budget(context, PW_TUNED(worst_discovery_time_share), INFINITY)};
  plan(&self);
  if (self.tasks.count)
    pw_parallel_run(self.tasks.count + 1, context->options->jobs, THREAD_STACK, run_job, &self);
  for (size_t i = 0; i < self.tasks.count; i++) merge(context, &self.tasks.items[i], proposals);
  PW_RELEASE(self.tasks);
}
