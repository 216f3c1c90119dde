/* The bitwise operators, on any values. They raise badarith as the real VM does.
 *
 * On a symbolic integer that is not packed (see number/interval.h) they become linear arithmetic
 * wherever that is possible, since turning such an integer into bits is slow to solve. */
#ifndef PW_LANG_BEAM_OPS_BITWISE_H
#define PW_LANG_BEAM_OPS_BITWISE_H

#include "lang/beam/code/bif.h"

pw_beam_value pw_beam_number_band(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bor(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bxor(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bsl(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bsr(pw_beam *beam, pw_beam_value a, pw_beam_value b);
pw_beam_value pw_beam_number_bnot(pw_beam *beam, pw_beam_value a);

#endif
