#include "worst/patterns/layout.h"

#include <assert.h>

/* ---- Words ---- */

static unsigned base_of(pw_element word) {
  return word.value == '0' ? 10 : word.value == 'a' || word.value == 'A' ? 26 : UINT8_MAX;
}

/* Many formats refuse a number that starts with 0. */
static uint64_t first_of_width(pw_element word, uint64_t count) {
  return word.value == '0' ? count / 10 : 0;
}

size_t pw_layout_word_width(pw_element word, uint64_t repeats) {
  size_t width = 1;
  for (uint64_t count = base_of(word); count - first_of_width(word, count) < repeats; width++)
    count *= base_of(word);
  return PW_MIN(PW_MAX(width, (size_t)word.argument), PW_MAX_WORD);
}

size_t pw_layout_word(pw_element word, uint64_t repeats, uint64_t index,
                      uint8_t letters[PW_MAX_WORD]) {
  size_t width = pw_layout_word_width(word, repeats);
  unsigned base = base_of(word), first = base == UINT8_MAX ? 1 : (unsigned)word.value;
  for (size_t at = width; at-- > 0; index /= base)
    letters[at] = (uint8_t)(first + (index + (!at && word.value == '0')) % base);
  return width;
}

int32_t pw_layout_byte(const pw_input *input, uint8_t byte) {
  bool is_signed_byte = input->is_signed && input->sort == 8 && input->high <= INT8_MAX;
  return is_signed_byte && byte > INT8_MAX ? byte - (UINT8_MAX + 1) : byte;
}

/* ---- Lengths ---- */

uint64_t pw_layout_part_length(const pw_segment *segment, uint64_t repeats) {
  uint64_t length = 0;
  for (const pw_element *at = segment->elements; at < segment->elements + segment->size; at++) {
    if (at->form == PW_FORM_WORD)
      length += repeats * pw_layout_word_width(*at, repeats);
    else if (at->form == PW_FORM_STAIR)
      length += repeats * (repeats + 1) / 2;
    else if (at->form != PW_FORM_FILLER)
      length += repeats;
  }
  return length;
}

static uint64_t repeats_at(const pw_input_pattern *pattern, pw_pattern_part part, uint64_t k) {
  return pw_part_repeats(part) ? k * (1U + pattern->proportions.extra[part == PW_PART_SECOND]) : 1;
}

uint64_t pw_layout_length(const pw_input_pattern *pattern, uint64_t k) {
  uint64_t length = 0;
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
    length += pw_layout_part_length(&pattern->parts[part], repeats_at(pattern, part, k));
  return length;
}

size_t pw_layout_room(const pw_input_pattern *pattern, const pw_input *input) {
  return input->rank == 2 && !pattern->proportions.is_flat ? input->dimensions[1] : input->count;
}

/* The largest k that fits, of the whole pattern or, if there is a segment, of that alone. */
static uint64_t largest_fit(const pw_input_pattern *pattern, const pw_segment *segment,
                            size_t room) {
  uint64_t low = 0, high = room + 1;
  while (high - low > 1) {
    uint64_t k = PW_MIN(low + (high - low) / 2, 2 * low + 1);
    *((segment ? pw_layout_part_length(segment, k) : pw_layout_length(pattern, k)) <= room
          ? &low
          : &high) = k;
  }
  return low;
}

static pw_pattern_part part_with_filler(const pw_input_pattern *pattern) {
  pw_pattern_part part = 0;
  while (part < PW_PART_COUNT &&
         (pw_part_repeats(part) ||
          pw_segment_find(&pattern->parts[part], PW_FORM_FILLER) == pattern->parts[part].size))
    part++;
  return part;
}

