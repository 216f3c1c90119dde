#include "report/document/misses.h"

#include "base/text.h"
#include "report/document/conclusion.h"

#include <string.h>

static bool holds(const json_t *object, const char *key) {
  return json_is_true(json_object_get(object, key));
}

static json_t *same_stop(const json_t *stops, const json_t *stop) {
  for (size_t i = 0; i < json_array_size(stops); i++) {
    json_t *known = json_array_get(stops, i);
    if (json_equal(json_object_get(known, "line"), json_object_get(stop, "line")) &&
        json_equal(json_object_get(known, "file"), json_object_get(stop, "file")))
      return known;
  }
  return NULL;
}

/* Each place with the number of entry points that end there, the commonest first. */
static json_t *stops_of(const json_t *entries) {
  json_t *stops = json_array(), *sorted = json_array();
  for (size_t i = 0; i < json_array_size(entries); i++) {
    json_t *stop = json_object_get(json_array_get(entries, i), "stop");
    if (!json_is_object(stop)) continue;
    json_t *known = same_stop(stops, stop);
    if (!known) json_array_append_new(stops, known = json_copy(stop));
    pw_json_set(known, "entries",
                pw_json_unsigned((size_t)pw_json_number_at(known, "entries") + 1));
  }
  for (size_t i = 0; i < json_array_size(stops); i++) {
    json_t *stop = json_array_get(stops, i);
    size_t at = i;
    while (at && pw_json_number_at(json_array_get(sorted, at - 1), "entries") <
                     pw_json_number_at(stop, "entries"))
      at--;
    json_array_insert(sorted, at, stop);
  }
  json_decref(stops);
  return sorted;
}

static bool has_markup(const json_t *entries) {
  for (size_t i = 0; i < json_array_size(entries); i++)
    if (holds(json_array_get(entries, i), "markup")) return true;
  return false;
}

/* Candidates that are reached and not printed may be patterns, in an application without markup. */
static bool prints_no_markup(const json_t *document) {
  const json_t *coverage = json_object_get(document, "coverage");
  const json_t *templates = json_object_get(coverage, "templates");
  if (pw_json_number_at(coverage, "printed") > 0 || pw_json_number_at(templates, "printed") > 0)
    return false;
  /* Where coverage is all that was asked, and it is mostly proved, it is the answer. */
  double certain = pw_json_number_at(coverage, "certain");
  if (!json_array_size(json_object_get(document, "checks")) && certain > 0 &&
      2 * certain >= pw_json_number_at(coverage, "candidates"))
    return false;
  return pw_json_number_at(coverage, "reached") < pw_json_number_at(coverage, "candidates") ||
         pw_json_number_at(templates, "candidates") > 0 ||
         (!(pw_json_number_at(coverage, "non_candidate_share") > 0) &&
          json_array_size(json_object_get(document, "causes")) &&
          !has_markup(json_object_get(document, "entries")));
}

static void add_gap(json_t *document) {
  const json_t *stop = json_array_get(json_object_get(document, "stops"), 0);
  pw_text text = {0};
  pw_text_add(&text, "no entry point prints any markup, so the pages were probably not reached");
  if (stop)
    pw_text_format(&text, "; %s:%.0f ends %.0f of them early", pw_json_string_at(stop, "file"),
                   pw_json_number_at(stop, "line"), pw_json_number_at(stop, "entries"));
  pw_conclusion_add_gap(document, PW_GAP_INPUT, text.bytes);
  pw_text_free(&text);
}

void pw_misses_conclude(json_t *document, bool is_whole) {
  const json_t *literals = json_object_get(document, "literals");
  size_t certain = 0;
  for (size_t i = 0; i < json_array_size(literals); i++) {
    json_t *literal = json_array_get(literals, i);
    if (is_whole && holds(literal, "certain_in_shard")) {
      pw_json_set(literal, "certain", json_true());
      json_object_del(literal, "certain_in_shard");
    }
    certain += holds(literal, "certain");
  }
  pw_json_set(json_object_get(document, "coverage"), "certain", pw_json_unsigned(certain));
  pw_json_set(document, "stops", stops_of(json_object_get(document, "entries")));
  if (is_whole && prints_no_markup(document)) add_gap(document);
}
