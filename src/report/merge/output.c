#include "report/merge/output.h"

#include "report/document/document.h"
#include "report/document/templates.h"
#include "report/merge/lists.h"

#include <string.h>

static const char *const BY_FILE[] = {"file", NULL};

/* The reasons for a miss. If shards disagree, a single run would have given the later one. */
static const char *const REASONS[] = {"file-never-included",
                                      "function-never-called",
                                      "dead-branch",
                                      "budget",
                                      "file-does-not-parse",
                                      "discarded",
                                      "lost"};

static bool holds(const json_t *object, const char *key) {
  return json_is_true(json_object_get(object, key));
}

static size_t progress(const json_t *literal) {
  for (size_t i = 0; i < PW_COUNT(REASONS); i++)
    if (strcmp(pw_json_string_at(literal, "why"), REASONS[i]) == 0) return i;
  return PW_COUNT(REASONS);
}

static void pair_literals(json_t *kept, json_t *other) {
  bool is_proved = holds(kept, "certain_in_shard") && holds(other, "certain_in_shard");
  if (progress(other) > progress(kept)) {
    json_object_clear(kept);
    json_object_update(kept, other);
  }
  if (!is_proved) json_object_del(kept, "certain_in_shard");
}

static void pair_files(json_t *kept, json_t *other) {
  if (holds(other, "included")) pw_json_set(kept, "included", json_true());
}

static void pair_templates(json_t *kept, json_t *other) {
  if (holds(other, "read")) pw_json_set(kept, "read", json_true());
  const json_t *runs = json_object_get(kept, "runs");
  for (size_t i = 0; i < json_array_size(runs); i++) {
    json_t *run = json_array_get(runs, i),
           *same = json_array_get(json_object_get(other, "runs"), i);
    if (holds(same, "reached")) pw_json_set(run, "reached", json_true());
    if (holds(same, "printed")) pw_json_set(run, "printed", json_true());
  }
}

/* A cause's cost counts the literals that the shard missed. Another shard may have reached some of
 * them, so the least cost is the best estimate. */
static void pair_causes(json_t *kept, json_t *other) {
  if (pw_json_number_at(other, "cost") < pw_json_number_at(kept, "cost"))
    json_object_set(kept, "cost", json_object_get(other, "cost"));
  pw_merge_greatest(kept, other, "places");
}

static int by_cost(const json_t *left, const json_t *right) {
  double order = pw_json_number_at(right, "cost") - pw_json_number_at(left, "cost");
  if (!order) order = pw_json_number_at(right, "places") - pw_json_number_at(left, "places");
  if (order) return order < 0 ? -1 : 1;
  return strcmp(pw_json_string_at(left, "name"), pw_json_string_at(right, "name"));
}

static int by_target(const json_t *left, const json_t *right) {
  int order = pw_merge_by_place(left, right);
  return order ? order
               : (int)(pw_json_number_at(left, "target") - pw_json_number_at(right, "target"));
}

typedef struct tally {
  size_t candidates, reached, printed;
} tally;

static void count(tally *sum, const json_t *literal) {
  sum->candidates++;
  sum->reached += holds(literal, "reached");
  sum->printed += holds(literal, "printed");
}

static void set_tally(json_t *object, tally sum) {
  pw_document_set_coverage(object, sum.candidates, sum.reached, sum.printed);
}

/* Literals and files are both in order of name. */
static void recount_files(const json_t *files, const json_t *literals) {
  for (size_t i = 0, next = 0; i < json_array_size(files); i++) {
    json_t *file = json_array_get(files, i), *literal;
    tally sum = {0};
    for (; (literal = json_array_get(literals, next)); next++) {
      int order = strcmp(pw_json_string_at(literal, "file"), pw_json_string_at(file, "file"));
      if (order > 0) break;
      if (!order) count(&sum, literal);
    }
    set_tally(file, sum);
  }
}

static void recount(json_t *coverage, const json_t *literals) {
  tally sum = {0};
  size_t misses[PW_COUNT(REASONS) + 1] = {0};
  for (size_t i = 0; i < json_array_size(literals); i++) {
    count(&sum, json_array_get(literals, i));
    misses[progress(json_array_get(literals, i))]++;
  }
  set_tally(coverage, sum);
  for (size_t i = 0; i < PW_COUNT(REASONS); i++)
    pw_json_set(json_object_get(coverage, "missed"), REASONS[i], pw_json_unsigned(misses[i]));
}

void pw_merge_output(json_t *whole, json_t *part) {
  pw_merge_lists(whole, part, "literals", (const char *const[]){"file", "line", "column", NULL},
                 pair_literals, pw_merge_by_place);
  static const char *const findings[] = {"findings", "unconfirmed", "possible",
                                         "ignored",  "known",       "undecided"};
  for (size_t i = 0; i < PW_COUNT(findings); i++)
    pw_merge_lists(whole, part, findings[i], (const char *const[]){"kind", "file", "line", NULL},
                   NULL, pw_merge_by_place);
  pw_merge_lists(whole, part, "causes", (const char *const[]){"kind", "name", NULL}, pair_causes,
                 by_cost);
  pw_merge_lists(whole, part, "unseen", (const char *const[]){"what", NULL}, NULL, NULL);
  pw_merge_lists(whole, part, "files", BY_FILE, pair_files, pw_merge_by_place);
  pw_merge_lists(whole, part, "entries", BY_FILE, NULL, pw_merge_by_place);
  pw_merge_lists(whole, part, "variants", (const char *const[]){"file", "target", NULL}, NULL,
                 by_target);
  pw_merge_lists(whole, part, "templates", BY_FILE, pair_templates, pw_merge_by_place);
  pw_report_count_templates(whole);
  json_t *coverage = json_object_get(whole, "coverage");
  pw_merge_greatest(coverage, json_object_get(part, "coverage"), "non_candidate_share");
  recount(coverage, json_object_get(whole, "literals"));
  recount_files(json_object_get(whole, "files"), json_object_get(whole, "literals"));
}
