#include "report/document/checks.h"

#include "report/document/document.h"
#include "report/document/finding.h"
#include "report/document/triage.h"

enum { MOST_NAMED = 5 }; /* undecided suspects; a large application has a hundred */

/* A step that has no place of its own is shown at the finding's. */
static json_t *flow_of(const pw_finding *finding) {
  json_t *steps = pw_report_remarks(finding, pw_report_place);
  for (size_t i = 0; i < finding->remark_count; i++)
    if (!finding->remarks[i].place.file)
      json_object_update_new(json_array_get(steps, i), pw_report_place(finding->place));
  return steps;
}

static json_t *request_of(const pw_check_finding *finding) {
  static const char *const channels[] = {"query", "form", "cookies", "server"};
  pw_text url = {0}, query = {0};
  pw_http_encode(&finding->request, PW_HTTP_QUERY, "&", &query);
  pw_text_format(&url, "/%s%s%s", finding->request.entry, query.size ? "?" : "",
                 pw_text_string(&query));
  json_t *request = json_pack("{ss so}", "method", "GET", "url", pw_json_text(url.bytes));
  for (size_t i = 0; i < finding->request.parameter_count; i++) {
    const pw_http_parameter *parameter = &finding->request.parameters[i];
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

static json_t *finding_of(const pw_check_finding *finding) {
  const pw_finding *base = &finding->base;
  json_t *object = pw_report_finding(base);
  pw_json_set(object, "entry", pw_json_text(finding->request.entry));
  pw_json_set(object, "condition", pw_json_text(finding->condition));
  pw_json_set(object, "request", request_of(finding));
  pw_json_set(object, "flow", flow_of(base));
  if (!finding->sink.description) return object;
  if (finding->is_joined) pw_json_set(object, "joined", pw_report_place(base->place));
  pw_json_set(object, "context", pw_json_text(finding->sink.description));
  pw_json_set(object, "undefined", pw_json_text(finding->confidence.function));
  pw_json_set(object, "widened", json_boolean(finding->confidence.level == PW_TAINT_WIDENED));
  pw_report_set_verdict(object, base, "off");
  return object;
}

static json_t *undecided_of(const pw_check_findings *findings) {
  json_t *suspects = json_array();
  for (size_t i = 0; i < findings->undecided.count; i++) {
    json_t *suspect = pw_report_finding(&findings->undecided.items[i].base);
    pw_json_set(suspect, "message", json_string("this suspect was too hard to decide"));
    /* It is part of the fingerprint, so a baseline's suspect never covers a later finding. */
    pw_json_set(suspect, "reason", json_string("undecided"));
    json_array_append_new(suspects, suspect);
  }
  return suspects;
}

static void set_findings(json_t *document, const pw_check_findings *findings) {
  json_t *sure = json_array(), *unconfirmed = json_array(), *possible = json_array();
  for (size_t i = 0; i < findings->decided.count; i++) {
    const pw_check_finding *finding = &findings->decided.items[i];
    pw_verdict verdict = finding->base.verdict;
    bool stands = verdict == PW_VERDICT_UNTRIED || verdict == PW_VERDICT_CONFIRMED;
    json_array_append_new(!pw_check_finding_is_sure(finding) ? possible
                          : stands                           ? sure
                                                             : unconfirmed,
                          finding_of(finding));
  }
  pw_json_set(document, "findings", sure);
  pw_json_set(document, "unconfirmed", unconfirmed);
  pw_json_set(document, "possible", possible);
  pw_json_set(document, "undecided", undecided_of(findings));
}

static void note_undecided(const json_t *suspects, pw_ledger *ledger) {
  size_t count = json_array_size(suspects);
  for (size_t i = 0; i < PW_MIN(count, MOST_NAMED); i++) {
    const json_t *suspect = json_array_get(suspects, i);
    pw_ledger_gap(ledger, PW_GAP_SOLVER, "%s:%.0f: %s was suspected, but is too hard to decide",
                  pw_json_string_at(suspect, "file"), pw_json_number_at(suspect, "line"),
                  pw_json_string_at(suspect, "kind"));
  }
  if (count > MOST_NAMED)
    pw_ledger_gap(ledger, PW_GAP_SOLVER,
                  "%zu more suspects are too hard to decide: see `undecided` in --json",
                  count - MOST_NAMED);
}

/* Processor time, summed over the entry points. */
static void set_times(json_t *seconds, const pw_page_evidence *evidence) {
  double model = 0, checks = 0;
  for (size_t i = 0; i < evidence->entries.count; i++) {
    model += evidence->entries.items[i].model_seconds;
    checks += evidence->entries.items[i].visit_seconds;
  }
  pw_document_set_seconds(seconds, "model", model);
  pw_document_set_seconds(seconds, "checks", checks);
}

void pw_report_checks(json_t *document, const pw_output_result *result, const json_t *baseline,
                      pw_ledger *ledger) {
  json_t *checks = json_array();
  for (pw_check_kind check = 0; check < PW_CHECK_KIND_COUNT; check++)
    if (result->checks >> check & 1)
      json_array_append_new(checks, json_string(pw_check_name(check)));
  pw_json_set(document, "checks", checks);
  set_findings(document, &result->findings);
  pw_triage_apply(document, baseline, result->application->root);
  if (result->is_provisional) return;
  note_undecided(json_object_get(document, "undecided"), ledger);
  if (json_array_size(json_object_get(document, "possible")))
    pw_ledger_assume(ledger, "the possible findings are false");
  set_times(json_object_get(document, "seconds"), result->evidence);
}
