#include "report/text/quantities.h"

#include <stdbool.h>
#include <stdio.h>

const char *pw_quantity_count(pw_arena *arena, double number) {
  if (!(number >= 0 && number < 1e15)) return pw_arena_format(arena, "%.3g", number);
  char digits[24];
  int count = snprintf(digits, sizeof digits, "%.0f", number);
  char *grouped = pw_arena_new(arena, 2, sizeof digits), *next = grouped;
  for (int i = 0; i < count; i++) {
    if (i && (count - i) % 3 == 0) *next++ = ',';
    *next++ = digits[i];
  }
  return grouped;
}

const char *pw_quantity_bytes(pw_arena *arena, double bytes) {
  if (bytes < 1000) return pw_arena_format(arena, "%.0f byte%s", bytes, bytes == 1 ? "" : "s");
  bool is_large = bytes >= 999500;
  return pw_arena_format(arena, "%.3g %s", bytes / (is_large ? 1e6 : 1e3), is_large ? "MB" : "kB");
}

const char *pw_quantity_seconds(pw_arena *arena, double seconds) {
  if (seconds >= 99.5) return pw_arena_format(arena, "%.0f s", seconds);
  if (seconds >= 0.0995) return pw_arena_format(arena, "%.2g s", seconds);
  return seconds < 1e-6 ? "under 0.001 ms" : pw_arena_format(arena, "%.2g ms", seconds * 1e3);
}
