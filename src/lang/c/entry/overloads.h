/* Which of the functions of one name in C++ a call means. */
#ifndef PW_LANG_C_ENTRY_OVERLOADS_H
#define PW_LANG_C_ENTRY_OVERLOADS_H

#include "explore/call/call.h"
#include "lang/c/load/link.h"

/* The first that the arguments fit, or else the first of all. NULL if that is a method. */
LLVMValueRef pw_c_choose_overload(const pw_c_linked *linked, pw_call *call, pw_ledger *ledger,
                                  pw_error *error);

#endif
