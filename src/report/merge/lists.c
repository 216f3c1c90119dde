#include "report/merge/lists.h"

#include "report/document/stop_reason.h"

#include <stdlib.h>
#include <string.h>

static void describe(const json_t *item, const char *const *identity, pw_text *key) {
  pw_text_clear(key);
  if (!*identity) pw_json_write(item, key);
  for (; *identity; identity++) {
    const json_t *member = json_object_get(item, *identity);
    pw_json_write(member ? member : json_null(), key);
  }
}

void pw_merge_lists(json_t *whole, const json_t *part, const char *key, const char *const *identity,
                    pw_merge_pair *pair, pw_merge_order *order) {
  const json_t *lists[] = {json_object_get(whole, key), json_object_get(part, key)};
  if (!json_is_array(lists[0]) && !json_is_array(lists[1])) return;
  json_t *merged = json_array();
  pw_names seen = {0};
  pw_text name = {0};
  for (size_t side = 0; side < PW_COUNT(lists); side++) {
    for (size_t i = 0; i < json_array_size(lists[side]); i++) {
      json_t *item = json_array_get(lists[side], i);
      describe(item, identity, &name);
      json_t *kept = json_array_get(merged, pw_names_intern(&seen, name.bytes, name.size));
      if (!kept) json_array_append(merged, item);
      if (kept && pair) pair(kept, item);
    }
  }
  if (order) pw_merge_sort(merged, order);
  pw_json_set(whole, key, merged);
  pw_names_free(&seen);
  pw_text_free(&name);
}

void pw_merge_counts(json_t *whole, const json_t *part, const char *key) {
  json_t *ours = json_object_get(whole, key), *theirs = json_object_get(part, key);
  if (json_is_integer(theirs))
    pw_json_set(whole, key,
                pw_json_unsigned((uint64_t)json_integer_value(ours) +
                                 (uint64_t)json_integer_value(theirs)));
  for (void *at = json_object_iter(theirs); at && ours; at = json_object_iter_next(theirs, at))
    pw_merge_counts(ours, theirs, json_object_iter_key(at));
}

void pw_merge_greatest(json_t *whole, const json_t *part, const char *key) {
  if (pw_json_number_at(part, key) > pw_json_number_at(whole, key))
    json_object_set(whole, key, json_object_get(part, key));
}

void pw_merge_ending(json_t *whole, const json_t *part) {
  if (json_is_false(json_object_get(part, "complete")))
    pw_json_set(whole, "complete", json_false());
  if (pw_stop_reason_of(part) > pw_stop_reason_of(whole))
    json_object_set(whole, "stopped_by", json_object_get(part, "stopped_by"));
}

int pw_merge_by_place(const json_t *left, const json_t *right) {
  static const char *const keys[] = {"file", "line", "column", "kind", "reason"};
  for (size_t i = 0; i < PW_COUNT(keys); i++) {
    int order = strcmp(pw_json_string_at(left, keys[i]), pw_json_string_at(right, keys[i]));
    double difference = pw_json_number_at(left, keys[i]) - pw_json_number_at(right, keys[i]);
    if (order || difference) return order ? order : difference < 0 ? -1 : 1;
  }
  return 0;
}

typedef struct ranked {
  json_t *item;
  size_t position;
  pw_merge_order *order;
} ranked;

static int compare_ranked(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  int order = a->order(a->item, b->item);
  return order ? order : a->position < b->position ? -1 : 1;
}

void pw_merge_sort(json_t *list, pw_merge_order *order) {
  size_t count = json_array_size(list);
  if (count < 2) return;
  ranked *items = pw_memory_new(count, sizeof *items);
  for (size_t i = 0; i < count; i++)
    items[i] = (ranked){json_incref(json_array_get(list, i)), i, order};
  qsort(items, count, sizeof *items, compare_ranked);
  for (size_t i = 0; i < count; i++) json_array_set_new(list, i, items[i].item);
  free(items);
}
