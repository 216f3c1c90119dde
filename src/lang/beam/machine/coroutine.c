/* Stacks, and switching between them. */
#include "lang/beam/machine/vm.h"

#include <string.h>

enum { FIRST_STACK = 32, KEPT_STACK = 1 << 16, KEPT_PROCESSES = 1 << 10 };

static size_t value_depth(const pw_beam_vm *vm) {
  return (size_t)(vm->stacks.bottom - pw_beam_vm_y(vm));
}
static size_t frame_depth(const pw_beam_stacks *stacks) {
  return (size_t)(stacks->frame - stacks->frames);
}

size_t pw_beam_vm_stack_bytes(const pw_beam_vm *vm) {
  return (value_depth(vm) + frame_depth(&vm->stacks)) * sizeof(pw_beam_value) +
         vm->stacks.catches.count * sizeof(pw_beam_catch);
}

void pw_beam_vm_grow_values(pw_beam_vm *vm, size_t count) {
  size_t depth = value_depth(vm), capacity = 2 * (depth + count);
  pw_beam_value *limit = pw_memory_resize(NULL, capacity, sizeof *limit);
  pw_beam_value *y = memcpy(limit + capacity - depth, pw_beam_vm_y(vm), depth * sizeof *y);
  free(vm->stacks.limit);
  vm->stacks.limit = limit;
  vm->stacks.bottom = limit + capacity;
  pw_beam_vm_set_y(vm, y);
}

void pw_beam_vm_grow_frames(pw_beam_vm *vm) {
  pw_beam_stacks *stacks = &vm->stacks;
  size_t depth = frame_depth(stacks);
  stacks->frames = pw_memory_resize(stacks->frames, 2 * depth, sizeof *stacks->frames);
  stacks->frame = stacks->frames + depth;
  stacks->frames_end = stacks->frame + depth;
}

void pw_beam_vm_push_catch(pw_beam_vm *vm, const pw_beam_word *handler, bool is_try) {
  pw_beam_catch added = {handler, value_depth(vm), frame_depth(&vm->stacks), is_try};
  PW_PUSH(vm->stacks.catches, added);
}

/* ---- Processes are kept from path to path, with their stacks ---- */

static pw_beam_coroutine *make_process(void) {
  pw_beam_coroutine *process = pw_memory_new(1, sizeof *process);
  pw_beam_stacks *stacks = &process->stacks;
  stacks->limit = pw_memory_new(FIRST_STACK, sizeof *stacks->limit);
  stacks->bottom = stacks->limit + FIRST_STACK;
  stacks->frames = pw_memory_new(FIRST_STACK, sizeof *stacks->frames);
  stacks->frames_end = stacks->frames + FIRST_STACK;
  return process;
}

static void free_process(pw_beam_coroutine *process) {
  free(process->stacks.limit);
  free(process->stacks.frames);
  PW_RELEASE(process->stacks.catches);
  free(process->x);
  free(process);
}

static pw_beam_coroutine *take_process(pw_beam_vm *vm) {
  pw_beam_coroutine *process = vm->free_processes;
  if (process) {
    vm->free_processes = process->next_free;
  } else {
    if (vm->used_processes == vm->processes.count) PW_PUSH(vm->processes, make_process());
    process = vm->processes.items[vm->used_processes++];
  }
  vm->live_processes++;
  process->stacks.frame = process->stacks.frames;
  process->stacks.catches.count = 0;
  process->y = process->stacks.bottom;
  process->live = 0;
  process->pc = process->resume = NULL;
  process->line = vm->line;
  return process;
}

void pw_beam_coroutine_recycle(pw_beam *beam, pw_beam_coroutine *process) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  for (pw_beam_activation *call = vm->activation; call; call = call->outer)
    if (call->process == process) call->process = NULL;
  process->next_free = vm->free_processes;
  vm->free_processes = process;
  vm->live_processes--;
}

static void keep_registers(pw_beam_coroutine *process, const pw_beam_value *x, size_t live) {
  process->live = live;
  if (!live) return;
  if (live > process->x_capacity)
    process->x = pw_vector_grow(process->x, &process->x_capacity, live, sizeof *x);
  memcpy(process->x, x, live * sizeof *x);
}

static void set_aside(pw_beam_vm *vm) {
  pw_beam_coroutine *process = vm->running;
  process->stacks = vm->stacks;
  process->y = pw_beam_vm_y(vm);
  process->pc = vm->pc;
  process->line = vm->line;
}

static void take_up(pw_beam_vm *vm, pw_beam_coroutine *process) {
  vm->running = process;
  vm->stacks = process->stacks;
  pw_beam_vm_set_y(vm, process->y);
  vm->pc = process->pc;
  vm->line = process->line;
}

void pw_beam_coroutines_start(pw_beam_vm *vm) {
  vm->free_processes = NULL;
  vm->used_processes = vm->live_processes = 0;
  vm->first = take_process(vm);
  take_up(vm, vm->first);
}

