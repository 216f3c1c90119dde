#include "worst/patterns/pattern.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

void pw_segment_splice(pw_segment *segment, size_t at, size_t removed, const int32_t *elements,
                       size_t count) {
  assert(at + removed <= segment->size);
  size_t after = segment->size - at - removed;
  count = PW_MIN(count, PW_MAX_SEGMENT - at - after);
  pw_segment result = {.size = (uint32_t)(at + count + after)};
  memcpy(result.elements, segment->elements, at * sizeof *elements);
  if (count) memcpy(result.elements + at, elements, count * sizeof *elements);
  memcpy(result.elements + at + count, segment->elements + at + removed, after * sizeof *elements);
  *segment = result;
}

size_t pw_input_pattern_fixed_size(const pw_input_pattern *pattern) {
  return pattern->parts[PW_PART_PREFIX].size + pattern->parts[PW_PART_MIDDLE].size +
         pattern->parts[PW_PART_SUFFIX].size;
}

size_t pw_input_pattern_repeated_size(const pw_input_pattern *pattern) {
  return pattern->parts[PW_PART_UNIT].size + pattern->parts[PW_PART_SECOND].size;
}

/* How many elements each part gives. What is left over goes to the last repeated part, whose final
 * repetition is then incomplete. */
static void share_out(const pw_input_pattern *pattern, size_t count, size_t *lengths) {
  size_t room = count - PW_MIN(count, pw_input_pattern_fixed_size(pattern)),
         repeated = pw_input_pattern_repeated_size(pattern);
  assert(repeated > 0);
  pw_pattern_part last = pattern->parts[PW_PART_SECOND].size ? PW_PART_SECOND : PW_PART_UNIT;
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
    size_t length = pattern->parts[part].size;
    if (part == PW_PART_UNIT || part == PW_PART_SECOND)
      length = room / repeated * length + (part == last ? room % repeated : 0);
    lengths[part] = PW_MIN(length, count);
    count -= lengths[part];
  }
}

static size_t row_size(const pw_input *input) {
  return input->rank == 2 ? input->dimensions[1] : input->count;
}

static int64_t element_of(const pw_input *input, const pw_segment *segment, size_t index) {
  int64_t low, high, element = segment->elements[index];
  pw_input_range(input, &low, &high);
  return PW_MIN(PW_MAX(element, low), high);
}

void pw_pattern_set_fill(const pw_pattern_set *set, pw_inputs *inputs) {
  for (size_t group = 0; group < inputs->count; group++) {
    const pw_input_pattern *pattern = &set->inputs[group % PW_MAX_INPUT_PATTERNS];
    pw_input *input = &inputs->items[group];
    size_t lengths[PW_PART_COUNT];
    size_t row = row_size(input);
    if (!input->count) continue;
    share_out(pattern, row, lengths);
    uint64_t *values = input->values;
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; values += lengths[part++]) {
      const pw_segment *segment = &pattern->parts[part];
      for (size_t i = 0; i < lengths[part]; i++)
        values[i] = i < segment->size ? pw_input_encode(input, element_of(input, segment, i))
                                      : values[i - segment->size];
    }
    for (size_t i = row; i < input->count; i++)
      input->values[i] = input->values[i % row ? i - row - 1 : i - 1];
  }
}

static void describe_segment(const pw_input *input, const pw_segment *segment, size_t count,
                             pw_text *text) {
  pw_text_add(text, input->is_text ? "\"" : input->rank ? "[" : "");
  for (size_t i = 0; i < count; i++) {
    int64_t element = element_of(input, segment, i);
    if (input->is_text)
      pw_text_escape(text, (unsigned char)element, '"');
    else
      pw_text_format(text, "%s%" PRId64, i ? ", " : "", element);
  }
  pw_text_add(text, input->is_text ? "\"" : input->rank ? "]" : "");
}

void pw_pattern_set_describe(const pw_pattern_set *set, const pw_inputs *inputs, pw_text *text) {
  for (size_t group = 0; group < inputs->count; group++) {
    const pw_input_pattern *pattern = &set->inputs[group % PW_MAX_INPUT_PATTERNS];
    const pw_input *input = &inputs->items[group];
    size_t lengths[PW_PART_COUNT];
    share_out(pattern, row_size(input), lengths);
    pw_text_format(text, input->rank == 2 ? "%s[0]" : "%s", input->name);
    const char *joint = " = ";
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
      const pw_segment *segment = &pattern->parts[part];
      for (size_t left = lengths[part], shown; left; left %= shown, joint = " + ") {
        shown = PW_MIN(left, segment->size);
        pw_text_add(text, joint);
        describe_segment(input, segment, shown, text);
        if (left / shown > 1) pw_text_format(text, " * %zu", left / shown);
      }
    }
    pw_text_add(text, input->rank == 2 ? ", and each next row rotated to the right\n" : "\n");
  }
}
