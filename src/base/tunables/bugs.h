/* Declares the rows of bugs.def. */
#ifndef PW_BASE_TUNABLES_BUGS_H
#define PW_BASE_TUNABLES_BUGS_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/bugs.def"
#undef PW_TUNABLE

#endif
