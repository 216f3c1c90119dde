/* Arithmetic, comparisons, casts and selects. A vector is done lane by lane. */
#include "lang/c/lower/emit/lowering.h"

#include "lang/c/ir/ir.h"
#include "lang/c/ir/nsw.h"

pw_op pw_c_binary_op(LLVMOpcode opcode) {
  switch (opcode) {
  case LLVMAdd: return PW_OP_ADD;
  case LLVMSub: return PW_OP_SUBTRACT;
  case LLVMMul: return PW_OP_MULTIPLY;
  case LLVMSDiv: return PW_OP_SIGNED_DIVIDE;
  case LLVMSRem: return PW_OP_SIGNED_REMAINDER;
  case LLVMUDiv: return PW_OP_UNSIGNED_DIVIDE;
  case LLVMURem: return PW_OP_UNSIGNED_REMAINDER;
  case LLVMAnd: return PW_OP_AND;
  case LLVMOr: return PW_OP_OR;
  case LLVMXor: return PW_OP_XOR;
  case LLVMShl: return PW_OP_SHIFT_LEFT;
  case LLVMLShr: return PW_OP_SHIFT_RIGHT;
  case LLVMAShr: return PW_OP_SHIFT_RIGHT_SIGNED;
  case LLVMFAdd: return PW_OP_FLOAT_ADD;
  case LLVMFSub: return PW_OP_FLOAT_SUBTRACT;
  case LLVMFMul: return PW_OP_FLOAT_MULTIPLY;
  case LLVMFDiv: return PW_OP_FLOAT_DIVIDE;
  default: return PW_OP_COUNT;
  }
}

pw_op pw_c_cast_op(LLVMOpcode opcode, pw_sort from, pw_sort to) {
  switch (opcode) {
  case LLVMTrunc: return PW_OP_EXTRACT;
  case LLVMZExt: return PW_OP_ZERO_EXTEND;
  case LLVMSExt: return PW_OP_SIGN_EXTEND;
  case LLVMFPToUI: return PW_OP_FLOAT_TO_UNSIGNED;
  case LLVMFPToSI: return PW_OP_FLOAT_TO_SIGNED;
  case LLVMUIToFP: return PW_OP_UNSIGNED_TO_FLOAT;
  case LLVMSIToFP: return PW_OP_SIGNED_TO_FLOAT;
  case LLVMFPTrunc:
  case LLVMFPExt: return PW_OP_FLOAT_RESIZE;
  case LLVMFNeg: return PW_OP_FLOAT_NEGATE;
  case LLVMPtrToInt:
  case LLVMIntToPtr:
    return from == to ? PW_OP_REINTERPRET : from < to ? PW_OP_ZERO_EXTEND : PW_OP_EXTRACT;
  case LLVMBitCast:
  case LLVMAddrSpaceCast: return PW_OP_REINTERPRET;
  default: return PW_OP_COUNT;
  }
}

unsigned pw_c_relations_of(LLVMValueRef comparison, LLVMOpcode opcode) {
  static const uint8_t relations[] = {
      [LLVMIntEQ] = PW_C_EQUAL,
      [LLVMIntNE] = PW_C_LESS | PW_C_GREATER,
      [LLVMIntUGT] = PW_C_GREATER,
      [LLVMIntUGE] = PW_C_GREATER | PW_C_EQUAL,
      [LLVMIntULT] = PW_C_LESS,
      [LLVMIntULE] = PW_C_LESS | PW_C_EQUAL,
      [LLVMIntSGT] = PW_C_SIGNED | PW_C_GREATER,
      [LLVMIntSGE] = PW_C_SIGNED | PW_C_GREATER | PW_C_EQUAL,
      [LLVMIntSLT] = PW_C_SIGNED | PW_C_LESS,
      [LLVMIntSLE] = PW_C_SIGNED | PW_C_LESS | PW_C_EQUAL,
  };
  if (opcode == LLVMFCmp) return LLVMGetFCmpPredicate(comparison);
  return relations[LLVMGetICmpPredicate(comparison)];
}

