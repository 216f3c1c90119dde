/* Declares the rows of php.def. */
#ifndef PW_BASE_TUNABLES_PHP_H
#define PW_BASE_TUNABLES_PHP_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/php.def"
#undef PW_TUNABLE

#endif
