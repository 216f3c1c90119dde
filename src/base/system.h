/* The few facts and services that differ between Linux and macOS. */
#ifndef PW_BASE_SYSTEM_H
#define PW_BASE_SYSTEM_H

#include "base/vector.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef PW_VECTOR(pid_t) pw_system_processes;

/* Bytes of this process that are in memory now. */
size_t pw_system_resident_memory(void);
/* The most bytes that this process has had in memory. */
size_t pw_system_peak_memory(void);
/* Gives freed memory back to the system, where the allocator would keep it. */
void pw_system_return_memory(void);
/* The cores that this process may use; at least 1. */
unsigned pw_system_cores(void);
/* For a child between fork and exec: have it killed when its parent ends, where the system can. */
void pw_system_end_with_parent(void);
/* A pipe whose ends close on exec. False, with errno set, on failure. */
bool pw_system_pipe(int ends[2]);
/* The same for a pair of connected sockets. */
bool pw_system_socket_pair(int ends[2]);
/* Closes this descriptor and all higher ones. */
void pw_system_close_from(int first);

/* Only Linux has the rest. Elsewhere they find nothing and do nothing. */

/* Bytes that a process has in memory, without the files that it shares with others. */
size_t pw_system_memory_of(pid_t process);
/* The same for all of a process group. */
size_t pw_system_memory_of_group(pid_t group);
/* From now on a descendant whose parent ends becomes our child. */
void pw_system_adopt_orphans(void);
/* Our children, ended or not. The caller releases the list. */
pw_system_processes pw_system_children(void);
/* Whether a debugger is attached. */
bool pw_system_is_traced(void);

#endif
