#include "worst/patterns/describe.h"

#include "worst/patterns/layout.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct printer {
  const pw_input *input;
  pw_text *text;
  const char *joint; /* what comes before the next term */
  size_t filler;     /* what is left of it */
  pw_text words;     /* the first few, if there are any */
} printer;

static void begin_term(printer *self) {
  pw_text_add(self->text, self->joint);
  self->joint = " + ";
}

static void print_times(printer *self, size_t count) {
  if (count != 1) pw_text_format(self->text, " * %zu", count);
}

static void print_index(printer *self, pw_element element, uint64_t repeats, bool is_operand) {
  if (!element.is_falling)
    pw_text_add(self->text, "i");
  else
    pw_text_format(self->text, is_operand ? "(%" PRIu64 " - i)" : "%" PRIu64 " - i",
                   PW_MAX(repeats, 1) - 1);
}

static void print_number(printer *self, pw_element element, uint64_t repeats) {
  print_index(self, element, repeats, element.argument != 0);
  if (element.argument)
    pw_text_format(self->text, " %c %d", element.argument < 0 ? '/' : '*',
                   1 << abs(element.argument));
  if (element.value)
    pw_text_format(self->text, " %c %lld", element.value < 0 ? '-' : '+', llabs(element.value));
}

/* A string or a list. Only a list holds numbers that count. */
static void print_literal(printer *self, const pw_element *elements, size_t count,
                          uint64_t repeats) {
  int64_t low, high;
  pw_input_range(self->input, &low, &high);
  bool is_string = self->input->is_text && elements->form != PW_FORM_NUMBER;
  begin_term(self);
  pw_text_add(self->text, is_string ? "\"" : self->input->rank ? "[" : "");
  for (size_t i = 0; i < count; i++) {
    int64_t value = PW_MIN(PW_MAX(elements[i].value, low), high);
    if (i && !is_string) pw_text_add(self->text, ", ");
    if (is_string)
      pw_text_escape(self->text, (unsigned char)value, '"');
    else if (elements[i].form == PW_FORM_NUMBER)
      print_number(self, elements[i], repeats);
    else
      pw_text_format(self->text, "%" PRId64, value);
  }
  pw_text_add(self->text, is_string ? "\"" : self->input->rank ? "]" : "");
}

static void print_word(printer *self, pw_element word, uint64_t repeats) {
  begin_term(self);
  pw_text_add(self->text, "word(");
  print_index(self, word, repeats, false);
  pw_text_add(self->text, ")");
  if (self->words.size) return;
  for (uint64_t i = 0; i < 3; i++) {
    uint8_t letters[PW_MAX_WORD];
    pw_text_add(&self->words, i ? ", \"" : "\"");
    for (size_t k = 0, width = pw_layout_word(word, repeats, i, letters); k < width; k++)
      pw_text_escape(&self->words, letters[k], '"');
    pw_text_add(&self->words, "\"");
  }
}

static size_t end_of_literal(const printer *self, const pw_segment *segment, size_t first) {
  size_t end = first + 1;
  for (; end < segment->size; end++) {
    pw_form form = segment->elements[end].form;
    if (form != segment->elements[first].form && (self->input->is_text || form > PW_FORM_NUMBER))
      break;
  }
  return end;
}

static void print_repetition(printer *self, const pw_segment *segment, uint64_t repeats) {
  for (size_t at = 0, end; at < segment->size; at = end) {
    const pw_element *element = &segment->elements[at];
    end = element->form == PW_FORM_STAIR    ? pw_segment_end_of_stairs(segment, at)
          : element->form <= PW_FORM_NUMBER ? end_of_literal(self, segment, at)
                                            : at + 1;
    if (element->form == PW_FORM_WORD)
      print_word(self, *element, repeats);
    else if (element->form != PW_FORM_FILLER || self->filler)
      print_literal(self, element, end - at, repeats);
    if (element->form == PW_FORM_STAIR && element->is_falling)
      pw_text_format(self->text, " * (%" PRIu64 " - i)", repeats);
    if (element->form == PW_FORM_STAIR && !element->is_falling)
      pw_text_add(self->text, " * (i + 1)");
    if (element->form != PW_FORM_FILLER || !self->filler) continue;
    print_times(self, self->filler);
    self->filler = 0;
  }
}

/* "abab" is printed as "ab", twice as often. */
static size_t period_of(const pw_segment *segment) {
  size_t period = 1;
  while (
      period < segment->size &&
      (segment->size % period || memcmp(segment->elements, segment->elements + period,
                                        (segment->size - period) * sizeof *segment->elements) != 0))
    period++;
  return period;
}

static void print_part(printer *self, const pw_segment *segment, uint64_t repeats, size_t length) {
  bool varies = !pw_segment_is_plain(segment);
  bool has_filler = pw_segment_find(segment, PW_FORM_FILLER) < segment->size;
  if (has_filler) {
    print_repetition(self, segment, repeats);
  } else if (varies && length) {
    uint64_t whole = pw_layout_part_length(segment, repeats);
    begin_term(self);
    pw_text_format(self->text, "each(i < %" PRIu64, repeats + (length > whole));
    self->joint = ": ";
    print_repetition(self, segment, repeats);
    pw_text_add(self->text, ")");
    if (length != whole) pw_text_format(self->text, "[:%zu]", length);
  } else {
    for (size_t shown; length; length %= shown) {
      shown = PW_MIN(length, repeats > 1 ? period_of(segment) : segment->size);
      print_literal(self, segment->elements, shown, repeats);
      print_times(self, length / shown);
    }
  }
}

void pw_pattern_set_describe(const pw_pattern_set *set, const pw_inputs *inputs, bool spells_words,
                             pw_text *text) {
  for (size_t group = 0; group < inputs->count; group++) {
    const pw_input_pattern *pattern = &set->inputs[group % PW_MAX_INPUT_PATTERNS];
    const pw_input *input = &inputs->items[group];
    pw_layout layout = pw_layout_of(pattern, input);
    printer self = {input, text, " = ", layout.filled, {0}};
    bool rotates = input->rank == 2 && !pattern->proportions.is_flat;
    pw_text_format(text, rotates ? "%s[0]" : "%s", input->name);
    for (pw_pattern_part part = 0; part < PW_PART_COUNT; part++)
      print_part(&self, &pattern->parts[part], layout.repeats[part], layout.lengths[part]);
    pw_text_add(text, rotates           ? ", and each next row rotated to the right\n"
                      : input->rank > 1 ? ", row after row\n"
                                        : "\n");
    if (spells_words && self.words.size)
      pw_text_format(text, "word(i) = %s...\n", self.words.bytes);
    pw_text_free(&self.words);
  }
}
