#include "report/verdict.h"

#include <string.h>

static void append(json_t *document, const char *key, json_t *item) {
  json_array_append_new(json_object_get(document, key), item);
}

void pw_verdict_record(json_t *document, const pw_ledger *ledger) {
  /* Scripts that read only `warnings` still learn of every gap. */
  static const char *const lists[] = {[PW_NOTE_WARNING] = "warnings",
                                      [PW_NOTE_GAP] = "warnings",
                                      [PW_NOTE_BOUND] = "bounds",
                                      [PW_NOTE_ASSUMPTION] = "assumptions"};
  for (size_t i = 0; i < pw_ledger_count(ledger); i++) {
    pw_note note = pw_ledger_at(ledger, i);
    append(document, lists[note.kind], pw_json_text(note.text));
    if (note.kind == PW_NOTE_GAP)
      append(document, "gaps",
             json_pack("{ss so}", "kind", pw_gap_name(note.gap), "text", pw_json_text(note.text)));
  }
}

/* A failure that the real runtime was never asked about leaves the question open. */
static bool has_untried(const json_t *unconfirmed) {
  for (size_t i = 0; i < json_array_size(unconfirmed); i++) {
    const json_t *replay = json_object_get(json_array_get(unconfirmed, i), "replay");
    if (strcmp(pw_json_string_at(replay, "status"), "untried") == 0) return true;
  }
  return false;
}

pw_conclusion pw_verdict_conclude(const json_t *document) {
  const json_t *exceeded = json_object_get(json_object_get(document, "max_growth"), "exceeded");
  const json_t *matched = json_object_get(json_object_get(document, "match"), "matched");
  if (json_array_size(json_object_get(document, "findings")) || json_is_true(exceeded) ||
      json_is_false(matched))
    return PW_CONCLUSION_FINDINGS;
  if (matched) return json_is_true(matched) ? PW_CONCLUSION_CLEAN : PW_CONCLUSION_OPEN;
  const char *limit = pw_json_string_at(document, "stopped_by");
  bool is_open = json_array_size(json_object_get(document, "gaps")) ||
                 json_is_false(json_object_get(document, "found")) || json_is_null(exceeded) ||
                 (*limit && strcmp(limit, "depth") != 0) ||
                 has_untried(json_object_get(document, "unconfirmed"));
  return is_open ? PW_CONCLUSION_OPEN : PW_CONCLUSION_CLEAN;
}

bool pw_verdict_is_gap(const json_t *document, const char *text) {
  const json_t *gaps = json_object_get(document, "gaps");
  for (size_t i = 0; i < json_array_size(gaps); i++)
    if (strcmp(pw_json_string_at(json_array_get(gaps, i), "text"), text) == 0) return true;
  return false;
}

static void show_list(pw_terminal *out, const char *label, pw_style style, const json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    const json_t *item = json_array_get(list, i);
    pw_terminal_row(out, i ? "" : label);
    pw_terminal_put(out, style, "%s",
                    json_is_string(item) ? json_string_value(item)
                                         : pw_json_string_at(item, "text"));
    pw_terminal_end_line(out);
  }
}

void pw_verdict_show(pw_terminal *out, const json_t *document) {
  show_list(out, "Gaps", PW_STYLE_WARNING, json_object_get(document, "gaps"));
  show_list(out, "Bounds", PW_STYLE_PLAIN, json_object_get(document, "bounds"));
  show_list(out, "Assumes", PW_STYLE_PLAIN, json_object_get(document, "assumptions"));
}
