#include "lang/c/lower/memory.h"

#include "lang/c/ir/subscripts.h"
#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/constants.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/passes/mem2reg.h"

static pw_c_operand add_index(pw_c_lowering *lowering, LLVMValueRef element, pw_c_operand address,
                              LLVMValueRef index, uint64_t scale) {
  if (LLVMIsAConstant(index))
    return pw_c_displace(address, (uint64_t)pw_c_evaluate(lowering, index) * scale);
  if (scale > UINT32_MAX || pw_c_is_wide(pw_c_sort_of(lowering, LLVMTypeOf(index))))
    pw_c_refuse(lowering, "an index too wide for an address");
  pw_c_operand position = pw_c_operand_of(lowering, index);
  if (pw_c_is_number(position)) return pw_c_displace(address, (uint64_t)position.offset * scale);
  /* The result may outlive the block, so what it refers to must not be in a temporary. */
  bool plain = !position.index && !position.offset;
  if (address.index || !plain) {
    pw_c_operand sum = {.index = pw_c_in_register(lowering, position), .scale = (uint32_t)scale};
    pw_c_register result = pw_c_result_of(lowering, element);
    pw_c_emit_move(lowering, result, address);
    sum.base = result;
    if (plain) return sum;
    pw_c_emit_move(lowering, result, sum);
    return pw_c_held_in(result);
  }
  address.index = position.base;
  address.scale = (uint32_t)scale;
  return address;
}

pw_c_operand pw_c_address_of(pw_c_lowering *lowering, LLVMValueRef element) {
  if (pw_c_is_composite(LLVMTypeOf(element))) {
    pw_c_refuse(lowering, "a vector of addresses");
    return pw_c_number(0);
  }
  pw_c_operand address = pw_c_operand_at(lowering, element, 0);
  LLVMTypeRef type = pw_c_pointed_type(element);
  for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(element); i++) {
    uint64_t bytes;
    if (pw_c_step_into(lowering, element, i, &type, &bytes))
      address = add_index(lowering, element, address, LLVMGetOperand(element, i), bytes);
    else
      address = pw_c_displace(address, bytes);
  }
  return address;
}

static pw_c_operand extreme(pw_c_lowering *lowering, unsigned relations, LLVMTypeRef type,
                            pw_c_operand old, pw_c_operand given) {
  pw_sort sort = pw_c_sort_of(lowering, type);
  pw_c_register result = pw_c_temporary(lowering, pw_c_span_of(lowering, type));
  pw_c_operand keep = pw_c_emit_compare(lowering, relations, sort, old, given);
  pw_c_emit_select(lowering, result, type, keep, old, given);
  return pw_c_held_in(result);
}

static pw_c_operand modified(pw_c_lowering *lowering, LLVMValueRef instruction, pw_c_operand old) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  pw_c_operand given = pw_c_operand_at(lowering, instruction, 1);
  pw_sort sort = pw_c_sort_of(lowering, type);
  pw_op op = PW_OP_ADD;
  switch (LLVMGetAtomicRMWBinOp(instruction)) {
  case LLVMAtomicRMWBinOpXchg: return given;
  case LLVMAtomicRMWBinOpMax:
    return extreme(lowering, PW_C_SIGNED | PW_C_GREATER, type, old, given);
  case LLVMAtomicRMWBinOpMin: return extreme(lowering, PW_C_SIGNED | PW_C_LESS, type, old, given);
  case LLVMAtomicRMWBinOpUMax: return extreme(lowering, PW_C_GREATER, type, old, given);
  case LLVMAtomicRMWBinOpUMin: return extreme(lowering, PW_C_LESS, type, old, given);
  case LLVMAtomicRMWBinOpNand:
    old = pw_c_emit_binary(lowering, PW_OP_AND, sort, old, given);
    return pw_c_emit_binary(lowering, PW_OP_XOR, sort, old, pw_c_number(-1));
  case LLVMAtomicRMWBinOpAdd: break;
  case LLVMAtomicRMWBinOpSub: op = PW_OP_SUBTRACT; break;
  case LLVMAtomicRMWBinOpAnd: op = PW_OP_AND; break;
  case LLVMAtomicRMWBinOpOr: op = PW_OP_OR; break;
  case LLVMAtomicRMWBinOpXor: op = PW_OP_XOR; break;
  case LLVMAtomicRMWBinOpFAdd: op = PW_OP_FLOAT_ADD; break;
  case LLVMAtomicRMWBinOpFSub: op = PW_OP_FLOAT_SUBTRACT; break;
  default: pw_c_refuse(lowering, "an atomic operation of an unknown kind");
  }
  return pw_c_emit_binary(lowering, op, sort, old, given);
}

/* What an exchange stores. The result is the old value, followed by whether it was as expected. */
static pw_c_operand exchanged(pw_c_lowering *lowering, LLVMValueRef instruction, pw_c_operand old) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 1));
  uint32_t span = pw_c_span_of(lowering, type);
  pw_c_operand same = pw_c_emit_compare(lowering, PW_C_EQUAL, pw_c_sort_of(lowering, type), old,
                                        pw_c_operand_at(lowering, instruction, 1));
  pw_c_emit_move(lowering, old.base + span, same);
  pw_c_register value = pw_c_temporary(lowering, span);
  pw_c_emit_select(lowering, value, type, same, pw_c_operand_at(lowering, instruction, 2), old);
  return pw_c_held_in(value);
}

static void lower_atomic(pw_c_lowering *lowering, LLVMValueRef instruction, pw_c_operand address) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 1));
  pw_c_operand old = pw_c_held_in(pw_c_result_of(lowering, instruction));
  pw_c_emit_load(lowering, type, old.base, address);
  pw_c_operand value = LLVMGetInstructionOpcode(instruction) == LLVMAtomicRMW
                           ? modified(lowering, instruction, old)
                           : exchanged(lowering, instruction, old);
  pw_c_emit_store(lowering, type, value, address);
}

static void check_bounds(pw_c_lowering *lowering, LLVMValueRef address) {
  for (pw_c_subscript bound; pw_c_next_subscript(&address, &bound);) {
    pw_c_instruction check = {.family = PW_C_BOUND, .sort = 64, .immediate = (int64_t)bound.count};
    check.left = pw_c_in_register(lowering, pw_c_operand_of(lowering, bound.index));
    pw_c_emit(lowering, check);
  }
}

void pw_c_lower_memory(pw_c_lowering *lowering, LLVMValueRef instruction) {
  LLVMTypeRef first_type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  pw_c_operand first = pw_c_operand_at(lowering, instruction, 0);
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMAlloca:
    pw_c_emit_allocate(lowering, pw_c_result_of(lowering, instruction), first,
                       pw_c_sort_of(lowering, first_type),
                       LLVMABISizeOfType(lowering->layout, LLVMGetAllocatedType(instruction)));
    PW_LAST(lowering->program->code).detail = pw_c_has_unwritten_locals(lowering->function);
    break;
  case LLVMLoad:
    check_bounds(lowering, LLVMGetOperand(instruction, 0));
    pw_c_emit_load(lowering, LLVMTypeOf(instruction), pw_c_result_of(lowering, instruction), first);
    break;
  case LLVMStore:
    check_bounds(lowering, LLVMGetOperand(instruction, 1));
    pw_c_emit_store(lowering, first_type, first, pw_c_operand_at(lowering, instruction, 1));
    break;
  default: lower_atomic(lowering, instruction, first);
  }
}
