/* The bit syntax. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/construct.h"
#include "lang/beam/ops/match.h"
#include "lang/beam/scheduler/collect.h"

/* Label for failure or none, target, count, then each segment's format, size and value. */
const pw_beam_word *pw_beam_do_build_bits(pw_beam_vm *vm, const pw_beam_word *pc) {
  enum { FEW = 16 };
  size_t count = pc[3].number;
  pw_beam_segment few[FEW];
  pw_beam_segment *segments = count <= FEW ? few : pw_beam_allocate(&vm->heap, count * sizeof *few);
  for (size_t i = 0; i < count; i++) {
    const pw_beam_word *words = pc + 4 + 3 * i;
    segments[i] = (pw_beam_segment){words[0].format, *pw_beam_vm_at(vm, words[1]),
                                    *pw_beam_vm_at(vm, words[2])};
  }
  vm->guard = pc[1].label;
  pw_beam_value bits = pw_beam_construct(pw_beam_vm_here(vm, pc), count ? segments : NULL, count);
  vm->guard = NULL;
  *pw_beam_vm_at(vm, pc[2]) = bits;
  pw_beam_safe_point(vm);
  return pw_beam_vm_after(pc, 3 + 3 * count);
}

/* The first operand is the label for failure, or none if the compiler has ruled failure out. */
static inline const pw_beam_word *proceed_if(pw_beam_vm *vm, const pw_beam_word *pc,
                                             size_t operands, bool holds) {
  if (!holds && !pc[1].label) pw_beam_vm_corrupt(vm, pc);
  return pw_beam_vm_test(vm, pc, operands, holds);
}

/* The last operand is the target. */
static inline const pw_beam_word *store_if_any(pw_beam_vm *vm, const pw_beam_word *pc,
                                               size_t operands, pw_beam_value value) {
  if (value) *pw_beam_vm_at(vm, pc[operands]) = value;
  return proceed_if(vm, pc, operands, value);
}

static inline pw_beam_value context_at(pw_beam_vm *vm, const pw_beam_word *pc, size_t operand) {
  pw_beam_value context = *pw_beam_vm_at(vm, pc[operand]);
  if (!PW_BEAM_LIKELY(pw_beam_is_boxed(context, PW_BEAM_KIND_INTERNAL))) pw_beam_vm_corrupt(vm, pc);
  vm->pc = pc;
  return context;
}

/* Label, bitstring, target. */
const pw_beam_word *pw_beam_do_start_match(pw_beam_vm *vm, const pw_beam_word *pc) {
  return store_if_any(vm, pc, 3,
                      pw_beam_match_start(pw_beam_vm_here(vm, pc), *pw_beam_vm_at(vm, pc[2])));
}

/* Label, context, format, size, target. */
const pw_beam_word *pw_beam_do_get_segment(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value size = *pw_beam_vm_at(vm, pc[4]);
  return store_if_any(vm, pc, 5,
                      pw_beam_match_take(&vm->beam, context_at(vm, pc, 2), pc[3].format, size));
}

const pw_beam_word *pw_beam_do_skip_segment(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value size = *pw_beam_vm_at(vm, pc[4]);
  return proceed_if(vm, pc, 4,
                    pw_beam_match_skip(&vm->beam, context_at(vm, pc, 2), pc[3].format, size));
}

/* Label, context, size, bytes. */
const pw_beam_word *pw_beam_do_match_literal(pw_beam_vm *vm, const pw_beam_word *pc) {
  return proceed_if(
      vm, pc, 4,
      pw_beam_match_literal(&vm->beam, context_at(vm, pc, 2), pc[4].bytes, pc[3].number));
}

/* Label, context, size, unit. */
const pw_beam_word *pw_beam_do_has_bits(pw_beam_vm *vm, const pw_beam_word *pc) {
  uint32_t unit = (uint32_t)pc[4].number;
  return proceed_if(vm, pc, 4,
                    pw_beam_match_has(&vm->beam, context_at(vm, pc, 2), pc[3].number, unit));
}

const pw_beam_word *pw_beam_do_has_exactly(pw_beam_vm *vm, const pw_beam_word *pc) {
  return proceed_if(vm, pc, 3,
                    pw_beam_match_has_exactly(&vm->beam, context_at(vm, pc, 2), pc[3].number));
}

/* Context, target. */
const pw_beam_word *pw_beam_do_get_rest(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value rest = pw_beam_match_rest(&vm->beam, context_at(vm, pc, 1));
  *pw_beam_vm_at(vm, pc[2]) = rest;
  return pw_beam_vm_next(vm, pc, 2);
}

const pw_beam_word *pw_beam_do_get_position(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value position = pw_beam_match_position(&vm->beam, context_at(vm, pc, 1));
  *pw_beam_vm_at(vm, pc[2]) = position;
  return pw_beam_vm_next(vm, pc, 2);
}

/* Context, position. */
const pw_beam_word *pw_beam_do_set_position(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_match_seek(&vm->beam, context_at(vm, pc, 1), *pw_beam_vm_at(vm, pc[2]));
  return pw_beam_vm_next(vm, pc, 2);
}
