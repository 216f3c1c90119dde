#include "output/check/confirm.h"

#include <strings.h>

static void judge(const pw_http_response *response, const char *success,
                  pw_check_finding *finding) {
  static const char marker[] = PW_SINK_MARKER;
  pw_finding *base = &finding->base;
  base->verdict = PW_VERDICT_REFUTED;
  base->observed = response->is_html ? "the marker is not in the page" : "the response is not HTML";
  const char *at = pw_text_string(&response->body), *end = at + response->body.size;
  pw_html_state state = {0};
  pw_html_token token;
  for (; response->is_html && at < end; pw_html_step(&state, *at++, &token)) {
    if (*at != *marker || strncasecmp(at, marker, sizeof marker - 1) != 0) continue;
    base->observed = "the marker is in the page, but stays where it is harmless";
    if (pw_sink_context_of(&state) != finding->sink.reached) continue;
    base->verdict = PW_VERDICT_CONFIRMED;
    base->observed = success;
    return;
  }
  if (!response->failure) return;
  base->verdict = PW_VERDICT_UNDECIDED;
  base->observed = response->failure;
}

bool pw_check_confirm(pw_check_findings *findings, const pw_application *application,
                      const pw_budget *budget, pw_error *error) {
  const pw_application_server *server = application->server;
  const char *success = pw_arena_format(
      &findings->arena, "%s printed the marker where it takes effect", server->name);
  void *site = NULL;
  bool works = true;
  for (size_t i = 0; i < findings->decided.count; i++) {
    pw_check_finding *finding = &findings->decided.items[i];
    if (!finding->sink.description || !pw_check_finding_is_sure(finding)) continue;
    finding->base.verdict = PW_VERDICT_UNDECIDED;
    finding->base.observed = finding->sink.has_marker ? "there was no time, or no scratch copy"
                                                      : "a request cannot set its source";
    if (!finding->sink.has_marker || !works || pw_budget_left(budget) <= 0) continue;
    if (!site) site = server->open(application, budget, error);
    pw_http_response response = {0};
    works = site && server->serve(site, &finding->request, budget, &response, error);
    if (works) judge(&response, success, finding);
    pw_text_free(&response.body);
  }
  if (site) server->close(site);
  return works;
}
