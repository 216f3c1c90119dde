#include "report/document/checks.h"

#ifdef PW_HAS_PHP

#include "page/check/confirm.h"

static json_t *flow_of(const pw_check_finding *finding) {
  json_t *steps = json_array();
  for (size_t i = 0; i < finding->step_count; i++) {
    const pw_check_step *step = &finding->steps[i];
    pw_page_place place = step->place.file ? step->place : finding->place;
    json_array_append_new(steps,
                          json_pack("{so sI so}", "file", pw_json_text(place.file), "line",
                                    (json_int_t)place.line, "text", pw_json_text(step->text)));
  }
  return steps;
}

static json_t *request_of(const pw_check_finding *finding) {
  static const char *const channels[] = {"query", "form", "cookies", "server"};
  pw_text url = {0}, query = {0};
  pw_check_encode(finding, PW_CHANNEL_QUERY, "&", &query);
  pw_text_format(&url, "/%s%s%s", finding->entry, query.size ? "?" : "", pw_text_string(&query));
  json_t *request = json_pack("{ss so}", "method", "GET", "url", pw_json_text(url.bytes));
  for (size_t i = 0; i < finding->parameter_count; i++) {
    const pw_check_parameter *parameter = &finding->parameters[i];
    const char *channel = channels[parameter->channel];
    if (!json_object_get(request, channel)) pw_json_set(request, channel, json_object());
    json_t *name = pw_json_text(parameter->name);
    pw_json_set(json_object_get(request, channel), json_string_value(name),
                pw_json_text(parameter->value));
    json_decref(name);
  }
  json_t *method = json_object_get(json_object_get(request, "server"), "REQUEST_METHOD");
  if (json_object_get(request, "form")) pw_json_set(request, "method", json_string("POST"));
  if (method) json_object_set(request, "method", method);
  pw_json_set(request, "sufficient", json_boolean(!finding->needs_more));
  pw_text_free(&url);
  pw_text_free(&query);
  return request;
}

static json_t *kind_and_place(const pw_check_finding *finding) {
  return json_pack("{ss so sI}", "kind", finding->kind, "file", pw_json_text(finding->place.file),
                   "line", (json_int_t)finding->place.line);
}

static json_t *finding_of(const pw_check_finding *finding) {
  static const char *const replays[] = {"off", "confirmed", "refuted", "untried"};
  json_t *object = kind_and_place(finding);
  pw_json_set(object, "message", pw_json_text(finding->message));
  pw_json_set(object, "entry", pw_json_text(finding->entry));
  pw_json_set(object, "condition", pw_json_text(finding->condition));
  pw_json_set(object, "request", request_of(finding));
  pw_json_set(object, "flow", flow_of(finding));
  if (!finding->context) return object;
  pw_json_set(object, "context", pw_json_text(finding->context));
  bool is_widened = finding->undefined && !*finding->undefined;
  pw_json_set(object, "undefined", pw_json_text(is_widened ? NULL : finding->undefined));
  pw_json_set(object, "widened", json_boolean(is_widened));
  pw_json_set(object, "confirmed", json_boolean(finding->replay == PW_REPLAY_CONFIRMED));
  pw_json_set(object, "replay",
              json_pack("{ss so}", "status", replays[finding->replay], "detail",
                        pw_json_text(finding->replay_detail)));
  return object;
}

static json_t *undecided_of(const pw_check_findings *findings) {
  json_t *suspects = json_array();
  for (size_t i = 0; i < findings->undecided.count; i++) {
    json_t *suspect = kind_and_place(&findings->undecided.items[i]);
    pw_json_set(suspect, "message", json_string("this suspect was too hard to decide"));
    /* It is part of the fingerprint, so a baseline's suspect never covers a later finding. */
    pw_json_set(suspect, "reason", json_string("undecided"));
    json_array_append_new(suspects, suspect);
  }
  return suspects;
}

void pw_report_checks(json_t *document, const pw_check_options *options,
                      const pw_check_findings *findings) {
  json_t *checks = json_array(), *sure = json_array(), *unconfirmed = json_array(),
         *possible = json_array();
  if (options->xss) json_array_append_new(checks, json_string("xss"));
  if (options->html) json_array_append_new(checks, json_string("html"));
  for (size_t i = 0; i < findings->items.count; i++) {
    const pw_check_finding *finding = &findings->items.items[i];
    json_array_append_new(finding->undefined                      ? possible
                          : finding->replay > PW_REPLAY_CONFIRMED ? unconfirmed
                                                                  : sure,
                          finding_of(finding));
  }
  pw_json_set(document, "checks", checks);
  pw_json_set(document, "findings", sure);
  pw_json_set(document, "unconfirmed", unconfirmed);
  pw_json_set(document, "possible", possible);
  pw_json_set(document, "undecided", undecided_of(findings));
}

#endif
