/* The call stack and the register stack: entering and leaving functions, inline for the
 * interpreter's loop. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_FRAMES_H
#define PW_LANG_C_VM_INSTRUCTIONS_FRAMES_H

#include "lang/c/vm/memory/objects.h"

#include <assert.h>

/* Fills `wanted` registers from an instruction's list. A call through the wrong type may give too
 * few or too many; missing ones are 0. */
static inline void pw_c_pass(const pw_c_machine *machine, const pw_c_instruction *at,
                             pw_c_slot *registers, pw_c_slot *to, uint32_t wanted) {
  const pw_c_argument *arguments = machine->program->arguments.items + at->first;
  uint32_t given = PW_MIN(at->count, wanted), i = 0;
  for (; i < given; i++)
    pw_c_move(&to[i], pw_c_slot_in(registers, arguments[i].source), arguments[i].constant);
  for (; i < wanted; i++) pw_c_put(&to[i], 0, PW_NO_TERM);
}

static inline bool pw_c_frame_fits(const pw_c_machine *machine, const pw_c_slot *registers,
                                   const pw_c_function *callee) {
  size_t left = (size_t)((const char *)machine->register_limit - (const char *)registers);
  return machine->frame + 1 < machine->frame_limit &&
         (size_t)machine->frame->function->frame_size + callee->frame_size <= left;
}

/* Returns the callee's registers. A function that calls itself keeps its context, so that the sites
 * below it are the same at every depth. */
static inline pw_c_slot *pw_c_enter(pw_c_machine *machine, const pw_c_instruction *call,
                                    pw_c_slot *registers, const pw_c_function *callee) {
  assert(callee->defined && pw_c_frame_fits(machine, registers, callee));
  const pw_c_frame *caller = machine->frame;
  pw_c_slot *inner = pw_c_slot_in(registers, caller->function->frame_size);
  uint64_t callers = caller->callers;
  if (callee != caller->function) callers = callers << 21 ^ (uint64_t)(call - machine->code);
  *++machine->frame =
      (pw_c_frame){callee, call, callers, (uint32_t)machine->memory.locals.count, 0};
  pw_c_put(inner, 0, PW_NO_TERM);
  pw_c_pass(machine, call, registers, inner + 1, callee->parameters);
  return inner;
}

/* Returns the caller's registers. */
static inline pw_c_slot *pw_c_leave(pw_c_machine *machine, const pw_c_instruction *at,
                                    pw_c_slot *registers) {
  assert(machine->frame > machine->frames);
  const pw_c_frame *frame = machine->frame--;
  pw_c_slot *outer = (pw_c_slot *)((char *)registers - frame[-1].function->frame_size);
  assert(outer >= machine->register_stack && frame->call->family == PW_C_CALL);
  pw_c_pass(machine, at, registers, pw_c_slot_in(outer, frame->call->result),
            (uint32_t)frame->call->immediate);
  if (machine->memory.locals.count != frame->locals) pw_c_release_locals(machine, frame->locals);
  return outer;
}

/* Makes the stacks hold one more frame, and this many bytes from the current registers on. */
void pw_c_grow_stacks(pw_c_machine *machine, size_t bytes);

#endif
