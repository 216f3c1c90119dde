/* Declares the rows of explore.def. */
#ifndef PW_BASE_TUNABLES_EXPLORE_H
#define PW_BASE_TUNABLES_EXPLORE_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/explore.def"
#undef PW_TUNABLE

#endif
