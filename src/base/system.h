/* The few facts and services that differ between Linux and macOS. */
#ifndef PW_BASE_SYSTEM_H
#define PW_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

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

#endif
