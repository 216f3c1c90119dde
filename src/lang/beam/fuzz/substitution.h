/* Input-to-state correspondence for terms: where what a branch saw stands in an argument, as a
 * part, as text or as a length, what it wanted is put in its place. */
#ifndef PW_LANG_BEAM_FUZZ_SUBSTITUTION_H
#define PW_LANG_BEAM_FUZZ_SUBSTITUTION_H

#include "lang/beam/fuzz/operands.h"
#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* Changes one of the arguments, at a place picked at random. One that has no type is left alone.
 * False if there is no such place. */
bool pw_beam_substitute(pw_beam_stock *stock, pw_beam_operands operands,
                        const pw_beam_type *const *types, pw_beam_value *arguments, size_t arity);

#endif
