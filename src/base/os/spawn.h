/* Starting and ending a child process: what process.h and coprocess.h share. */
#ifndef PW_BASE_OS_SPAWN_H
#define PW_BASE_OS_SPAWN_H

#include "base/os/process.h"

#include <sys/types.h>

enum { PW_SPAWN_STREAMS = 5 };

typedef struct pw_spawn {
  const pw_command *command;     /* its input is not used */
  int streams[PW_SPAWN_STREAMS]; /* ours, which become the child's descriptors 0, 1, 2... */
  int stream_count;
  bool outlives_thread; /* otherwise, where the system can, it is killed when this thread ends */
} pw_spawn;

/* Starts the child in a process group of its own. 0 on failure. */
pid_t pw_spawn_start(const pw_spawn *spawn, pw_error *error);
/* Whether the child's group has passed the budget's limit on memory. It looks some times a second:
 * `next_look`, at first 0, keeps the time. */
bool pw_spawn_is_too_large(pid_t id, const pw_budget *budget, double *next_look);
/* Kills whatever is left of the group, and records the child's status or signal. */
void pw_spawn_finish(pid_t id, pw_completion *completion);
/* For a forked child that will not exec: cuts its ties to the parent, which may be a host of the
 * library. Standard streams become /dev/null and other descriptors are closed, except `kept`, whose
 * new number is returned. exit() neither flushes the parent's buffers nor runs its handlers. */
int pw_spawn_detach(int kept);
/* Closes a descriptor unless it is -1, which it then becomes. */
void pw_spawn_close(int *descriptor);

#endif
