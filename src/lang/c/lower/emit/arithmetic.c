#include "lang/c/lower/emit/arithmetic.h"

#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"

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

pw_c_operand pw_c_emit_convert(pw_c_lowering *lowering, pw_op op, pw_sort from, pw_sort to,
                               pw_c_operand value) {
  pw_c_instruction convert = {.family = PW_C_CONVERT, .sort = from, .detail = op};
  convert.left = pw_c_in_register(lowering, value);
  convert.result = pw_c_temporary(lowering, (pw_c_is_wide(to) ? 2 : 1) * PW_C_REGISTER_SIZE);
  convert.to = to;
  pw_c_emit(lowering, convert);
  return pw_c_held_in(convert.result);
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
