#include "report/document/finding.h"

#include "report/text/source.h"

#include <assert.h>

json_t *pw_report_place(pw_place place) {
  return json_pack("{so sI}", "file", pw_json_text(place.file), "line", (json_int_t)place.line);
}

json_t *pw_report_quoted_place(pw_place place) {
  json_t *object = pw_report_place(place);
  pw_source source = {0};
  pw_source_open(&source, place.file);
  pw_json_set(object, "source", pw_source_quote(pw_source_line(&source, place.line)));
  pw_source_close(&source);
  return object;
}

json_t *pw_report_finding(const pw_finding *finding) {
  assert(finding->kind);
  json_t *object = json_pack("{ss}", "kind", finding->kind);
  json_object_update_new(object, pw_report_place(finding->place));
  pw_json_set(object, "message", pw_json_text(finding->message));
  return object;
}

json_t *pw_report_remarks(const pw_finding *finding, json_t *(*write_place)(pw_place place)) {
  json_t *list = json_array();
  for (size_t i = 0; i < finding->remark_count; i++) {
    const pw_remark *remark = &finding->remarks[i];
    json_t *object = write_place(remark->place);
    pw_json_set(object, "text", pw_json_text(remark->text));
    json_array_append_new(list, object);
  }
  return list;
}

void pw_report_set_verdict(json_t *object, const pw_finding *finding, const char *if_untried) {
  const char *const statuses[] = {[PW_VERDICT_UNTRIED] = if_untried,
                                  [PW_VERDICT_CONFIRMED] = "confirmed",
                                  [PW_VERDICT_REFUTED] = "refuted",
                                  [PW_VERDICT_UNDECIDED] = "untried"};
  assert(finding->verdict < PW_COUNT(statuses));
  pw_json_set(object, "confirmed", json_boolean(finding->verdict == PW_VERDICT_CONFIRMED));
  pw_json_set(object, "replay",
              json_pack("{ss so}", "status", statuses[finding->verdict], "detail",
                        pw_json_text(finding->observed)));
}
