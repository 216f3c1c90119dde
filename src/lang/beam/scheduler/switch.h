/* Context switches. The functions that return an instruction return the one to run next, of
 * whichever process is then running. */
#ifndef PW_LANG_BEAM_SCHEDULER_SWITCH_H
#define PW_LANG_BEAM_SCHEDULER_SWITCH_H

#include "lang/beam/code/bif.h"
#include "lang/beam/code/word.h"

/* ---- From an instruction ---- */

/* The running process waits. It will go on at `resume`, with `live` X registers. */
const pw_beam_word *pw_beam_switch(pw_beam_vm *vm, const pw_beam_word *resume, size_t live);
/* Likewise when its fuel has run out, though it may be chosen again at once. */
const pw_beam_word *pw_beam_preempt(pw_beam_vm *vm, const pw_beam_word *resume, size_t live);
/* The running process, which is not the first, has died. Recycles its coroutine. */
const pw_beam_word *pw_beam_switch_from_dead(pw_beam_vm *vm);

/* ---- From a built-in ---- */

/* Ends the running process's quantum at its next call. */
void pw_beam_yield(pw_beam *beam);
/* Switches now. When the process next runs, the built-in is called again. */
_Noreturn void pw_beam_suspend(pw_beam *beam);
/* As pw_beam_switch_from_dead, for a process that was killed or that goes on in another coroutine.
 */
_Noreturn void pw_beam_abandon_running(pw_beam *beam);

#endif
