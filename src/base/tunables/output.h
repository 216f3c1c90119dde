/* Declares the rows of output.def. */
#ifndef PW_BASE_TUNABLES_OUTPUT_H
#define PW_BASE_TUNABLES_OUTPUT_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/output.def"
#undef PW_TUNABLE

#endif
