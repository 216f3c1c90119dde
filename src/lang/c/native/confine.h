/* Removes a module's effects, so that a native run can neither reach the system nor skip what the
 * interpreter does. */
#ifndef PW_LANG_C_NATIVE_CONFINE_H
#define PW_LANG_C_NATIVE_CONFINE_H

#include <llvm-c/Types.h>

/* What it puts before the names of the program's own functions and variables. */
#define PW_C_CONFINED_PREFIX "program."

/* Binds primitives to the driver's, and has every other undefined function or variable, and inline
 * assembly, end the run as unsupported. Takes away what lets code generation assume that behaviour
 * is defined. Comes after the counters, which must see the module as the interpreter does. */
void pw_c_confine(LLVMModuleRef module);
/* Whether the instruction uses the address of a variable that nothing defines; if so, which. */
LLVMValueRef pw_c_undefined_variable(LLVMValueRef instruction);

#endif
