#include "base/diagnostic.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void pw_error_format(pw_error *into, const char *format, va_list arguments) {
  into->message[0] = '\0';
  if (vsnprintf(into->message, sizeof into->message, format, arguments) >=
      (int)sizeof into->message)
    memcpy(into->message + sizeof into->message - sizeof "...", "...", sizeof "...");
}

bool pw_error_set(pw_error *error, const char *format, ...) {
  pw_error formatted; /* apart, so that the old message may be one of the arguments */
  va_list arguments;
  va_start(arguments, format);
  pw_error_format(&formatted, format, arguments);
  va_end(arguments);
  if (error) memcpy(error->message, formatted.message, strlen(formatted.message) + 1);
  return false;
}
