#include "lang/beam/process/snapshot.h"

#include "lang/beam/machine/coroutine.h"
#include "lang/beam/process/system.h"

#include <stdlib.h>
#include <string.h>

typedef struct saved_chunk {
  void *place;
  const void *bytes;
  size_t size;
} saved_chunk;

typedef struct saved_process {
  pw_beam_process *process;
  pw_beam_coroutine *coroutine; /* a copy, outside the pool */
} saved_process;

struct pw_beam_snapshot {
  pw_arena heap, copies;
  PW_VECTOR(saved_chunk) chunks;
  PW_VECTOR(saved_process) processes;
  pw_beam_system *system;
  struct pw_beam_regex_state *regex;
  struct pw_beam_dynamic_atom *dynamic_atoms;
  PW_VECTOR(pw_beam_line_record) lines;
  uint32_t assumptions;
};

static void save_chunk(void *context, void *bytes, size_t size) {
  pw_beam_snapshot *self = context;
  PW_PUSH(self->chunks, (saved_chunk){bytes, pw_arena_copy(&self->copies, bytes, size), size});
}

void pw_beam_snapshot_take(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_system *system = beam->system;
  assert(!vm->snapshot && system->running == system->first && !system->dying);
  pw_beam_snapshot *self = vm->snapshot = pw_memory_new(1, sizeof *self);
  for (size_t i = 1; i < system->processes.count; i++) {
    pw_beam_process *process = system->processes.items[i];
    if (process->state == PW_BEAM_PROCESS_DEAD) continue;
    saved_process saved = {process, pw_beam_coroutine_new_outside()};
    pw_beam_coroutine_copy(saved.coroutine, process->coroutine);
    PW_PUSH(self->processes, saved);
  }
  /* Each path counts its reductions from 0. */
  system->clock.reductions = 0;
  self->system = system;
  self->regex = beam->regex;
  self->dynamic_atoms = beam->dynamic_atoms;
  for (size_t i = 0; i < vm->coverage.lines.count; i++)
    PW_PUSH(self->lines, vm->coverage.lines.items[i]);
  self->assumptions = beam->assumptions;
  self->heap = vm->heap;
  vm->heap = (pw_arena){0};
  pw_arena_visit(&self->heap, save_chunk, self);
}

void pw_beam_snapshot_resume(pw_beam_vm *vm) {
  const pw_beam_snapshot *self = vm->snapshot;
  vm->beam.system = self ? self->system : NULL;
  vm->beam.dynamic_atoms = self ? self->dynamic_atoms : NULL;
  if (!self) return;
  for (const saved_chunk *at = self->chunks.items; at < self->chunks.items + self->chunks.count;
       at++)
    memcpy(at->place, at->bytes, at->size);
  if (self->regex) vm->beam.regex = self->regex;
  self->system->first->coroutine = vm->first;
  for (size_t i = 0; i < self->processes.count; i++) {
    saved_process saved = self->processes.items[i];
    saved.process->coroutine = pw_beam_coroutine_take(vm);
    pw_beam_coroutine_copy(saved.process->coroutine, saved.coroutine);
  }
}

const pw_arena *pw_beam_snapshot_heap(const pw_beam_vm *vm) {
  static const pw_arena none;
  return vm->snapshot ? &vm->snapshot->heap : &none;
}

pw_beam_snapshot *pw_beam_snapshot_detach(pw_beam *beam) {
  pw_beam_snapshot *self = pw_beam_vm_of(beam)->snapshot;
  pw_beam_vm_of(beam)->snapshot = NULL;
  return self;
}

void pw_beam_snapshot_attach(pw_beam *beam, pw_beam_snapshot *snapshot) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  assert(!vm->snapshot && !vm->coverage.lines.count);
  vm->snapshot = snapshot;
  for (size_t i = 0; i < snapshot->lines.count; i++)
    PW_PUSH(vm->coverage.lines, snapshot->lines.items[i]);
  beam->assumptions |= snapshot->assumptions;
}

void pw_beam_snapshot_free(pw_beam_snapshot *self) {
  if (!self) return;
  for (size_t i = 0; i < self->processes.count; i++)
    pw_beam_coroutine_free_outside(self->processes.items[i].coroutine);
  PW_RELEASE(self->processes);
  PW_RELEASE(self->chunks);
  pw_arena_free(&self->heap);
  pw_arena_free(&self->copies);
  PW_RELEASE(self->lines);
  free(self);
}
