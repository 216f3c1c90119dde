/* A snapshot of a running system, from which every later path of the machine starts.
 *
 * The heap that the system was built in is set aside, and a copy of its bytes is kept. A path
 * starts by copying them back in place, so no pointer changes, and by filling coroutines with the
 * stacks that the processes had. */
#ifndef PW_LANG_BEAM_PROCESS_SNAPSHOT_H
#define PW_LANG_BEAM_PROCESS_SNAPSHOT_H

#include "lang/beam/machine/vm.h"

typedef struct pw_beam_snapshot pw_beam_snapshot;

/* Call it last in a body, on a path that has no input and has a system. The machine owns the
 * snapshot. */
void pw_beam_snapshot_take(pw_beam *beam);
/* Sets the machine's system and dynamic atoms to those of its snapshot, or to none. Only the first
 * coroutine may be in use. */
void pw_beam_snapshot_resume(pw_beam_vm *vm);
/* The heap that paths find the system in, and may change. It is empty without a snapshot. */
const pw_arena *pw_beam_snapshot_heap(const pw_beam_vm *vm);

/* A snapshot can pass from a machine that will run no more paths to a new one of the same program,
 * with the lines that were run and the assumptions that were met on the way to it. */
pw_beam_snapshot *pw_beam_snapshot_detach(pw_beam *beam);
void pw_beam_snapshot_attach(pw_beam *beam, pw_beam_snapshot *snapshot);
/* Takes NULL too. */
void pw_beam_snapshot_free(pw_beam_snapshot *self);

#endif
