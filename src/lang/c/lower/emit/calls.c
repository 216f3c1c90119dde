#include "lang/c/lower/emit/calls.h"

#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

#include <stdio.h>

void pw_c_add_argument(pw_c_lowering *lowering, pw_c_operand operand) {
  pw_c_argument argument = {.constant = operand.offset};
  if (!pw_c_is_number(operand))
    argument = (pw_c_argument){.source = pw_c_in_register(lowering, operand)};
  PW_PUSH(lowering->program->arguments, argument);
}

void pw_c_add_operands(pw_c_lowering *lowering, LLVMValueRef user, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    pw_c_operand operand = pw_c_operand_at(lowering, user, i);
    uint32_t span = pw_c_span_of(lowering, LLVMTypeOf(LLVMGetOperand(user, i)));
    for (pw_c_register at = 0; at < span; at += PW_C_REGISTER_SIZE)
      pw_c_add_argument(lowering, pw_c_part(operand, at));
  }
}

pw_c_instruction pw_c_begin_list(const pw_c_lowering *lowering, pw_c_family family) {
  return (pw_c_instruction){.family = family,
                            .first = (uint32_t)lowering->program->arguments.count};
}

void pw_c_emit_list(pw_c_lowering *lowering, pw_c_instruction instruction) {
  instruction.count = (uint32_t)lowering->program->arguments.count - instruction.first;
  pw_c_emit(lowering, instruction);
}

void pw_c_emit_call(pw_c_lowering *lowering, pw_c_instruction call, LLVMValueRef source) {
  call.result = pw_c_result_of(lowering, source);
  call.immediate = pw_c_span_of(lowering, LLVMTypeOf(source)) / PW_C_REGISTER_SIZE;
  pw_c_emit_list(lowering, call);
}

void pw_c_emit_primitive(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                         unsigned count) {
  pw_c_instruction call = pw_c_begin_list(lowering, PW_C_CALL);
  call.third = pw_c_builtin_function(lowering, name);
  pw_c_add_operands(lowering, instruction, count);
  pw_c_emit_call(lowering, call, instruction);
}

static uint32_t math_function(pw_c_lowering *lowering, const char *name, pw_sort sort) {
  const char *suffix = sort == PW_SORT_FLOAT ? "f" : sort == PW_C_SORT_EXTENDED ? "l" : "";
  char full[64];
  (void)snprintf(full, sizeof full, "%s%s", name, suffix);
  return pw_c_builtin_function(lowering, full);
}

void pw_c_emit_math_call(pw_c_lowering *lowering, const char *name, pw_sort sort,
                         const pw_c_operand *operands, unsigned count, pw_c_register result) {
  pw_c_instruction call = pw_c_begin_list(lowering, PW_C_CALL);
  call.third = math_function(lowering, name, sort);
  for (unsigned i = 0; i < count; i++) pw_c_add_argument(lowering, operands[i]);
  call.result = result;
  call.immediate = 1;
  pw_c_emit_list(lowering, call);
}

static void emit_vector_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                             unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  pw_sort sort = pw_c_sort_of(lowering, type);
  pw_c_operand lanes[3];
  if (pw_c_is_wide(sort) || count > PW_COUNT(lanes)) pw_c_refuse(lowering, "%s of a vector", name);
  if (lowering->problem) return;
  for (unsigned i = 0; i < count; i++) lanes[i] = pw_c_operand_at(lowering, instruction, i);
  for (uint32_t at = 0; at < pw_c_span_of(lowering, type); at += PW_C_REGISTER_SIZE) {
    pw_c_emit_math_call(lowering, name, sort, lanes, count,
                        pw_c_result_of(lowering, instruction) + at);
    for (unsigned i = 0; i < count; i++) lanes[i] = pw_c_part(lanes[i], PW_C_REGISTER_SIZE);
  }
}

void pw_c_emit_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                    unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  if (pw_c_is_composite(type)) {
    emit_vector_math(lowering, instruction, name, count);
    return;
  }
  pw_c_instruction call = pw_c_begin_list(lowering, PW_C_CALL);
  call.third = math_function(lowering, name, pw_c_sort_of(lowering, type));
  pw_c_add_operands(lowering, instruction, count);
  pw_c_emit_call(lowering, call, instruction);
}

void pw_c_emit_copy(pw_c_lowering *lowering, pw_c_operand to, pw_c_operand from, uint64_t size) {
  pw_c_instruction call = pw_c_begin_list(lowering, PW_C_CALL);
  call.third = pw_c_builtin_function(lowering, "memcpy");
  call.flags = PW_C_UNCOUNTED;
  pw_c_add_argument(lowering, to);
  pw_c_add_argument(lowering, from);
  pw_c_add_argument(lowering, pw_c_number((int64_t)size));
  pw_c_emit_list(lowering, call);
}
