/* LLVM's opcodes and predicates as the bytecode's operators and relations. */
#ifndef PW_LANG_C_LOWER_EMIT_OPCODES_H
#define PW_LANG_C_LOWER_EMIT_OPCODES_H

#include "term/term.h"

#include <llvm-c/Core.h>

/* The operator of an arithmetic opcode or a cast; PW_OP_COUNT for any other. */
pw_op pw_c_binary_op(LLVMOpcode opcode);
pw_op pw_c_cast_op(LLVMOpcode opcode, pw_sort from, pw_sort to);
unsigned pw_c_relations_of(LLVMValueRef comparison, LLVMOpcode opcode);

#endif
