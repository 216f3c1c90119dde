/* Adds to a module the entry that the interpreter and the native driver both start from. */
#ifndef PW_LANG_C_ENTRY_GENERATE_H
#define PW_LANG_C_ENTRY_GENERATE_H

#include "explore/target/target.h"
#include "lang/c/entry/binding.h"
#include "lang/c/entry/variables.h"

/* Defines `void __pw_entry(void **inputs, long n)`, which runs the module's constructors and makes
 * the call. It is valid only for sizes at which the call can be described. */
bool pw_c_generate_entry(LLVMValueRef function, const pw_c_binding *binding,
                         const pw_c_variables *variables, const pw_target_request *request,
                         pw_error *error);
/* Has the entry first tell a native run that the input after the declared ones holds the streams.
 */
void pw_c_generate_attachment(LLVMModuleRef module, size_t declared);

#endif
