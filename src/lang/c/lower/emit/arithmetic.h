/* Emits arithmetic, comparisons and selects. */
#ifndef PW_LANG_C_LOWER_EMIT_ARITHMETIC_H
#define PW_LANG_C_LOWER_EMIT_ARITHMETIC_H

#include "lang/c/lower/emit/lowering.h"

/* Emits a PW_C_BINARY or PW_C_COMPARE, given all but its operands. */
void pw_c_emit_pair(pw_c_lowering *lowering, pw_c_instruction instruction, pw_c_operand left,
                    pw_c_operand right);
/* The same into a temporary. */
pw_c_operand pw_c_emit_binary(pw_c_lowering *lowering, pw_op op, pw_sort sort, pw_c_operand left,
                              pw_c_operand right);
pw_c_operand pw_c_emit_compare(pw_c_lowering *lowering, unsigned relations, pw_sort sort,
                               pw_c_operand left, pw_c_operand right);
pw_c_operand pw_c_emit_convert(pw_c_lowering *lowering, pw_op op, pw_sort from, pw_sort to,
                               pw_c_operand value);
void pw_c_emit_select(pw_c_lowering *lowering, pw_c_register result, LLVMTypeRef type,
                      pw_c_operand condition, pw_c_operand then, pw_c_operand otherwise);

#endif
