/* Branching and merging.
 *
 * A cell that was born after the horizon, the latest moment to which anything may go back, needs no
 * place on the trail: only the path that made it can reach it. */
#include "lang/php/run/flow.h"

static uint32_t new_horizon(pw_php *php) { return php->world->horizon = ++php->world->epoch; }

/* The locals of functions that were called after the target was opened end before it does. */
static bool is_gone(const pw_php_target *target, const pw_php_cell *cell) {
  return cell->kind == PW_PHP_CELL_LOCAL && cell >= target->locals_top;
}

static void start(pw_php *php, pw_php_target *target) {
  target->mark = php->trail.count;
  target->outer_horizon = php->world->horizon;
  target->opened = new_horizon(php);
  target->is_forked = true;
}

pw_php_target *pw_php_open(pw_php *php, pw_php_target_kind kind) {
  pw_php_target *target = &php->targets[php->target_count++];
  php->targets_used = PW_MAX(php->targets_used, php->target_count);
  if (php->target_count > PW_PHP_MAX_JOINS / 2) php->is_cut = true;
  target->kind = kind;
  target->frame = php->frame;
  target->node = NULL;
  target->locals_top = php->locals_top;
  target->side = target->untaken = pw_php_always;
  target->is_forked = target->is_settled = false;
  target->result = target->held = NULL;
  target->arrivals.count = target->writes.count = 0;
  if (kind != PW_PHP_JOIN_BRANCH) start(php, target);
  return target;
}

static void arrive(pw_php *php, pw_php_target *target, pw_php_condition guard,
                   pw_php_value result) {
  pw_php_world *world = php->world;
  pw_php_arrival arrival = {guard,
                            result,
                            world->out.value,
                            (uint32_t)target->writes.count,
                            0,
                            world->epoch,
                            php->status == PW_PHP_EXITED};
  if (!arrival.has_exited) {
    uint32_t mark = ++world->marks;
    world->out.mark = mark;
    for (size_t i = target->mark; i < php->trail.count; i++) {
      pw_php_cell *cell = php->trail.items[i].cell;
      if (is_gone(target, cell) || cell->mark == mark) continue;
      cell->mark = mark;
      PW_PUSH(target->writes, (pw_php_write){cell, cell->value});
    }
    arrival.count = (uint32_t)target->writes.count - arrival.first;
    world->effort += 2 + (php->trail.count - target->mark) / 8;
  }
  PW_PUSH(target->arrivals, arrival);
}

/* Takes back the writes since `mark`, but for those to cells born since `keep`. */
static void undo(pw_php *php, const pw_php_target *target, size_t mark, uint32_t keep) {
  size_t kept = 0;
  php->status = PW_PHP_ALIVE;
  for (size_t i = php->trail.count; i-- > mark;) {
    pw_php_write write = php->trail.items[i];
    if (write.cell->kind == PW_PHP_CELL_WEAK)
      pw_php_set(php, write.cell, write.value);
    else if (write.cell->born >= keep)
      kept++;
    else if (!is_gone(target, write.cell))
      write.cell->value = write.value;
  }
  size_t end = mark;
  for (size_t i = mark; kept && i < php->trail.count; i++)
    if (php->trail.items[i].cell->born >= keep) php->trail.items[end++] = php->trail.items[i];
  php->trail.count = end;
  php->world->epoch++;
}

/* Leaves one entry for each cell that anything may still want to restore. */
static void compact(pw_php *php, const pw_php_target *target) {
  if (php->trail.count == target->mark) return;
  uint32_t mark = ++php->world->marks;
  size_t end = target->mark;
  php->world->effort += (php->trail.count - end) / 16;
  for (size_t i = end; i < php->trail.count; i++) {
    pw_php_cell *cell = php->trail.items[i].cell;
    if (is_gone(target, cell) || cell->mark == mark || cell->born >= target->outer_horizon)
      continue;
    cell->mark = mark;
    php->trail.items[end++] = php->trail.items[i];
  }
  php->trail.count = end;
}

