/* Services: the registered processes that a real node has before the user's code runs. They can
 * be found, linked to and monitored, but run no code. The I/O devices answer messages; a message
 * to any other ends the path. */
#ifndef PW_LANG_BEAM_PROCESS_SERVICES_H
#define PW_LANG_BEAM_PROCESS_SERVICES_H

#include "lang/beam/process/process.h"

typedef struct pw_beam_service {
  const char *name;
  bool is_device;
} pw_beam_service;

/* The number in the first service's pid. It is above that of any process that a path has the memory
 * to spawn. */
enum { PW_BEAM_FIRST_SERVICE = 1 << 27 };

/* The group leader that the first process starts with. */
static inline pw_beam_value pw_beam_service_leader(void) {
  return pw_beam_handle(PW_BEAM_KIND_PID, PW_BEAM_FIRST_SERVICE);
}

/* NULL if there is no such service. */
pw_beam_process *pw_beam_service_named(pw_beam *beam, pw_beam_value name);
pw_beam_process *pw_beam_service_find(pw_beam *beam, pw_beam_value pid);

/* Whether the device, which is not lazy, is one whose output nobody can read back. */
bool pw_beam_discards_output(pw_beam *beam, pw_beam_value device);

#endif
