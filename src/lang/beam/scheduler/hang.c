#include "lang/beam/scheduler/hang.h"

#include "base/tunables.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/activation.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/ops/match.h"
#include "lang/beam/scheduler/scheduler.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/pairs.h"

#include <string.h>

enum { BITS_PER_CELL = 64 };

/* ---- Comparing arguments, without asking anything ---- */

static bool spend(pw_beam_vm *vm, uint64_t cells) {
  return (vm->hang->work_left -= (int64_t)cells) > 0;
}

static bool is_same_bits(pw_beam_vm *vm, pw_beam_value a, pw_beam_value b) {
  const pw_beam_bits *left = pw_beam_as_bits(a), *right = pw_beam_as_bits(b);
  if (left->size != right->size || left->extra != right->extra) return false;
  if (left->store == right->store && left->offset == right->offset) return true;
  return !left->extra && spend(vm, (uint64_t)left->size / BITS_PER_CELL) &&
         pw_beam_bits_is_concrete(a) && pw_beam_bits_is_concrete(b) &&
         pw_beam_order_ground(vm->beam.atoms, a, b) == 0;
}

static bool push_entries(pw_beam_vm *vm, pw_beam_value a, pw_beam_value b, pw_beam_pairs *pending) {
  if (pw_beam_map_size(a) != pw_beam_map_size(b) || !spend(vm, pw_beam_map_size(a))) return false;
  pw_beam_columns left = pw_beam_map_columns(&vm->heap, a),
                  right = pw_beam_map_columns(&vm->heap, b);
  pw_beam_pairs_push(pending, left.keys, right.keys, left.count);
  pw_beam_pairs_push(pending, left.values, right.values, left.count);
  return true;
}

static bool is_same_code(const pw_beam_fun *a, const pw_beam_fun *b) {
  if (a->kind != b->kind || a->kind == PW_BEAM_FUN_NATIVE) return false;
  if (a->kind == PW_BEAM_FUN_LOCAL) return a->lambda == b->lambda;
  return a->arity == b->arity && a->external.module == b->external.module &&
         a->external.name == b->external.name;
}

/* Whether the values are the same but for their parts, which are left pending. */
static bool is_same_outside(pw_beam_vm *vm, pw_beam_value a, pw_beam_value b,
                            pw_beam_pairs *pending) {
  if (a == b) return true;
  if (pw_beam_tag_of(a) > PW_BEAM_TAG_CONS || pw_beam_tag_of(a) != pw_beam_tag_of(b) ||
      pw_beam_kind_of(a) != pw_beam_kind_of(b))
    return false;
  switch (pw_beam_kind_of(a)) {
  case PW_BEAM_KIND_INTEGER:
  case PW_BEAM_KIND_FLOAT: return pw_beam_order_ground(vm->beam.atoms, a, b) == 0;
  case PW_BEAM_KIND_BITS: return is_same_bits(vm, a, b);
  case PW_BEAM_KIND_MAP: return push_entries(vm, a, b, pending);
  case PW_BEAM_KIND_INTERNAL: return false;
  default: break;
  }
  if (pw_beam_kind_of(a) == PW_BEAM_KIND_FUN && !is_same_code(pw_beam_as_fun(a), pw_beam_as_fun(b)))
    return false;
  size_t count, other_count;
  const pw_beam_value *left = pw_beam_parts_of(a, &count),
                      *right = pw_beam_parts_of(b, &other_count);
  pw_beam_pairs_push(pending, left, right, count);
  return count == other_count;
}

static bool is_same(pw_beam_vm *vm, pw_beam_value a, pw_beam_value b) {
  pw_beam_pairs pending;
  pw_beam_pairs_start(&pending, &vm->heap);
  while (is_same_outside(vm, pw_beam_peek(a), pw_beam_peek(b), &pending)) {
    if (!pw_beam_pairs_pop(&pending, &a, &b)) return true;
    if (!spend(vm, 1)) break;
  }
  return false;
}

/* A match context changes in place, so it stands for the bits that it has left. */
static pw_beam_value argument_at(pw_beam_vm *vm, size_t index) {
  pw_beam_value value = vm->x[index];
  return pw_beam_is_boxed(value, PW_BEAM_KIND_INTERNAL) ? pw_beam_match_rest(&vm->beam, value)
                                                        : value;
}

static bool repeats_anchor(pw_beam_vm *vm, size_t live) {
  if (vm->hang->changes != vm->beam.changes) return false;
  for (size_t i = 0; i < live; i++)
    if (!is_same(vm, vm->hang->arguments[i], argument_at(vm, i))) return false;
  return !vm->beam.system || pw_beam_runs_alone(&vm->beam);
}

/* ---- Placing a loop ---- */

/* The head of the instruction's function, if that is the user's. */
static const pw_beam_origin *users_head(const pw_beam_word *pc) {
  const pw_beam_origin *origin = pc ? pc[-1].origin : NULL;
  if (!origin || !origin->function->module->is_users) return NULL;
  origin = origin->function->body[-1].origin;
  return origin->place.line ? origin : NULL;
}

/* The one that comes first in the source. A loop through several functions is thus placed at the
 * same one, wherever it was first observed. */
