/* Switching between threads, which the libc schedules (runtime/c/libc/threads/scheduler.h).
 *
 * All threads share the stacks of frames, registers and locals. Each has one stretch of them, and
 * the running thread's is on top: a switch rotates it there. A suspended thread thus looks like a
 * caller, and checkpoints, the collector and the monitors need know nothing of threads. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_THREADS_H
#define PW_LANG_C_VM_INSTRUCTIONS_THREADS_H

#include "lang/c/vm/core/machine.h"

/* Suspends the running thread under this number, or drops it if that is negative. Gives the call
 * at which the topmost thread stands. One of the next two must follow. */
const pw_c_instruction *pw_c_suspend_thread(pw_c_machine *machine, int32_t number);
/* `top` is that call. */
void pw_c_resume_thread(pw_c_machine *machine, const pw_c_instruction *top, int32_t number);
/* Takes the frame that has just been entered from that call as the first of a new thread. */
void pw_c_begin_thread(pw_c_machine *machine);

#endif
