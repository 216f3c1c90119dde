#include "worst/patterns/pattern.h"

#include <assert.h>
#include <string.h>

void pw_segment_splice(pw_segment *segment, size_t at, size_t removed, const pw_element *elements,
                       size_t count) {
  assert(at + removed <= segment->size);
  size_t after = segment->size - at - removed;
  count = PW_MIN(count, PW_MAX_SEGMENT - at - after);
  pw_element added[PW_MAX_SEGMENT];
  if (count) memcpy(added, elements, count * sizeof *added);
  memmove(segment->elements + at + count, segment->elements + at + removed, after * sizeof *added);
  memcpy(segment->elements + at, added, count * sizeof *added);
  segment->size = at + count + after;
}

void pw_segment_append(pw_segment *segment, const pw_element *elements, size_t count) {
  pw_segment_splice(segment, segment->size, 0, elements, count);
}

size_t pw_segment_find(const pw_segment *segment, pw_form form) {
  size_t at = 0;
  while (at < segment->size && segment->elements[at].form != form) at++;
  return at;
}

bool pw_segment_is_plain(const pw_segment *segment) {
  for (size_t at = 0; at < segment->size; at++)
    if (segment->elements[at].form != PW_FORM_PLAIN) return false;
  return true;
}

size_t pw_segment_end_of_stairs(const pw_segment *segment, size_t first) {
  size_t end = first;
  while (end < segment->size && segment->elements[end].form == PW_FORM_STAIR &&
         segment->elements[end].is_falling == segment->elements[first].is_falling)
    end++;
  return end;
}

bool pw_pattern_set_has(const pw_pattern_set *set, size_t input_count, pw_form form) {
  for (const pw_input_pattern *each = set->inputs; each < set->inputs + input_count; each++)
    for (const pw_segment *part = each->parts; part < each->parts + PW_PART_COUNT; part++)
      if (pw_segment_find(part, form) < part->size) return true;
  return false;
}

size_t pw_pattern_set_length(const pw_pattern_set *set, size_t input_count) {
  static const size_t weights[PW_FORM_COUNT] = {1, 2, 3, 8, 1};
  size_t length = 0;
  for (size_t i = 0; i < input_count; i++)
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
      const pw_segment *segment = &set->inputs[i].parts[part];
      for (size_t at = 0; at < segment->size; at++) length += weights[segment->elements[at].form];
    }
  return length;
}

void pw_pattern_set_pack(const pw_pattern_set *set, size_t input_count, pw_text *bytes) {
  for (const pw_input_pattern *each = set->inputs; each < set->inputs + input_count; each++) {
    pw_text_append(bytes, &each->proportions, sizeof each->proportions);
    for (const pw_segment *part = each->parts; part < each->parts + PW_PART_COUNT; part++) {
      pw_text_append(bytes, &(uint8_t){(uint8_t)part->size}, 1);
      pw_text_append(bytes, part->elements, part->size * sizeof *part->elements);
    }
  }
}

void pw_pattern_set_unpack(const pw_text *bytes, pw_pattern_set *set) {
  const char *at = bytes->bytes;
  for (pw_input_pattern *each = set->inputs; at < bytes->bytes + bytes->size; each++) {
    memcpy(&each->proportions, at, sizeof each->proportions);
    at += sizeof each->proportions;
    for (pw_segment *part = each->parts; part < each->parts + PW_PART_COUNT; part++) {
      part->size = (uint8_t)*at++;
      memcpy(part->elements, at, part->size * sizeof *part->elements);
      at += part->size * sizeof *part->elements;
    }
  }
}
