#include "lang/c/lower/regroup.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

static void cast_through_memory(pw_c_lowering *lowering, LLVMValueRef source, LLVMValueRef cast) {
  LLVMTypeRef from = LLVMTypeOf(source);
  pw_c_register mark = pw_c_emit_mark(lowering);
  pw_c_operand local = pw_c_emit_local(lowering, LLVMABISizeOfType(lowering->layout, from));
  pw_c_emit_store(lowering, from, pw_c_operand_of(lowering, source), local);
  pw_c_emit_load(lowering, LLVMTypeOf(cast), pw_c_result_of(lowering, cast), local);
  pw_c_emit_release(lowering, mark);
}

static pw_c_operand bit_number(pw_sort sort, unsigned index) {
  return pw_c_number((int64_t)pw_c_wrap(sort, (pw_wide)1 << index));
}

static void join_bits(pw_c_lowering *lowering, pw_c_operand bits, LLVMValueRef cast) {
  pw_c_shape shape;
  pw_c_shape_of(lowering, LLVMTypeOf(cast), &shape);
  for (const pw_c_leaf *lane = shape.leaves; lane < shape.leaves + shape.count; lane++) {
    pw_sort sort = (pw_sort)pw_c_width(lane->sort);
    pw_c_operand word = pw_c_number(0);
    for (unsigned i = 0; i < sort; i++, bits = pw_c_part(bits, PW_C_REGISTER_SIZE))
      word =
          pw_c_emit_binary(lowering, PW_OP_OR, sort, word,
                           pw_c_emit_binary(lowering, PW_OP_AND, sort, bits, bit_number(sort, i)));
    pw_c_emit_move(lowering, pw_c_result_of(lowering, cast) + lane->at, word);
  }
}

static void split_bits(pw_c_lowering *lowering, LLVMValueRef source, pw_c_register bit) {
  pw_c_shape shape;
  pw_c_shape_of(lowering, LLVMTypeOf(source), &shape);
  pw_c_operand words = pw_c_operand_of(lowering, source);
  for (const pw_c_leaf *lane = shape.leaves; lane < shape.leaves + shape.count; lane++) {
    pw_sort sort = (pw_sort)pw_c_width(lane->sort);
    for (unsigned i = 0; i < sort; i++, bit += PW_C_REGISTER_SIZE) {
      pw_c_operand masked = pw_c_emit_binary(lowering, PW_OP_AND, sort, pw_c_part(words, lane->at),
                                             bit_number(sort, i));
      pw_c_emit_move(
          lowering, bit,
          pw_c_emit_compare(lowering, PW_C_LESS | PW_C_GREATER, sort, masked, pw_c_number(0)));
    }
  }
}

static unsigned lane_width(pw_c_lowering *lowering, LLVMValueRef value) {
  return pw_c_width(pw_c_sort_of(lowering, LLVMTypeOf(value)));
}

/* The intrinsics' headers cast each result to one type, and each argument back. A cast stands for
 * its operand, so the operand's registers last as long as its own. */
static bool undoes(LLVMValueRef cast, LLVMValueRef earlier) {
  return LLVMIsABitCastInst(cast) && LLVMIsABitCastInst(earlier) &&
         LLVMTypeOf(cast) == LLVMTypeOf(LLVMGetOperand(earlier, 0)) &&
         !undoes(earlier, LLVMGetOperand(earlier, 0));
}

static bool is_needed(LLVMValueRef cast) {
  for (LLVMUseRef use = LLVMGetFirstUse(cast); use; use = LLVMGetNextUse(use))
    if (!undoes(LLVMGetUser(use), cast)) return true;
  return false;
}

void pw_c_regroup_lanes(pw_c_lowering *lowering, LLVMValueRef cast) {
  LLVMValueRef source = LLVMGetOperand(cast, 0);
  unsigned from = lane_width(lowering, source), to = lane_width(lowering, cast);
  if (undoes(cast, source))
    pw_c_define(lowering, cast, pw_c_operand_at(lowering, source, 0));
  else if (!is_needed(cast))
    return;
  else if (from % 8 == 0 && to % 8 == 0)
    cast_through_memory(lowering, source, cast);
  else if (from == 1)
    join_bits(lowering, pw_c_operand_of(lowering, source), cast);
  else if (to == 1)
    split_bits(lowering, source, pw_c_result_of(lowering, cast));
  else
    pw_c_refuse(lowering, "a cast of a vector of bits");
}
