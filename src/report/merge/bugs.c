#include "report/merge/bugs.h"

#include "bugs/bugs.h"
#include "report/document/order.h"
#include "report/merge/lists.h"

#include <string.h>

static const char *const FAILURE[] = {"kind", "file", "line", "reason", NULL};
static const char *const INPUT[] = {"inputs", "call", NULL};

/* Confirmed inputs come first, and then the shortest as text: the search's own measure of
 * simplicity is not saved. */
static int by_simplicity(const json_t *left, const json_t *right) {
  int order = json_is_true(json_object_get(right, "confirmed")) -
              json_is_true(json_object_get(left, "confirmed"));
  if (order) return order;
  const char *key = pw_json_has(left, "call") ? "call" : "inputs";
  pw_text a = {0}, b = {0};
  if (pw_json_has(left, key)) pw_json_write(json_object_get(left, key), &a);
  if (pw_json_has(right, key)) pw_json_write(json_object_get(right, key), &b);
  order = a.size == b.size  ? strcmp(pw_text_string(&a), pw_text_string(&b))
          : a.size < b.size ? -1
                            : 1;
  pw_text_free(&a);
  pw_text_free(&b);
  return order;
}

static json_t *input_of(const json_t *finding) {
  return json_pack("{sO* sO* sO* sO*}", "call", json_object_get(finding, "call"), "encoding",
                   json_object_get(finding, "encoding"), "inputs",
                   json_object_get(finding, "inputs"), "confirmed",
                   json_object_get(finding, "confirmed"));
}

static void pair_findings(json_t *kept, json_t *other) {
  bool is_simpler = by_simplicity(other, kept) < 0;
  json_t *best = json_copy(is_simpler ? other : kept), *rest = is_simpler ? kept : other;
  if (by_simplicity(best, rest))
    json_array_append_new(json_object_get(rest, "also"), input_of(rest));
  pw_merge_counts(best, rest, "paths");
  pw_merge_lists(best, rest, "also", INPUT, NULL, by_simplicity);
  json_t *also = json_object_get(best, "also");
  while (json_array_size(also) > PW_BUGS_MOST_ALSO) json_array_remove(also, PW_BUGS_MOST_ALSO);
  json_object_clear(kept);
  json_object_update_new(kept, best);
}

static void pair_entries(json_t *kept, json_t *other) {
  pw_merge_counts(kept, other, "paths");
  pw_merge_ending(kept, other);
}

static int by_name(const json_t *left, const json_t *right) {
  return strcmp(pw_json_string_at(left, "name"), pw_json_string_at(right, "name"));
}

static int by_value(const json_t *left, const json_t *right) {
  double a = pw_json_number(left), b = pw_json_number(right);
  return (a > b) - (a < b);
}

static void pair_files(json_t *kept, json_t *other) {
  static const char *const itself[] = {NULL};
  pw_merge_lists(kept, other, "hit", itself, NULL, by_value);
  pw_merge_lists(kept, other, "missed", itself, NULL, by_value);
  const json_t *hit = json_object_get(kept, "hit"), *missed = json_object_get(kept, "missed");
  json_t *left = json_array();
  size_t covered = json_array_size(hit);
  for (size_t i = 0, next = 0; i < json_array_size(missed); i++) {
    json_t *line = json_array_get(missed, i);
    while (next < covered && by_value(json_array_get(hit, next), line) < 0) next++;
    if (!json_equal(json_array_get(hit, next), line)) json_array_append(left, line);
  }
  pw_json_set(kept, "lines", pw_json_unsigned(covered + json_array_size(left)));
  pw_json_set(kept, "covered", pw_json_unsigned(covered));
  pw_json_set(kept, "missed", left);
}

static void merge_coverage(json_t *whole, json_t *part) {
  if (!pw_json_has(part, "coverage")) return;
  if (!pw_json_has(whole, "coverage")) pw_json_set(whole, "coverage", json_object());
  json_t *coverage = json_object_get(whole, "coverage");
  pw_merge_lists(coverage, json_object_get(part, "coverage"), "files",
                 (const char *const[]){"file", NULL}, pair_files, pw_merge_by_place);
  pw_json_set(coverage, "lines", json_integer(0));
  pw_json_set(coverage, "covered", json_integer(0));
  const json_t *files = json_object_get(coverage, "files");
  for (size_t i = 0; i < json_array_size(files); i++) {
    pw_merge_counts(coverage, json_array_get(files, i), "lines");
    pw_merge_counts(coverage, json_array_get(files, i), "covered");
  }
}

/* Which edges each shard took is not saved, so those of the best one stand for all. */
static void merge_fuzzing(json_t *whole, json_t *part) {
  json_t *kept = json_object_get(whole, "fuzzing"), *other = json_object_get(part, "fuzzing");
  if (!json_is_object(other)) return;
  bool is_better = !json_is_object(kept) ||
                   pw_json_number_at(other, "covered") > pw_json_number_at(kept, "covered");
  json_t *best = json_deep_copy(is_better ? other : kept), *rest = is_better ? kept : other;
  static const char *const counts[] = {"runs", "seeds"};
  for (size_t i = 0; json_is_object(rest) && i < PW_COUNT(counts); i++)
    pw_merge_counts(best, rest, counts[i]);
  pw_json_set(whole, "fuzzing", best);
}

void pw_merge_bugs(json_t *whole, json_t *part) {
  pw_merge_counts(whole, part, "paths");
  pw_merge_counts(whole, part, "solver");
  pw_merge_counts(whole, part, "audit");
  pw_merge_counts(json_object_get(whole, "beyond"), json_object_get(part, "beyond"), "paths");
  pw_merge_lists(whole, part, "findings", FAILURE, pair_findings, pw_merge_by_place);
  pw_order_findings(whole);
  pw_merge_lists(whole, part, "unconfirmed", FAILURE, pair_findings, pw_merge_by_place);
  pw_merge_lists(whole, part, "ignored", FAILURE, pair_findings, pw_merge_by_place);
  pw_merge_lists(whole, part, "known", FAILURE, pair_findings, pw_merge_by_place);
  pw_merge_lists(whole, part, "failing", INPUT, NULL, by_simplicity);
  pw_merge_lists(whole, part, "entries", (const char *const[]){"name", NULL}, pair_entries,
                 by_name);
  merge_coverage(whole, part);
  merge_fuzzing(whole, part);
}
