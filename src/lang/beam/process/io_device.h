/* The standard I/O devices, which speak Erlang's I/O protocol. What is written is discarded, but
 * is checked as a real device would check it. */
#ifndef PW_LANG_BEAM_PROCESS_IO_DEVICE_H
#define PW_LANG_BEAM_PROCESS_IO_DEVICE_H

#include "lang/beam/code/bif.h"

/* The reply to a message, and the pid that it goes to; or PW_BEAM_NO_VALUE if the message is no
 * request. */
pw_beam_value pw_beam_io_device_serve(pw_beam *beam, pw_beam_value message, pw_beam_value *client);

#endif
