/* The parts of a format that printf and scanf read alike. */
#include "libc.h"

int __pw_read_count(const char **format) {
  int count = 0;
  for (; isdigit(**format); ++*format)
    count = count < INT_MAX / 10 ? count * 10 + (**format - '0') : INT_MAX;
  return count;
}

int __pw_read_position(const char **format) {
  const char *end = *format;
  int position = __pw_read_count(&end);
  if (!position || *end != '$') return 0;
  *format = end + 1;
  return position;
}

int __pw_read_length(const char **format) {
  char letter = *(*format)++;
  bool is_doubled = (letter == 'h' || letter == 'l') && **format == letter;
  *format += is_doubled;
  switch (letter) {
  case 'h': return is_doubled ? 1 : 2;
  case 'l':
  case 'j':
  case 'q':
  case 't':
  case 'z': return 8;
  case 'L': return 16;
  default: --*format; return 4;
  }
}

void __pw_store_integer(void *place, int size, uint64_t value) {
  switch (size) {
  case 1: *(uint8_t *)place = (uint8_t)value; break;
  case 2: *(uint16_t *)place = (uint16_t)value; break;
  case 4: *(uint32_t *)place = (uint32_t)value; break;
  default: *(uint64_t *)place = value;
  }
}
