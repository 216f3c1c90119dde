/* Declares the rows of c.def. */
#ifndef PW_BASE_TUNABLES_C_H
#define PW_BASE_TUNABLES_C_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/c.def"
#undef PW_TUNABLE

#endif
