/* One random edit of a term, somewhere in it, and by the type of that place. */
#ifndef PW_LANG_BEAM_MUTATION_EDIT_H
#define PW_LANG_BEAM_MUTATION_EDIT_H

#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* The value is a member of the type. So, as a rule, is the result, but the caller must check that.
 * It is PW_BEAM_NO_VALUE if the edit came to nothing. */
pw_beam_value pw_beam_edit(pw_beam_stock *stock, const pw_beam_type *type, pw_beam_value value);
/* How many edits a value deserves, beside its neighbours. */
size_t pw_beam_edit_weight(pw_beam_value value);
/* A list or a map with this many elements: a part of it, or it with some repeated or added. */
pw_beam_value pw_beam_edit_length(pw_beam_stock *stock, const pw_beam_shape *shape,
                                  pw_beam_value value, size_t length);

#endif
