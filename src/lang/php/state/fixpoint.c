#include "lang/php/state/fixpoint.h"

#include "base/tunables.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

/* A loop-carried cell. A round starts with `entered`, which is `widened` materialized. A string
 * that is only appended to is `start`, then `body` repeated. */
typedef struct carried {
  pw_php_cell *cell;
  pw_php_value widened, entered;
  pw_php_value start, body;
} carried;

typedef struct fixpoint {
  PW_VECTOR(carried) cells;
  unsigned round;
  bool is_peeled;
  uint32_t first_local;
  bool is_stalled; /* it has no new coverage */
} fixpoint;

static unsigned last_round(const fixpoint *loop) {
  return loop->is_stalled ? PW_TUNED(php_gentle_rounds) : PW_TUNED(php_max_rounds);
}

static carried *carried_for(fixpoint *loop, pw_php_write write, uint32_t mark) {
  if (write.cell->mark == mark) return &loop->cells.items[write.cell->slot];
  write.cell->mark = mark;
  write.cell->slot = (uint32_t)loop->cells.count;
  PW_PUSH(loop->cells, (carried){.cell = write.cell, .entered = write.value});
  return &PW_LAST(loop->cells);
}

static pw_php_value appended(pw_php *php, const carried *one, pw_php_value value) {
  if (value->types != PW_TYPE_STRING || one->entered->types != PW_TYPE_STRING) return NULL;
  if (one->widened && !one->body) return NULL;
  if (!one->cell->is_appended &&
      !(value->flags & PW_PAGE_MARKUP && one->entered->flags & PW_PAGE_PRINTS))
    return NULL;
  return pw_php_suffix(php, value, one->entered);
}

/* Returns whether the cell's value at the end of the round was outside its widened value. */
static bool widen_cell(pw_php *php, const fixpoint *loop, carried *one) {
  pw_php_value value = one->cell->value, old = one->widened;
  if (pw_php_same(value, one->entered)) return false;
  pw_php_value suffix =
      loop->round <= PW_TUNED(php_gentle_rounds) + 1 ? appended(php, one, value) : NULL;
  if (suffix) {
    if (one->body && one->body->hash == suffix->hash) return false;
    if (!one->body) one->start = one->entered;
    one->body = suffix;
    one->widened = pw_php_extend(php, one->start,
                                 pw_php_group(php, PW_PAGE_REPEAT, suffix, loop->first_local));
    return true;
  }
  bool was_closed = old && !one->body;
  if (!was_closed) old = pw_php_abstract(php, old ? old : one->entered);
  one->body = NULL;
  one->widened = pw_php_widen(php, old, value,
                              loop->round < PW_TUNED(php_gentle_rounds) && !loop->is_stalled
                                  ? PW_TUNED(php_loop_strings)
                                  : 0);
  if (one->widened->hash == old->hash) return !was_closed && one->entered->newest;
  if (loop->round + 1 >= last_round(loop) && loop->round &&
      !(one->widened->flags & PW_PAGE_OBJECTS))
    one->widened = pw_php_abstract(
        php, pw_php_any_of(php, one->widened, PW_TYPE_DATA | (one->widened->types & PW_TYPE_ANY)));
  return true;
}

static bool widen_state(pw_php *php, fixpoint *loop, const pw_php_join_point *trial) {
  uint32_t mark = ++php->world->clock.marks;
  for (size_t i = 0; i < loop->cells.count; i++) {
    loop->cells.items[i].cell->mark = mark;
    loop->cells.items[i].cell->slot = (uint32_t)i;
  }
  for (size_t i = trial->mark; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    bool is_variable =
        write.cell->kind == PW_PHP_CELL_HEAP || write.cell->kind == PW_PHP_CELL_LOCAL;
    if (is_variable && write.cell->born < trial->opened && write.cell != &php->world->output.text)
      carried_for(loop, write, mark);
  }
  bool is_changed = false;
  for (size_t i = 0; i < loop->cells.count; i++)
    if (loop->cells.items[i].cell->kind != PW_PHP_CELL_WEAK)
      is_changed |= widen_cell(php, loop, &loop->cells.items[i]);
  return is_changed;
}

static void enter_round(pw_php *php, fixpoint *loop) {
  for (size_t i = 0; i < loop->cells.count; i++) {
    carried *one = &loop->cells.items[i];
    if (!one->widened) continue;
    one->entered = one->body ? one->widened : pw_php_materialize(php, one->widened);
    pw_php_set(php, one->cell, one->entered);
  }
}

static pw_php_value printed_since(pw_php *php, pw_php_value start) {
  pw_php_value out = php->world->output.text.value, printed = pw_php_suffix(php, out, start);
  return printed ? printed : pw_php_any_of(php, out, PW_TYPE_STRING);
}

