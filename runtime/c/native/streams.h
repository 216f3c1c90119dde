/* The streams that a native run's __pw_input reads. */
#ifndef PW_RUNTIME_NATIVE_STREAMS_H
#define PW_RUNTIME_NATIVE_STREAMS_H

#include <stddef.h>

/* Borrows both the name and the bytes. */
void __pw_streams_add(const char *name, const char *bytes, size_t size);

#endif
