/* A machine's life, its limits, and its questions. */
#include "lang/beam/machine/vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
  CELLS_PER_REDUCTION = 16, /* as the real VM's length/1 counts */
  CELLS_PER_POLL = 1 << 15,
  PATH_OVERHEAD = 20, /* reductions that take as long as starting a path */
  PROCESS_BYTES = 1024
};

pw_beam *pw_beam_new(const pw_beam_options *options) {
  pw_beam_vm *vm = pw_memory_new(1, sizeof *vm);
  vm->options = *options;
  if (!options->memory) vm->options.memory = PW_BEAM_PATH_MEMORY;
  vm->beam = (pw_beam){.heap = &vm->heap,
                       .atoms = pw_beam_program_atoms(options->program),
                       .terms = options->terms,
                       .release = options->release,
                       .seeks_float_overflow = options->seeks_float_overflow,
                       .helper = options->helper};
  for (size_t i = 0; i < PW_COUNT(vm->beam.scratch); i++) mpz_init(vm->beam.scratch[i]);
  for (size_t i = 0; i < PW_COUNT(vm->x); i++) vm->x[i] = PW_BEAM_NIL;
  vm->bases[PW_BEAM_BASE_X] = (uintptr_t)vm->x;
  return &vm->beam;
}

void pw_beam_free(pw_beam *beam) {
  if (!beam) return;
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  for (size_t i = 0; i < PW_COUNT(beam->scratch); i++) mpz_clear(beam->scratch[i]);
  pw_beam_coroutines_free(vm);
  pw_arena_free(&vm->heap);
  PW_RELEASE(vm->lines);
  pw_map_free(&vm->literal_atoms);
  pw_map_free(&vm->functions);
  pw_map_free(&vm->modules);
  free(vm);
}

pw_beam_program *pw_beam_program_of(const pw_beam *beam) {
  return ((const pw_beam_vm *)beam)->options.program;
}

uint64_t pw_beam_reductions(const pw_beam *beam) {
  const pw_beam_vm *vm = (const pw_beam_vm *)beam;
  return vm->granted - (uint64_t)vm->fuel + vm->cells / CELLS_PER_REDUCTION;
}

uint64_t pw_beam_cost(const pw_beam *beam) {
  const pw_beam_vm *vm = (const pw_beam_vm *)beam;
  switch (vm->options.cost) {
  case PW_COST_CALLS: return vm->counted_calls;
  case PW_COST_BYTES: return pw_arena_used(&vm->heap);
  default: return pw_beam_reductions(beam);
  }
}

static void start_path(pw_beam_vm *vm, pw_path *path, pw_profile *profile) {
  pw_arena_reset(&vm->heap);
  vm->beam.path = path;
  vm->beam.system = NULL;
  vm->beam.inputs = NULL;
  vm->beam.coinage = NULL;
  vm->beam.questions = 0;
  vm->beam.joining = false;
  vm->granted = PW_BEAM_QUANTUM;
  vm->fuel = PW_BEAM_QUANTUM;
  vm->cells = vm->counted_calls = vm->profiled = 0;
  vm->poll_at = CELLS_PER_POLL;
  vm->pc = vm->guard = vm->resume = NULL;
  vm->builtin = NULL;
  vm->activation = NULL;
  vm->site_offset = vm->beam.milestone = 0;
  vm->beam.numerals = NULL;
  vm->beam.is_aside = false;
  vm->decision_from = UINT64_MAX;
  vm->line = NULL;
  vm->line_index = SIZE_MAX;
  vm->profile = profile;
  vm->last_trace = NULL;
  pw_beam_hang_reset(vm);
  pw_beam_coroutines_start(vm);
}

static void run_body(pw_beam_vm *vm, pw_beam_body *body, void *data) {
  if (_setjmp(vm->ended)) return;
  if (vm->unpolled >= PW_BEAM_QUANTUM) pw_beam_vm_poll(vm);
  body(&vm->beam, data);
  if (!pw_path_ended(vm->beam.path)) vm->beam.path->outcome.end = PW_END_RETURNED;
}

void pw_beam_run(pw_beam *beam, pw_path *path, pw_profile *profile, pw_beam_body *body,
                 void *data) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  start_path(vm, path, profile);
  run_body(vm, body, data);
  vm->activation = NULL;
  pw_end end = path->outcome.end;
  if (path->wants.finds_hangs &&
      (end == PW_END_TIME || end == PW_END_MEMORY || end == PW_END_EFFORT)) {
    pw_beam_hang_conclude(vm);
    path->outcome.place = vm->watch.trace->place;
  }
  path->outcome.cost = pw_beam_cost(beam);
  vm->unpolled += pw_beam_reductions(beam) + PATH_OVERHEAD;
  if (profile) pw_beam_vm_finish_profile(vm);
  pw_beam_coroutines_end(vm);
}

/* ---- Caches of what the program holds under a lock ---- */

pw_beam_value pw_beam_literal_atom(pw_beam *beam, const char *literal) {
  uint64_t *atom = pw_map_at(&pw_beam_vm_of(beam)->literal_atoms, (uintptr_t)literal);
  if (!*atom) *atom = pw_beam_atoms_intern(beam->atoms, literal, strlen(literal));
  return *atom;
}

pw_beam_function *pw_beam_vm_function(pw_beam_vm *vm, pw_beam_mfa name) {
  uint64_t *function = pw_map_at(&vm->functions, pw_beam_mfa_key(name));
  if (!*function) *function = (uintptr_t)pw_beam_program_function(vm->options.program, name);
  return (pw_beam_function *)(uintptr_t)*function;
}

