#include "lang/beam/machine/heap.h"

#include "base/mark_sweep.h"
#include "base/tunables.h"

enum {
  /* Near the limit, a collection still waits for the heap to grow by one part in so many. */
  LEAST_GROWTH = 8,
  /* Each collection scans all that was allocated before the collector took over, so it takes over
   * after one part in so many of the usual interval. */
  FIRST_PART = 4,
  /* A heap that is kept small has one part in so many of the usual interval. */
  SMALL_PART = 32
};

size_t pw_beam_heap_used(const pw_beam_vm *vm) {
  const pw_beam_collection *state = &vm->collection;
  return pw_arena_used(&vm->heap) - state->gaps +
         (state->collector ? pw_mark_sweep_used(state->collector) : 0);
}

uint64_t pw_beam_heap_allocated(const pw_beam_vm *vm) {
  return pw_beam_heap_used(vm) + vm->collection.freed;
}

void pw_beam_heap_reset(pw_beam_vm *vm) {
  vm->collection.gaps = vm->collection.freed = vm->collection.postponed = 0;
  vm->collection.interval = PW_TUNED(beam_collect_bytes);
  pw_beam_heap_plan(vm, 0, 0);
  vm->collection.due_at /= FIRST_PART;
}

void pw_beam_heap_keep_small(pw_beam_vm *vm) {
  vm->collection.interval /= SMALL_PART;
  pw_beam_heap_plan(vm, 0, 0);
}

/* The heap may double, so that marking costs a constant for each byte that is allocated. Half of
 * the room below the limit is left for what is allocated before the next safe point. */
void pw_beam_heap_plan(pw_beam_vm *vm, size_t used, size_t shared) {
  size_t least = vm->collection.interval, limit = vm->meter.memory_limit;
  size_t room = used < limit ? (limit - used) / 2 : 0;
  size_t growth = PW_MIN(PW_MAX(used + shared, least), room);
  vm->collection.due_at = least ? used + PW_MAX(growth, used / LEAST_GROWTH) : SIZE_MAX;
  vm->collection.is_due = PW_TUNED(beam_collect_stress);
}

bool pw_beam_heap_has_many_terms(const pw_beam_vm *vm) {
  int64_t most = PW_TUNED(beam_collect_terms);
  return most && pw_terms_peek(vm->beam.terms)->until_sweep < -most;
}

void pw_beam_heap_settle(pw_beam_vm *vm) {
  pw_beam_collection *state = &vm->collection;
  if (!state->collector) return;
  size_t used = pw_beam_heap_used(vm);
  pw_mark_sweep_detach(state->collector);
  state->collector = NULL;
  state->gaps = pw_arena_used(&vm->heap) - used;
}
