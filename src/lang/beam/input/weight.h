/* The weight of a shape is the size of its simplest member, found as a least fixed point. Always
 * taking the lightest shape of a type gives a finite value, even if the type is recursive. */
#ifndef PW_LANG_BEAM_INPUT_WEIGHT_H
#define PW_LANG_BEAM_INPUT_WEIGHT_H

#include "lang/beam/input/type.h"

/* Gives weights to shapes, which include all that their parts mention. */
void pw_beam_weight_assign(pw_beam_shape *const *shapes, size_t count);
/* Then drops a type's shapes that have no finite member, sorts the rest and notes their kinds. */
void pw_beam_weight_sort_type(pw_beam_type *type);

#endif
