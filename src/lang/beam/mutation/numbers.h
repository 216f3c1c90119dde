/* Random and boundary numbers, and small changes to numbers. */
#ifndef PW_LANG_BEAM_MUTATION_NUMBERS_H
#define PW_LANG_BEAM_MUTATION_NUMBERS_H

#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* Whether the type's integers are the characters, or the bytes, of a string. */
bool pw_beam_type_is_character(const pw_beam_type *type);

/* An integer of the shape, or any if that is NULL. Unless `near` is PW_BEAM_NO_VALUE, it is mostly
 * made from that one. */
pw_beam_value pw_beam_draw_integer(pw_beam_stock *stock, const pw_beam_shape *shape,
                                   pw_beam_value near);
/* Likewise a finite float. */
pw_beam_value pw_beam_draw_float(pw_beam_stock *stock, pw_beam_value near);
/* The member of a shape of integers that is nearest to 0. */
pw_beam_value pw_beam_least_integer(const pw_beam_shape *shape);
/* A length that a limit in the code may refuse. */
size_t pw_beam_draw_length(pw_beam_stock *stock);

#endif
