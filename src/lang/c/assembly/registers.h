/* The state of an x86-64 processor within one asm statement, as values of the IR, and the reading
 * and writing of an instruction's operands. Only straight-line code is followed.
 *
 * What cannot be followed sets `failed`. Translation carries on with any value of the right type,
 * and all that it built is then dropped. */
#ifndef PW_LANG_C_ASSEMBLY_REGISTERS_H
#define PW_LANG_C_ASSEMBLY_REGISTERS_H

#include "base/memory.h"
#include "base/vector.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

/* The machine's registers have their numbers. Each operand whose register is the compiler's choice
 * gets a further one. */
enum { PW_C_RAX, PW_C_RCX, PW_C_RDX, PW_C_RBX, PW_C_RSP, PW_C_MACHINE_REGISTERS = 16 };
enum { PW_C_MOST_ASM_OPERANDS = 64 };

typedef enum pw_c_asm_kind { PW_C_IN_REGISTER, PW_C_IN_MEMORY, PW_C_IN_CODE } pw_c_asm_kind;

typedef struct pw_c_asm_operand {
  pw_c_asm_kind kind;
  unsigned number, width; /* of a register */
  bool is_high;           /* its second byte, as in %ah */
  LLVMValueRef value;     /* the address, which is NULL on the stack; or the constant */
} pw_c_asm_operand;

/* Each is NULL while it is not known. */
typedef struct pw_c_asm_flags {
  LLVMValueRef carry, zero, sign, overflow;
} pw_c_asm_flags;

typedef struct pw_c_asm_state {
  LLVMBuilderRef builder;
  LLVMContextRef context;
  /* NULL for what the statement was not given. That may be moved about, but not computed with. */
  LLVMValueRef registers[PW_C_MACHINE_REGISTERS + PW_C_MOST_ASM_OPERANDS];
  pw_c_asm_flags flags;
  PW_VECTOR(LLVMValueRef) stack;
  pw_c_asm_operand operands[PW_C_MOST_ASM_OPERANDS]; /* the statement's own */
  unsigned operand_count;
  bool failed;
} pw_c_asm_state;

static inline pw_c_asm_operand pw_c_asm_register(unsigned number, unsigned width) {
  return (pw_c_asm_operand){PW_C_IN_REGISTER, .number = number, .width = width};
}

LLVMValueRef pw_c_asm_number(const pw_c_asm_state *state, unsigned width, int64_t number);
/* An integer cut or extended to this width. */
LLVMValueRef pw_c_asm_resize(const pw_c_asm_state *state, LLVMValueRef value, unsigned width,
                             bool is_signed);
LLVMValueRef pw_c_asm_read(pw_c_asm_state *state, pw_c_asm_operand operand, unsigned width);
void pw_c_asm_write(pw_c_asm_state *state, pw_c_asm_operand operand, LLVMValueRef value);
/* Whether a condition such as "nz" holds. */
LLVMValueRef pw_c_asm_condition(pw_c_asm_state *state, const char *name);
bool pw_c_asm_is_condition(const char *name);

#endif
