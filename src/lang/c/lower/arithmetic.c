#include "lang/c/lower/arithmetic.h"

#include "lang/c/ir/ir.h"
#include "lang/c/ir/nsw.h"
#include "lang/c/lower/control.h"
#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/opcodes.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/regroup.h"

static void lower_pair(pw_c_lowering *lowering, LLVMValueRef source, pw_c_instruction instruction) {
  pw_c_shape operands, results;
  pw_c_shape_of(lowering, LLVMTypeOf(LLVMGetOperand(source, 0)), &operands);
  pw_c_shape_of(lowering, LLVMTypeOf(source), &results);
  pw_c_operand left = pw_c_operand_at(lowering, source, 0);
  pw_c_operand right = pw_c_operand_at(lowering, source, 1);
  pw_c_register result = pw_c_result_of(lowering, source);
  for (uint32_t i = 0; i < operands.count; i++) {
    pw_c_register at = operands.leaves[i].at;
    instruction.sort = operands.leaves[i].sort;
    instruction.result = result + results.leaves[i].at;
    pw_c_emit_pair(lowering, instruction, pw_c_part(left, at), pw_c_part(right, at));
  }
}

void pw_c_lower_binary(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_op op = pw_c_binary_op(LLVMGetInstructionOpcode(instruction));
  pw_c_instruction binary = {.family = PW_C_BINARY, .detail = op};
  bool can_wrap = op == PW_OP_ADD || op == PW_OP_SUBTRACT || op == PW_OP_MULTIPLY;
  if (can_wrap && pw_c_has_nsw(&lowering->scratch, instruction)) binary.flags = PW_C_NO_WRAP;
  lower_pair(lowering, instruction, binary);
}

void pw_c_lower_compare(pw_c_lowering *lowering, LLVMValueRef instruction) {
  if (pw_c_fuses_with_branch(lowering, instruction)) return;
  unsigned relations = pw_c_relations_of(instruction, LLVMGetInstructionOpcode(instruction));
  lower_pair(lowering, instruction,
             (pw_c_instruction){.family = PW_C_COMPARE, .detail = (uint8_t)relations});
}

/* Has a load that was just emitted do the extension, if nothing else wants its value. */
static bool extend_load(pw_c_lowering *lowering, LLVMValueRef cast, pw_sort to) {
  LLVMValueRef source = LLVMGetOperand(cast, 0);
  if (!LLVMIsALoadInst(source) || !pw_c_ir_has_one_use(source) || pw_c_is_wide(to) ||
      LLVMGetPreviousInstruction(cast) != source)
    return false;
  pw_c_instruction *load = &PW_LAST(lowering->program->code);
  if (load->family != PW_C_LOAD) return false;
  load->detail = to;
  load->result = pw_c_result_of(lowering, cast);
  return true;
}

void pw_c_lower_cast(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_shape from, to;
  pw_c_shape_of(lowering, LLVMTypeOf(LLVMGetOperand(instruction, 0)), &from);
  pw_c_shape_of(lowering, LLVMTypeOf(instruction), &to);
  if (lowering->problem) return;
  if (from.count != to.count) {
    pw_c_regroup_lanes(lowering, instruction);
    return;
  }
  pw_op op =
      pw_c_cast_op(LLVMGetInstructionOpcode(instruction), from.leaves[0].sort, to.leaves[0].sort);
  if (op == PW_OP_ZERO_EXTEND && to.count == 1 &&
      extend_load(lowering, instruction, to.leaves[0].sort))
    return;
  pw_c_operand source = pw_c_operand_at(lowering, instruction, 0);
  /* These leave a concrete value as it is, and the machine converts a term when it is read. */
  if ((op == PW_OP_REINTERPRET || op == PW_OP_SIGN_EXTEND) && from.size == to.size) {
    pw_c_define(lowering, instruction, source);
    return;
  }
  for (uint32_t i = 0; i < to.count; i++) {
    pw_c_instruction convert = {.family = PW_C_CONVERT, .sort = from.leaves[i].sort, .detail = op};
    convert.left = pw_c_in_register(lowering, pw_c_part(source, from.leaves[i].at));
    convert.result = pw_c_result_of(lowering, instruction) + to.leaves[i].at;
    convert.to = to.leaves[i].sort;
    pw_c_emit(lowering, convert);
  }
}

void pw_c_lower_select(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_operand operands[3];
  for (unsigned i = 0; i < 3; i++) operands[i] = pw_c_operand_at(lowering, instruction, i);
  uint32_t lanes =
      pw_c_span_of(lowering, LLVMTypeOf(LLVMGetOperand(instruction, 0))) / PW_C_REGISTER_SIZE;
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (lanes > 1) type = LLVMGetElementType(type);
  uint32_t span = pw_c_span_of(lowering, type);
  for (uint32_t i = 0; i < lanes; i++)
    pw_c_emit_select(lowering, pw_c_result_of(lowering, instruction) + i * span, type,
                     pw_c_part(operands[0], i * PW_C_REGISTER_SIZE),
                     pw_c_part(operands[1], i * span), pw_c_part(operands[2], i * span));
  if (pw_c_ir_is_conditional(instruction)) PW_LAST(lowering->program->code).detail = true;
}
