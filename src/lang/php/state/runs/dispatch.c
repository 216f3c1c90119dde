#include "lang/php/state/runs/dispatch.h"

#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/open.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/state/output.h"
#include "lang/php/state/runs/checkpoint.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

/* A run takes the targets of its parent, and then its own. */
typedef struct run {
  size_t parent;
  uint32_t depth; /* how many targets it takes */
  uint64_t identity;
} run;

/* A costly side of an `if`, and the runs that its later sides have queued. */
typedef struct detour {
  const pw_php_ast *branch, *side;
  size_t first_run, end_run; /* the latter is 0 until the `if` is over */
} detour;

typedef struct pw_php_dispatcher {
  PW_VECTOR(run) runs; /* the first takes no target */
  size_t running;
  pw_map finders;         /* a target's identity -> 1 + the run that queued it */
  uint32_t statement;     /* of the entry point, in which the first dispatch was met */
  uint64_t shared_effort; /* the part of it that a checkpoint saves */
  PW_VECTOR(detour) detours;
  PW_VECTOR(pw_php_unit *) templates;
  pw_map kept; /* those */
} dispatcher;

void pw_php_free_dispatcher(pw_php *php) {
  dispatcher *self = php->dispatcher;
  pw_php_free_checkpoint(php);
  if (!self) return;
  PW_RELEASE(self->runs);
  PW_RELEASE(self->detours);
  PW_RELEASE(self->templates);
  pw_map_free(&self->finders);
  pw_map_free(&self->kept);
  free(self);
  php->dispatcher = NULL;
}

void pw_php_open_dispatcher(pw_php *php) {
  pw_php_free_dispatcher(php);
  php->dispatcher = pw_memory_new(1, sizeof *php->dispatcher);
  PW_PUSH(php->dispatcher->runs, (run){0});
}

bool pw_php_has_dispatched(const pw_php *php) { return php->world->route.has_dispatched; }

bool pw_php_is_in_target(const pw_php *php) { return php->world->route.taken; }

bool pw_php_is_lost_in_target(const pw_php *php, size_t matches) {
  return pw_php_is_in_target(php) && matches > PW_TUNED(php_merged_files) &&
         2 * matches > pw_php_program_own_count(php->program);
}

bool pw_php_has_taken_all(const pw_php *php) {
  return php->world->route.taken == php->dispatcher->runs.items[php->dispatcher->running].depth;
}

uint32_t pw_php_count_targets(const pw_php *php) {
  return (uint32_t)php->dispatcher->runs.count - 1;
}

bool pw_php_is_later_run(const pw_php *php) { return php->dispatcher && php->dispatcher->running; }

uint32_t pw_php_statements_before_dispatch(const pw_php *php) {
  return pw_php_is_later_run(php) ? php->dispatcher->statement : 0;
}

bool pw_php_next_target(pw_php *php) {
  return ++php->dispatcher->running < php->dispatcher->runs.count;
}

void pw_php_keep_template(pw_php *php, pw_php_unit *unit) {
  dispatcher *self = php->dispatcher;
  if (self && !(*pw_map_at(&self->kept, (uintptr_t)unit))++) PW_PUSH(self->templates, unit);
}

static void declare_template(pw_php *php, pw_php_unit *unit) {
  const pw_php_ast *root = unit->tree->root;
  for (uint32_t i = 0; i < root->count; i++) {
    const pw_php_ast *node = root->children[i];
    if (node->kind != PW_PHP_AST_CLASS) continue;
    pw_php_cell *cell = pw_php_named(
        php, pw_php_intern_folded(php, node->text.bytes, node->text.size), PW_PHP_SPACE_CLASS);
    if (cell->value == pw_php_absent) cell->value = pw_php_class_for(php, node, unit)->handle;
  }
}

static uint64_t group_of(const pw_php_target *targets, uint32_t count) {
  uint64_t group = count;
  for (uint32_t i = 0; i < count; i++) group = pw_hash_mix(group, targets[i].identity);
  return group;
}

/* The run on the way to the running one that has taken this many targets. */
static size_t ancestor(const dispatcher *self, uint32_t depth) {
  size_t at = self->running;
  while (self->runs.items[at].depth > depth) at = self->runs.items[at].parent;
  return at;
}

