#include "lang/php/state/join.h"

#include "base/tunables.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"

#include <assert.h>
#include <stdlib.h>

void pw_php_make_joins(pw_php *php) {
  php->joins.items = pw_memory_new(PW_PHP_MAX_JOINS, sizeof *php->joins.items);
}

void pw_php_free_joins(pw_php *php) {
  for (uint32_t i = 0; i < php->joins.used; i++) {
    PW_RELEASE(php->joins.items[i].arrivals);
    PW_RELEASE(php->joins.items[i].writes);
  }
  free(php->joins.items);
  PW_RELEASE(php->joins.merged);
}

/* Whether the cell is a local of a function that was called after the join point was opened, and so
 * ends before it. */
static bool is_gone(const pw_php_join_point *join, const pw_php_cell *cell) {
  return cell->kind == PW_PHP_CELL_LOCAL && cell >= join->locals_top;
}

static void start(pw_php *php, pw_php_join_point *join) {
  join->mark = php->undo_log.count;
  join->outer_horizon = php->world->clock.horizon;
  join->opened = pw_php_new_horizon(php);
  join->is_forked = true;
}

pw_php_join_point *pw_php_open_join(pw_php *php, pw_php_join_kind kind) {
  assert(php->joins.count < PW_PHP_MAX_JOINS);
  pw_php_join_point *join = &php->joins.items[php->joins.count++];
  php->joins.used = PW_MAX(php->joins.used, php->joins.count);
  if (php->joins.count > PW_PHP_MAX_JOINS / 2) php->limits.is_cut = true;
  join->kind = kind;
  join->frame = php->frame;
  join->node = NULL;
  join->locals_top = php->stack.locals_top;
  join->side = join->untaken = pw_php_always;
  join->is_forked = join->is_settled = join->is_last_side = false;
  join->result = join->held = NULL;
  join->arrivals.count = join->writes.count = 0;
  if (kind != PW_PHP_JOIN_BRANCH) start(php, join);
  return join;
}

static void arrive(pw_php *php, pw_php_join_point *join, pw_php_condition guard,
                   pw_php_value result) {
  assert(join->is_forked && php->status != PW_PHP_DEAD);
  pw_php_world *world = php->world;
  pw_php_arrival arrival = {guard,
                            result,
                            world->output.text.value,
                            (uint32_t)join->writes.count,
                            0,
                            world->clock.epoch,
                            php->status == PW_PHP_EXITED};
  if (!arrival.has_exited) {
    uint32_t mark = ++world->clock.marks;
    world->output.text.mark = mark;
    for (size_t i = join->mark; i < php->undo_log.count; i++) {
      pw_php_cell *cell = php->undo_log.items[i].cell;
      if (is_gone(join, cell) || cell->mark == mark) continue;
      cell->mark = mark;
      PW_PUSH(join->writes, (pw_php_write){cell, cell->value});
    }
    arrival.count = (uint32_t)join->writes.count - arrival.first;
    pw_php_spend(php, 2 + (php->undo_log.count - join->mark) / 8);
  }
  PW_PUSH(join->arrivals, arrival);
}

static void undo_weakly(pw_php *php, pw_php_write write) {
  pw_php_set(php, write.cell, write.value);
  PW_PUSH(php->weak_log, (pw_php_weak_change){PW_PHP_STRONG_VALUE, write.cell, write.value});
}

/* Undoes the writes since `mark`, except those to cells born since `keep`. */
static void undo(pw_php *php, const pw_php_join_point *join, size_t mark, uint32_t keep) {
  assert(mark <= php->undo_log.count);
  size_t kept = 0;
  php->status = PW_PHP_ALIVE;
  for (size_t i = php->undo_log.count; i-- > mark;) {
    pw_php_write write = php->undo_log.items[i];
    if (write.cell->kind == PW_PHP_CELL_WEAK)
      undo_weakly(php, write);
    else if (write.cell->born >= keep)
      kept++;
    else if (!is_gone(join, write.cell))
      write.cell->value = write.value;
  }
  size_t end = mark;
  for (size_t i = mark; kept && i < php->undo_log.count; i++)
    if (php->undo_log.items[i].cell->born >= keep)
      php->undo_log.items[end++] = php->undo_log.items[i];
  php->undo_log.count = end;
  php->world->clock.epoch++;
}

