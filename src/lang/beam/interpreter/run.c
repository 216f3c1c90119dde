#include "lang/beam/interpreter/run.h"

#include "base/tunables.h"
#include "lang/beam/code/operation.h"
#include "lang/beam/interpreter/coverage.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/heap.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/regexes.h"
#include "lang/beam/process/snapshot.h"
#include "lang/beam/scheduler/hang.h"

#include <assert.h>
#include <gmp.h>
#include <setjmp.h>
#include <stdlib.h>

pw_beam *pw_beam_machine_new(const pw_beam_machine_options *options) {
  pw_beam_vm *vm = pw_memory_new(1, sizeof *vm);
  vm->program = options->program;
  vm->handlers = pw_beam_program_linkage(options->program)->handlers;
  vm->native_entry[1].run = vm->handlers[PW_BEAM_OP_NATIVE];
  vm->meter.kind = options->cost;
  vm->meter.memory_limit = options->memory ? options->memory : PW_BEAM_PATH_MEMORY;
  vm->hang = pw_memory_new(1, sizeof *vm->hang);
  vm->beam = (pw_beam){.heap = &vm->heap,
                       .atoms = pw_beam_program_atoms(options->program),
                       .terms = options->terms,
                       .release = options->release,
                       .seeks_float_overflow = options->seeks_float_overflow,
                       .helper = options->helper};
  for (size_t i = 0; i < PW_COUNT(vm->beam.scratch); i++) mpz_init(vm->beam.scratch[i]);
  for (size_t i = 0; i < PW_COUNT(vm->x); i++) vm->x[i] = PW_BEAM_NIL;
  vm->bases[PW_BEAM_BASE_X] = (uintptr_t)vm->x;
  vm->send = pw_beam_vm_function(
      vm, (pw_beam_mfa){PW_BEAM_ATOM(&vm->beam, "erlang"), PW_BEAM_ATOM(&vm->beam, "send"), 2});
  return &vm->beam;
}

void pw_beam_machine_free(pw_beam *beam) {
  if (!beam) return;
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  for (size_t i = 0; i < PW_COUNT(beam->scratch); i++) mpz_clear(beam->scratch[i]);
  pw_beam_coroutines_free(vm);
  pw_beam_snapshot_free(vm->snapshot);
  pw_beam_regexes_free(beam->regexes);
  pw_arena_free(&vm->heap);
  PW_RELEASE(vm->coverage.lines);
  PW_RELEASE(vm->coverage.unsure);
  pw_map_free(&vm->literal_atoms);
  pw_map_free(&vm->functions);
  pw_map_free(&vm->modules);
  free(vm->hang);
  free(vm);
}

static void reset_path_state(pw_beam *beam, pw_path *path) {
  pw_arena_reset(beam->heap);
  beam->path = path;
  beam->cells = beam->questions = 0;
  beam->poll_at = PW_TUNED(beam_cells_per_poll);
  beam->joining = beam->is_deprioritized = beam->reads_text = false;
  beam->raised = PW_BEAM_NO_VALUE;
  beam->iteration = beam->inner_site = 0;
  beam->sized_inputs = PW_BEAM_NIL;
  beam->lazy = NULL;
  beam->numerals = NULL;
  beam->dates = NULL;
  beam->scout = NULL;
  beam->footing = PW_BEAM_SURE;
  beam->reduction_limit = 0;
  beam->regex = NULL;
  beam->history = NULL;
}

static void start_path(pw_beam_vm *vm, pw_path *path, pw_profile *profile) {
  assert(!vm->activation && path->terms == vm->beam.terms);
  reset_path_state(&vm->beam, path);
  vm->meter.granted = vm->fuel = PW_BEAM_QUANTUM;
  vm->meter.counted_calls = 0;
  pw_beam_heap_reset(vm);
  vm->pc = vm->guard = vm->resume = NULL;
  vm->builtin = NULL;
  vm->site_offset = 0;
  vm->decision_from = UINT64_MAX;
  vm->line = NULL;
  vm->last_trace = NULL;
  vm->coverage.profile = profile;
  vm->coverage.profiled = 0;
  vm->coverage.line_index = SIZE_MAX;
  pw_beam_hang_reset(vm);
  pw_beam_coroutines_start(vm);
  pw_beam_snapshot_resume(vm);
}

void pw_beam_start_again(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  assert(!vm->activation);
  pw_beam_vm_settle_lines(vm, false);
  beam->footing = PW_BEAM_RERUNNING;
  pw_beam_lazy_state_of(beam)->answers = PW_BEAM_NIL;
  vm->pc = NULL;
  vm->line = NULL;
  pw_beam_coroutines_end(vm);
  pw_beam_hang_reset(vm);
  pw_beam_coroutines_start(vm);
  pw_beam_snapshot_resume(vm);
}

/* For a path that ended before it could check its guesses. */
static bool has_guessed_right(pw_beam *beam) {
  return beam->footing == PW_BEAM_SAMPLING &&
         pw_path_value(beam->path, beam->lazy->sampled) == PW_TRUE;
}

static void run_body(pw_beam_vm *vm, pw_beam_body *body, void *data) {
  if (_setjmp(vm->ended)) return;
  if (vm->meter.unpolled >= PW_BEAM_QUANTUM) pw_beam_poll(&vm->beam);
  body(&vm->beam, data);
  if (!pw_path_ended(vm->beam.path)) vm->beam.path->outcome.end = PW_END_RETURNED;
}

void pw_beam_run(pw_beam *beam, pw_path *path, pw_profile *profile, pw_beam_body *body,
                 void *data) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  start_path(vm, path, profile);
  run_body(vm, body, data);
  vm->activation = NULL;
  pw_beam_heap_settle(vm);
  if (vm->coverage.unsure.count)
    pw_beam_vm_settle_lines(vm, beam->footing == PW_BEAM_SURE || has_guessed_right(beam));
  /* A scout is beyond what was asked for, so what stops it is no gap. */
  if (beam->reduction_limit && path->outcome.end == PW_END_UNSUPPORTED)
    path->outcome.end = PW_END_INFEASIBLE;
  pw_end end = path->outcome.end;
  if (path->wants.finds_hangs &&
      (end == PW_END_TIME || end == PW_END_MEMORY || end == PW_END_EFFORT)) {
    pw_beam_hang_conclude(vm);
    path->outcome.place = vm->hang->trace->place;
  }
  path->outcome.cost = pw_beam_cost(beam);
  vm->meter.unpolled += pw_beam_reductions(beam) + PW_TUNED(beam_path_overhead);
  if (profile) pw_beam_vm_finish_profile(vm);
  pw_beam_coroutines_end(vm);
}