void pw_php_run_script_side(pw_php *php, const pw_php_ast *branch, const pw_php_ast *side,
                            void (*execute)(pw_php *, const pw_php_ast *)) {
  dispatcher *self = php->dispatcher;
  pw_php_route *route = &php->world->route;
  for (size_t i = 0; pw_php_is_later_run(php) && !route->taken && i < self->detours.count; i++) {
    const detour *one = &self->detours.items[i];
    if (one->side == side && one->first_run <= ancestor(self, 1) &&
        ancestor(self, 1) < one->end_run) {
      pw_php_end_page(php);
      return;
    }
  }
  uint64_t start = pw_php_effort(php);
  execute(php, side);
  uint64_t effort = pw_php_effort(php) - start;
  if (!self || self->running || route->has_dispatched || effort <= PW_TUNED(php_repeated_effort))
    return;
  PW_PUSH(self->detours, (detour){branch, side, self->runs.count, 0});
  route->statement_effort += effort;
  pw_php_renew_share(php);
}

void pw_php_close_script_branch(pw_php *php, const pw_php_ast *branch) {
  dispatcher *self = php->dispatcher;
  for (size_t i = 0; self && i < self->detours.count; i++)
    if (self->detours.items[i].branch == branch && !self->detours.items[i].end_run)
      self->detours.items[i].end_run = self->runs.count;
}

/* Each target repeats the statement of the entry point so far, but for a checkpoint. So in degraded
 * mode one that has cost much starts none. Nor does a library that has lost track since it
 * dispatched, as in its handler of errors, unless the targets surely are routes. */
static bool may_start_runs(const pw_php *php, bool are_routes) {
  const pw_php_world *world = php->world;
  if (!are_routes && pw_php_is_in_library(php) && world->route.has_dispatched &&
      world->counts.skipped_calls != world->route.skipped_calls)
    return false;
  const dispatcher *self = php->dispatcher;
  uint64_t shared = self->runs.count > 1 ? self->shared_effort
                    : php->stack.prefix  ? php->stack.prefix->effort
                                         : 0;
  return pw_php_affords_targets(php, shared);
}

static uint32_t queue_targets(pw_php *php, const pw_php_target *targets, uint32_t count) {
  dispatcher *self = php->dispatcher;
  size_t known = self->runs.count;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t *finder = pw_map_at(&self->finders, targets[i].identity);
    if (*finder) continue;
    *finder = self->running + 1;
    PW_PUSH(self->runs, (run){self->running, php->world->route.taken + 1, targets[i].identity});
  }
  if (known == 1) {
    self->statement = php->world->route.statement;
    self->shared_effort = php->stack.prefix ? php->stack.prefix->effort : 0;
    pw_php_plan_checkpoint(php);
  }
  return self->runs.count > known ? PW_PHP_NO_TARGET : PW_PHP_MERGED;
}

/* A run finds its target by its identity, so it need not repeat the run that queued it exactly. */
static uint32_t follow(const dispatcher *self, uint32_t taken, const pw_php_target *targets,
                       uint32_t count) {
  uint64_t wanted = self->runs.items[ancestor(self, taken + 1)].identity;
  size_t parent = ancestor(self, taken);
  uint32_t answer = PW_PHP_MERGED;
  for (uint32_t i = 0; i < count; i++) {
    if (targets[i].identity == wanted) return i;
    const uint64_t *finder = pw_map_find(&self->finders, targets[i].identity);
    if (finder && *finder == parent + 1) answer = PW_PHP_NO_TARGET;
  }
  return answer;
}

static void enter_target(pw_php *php) {
  dispatcher *self = php->dispatcher;
  php->world->route.identity = self->runs.items[ancestor(self, ++php->world->route.taken)].identity;
  for (size_t i = 0; i < self->templates.count; i++)
    declare_template(php, self->templates.items[i]);
  pw_php_renew_share(php);
}