/* Shortens the undo log to one entry for each cell that an outer join point may restore. */
static void compact(pw_php *php, const pw_php_join_point *join) {
  if (php->undo_log.count == join->mark) return;
  uint32_t mark = ++php->world->clock.marks;
  size_t end = join->mark;
  pw_php_spend(php, (php->undo_log.count - end) / 16);
  for (size_t i = end; i < php->undo_log.count; i++) {
    pw_php_cell *cell = php->undo_log.items[i].cell;
    if (is_gone(join, cell) || cell->mark == mark || cell->born >= join->outer_horizon) continue;
    cell->mark = mark;
    php->undo_log.items[end++] = php->undo_log.items[i];
  }
  php->undo_log.count = end;
}

static pw_php_value merge_cell(pw_php *php, const pw_php_cell *cell, pw_php_condition guard,
                               pw_php_value earlier, pw_php_value later) {
  if (earlier == later) return later;
  if (cell->is_lazy && (pw_php_is(earlier, PW_TYPE_NOTHING) || pw_php_is(later, PW_TYPE_NOTHING)) &&
      pw_php_may_approximate(php, PW_PHP_EAGER_SERVICES))
    return pw_php_is(later, PW_TYPE_NOTHING) ? earlier : later;
  if (cell->kind != PW_PHP_CELL_FACT) return pw_php_choice(php, guard, earlier, later);
  return earlier && later && earlier->hash == later->hash ? later : cell->value;
}

/* Folds one arrival into the merge of those after it, which is in `joins.merged` from `base` on. */
static void fold(pw_php *php, const pw_php_join_point *join, const pw_php_arrival *arrival,
                 size_t base, uint32_t mark, bool is_last) {
  size_t known = php->joins.merged.count, at = php->memory.scratch.count;
  PW_RESERVE(php->memory.scratch, at + known - base + arrival->count);
  for (size_t i = base; i < known; i++)
    php->memory.scratch.items[php->memory.scratch.count++] = php->joins.merged.items[i].cell->value;
  for (uint32_t i = 0; i < arrival->count; i++) {
    pw_php_write write = join->writes.items[arrival->first + i];
    if (write.cell->mark == mark) {
      php->memory.scratch.items[at + write.cell->slot] = write.value;
      continue;
    }
    write.cell->mark = mark;
    write.cell->slot = (uint32_t)(php->joins.merged.count - base);
    php->memory.scratch.items[php->memory.scratch.count++] = write.value;
    if (!is_last && write.cell->born < join->opened) write.value = write.cell->value;
    PW_PUSH(php->joins.merged, write);
  }
  pw_php_spend(php, (php->joins.merged.count - base) / 8);
  for (size_t i = base; i < php->joins.merged.count && !is_last; i++) {
    pw_php_write write = php->joins.merged.items[i];
    if (write.cell->born > arrival->epoch) continue;
    pw_php_value value = merge_cell(php, write.cell, arrival->guard,
                                    php->memory.scratch.items[at + i - base], write.value);
    php->joins.merged.items[i].value = value;
  }
  php->memory.scratch.count = at;
}

/* Sets each cell to the choice among its values in all arrivals. Returns the choice among their
 * results. */
static pw_php_value merge_state(pw_php *php, pw_php_join_point *join) {
  undo(php, join, join->mark, UINT32_MAX);
  size_t base = php->joins.merged.count;
  uint32_t mark = ++php->world->clock.marks;
  pw_php_value result = NULL;
  for (size_t i = join->arrivals.count; i--;) {
    pw_php_arrival *arrival = &join->arrivals.items[i];
    if (arrival->has_exited) continue;
    if (result && arrival->guard == pw_php_maybe && PW_TUNED(php_named_guards))
      arrival->guard = pw_php_new_condition(php);
    fold(php, join, arrival, base, mark, !result);
    result = result ? pw_php_choice(php, arrival->guard, arrival->result, result) : arrival->result;
  }
  php->world->clock.horizon = join->outer_horizon;
  for (size_t i = base; i < php->joins.merged.count; i++) {
    pw_php_write write = php->joins.merged.items[i];
    if (write.value) pw_php_set(php, write.cell, write.value);
  }
  php->joins.merged.count = base;
  return result;
}

/* A framework ends the page for reasons that no reader could follow, and that no check could
 * decide. Where such a condition only parts those paths from the others, it becomes a chance. */
