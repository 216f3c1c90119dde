/* Proves that a path never ends, by Brent's cycle detection.
 *
 * Each time the path's steps have doubled, the machine copies its state and sets a trap on the
 * instruction in hand. If it comes back there in the same state, with the same terms, it will give
 * the same answers again for ever. All of this goes by the path's own steps, so that every run of a
 * path ends at the same point. */
#ifndef PW_LANG_C_VM_MONITOR_CYCLES_H
#define PW_LANG_C_VM_MONITOR_CYCLES_H

#include "lang/c/vm/core/machine.h"

typedef struct pw_c_cycle_detector pw_c_cycle_detector;

pw_c_cycle_detector *pw_c_cycles_new(void);
void pw_c_cycles_free(pw_c_cycle_detector *detector);

/* Before and after a path is interpreted. If it hangs or is cut short, the second moves the machine
 * to the loop that it was in. */
void pw_c_cycles_begin_path(pw_c_machine *machine);
void pw_c_cycles_end_path(pw_c_machine *machine);
/* At the end of each poll. It may start or give up a round, or end the path as a hang. */
void pw_c_cycles_poll(pw_c_machine *machine);
/* At the trap: compares the state with the copy. */
void pw_c_cycles_compare(pw_c_machine *machine);
/* Whether no round is under way. Only then may a checkpoint be made, since a path that resumed
 * during a round would lack the copy, and end at another point than one that ran from its start. */
bool pw_c_cycles_are_idle(const pw_c_machine *machine);
void pw_c_cycles_keep_terms(pw_c_machine *machine);

#endif
