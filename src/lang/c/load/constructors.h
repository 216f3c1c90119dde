/* The functions that run before main and at exit: those marked as constructors or destructors, and
 * those that a program lists in a section such as .init_array. */
#ifndef PW_LANG_C_LOAD_CONSTRUCTORS_H
#define PW_LANG_C_LOAD_CONSTRUCTORS_H

#include "base/vector.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef PW_VECTOR(LLVMValueRef) pw_c_constructors;

bool pw_c_has_constructors(LLVMModuleRef module);
/* Records a file's constructors and destructors in a form that survives linking. `place` is the
 * file's among the program's. */
void pw_c_record_constructors(LLVMModuleRef module, size_t place);
/* Fills an empty list with those of a linked module, in the order in which the system would run
 * them. */
void pw_c_list_constructors(LLVMModuleRef module, pw_c_constructors *functions);
/* Likewise, but the last is to run first. The libc's PW_C_ADD_DESTRUCTOR is linked if there is any.
 */
void pw_c_list_destructors(LLVMModuleRef module, pw_c_constructors *functions);

#endif
