/* Shrinking, as in QuickCheck: the numbered ways to make a term simpler, the boldest first. */
#ifndef PW_LANG_BEAM_MUTATION_SHRINK_H
#define PW_LANG_BEAM_MUTATION_SHRINK_H

#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* Counts the value's ways off `skipped`. If that runs out, this is true, and `shrunk` gets the next
 * way's result. That may be PW_BEAM_NO_VALUE, and need not be simpler, or a member of the type. */
bool pw_beam_shrink(pw_beam_stock *stock, const pw_beam_type *type, pw_beam_value value,
                    size_t *skipped, pw_beam_value *shrunk);

#endif
