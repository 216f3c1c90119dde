/* Instruments a build to count its own cost, by the rule of ir/cost.h. */
#ifndef PW_LANG_C_NATIVE_COUNTERS_H
#define PW_LANG_C_NATIVE_COUNTERS_H

#include "lang/c/native/instrument.h"

/* Adds the cost to the variable `__pw_cost`, but for what the driver's primitives add
 * themselves. Before each call that may end the run, stores its number in `__pw_place`. */
void pw_c_add_counters(LLVMModuleRef module, const pw_cost *cost, pw_c_place_table *table);

#endif
