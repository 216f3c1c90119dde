/* Loops that run an unknown number of times, by iteration to a fixpoint with widening.
 *
 * A round is tried from a state that should include the start of every iteration. If it ends in a
 * state that is not included, it is rolled back, the state is widened, and it is tried again. The
 * last round stands for all: what it prints is the body of a REPEAT, and its jumps are the loop's
 * ways out. */
#ifndef PW_LANG_PHP_STATE_FIXPOINT_H
#define PW_LANG_PHP_STATE_FIXPOINT_H

#include "lang/php/machine/types.h"

typedef void pw_php_round(pw_php *php, void *context);

/* Runs `round` any number of times. It must leave by a jump, so the path ends dead. */
void pw_php_iterate(pw_php *php, pw_php_round *round, void *context);
/* The same for a round that need not leave: the path goes on after any number of them. */
void pw_php_iterate_freely(pw_php *php, pw_php_round *round, void *context);

#endif
