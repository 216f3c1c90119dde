#include "lang/c/lower/sse/lanes.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

pw_c_operand pw_c_lane(const pw_c_lanes *at, unsigned argument, unsigned index) {
  return pw_c_part(at->arguments[argument], index * PW_C_REGISTER_SIZE);
}

pw_c_operand pw_c_unsigned_lane(const pw_c_lanes *at, unsigned argument, unsigned index) {
  pw_sort own = pw_c_sort_of(at->lowering, LLVMTypeOf(LLVMGetOperand(at->call, argument)));
  pw_c_operand lane = pw_c_lane(at, argument, index);
  return own < at->sort ? pw_c_emit_convert(at->lowering, PW_OP_ZERO_EXTEND, own, at->sort, lane)
                        : lane;
}

pw_c_operand pw_c_lanes_apply(const pw_c_lanes *at, pw_op op, pw_c_operand left,
                              pw_c_operand right) {
  return pw_c_emit_binary(at->lowering, op, at->sort, left, right);
}

pw_c_operand pw_c_lanes_with(const pw_c_lanes *at, pw_op op, pw_c_operand left, int64_t right) {
  return pw_c_lanes_apply(at, op, left, pw_c_number((int64_t)pw_c_wrap(at->sort, (uint64_t)right)));
}

pw_c_operand pw_c_lanes_test(const pw_c_lanes *at, unsigned relations, pw_c_operand left,
                             pw_c_operand right) {
  return pw_c_emit_compare(at->lowering, relations, at->sort, left, right);
}

pw_c_operand pw_c_lanes_pick(const pw_c_lanes *at, pw_c_operand condition, pw_c_operand then,
                             pw_c_operand otherwise) {
  LLVMTypeRef type =
      LLVMIntTypeInContext(LLVMGetModuleContext(at->lowering->module), pw_c_width(at->sort));
  pw_c_register result = pw_c_temporary(at->lowering, PW_C_REGISTER_SIZE);
  pw_c_emit_select(at->lowering, result, type, condition, then, otherwise);
  return pw_c_held_in(result);
}

pw_c_register pw_c_result_lane(const pw_c_lanes *at, unsigned index) {
  return pw_c_result_of(at->lowering, at->call) + index * PW_C_REGISTER_SIZE;
}

void pw_c_give_lane(const pw_c_lanes *at, unsigned index, pw_c_operand value) {
  if (pw_c_width(at->to) < pw_c_width(at->sort))
    value = pw_c_emit_convert(at->lowering, PW_OP_EXTRACT, at->sort, at->to, value);
  pw_c_emit_move(at->lowering, pw_c_result_lane(at, index), value);
}
