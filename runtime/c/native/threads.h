/* The stacks of the program's threads. */
#ifndef PW_RUNTIME_NATIVE_THREADS_H
#define PW_RUNTIME_NATIVE_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a thread other than the first is running, and the address lies just past its stack. */
bool __pw_is_past_thread_stack(uintptr_t address);

#endif
