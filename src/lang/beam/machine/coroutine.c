#include "lang/beam/machine/coroutine.h"

#include "base/tunables.h"
#include "lang/beam/machine/activation.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_STACK = 32 };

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
  assert(vm->stacks.frame == vm->stacks.frames_end);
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

/* ---- The pool ---- */

pw_beam_coroutine *pw_beam_coroutine_new_outside(void) {
  pw_beam_coroutine *coroutine = pw_memory_new(1, sizeof *coroutine);
  pw_beam_stacks *stacks = &coroutine->stacks;
  stacks->limit = pw_memory_new(FIRST_STACK, sizeof *stacks->limit);
  stacks->bottom = stacks->limit + FIRST_STACK;
  stacks->frames = pw_memory_new(FIRST_STACK, sizeof *stacks->frames);
  stacks->frames_end = stacks->frames + FIRST_STACK;
  return coroutine;
}

void pw_beam_coroutine_free_outside(pw_beam_coroutine *coroutine) {
  free(coroutine->stacks.limit);
  free(coroutine->stacks.frames);
  PW_RELEASE(coroutine->stacks.catches);
  free(coroutine->x);
  free(coroutine);
}

void pw_beam_coroutine_copy(pw_beam_coroutine *to, const pw_beam_coroutine *from) {
  pw_beam_stacks *stacks = &to->stacks;
  size_t values = (size_t)(from->stacks.bottom - from->y), frames = frame_depth(&from->stacks);
  if (values > (size_t)(stacks->bottom - stacks->limit)) {
    stacks->limit = pw_memory_resize(stacks->limit, values, sizeof *stacks->limit);
    stacks->bottom = stacks->limit + values;
  }
  if (frames > (size_t)(stacks->frames_end - stacks->frames)) {
    stacks->frames = pw_memory_resize((void *)stacks->frames, frames, sizeof *stacks->frames);
    stacks->frames_end = stacks->frames + frames;
  }
  to->y = memcpy(stacks->bottom - values, from->y, values * sizeof *to->y);
  memcpy((void *)stacks->frames, (void *)from->stacks.frames, frames * sizeof *stacks->frames);
  stacks->frame = stacks->frames + frames;
  stacks->catches.count = 0;
  for (size_t i = 0; i < from->stacks.catches.count; i++)
    PW_PUSH(stacks->catches, from->stacks.catches.items[i]);
  pw_beam_coroutine_keep_registers(to, from->x, from->live);
  to->pc = from->pc;
  to->resume = from->resume;
  to->line = from->line;
}

pw_beam_coroutine *pw_beam_coroutine_take(pw_beam_vm *vm) {
  assert(vm->pool.live <= vm->pool.used && vm->pool.used <= vm->pool.all.count);
  pw_beam_coroutine *coroutine = vm->pool.free;
  if (coroutine) {
    vm->pool.free = coroutine->next_free;
  } else {
    if (vm->pool.used == vm->pool.all.count) PW_PUSH(vm->pool.all, pw_beam_coroutine_new_outside());
    coroutine = vm->pool.all.items[vm->pool.used++];
  }
  vm->pool.live++;
  coroutine->stacks.frame = coroutine->stacks.frames;
  coroutine->stacks.catches.count = 0;
  coroutine->y = coroutine->stacks.bottom;
  coroutine->live = 0;
  coroutine->pc = coroutine->resume = NULL;
  coroutine->line = vm->line;
  return coroutine;
}

void pw_beam_coroutine_recycle(pw_beam *beam, pw_beam_coroutine *coroutine) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  assert(coroutine != vm->running && coroutine != vm->first && vm->pool.live > 1);
  for (pw_beam_activation *call = vm->activation; call; call = call->outer)
    if (call->coroutine == coroutine) call->coroutine = NULL;
  coroutine->y = coroutine->stacks.bottom; /* so that its values are garbage */
  coroutine->live = 0;
  coroutine->next_free = vm->pool.free;
  vm->pool.free = coroutine;
  vm->pool.live--;
}

void pw_beam_coroutines_start(pw_beam_vm *vm) {
  vm->pool.free = NULL;
  vm->pool.used = vm->pool.live = 0;
  vm->first = pw_beam_coroutine_take(vm);
  pw_beam_coroutine_restore(vm, vm->first);
}

/* One path that went deep or wide must not hold its memory against the rest. */
void pw_beam_coroutines_end(pw_beam_vm *vm) {
  pw_beam_coroutine_save(vm);
  while (vm->pool.all.count > PW_TUNED(beam_kept_coroutines))
    pw_beam_coroutine_free_outside(PW_POP(vm->pool.all));
  for (size_t i = 0; i < PW_MIN(vm->pool.used, vm->pool.all.count); i++) {
    const pw_beam_stacks *stacks = &vm->pool.all.items[i]->stacks;
    if ((stacks->bottom - stacks->limit) + (stacks->frames_end - stacks->frames) <=
        PW_TUNED(beam_kept_stack))
      continue;
    pw_beam_coroutine_free_outside(vm->pool.all.items[i]);
    vm->pool.all.items[i] = pw_beam_coroutine_new_outside();
  }
  vm->first = vm->pool.all.items[0];
  vm->first->stacks.frame = vm->first->stacks.frames;
  vm->first->y = vm->first->stacks.bottom;
  pw_beam_coroutine_restore(vm, vm->first);
}

void pw_beam_coroutines_free(pw_beam_vm *vm) {
  while (vm->pool.all.count) pw_beam_coroutine_free_outside(PW_POP(vm->pool.all));
  PW_RELEASE(vm->pool.all);
}

/* ---- Switching ---- */

void pw_beam_coroutine_resume_first(pw_beam_vm *vm) {
  pw_beam_coroutine_save(vm);
  pw_beam_coroutine_restore(vm, vm->first);
}
