/* The scheduling policy of a path that has a history: one step at a time, with sleep sets.
 *
 * A process parks before each operation that another could notice. What lies between two such
 * operations commutes with everything, so the ordinary run queue runs it at once, and that includes
 * taking a message. Only when the queue is empty is a turn given to a parked process or to the
 * clock. Unless the search says otherwise it goes to the process that had the last, or else to the
 * one that has waited longest, and last to the clock.
 *
 * A timer is near if it was set for less than PW_BEAM_NEAR_MILLISECONDS, and can then take any turn
 * at which it is the earliest. Any other fires only when nothing else can happen, and makes those
 * near that are due soon after it. */
#ifndef PW_LANG_BEAM_SCHEDULER_STEPS_H
#define PW_LANG_BEAM_SCHEDULER_STEPS_H

#include "lang/beam/machine/activation.h"
#include "lang/beam/process/history.h"

/* ---- For the running process ---- */

/* The step that it is to take now. If that is NULL it has parked, and the caller must switch from
 * it in such a way that it comes here again. */
pw_beam_step *pw_beam_step_begin(pw_beam *beam, pw_beam_action action);
/* Likewise for a built-in, whose arguments are in the X registers. */
pw_beam_step *pw_beam_step_begin_call(pw_beam *beam, const pw_beam_function *function);
/* The step's own operation is over, and only what follows from it is left. */
void pw_beam_step_done(pw_beam *beam);

/* For a step that is over. False if it might use other state with another input, or uses too much.
 */
bool pw_beam_step_footprint(const pw_beam_history *history, const pw_beam_step *step,
                            pw_footprint *footprint);

/* ---- For the scheduler. Either may stop the recording, and leave the rest to the run queue. ----
 */

/* The running process has used up its quantum. */
void pw_beam_steps_preempt(pw_beam *beam);
/* No process is ready. Gives out a turn; false if there is none to give. */
bool pw_beam_steps_take_turn(pw_beam *beam);

/* The call has ended in this step, or another process has killed the first. The others run on for a
 * while, since their steps may race with earlier ones. */
void pw_beam_steps_linger(pw_beam *beam);

/* ---- For a body ---- */

/* Starts to record, just before the call. A timer of the start-up is near if it is due soon. */
void pw_beam_steps_begin(pw_beam *beam, pw_beam_history *history);
/* For a call that has ended with this result, which a signal may yet replace. Lets the other
 * processes linger, and stops the recording. */
void pw_beam_steps_finish(pw_beam *beam, pw_beam_result *result);
/* Stops the recording, if there is one, for a path that has ended within the call. */
void pw_beam_steps_abandon(pw_beam *beam);

#endif
