/* Concrete copies of symbolic bitstrings. */
#ifndef PW_LANG_BEAM_BITS_EVALUATE_H
#define PW_LANG_BEAM_BITS_EVALUATE_H

#include "lang/beam/code/bif.h"

/* A concrete copy, in which each term has been replaced by the constant that `constant` gives. */
typedef pw_term pw_beam_bits_evaluator(pw_beam *beam, pw_term term);
pw_beam_value pw_beam_bits_evaluate(pw_beam *beam, pw_beam_value bits,
                                    pw_beam_bits_evaluator *constant);

#endif
