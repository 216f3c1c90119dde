/* The libc's header on the files that exist when a program starts, for the engine's side. */
#ifndef PW_LANG_C_ABI_GIVEN_FILES_H
#define PW_LANG_C_ABI_GIVEN_FILES_H

#include "../../../../runtime/c/libc/files/given.h"

#endif
