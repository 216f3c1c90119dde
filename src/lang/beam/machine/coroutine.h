/* Where the interpreter meets the running system.
 *
 * The interpreter owns a process's stack and continuation: a pw_beam_coroutine. The system owns all
 * the rest (pids, mailboxes, links, time, and whose turn it is), and implements the second half of
 * this header. A path starts with one running process and `beam->system` NULL: the interpreter
 * announces nothing, so the system makes its state when it is first asked for something. */
#ifndef PW_LANG_BEAM_MACHINE_COROUTINE_H
#define PW_LANG_BEAM_MACHINE_COROUTINE_H

#include "lang/beam/ops/call.h"

/* Lasts until it is released or the path ends. */
typedef struct pw_beam_coroutine pw_beam_coroutine;

/* ---- The interpreter's side ---- */

/* The process that makes the call under analysis. */
pw_beam_coroutine *pw_beam_coroutine_first(pw_beam *beam);
/* A process that will call Module:Name(Arguments) once pw_beam_schedule returns it. The names are
 * atoms, and there are at most PW_BEAM_MAX_ARITY arguments. To run a fun, call erlang:apply/2. */
pw_beam_coroutine *pw_beam_coroutine_new(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                         const pw_beam_value *arguments, size_t count);
/* For a process that has died, and is neither running nor the first. Optional: it saves memory. */
void pw_beam_coroutine_recycle(pw_beam *beam, pw_beam_coroutine *process);
/* The list that current_stacktrace gives. */
pw_beam_value pw_beam_coroutine_trace(pw_beam *beam, pw_beam_coroutine *process);

/* Ends the running process's turn at its next call. */
void pw_beam_yield(pw_beam *beam);
/* From a built-in: ends the turn now. When the process next runs, the built-in is called again. */
_Noreturn void pw_beam_suspend(pw_beam *beam);
/* The running process, which is not the first, was killed. Releases it and runs the next one,
 * without calling pw_beam_signal_exited. */
_Noreturn void pw_beam_abandon_running(pw_beam *beam);
/* A signal killed the first process: its outermost pw_beam_try gives PW_BEAM_ENDING_KILLED. */
_Noreturn void pw_beam_kill_first(pw_beam *beam, pw_beam_value reason);

/* ---- The system's side. All are about the running process. ---- */

/* Destination ! Message. Either may be lazy. */
void pw_beam_send(pw_beam *beam, pw_beam_value destination, pw_beam_value message);
/* The message at the mailbox's cursor, or PW_BEAM_NO_VALUE if the cursor is at the end. */
pw_beam_value pw_beam_receive_peek(pw_beam *beam);
/* Moves the cursor past a message that did not match. */
void pw_beam_receive_skip(pw_beam *beam);
/* Removes the message at the cursor, rewinds the cursor, and cancels the receive's timeout. */
void pw_beam_receive_take(pw_beam *beam);
/* No message matched. `timeout` is the value after `after`, which may be lazy, symbolic or wrong
 * (raise timeout_value), or PW_BEAM_NO_VALUE if there is none.
 *
 * True if the time is up: the cursor is rewound and the timeout forgotten. False if the process now
 * waits: pw_beam_schedule is called, and once the process is woken, by a message or by its timeout,
 * it looks at the mailbox from the cursor on and may come here again, for the same receive. */
bool pw_beam_receive_wait(pw_beam *beam, pw_beam_value timeout);
/* The process, which is not the first, returned or raised. The interpreter then releases it, and
 * calls pw_beam_schedule. */
void pw_beam_signal_exited(pw_beam *beam, const pw_beam_result *result);
/* The process to run now, after the running one has waited, exited, or used up its turn (it may be
 * chosen again). NULL if none will ever run: the first process's call gives
 * PW_BEAM_ENDING_DEADLOCK. Not called for a used-up turn while `beam->system` is NULL. */
pw_beam_coroutine *pw_beam_schedule(pw_beam *beam);
/* Whether the call under analysis is in progress, and no other process or timer can act unless the
 * running process makes it. Only if there is a system. */
bool pw_beam_runs_alone(const pw_beam *beam);

typedef enum pw_beam_foreign_cause {
  PW_BEAM_FOREIGN_NATIVE,   /* a built-in that we lack, or a NIF, which may be a local function */
  PW_BEAM_FOREIGN_WITHHELD, /* pw_beam_is_withheld said so */
  PW_BEAM_FOREIGN_UNDEFINED /* no such module on the code path, or it exports no such function */
} pw_beam_foreign_cause;

/* Whether an exported function's bytecode must not run. Asked once, as its module is loaded, of
 * each that is not a built-in and not the user's. */
bool pw_beam_is_withheld(const char *module, const char *name, unsigned arity);
/* Stands in for a function that cannot be interpreted, as a built-in would: it returns a value,
 * raises, or ends the path. PW_BEAM_NO_VALUE raises undef. */
pw_beam_value pw_beam_call_foreign(pw_beam *beam, pw_beam_foreign_cause why, pw_beam_mfa function,
                                   const pw_beam_value *arguments);

#endif
