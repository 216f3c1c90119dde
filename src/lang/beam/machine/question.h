/* The questions of explore/target/path.h, asked at the running instruction. Each leaves by longjmp
 * if it ends the path. */
#ifndef PW_LANG_BEAM_MACHINE_QUESTION_H
#define PW_LANG_BEAM_MACHINE_QUESTION_H

#include "lang/beam/code/bif.h"

bool pw_beam_branch(pw_beam *beam, pw_term condition);
/* `seed` is the alternative that the seed input takes or, off the seed, the simplest. */
uint32_t pw_beam_choose(pw_beam *beam, uint32_t count, uint32_t seed);
pw_term pw_beam_concretize(pw_beam *beam, pw_term term);
pw_term pw_beam_sample(pw_beam *beam, pw_term term);
void pw_beam_assume(pw_beam *beam, pw_term condition);
bool pw_beam_prefer(pw_beam *beam, pw_term condition);
/* Makes the next question part of the same decision as the last, so that it costs no more depth.
 * Only for a bounded number of questions, such as the cases of one switch. */
void pw_beam_join(pw_beam *beam);
/* To be called before library code that has a great many similar cases, such as Unicode's
 * tables. The search postpones this path if another has got here before, and from here on only
 * the user's own code counts as new coverage. */
void pw_beam_deprioritize(pw_beam *beam);

#endif
