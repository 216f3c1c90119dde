#include "lang/c/lower/limbs.h"

#include "lang/c/lower/arithmetic.h"
#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/constants.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

/* An integer as endless limbs: zeros below it, and its extension above. */
typedef struct limbs {
  pw_c_operand items[PW_C_MAX_LEAVES], above;
  int64_t count;
} limbs;

static void resize(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source, pw_sort from,
                   pw_sort to) {
  if (from == to) {
    pw_c_emit_move(lowering, result, source);
    return;
  }
  pw_c_instruction convert = {.family = PW_C_CONVERT, .sort = from, .result = result};
  convert.detail = from < to ? PW_OP_ZERO_EXTEND : PW_OP_EXTRACT;
  convert.left = pw_c_in_register(lowering, source);
  convert.to = to;
  pw_c_emit(lowering, convert);
}

static void shape_limbs(pw_c_lowering *lowering, LLVMValueRef value, pw_c_shape *shape) {
  pw_c_shape_of(lowering, LLVMTypeOf(value), shape);
  if (pw_c_is_wide(shape->leaves[0].sort))
    pw_c_refuse(lowering, "a bit-field of more than 64 bits in a row of more than 128");
}

static void read_limbs(pw_c_lowering *lowering, LLVMValueRef value, bool is_signed, limbs *source) {
  pw_c_shape shape;
  shape_limbs(lowering, value, &shape);
  pw_c_operand whole = pw_c_operand_of(lowering, value);
  source->count = shape.count;
  for (uint32_t i = 0; i < shape.count; i++)
    source->items[i] = pw_c_part(whole, shape.leaves[i].at);
  pw_c_operand *top = &source->items[shape.count - 1];
  if (is_signed) {
    source->above = pw_c_emit_binary(lowering, PW_OP_SHIFT_RIGHT_SIGNED, 64, *top, pw_c_number(63));
    return;
  }
  pw_c_register extended = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  resize(lowering, extended, *top, shape.leaves[shape.count - 1].sort, 64);
  *top = pw_c_held_in(extended);
  source->above = pw_c_number(0);
}

static pw_c_operand limb(const limbs *source, int64_t index) {
  return index < 0 ? pw_c_number(0) : index < source->count ? source->items[index] : source->above;
}

/* The 64 bits from bit `start` on. */
static pw_c_operand window(pw_c_lowering *lowering, const limbs *source, int64_t start) {
  int64_t shift = start & 63, index = (start - shift) / 64;
  if (!shift) return limb(source, index);
  pw_c_operand low =
      pw_c_emit_binary(lowering, PW_OP_SHIFT_RIGHT, 64, limb(source, index), pw_c_number(shift));
  pw_c_operand high = pw_c_emit_binary(lowering, PW_OP_SHIFT_LEFT, 64, limb(source, index + 1),
                                       pw_c_number(64 - shift));
  return pw_c_emit_binary(lowering, PW_OP_OR, 64, high, low);
}

static void move_bits(pw_c_lowering *lowering, LLVMValueRef instruction, bool is_signed,
                      int64_t start) {
  limbs source;
  pw_c_shape shape;
  read_limbs(lowering, LLVMGetOperand(instruction, 0), is_signed, &source);
  shape_limbs(lowering, instruction, &shape);
  for (uint32_t i = 0; i < shape.count; i++, start += 64)
    resize(lowering, pw_c_result_of(lowering, instruction) + shape.leaves[i].at,
           window(lowering, &source, start), 64, shape.leaves[i].sort);
}

void pw_c_lower_limbs(pw_c_lowering *lowering, LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
  if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor) {
    pw_c_lower_binary(lowering, instruction);
  } else if (opcode == LLVMTrunc || opcode == LLVMZExt || opcode == LLVMSExt) {
    move_bits(lowering, instruction, opcode == LLVMSExt, 0);
  } else if (shifts && LLVMIsAConstantInt(LLVMGetOperand(instruction, 1))) {
    int64_t count = (uint16_t)pw_c_evaluate_integer(LLVMGetOperand(instruction, 1));
    move_bits(lowering, instruction, opcode == LLVMAShr, opcode == LLVMShl ? -count : count);
  } else {
    pw_c_refuse(lowering, "arithmetic on an integer of more than 128 bits");
  }
}
