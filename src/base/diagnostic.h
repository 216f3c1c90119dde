/* How library code reports trouble. It never prints: it fills this in for the command line. */
#ifndef PW_BASE_DIAGNOSTIC_H
#define PW_BASE_DIAGNOSTIC_H

#include "base/map.h"

#include <stdarg.h>
#include <stdbool.h>

/* One message for the user, starting with "file:line: " where there is a place. */
typedef struct pw_error {
  char message[2048];
} pw_error;

/* Sets the message and returns false, for `return pw_error_set(...)`. */
bool pw_error_set(pw_error *error, const char *format, ...) PW_PRINTF(2, 3);
/* The same from a list of arguments. A message that is cut short says so. */
void pw_error_format(pw_error *into, const char *format, va_list arguments) PW_PRINTF(2, 0);

#endif
