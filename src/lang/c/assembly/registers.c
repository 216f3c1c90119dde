#include "lang/c/assembly/registers.h"

#include <llvm-c/Core.h>
#include <string.h>

LLVMValueRef pw_c_asm_number(const pw_c_asm_state *state, unsigned width, int64_t number) {
  uint64_t words[] = {(uint64_t)number, number < 0 ? UINT64_MAX : 0};
  return LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(state->context, width), 2, words);
}

LLVMValueRef pw_c_asm_resize(const pw_c_asm_state *state, LLVMValueRef value, unsigned width,
                             bool is_signed) {
  return LLVMBuildIntCast2(state->builder, value, LLVMIntTypeInContext(state->context, width),
                           is_signed, "");
}

static LLVMValueRef unknown(pw_c_asm_state *state, unsigned width) {
  state->failed = true;
  return pw_c_asm_number(state, width, 1);
}

/* A register keeps the value that it was given, of whatever type, until its bits are needed. */
static LLVMValueRef bits_in(pw_c_asm_state *state, unsigned number) {
  LLVMValueRef value = state->registers[number];
  LLVMTypeRef word = LLVMInt64TypeInContext(state->context);
  switch (value ? LLVMGetTypeKind(LLVMTypeOf(value)) : LLVMVoidTypeKind) {
  case LLVMIntegerTypeKind: return value;
  case LLVMPointerTypeKind: return LLVMBuildPtrToInt(state->builder, value, word, "");
  case LLVMDoubleTypeKind: return LLVMBuildBitCast(state->builder, value, word, "");
  case LLVMFloatTypeKind:
    return LLVMBuildBitCast(state->builder, value, LLVMInt32TypeInContext(state->context), "");
  default: return unknown(state, 64);
  }
}

static LLVMValueRef address_for(const pw_c_asm_state *state, pw_c_asm_operand operand,
                                LLVMTypeRef type) {
  return LLVMBuildPointerCast(state->builder, operand.value, LLVMPointerType(type, 0), "");
}

LLVMValueRef pw_c_asm_read(pw_c_asm_state *state, pw_c_asm_operand operand, unsigned width) {
  if (operand.kind == PW_C_IN_CODE) return pw_c_asm_resize(state, operand.value, width, true);
  if (operand.kind == PW_C_IN_REGISTER) {
    LLVMValueRef value = bits_in(state, operand.number);
    if (operand.is_high)
      value = LLVMBuildLShr(state->builder, pw_c_asm_resize(state, value, 16, false),
                            pw_c_asm_number(state, 16, 8), "");
    return pw_c_asm_resize(state, value, width, false);
  }
  if (!operand.value) return unknown(state, width);
  LLVMTypeRef type = LLVMIntTypeInContext(state->context, width);
  LLVMValueRef load = LLVMBuildLoad2(state->builder, type, address_for(state, operand, type), "");
  LLVMSetAlignment(load, 1);
  return load;
}

/* To write one byte or two leaves the rest of a register; to write four clears it. */
static LLVMValueRef merged(pw_c_asm_state *state, pw_c_asm_operand operand, LLVMValueRef value) {
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(value)), shift = operand.is_high ? 8 : 0;
  if (width >= 32 || (!shift && !state->registers[operand.number])) return value;
  LLVMValueRef old = bits_in(state, operand.number);
  unsigned whole = PW_MAX(LLVMGetIntTypeWidth(LLVMTypeOf(old)), width + shift);
  if (whole == width) return value;
  LLVMValueRef others = pw_c_asm_number(state, whole, ~(((INT64_C(1) << width) - 1) << shift));
  old = LLVMBuildAnd(state->builder, pw_c_asm_resize(state, old, whole, false), others, "");
  value = LLVMBuildShl(state->builder, pw_c_asm_resize(state, value, whole, false),
                       pw_c_asm_number(state, whole, shift), "");
  return LLVMBuildOr(state->builder, old, value, "");
}

void pw_c_asm_write(pw_c_asm_state *state, pw_c_asm_operand operand, LLVMValueRef value) {
  if (operand.kind == PW_C_IN_REGISTER && operand.number != PW_C_RSP)
    state->registers[operand.number] = merged(state, operand, value);
  else if (operand.kind == PW_C_IN_MEMORY && operand.value)
    LLVMSetAlignment(
        LLVMBuildStore(state->builder, value, address_for(state, operand, LLVMTypeOf(value))), 1);
  else
    state->failed = true;
}

typedef enum test { CARRY, ZERO, SIGN, OVERFLOW, NOT_ABOVE, LESS, NOT_GREATER } test;

/* An "n" before any of these negates it. */
static const struct {
  const char *name;
  test test;
  bool is_negated;
} conditions[] = {{"c", CARRY, false},     {"b", CARRY, false},      {"ae", CARRY, true},
                  {"z", ZERO, false},      {"e", ZERO, false},       {"s", SIGN, false},
                  {"o", OVERFLOW, false},  {"be", NOT_ABOVE, false}, {"a", NOT_ABOVE, true},
                  {"l", LESS, false},      {"ge", LESS, true},       {"le", NOT_GREATER, false},
                  {"g", NOT_GREATER, true}};

static size_t find_condition(const char *name) {
  size_t i = 0;
  while (i < PW_COUNT(conditions) && strcmp(conditions[i].name, name + (*name == 'n')) != 0) i++;
  return i;
}

bool pw_c_asm_is_condition(const char *name) { return find_condition(name) < PW_COUNT(conditions); }

static LLVMValueRef evaluate(pw_c_asm_state *state, test which) {
  const pw_c_asm_flags *flags = &state->flags;
  if (which == LESS)
    return LLVMBuildXor(state->builder, evaluate(state, SIGN), evaluate(state, OVERFLOW), "");
  if (which == NOT_ABOVE || which == NOT_GREATER)
    return LLVMBuildOr(state->builder, evaluate(state, which == NOT_ABOVE ? CARRY : LESS),
                       evaluate(state, ZERO), "");
  LLVMValueRef all[] = {flags->carry, flags->zero, flags->sign, flags->overflow};
  return all[which] ? all[which] : unknown(state, 1);
}

LLVMValueRef pw_c_asm_condition(pw_c_asm_state *state, const char *name) {
  size_t row = find_condition(name);
  if (row == PW_COUNT(conditions)) return unknown(state, 1);
  LLVMValueRef holds = evaluate(state, conditions[row].test);
  return conditions[row].is_negated == (*name == 'n') ? holds
                                                      : LLVMBuildNot(state->builder, holds, "");
}
