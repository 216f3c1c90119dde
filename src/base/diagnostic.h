/* How library code reports trouble. It never prints: it fills these in for the command line. */
#ifndef PW_BASE_DIAGNOSTIC_H
#define PW_BASE_DIAGNOSTIC_H

#include "base/map.h"

#include <stdbool.h>

/* One message for the user, starting with "file:line: " where there is a place. */
typedef struct pw_error {
  char message[2048];
} pw_error;

/* Sets the message and returns false, for `return pw_error_set(...)`. */
bool pw_error_set(pw_error *error, const char *format, ...) PW_PRINTF(2, 3);

/* Distinct warnings in order of arrival. Zeroed is empty. */
typedef struct pw_warnings {
  pw_names messages;
} pw_warnings;

/* Adds the warning unless the same text is already there. */
void pw_warnings_add(pw_warnings *warnings, const char *format, ...) PW_PRINTF(2, 3);
void pw_warnings_free(pw_warnings *warnings);

#endif
