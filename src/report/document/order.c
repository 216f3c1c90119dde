#include "report/document/order.h"

#include <string.h>

enum { RAISED_ON_PURPOSE = PW_CAVEAT_COUNT, RANKS };

static const struct {
  const char *name, *text;
} ranks[RANKS] = {
    [PW_CAVEAT_OPEN_TYPE] = {"open-type", "the type allows any term here, and the code does not"},
    [PW_CAVEAT_INVALID_TEXT] = {"invalid-text", "the input has text that is not valid Unicode"},
    [PW_CAVEAT_NO_CLAUSE] = {"no-clause", "the function's own patterns and guards refuse this"},
    [PW_CAVEAT_OPAQUE_VALUE] = {"opaque-value",
                                "the input has a value of an opaque type that may be impossible"},
    [PW_CAVEAT_DOCUMENTED] = {"documented", "the function's documentation names this exception"},
    [RAISED_ON_PURPOSE] = {NULL, "raised on purpose"}};

const char *pw_order_caveat_name(pw_caveat caveat) { return ranks[caveat].name; }

static size_t rank_of(const json_t *finding) {
  if (json_is_true(json_object_get(finding, "raised_on_purpose"))) return RAISED_ON_PURPOSE;
  for (size_t rank = PW_CAVEAT_NONE + 1; rank < PW_CAVEAT_COUNT; rank++)
    if (strcmp(pw_json_string_at(finding, "caveat"), ranks[rank].name) == 0) return rank;
  return PW_CAVEAT_NONE;
}

const char *pw_order_standing(const json_t *finding) { return ranks[rank_of(finding)].text; }

static bool is_folded(const json_t *finding) {
  return json_is_true(json_object_get(finding, "folded"));
}

static void fold(json_t *finding, pw_names *causes) {
  pw_text key = {0};
  pw_text_format(&key, "%s\n%s", pw_json_string_at(finding, "file"),
                 pw_json_string_at(finding, "cause"));
  bool is_known = pw_names_find(causes, key.bytes, key.size) != PW_NO_NAME;
  pw_json_set(finding, "folded", json_boolean(is_known));
  pw_names_intern(causes, key.bytes, key.size);
  pw_text_free(&key);
}

void pw_order_findings(json_t *document) {
  const json_t *findings = json_object_get(document, "findings");
  if (!json_is_array(findings)) return;
  json_t *leaders = json_array(), *folded = json_array();
  pw_names causes = {0};
  for (size_t rank = 0; rank < RANKS; rank++) {
    for (size_t i = 0; i < json_array_size(findings); i++) {
      json_t *finding = json_array_get(findings, i);
      if (rank_of(finding) != rank) continue;
      if (pw_json_has(finding, "cause")) fold(finding, &causes);
      json_array_append(is_folded(finding) ? folded : leaders, finding);
    }
  }
  json_array_extend(leaders, folded);
  pw_json_set(document, "findings", leaders);
  json_decref(folded);
  pw_names_free(&causes);
}

bool pw_order_is_folded_into(const json_t *leader, const json_t *finding) {
  return is_folded(finding) && pw_json_has(leader, "cause") &&
         json_equal(json_object_get(leader, "cause"), json_object_get(finding, "cause")) &&
         json_equal(json_object_get(leader, "file"), json_object_get(finding, "file"));
}
