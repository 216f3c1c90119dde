#include "report/terminal/checks.h"

#include "report/terminal/finding.h"

#include <string.h>

static void show_request(pw_terminal *out, const json_t *request) {
  static const char *const channels[] = {"form", "cookies", "server"};
  pw_terminal_row(out, "  request");
  pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s %s", pw_json_string_at(request, "method"),
                  pw_json_string_at(request, "url"));
  for (size_t i = 0; i < PW_COUNT(channels); i++) {
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(request, channels[i]), name, value) {
      pw_terminal_put(out, PW_TERMINAL_PLAIN, ", %s %s=%s", channels[i], name,
                      json_is_string(value) ? json_string_value(value) : "");
    }
  }
  if (json_is_false(json_object_get(request, "sufficient")))
    pw_terminal_put(out, PW_TERMINAL_FAINT, " (the path depends on more than this)");
}

static void show_finding(pw_terminal *out, const json_t *finding, const char *caveat) {
  const json_t *flow = json_object_get(finding, "flow"),
               *replay = json_object_get(finding, "replay");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%s: ", pw_terminal_place(out, finding));
  pw_terminal_put(out, *caveat ? PW_TERMINAL_WARNING : PW_TERMINAL_ERROR, "%s%s", caveat,
                  pw_json_string_at(finding, "kind"));
  pw_terminal_put(out, PW_TERMINAL_PLAIN, ": %s", pw_json_string_at(finding, "message"));
  for (size_t i = 0; i < json_array_size(flow); i++) {
    const json_t *step = json_array_get(flow, i);
    pw_terminal_row(out, i ? "" : pw_json_has(finding, "context") ? "  flow" : "  see");
    pw_terminal_put(out, PW_TERMINAL_FAINT, "%s: ", pw_terminal_place(out, step));
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(step, "text"));
  }
  if (strcmp(pw_json_string_at(finding, "condition"), "true") != 0) {
    pw_terminal_row(out, "  when");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(finding, "condition"));
  }
  show_request(out, json_object_get(finding, "request"));
  if (pw_json_has(replay, "detail")) {
    pw_terminal_row(out, "  replay");
    pw_terminal_put(out, PW_TERMINAL_PLAIN, "%s", pw_json_string_at(replay, "detail"));
  }
  if (pw_json_has(finding, "undefined")) {
    pw_terminal_row(out, "  unless");
    pw_terminal_put(out, PW_TERMINAL_PLAIN,
                    "%s, which is defined nowhere, escapes it; see --sanitizer",
                    pw_json_string_at(finding, "undefined"));
  }
  pw_terminal_end_line(out);
  pw_terminal_end_line(out);
}

void pw_terminal_show_checks(pw_terminal *out, const json_t *document) {
  static const char *const lists[][2] = {
      {"findings", ""}, {"unconfirmed", "unconfirmed "}, {"possible", "possible "}};
  if (!pw_json_has(document, "checks")) return;
  size_t counts[PW_COUNT(lists)], widened = 0;
  for (size_t i = 0; i < PW_COUNT(lists); i++) {
    const json_t *list = json_object_get(document, lists[i][0]);
    counts[i] = json_array_size(list);
    for (size_t k = 0; k < counts[i]; k++) {
      const json_t *finding = json_array_get(list, k);
      if (json_is_true(json_object_get(finding, "widened")))
        widened++;
      else
        show_finding(out, finding, lists[i][1]);
    }
  }
  pw_terminal_row(out, "checks");
  pw_terminal_put(out, PW_TERMINAL_STRONG, "%zu finding%s", counts[0], counts[0] == 1 ? "" : "s");
  for (size_t i = 1; i < PW_COUNT(lists); i++)
    if (counts[i]) pw_terminal_put(out, PW_TERMINAL_PLAIN, ", %zu %s", counts[i], lists[i][0]);
  if (widened)
    pw_terminal_put(out, PW_TERMINAL_FAINT, " (%zu of them through widened values: see --json)",
                    widened);
  pw_terminal_show_set_aside(out, document);
}
