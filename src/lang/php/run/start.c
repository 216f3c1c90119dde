#include "lang/php/run/start.h"

#include "base/tunables.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/include.h"
#include "lang/php/machine/region.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/project/program.h"
#include "lang/php/run/prologue.h"
#include "lang/php/run/setup.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/names.h"
#include "lang/php/state/runs/checkpoint.h"
#include "lang/php/state/runs/dispatch.h"
#include "lang/php/state/variable.h"
#include "lang/php/summary/bootstrap.h"
#include "lang/php/value/value.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A copy of the state region. The values below `frozen` belong to it. */
typedef struct saved_state {
  uint64_t key; /* 0 if it is empty */
  PW_VECTOR(char) state;
  pw_php_status status;
  bool is_cut;
  char *frozen;
} saved_state;

struct pw_php_snapshots {
  const pw_php_bootstrap *bootstrap; /* that `base` is for, or NULL */
  saved_state base;     /* after the bootstrap was recorded; empty if that was not worth it */
  saved_state dispatch; /* before the statement in which the running entry point dispatches */
  saved_state prologue; /* after the latest shared prologue */
};

static void reset(pw_php *php, char *frozen, size_t preserved) {
  pw_php_reset_machine(php, frozen, preserved, php->snapshots->base.state.count);
}

static void start_afresh(pw_php *php, const pw_php_file *entry) {
  reset(php, php->memory.values.start, 0);
  php->memory.visited.count = 0;
  pw_php_new_world(php, entry);
}

static void save(pw_php *php, saved_state *snapshot, uint64_t key) {
  assert(!php->joins.count && !php->memo.began);
  snapshot->key = key;
  snapshot->status = php->status;
  snapshot->is_cut = php->limits.is_cut;
  snapshot->frozen = php->memory.values.next;
  snapshot->state.count = (size_t)(php->memory.state.next - php->memory.state.start);
  PW_RESERVE(snapshot->state, snapshot->state.count);
  memcpy(snapshot->state.items, php->memory.state.start, snapshot->state.count);
}

static void restore(pw_php *php, const saved_state *snapshot) {
  assert(snapshot->key);
  reset(php, snapshot->frozen,
        snapshot == &php->snapshots->dispatch ? pw_php_arm_checkpoint(php, snapshot->frozen) : 0);
  memcpy(pw_php_region_take(&php->memory.state, snapshot->state.count), snapshot->state.items,
         snapshot->state.count);
  php->memory.visited.count = PW_MIN(php->memory.visited.count, php->world->clock.next_id);
  php->status = snapshot->status;
  php->limits.is_cut = php->limits.has_said_cut = snapshot->is_cut;
  php->limits.start_effort = pw_php_effort(php);
  php->limits.start_charged = pw_php_charged_effort(php);
  pw_php_restart_precision(php);
}

static void change_bootstrap(pw_php *php, const pw_php_bootstrap *bootstrap) {
  php->snapshots->bootstrap = bootstrap;
  php->snapshots->base.key = php->snapshots->prologue.key = 0;
  PW_RELEASE(php->snapshots->base.state);
  PW_RELEASE(php->snapshots->prologue.state);
  if (!bootstrap) return;
  start_afresh(php, bootstrap->entry);
  pw_php_begin_bootstrap(php, bootstrap);
  if (pw_php_end_bootstrap(php, pw_php_include_file(php, bootstrap->file)))
    save(php, &php->snapshots->base, 1);
}

/* The world before the entry's first statement. */
static void begin(pw_php *php, const pw_php_file *entry, pw_php_frame *frame) {
  php->snapshots->prologue.key = 0;
  if (php->snapshots->base.key) {
    restore(php, &php->snapshots->base);
    pw_php_enter_folder(php, entry);
  } else {
    start_afresh(php, entry);
  }
  pw_php_enter_file(php, frame, pw_php_unit_of(php, entry));
  const pw_php_file *prepend = pw_php_program_deployment(php->program)->prepend;
  if (prepend) pw_php_include_file(php, prepend);
}

/* Whether the prologue asked for this file or for a name that it declares, and so would have gone
 * otherwise had it known them. */
static bool is_mentioned(pw_php *php, const pw_php_file *entry) {
  if (pw_php_find_named(php, pw_php_symbol_of(php, entry->path), PW_PHP_SPACE_INCLUDED))
    return true;
  const pw_php_ast *root = entry->tree.root;
  for (uint32_t i = 0; i < root->count; i++) {
    const pw_php_ast *node = root->children[i];
    if (node->kind != PW_PHP_AST_FUNCTION && node->kind != PW_PHP_AST_CLASS) continue;
    const pw_php_symbol *name = pw_php_intern_folded(php, node->text.bytes, node->text.size);
    if (pw_php_find_named(
            php, name, node->kind == PW_PHP_AST_CLASS ? PW_PHP_SPACE_CLASS : PW_PHP_SPACE_FUNCTION))
      return true;
  }
  return false;
}

