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

void pw_c_emit_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                    unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  if (pw_c_is_composite(type)) pw_c_refuse(lowering, "%s of a vector", name);
  pw_sort sort = pw_c_sort_of(lowering, type);
  const char *suffix = sort == PW_SORT_FLOAT ? "f" : sort == PW_C_SORT_EXTENDED ? "l" : "";
  char full[64];
  (void)snprintf(full, sizeof full, "%s%s", name, suffix);
  pw_c_emit_primitive(lowering, instruction, full, count);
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
