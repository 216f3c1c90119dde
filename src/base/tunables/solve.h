/* Declares the rows of solve.def. */
#ifndef PW_BASE_TUNABLES_SOLVE_H
#define PW_BASE_TUNABLES_SOLVE_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/solve.def"
#undef PW_TUNABLE

#endif
