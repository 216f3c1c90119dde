/* Declares the rows of library.def. */
#ifndef PW_BASE_TUNABLES_LIBRARY_H
#define PW_BASE_TUNABLES_LIBRARY_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/library.def"
#undef PW_TUNABLE

#endif
