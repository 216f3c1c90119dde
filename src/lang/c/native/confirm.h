/* Confirms findings: whether a native run under the right sanitizer fails as a witness says. */
#ifndef PW_LANG_C_NATIVE_CONFIRM_H
#define PW_LANG_C_NATIVE_CONFIRM_H

#include "lang/c/native/native.h"

/* As `confirm` of pw_target. `builds` start as NULL, and each is made when a witness needs it. */
bool pw_c_native_confirm(LLVMModuleRef module, pw_c_native *builds[PW_C_BUILD_COUNT],
                         pw_witness *const *witnesses, size_t count, const pw_budget *budget,
                         pw_error *error);

#endif