static pw_php_value merge_cell(pw_php *php, const pw_php_cell *cell, pw_php_condition guard,
                               pw_php_value earlier, pw_php_value later) {
  if (earlier == later) return later;
  if (cell->kind != PW_PHP_CELL_FACT) return pw_php_choice(php, guard, earlier, later);
  return earlier && later && earlier->hash == later->hash ? later : cell->value;
}

/* Folds one arrival into the merge of those after it, which are in php->merged from `base`. */
static void fold(pw_php *php, const pw_php_target *target, const pw_php_arrival *arrival,
                 size_t base, uint32_t mark, bool is_last) {
  size_t known = php->merged.count, at = php->scratch.count;
  PW_RESERVE(php->scratch, at + known - base + arrival->count);
  for (size_t i = base; i < known; i++)
    php->scratch.items[php->scratch.count++] = php->merged.items[i].cell->value;
  for (uint32_t i = 0; i < arrival->count; i++) {
    pw_php_write write = target->writes.items[arrival->first + i];
    if (write.cell->mark == mark) {
      php->scratch.items[at + write.cell->slot] = write.value;
      continue;
    }
    write.cell->mark = mark;
    write.cell->slot = (uint32_t)(php->merged.count - base);
    php->scratch.items[php->scratch.count++] = write.value;
    if (!is_last && write.cell->born < target->opened) write.value = write.cell->value;
    PW_PUSH(php->merged, write);
  }
  php->world->effort += (php->merged.count - base) / 8;
  for (size_t i = base; i < php->merged.count && !is_last; i++) {
    pw_php_write write = php->merged.items[i];
    if (write.cell->born > arrival->epoch) continue;
    pw_php_value value =
        merge_cell(php, write.cell, arrival->guard, php->scratch.items[at + i - base], write.value);
    php->merged.items[i].value = value;
  }
  php->scratch.count = at;
}

/* Makes the state that of all who arrived. Returns their result. */
static pw_php_value merge_state(pw_php *php, pw_php_target *target) {
  undo(php, target, target->mark, UINT32_MAX);
  size_t base = php->merged.count;
  uint32_t mark = ++php->world->marks;
  pw_php_value result = NULL;
  for (size_t i = target->arrivals.count; i--;) {
    const pw_php_arrival *arrival = &target->arrivals.items[i];
    if (arrival->has_exited) continue;
    fold(php, target, arrival, base, mark, !result);
    result = result ? pw_php_choice(php, arrival->guard, arrival->result, result) : arrival->result;
  }
  php->world->horizon = target->outer_horizon;
  for (size_t i = base; i < php->merged.count; i++) {
    pw_php_write write = php->merged.items[i];
    if (write.value) pw_php_set(php, write.cell, write.value);
  }
  php->merged.count = base;
  return result;
}

static pw_php_value merge(pw_php *php, pw_php_target *target, pw_php_value result) {
  size_t survivors = 0;
  for (size_t i = 0; i < target->arrivals.count; i++)
    survivors += !target->arrivals.items[i].has_exited;
  pw_php_value out = php->status == PW_PHP_DEAD ? NULL : php->world->out.value;
  for (size_t i = target->arrivals.count; i--;) {
    const pw_php_arrival *arrival = &target->arrivals.items[i];
    out = out ? pw_php_choice(php, arrival->guard, arrival->out, out) : arrival->out;
  }
  pw_php_status status = survivors || pw_php_alive(php) ? PW_PHP_ALIVE : PW_PHP_EXITED;
  if (survivors) {
    if (pw_php_alive(php)) arrive(php, target, pw_php_always, result);
    result = merge_state(php, target);
  } else {
    compact(php, target);
  }
  php->status = PW_PHP_ALIVE;
  pw_php_set(php, &php->world->out, out);
  php->status = status;
  return result;
}

pw_php_value pw_php_close(pw_php *php, pw_php_target *target, pw_php_value result) {
  if (target->is_settled) {
    result = target->result;
    if (target->kind != PW_PHP_JOIN_BRANCH) php->status = PW_PHP_ALIVE;
  }
  if (!result) result = pw_php_null;
  if (target->is_forked) {
    if (target->arrivals.count)
      result = merge(php, target, result);
    else
      compact(php, target);
    php->world->horizon = target->outer_horizon;
    php->world->epoch++;
  }
  php->target_count--;
  return pw_php_alive(php) ? result : pw_php_null;
}

