#include "lang/c/lower/aggregates.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/passes/mem2reg.h"

/* How far into an aggregate's registers the member that the instruction names starts. */
static pw_c_register member_start(pw_c_lowering *lowering, LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  const unsigned *indexes = LLVMGetIndices(instruction);
  pw_c_register start = 0;
  uint64_t offset;
  for (unsigned level = 0; level < LLVMGetNumIndices(instruction); level++) {
    for (unsigned i = 0; i < indexes[level]; i++)
      start += pw_c_span_of(lowering, pw_c_member(lowering, type, i, &offset));
    type = pw_c_member(lowering, type, indexes[level], &offset);
  }
  return start;
}

/* Moves one lane between a vector and a scalar. An index that is not constant selects among all. */
static void move_lane(pw_c_lowering *lowering, LLVMValueRef instruction, pw_c_operand vector,
                      bool insert) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  LLVMValueRef position = LLVMGetOperand(instruction, insert ? 2 : 1);
  pw_c_operand index = pw_c_operand_of(lowering, position);
  pw_c_register result = pw_c_result_of(lowering, instruction);
  uint32_t span = pw_c_span_of(lowering, LLVMGetElementType(type));
  if (!insert) pw_c_emit_moves(lowering, result, vector, span);
  for (unsigned lane = 0; lane < LLVMGetVectorSize(type); lane++) {
    pw_c_register to = insert ? result + lane * span : result;
    pw_c_operand from =
        insert ? pw_c_operand_at(lowering, instruction, 1) : pw_c_part(vector, lane * span);
    if (!pw_c_is_number(index)) {
      pw_sort sort = pw_c_sort_of(lowering, LLVMTypeOf(position));
      pw_c_operand chosen = pw_c_emit_compare(lowering, PW_C_EQUAL, sort, index, pw_c_number(lane));
      pw_c_emit_select(lowering, to, LLVMGetElementType(type), chosen, from, pw_c_held_in(to));
    } else if (index.offset == lane) {
      pw_c_emit_moves(lowering, to, from, span);
    }
  }
}

static void shuffle(pw_c_lowering *lowering, LLVMValueRef instruction, pw_c_operand first) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  pw_c_operand halves[] = {first, pw_c_operand_at(lowering, instruction, 1)};
  uint32_t span = pw_c_span_of(lowering, LLVMGetElementType(type));
  unsigned lanes = LLVMGetVectorSize(type);
  for (unsigned i = 0; i < LLVMGetNumMaskElements(instruction); i++) {
    unsigned lane = (unsigned)PW_MAX(LLVMGetMaskValue(instruction, i), 0);
    pw_c_emit_moves(lowering, pw_c_result_of(lowering, instruction) + i * span,
                    pw_c_part(halves[lane >= lanes], lane % lanes * span), span);
  }
}

void pw_c_lower_aggregate(pw_c_lowering *lowering, LLVMValueRef instruction) {
  /* Only the paths that use a local of an unsupported type end. */
  if (pw_c_is_unwritten_value(instruction) && !pw_c_is_supported(lowering, LLVMTypeOf(instruction)))
    return;
  pw_c_operand whole = pw_c_operand_at(lowering, instruction, 0);
  pw_c_register result = pw_c_result_of(lowering, instruction);
  uint32_t span = pw_c_span_of(lowering, LLVMTypeOf(instruction));
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMExtractValue:
    pw_c_emit_moves(lowering, result, pw_c_part(whole, member_start(lowering, instruction)), span);
    break;
  case LLVMInsertValue:
    pw_c_emit_moves(lowering, result, whole, span);
    pw_c_emit_moves(lowering, result + member_start(lowering, instruction),
                    pw_c_operand_at(lowering, instruction, 1),
                    pw_c_span_of(lowering, LLVMTypeOf(LLVMGetOperand(instruction, 1))));
    break;
  case LLVMExtractElement: move_lane(lowering, instruction, whole, false); break;
  case LLVMInsertElement:
    pw_c_emit_moves(lowering, result, whole, span);
    move_lane(lowering, instruction, whole, true);
    break;
  case LLVMShuffleVector: shuffle(lowering, instruction, whole); break;
  default: /* freeze */
    if (!pw_c_is_unwritten_value(instruction))
      pw_c_emit_moves(lowering, result, whole, span);
    else
      for (pw_c_register at = 0; at < span; at += PW_C_REGISTER_SIZE)
        pw_c_emit(lowering, (pw_c_instruction){
                                .family = PW_C_CONSTANT, .detail = true, .result = result + at});
  }
}
