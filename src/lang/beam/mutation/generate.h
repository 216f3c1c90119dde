/* Generates members of types, as a property-based tester does, with the stock's values among their
 * parts. Each function gives PW_BEAM_NO_VALUE if it finds no member. */
#ifndef PW_LANG_BEAM_MUTATION_GENERATE_H
#define PW_LANG_BEAM_MUTATION_GENERATE_H

#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* It has about as many parts as the stock has `fuel`. */
pw_beam_value pw_beam_generate(pw_beam_stock *stock, const pw_beam_type *type);
/* The simplest member, which is always the same. */
pw_beam_value pw_beam_generate_simplest(pw_beam_stock *stock, const pw_beam_type *type);
/* A key and its value, for some field of a shape of maps that need not be there. False if it finds
 * none. */
bool pw_beam_generate_entry(pw_beam_stock *stock, const pw_beam_shape *shape,
                            pw_beam_value entry[2]);

#endif