/* That the path is this one, given that it was at the target's start and has not arrived before. */
static pw_php_condition guard_of(pw_php *php, const pw_php_target *target, bool *is_alone) {
  pw_php_condition guard = pw_php_always;
  *is_alone = !target->arrivals.count;
  for (const pw_php_target *inner = target + 1; inner < php->targets + php->target_count; inner++) {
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

pw_php_condition pw_php_round_guard(pw_php *php) {
  bool is_alone;
  for (uint32_t i = php->target_count; i-- > 1 && php->targets[i].frame == php->frame;)
    if (php->targets[i].kind == PW_PHP_JOIN_CONTINUE)
      return guard_of(php, &php->targets[i - 1], &is_alone);
  return pw_php_always;
}

void pw_php_jump(pw_php *php, pw_php_target *target, pw_php_value result) {
  if (!pw_php_alive(php)) return;
  bool is_alone;
  pw_php_condition guard = guard_of(php, target, &is_alone);
  if (is_alone) {
    target->is_settled = true;
    target->result = result;
  } else {
    arrive(php, target, guard, result ? result : pw_php_null);
    uint32_t horizon = new_horizon(php);
    for (pw_php_target *inner = target + 1; inner < php->targets + php->target_count; inner++)
      inner->outer_horizon = horizon;
  }
  php->status = PW_PHP_DEAD;
}

void pw_php_abandon(pw_php *php, pw_php_target *target) {
  for (pw_php_target *outer = php->targets; outer < target; outer++) {
    while (outer->arrivals.count && PW_LAST(outer->arrivals).epoch >= target->opened)
      outer->writes.count = PW_POP(outer->arrivals).first;
  }
  undo(php, target, target->mark, target->opened);
  compact(php, target);
  php->world->horizon = target->outer_horizon;
  php->target_count--;
}

size_t pw_php_waiting(const pw_php *php) {
  size_t count = 0;
  for (uint32_t i = 0; i < php->target_count; i++) count += php->targets[i].arrivals.count;
  return count;
}

bool pw_php_enter(pw_php *php, pw_php_target *branch, pw_php_condition condition) {
  if (branch->is_settled || !pw_php_alive(php)) return false;
  condition = pw_php_decide(php, condition);
  if (condition == pw_php_always) branch->is_settled = true;
  if (condition == pw_php_always || condition == pw_php_never) return branch->is_settled;
  if (condition == pw_php_maybe) condition = pw_php_new_condition(php);
  if (!branch->is_forked) start(php, branch);
  php->world->forks++;
  branch->side = condition;
  branch->side_mark = php->trail.count;
  branch->side_opened = new_horizon(php);
  pw_php_assume(php, condition, true);
  if (pw_php_alive(php)) return true;
  pw_php_leave(php, branch, NULL);
  return false;
}

void pw_php_leave(pw_php *php, pw_php_target *branch, pw_php_value result) {
  if (branch->is_settled) {
    branch->result = result;
    return;
  }
  if (php->status != PW_PHP_DEAD) arrive(php, branch, branch->side, result ? result : pw_php_null);
  undo(php, branch, branch->side_mark, branch->side_opened);
  new_horizon(php);
  pw_php_assume(php, branch->side, false);
  branch->untaken = pw_php_conjoin(php, branch->untaken, pw_php_negate(php, branch->side));
  branch->side = pw_php_always;
}

pw_php_value pw_php_split(pw_php *php, pw_php_value value, pw_php_mapper *each, void *context) {
  value = pw_php_refine(php, value);
  if (!pw_php_is_split(value)) return each(php, value, context);
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, value->choice.condition))
    pw_php_leave(php, branch, pw_php_split(php, value->choice.then, each, context));
  if (pw_php_enter(php, branch, pw_php_always))
    pw_php_leave(php, branch, pw_php_split(php, value->choice.otherwise, each, context));
  return pw_php_close(php, branch, NULL);
}
