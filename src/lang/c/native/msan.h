/* Instruments the build that confirms uses of uninitialised values.
 *
 * MemorySanitizer is a pass over bitcode, and checks branches, addresses and divisors. It does not
 * see into primitives, so checks of their arguments are added here. */
#ifndef PW_LANG_C_NATIVE_MSAN_H
#define PW_LANG_C_NATIVE_MSAN_H

#include "lang/c/native/instrument.h"

/* Has the sanitizer check just what the interpreter does, and notes places as asan.h does. */
void pw_c_instrument_for_msan(LLVMModuleRef module, pw_c_place_table *table);

#endif
