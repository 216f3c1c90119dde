/* What to say when the user names a function that is not there. */
#ifndef PW_LANG_C_LOAD_SUGGEST_H
#define PW_LANG_C_LOAD_SUGGEST_H

#include "lang/c/load/compile.h"

/* Adds the names of the functions that the module defines, which it goes on owning. */
void pw_c_list_functions(LLVMModuleRef module, pw_c_words *names);
/* Sets the error, with the likeliest name or else a few of those there are, and returns false. */
bool pw_c_report_unknown(const pw_c_compiler *compiler, const pw_c_units *units,
                         LLVMContextRef context, const char *name, pw_error *error);

#endif
