#include "lang/c/assembly/syntax.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
  pw_c_asm_state *state;
  const char *at;
} parser;

bool pw_c_asm_find_register(const char *name, size_t size, pw_c_asm_operand *operand) {
  static const char *const names[PW_C_MACHINE_REGISTERS][5] = {
      {"al", "ax", "eax", "rax", "ah"}, {"cl", "cx", "ecx", "rcx", "ch"},
      {"dl", "dx", "edx", "rdx", "dh"}, {"bl", "bx", "ebx", "rbx", "bh"},
      {"spl", "sp", "esp", "rsp"},      {"bpl", "bp", "ebp", "rbp"},
      {"sil", "si", "esi", "rsi"},      {"dil", "di", "edi", "rdi"},
      {"r8b", "r8w", "r8d", "r8"},      {"r9b", "r9w", "r9d", "r9"},
      {"r10b", "r10w", "r10d", "r10"},  {"r11b", "r11w", "r11d", "r11"},
      {"r12b", "r12w", "r12d", "r12"},  {"r13b", "r13w", "r13d", "r13"},
      {"r14b", "r14w", "r14d", "r14"},  {"r15b", "r15w", "r15d", "r15"}};
  for (unsigned number = 0; number < PW_COUNT(names); number++)
    for (unsigned i = 0; i < PW_COUNT(*names) && names[number][i]; i++) {
      if (strlen(names[number][i]) != size || strncmp(names[number][i], name, size) != 0) continue;
      *operand = pw_c_asm_register(number, 8U << i % 4);
      operand->is_high = i == 4;
      return true;
    }
  return false;
}

static bool take(parser *self, const char *word) {
  self->at += strspn(self->at, " \t");
  if (strncmp(self->at, word, strlen(word)) != 0) return false;
  self->at += strlen(word);
  return true;
}

static void expect(parser *self, const char *word) { self->state->failed |= !take(self, word); }

static LLVMValueRef parse_number(parser *self) {
  char *end;
  uint64_t number = strtoull(self->at, &end, 0);
  self->state->failed |= end == self->at;
  self->at = end;
  return pw_c_asm_number(self->state, 64, (int64_t)number);
}

/* reference: '$' number | '${' number (':' modifier)? '}' */
static pw_c_asm_operand parse_reference(parser *self) {
  static const char sizes[] = "bwkq";
  bool has_braces = take(self, "{");
  uint64_t index = LLVMConstIntGetZExtValue(parse_number(self));
  self->state->failed |= index >= self->state->operand_count;
  pw_c_asm_operand operand = self->state->operands[self->state->failed ? 0 : index];
  if (has_braces && take(self, ":") && *self->at) {
    char modifier = *self->at++;
    operand.is_high = modifier == 'h';
    const char *size = strchr(sizes, operand.is_high ? 'b' : modifier);
    if (size)
      operand.width = 8U << (size - sizes);
    else
      self->state->failed = true;
  }
  if (has_braces) expect(self, "}");
  return operand;
}

/* register: '%' name | reference */
static pw_c_asm_operand parse_register(parser *self) {
  if (take(self, "$")) return parse_reference(self);
  pw_c_asm_operand operand = pw_c_asm_register(0, 64);
  expect(self, "%");
  const char *name = self->at;
  while (isalnum((unsigned char)*self->at)) self->at++;
  self->state->failed |= !pw_c_asm_find_register(name, (size_t)(self->at - name), &operand);
  return operand;
}

/* The interpreter knows an address's object best if it is made from a pointer. */
static LLVMValueRef displace(pw_c_asm_state *state, pw_c_asm_operand base, LLVMValueRef offset) {
  LLVMTypeRef byte = LLVMInt8TypeInContext(state->context), pointer = LLVMPointerType(byte, 0);
  LLVMValueRef start = state->registers[base.number];
  if (!start || LLVMGetTypeKind(LLVMTypeOf(start)) != LLVMPointerTypeKind)
    return LLVMBuildIntToPtr(
        state->builder, LLVMBuildAdd(state->builder, pw_c_asm_read(state, base, 64), offset, ""),
        pointer, "");
  start = LLVMBuildPointerCast(state->builder, start, pointer, "");
  return LLVMBuildGEP2(state->builder, byte, start, &offset, 1, "");
}

/* address: number? '(' register (',' register (',' number)?)? ')' */
static pw_c_asm_operand parse_address(parser *self) {
  pw_c_asm_state *state = self->state;
  LLVMValueRef offset = *self->at == '(' ? pw_c_asm_number(state, 64, 0) : parse_number(self);
  expect(self, "(");
  pw_c_asm_operand base = parse_register(self), address = {.kind = PW_C_IN_MEMORY};
  if (take(self, ",")) {
    LLVMValueRef index = pw_c_asm_read(state, parse_register(self), 64);
    if (take(self, ",")) index = LLVMBuildMul(state->builder, index, parse_number(self), "");
    offset = LLVMBuildAdd(state->builder, index, offset, "");
  }
  expect(self, ")");
  state->failed |= base.kind != PW_C_IN_REGISTER;
  if (base.number != PW_C_RSP) address.value = displace(state, base, offset);
  return address;
}

/* operand: '$$' number | register | address */
static pw_c_asm_operand parse_operand(parser *self) {
  if (take(self, "$$")) return (pw_c_asm_operand){PW_C_IN_CODE, .value = parse_number(self)};
  return *self->at == '$' || *self->at == '%' ? parse_register(self) : parse_address(self);
}

unsigned pw_c_asm_parse_operands(pw_c_asm_state *state, const char *text,
                                 pw_c_asm_operand operands[PW_C_MOST_INSTRUCTION_OPERANDS]) {
  parser self = {state, text + strspn(text, " \t")};
  unsigned count = 0;
  while (*self.at && !state->failed && count < PW_C_MOST_INSTRUCTION_OPERANDS &&
         (!count || take(&self, ",")))
    operands[count++] = parse_operand(&self);
  state->failed |= self.at[strspn(self.at, " \t")] != '\0';
  return count;
}
