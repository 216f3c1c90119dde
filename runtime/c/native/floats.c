/* The primitives that turn floats into text and back, by the system's libc. */
#include "sanitizer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __pw_format_float(char *out, size_t size, int conversion, int precision, int alternate,
                      int is_long, long double value) {
  char format[sizeof "%#.*Lf"];
  snprintf(format, sizeof format, "%%%s.*%s%c", alternate ? "#" : "", is_long ? "L" : "",
           conversion);
  return is_long ? snprintf(out, size, format, precision, value)
                 : snprintf(out, size, format, precision, (double)value);
}

long double __pw_parse_float(const char *text, size_t length, int size, size_t *used,
                             int *out_of_range) {
  char *copy = strndup(text, length), *end;
  if (!copy) abort();
  errno = 0;
  long double value;
  if (size == sizeof(float))
    value = strtof(copy, &end);
  else
    value = size == sizeof(double) ? strtod(copy, &end) : strtold(copy, &end);
  *out_of_range = errno == ERANGE;
  *used = (size_t)(end - copy);
  __pw_set_written(out_of_range, sizeof *out_of_range, true);
  __pw_set_written(used, sizeof *used, true);
  free(copy);
  return value;
}
