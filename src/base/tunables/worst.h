/* Declares the rows of worst.def. */
#ifndef PW_BASE_TUNABLES_WORST_H
#define PW_BASE_TUNABLES_WORST_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/worst.def"
#undef PW_TUNABLE

#endif
