/* Ground copies of values: during a path by deciding whatever is open, and after it from the
 * model. */
#ifndef PW_LANG_BEAM_LAZY_CONCRETIZE_H
#define PW_LANG_BEAM_LAZY_CONCRETIZE_H

#include "lang/beam/code/bif.h"

/* A copy with nothing lazy or symbolic in it. The other values that it might have had are not
 * explored, and the result says that the search was narrowed for this cause. */
pw_beam_value pw_beam_concretize_value(pw_beam *beam, pw_beam_value value, const char *cause);

/* Likewise, for the arguments of one operation. The search for faults gets a sample: the copy is of
 * the present input, but the rest of the path may still change that input. */
pw_beam_value pw_beam_sample_value(pw_beam *beam, pw_beam_value value, const char *cause);
/* Once the call has ended: holds the input to its samples. False if the path does not allow that,
 * and so has computed with values that its input does not have. */
bool pw_beam_samples_hold(pw_beam *beam);

/* Once the path has ended: the value for the input that pw_path_value gives, with all that is
 * undecided made as simple as it can be. It holds no native fun. This asks no questions, and
 * never leaves by longjmp. */
pw_beam_value pw_beam_witness(pw_beam *beam, pw_beam_value value);

#endif
