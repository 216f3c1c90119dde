#include "worst/search/material.h"

#include "base/tunables.h"
#include "worst/patterns/layout.h"

#include <ctype.h>
#include <string.h>

static void add(pw_segment *segment, int32_t value) {
  pw_segment_append(segment, &(pw_element){.value = value}, 1);
}

/* The end of a clue is what reached the new decision, and most often just its last element. */
static void pick_clue(pw_material *self, pw_segment *segment) {
  const pw_clue *clue = &self->clues.items[pw_material_below(self, self->clues.count)];
  size_t longest = pw_material_below(self, 2)   ? 1
                   : pw_material_below(self, 2) ? PW_TUNED(worst_mutation_span)
                                                : PW_MAX_CLUE;
  size_t size = 1 + pw_material_below(self, PW_MIN(clue->length, longest));
  pw_clue_copy(&clue->values[clue->input], clue->length - size, clue->length, segment);
}

/* A number of several bytes may be stored either way round. */
static void pick_token(pw_material *self, const pw_input *input, pw_segment *segment) {
  const pw_token *token = &self->tokens.items[pw_material_below(self, self->tokens.count)];
  if (input->sort != 8 && !input->is_text) {
    int32_t number = 0;
    memcpy(&number, token->bytes, token->is_number ? PW_MIN(token->size, sizeof number) : 1);
    add(segment, (int32_t)((uint32_t)number + (uint32_t)pw_material_below(self, 3) - 1));
    return;
  }
  bool is_reversed = token->is_number && pw_material_below(self, 2);
  for (size_t i = 0; i < token->size; i++)
    add(segment, pw_layout_byte(input, token->bytes[is_reversed ? token->size - 1 - i : i]));
}

static int32_t pick_character(pw_material *self, const pw_input *input) {
  static const char common[] = "\n\n  aa1", marks[] = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t\r";
  switch (pw_material_below(self, 8)) {
  case 0: return pw_layout_byte(input, (uint8_t)pw_material_below(self, UINT8_MAX + 1));
  case 1: return ' ' + (int32_t)pw_material_below(self, '~' - ' ');
  case 2:
  case 3:
  case 4: return marks[pw_material_below(self, sizeof marks - 1)];
  default: return common[pw_material_below(self, sizeof common - 1)];
  }
}

/* The ends of the range follow n, where it depends on that. */
static int32_t pick_number(pw_material *self, const pw_input *input) {
  int64_t low, high;
  pw_input_range(input, &low, &high);
  low = PW_MAX(low, INT32_MIN), high = PW_MIN(high, INT32_MAX);
  switch (pw_material_below(self, 6)) {
  case 0: return pw_material_below(self, 2) ? INT32_MAX : INT32_MIN;
  case 1:
    return (int32_t)(low + (int64_t)pw_material_below(self, (size_t)PW_MAX(high - low + 1, 1)));
  default: return (int32_t)PW_MIN(PW_MAX(low, 0) + (int64_t)pw_material_below(self, 4), INT32_MAX);
  }
}

void pw_material_pick(pw_material *material, const pw_input *input, pw_segment *segment) {
  segment->size = 0;
  size_t choice = pw_material_below(material, 10);
  if (choice < 4 && material->tokens.count)
    pick_token(material, input, segment);
  else if (choice < 6)
    pick_clue(material, segment);
  if (!segment->size)
    add(segment, input->is_text ? pick_character(material, input) : pick_number(material, input));
}

pw_element pw_material_counter(pw_material *material, const pw_input *input) {
  static const char alphabets[] = "aaaa00A\1";
  bool is_falling = !pw_material_below(material, 4);
  if (!input->is_text || !pw_material_below(material, 16))
    return (pw_element){(int32_t)pw_material_below(material, 2), PW_FORM_NUMBER, is_falling, 0};
  pw_element word = {alphabets[pw_material_below(material, sizeof alphabets - 1)], PW_FORM_WORD,
                     is_falling, 0};
  /* Words are as wide at small sizes as at the one asked for. Each needs something beside it. */
  while (word.argument < PW_MAX_WORD &&
         pw_layout_word_width(word, input->count / (word.argument + 1U)) > (size_t)word.argument)
    word.argument++;
  return word;
}