static uint32_t decide(pw_php *php, const pw_php_target *targets, uint32_t count, bool are_routes) {
  dispatcher *self = php->dispatcher;
  pw_php_route *route = &php->world->route;
  if (!self || !pw_php_alive(php) || php->stack.is_ending || php->world->files.is_logging ||
      php->limits.is_cut)
    return PW_PHP_MERGED;
  uint64_t group = group_of(targets, count);
  /* The rounds of a fixpoint stand for one another, so they must agree. */
  if (php->nesting.fixpoints && route->group == group) {
    pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, "a loop that dispatches picks one target");
    pw_php_forbid_memos(php);
    return route->answer;
  }
  if (pw_php_lookup(php, PW_PHP_NAMES, group)) return PW_PHP_MERGED;
  uint32_t answer = route->taken < self->runs.items[self->running].depth
                        ? follow(self, route->taken, targets, count)
                    : may_start_runs(php, are_routes) ? queue_targets(php, targets, count)
                                                      : PW_PHP_MERGED;
  if (answer == PW_PHP_MERGED) return answer;
  pw_php_remember(php, PW_PHP_NAMES, group, pw_php_true);
  if (!route->has_dispatched) route->skipped_calls = php->world->counts.skipped_calls;
  route->has_dispatched = true;
  route->group = group;
  route->answer = answer;
  pw_php_forbid_memos(php);
  pw_php_doubt(php, "a dispatch, whose targets are run apart");
  if (answer != PW_PHP_NO_TARGET) enter_target(php);
  return answer;
}

static void end_where(pw_php *php, pw_php_condition condition) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, condition)) {
    pw_php_end_page(php);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

/* Ends the paths that arrived at open join points within these epochs. */
static void end_arrivals(pw_php *php, uint32_t since, uint32_t until) {
  for (pw_php_join_point *join = php->joins.items; join < php->joins.items + php->joins.count;
       join++) {
    for (size_t i = 0; i < join->arrivals.count; i++) {
      pw_php_arrival *arrival = &join->arrivals.items[i];
      if (arrival->has_exited || arrival->epoch < since || arrival->epoch >= until) continue;
      arrival->out = pw_php_extend(php, arrival->out, pw_php_end_of_page);
      arrival->has_exited = true;
    }
  }
}

/* The paths that had parted from this one by that epoch are the first run's. */
static void end_other_paths(pw_php *php, uint32_t until) {
  end_arrivals(php, 0, until);
  for (pw_php_join_point *join = php->joins.items; join < php->joins.items + php->joins.count;
       join++)
    join->is_last_side |= join->side != pw_php_always;
}

static uint32_t restrict_to(pw_php *php, const pw_php_target *targets, uint32_t count,
                            uint32_t taken) {
  for (uint32_t i = 0; taken == PW_PHP_NO_TARGET && i < count; i++)
    end_where(php, targets[i].is_picked);
  if (taken >= count) return taken;
  end_other_paths(php, UINT32_MAX);
  end_where(php, pw_php_negate(php, targets[taken].is_picked));
  return taken;
}

uint32_t pw_php_choose_target(pw_php *php, const pw_php_target *targets, uint32_t count) {
  return count < PW_TUNED(php_dispatch_targets)
             ? PW_PHP_MERGED
             : restrict_to(php, targets, count, decide(php, targets, count, false));
}

/* The one of these that the run has taken already, or none if each has a run of its own. */
static uint32_t taken_before(const pw_php *php, const pw_php_target *targets, uint32_t count) {
  const dispatcher *self = php->dispatcher;
  uint32_t answer = PW_PHP_NO_TARGET;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t depth = 1; depth <= php->world->route.taken; depth++)
      if (self->runs.items[ancestor(self, depth)].identity == targets[i].identity) return i;
    if (!pw_map_find(&self->finders, targets[i].identity)) answer = PW_PHP_MERGED;
  }
  return answer;
}

uint32_t pw_php_choose_route(pw_php *php, const pw_php_target *targets, uint32_t count) {
  uint32_t taken = decide(php, targets, count, true);
  if (taken != PW_PHP_MERGED || !pw_php_is_in_target(php) || !pw_php_alive(php))
    return restrict_to(php, targets, count, taken);
  taken = taken_before(php, targets, count);
  if (taken == PW_PHP_MERGED) return taken;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a request that has picked one route matches no other");
  pw_php_forbid_memos(php);
  for (uint32_t i = 0; taken == PW_PHP_NO_TARGET && i < count; i++)
    end_where(php, targets[i].is_picked);
  if (taken < count) end_where(php, pw_php_negate(php, targets[taken].is_picked));
  return taken;
}

void pw_php_choose_arrivals(pw_php *php, uint32_t since, uint64_t identity) {
  uint32_t taken = decide(php, &(pw_php_target){.identity = identity}, 1, false);
  if (taken == PW_PHP_NO_TARGET) end_arrivals(php, since, UINT32_MAX);
  if (taken) return;
  end_other_paths(php, since);
  pw_php_end_page(php);
}
