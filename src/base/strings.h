/* A list of strings, which borrows them. */
#ifndef PW_BASE_STRINGS_H
#define PW_BASE_STRINGS_H

#include "base/vector.h"

typedef PW_VECTOR(const char *) pw_strings;

#endif
