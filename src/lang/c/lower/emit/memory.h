/* Emits loads, stores and locals. A value of several scalars is accessed one scalar at a time. */
#ifndef PW_LANG_C_LOWER_EMIT_MEMORY_H
#define PW_LANG_C_LOWER_EMIT_MEMORY_H

#include "lang/c/lower/emit/lowering.h"

void pw_c_emit_load(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_register result,
                    pw_c_operand address);
void pw_c_emit_store(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_operand value,
                     pw_c_operand address);
/* A local of `count` times `size` bytes, where `count` has this sort. */
void pw_c_emit_allocate(pw_c_lowering *lowering, pw_c_register result, pw_c_operand count,
                        pw_sort sort, uint64_t size);
/* A new local, which lasts until the function returns or an earlier mark is released. */
pw_c_operand pw_c_emit_local(pw_c_lowering *lowering, uint64_t size);
/* Releasing a mark ends the locals made since, as llvm.stackrestore does. */
pw_c_register pw_c_emit_mark(pw_c_lowering *lowering);
void pw_c_emit_release(pw_c_lowering *lowering, pw_c_register mark);

#endif
