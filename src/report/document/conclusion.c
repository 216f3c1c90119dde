#include "report/document/conclusion.h"

#include "report/document/stop_reason.h"

#include <string.h>

/* A result of release 0.1.0 has only `warnings`. */
static json_t *list_at(json_t *document, const char *key) {
  if (!json_is_array(json_object_get(document, key))) pw_json_set(document, key, json_array());
  return json_object_get(document, key);
}

static const json_t *gaps_of(const json_t *document) { return json_object_get(document, "gaps"); }

static size_t count_gaps(const json_t *document, pw_gap gap) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(gaps_of(document)); i++)
    count +=
        !strcmp(pw_json_string_at(json_array_get(gaps_of(document), i), "kind"), pw_gap_name(gap));
  return count;
}

static void write_notes(json_t *document, const pw_ledger *ledger) {
  /* Scripts that read only `warnings` still learn of every gap. */
  static const char *const keys[] = {[PW_NOTE_WARNING] = "warnings",
                                     [PW_NOTE_GAP] = "warnings",
                                     [PW_NOTE_BOUND] = "bounds",
                                     [PW_NOTE_ASSUMPTION] = "assumptions"};
  json_t *gaps = list_at(document, "gaps");
  for (size_t i = 0; i < PW_COUNT(keys); i++) list_at(document, keys[i]);
  for (size_t i = 0; i < pw_ledger_count(ledger); i++) {
    pw_note note = pw_ledger_at(ledger, i);
    json_t *text = pw_json_text(note.text);
    json_array_append_new(list_at(document, keys[note.kind]), text);
    if (note.kind == PW_NOTE_GAP)
      json_array_append_new(gaps,
                            json_pack("{ss sO}", "kind", pw_gap_name(note.gap), "text", text));
  }
}

static const json_t *member_of(const json_t *document, const char *object, const char *key) {
  return json_object_get(json_object_get(document, object), key);
}

/* Which answer the result lacks, or NULL. */
static const char *missing_answer(const json_t *document) {
  if (json_is_false(json_object_get(document, "found"))) return "no input was found";
  if (json_is_null(member_of(document, "max_growth", "exceeded"))) return "growth was not judged";
  return json_is_null(member_of(document, "match", "matched")) ? "the page was not matched" : NULL;
}

static void imply_unconfirmed(const json_t *document, pw_ledger *implied) {
  const json_t *unconfirmed = json_object_get(document, "unconfirmed");
  for (size_t i = 0; i < json_array_size(unconfirmed); i++) {
    const json_t *finding = json_array_get(unconfirmed, i);
    const json_t *replay = json_object_get(finding, "replay");
    const char *status = pw_json_string_at(replay, "status");
    pw_error text;
    pw_error_set(&text, "%s %s", pw_json_string_at(finding, "kind"),
                 strcmp(status, "refuted") == 0
                     ? "did not happen on the real runtime, which contradicts the analysis"
                     : "could not be put to the real runtime to the end");
    if (strcmp(status, "untried") == 0 && pw_json_has(replay, "detail"))
      pw_error_set(&text, "%s is not confirmed: %s", pw_json_string_at(finding, "kind"),
                   pw_json_string_at(replay, "detail"));
    if (pw_json_has(finding, "file"))
      pw_error_set(&text, "%s:%.0f: %s", pw_json_string_at(finding, "file"),
                   pw_json_number_at(finding, "line"), text.message);
    json_t *written = pw_json_text(text.message);
    if (!pw_conclusion_is_gap(document, json_string_value(written)))
      pw_ledger_gap(implied, PW_GAP_REPLAY, "%s", text.message);
    json_decref(written);
  }
}

static void imply_gaps(json_t *document) {
  pw_ledger implied = {0};
  imply_unconfirmed(document, &implied);
  if (!json_array_size(gaps_of(document))) {
    pw_gap gap;
    if (pw_stop_reason_gap(pw_stop_reason_of(document), &gap))
      pw_ledger_gap(&implied, gap, "the analysis was cut short (%s)", pw_gap_name(gap));
    if (missing_answer(document))
      pw_ledger_gap(&implied, PW_GAP_LIMIT, "%s", missing_answer(document));
  }
  write_notes(document, &implied);
  pw_ledger_free(&implied);
}

