/* What every handler uses: reading operands, and going on to the next instruction by a tail
 * call. */
#ifndef PW_LANG_BEAM_INTERPRETER_DISPATCH_H
#define PW_LANG_BEAM_INTERPRETER_DISPATCH_H

#include "lang/beam/machine/vm.h"

/* Keeps a slow half out of its instruction, which then needs no stack frame. */
#define PW_BEAM_SLOW __attribute__((noinline))
static inline pw_beam_value *pw_beam_vm_at(const pw_beam_vm *vm, pw_beam_word operand) {
  return (pw_beam_value *)(vm->bases[operand.slot & 3] + (operand.slot >> 2));
}

/* The instruction after one with so many operands. */
static inline const pw_beam_word *pw_beam_vm_after(const pw_beam_word *pc, size_t operands) {
  return pc + operands + PW_BEAM_HEADER_WORDS;
}

/* Goes on to an instruction. Where the compiler makes this a jump, each instruction gets a branch
 * of its own to predict. Calls, returns, jumps and waits go back to the loop instead, so the C
 * stack is bounded even where it does not. */
static inline const pw_beam_word *pw_beam_vm_go(pw_beam_vm *vm, const pw_beam_word *pc) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
  return pc->run(vm, pc);
#else
  (void)vm;
  return pc;
#endif
}

static inline const pw_beam_word *pw_beam_vm_next(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  size_t operands) {
  return pw_beam_vm_go(vm, pw_beam_vm_after(pc, operands));
}

/* Gives `next`, which the branch at `pc` has chosen, and tells the probe if there is one. */
static inline const pw_beam_word *pw_beam_vm_choose(pw_beam_vm *vm, const pw_beam_word *pc,
                                                    const pw_beam_word *next) {
  return PW_BEAM_LIKELY(!vm->probe) ? next : vm->probe->branch(vm, pc, next);
}

/* Likewise goes on to it. */
static inline const pw_beam_word *pw_beam_vm_take(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  const pw_beam_word *next) {
  return PW_BEAM_LIKELY(!vm->probe) ? pw_beam_vm_go(vm, next) : vm->probe->branch(vm, pc, next);
}

/* For a test whose first operand is the label for failure. */
static inline const pw_beam_word *pw_beam_vm_test(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  size_t operands, bool holds) {
  return holds ? pw_beam_vm_take(vm, pc, pw_beam_vm_after(pc, operands))
               : pw_beam_vm_take(vm, pc, pc[1].label);
}

#endif
