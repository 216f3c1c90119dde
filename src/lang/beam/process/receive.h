/* The steps of a selective receive in the running process. */
#ifndef PW_LANG_BEAM_PROCESS_RECEIVE_H
#define PW_LANG_BEAM_PROCESS_RECEIVE_H

#include "lang/beam/code/bif.h"

/* The message at the mailbox's cursor, or PW_BEAM_NO_VALUE if the cursor is at the end. */
pw_beam_value pw_beam_receive_peek(pw_beam *beam);
/* Moves the cursor past a message that did not match. */
void pw_beam_receive_skip(pw_beam *beam);
/* Removes the message at the cursor, rewinds the cursor, and cancels the receive's timeout. */
void pw_beam_receive_take(pw_beam *beam);
/* No message matched, and the time is up: rewinds the cursor. It may be called twice. */
void pw_beam_receive_give_up(pw_beam *beam);
/* No message matched. `timeout` is the value after `after`, which may be lazy, symbolic or wrong
 * (raise timeout_value), or PW_BEAM_NO_VALUE if there is none.
 *
 * True if the time is up: the cursor is rewound and the timeout forgotten. False if the process now
 * waits: pw_beam_schedule is called, and once the process is woken, by a message or by its timeout,
 * it looks at the mailbox from the cursor on and may come here again, for the same receive. */
bool pw_beam_receive_wait(pw_beam *beam, pw_beam_value timeout);

#endif