static pw_php_condition shown_guard(pw_php *php, const pw_php_arrival *arrival,
                                    bool have_later_exited) {
  pw_php_condition guard = arrival->guard, atom = guard->test == PW_TEST_NOT ? guard->left : guard;
  bool is_long = atom->size > PW_TUNED(php_library_atoms) ||
                 (atom->test == PW_TEST_OPAQUE && !atom->is_chance) || atom == pw_php_maybe;
  return is_long && (arrival->has_exited || have_later_exited) && pw_php_is_in_library(php)
             ? pw_php_chance(php)
             : guard;
}

static pw_php_value merge(pw_php *php, pw_php_join_point *join, pw_php_value result) {
  size_t survivors = 0;
  for (size_t i = 0; i < join->arrivals.count; i++)
    survivors += !join->arrivals.items[i].has_exited;
  bool have_later_exited = !pw_php_alive(php);
  pw_php_value out = php->status == PW_PHP_DEAD ? NULL : php->world->output.text.value;
  for (size_t i = join->arrivals.count; i--;) {
    const pw_php_arrival *arrival = &join->arrivals.items[i];
    out = out ? pw_php_choice(php, shown_guard(php, arrival, have_later_exited), arrival->out, out)
              : arrival->out;
    have_later_exited &= arrival->has_exited;
  }
  pw_php_status status = survivors || pw_php_alive(php) ? PW_PHP_ALIVE : PW_PHP_EXITED;
  if (survivors) {
    if (pw_php_alive(php)) arrive(php, join, pw_php_always, result);
    result = merge_state(php, join);
  } else {
    compact(php, join);
  }
  php->status = PW_PHP_ALIVE;
  pw_php_set(php, &php->world->output.text, out);
  php->status = status;
  return result;
}

pw_php_value pw_php_close_join(pw_php *php, pw_php_join_point *join, pw_php_value result) {
  assert(join == pw_php_innermost_join(php));
  if (join->is_settled) {
    result = join->result;
    if (join->kind != PW_PHP_JOIN_BRANCH) php->status = PW_PHP_ALIVE;
  }
  if (!result) result = pw_php_null;
  if (join->is_forked) {
    if (join->arrivals.count)
      result = merge(php, join, result);
    else
      compact(php, join);
    php->world->clock.horizon = join->outer_horizon;
    php->world->clock.epoch++;
  }
  php->joins.count--;
  return pw_php_alive(php) ? result : pw_php_null;
}

/* The condition that the path is this one, given that it was at the join point's start and has not
 * arrived before. */
static pw_php_condition guard_of(pw_php *php, const pw_php_join_point *join, bool *is_alone) {
  pw_php_condition guard = pw_php_always;
  *is_alone = !join->arrivals.count;
  for (const pw_php_join_point *inner = join + 1; inner < php->joins.items + php->joins.count;
       inner++) {
    if (inner->kind == PW_PHP_JOIN_BRANCH) {
      *is_alone &= !inner->is_forked;
      guard = pw_php_conjoin(php, guard, pw_php_conjoin(php, inner->untaken, inner->side));
      continue;
    }
    for (size_t i = 0; i < inner->arrivals.count; i++) {
      *is_alone = false;
      guard = pw_php_conjoin(php, guard, pw_php_negate(php, inner->arrivals.items[i].guard));
    }
  }
  return guard;
}

pw_php_condition pw_php_iteration_guard(pw_php *php) {
  bool is_alone;
  for (uint32_t i = php->joins.count; i-- > 1 && php->joins.items[i].frame == php->frame;)
    if (php->joins.items[i].kind == PW_PHP_JOIN_CONTINUE)
      return guard_of(php, &php->joins.items[i - 1], &is_alone);
  return pw_php_always;
}

void pw_php_jump(pw_php *php, pw_php_join_point *join, pw_php_value result) {
  assert(join <= pw_php_innermost_join(php) && join->kind != PW_PHP_JOIN_BRANCH);
  if (!pw_php_alive(php)) return;
  bool is_alone;
  pw_php_condition guard = guard_of(php, join, &is_alone);
  if (is_alone) {
    join->is_settled = true;
    join->result = result;
  } else {
    arrive(php, join, guard, result ? result : pw_php_null);
    uint32_t horizon = pw_php_new_horizon(php);
    for (pw_php_join_point *inner = join + 1; inner < php->joins.items + php->joins.count;
         inner++) {
      inner->outer_horizon = horizon;
      inner->has_leaked = true;
    }
  }
  php->status = PW_PHP_DEAD;
}

