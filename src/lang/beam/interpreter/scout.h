/* Scouts, which find the inputs for a test that follows a loop which the input counts.
 *
 * Each iteration of such a loop is a decision, and leaving it fixes the count. So a test for a
 * count beyond the depth is never passed. After a few iterations, one further path leaves the loop
 * as if it were over, and knows of the count only that it is larger. That path solves the later
 * tests. What it computes is wrong, so the call is then made again on the input that it has found.
 *
 * Scouts only add to a search. One that runs long or meets something unsupported is dropped. */
#ifndef PW_LANG_BEAM_INTERPRETER_SCOUT_H
#define PW_LANG_BEAM_INTERPRETER_SCOUT_H

#include "lang/beam/machine/vm.h"

typedef bool pw_beam_comparison(pw_beam *beam, pw_beam_value a, pw_beam_value b);

/* What the running instruction is to take for the result of the comparison. */
bool pw_beam_scout_compare(pw_beam_vm *vm, pw_beam_comparison *holds, pw_beam_value a,
                           pw_beam_value b);
/* Once a scout's call has ended: keeps its count as low as the later tests allow. Drops the path if
 * it has not failed, and they ask for no more iterations than a scout starts with. */
void pw_beam_scout_settle(pw_beam *beam, bool has_failed);

#endif