/* Kinds of gap that `stopped_by` has no name for count as unsupported, if no other is there. */
static void record_stop_reason(json_t *document) {
  if (!json_array_size(gaps_of(document)) || !json_object_get(document, "complete")) return;
  pw_stop_reason greatest = PW_STOP_UNSUPPORTED;
  pw_gap gap;
  for (pw_stop_reason reason = PW_STOP_NONE; reason < PW_STOP_UNKNOWN; reason++)
    if (pw_stop_reason_gap(reason, &gap) && count_gaps(document, gap)) greatest = reason;
  pw_stop_reason_set(document, greatest);
}

void pw_conclusion_record(json_t *document, const pw_ledger *ledger) {
  write_notes(document, ledger);
  imply_gaps(document);
  record_stop_reason(document);
}

void pw_conclusion_add_gap(json_t *document, pw_gap gap, const char *text) {
  pw_ledger ledger = {0};
  pw_ledger_gap(&ledger, gap, "%s", text);
  pw_conclusion_record(document, &ledger);
  pw_ledger_free(&ledger);
}

static void remove_equal(json_t *list, const json_t *item) {
  for (size_t i = json_array_size(list); i-- > 0;)
    if (json_equal(json_array_get(list, i), item)) json_array_remove(list, i);
}

/* `complete` is left alone, since it speaks of the shards that are there. */
void pw_conclusion_record_shards(json_t *document) {
  json_t *gaps = list_at(document, "gaps");
  for (size_t i = json_array_size(gaps); i-- > 0;) {
    const json_t *gap = json_array_get(gaps, i);
    if (strcmp(pw_json_string_at(gap, "kind"), pw_gap_name(PW_GAP_SHARD)) != 0) continue;
    remove_equal(list_at(document, "warnings"), json_object_get(gap, "text"));
    json_array_remove(gaps, i);
  }
  pw_ledger missing = {0};
  if (pw_json_has(document, "shard"))
    pw_ledger_gap(&missing, PW_GAP_SHARD, "shards are missing: this is only %s",
                  pw_json_string_at(document, "shard"));
  write_notes(document, &missing);
  pw_ledger_free(&missing);
}

pw_conclusion pw_conclusion_of(const json_t *document) {
  const json_t *exceeded = member_of(document, "max_growth", "exceeded");
  const json_t *matched = member_of(document, "match", "matched");
  if (json_array_size(json_object_get(document, "findings")) || json_is_true(exceeded) ||
      json_is_false(matched))
    return PW_CONCLUSION_FINDINGS;
  /* Without a limit on growth, `worst` is asked for an input and claims nothing of the others. */
  if (json_is_true(json_object_get(document, "found")) && !exceeded) return PW_CONCLUSION_CLEAN;
  return json_array_size(gaps_of(document)) ? PW_CONCLUSION_OPEN : PW_CONCLUSION_CLEAN;
}

bool pw_conclusion_lacks_only_time(const json_t *document) {
  const json_t *paths = json_object_get(document, "paths");
  const json_t *reached = member_of(document, "coverage", "reached");
  bool has_run = (!paths || pw_json_number(paths)) && (!reached || pw_json_number(reached));
  return has_run && !json_is_false(json_object_get(document, "found")) &&
         !json_is_true(json_object_get(document, "interrupted")) &&
         count_gaps(document, PW_GAP_TIME) == json_array_size(gaps_of(document));
}

bool pw_conclusion_is_gap(const json_t *document, const char *text) {
  const json_t *gaps = gaps_of(document);
  for (size_t i = 0; i < json_array_size(gaps); i++)
    if (strcmp(pw_json_string_at(json_array_get(gaps, i), "text"), text) == 0) return true;
  return false;
}
