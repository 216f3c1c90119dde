/* The libc's header on inputs that a program asks for while it runs, for the engine's side. */
#ifndef PW_LANG_C_ABI_STREAMS_H
#define PW_LANG_C_ABI_STREAMS_H

#include "../../../../runtime/c/libc/streams.h"

#endif