void pw_c_emit_pair(pw_c_lowering *lowering, pw_c_instruction instruction, pw_c_operand left,
                    pw_c_operand right) {
  bool swap = instruction.family == PW_C_BINARY && !pw_sort_is_float(instruction.sort) &&
              pw_c_is_number(left) && pw_term_op_info(instruction.detail)->commutative;
  pw_c_operand second = swap ? left : right;
  instruction.left = pw_c_in_register(lowering, swap ? right : left);
  if (pw_c_is_number(second)) {
    instruction.flags |= PW_C_IMMEDIATE;
    instruction.immediate = second.offset;
  } else {
    instruction.right = pw_c_in_register(lowering, second);
  }
  pw_c_emit(lowering, instruction);
}

static pw_c_operand emit_temporary_pair(pw_c_lowering *lowering, pw_c_instruction instruction,
                                        pw_c_operand left, pw_c_operand right) {
  instruction.result =
      pw_c_temporary(lowering, (pw_c_is_wide(instruction.sort) ? 2 : 1) * PW_C_REGISTER_SIZE);
  pw_c_emit_pair(lowering, instruction, left, right);
  return pw_c_held_in(instruction.result);
}

pw_c_operand pw_c_emit_binary(pw_c_lowering *lowering, pw_op op, pw_sort sort, pw_c_operand left,
                              pw_c_operand right) {
  pw_c_instruction binary = {.family = PW_C_BINARY, .sort = sort, .detail = op};
  return emit_temporary_pair(lowering, binary, left, right);
}

pw_c_operand pw_c_emit_compare(pw_c_lowering *lowering, unsigned relations, pw_sort sort,
                               pw_c_operand left, pw_c_operand right) {
  pw_c_instruction compare = {.family = PW_C_COMPARE, .sort = sort, .detail = (uint8_t)relations};
  return emit_temporary_pair(lowering, compare, left, right);
}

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

/* A bit cast that regroups the lanes of a vector. */
static void cast_through_memory(pw_c_lowering *lowering, LLVMValueRef cast) {
  LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(cast, 0)), to = LLVMTypeOf(cast);
  if (pw_c_width(pw_c_sort_of(lowering, from)) % 8 || pw_c_width(pw_c_sort_of(lowering, to)) % 8)
    pw_c_refuse(lowering, "a cast of a vector of bits");
  pw_c_register mark = pw_c_emit_mark(lowering);
  pw_c_operand local = pw_c_emit_local(lowering, LLVMABISizeOfType(lowering->layout, from));
  pw_c_emit_store(lowering, from, pw_c_operand_at(lowering, cast, 0), local);
  pw_c_emit_load(lowering, to, pw_c_result_of(lowering, cast), local);
  pw_c_emit_release(lowering, mark);
}

/* Has a load that was just emitted do the extension, if nothing else wants its value. */
static bool extend_load(pw_c_lowering *lowering, LLVMValueRef cast, pw_sort to) {
  LLVMValueRef source = LLVMGetOperand(cast, 0);
  if (!LLVMIsALoadInst(source) || !pw_c_has_one_use(source) || pw_c_is_wide(to) ||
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
    cast_through_memory(lowering, instruction);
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

void pw_c_emit_select(pw_c_lowering *lowering, pw_c_register result, LLVMTypeRef type,
                      pw_c_operand condition, pw_c_operand then, pw_c_operand otherwise) {
  pw_c_instruction select = {.family = PW_C_SELECT, .left = pw_c_in_register(lowering, condition)};
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  if (shape.size == PW_C_REGISTER_SIZE && !shape.leaves[0].is_pointer)
    select.sort = shape.leaves[0].sort;
  for (pw_c_register at = 0; at < shape.size; at += PW_C_REGISTER_SIZE) {
    select.result = result + at;
    select.right = pw_c_in_register(lowering, pw_c_part(then, at));
    select.third = pw_c_in_register(lowering, pw_c_part(otherwise, at));
    pw_c_emit(lowering, select);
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
