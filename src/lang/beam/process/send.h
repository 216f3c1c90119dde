/* Sending messages, which arrive at once. */
#ifndef PW_LANG_BEAM_PROCESS_SEND_H
#define PW_LANG_BEAM_PROCESS_SEND_H

#include "lang/beam/process/process.h"

/* Destination ! Message. Either may be lazy. */
void pw_beam_send(pw_beam *beam, pw_beam_value destination, pw_beam_value message);

/* Does nothing if the process is NULL or dead. */
void pw_beam_deliver(pw_beam *beam, pw_beam_process *process, pw_beam_value message);
/* The name in Name or {Name, Node}, or PW_BEAM_NO_VALUE. Another node ends the path. */
pw_beam_value pw_beam_local_name(pw_beam *beam, pw_beam_value destination);

#endif