const pw_beam_module *pw_beam_find_module(pw_beam *beam, pw_beam_value name) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  const uint64_t *known = pw_map_find(&vm->modules, name);
  if (known) return (const pw_beam_module *)(uintptr_t)*known;
  pw_error error;
  const pw_beam_module *module = pw_beam_program_module(vm->options.program, name, &error);
  if (!module && error.message[0]) pw_beam_stop(beam, PW_END_UNSUPPORTED, "%s", error.message);
  *pw_map_at(&vm->modules, name) = (uintptr_t)module;
  return module;
}

/* ---- Limits ---- */

static void leave_if_ended(pw_beam_vm *vm) {
  if (!pw_path_ended(vm->beam.path)) return;
  vm->beam.path->outcome.place = pw_beam_place(&vm->beam);
  _longjmp(vm->ended, 1);
}

void pw_beam_stop(pw_beam *beam, pw_end end, const char *format, ...) {
  char message[sizeof beam->path->outcome.message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  beam->path->outcome.cost = pw_beam_cost(beam);
  pw_path_end(beam->path, end, "%s", message);
  leave_if_ended(pw_beam_vm_of(beam));
  abort();
}

void pw_beam_vm_corrupt(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_stop(pw_beam_vm_here(vm, pc), PW_END_UNSUPPORTED, "corrupt code in %s",
               pc[-1].origin->function->module->file);
}

void pw_beam_reserve(pw_beam *beam, uint64_t bytes) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  size_t limit = vm->options.memory;
  size_t used =
      pw_arena_used(&vm->heap) + pw_beam_vm_stack_bytes(vm) + vm->live_processes * PROCESS_BYTES;
  if (bytes > limit || used > limit - bytes)
    pw_beam_stop(beam, PW_END_MEMORY, "one path used more than %zu MiB of heap and stack",
                 limit >> 20);
}

void pw_beam_vm_poll(pw_beam_vm *vm) {
  vm->unpolled = 0;
  vm->poll_at = vm->cells + CELLS_PER_POLL;
  pw_beam_reserve(&vm->beam, 0);
  vm->beam.path->outcome.cost = pw_beam_cost(&vm->beam);
  pw_path_poll(vm->beam.path);
  leave_if_ended(vm);
}

void pw_beam_charge(pw_beam *beam, uint64_t cells) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  vm->cells += cells;
  if (vm->cells >= vm->poll_at) pw_beam_vm_poll(vm);
}

/* ---- Questions ---- */

static uint32_t location_of(const pw_beam_word *pc) {
  if (!pc || !pc[-1].origin) return 0;
  const pw_beam_module *module = pc[-1].origin->function->module;
  return module->first_site + (uint32_t)(pc - module->code.items);
}

enum { LAST_MILESTONE = 32 };

/* One instruction may ask for a lazy value's shape and then about its number. */
typedef enum question { BRANCH, CHOOSE, CONCRETIZE } question;

static pw_site begin_question(pw_beam_vm *vm, question kind) {
  pw_beam *beam = &vm->beam;
  if (beam->joining || beam->questions > vm->decision_from) pw_path_join(beam->path);
  beam->joining = false;
  beam->questions++;
  beam->path->outcome.cost = pw_beam_cost(beam);
  uint64_t context = kind;
  const pw_beam_word **frame = vm->stacks.frame;
  if (frame > vm->stacks.frames && frame[-1] == vm->pc) frame--;
  for (int i = 0; i < 2 && frame > vm->stacks.frames; i++)
    context = pw_hash_mix(context, location_of(*--frame));
  uint32_t location = location_of(vm->pc) + vm->site_offset;
  const pw_beam_origin *origin = vm->pc ? vm->pc[-1].origin : NULL;
  if (beam->is_aside && origin && !origin->function->module->is_users) return pw_site_make(0, kind);
  if (beam->milestone && beam->milestone <= LAST_MILESTONE)
    location = (uint32_t)pw_hash_mix(location, beam->milestone);
  return pw_site_make(location, (uint32_t)context);
}

bool pw_beam_branch(pw_beam *beam, pw_term condition) {
  if (condition == PW_TRUE || condition == PW_FALSE) return condition == PW_TRUE;
  bool holds = pw_path_branch(beam->path, begin_question(pw_beam_vm_of(beam), BRANCH), condition);
  leave_if_ended(pw_beam_vm_of(beam));
  return holds;
}

uint32_t pw_beam_choose(pw_beam *beam, uint32_t count, uint32_t seed) {
  if (count == 1) return 0;
  pw_site site = begin_question(pw_beam_vm_of(beam), CHOOSE);
  uint32_t choice = pw_path_choose_from(beam->path, site, count, seed);
  leave_if_ended(pw_beam_vm_of(beam));
  return choice;
}

pw_term pw_beam_concretize(pw_beam *beam, pw_term term) {
  if (pw_term_is_constant(beam->terms, term)) return term;
  term = pw_path_concretize(beam->path, begin_question(pw_beam_vm_of(beam), CONCRETIZE), term);
  leave_if_ended(pw_beam_vm_of(beam));
  return term;
}

void pw_beam_assume(pw_beam *beam, pw_term condition) {
  if (condition == PW_TRUE) return;
  if (condition == PW_FALSE) pw_beam_stop(beam, PW_END_INFEASIBLE, "an assumption cannot hold");
  pw_path_assume(beam->path, condition);
  leave_if_ended(pw_beam_vm_of(beam));
}

void pw_beam_deprioritize(pw_beam *beam) {
  beam->is_aside = true;
  if (beam->path->wants_state) pw_path_state(beam->path, 0);
  leave_if_ended(pw_beam_vm_of(beam));
}

void pw_beam_join(pw_beam *beam) { beam->joining = true; }
