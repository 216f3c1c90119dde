#include "lang/php/state/runs/dispatch.h"

#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

/* What a run did at a dispatch. */
typedef struct decision {
  uint64_t group; /* a hash of the targets */
  uint32_t taken;
  uint32_t templates; /* how many were kept when a target's run first got here */
} decision;

/* A run repeats the first decisions of an earlier one, and then takes its target. */
typedef struct run {
  size_t first, count; /* in the log */
  decision last;
} run;

typedef struct pw_php_dispatcher {
  PW_VECTOR(decision) log; /* of all the runs so far, one after another */
  PW_VECTOR(run) waiting;
  size_t started;      /* of those */
  size_t first, known; /* the present run's part of the log, and how much of it is replayed */
  size_t made;         /* decisions of the present run */
  uint64_t skipped;    /* the count of skipped calls at its first decision */
  pw_map seen;         /* identities */
  PW_VECTOR(pw_php_unit *) templates;
} dispatcher;

void pw_php_free_dispatcher(pw_php *php) {
  dispatcher *self = php->dispatcher;
  if (!self) return;
  PW_RELEASE(self->log);
  PW_RELEASE(self->waiting);
  PW_RELEASE(self->templates);
  pw_map_free(&self->seen);
  free(self);
  php->dispatcher = NULL;
}

void pw_php_open_dispatcher(pw_php *php) {
  pw_php_free_dispatcher(php);
  php->dispatcher = pw_memory_new(1, sizeof *php->dispatcher);
}

void pw_php_rewind_dispatcher(pw_php *php) {
  dispatcher *self = php->dispatcher;
  if (!self) return;
  self->known = self->log.count - self->first;
  self->made = 0;
}

bool pw_php_has_dispatched(const pw_php *php) { return php->dispatcher && php->dispatcher->made; }

bool pw_php_is_in_target(const pw_php *php) {
  const dispatcher *self = php->dispatcher;
  for (size_t i = 0; self && i < self->made; i++)
    if (self->log.items[self->first + i].taken < PW_PHP_NO_TARGET) return true;
  return false;
}

uint32_t pw_php_count_targets(const pw_php *php) {
  return (uint32_t)php->dispatcher->waiting.count;
}

bool pw_php_next_target(pw_php *php) {
  dispatcher *self = php->dispatcher;
  if (self->started == self->waiting.count) return false;
  run next = self->waiting.items[self->started++];
  self->first = self->log.count;
  for (size_t i = 0; i < next.count; i++) {
    decision repeated = self->log.items[next.first + i];
    PW_PUSH(self->log, repeated);
  }
  next.last.templates = (uint32_t)self->templates.count;
  PW_PUSH(self->log, next.last);
  return true;
}

void pw_php_keep_template(pw_php *php, pw_php_unit *unit) {
  dispatcher *self = php->dispatcher;
  if (self && !(*pw_map_at(&self->seen, pw_php_key(unit, 'u')))++) PW_PUSH(self->templates, unit);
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

/* The rounds of a fixpoint stand for one another, so they must agree. NULL outside one. */
static const decision *earlier_round(const pw_php *php, uint64_t group) {
  const dispatcher *self = php->dispatcher;
  const decision *latest = self->made ? &self->log.items[self->first + self->made - 1] : NULL;
  return php->nesting.fixpoints && latest && latest->group == group ? latest : NULL;
}

/* Each target repeats the run so far, so a run that has used up its share starts none.
 * Nor does a library that has lost track since it dispatched, as in its handler of errors. */
static decision decide_anew(pw_php *php, const pw_php_target *targets, uint32_t count) {
  dispatcher *self = php->dispatcher;
  decision made = {group_of(targets, count), .taken = PW_PHP_MERGED};
  if (pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS)) return made;
  if (pw_php_is_in_library(php) && php->world->counts.skipped_calls != self->skipped) return made;
  for (uint32_t i = 0; i < count; i++)
    if (!(*pw_map_at(&self->seen, targets[i].identity))++) made.taken = PW_PHP_NO_TARGET;
  for (uint32_t i = 0; made.taken == PW_PHP_NO_TARGET && i < count; i++)
    PW_PUSH(self->waiting, (run){self->first, self->made, {made.group, .taken = i}});
  return made;
}

static uint32_t decide(pw_php *php, const pw_php_target *targets, uint32_t count) {
  dispatcher *self = php->dispatcher;
  if (!self || !pw_php_alive(php) || php->stack.is_ending || php->world->files.is_logging ||
      php->limits.is_cut)
    return PW_PHP_MERGED;
  const decision *earlier = earlier_round(php, group_of(targets, count));
  if (earlier && earlier->taken != PW_PHP_MERGED) {
    pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, "a loop that dispatches picks one target");
    pw_php_forbid_memos(php);
  }
  if (earlier) return earlier->taken;
  if (!self->made) self->skipped = php->world->counts.skipped_calls;
  if (self->made >= self->known) {
    decision made = decide_anew(php, targets, count);
    PW_PUSH(self->log, made);
  }
  decision made = self->log.items[self->first + self->made++];
  /* A replay can part from its run if the helper php fails in only one of them. */
  if (made.group != group_of(targets, count) || made.taken == PW_PHP_MERGED) return PW_PHP_MERGED;
  pw_php_forbid_memos(php);
  pw_php_doubt(php, "a dispatch, whose targets are run apart");
  if (made.taken == PW_PHP_NO_TARGET) return made.taken;
  for (uint32_t i = 0; i < made.templates; i++) declare_template(php, self->templates.items[i]);
  pw_php_renew_share(php);
  return made.taken;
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

uint32_t pw_php_choose_target(pw_php *php, const pw_php_target *targets, uint32_t count) {
  uint32_t taken =
      count < PW_TUNED(php_dispatch_targets) ? PW_PHP_MERGED : decide(php, targets, count);
  for (uint32_t i = 0; taken == PW_PHP_NO_TARGET && i < count; i++)
    end_where(php, targets[i].is_picked);
  if (taken >= count) return taken;
  end_other_paths(php, UINT32_MAX);
  end_where(php, pw_php_negate(php, targets[taken].is_picked));
  return taken;
}

void pw_php_choose_arrivals(pw_php *php, uint32_t since, uint64_t identity) {
  uint32_t taken = decide(php, &(pw_php_target){.identity = identity}, 1);
  if (taken == PW_PHP_NO_TARGET) end_arrivals(php, since, UINT32_MAX);
  if (taken) return;
  end_other_paths(php, since);
  pw_php_end_page(php);
}
