/* Loops that run an unknown number of times.
 *
 * A round is tried from a state that should cover the start of every iteration. If it ends in a
 * state that is not covered, it is taken back, the state is widened, and it is tried again. The
 * last round stands for all: what it prints is the body of a REPEAT, and its jumps are the loop's
 * ways out. */
#include "lang/php/run/flow.h"

enum { PATIENT_ROUNDS = 2, LAST_ROUND = 7, LOOP_ROOM = 6, PEELING_EFFORT = 100000 };

/* A cell that the loop changes. One that is only appended to is `start`, then `body` repeated. */
typedef struct carried {
  pw_php_cell *cell;
  pw_php_value covered, entered;
  pw_php_value start, body;
} carried;

typedef struct fixpoint {
  PW_VECTOR(carried) cells;
  unsigned round;
  bool is_peeled;
  uint32_t first_local;
  bool is_hurried; /* it is finding no new code */
} fixpoint;

static unsigned last_round(const fixpoint *loop) {
  return loop->is_hurried ? PATIENT_ROUNDS : LAST_ROUND;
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
  if (one->covered && !one->body) return NULL;
  if (!one->cell->is_appended &&
      !(value->flags & PW_PAGE_MARKUP && one->entered->flags & PW_PAGE_PRINTS))
    return NULL;
  return pw_php_suffix(php, value, one->entered);
}

/* Returns whether the cell's value at the end of the round was not yet covered. */
static bool widen_cell(pw_php *php, const fixpoint *loop, carried *one) {
  pw_php_value value = one->cell->value, old = one->covered;
  if (pw_php_same(value, one->entered)) return false;
  pw_php_value suffix = loop->round <= PATIENT_ROUNDS + 1 ? appended(php, one, value) : NULL;
  if (suffix) {
    if (one->body && one->body->hash == suffix->hash) return false;
    if (!one->body) one->start = one->entered;
    one->body = suffix;
    one->covered = pw_php_extend(php, one->start,
                                 pw_php_group(php, PW_PAGE_REPEAT, suffix, loop->first_local));
    return true;
  }
  bool was_closed = old && !one->body;
  if (!was_closed) old = pw_php_blur(php, old ? old : one->entered);
  one->body = NULL;
  one->covered = pw_php_cover(php, old, value,
                              loop->round < PATIENT_ROUNDS && !loop->is_hurried ? LOOP_ROOM : 0);
  if (one->covered->hash == old->hash) return !was_closed && one->entered->newest;
  if (loop->round + 1 >= last_round(loop) && loop->round &&
      !(one->covered->flags & PW_PAGE_OBJECTS))
    one->covered = pw_php_blur(
        php, pw_php_any_of(php, one->covered, PW_TYPE_DATA | (one->covered->types & PW_TYPE_ANY)));
  return true;
}

static bool widen_state(pw_php *php, fixpoint *loop, const pw_php_target *trial) {
  uint32_t mark = ++php->world->marks;
  for (size_t i = 0; i < loop->cells.count; i++) {
    loop->cells.items[i].cell->mark = mark;
    loop->cells.items[i].cell->slot = (uint32_t)i;
  }
  for (size_t i = trial->mark; i < php->trail.count; i++) {
    pw_php_write write = php->trail.items[i];
    bool is_variable =
        write.cell->kind == PW_PHP_CELL_HEAP || write.cell->kind == PW_PHP_CELL_LOCAL;
    if (is_variable && write.cell->born < trial->opened && write.cell != &php->world->out)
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
    if (!one->covered) continue;
    one->entered = one->body ? one->covered : pw_php_focus(php, one->covered);
    pw_php_set(php, one->cell, one->entered);
  }
}

static pw_php_value printed_since(pw_php *php, pw_php_value start) {
  pw_php_value out = php->world->out.value, printed = pw_php_suffix(php, out, start);
  return printed ? printed : pw_php_any_of(php, out, PW_TYPE_STRING);
}

/* Whether the first round changed a flag or a separator, as `$is_first = false` does. Such a round
 * is kept apart, so that the others know the flag. */
