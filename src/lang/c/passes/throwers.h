/* Which calls may end with an exception: those that can come to PW_C_RAISE with no handler for
 * everything on the way. A C function lets an exception pass, as it does on a real machine. */
#ifndef PW_LANG_C_PASSES_THROWERS_H
#define PW_LANG_C_PASSES_THROWERS_H

#include "base/map.h"

#include <llvm-c/Types.h>

typedef struct pw_c_throwers {
  pw_map functions;
  bool has_pointer; /* the address of one is taken, so any call through a pointer may throw */
} pw_c_throwers;

/* The caller frees `functions`. */
pw_c_throwers pw_c_find_throwers(LLVMModuleRef module);
/* Whether it is a function of the libc that never returns, such as exit. Nothing unwinds it. */
bool pw_c_is_point_of_no_return(LLVMValueRef function);
bool pw_c_may_throw(const pw_c_throwers *throwers, LLVMValueRef call);

#endif