/* One path that went deep or wide must not hold its memory against the rest. */
void pw_beam_coroutines_end(pw_beam_vm *vm) {
  set_aside(vm);
  while (vm->processes.count > KEPT_PROCESSES) free_process(PW_POP(vm->processes));
  for (size_t i = 0; i < PW_MIN(vm->used_processes, vm->processes.count); i++) {
    const pw_beam_stacks *stacks = &vm->processes.items[i]->stacks;
    if ((stacks->bottom - stacks->limit) + (stacks->frames_end - stacks->frames) <= KEPT_STACK)
      continue;
    free_process(vm->processes.items[i]);
    vm->processes.items[i] = make_process();
  }
  vm->first = vm->processes.items[0];
  vm->first->stacks.frame = vm->first->stacks.frames;
  vm->first->y = vm->first->stacks.bottom;
  take_up(vm, vm->first);
}

void pw_beam_coroutines_free(pw_beam_vm *vm) {
  while (vm->processes.count) free_process(PW_POP(vm->processes));
  PW_RELEASE(vm->processes);
}

pw_beam_coroutine *pw_beam_coroutine_first(pw_beam *beam) { return pw_beam_vm_of(beam)->first; }

pw_beam_value pw_beam_coroutine_trace(pw_beam *beam, pw_beam_coroutine *process) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_coroutine *running = vm->running;
  set_aside(vm);
  take_up(vm, process);
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_NO_VALUE);
  take_up(vm, running);
  trace->builtin = NULL;
  trace->arguments = PW_BEAM_NO_VALUE;
  return pw_beam_trace_list(vm, trace);
}

/* ---- Turns ---- */

static void set_fuel(pw_beam_vm *vm, int64_t fuel) {
  vm->granted += (uint64_t)(fuel - vm->fuel);
  vm->fuel = fuel;
}

void pw_beam_yield(pw_beam *beam) {
  pw_beam_hang_pause(pw_beam_vm_of(beam));
  set_fuel(pw_beam_vm_of(beam), 0);
}

void pw_beam_coroutine_resume_first(pw_beam_vm *vm) {
  set_aside(vm);
  take_up(vm, vm->first);
}

void pw_beam_kill_first(pw_beam *beam, pw_beam_value reason) {
  pw_beam_vm_end_call(pw_beam_vm_of(beam), PW_BEAM_ENDING_KILLED, reason);
}

static const pw_beam_word *run_next(pw_beam_vm *vm) {
  /* Processes that only ever wait for each other never use up a turn. */
  vm->unpolled += (uint64_t)(PW_BEAM_QUANTUM - vm->fuel) + 1;
  if (vm->unpolled >= PW_BEAM_QUANTUM) pw_beam_vm_poll(vm);
  vm->builtin = NULL;
  vm->guard = NULL;
  vm->watch.work_left = 0;
  pw_beam_coroutine *next = pw_beam_schedule(&vm->beam);
  if (!next) pw_beam_vm_end_call(vm, PW_BEAM_ENDING_DEADLOCK, PW_BEAM_NIL);
  take_up(vm, next);
  if (next->live) memcpy(vm->x, next->x, next->live * sizeof *vm->x);
  set_fuel(vm, PW_BEAM_QUANTUM);
  return next->resume;
}

const pw_beam_word *pw_beam_switch(pw_beam_vm *vm, const pw_beam_word *resume, size_t live) {
  set_aside(vm);
  vm->running->resume = resume;
  keep_registers(vm->running, vm->x, live);
  return run_next(vm);
}

/* Calls from C must end in the order opposite to that of their starts, so a built-in's call is
 * interrupted only where it waits. */
const pw_beam_word *pw_beam_preempt(pw_beam_vm *vm, const pw_beam_word *resume, size_t live) {
  if (pw_beam_hang_observe(vm, resume, live)) {
    set_fuel(vm, 1);
    return resume;
  }
  if (vm->beam.system && !vm->activation->outer) return pw_beam_switch(vm, resume, live);
  pw_beam_vm_poll(vm);
  set_fuel(vm, PW_BEAM_QUANTUM);
  return resume;
}

void pw_beam_suspend(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_vm_jump(vm, pw_beam_switch(vm, &vm->builtin->enter[1], vm->builtin->name.arity));
}

/* The process is released last, so that nothing is made in it while the machine still holds it. */
static const pw_beam_word *bury_running(pw_beam_vm *vm) {
  pw_beam_coroutine *dead = vm->running;
  set_aside(vm);
  const pw_beam_word *next = run_next(vm);
  pw_beam_coroutine_recycle(&vm->beam, dead);
  return next;
}

void pw_beam_abandon_running(pw_beam *beam) {
  pw_beam_vm_jump(pw_beam_vm_of(beam), bury_running(pw_beam_vm_of(beam)));
}

static const pw_beam_word *do_exit(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_result result = pw_beam_vm_result(vm, pc[1].number);
  pw_beam_signal_exited(&vm->beam, &result);
  return bury_running(vm);
}

pw_beam_coroutine *pw_beam_coroutine_new(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                         const pw_beam_value *arguments, size_t count) {
  static const pw_beam_word returned[PW_BEAM_CALL_WORDS + 3] = {
      [1 + PW_BEAM_CALL_WORDS] = {.run = do_exit}};
  static const pw_beam_word raised[] = {{.origin = NULL}, {.run = do_exit}, {.number = true}};
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_coroutine *process = take_process(vm);
  process->resume = pw_beam_vm_function(vm, (pw_beam_mfa){module, name, (uint32_t)count})->outside;
  keep_registers(process, arguments, count);
  PW_PUSH(process->stacks.catches, (pw_beam_catch){.handler = &raised[1], .is_try = true});
  *process->stacks.frame++ = &returned[1];
  return process;
}
