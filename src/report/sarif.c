#include "report/sarif.h"

#include "report/document/document.h"
#include "report/kinds.h"
#include "report/text/brief.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
  const json_t *document;
  char *folder; /* the working folder, or NULL if it is gone */
  json_t *rules, *results;
  pw_names rule_names;
} writer;

static json_t *message(const char *text) { return json_pack("{so}", "text", pw_json_text(text)); }

static void add_encoded(pw_text *uri, const char *path) {
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    pw_text_format(uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
}

/* What follows the working folder in an absolute path, or NULL if the path is elsewhere. */
static const char *below_folder(const writer *self, const char *path) {
  if (!self->folder) return NULL;
  size_t size = strcmp(self->folder, "/") == 0 ? 0 : strlen(self->folder);
  return strncmp(path, self->folder, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

static void add_uri(const writer *self, const char *file, pw_text *uri) {
  pw_text path = {0};
  pw_document_path(self->document, file, &path);
  char *real = realpath(path.bytes, NULL);
  const char *name = real ? below_folder(self, real) : NULL;
  if (!name) name = below_folder(self, path.bytes);
  if (!name) name = path.bytes;
  while (strncmp(name, "./", 2) == 0) name += 2;
  if (*name == '/') pw_text_add(uri, "file://");
  add_encoded(uri, name);
  free(real);
  pw_text_free(&path);
}

/* NULL if the place has no file. */
static json_t *location(const writer *self, const json_t *place, const char *text) {
  const char *file = pw_json_string_at(place, "file");
  if (!*file) return NULL;
  pw_text uri = {0};
  add_uri(self, file, &uri);
  json_t *physical = json_pack("{s{ss}}", "artifactLocation", "uri", pw_text_string(&uri));
  json_int_t line = json_integer_value(json_object_get(place, "line"));
  if (line > 0) pw_json_set(physical, "region", json_pack("{sI}", "startLine", line));
  pw_text_free(&uri);
  return json_pack("{so so*}", "physicalLocation", physical, "message",
                   *text ? message(text) : NULL);
}

/* Sets a member to the list, unless that is empty. Either way it takes the list over. */
static void set_unless_empty(json_t *object, const char *key, json_t *list) {
  if (json_array_size(list)) json_object_set(object, key, list);
  json_decref(list);
}

static json_t *locations(const writer *self, const json_t *places, const char *text_key) {
  json_t *list = json_array();
  for (size_t i = 0; i < json_array_size(places); i++) {
    const json_t *place = json_array_get(places, i);
    json_t *found = location(self, place, pw_json_string_at(place, text_key));
    if (found) json_array_append_new(list, found);
  }
  return list;
}

/* A stack is listed from its innermost frame, and a flow runs toward the finding. */
static void set_code_flow(const writer *self, json_t *result, const json_t *finding) {
  const json_t *stack = json_object_get(finding, "stack");
  json_t *places = stack ? locations(self, stack, "function")
                         : locations(self, json_object_get(finding, "flow"), "text");
  json_t *steps = json_array();
  for (size_t i = 0, count = json_array_size(places); i < count; i++)
    json_array_append_new(steps, json_pack("{sO sI}", "location",
                                           json_array_get(places, stack ? count - 1 - i : i),
                                           "nestingLevel", (json_int_t)(stack ? i : 0)));
  if (json_array_size(steps))
    pw_json_set(result, "codeFlows", json_pack("[{s[{sO}]}]", "threadFlows", "locations", steps));
  json_decref(steps);
  json_decref(places);
}

/* Each process is a thread, and the steps of all are numbered in one order. It comes before the
 * stack's flow, since some viewers show only the first. */
static void add_schedule(const writer *self, json_t *result, const json_t *schedule) {
  json_t *threads = json_array(), *steps_of = json_object();
  for (size_t i = 0; i < json_array_size(schedule); i++) {
    const json_t *step = json_array_get(schedule, i);
    const char *process = pw_json_string_at(step, "process");
    const char *action = pw_json_string_at(step, "action");
    if (!json_object_get(steps_of, process)) {
      pw_json_set(steps_of, process, json_array());
      json_array_append_new(threads, json_pack("{ss sO}", "id", process, "locations",
                                               json_object_get(steps_of, process)));
    }
    json_t *found = location(self, step, action);
    json_array_append_new(json_object_get(steps_of, process),
                          json_pack("{so sI}", "location",
                                    found ? found : json_pack("{so}", "message", message(action)),
                                    "executionOrder", (json_int_t)i + 1));
  }
  if (!json_object_get(result, "codeFlows")) pw_json_set(result, "codeFlows", json_array());
  json_array_insert_new(
      json_object_get(result, "codeFlows"), 0,
      json_pack("{so so}", "message", message("Schedule"), "threadFlows", threads));
  json_decref(steps_of);
}

static void set_related(const writer *self, json_t *result, const json_t *places) {
  json_t *related = locations(self, places, "text");
  for (size_t i = 0; i < json_array_size(related); i++)
    pw_json_set(json_array_get(related, i), "id", pw_json_unsigned(i));
  set_unless_empty(result, "relatedLocations", related);
}

static json_int_t rule_index(writer *self, const char *kind) {
  uint32_t index = pw_names_intern(&self->rule_names, kind, strlen(kind));
  if (index == json_array_size(self->rules))
    json_array_append_new(self->rules, json_pack("{ss so}", "id", kind, "shortDescription",
                                                 message(pw_kinds_describe(kind))));
  return index;
}

static void describe_inputs(const json_t *finding, pw_text *text) {
  const char *name, *separator = "\nInput: ";
  json_t *values;
  json_object_foreach(json_object_get(finding, "inputs"), name, values) {
    const json_t *shape = json_object_get(json_object_get(finding, "shapes"), name);
    pw_text_format(text, "%s%s = ", separator, name);
    pw_report_brief(values, json_is_true(json_object_get(shape, "text")), text);
    separator = ", ";
  }
}

/* SARIF reads "[text](target)" as a link, so a message that looks like one has its brackets
 * escaped. */
static json_t *finding_message(const json_t *finding) {
  pw_text text = {0}, escaped = {0};
  const char *said = pw_json_string_at(finding, "message");
  const char *kind = pw_json_string_at(finding, "kind");
  pw_text_add(&text, *said && strcmp(said, kind) != 0 ? said : pw_kinds_describe(kind));
  if (pw_json_has(finding, "call"))
    pw_text_format(&text, "\nCall: %s", pw_json_string_at(finding, "call"));
  else
    describe_inputs(finding, &text);
  const json_t *pattern = json_object_get(json_object_get(finding, "model"), "text");
  for (size_t i = 0;
       !strcmp(pw_json_string_at(finding, "method"), "search") && i < json_array_size(pattern); i++)
    if (json_is_string(json_array_get(pattern, i)))
      pw_text_format(&text, "\n%s", json_string_value(json_array_get(pattern, i)));
  if (pw_json_has(finding, "timing"))
    pw_text_format(&text, "\nTakes: %s",
                   pw_json_string_at(json_object_get(finding, "timing"), "text"));
  const char *condition = pw_json_string_at(finding, "condition");
  if (*condition && strcmp(condition, "true") != 0) pw_text_format(&text, "\nWhen: %s", condition);
  if (pw_json_has(finding, "undefined"))
    pw_text_format(&text, "\nUnless %s, which is defined nowhere, escapes it.",
                   pw_json_string_at(finding, "undefined"));
  if (json_is_false(json_object_get(finding, "confirmed")))
    pw_text_add(&text, "\nNot confirmed on the real runtime.");
  bool has_link = strstr(pw_text_string(&text), "](") != NULL;
  for (const char *at = pw_text_string(&text); *at; at++)
    pw_text_format(&escaped, has_link && strchr("[]\\", *at) ? "\\%c" : "%c", *at);
  json_t *object = message(pw_text_string(&escaped));
  pw_text_free(&text);
  pw_text_free(&escaped);
  return object;
}

static void add_result(writer *self, const json_t *finding, const char *level) {
  const char *kind = pw_json_string_at(finding, "kind");
  json_t *result = json_pack(
      "{ss sI ss so s[o*] s{sO*}}", "ruleId", kind, "ruleIndex", rule_index(self, kind), "level",
      level, "message", finding_message(finding), "locations", location(self, finding, ""),
      "partialFingerprints", "pathwise/v1", json_object_get(finding, "fingerprint"));
  set_code_flow(self, result, finding);
  if (json_array_size(json_object_get(finding, "schedule")))
    add_schedule(self, result, json_object_get(finding, "schedule"));
  const json_t *hottest = json_object_get(json_object_get(finding, "profile"), "lines");
  set_related(self, result, hottest ? hottest : json_object_get(finding, "remarks"));
  json_array_append_new(self->results, result);
}

static void add_findings(writer *self, const char *key, bool is_certain) {
  const json_t *findings = json_object_get(self->document, key);
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    bool is_mild = pw_kinds_is_mild(pw_json_string_at(finding, "kind"));
    add_result(self, finding, !is_certain ? "note" : is_mild ? "warning" : "error");
  }
}

/* A result of release 0.1.0 has no findings. This points at its hottest line, and its fingerprint
 * is the call. */
static void add_growth(writer *self) {
  const json_t *document = self->document, *limit = json_object_get(document, "max_growth");
  if (!json_is_true(json_object_get(limit, "exceeded")) || json_object_get(document, "findings"))
    return;
  json_t *lines = json_object_get(json_object_get(document, "profile"), "lines");
  const json_t *hottest = json_array_get(lines, 0);
  const char *call = pw_json_string_at(document, "call");
  json_t *file = hottest ? json_object_get(hottest, "file")
                         : json_array_get(json_object_get(document, "files"), 0);
  json_t *finding = json_pack(
      "{ss so ss sO* sO* sO* sO* sO*}", "kind", "max-growth", "message",
      json_sprintf("The cost of %s grows as %s, which exceeds the limit of %s.", call,
                   pw_json_string_at(document, "growth"), pw_json_string_at(limit, "limit")),
      "fingerprint", call, "file", file, "line", json_object_get(hottest, "line"), "inputs",
      json_object_get(document, "inputs"), "shapes", json_object_get(document, "shapes"), "remarks",
      lines);
  add_result(self, finding, "error");
  json_decref(finding);
}

static json_t *invocation(const json_t *document) {
  const json_t *warnings = json_object_get(document, "warnings");
  json_t *notes = json_array();
  for (size_t i = 0; i < json_array_size(warnings); i++)
    json_array_append_new(notes, json_pack("{ss s{sO}}", "level", "warning", "message", "text",
                                           json_array_get(warnings, i)));
  json_t *object = json_pack(
      "{sb s{sO* sO* sO* sO* sO* sO*}}", "executionSuccessful",
      pw_conclusion_of(document) != PW_CONCLUSION_OPEN, "properties", "complete",
      json_object_get(document, "complete"), "stoppedBy", json_object_get(document, "stopped_by"),
      "shard", json_object_get(document, "shard"), "gaps", json_object_get(document, "gaps"),
      "bounds", json_object_get(document, "bounds"), "assumptions",
      json_object_get(document, "assumptions"));
  set_unless_empty(object, "toolExecutionNotifications", notes);
  return object;
}

void pw_sarif_write(const json_t *document, pw_text *text) {
  writer self = {.document = document,
                 .folder = realpath(".", NULL),
                 .rules = json_array(),
                 .results = json_array()};
  add_findings(&self, "findings", true);
  add_findings(&self, "unconfirmed", false);
  add_findings(&self, "possible", false);
  add_growth(&self);
  json_t *log = json_pack("{ss ss s[{s{s{ss ss so}} s[o] so}]}", "$schema",
                          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                          "sarif-schema-2.1.0.json",
                          "version", "2.1.0", "runs", "tool", "driver", "name", "pathwise",
                          "version", pw_json_string_at(document, "version"), "rules", self.rules,
                          "invocations", invocation(document), "results", self.results);
  pw_json_write(log, text);
  json_decref(log);
  pw_names_free(&self.rule_names);
  free(self.folder);
}