static const pw_beam_origin *topmost(const pw_beam_origin *a, const pw_beam_origin *b) {
  if (!a || !b) return a ? a : b;
  if (a->place.line != b->place.line) return a->place.line < b->place.line ? a : b;
  return strcmp(a->place.file, b->place.file) <= 0 ? a : b;
}

/* A loop that is all in a library is placed at the user's call of it. */
static void record_loop(pw_beam_vm *vm) {
  pw_beam_hang_detector *detector = vm->hang;
  const pw_beam_word **frame = vm->stacks.frames + detector->anchor.depth;
  const pw_beam_origin *origin = detector->topmost;
  for (const pw_beam_word **inner = frame; inner < vm->stacks.frame; inner++)
    origin = topmost(origin, users_head(*inner));
  while (!origin && frame > vm->stacks.frames && spend(vm, 1))
    if (users_head(*--frame)) origin = (*frame)[-1].origin;
  detector->loop = detector->anchor;
  detector->trace = pw_beam_trace_capture(vm, PW_BEAM_NO_VALUE);
  detector->trace->place = origin ? origin->place : (pw_place){0};
}

void pw_beam_hang_conclude(pw_beam_vm *vm) {
  if (vm->hang->trace) return;
  pw_beam_coroutine_resume_first(vm);
  vm->builtin = NULL;
  vm->hang->trace = pw_beam_trace_capture(vm, PW_BEAM_NO_VALUE);
  const pw_beam_origin *origin = pw_beam_innermost_origin(vm);
  if (origin) vm->hang->trace->place = origin->function->body[-1].origin->place;
}

/* ---- Observing ---- */

/* Once a call has returned, any later call is either less deep, or as deep but made by another
 * instruction. */
static bool has_returned(const pw_beam_observed_call *call, const pw_beam_observed_call *now) {
  return now->depth < call->depth || (now->depth == call->depth && now->caller != call->caller);
}

static void set_anchor(pw_beam_vm *vm, pw_beam_observed_call call, size_t live) {
  pw_beam_hang_detector *detector = vm->hang;
  detector->anchor = call;
  detector->changes = vm->beam.changes;
  detector->topmost = users_head(call.entry);
  for (size_t i = 0; i < live; i++) detector->arguments[i] = argument_at(vm, i);
}

static void observe(pw_beam_vm *vm, const pw_beam_word *entry, size_t live) {
  pw_beam_hang_detector *detector = vm->hang;
  pw_beam_observed_call now = {entry, (size_t)(vm->stacks.frame - vm->stacks.frames),
                               vm->stacks.frame[-1]};
  if (has_returned(&detector->anchor, &now)) detector->anchor.entry = NULL;
  if (has_returned(&detector->loop, &now)) detector->loop.entry = NULL, detector->trace = NULL;
  /* Built-ins, and the loop of a receive, are not functions with arguments in the registers. */
  if (!entry[-1].origin || entry != entry[-1].origin->function->body || live > PW_BEAM_MAX_ARITY)
    return;
  if (now.depth == detector->anchor.depth)
    detector->topmost = topmost(detector->topmost, users_head(entry));
  if (entry == detector->anchor.entry) {
    bool is_endless = repeats_anchor(vm, live);
    if (is_endless || !detector->loop.entry) record_loop(vm);
    if (is_endless) pw_beam_vm_hang(vm, detector->trace);
  }
  if (detector->anchor.entry && detector->calls < detector->renew_at) return;
  if (detector->anchor.entry) detector->renew_at = 2 * detector->calls;
  set_anchor(vm, now, live);
}

void pw_beam_hang_reset(pw_beam_vm *vm) {
  bool is_on = vm->beam.path->wants.finds_hangs && PW_TUNED(beam_hang_period);
  vm->hang->starts_at = is_on ? PW_BEAM_QUANTUM : UINT64_MAX;
  vm->hang->work_left = 0;
  vm->hang->trace = NULL;
}

static bool start(pw_beam_vm *vm) {
  pw_beam_hang_detector *detector = vm->hang;
  uint64_t reductions = pw_beam_reductions(&vm->beam);
  if (reductions < detector->starts_at) return false;
  detector->starts_at = 2 * reductions;
  detector->work_left = (int64_t)(reductions / PW_TUNED(beam_hang_period));
  detector->calls = detector->renew_at = 0;
  detector->anchor = detector->loop = (pw_beam_observed_call){0};
  detector->trace = NULL;
  return true;
}

bool pw_beam_hang_observe(pw_beam_vm *vm, const pw_beam_word *entry, size_t live) {
  /* A built-in that calls back has a state of its own, which cannot be compared. */
  if (vm->activation->outer) vm->hang->work_left = 0;
  if (vm->activation->outer || (vm->hang->work_left <= 0 && !start(vm))) return false;
  if (++vm->hang->calls % PW_BEAM_QUANTUM == 0) pw_beam_poll(&vm->beam);
  observe(vm, entry, live);
  return spend(vm, 1);
}

void pw_beam_hang_pause(pw_beam_vm *vm) {
  vm->hang->work_left = 0;
  vm->hang->starts_at =
      PW_MAX(vm->hang->starts_at, pw_beam_reductions(&vm->beam) + PW_BEAM_QUANTUM);
}

pw_beam_value pw_beam_loop_stack(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  return vm->hang->trace ? pw_beam_trace_list(vm, vm->hang->trace) : PW_BEAM_NIL;
}
