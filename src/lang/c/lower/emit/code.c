#include "lang/c/lower/emit/code.h"

#include <assert.h>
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
  assert(span % PW_C_REGISTER_SIZE == 0);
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
