#include "worst/patterns/json.h"

#include "worst/core/entry.h"

#include <string.h>

/* The key under which released results hold the inputs' patterns. Each is a list of its five parts
 * and then, unless they are the plain ones, its proportions. A plain element is a number. */
static const char KEY[] = "strands";

static const char *const FORMS[PW_FORM_COUNT] = {"plain", "number", "word", "stair", "filler"};

static json_t *write_element(pw_element element) {
  if (element.form == PW_FORM_PLAIN) return json_integer(element.value);
  return json_pack("{ss si si sb}", "form", FORMS[element.form], "value", element.value, "argument",
                   element.argument, "falling", element.is_falling);
}

static json_t *write_pattern(const pw_input_pattern *pattern) {
  json_t *parts = json_array();
  for (const pw_segment *segment = pattern->parts; segment < pattern->parts + PW_PART_COUNT;
       segment++) {
    json_t *elements = json_array();
    for (size_t i = 0; i < segment->size; i++)
      json_array_append_new(elements, write_element(segment->elements[i]));
    json_array_append_new(parts, elements);
  }
  pw_proportions shares = pattern->proportions;
  if (shares.extra[0] || shares.extra[1] || shares.is_rounded || shares.is_flat || shares.most)
    json_array_append_new(parts,
                          json_pack("{si si sb sb sI}", "unit", shares.extra[0] + 1, "second",
                                    shares.extra[1] + 1, "rounded", shares.is_rounded, "flat",
                                    shares.is_flat, "most", (json_int_t)shares.most));
  return parts;
}

void pw_pattern_set_save(const pw_pattern_set *set, size_t input_count, json_t *entry) {
  json_t *patterns = json_array();
  for (size_t i = 0; i < PW_MIN(input_count, PW_MAX_INPUT_PATTERNS); i++)
    json_array_append_new(patterns, write_pattern(&set->inputs[i]));
  json_object_set_new(entry, KEY, patterns);
}

static bool read_element(json_t *saved, bool repeats, pw_element *element) {
  if (json_is_integer(saved)) {
    element->value = (int32_t)json_integer_value(saved);
    return true;
  }
  const char *form;
  int value, argument, is_falling;
  if (json_unpack(saved, "{ss si si sb}", "form", &form, "value", &value, "argument", &argument,
                  "falling", &is_falling) != 0)
    return false;
  *element = (pw_element){value, PW_FORM_NUMBER, is_falling, (int16_t)argument};
  while (element->form < PW_FORM_COUNT && strcmp(form, FORMS[element->form]) != 0) element->form++;
  return element->form < PW_FORM_COUNT && repeats != (element->form == PW_FORM_FILLER) &&
         argument >= (element->form == PW_FORM_NUMBER ? -PW_MAX_SHIFT : 0) &&
         argument <= PW_MAX_SHIFT;
}

static bool read_proportions(const json_t *saved, pw_proportions *shares) {
  int64_t unit = pw_entry_read_field(saved, "unit", PW_MAX_WEIGHT);
  int64_t second = pw_entry_read_field(saved, "second", PW_MAX_WEIGHT);
  int64_t most = pw_entry_read_field(saved, "most", PW_MAX_ELEMENTS);
  *shares = (pw_proportions){{(uint8_t)(unit - 1), (uint8_t)(second - 1)},
                             json_is_true(json_object_get(saved, "rounded")),
                             json_is_true(json_object_get(saved, "flat")),
                             (uint32_t)PW_MAX(most, 0)};
  return unit > 0 && second > 0;
}

static bool read_pattern(const json_t *saved, pw_input_pattern *pattern) {
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
    const json_t *elements = json_array_get(saved, part);
    pw_segment *segment = &pattern->parts[part];
    if (json_array_size(elements) > PW_MAX_SEGMENT) return false;
    for (; segment->size < json_array_size(elements); segment->size++)
      if (!read_element(json_array_get(elements, segment->size), pw_part_repeats(part),
                        &segment->elements[segment->size]))
        return false;
  }
  const json_t *proportions = json_array_get(saved, PW_PART_COUNT);
  return pattern->parts[PW_PART_UNIT].size > 0 &&
         (!proportions || read_proportions(proportions, &pattern->proportions));
}

bool pw_pattern_set_load(const json_t *entry, size_t input_count, pw_pattern_set *set) {
  for (size_t i = 0; i < PW_MIN(input_count, PW_MAX_INPUT_PATTERNS); i++)
    if (!read_pattern(json_array_get(json_object_get(entry, KEY), i), &set->inputs[i]))
      return false;
  return true;
}
