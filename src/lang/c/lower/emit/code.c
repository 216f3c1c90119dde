/* Registers, operands and the instruction stream. */
#include "lang/c/lower/emit/lowering.h"

#include <string.h>

void pw_c_emit(pw_c_lowering *lowering, pw_c_instruction instruction) {
  PW_PUSH(lowering->program->code, instruction);
  PW_PUSH(lowering->program->origins,
          (pw_c_origin){.location = (uint32_t)lowering->program->locations.count,
                        .place = lowering->place});
  pw_c_add_locations(lowering, PW_C_LOCATIONS);
}

void pw_c_add_locations(pw_c_lowering *lowering, uint32_t count) {
  while (count--) PW_PUSH(lowering->program->locations, lowering->place);
}

void pw_c_emit_end(pw_c_lowering *lowering, pw_end end, const char *message) {
  uint32_t number = pw_names_intern(&lowering->program->names, message, strlen(message));
  pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_END, .detail = end, .immediate = number});
}

pw_c_register pw_c_temporary(pw_c_lowering *lowering, uint32_t span) {
  pw_c_register first = lowering->next_register;
  lowering->next_register += span;
  lowering->frame_size = PW_MAX(lowering->frame_size, lowering->next_register);
  return first;
}

pw_c_register pw_c_scalar_register(pw_c_lowering *lowering, pw_sort sort, pw_c_scalar value) {
  pw_c_register first = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  pw_c_emit_move(lowering, first, pw_c_number((int64_t)value));
  if (pw_c_is_wide(sort))
    pw_c_emit_move(lowering, pw_c_temporary(lowering, PW_C_REGISTER_SIZE),
                   pw_c_number((int64_t)(value >> 64)));
  return first;
}

void pw_c_define(pw_c_lowering *lowering, LLVMValueRef value, pw_c_operand operand) {
  PW_PUSH(lowering->operands, operand);
  *pw_map_at(&lowering->values, pw_c_key(value)) = lowering->operands.count;
}

static const pw_c_operand *find(const pw_c_lowering *lowering, LLVMValueRef value) {
  const uint64_t *known = pw_map_find(&lowering->values, pw_c_key(value));
  return known ? &lowering->operands.items[*known - 1] : NULL;
}

pw_c_register pw_c_result_of(pw_c_lowering *lowering, LLVMValueRef value) {
  const pw_c_operand *known = find(lowering, value);
  if (known) return known->base;
  pw_c_register result = pw_c_temporary(lowering, pw_c_span_of(lowering, LLVMTypeOf(value)));
  pw_c_define(lowering, value, pw_c_held_in(result));
  return result;
}

static pw_c_operand constant_operand(pw_c_lowering *lowering, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  if (lowering->problem) return pw_c_number(0);
  if (!pw_c_is_composite(type) && shape.size == PW_C_REGISTER_SIZE)
    return pw_c_number((int64_t)pw_c_evaluate(lowering, constant));
  uint8_t *bytes = pw_memory_new(LLVMABISizeOfType(lowering->layout, type) + PW_C_MAX_LEAVES, 1);
  pw_c_write_constant(lowering, constant, bytes);
  pw_c_register first = lowering->next_register;
  for (uint32_t i = 0; i < shape.count; i++) {
    pw_sort sort = shape.leaves[i].sort;
    pw_wide bits = 0;
    memcpy(&bits, bytes + shape.leaves[i].offset, pw_c_size(sort));
    pw_c_scalar_register(lowering, sort, pw_c_wrap(sort, bits));
  }
  free(bytes);
  return pw_c_held_in(first);
}

pw_c_operand pw_c_operand_of(pw_c_lowering *lowering, LLVMValueRef value) {
  if (LLVMIsAConstant(value)) return constant_operand(lowering, value);
  const pw_c_operand *known = find(lowering, value);
  if (known) return *known;
  /* Only a value whose own instruction was refused can be missing, and no path gets past that. */
  pw_c_refuse(lowering, "an operand of an unknown kind");
  return pw_c_number(0);
}

pw_c_operand pw_c_operand_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index) {
  return pw_c_operand_of(lowering, LLVMGetOperand(user, index));
}

pw_c_operand pw_c_part(pw_c_operand whole, pw_c_register at) {
  whole.base += at;
  return whole;
}

void pw_c_emit_move(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source) {
  pw_c_instruction move = {.family = PW_C_MOVE, .left = source.base, .immediate = source.offset};
  move.result = result;
  move.right = source.index;
  move.scale = source.scale;
  if (source.index || source.offset) move.family = PW_C_ADDRESS;
  if (pw_c_is_number(source)) move.family = PW_C_CONSTANT;
  pw_c_emit(lowering, move);
}

void pw_c_emit_moves(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source,
                     uint32_t span) {
  for (pw_c_register at = 0; at < span; at += PW_C_REGISTER_SIZE)
    pw_c_emit_move(lowering, result + at, pw_c_part(source, at));
}

pw_c_register pw_c_in_register(pw_c_lowering *lowering, pw_c_operand operand) {
  if (!operand.index && !operand.offset) return operand.base;
  pw_c_register result = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  pw_c_emit_move(lowering, result, operand);
  return result;
}

pw_c_register pw_c_register_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index) {
  return pw_c_in_register(lowering, pw_c_operand_at(lowering, user, index));
}
