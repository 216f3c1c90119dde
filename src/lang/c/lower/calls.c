/* Calls and returns. */
#include "lang/c/lower/emit/lowering.h"

#include <stdio.h>
#include <string.h>

static void add_argument(pw_c_lowering *lowering, pw_c_operand operand) {
  pw_c_argument argument = {.constant = operand.offset};
  if (!pw_c_is_number(operand))
    argument = (pw_c_argument){.source = pw_c_in_register(lowering, operand)};
  PW_PUSH(lowering->program->arguments, argument);
}

static void add_operands(pw_c_lowering *lowering, LLVMValueRef user, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    pw_c_operand operand = pw_c_operand_at(lowering, user, i);
    uint32_t span = pw_c_span_of(lowering, LLVMTypeOf(LLVMGetOperand(user, i)));
    for (pw_c_register at = 0; at < span; at += PW_C_REGISTER_SIZE)
      add_argument(lowering, pw_c_part(operand, at));
  }
}

/* An instruction whose list is the arguments that are added from now on. */
static pw_c_instruction begin_list(const pw_c_lowering *lowering, pw_c_family family) {
  return (pw_c_instruction){.family = family,
                            .first = (uint32_t)lowering->program->arguments.count};
}

static void emit_list(pw_c_lowering *lowering, pw_c_instruction instruction) {
  instruction.count = (uint32_t)lowering->program->arguments.count - instruction.first;
  pw_c_emit(lowering, instruction);
}

static void emit_call(pw_c_lowering *lowering, pw_c_instruction call, LLVMValueRef source) {
  call.result = pw_c_result_of(lowering, source);
  call.immediate = pw_c_span_of(lowering, LLVMTypeOf(source)) / PW_C_REGISTER_SIZE;
  emit_list(lowering, call);
}

void pw_c_lower_as_builtin(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                           unsigned count) {
  pw_c_instruction call = begin_list(lowering, PW_C_CALL);
  call.third = pw_c_builtin_function(lowering, name);
  add_operands(lowering, instruction, count);
  emit_call(lowering, call, instruction);
}

void pw_c_lower_as_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                        unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  if (pw_c_is_composite(type)) pw_c_refuse(lowering, "%s of a vector", name);
  pw_sort sort = pw_c_sort_of(lowering, type);
  const char *suffix = sort == PW_SORT_FLOAT ? "f" : sort == PW_C_SORT_EXTENDED ? "l" : "";
  char full[64];
  (void)snprintf(full, sizeof full, "%s%s", name, suffix);
  pw_c_lower_as_builtin(lowering, instruction, full, count);
}

void pw_c_emit_copy(pw_c_lowering *lowering, pw_c_operand to, pw_c_operand from, uint64_t size) {
  pw_c_instruction call = begin_list(lowering, PW_C_CALL);
  call.third = pw_c_builtin_function(lowering, "memcpy");
  call.flags = PW_C_UNCOUNTED;
  add_argument(lowering, to);
  add_argument(lowering, from);
  add_argument(lowering, pw_c_number((int64_t)size));
  emit_list(lowering, call);
}

uint64_t pw_c_by_value_size(pw_c_lowering *lowering, LLVMAttributeRef attribute) {
  return attribute ? LLVMABISizeOfType(lowering->layout, LLVMGetTypeAttributeValue(attribute)) : 0;
}

/* The function that is called by name, through any casts and aliases; or NULL. */
static LLVMValueRef direct_callee(LLVMValueRef callee) {
  for (;;) {
    if (LLVMIsAGlobalAlias(callee))
      callee = LLVMAliasGetAliasee(callee);
    else if (LLVMIsAConstantExpr(callee) && LLVMGetConstOpcode(callee) == LLVMBitCast)
      callee = LLVMGetOperand(callee, 0);
    else
      return LLVMIsAFunction(callee);
  }
}

static void lower_plain_call(pw_c_lowering *lowering, LLVMValueRef source, LLVMValueRef callee) {
  /* Without a prototype, the call's own type says nothing of where the named parameters end. */
  LLVMTypeRef type = callee ? LLVMGlobalGetValueType(callee) : LLVMGetCalledFunctionType(source);
  bool variadic = LLVMIsFunctionVarArg(type) && !(callee && LLVMIsDeclaration(callee));
  unsigned named = LLVMGetNumArgOperands(source);
  if (variadic) named = PW_MIN(named, LLVMCountParamTypes(type));
  pw_c_register mark = variadic ? pw_c_emit_mark(lowering) : 0;
  pw_c_operand area = variadic ? pw_c_pack_variadic(lowering, source, named) : pw_c_number(0);
  pw_c_instruction call = begin_list(lowering, PW_C_CALL);
  if (callee) {
    uint32_t object = pw_c_object_of(lowering, callee);
    call.third = lowering->program->globals.items[object].function;
  } else {
    call.left = pw_c_in_register(lowering, pw_c_operand_of(lowering, LLVMGetCalledValue(source)));
  }
  add_operands(lowering, source, named);
  if (variadic) add_argument(lowering, area);
  emit_call(lowering, call, source);
  if (variadic) pw_c_emit_release(lowering, mark);
}

void pw_c_lower_call(pw_c_lowering *lowering, LLVMValueRef call) {
  LLVMValueRef callee = direct_callee(LLVMGetCalledValue(call));
  if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
    pw_c_refuse(lowering, "inline assembly");
  else if (callee && strncmp(pw_c_ir_name(callee), "llvm.", 5) == 0)
    pw_c_lower_intrinsic(lowering, call, pw_c_ir_name(callee));
  else
    lower_plain_call(lowering, call, callee);
}

void pw_c_lower_return(pw_c_lowering *lowering, LLVMValueRef instruction) {
  pw_c_instruction leave = begin_list(lowering, PW_C_RETURN);
  add_operands(lowering, instruction, (unsigned)LLVMGetNumOperands(instruction));
  emit_list(lowering, leave);
}
