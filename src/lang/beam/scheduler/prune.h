/* Drops from the system's tables what no program can observe any more, so that it becomes garbage:
 * dead processes, cancelled timers, ended monitors, and references that stand for nothing. */
#ifndef PW_LANG_BEAM_SCHEDULER_PRUNE_H
#define PW_LANG_BEAM_SCHEDULER_PRUNE_H

#include "lang/beam/process/system.h"

/* Only between instructions, when no C code is using the tables. */
void pw_beam_prune(pw_beam_system *system);
/* For a recorded history, to which what has ended still matters: drops only the references that
 * never stood for anything. */
void pw_beam_prune_plain_references(pw_beam_system *system);

#endif