static void reach_literals(pw_php_unit *unit, const pw_php_ast *node) {
  if (node && node->kind == PW_PHP_AST_STRING && node->literal != PW_PHP_NO_LITERAL)
    unit->evidence.reached[node->literal] = true;
  for (uint32_t i = 0; node && i < node->count; i++) reach_literals(unit, node->children[i]);
}

/* A snapshot copies the whole state, which on top of a bootstrap is large. */
static bool is_worth_sharing(const pw_php *php) {
  return pw_php_effort(php) - php->limits.start_effort >=
         PW_TUNED(php_prologue_effort) +
             php->snapshots->base.state.count / PW_TUNED(php_snapshot_bytes);
}

/* Runs or restores the prologue. False if this entry point cannot share it after all. */
static bool start_shared(pw_php *php, const pw_php_task *task, pw_php_frame *frame, uint32_t length,
                         uint64_t key) {
  const pw_php_file *entry = task->entry;
  if (php->snapshots->prologue.key == key) {
    restore(php, &php->snapshots->prologue);
  } else {
    begin(php, entry, frame);
    for (uint32_t i = 0; i < length; i++) pw_php_execute(php, entry->tree.root->children[i]);
    if (pw_php_missed_bootstrap(php)) return true;
    if (is_worth_sharing(php) && !pw_php_awaits_bootstrap(php) && !pw_php_has_dispatched(php)) {
      php->memory.frozen = php->memory.values.next;
      php->undo_log.count = 0;
      if (task->has_followers && !php->world->files.knows_entry)
        save(php, &php->snapshots->prologue, key);
    }
  }
  /* Each entry's frame binds its own variables, in memory of its own. */
  php->frame = NULL;
  pw_php_enter_file(php, frame, pw_php_unit_of(php, entry));
  for (uint32_t i = 0; i < length; i++) reach_literals(frame->unit, entry->tree.root->children[i]);
  return !is_mentioned(php, entry);
}

static uint32_t start_entry(pw_php *php, const pw_php_task *task, pw_php_frame *frame) {
  const pw_php_file *entry = task->entry;
  if (task->bootstrap != php->snapshots->bootstrap) change_bootstrap(php, task->bootstrap);
  uint64_t key;
  uint32_t length = php->early_includes ? 0 : pw_php_prologue_length(entry, &key);
  if (!length || !start_shared(php, task, frame, length,
                               pw_hash_mix(key, task->has_defaults + 2U * php->is_named) | 1)) {
    length = 0;
    begin(php, entry, frame);
  }
  php->limits.start_effort = pw_php_effort(php);
  php->limits.start_charged = pw_php_charged_effort(php);
  php->memo.forbidden_at = 0;
  pw_php_set(php, pw_php_named(php, pw_php_symbol_of(php, entry->path), PW_PHP_SPACE_INCLUDED),
             pw_php_true);
  pw_php_hoist(php);
  return length;
}

static bool may_jump(const pw_php_ast *node) {
  if (!node || node->kind == PW_PHP_AST_CLOSURE || node->kind >= PW_PHP_AST_FUNCTION) return false;
  for (uint32_t i = 0; i < node->count; i++)
    if (may_jump(node->children[i])) return true;
  return node->kind == PW_PHP_AST_RETURN || node->kind == PW_PHP_AST_GOTO ||
         node->kind == PW_PHP_AST_LABEL;
}

/* Runs the statements that the targets of a dispatch share, and saves the state after them. */
static uint32_t prepare_targets(pw_php *php, const pw_php_file *entry, uint32_t first) {
  const pw_php_ast *const *statements = entry->tree.root->children;
  uint32_t next = first, end = pw_php_statements_before_dispatch(php);
  php->limits.next_poll = 0;
  while (next < end && !may_jump(statements[next])) pw_php_execute(php, statements[next++]);
  if (!pw_php_is_later_run(php) || pw_php_has_dispatched(php) || php->limits.is_cut) return next;
  php->memory.frozen = php->memory.values.next;
  php->undo_log.count = 0;
  save(php, &php->snapshots->dispatch, next + 1);
  return next;
}

uint32_t pw_php_start(pw_php *php, const pw_php_task *task, pw_php_frame *frame) {
  if (!php->snapshots) php->snapshots = pw_memory_new(1, sizeof *php->snapshots);
  saved_state *shared = &php->snapshots->dispatch;
  php->entry = task->entry;
  php->has_defaults = task->has_defaults;
  php->is_named = task->entry->is_named && !php->early_includes;
  if (!pw_php_is_later_run(php)) {
    shared->key = 0;
    PW_RELEASE(shared->state);
  }
  uint32_t next =
      shared->key ? 0 : prepare_targets(php, task->entry, start_entry(php, task, frame));
  if (!shared->key) return next;
  /* The first target is restored too, so that all run alike. */
  restore(php, shared);
  pw_php_enter_file(php, frame, pw_php_unit_of(php, task->entry));
  return (uint32_t)shared->key - 1;
}

void pw_php_free_snapshots(pw_php *php) {
  if (!php->snapshots) return;
  PW_RELEASE(php->snapshots->base.state);
  PW_RELEASE(php->snapshots->prologue.state);
  PW_RELEASE(php->snapshots->dispatch.state);
  free(php->snapshots);
}