void pw_php_roll_back(pw_php *php, pw_php_join_point *join) {
  assert(join == pw_php_innermost_join(php) && join->kind == PW_PHP_JOIN_PLAIN);
  for (pw_php_join_point *outer = php->joins.items; outer < join; outer++) {
    while (outer->arrivals.count && PW_LAST(outer->arrivals).epoch >= join->opened)
      outer->writes.count = PW_POP(outer->arrivals).first;
  }
  undo(php, join, join->mark, join->opened);
  compact(php, join);
  php->world->clock.horizon = join->outer_horizon;
  php->joins.count--;
}

static void keep_value(pw_php_write *write, uint32_t mark) {
  if (write->cell->mark == mark) write->value = write->cell->value;
}

void pw_php_commit(pw_php *php, const pw_php_join_point *join) {
  assert(join == pw_php_innermost_join(php) && !join->arrivals.count);
  uint32_t mark = ++php->world->clock.marks;
  size_t end = join->mark;
  for (size_t i = end; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    if (write.cell->kind == PW_PHP_CELL_HEAP && !write.cell->is_buffer &&
        write.cell != &php->world->output.text)
      write.cell->mark = mark;
    else
      php->undo_log.items[end++] = write;
  }
  php->undo_log.count = end;
  pw_php_spend(php, end / 16);
  for (size_t i = 0; i < join->mark; i++) keep_value(&php->undo_log.items[i], mark);
  for (const pw_php_join_point *outer = php->joins.items; outer < join; outer++)
    for (size_t i = 0; i < outer->writes.count; i++) keep_value(&outer->writes.items[i], mark);
  php->world->clock.epoch++;
}

size_t pw_php_count_waiting(const pw_php *php) {
  size_t count = 0;
  for (uint32_t i = 0; i < php->joins.count; i++) count += php->joins.items[i].arrivals.count;
  return count;
}

bool pw_php_enter_side(pw_php *php, pw_php_join_point *branch, pw_php_condition condition) {
  assert(branch == pw_php_innermost_join(php) && branch->kind == PW_PHP_JOIN_BRANCH);
  if (branch->is_settled || !pw_php_alive(php)) return false;
  condition = pw_php_decide(php, condition);
  if (condition == pw_php_always) branch->is_settled = true;
  if (condition == pw_php_always || condition == pw_php_never) return branch->is_settled;
  if (condition == pw_php_maybe) condition = pw_php_new_condition(php);
  if (!branch->is_forked) start(php, branch);
  php->world->counts.forks++;
  pw_php_note_symbolic(php);
  branch->side = condition;
  branch->side_mark = php->undo_log.count;
  branch->weak_mark = php->weak_log.count;
  branch->has_leaked = false;
  branch->side_opened = pw_php_new_horizon(php);
  pw_php_assume(php, condition, true);
  if (pw_php_alive(php)) return true;
  pw_php_leave_side(php, branch, NULL);
  return false;
}

void pw_php_leave_side(pw_php *php, pw_php_join_point *branch, pw_php_value result) {
  assert(branch == pw_php_innermost_join(php) && branch->kind == PW_PHP_JOIN_BRANCH);
  if (branch->is_settled) {
    branch->result = result;
    return;
  }
  if (php->status != PW_PHP_DEAD) arrive(php, branch, branch->side, result ? result : pw_php_null);
  if (php->status == PW_PHP_EXITED && !branch->has_leaked && PW_TUNED(php_exits_weaken_nothing))
    pw_php_forget_weakening(php, branch->weak_mark, branch->side_opened);
  undo(php, branch, branch->side_mark, branch->side_opened);
  pw_php_new_horizon(php);
  pw_php_assume(php, branch->side, false);
  branch->untaken = pw_php_conjoin(php, branch->untaken, pw_php_negate(php, branch->side));
  branch->side = pw_php_always;
  if (branch->is_last_side) pw_php_end_page(php);
}

pw_php_value pw_php_split(pw_php *php, pw_php_value value, pw_php_mapper *each, void *context) {
  value = pw_php_refine(php, value);
  if (!pw_php_is_split(value)) return each(php, value, context);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, value->choice.condition))
    pw_php_leave_side(php, branch, pw_php_split(php, value->choice.then, each, context));
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch, pw_php_split(php, value->choice.otherwise, each, context));
  return pw_php_close_join(php, branch, NULL);
}
