#include "report/terminal/result.h"

#include "report/terminal/bugs.h"
#include "report/terminal/output.h"
#include "report/terminal/worst.h"

#include <string.h>

static void show_list(pw_terminal *out, const char *label, pw_terminal_style style,
                      const json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *item = json_array_get(list, i);
    pw_terminal_row(out, i ? "" : label);
    pw_terminal_put(out, style, "%s",
                    json_is_string(item) ? json_string_value(item)
                                         : pw_json_string_at(item, "text"));
    pw_terminal_end_line(out);
  }
}

void pw_terminal_show_result(pw_terminal *out, const json_t *document) {
  const char *command = pw_json_string_at(document, "command");
  if (strcmp(command, "worst") == 0)
    pw_terminal_show_worst(out, document);
  else if (strcmp(command, "output") == 0)
    pw_terminal_show_output(out, document);
  else
    pw_terminal_show_bugs(out, document);
  show_list(out, "Gaps", PW_TERMINAL_WARNING, json_object_get(document, "gaps"));
  show_list(out, "Bounds", PW_TERMINAL_PLAIN, json_object_get(document, "bounds"));
  show_list(out, "Assumes", PW_TERMINAL_PLAIN, json_object_get(document, "assumptions"));
}
