#include "base/diagnostic.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message that is cut short says so. */
static void format_message(pw_error *into, const char *format, va_list arguments) {
  into->message[0] = '\0';
  if (vsnprintf(into->message, sizeof into->message, format, arguments) >=
      (int)sizeof into->message)
    memcpy(into->message + sizeof into->message - sizeof "...", "...", sizeof "...");
}

bool pw_error_set(pw_error *error, const char *format, ...) {
  pw_error formatted; /* apart, so that the old message may be one of the arguments */
  va_list arguments;
  va_start(arguments, format);
  format_message(&formatted, format, arguments);
  va_end(arguments);
  if (error) memcpy(error->message, formatted.message, strlen(formatted.message) + 1);
  return false;
}

void pw_warnings_add(pw_warnings *warnings, const char *format, ...) {
  pw_error formatted;
  va_list arguments;
  va_start(arguments, format);
  format_message(&formatted, format, arguments);
  va_end(arguments);
  pw_names_intern(&warnings->messages, formatted.message, strlen(formatted.message));
}

void pw_warnings_free(pw_warnings *warnings) { pw_names_free(&warnings->messages); }