static bool is_unlike_the_rest(const pw_php *php, const pw_php_target *trial) {
  const unsigned flags = PW_TYPE_BOOL | PW_TYPE_STRING;
  for (size_t i = trial->mark; php->world->effort < PEELING_EFFORT && i < php->trail.count; i++) {
    pw_php_write write = php->trail.items[i];
    pw_php_value now = write.cell->value;
    if (write.cell->kind != PW_PHP_CELL_FACT && write.cell->born < trial->opened &&
        !write.cell->is_appended && !write.cell->is_fixed && write.value->types & flags &&
        now->types & flags && pw_php_is_constant(write.value) && pw_php_is_constant(now) &&
        now->hash != write.value->hash)
      return true;
  }
  return false;
}

/* Returns whether the round stands. `printed` is what the one before it printed. */
static bool try_round(pw_php *php, fixpoint *loop, pw_php_round *round, void *context,
                      pw_php_value *printed) {
  pw_php_world *world = php->world;
  size_t waiting = pw_php_waiting(php);
  uint64_t weak_changes = world->weak_changes;
  pw_php_target *trial = pw_php_open(php, PW_PHP_JOIN_PLAIN);
  loop->first_local = world->next_id;
  pw_page_node *repeat = NULL;
  if (*printed != pw_php_empty_string) {
    repeat = pw_php_group(php, PW_PAGE_REPEAT, *printed, loop->first_local);
    repeat->newest = repeat->id;
    pw_php_set(php, &world->out, pw_php_extend(php, world->out.value, repeat));
  }
  pw_php_value start = world->out.value;
  enter_round(php, loop);
  round(php, context);
  if (pw_php_alive(php) && !loop->round && !loop->is_peeled && is_unlike_the_rest(php, trial)) {
    loop->is_peeled = true;
    pw_php_close(php, trial, NULL);
    return try_round(php, loop, round, context, printed);
  }
  if (pw_php_alive(php)) {
    pw_php_value body = printed_since(php, start);
    loop->is_hurried = pw_php_is_barren(php);
    bool is_changed = widen_state(php, loop, trial) || (!repeat && body != pw_php_empty_string) ||
                      (repeat && body->flags & ~repeat->flags & PW_PAGE_EXITS) ||
                      (world->weak_changes != weak_changes && !loop->round && !loop->is_hurried);
    *printed = body;
    if (is_changed && (loop->round < last_round(loop) ||
                       (!repeat && body != pw_php_empty_string && loop->round < LAST_ROUND))) {
      pw_php_abandon(php, trial);
      return false;
    }
    if (is_changed) pw_php_add_note(php, PW_NOTE_WIDENED, "a loop that did not settle");
    if (repeat) {
      repeat->group.body = body;
      repeat->group.end_local = world->next_id;
    }
    pw_php_set(php, &world->out, start);
    if (pw_php_waiting(php) == waiting)
      pw_php_end_page(php);
    else
      php->status = PW_PHP_DEAD;
  }
  pw_php_close(php, trial, NULL);
  return true;
}

void pw_php_iterate(pw_php *php, pw_php_round *round, void *context) {
  fixpoint loop = {0};
  pw_php_value printed = pw_php_empty_string;
  php->trials++;
  while (pw_php_alive(php) && !try_round(php, &loop, round, context, &printed)) loop.round++;
  php->trials--;
  PW_RELEASE(loop.cells);
}

typedef struct free_round {
  pw_php_round *round;
  void *context;
  pw_php_target *end;
} free_round;

static void run_free_round(pw_php *php, void *context) {
  const free_round *loop = context;
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, pw_php_chance(php))) {
    pw_php_jump(php, loop->end, NULL);
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
  loop->round(php, loop->context);
}

void pw_php_iterate_freely(pw_php *php, pw_php_round *round, void *context) {
  free_round loop = {round, context, pw_php_open(php, PW_PHP_JOIN_PLAIN)};
  pw_php_iterate(php, run_free_round, &loop);
  pw_php_close(php, loop.end, NULL);
}
