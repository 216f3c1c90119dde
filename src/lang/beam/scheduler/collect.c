#include "lang/beam/scheduler/collect.h"

#include "base/mark_sweep.h"
#include "base/tunables.h"
#include "lang/beam/machine/activation.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/heap.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/process/history.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/process/snapshot.h"
#include "lang/beam/scheduler/hang.h"
#include "lang/beam/scheduler/prune.h"

#include <string.h>

/* Under stress, a collection waits one more safe point for so many bytes of heap, so that a test
 * with a large heap still ends. */
enum { STRESS_BYTES = 4096 };

/* A referent that is out of its table while the heap is marked. It is put back if its reference is
 * found, which the real VM's reference counts amount to. */
typedef struct resource {
  pw_beam_value reference;
  pw_beam_referent *referent;
  void **place;
} resource;

typedef struct collection {
  pw_mark_sweep *collector;
  pw_terms *terms;               /* NULL unless they are collected too */
  PW_VECTOR(resource) resources; /* in the order of their references */
} collection;

/* ---- References and terms, which are numbers and not pointers ---- */

static void hide_resources(collection *self, pw_beam_pointers *referents) {
  for (size_t i = 0; i < referents->count; i++) {
    pw_beam_referent *referent = referents->items[i];
    if (!pw_beam_referent_is_resource(referent)) continue;
    PW_PUSH(self->resources, (resource){referent->reference, referent, &referents->items[i]});
    referents->items[i] = NULL;
  }
}

static int by_reference(const void *key, const void *item) {
  pw_beam_value a = *(const pw_beam_value *)key, b = ((const resource *)item)->reference;
  return (a > b) - (a < b);
}

static void keep_resource(collection *self, pw_beam_value reference) {
  resource *found = bsearch(&reference, self->resources.items, self->resources.count, sizeof *found,
                            by_reference);
  if (!found || *found->place) return;
  *found->place = found->referent;
  pw_mark_sweep_mark(self->collector, (void *)found->place, sizeof *found->place);
}

/* A term is a tagged word in a value, and either half of a word in a structure of C. */
static void keep_terms(pw_terms *terms, uint64_t word) {
  pw_term candidates[] = {(pw_term)word, (pw_term)(word >> 32),
                          pw_beam_is_term(word) ? pw_beam_as_term(word) : PW_NO_TERM};
  for (size_t i = 0; i < PW_COUNT(candidates); i++)
    if (pw_term_is_live(terms, candidates[i])) pw_terms_keep(terms, candidates[i]);
}

static void observe(void *context, void *bytes, size_t size) {
  collection *self = context;
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, (char *)bytes + at, sizeof word);
    if (self->terms) keep_terms(self->terms, word);
    if (self->resources.count && pw_beam_tag_of(word) == PW_BEAM_TAG_HANDLE &&
        pw_beam_kind_of(word) == PW_BEAM_KIND_REFERENCE)
      keep_resource(self, word);
  }
}

static bool is_present(const void *item) { return item; }

/* ---- Roots ---- */

static void mark_values(pw_mark_sweep *collector, pw_beam_value *values, size_t count) {
  pw_mark_sweep_mark(collector, values, count * sizeof *values);
}

static void mark_stacks(pw_beam_vm *vm, pw_mark_sweep *collector) {
  for (size_t i = 0; i < vm->pool.used; i++) {
    const pw_beam_coroutine *coroutine = vm->pool.all.items[i];
    bool is_running = coroutine == vm->running;
    pw_beam_value *y = is_running ? pw_beam_vm_y(vm) : coroutine->y,
                  *bottom = is_running ? vm->stacks.bottom : coroutine->stacks.bottom;
    /* A damaged file can release Y registers that it never allocated. */
    if (y < bottom) mark_values(collector, y, (size_t)(bottom - y));
    if (!is_running) mark_values(collector, coroutine->x, coroutine->live);
  }
}

static void mark_roots(pw_beam_vm *vm, pw_mark_sweep *collector) {
  pw_mark_sweep_mark(collector, vm, sizeof *vm);
  pw_mark_sweep_mark(collector, vm->collection.owner, vm->collection.owner_size);
  pw_arena_visit(pw_beam_snapshot_heap(vm), pw_mark_sweep_mark, collector);
  mark_stacks(vm, collector);
  if (vm->hang->work_left > 0) mark_values(collector, vm->hang->arguments, PW_BEAM_MAX_ARITY);
  pw_mark_sweep_mark(collector, (void *)&vm->hang->trace, sizeof(void *));
  const pw_beam_history *history = vm->collection.history;
  if (history) mark_values(collector, history->values.items, history->values.count);
  if (vm->probe) vm->probe->show_values(vm, pw_mark_sweep_mark, collector);
}

/* ---- Collecting ---- */

static void collect(pw_beam_vm *vm) {
  pw_beam_system *system = vm->beam.system;
  collection self = {.collector = vm->collection.collector,
                     .terms = pw_beam_heap_has_many_terms(vm) ? vm->beam.terms : NULL};
  if (system) {
    (vm->beam.history ? pw_beam_prune_plain_references : pw_beam_prune)(system);
    hide_resources(&self, &system->referents);
  }
  size_t before = pw_mark_sweep_used(self.collector);
  pw_mark_sweep_begin(self.collector, self.terms || self.resources.count ? observe : NULL, &self);
  mark_roots(vm, self.collector);
  if (system) pw_beam_pointers_keep(&system->referents, is_present);
  pw_mark_sweep_sweep(self.collector);
  if (self.terms) pw_path_collect(vm->beam.path);
  /* A stale word may have marked a free slot, so this can be negative. */
  vm->collection.freed += before - pw_mark_sweep_used(self.collector);
  PW_RELEASE(self.resources);
}

void pw_beam_collect(pw_beam_vm *vm) {
  pw_beam_collection *state = &vm->collection;
  if (!vm->activation || vm->activation->outer) return;
  size_t stress = PW_TUNED(beam_collect_stress), used = pw_beam_memory_used(vm);
  size_t shared = pw_arena_used(pw_beam_snapshot_heap(vm));
  if (!state->collector) {
    state->collector = pw_mark_sweep_attach(&vm->heap);
    pw_beam_heap_plan(vm, used, shared);
    return;
  }
  if (stress && used < state->due_at &&
      ++state->postponed < stress + (used + shared) / STRESS_BYTES)
    return;
  state->postponed = 0;
  collect(vm);
  pw_beam_heap_plan(vm, pw_beam_memory_used(vm), shared);
}
