#include "worst/patterns/json.h"

#include "worst/core/entry.h"

/* The key under which released results hold the inputs' patterns. */
static const char KEY[] = "strands";

static json_t *write_pattern(const pw_input_pattern *pattern) {
  json_t *parts = json_array();
  for (const pw_segment *segment = pattern->parts; segment < pattern->parts + PW_PART_COUNT;
       segment++) {
    json_t *elements = json_array();
    for (size_t i = 0; i < segment->size; i++)
      json_array_append_new(elements, json_integer(segment->elements[i]));
    json_array_append_new(parts, elements);
  }
  return parts;
}

void pw_pattern_set_save(const pw_pattern_set *set, size_t input_count, json_t *entry) {
  json_t *patterns = json_array();
  for (size_t i = 0; i < PW_MIN(input_count, PW_MAX_INPUT_PATTERNS); i++)
    json_array_append_new(patterns, write_pattern(&set->inputs[i]));
  json_object_set_new(entry, KEY, patterns);
}

static bool read_pattern(const json_t *saved, pw_input_pattern *pattern) {
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
    const json_t *elements = json_array_get(saved, part);
    pw_segment *segment = &pattern->parts[part];
    int64_t numbers[PW_MAX_SEGMENT];
    if (json_array_size(elements) > PW_MAX_SEGMENT ||
        !pw_entry_read_numbers(elements, 0, numbers, json_array_size(elements)))
      return false;
    for (; segment->size < json_array_size(elements); segment->size++)
      segment->elements[segment->size] = (int32_t)numbers[segment->size];
  }
  return pattern->parts[PW_PART_UNIT].size > 0;
}

bool pw_pattern_set_load(const json_t *entry, size_t input_count, pw_pattern_set *set) {
  for (size_t i = 0; i < PW_MIN(input_count, PW_MAX_INPUT_PATTERNS); i++)
    if (!read_pattern(json_array_get(json_object_get(entry, KEY), i), &set->inputs[i]))
      return false;
  return true;
}
