/* The stacks and saved registers of processes. The machine runs one coroutine at a time;
 * process/ has the rest of what makes a process, such as its pid and its mailbox.
 *
 * Coroutines are pooled, and keep their stacks from path to path. */
#ifndef PW_LANG_BEAM_MACHINE_COROUTINE_H
#define PW_LANG_BEAM_MACHINE_COROUTINE_H

#include "lang/beam/machine/vm.h"

#include <assert.h>
#include <string.h>

struct pw_beam_coroutine {
  pw_beam_stacks stacks; /* stale while it runs, like all that follows: the machine has them then */
  pw_beam_value *y, *x;
  size_t live, x_capacity; /* how many X registers are saved, and the room for them */
  const pw_beam_word *pc, *resume;
  const pw_beam_origin *line;
  pw_beam_coroutine *next_free;
};

/* ---- The pool ---- */

/* For the start of a path, which then has one running coroutine; and for its end. */
void pw_beam_coroutines_start(pw_beam_vm *vm);
void pw_beam_coroutines_end(pw_beam_vm *vm);
void pw_beam_coroutines_free(pw_beam_vm *vm);

/* An empty coroutine, which lasts until it is recycled or the path ends. */
pw_beam_coroutine *pw_beam_coroutine_take(pw_beam_vm *vm);
/* For one whose process has died, and that is neither running nor the first. */
void pw_beam_coroutine_recycle(pw_beam *beam, pw_beam_coroutine *coroutine);
/* The one that makes the call under analysis. */
static inline pw_beam_coroutine *pw_beam_coroutine_first(pw_beam *beam) {
  return pw_beam_vm_of(beam)->first;
}

/* One that is not in the pool, to hold a copy. */
pw_beam_coroutine *pw_beam_coroutine_new_outside(void);
void pw_beam_coroutine_free_outside(pw_beam_coroutine *coroutine);
/* Gives `to` the stacks and registers of `from`. Neither is running. */
void pw_beam_coroutine_copy(pw_beam_coroutine *to, const pw_beam_coroutine *from);

/* ---- Switching ---- */

/* A damaged file can release Y registers that it never allocated, so their bottom is not tested. */
static inline bool pw_beam_stacks_are_sound(const pw_beam_stacks *stacks, const pw_beam_value *y) {
  return stacks->frames <= stacks->frame && stacks->frame <= stacks->frames_end &&
         stacks->limit <= y;
}

/* Copies the machine's state, the X registers aside, to the running coroutine. */
static inline void pw_beam_coroutine_save(pw_beam_vm *vm) {
  assert(pw_beam_stacks_are_sound(&vm->stacks, pw_beam_vm_y(vm)));
  pw_beam_coroutine *coroutine = vm->running;
  coroutine->stacks = vm->stacks;
  coroutine->y = pw_beam_vm_y(vm);
  coroutine->pc = vm->pc;
  coroutine->line = vm->line;
}
/* The inverse, which makes any coroutine the running one. */
static inline void pw_beam_coroutine_restore(pw_beam_vm *vm, pw_beam_coroutine *coroutine) {
  assert(pw_beam_stacks_are_sound(&coroutine->stacks, coroutine->y));
  vm->running = coroutine;
  vm->stacks = coroutine->stacks;
  pw_beam_vm_set_y(vm, coroutine->y);
  vm->pc = coroutine->pc;
  vm->line = coroutine->line;
}
/* Both, from the running coroutine to the first. */
void pw_beam_coroutine_resume_first(pw_beam_vm *vm);
/* Keeps `live` values for the X registers that the coroutine will go on with. */
static inline void pw_beam_coroutine_keep_registers(pw_beam_coroutine *coroutine,
                                                    const pw_beam_value *x, size_t live) {
  assert(live <= PW_BEAM_REGISTERS);
  coroutine->live = live;
  if (!live) return;
  if (live > coroutine->x_capacity)
    coroutine->x = pw_vector_grow(coroutine->x, &coroutine->x_capacity, live, sizeof *x);
  memcpy(coroutine->x, x, live * sizeof *x);
}

/* ---- The stacks of the running coroutine ---- */

/* Makes room for `count` more Y registers, and for more calls. */
void pw_beam_vm_grow_values(pw_beam_vm *vm, size_t count);
void pw_beam_vm_grow_frames(pw_beam_vm *vm);
size_t pw_beam_vm_stack_bytes(const pw_beam_vm *vm);
void pw_beam_vm_push_catch(pw_beam_vm *vm, const pw_beam_word *handler, bool is_try);
static inline void pw_beam_vm_push_frame(pw_beam_vm *vm, const pw_beam_word *call) {
  if (!PW_BEAM_LIKELY(vm->stacks.frame < vm->stacks.frames_end)) pw_beam_vm_grow_frames(vm);
  *vm->stacks.frame++ = call;
}

#endif