pw_layout pw_layout_of(const pw_input_pattern *pattern, const pw_input *input) {
  assert(pattern->parts[PW_PART_UNIT].size > 0);
  size_t room = pw_layout_room(pattern, input);
  uint64_t k = largest_fit(pattern, NULL, room);
  if (pattern->proportions.most) k = PW_MIN(k, pattern->proportions.most);
  pw_layout layout = {0};
  for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++) {
    uint64_t repeats = repeats_at(pattern, part, k);
    while (part == PW_PART_UNIT && pattern->proportions.is_rounded && repeats & (repeats - 1))
      repeats &= repeats - 1;
    uint64_t length = pw_layout_part_length(&pattern->parts[part], repeats);
    layout.repeats[part] = repeats;
    layout.lengths[part] = PW_MIN(length, room);
    room -= layout.lengths[part];
  }
  pw_pattern_part taker = part_with_filler(pattern);
  if (taker < PW_PART_COUNT) {
    layout.lengths[taker] += layout.filled = room;
    return layout;
  }
  taker = pattern->parts[PW_PART_SECOND].size ? PW_PART_SECOND : PW_PART_UNIT;
  layout.lengths[taker] += room;
  layout.repeats[taker] = largest_fit(pattern, &pattern->parts[taker], layout.lengths[taker]);
  return layout;
}

/* ---- Values ---- */

typedef struct writer {
  const pw_input *input;
  int64_t low, high;
  uint64_t *at, *end;
  size_t filler; /* what is left of it */
} writer;

static void put(writer *self, int64_t number) {
  if (self->at < self->end)
    *self->at++ = pw_input_encode(self->input, PW_MIN(PW_MAX(number, self->low), self->high));
}

static void put_repetition(writer *self, const pw_segment *segment, uint64_t repeats, uint64_t i) {
  for (size_t at = 0; at < segment->size; at++) {
    pw_element element = segment->elements[at];
    uint64_t index = element.is_falling ? repeats - PW_MIN(repeats, i + 1) : i;
    uint8_t letters[PW_MAX_WORD];
    switch (element.form) {
    case PW_FORM_NUMBER:
      put(self, element.value + (int64_t)(element.argument < 0 ? index >> -element.argument
                                                               : index << element.argument));
      break;
    case PW_FORM_WORD:
      for (size_t k = 0, width = pw_layout_word(element, repeats, index, letters); k < width; k++)
        put(self, pw_layout_byte(self->input, letters[k]));
      break;
    case PW_FORM_STAIR: {
      size_t width = pw_segment_end_of_stairs(segment, at) - at;
      for (size_t k = 0; k < width * (index + 1); k++)
        put(self, segment->elements[at + k % width].value);
      at += width - 1;
      break;
    }
    case PW_FORM_FILLER:
      for (; self->filler; self->filler--) put(self, element.value);
      break;
    default: put(self, element.value);
    }
  }
}

static void put_part(writer *self, const pw_segment *segment, uint64_t repeats, size_t length) {
  bool is_plain = pw_segment_is_plain(segment);
  self->end = self->at + length;
  put_repetition(self, segment, repeats, 0);
  for (; is_plain && self->at < self->end; self->at++) *self->at = *(self->at - segment->size);
  for (uint64_t i = 1; self->at < self->end; i++) put_repetition(self, segment, repeats, i);
}

void pw_pattern_set_fill(const pw_pattern_set *set, pw_inputs *inputs) {
  for (size_t group = 0; group < inputs->count; group++) {
    const pw_input_pattern *pattern = &set->inputs[group % PW_MAX_INPUT_PATTERNS];
    pw_input *input = &inputs->items[group];
    if (!input->count) continue;
    pw_layout layout = pw_layout_of(pattern, input);
    writer self = {.input = input, .at = input->values, .filler = layout.filled};
    pw_input_range(input, &self.low, &self.high);
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
      put_part(&self, &pattern->parts[part], layout.repeats[part], layout.lengths[part]);
    for (size_t row = pw_layout_room(pattern, input), i = row; i < input->count; i++)
      input->values[i] = input->values[i % row ? i - row - 1 : i - 1];
  }
}
