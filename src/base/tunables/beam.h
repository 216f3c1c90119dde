/* Declares the rows of beam.def. */
#ifndef PW_BASE_TUNABLES_BEAM_H
#define PW_BASE_TUNABLES_BEAM_H

#include "base/tunables.h"

#define PW_TUNABLE(type, name, ...) extern type pw_tuned_##name;
#include "base/tunables/beam.def"
#undef PW_TUNABLE

#endif
