/* Instruments the build that confirms faults of memory and arithmetic.
 *
 * AddressSanitizer is a pass over bitcode, so it only has to be asked for.
 * UndefinedBehaviorSanitizer is part of clang's front end, so its checks of arithmetic are added
 * here. */
#ifndef PW_LANG_C_NATIVE_ASAN_H
#define PW_LANG_C_NATIVE_ASAN_H

#include "lang/c/native/instrument.h"

/* Before whatever may fail, the program stores the number of its place in `__pw_place`. */
void pw_c_instrument_for_asan(LLVMModuleRef module, pw_c_place_table *table);

#endif