/* Whether the first round changed a flag or a separator, as `$is_first = false` does. That round is
 * peeled off, so that the others know the flag. */
static bool should_peel(const pw_php *php, const pw_php_join_point *trial) {
  const unsigned flags = PW_TYPE_BOOL | PW_TYPE_STRING;
  if (pw_php_may_approximate(php, PW_PHP_UNPEELED_LOOPS)) return false;
  for (size_t i = trial->mark; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    pw_php_value now = write.cell->value;
    if (write.cell->kind != PW_PHP_CELL_FACT && write.cell->born < trial->opened &&
        !write.cell->is_appended && !write.cell->is_internal && write.value->types & flags &&
        now->types & flags && pw_php_is_constant(write.value) && pw_php_is_constant(now) &&
        now->hash != write.value->hash)
      return true;
  }
  return false;
}

/* Returns false if the round was rolled back, to be tried again. `printed` is what the one before
 * it printed. */
static bool try_round(pw_php *php, fixpoint *loop, pw_php_round *round, void *context,
                      pw_php_value *printed) {
  pw_php_world *world = php->world;
  size_t waiting = pw_php_count_waiting(php);
  uint64_t weak_changes = world->heap.weak_changes, generated = world->counts.generated;
  pw_php_join_point *trial = pw_php_open_join(php, PW_PHP_JOIN_PLAIN);
  loop->first_local = world->clock.next_id;
  pw_page_node *repeat = NULL;
  if (*printed != pw_php_empty_string) {
    repeat = pw_php_group(php, PW_PAGE_REPEAT, *printed, loop->first_local);
    repeat->newest = repeat->id;
    pw_php_set(php, &world->output.text, pw_php_extend(php, world->output.text.value, repeat));
  }
  pw_php_value start = world->output.text.value;
  enter_round(php, loop);
  round(php, context);
  /* A round that compiled code is peeled too, so that the state of the compiler is not widened. */
  if (pw_php_alive(php) && !loop->round && !loop->is_peeled &&
      (world->counts.generated != generated || should_peel(php, trial))) {
    loop->is_peeled = true;
    pw_php_close_join(php, trial, NULL);
    return try_round(php, loop, round, context, printed);
  }
  if (pw_php_alive(php)) {
    pw_php_value body = printed_since(php, start);
    loop->is_stalled = pw_php_is_stalled(php);
    bool is_changed =
        widen_state(php, loop, trial) || (!repeat && body != pw_php_empty_string) ||
        (repeat && body->flags & ~repeat->flags & PW_PAGE_EXITS) ||
        (world->heap.weak_changes != weak_changes && !loop->round && !loop->is_stalled);
    *printed = body;
    if (is_changed &&
        (loop->round < last_round(loop) ||
         (!repeat && body != pw_php_empty_string && loop->round < PW_TUNED(php_max_rounds)))) {
      pw_php_roll_back(php, trial);
      return false;
    }
    if (is_changed) pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a loop that did not settle");
    if (repeat) {
      repeat->group.body = body;
      repeat->group.end_local = world->clock.next_id;
    }
    pw_php_set(php, &world->output.text, start);
    if (pw_php_count_waiting(php) == waiting)
      pw_php_end_page(php);
    else
      php->status = PW_PHP_DEAD;
  }
  pw_php_close_join(php, trial, NULL);
  return true;
}

void pw_php_iterate(pw_php *php, pw_php_round *round, void *context) {
  fixpoint loop = {0};
  pw_php_value printed = pw_php_empty_string;
  if (!php->nesting.fixpoints++) php->nesting.outermost_fixpoint = php->world->clock.epoch;
  bool outer = php->nesting.is_library_loop;
  php->nesting.is_library_loop = pw_php_is_in_library(php);
  while (pw_php_alive(php) && !try_round(php, &loop, round, context, &printed)) loop.round++;
  php->nesting.is_library_loop = outer;
  php->nesting.fixpoints--;
  PW_RELEASE(loop.cells);
}

typedef struct free_round {
  pw_php_round *round;
  void *context;
  pw_php_join_point *end;
} free_round;

static void run_free_round(pw_php *php, void *context) {
  const free_round *loop = context;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_chance(php))) {
    pw_php_jump(php, loop->end, NULL);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
  loop->round(php, loop->context);
}

void pw_php_iterate_freely(pw_php *php, pw_php_round *round, void *context) {
  free_round loop = {round, context, pw_php_open_join(php, PW_PHP_JOIN_PLAIN)};
  pw_php_iterate(php, run_free_round, &loop);
  pw_php_close_join(php, loop.end, NULL);
}
