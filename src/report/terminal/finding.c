#include "report/terminal/finding.h"

const char *pw_terminal_place(pw_terminal *out, const json_t *place) {
  const char *file = pw_json_string_at(place, "file");
  double line = pw_json_number_at(place, "line");
  return line ? pw_arena_format(&out->phrases, "%s:%.0f", file, line) : file;
}

void pw_terminal_show_set_aside(pw_terminal *out, const json_t *document) {
  size_t ignored = json_array_size(json_object_get(document, "ignored"));
  size_t known = json_array_size(json_object_get(document, "known"));
  if (!ignored && !known) return;
  pw_terminal_row(out, "");
  pw_terminal_put(out, PW_TERMINAL_FAINT,
                  "not shown: %zu in the baseline, %zu ignored by a comment", known, ignored);
}
