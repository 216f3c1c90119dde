/* The bit syntax. */
#include "lang/beam/vm/state.h"

/* Label for failure or none, target, count, then each segment's format, size and value. */
const pw_word *pw_do_build_bits(pw_vm *vm, const pw_word *pc) {
  enum { FEW = 16 };
  size_t count = pc[3].number;
  pw_segment few[FEW];
  pw_segment *segments = count <= FEW ? few : pw_value_allocate(&vm->heap, count * sizeof *few);
  for (size_t i = 0; i < count; i++) {
    const pw_word *words = pc + 4 + 3 * i;
    segments[i] = (pw_segment){words[0].format, *pw_vm_at(vm, words[1]), *pw_vm_at(vm, words[2])};
  }
  vm->guard = pc[1].label;
  pw_value bits = pw_segments_build(pw_vm_here(vm, pc), count ? segments : NULL, count);
  vm->guard = NULL;
  *pw_vm_at(vm, pc[2]) = bits;
  return pw_vm_after(pc, 3 + 3 * count);
}

/* The first operand is the label for failure, or none if the compiler has ruled failure out. */
static inline const pw_word *proceed_if(pw_vm *vm, const pw_word *pc, size_t operands, bool holds) {
  if (!holds && !pc[1].label) pw_vm_corrupt(vm, pc);
  return pw_vm_test(vm, pc, operands, holds);
}

/* The last operand is the target. */
static inline const pw_word *store_if_any(pw_vm *vm, const pw_word *pc, size_t operands,
                                          pw_value value) {
  if (value) *pw_vm_at(vm, pc[operands]) = value;
  return proceed_if(vm, pc, operands, value);
}

static inline pw_value context_at(pw_vm *vm, const pw_word *pc, size_t operand) {
  pw_value context = *pw_vm_at(vm, pc[operand]);
  if (!PW_LIKELY(pw_value_is_boxed(context, PW_KIND_INTERNAL))) pw_vm_corrupt(vm, pc);
  vm->pc = pc;
  return context;
}

/* Label, bitstring, target. */
const pw_word *pw_do_start_match(pw_vm *vm, const pw_word *pc) {
  return store_if_any(vm, pc, 3, pw_match_start(pw_vm_here(vm, pc), *pw_vm_at(vm, pc[2])));
}

/* Label, context, format, size, target. */
const pw_word *pw_do_get_segment(pw_vm *vm, const pw_word *pc) {
  pw_value size = *pw_vm_at(vm, pc[4]);
  return store_if_any(vm, pc, 5,
                      pw_match_take(&vm->beam, context_at(vm, pc, 2), pc[3].format, size));
}

const pw_word *pw_do_skip_segment(pw_vm *vm, const pw_word *pc) {
  pw_value size = *pw_vm_at(vm, pc[4]);
  return proceed_if(vm, pc, 4, pw_match_skip(&vm->beam, context_at(vm, pc, 2), pc[3].format, size));
}

/* Label, context, size, bytes. */
const pw_word *pw_do_match_literal(pw_vm *vm, const pw_word *pc) {
  return proceed_if(vm, pc, 4,
                    pw_match_literal(&vm->beam, context_at(vm, pc, 2), pc[4].bytes, pc[3].number));
}

/* Label, context, size, unit. */
const pw_word *pw_do_has_bits(pw_vm *vm, const pw_word *pc) {
  uint32_t unit = (uint32_t)pc[4].number;
  return proceed_if(vm, pc, 4, pw_match_has(&vm->beam, context_at(vm, pc, 2), pc[3].number, unit));
}

const pw_word *pw_do_has_exactly(pw_vm *vm, const pw_word *pc) {
  return proceed_if(vm, pc, 3,
                    pw_match_has_exactly(&vm->beam, context_at(vm, pc, 2), pc[3].number));
}

/* Context, target. */
const pw_word *pw_do_get_rest(pw_vm *vm, const pw_word *pc) {
  pw_value rest = pw_match_rest(&vm->beam, context_at(vm, pc, 1));
  *pw_vm_at(vm, pc[2]) = rest;
  return pw_vm_next(vm, pc, 2);
}

const pw_word *pw_do_get_position(pw_vm *vm, const pw_word *pc) {
  pw_value position = pw_match_position(&vm->beam, context_at(vm, pc, 1));
  *pw_vm_at(vm, pc[2]) = position;
  return pw_vm_next(vm, pc, 2);
}

/* Context, position. */
const pw_word *pw_do_set_position(pw_vm *vm, const pw_word *pc) {
  pw_match_seek(&vm->beam, context_at(vm, pc, 1), *pw_vm_at(vm, pc[2]));
  return pw_vm_next(vm, pc, 2);
}
