#include "worst/search/seeds.h"

enum { WIDEST_ROW = 3, MOST_OPERATIONS = 8 };

void pw_seeds_plain(const pw_sizer *sizer, const pw_clue *clue, pw_pattern_set *set) {
  *set = (pw_pattern_set){0};
  for (size_t i = 0; i < sizer->input_count; i++) {
    pw_clue_copy(&clue->values[i], 0, 1, &set->inputs[i].parts[PW_PART_UNIT]);
    set->inputs[i].proportions.is_flat = sizer->shape.items[i].rank == 2 && !sizer->rotates[i];
  }
}

/* Elements from..to-1 of the clue's input are the unit. */
static void try_unit(pw_trials *trials, const pw_clue *clue, size_t from, size_t to,
                     bool with_prefix) {
  const pw_clue_values *values = &clue->values[clue->input];
  if (to > values->size) return;
  pw_pattern_set set;
  pw_seeds_plain(&trials->search->sizer, clue, &set);
  pw_segment *parts = set.inputs[clue->input].parts;
  parts[PW_PART_UNIT].size = 0;
  pw_clue_copy(values, from, to, &parts[PW_PART_UNIT]);
  if (with_prefix) pw_clue_copy(values, 0, from, &parts[PW_PART_PREFIX]);
  pw_trials_add(trials, &set);
}

/* Each column of a row of numbers is 0, or counts up from 0 or 1, or counts down: stars, chains and
 * sorted keys. A row of text ends in a word. */
static void try_rows(pw_trials *trials, size_t input) {
  static const pw_element columns[] = {{0, PW_FORM_PLAIN, false, 0},
                                       {0, PW_FORM_NUMBER, false, 0},
                                       {1, PW_FORM_NUMBER, false, 0},
                                       {0, PW_FORM_NUMBER, true, 0}};
  pw_pattern_search *search = trials->search;
  const pw_input *shape = &search->sizer.shape.items[input];
  size_t width = (size_t)search->sizer.slope[input], kinds = PW_COUNT(columns), rows = 1;
  pw_pattern_set set;
  pw_seeds_plain(&search->sizer, search->material.clues.items, &set);
  pw_segment *unit = &set.inputs[input].parts[PW_PART_UNIT];
  if (shape->is_text) {
    pw_element word = {'a', PW_FORM_WORD, false, (int16_t)PW_MIN(width, PW_MAX_WORD)};
    if (width < 2) return;
    while (unit->size < PW_MIN(width - (size_t)word.argument + 1, PW_MAX_SEGMENT))
      pw_segment_append(unit, unit->elements, 1);
    unit->elements[unit->size - 1] = word;
    pw_trials_add(trials, &set);
    return;
  }
  for (size_t i = 0; i < width && width <= WIDEST_ROW; i++) rows *= kinds;
  for (size_t row = 1; row < rows; row++) {
    unit->size = 0;
    for (size_t rest = row; unit->size < width; rest /= kinds)
      pw_segment_append(unit, &columns[rest % kinds], 1);
    pw_trials_add(trials, &set);
  }
}

/* Where an element is one of a few operations: one of them k times, and then another or a pair. */
static void try_operations(pw_trials *trials, size_t input) {
  pw_pattern_search *search = trials->search;
  int64_t low, high;
  pw_input_range(&search->sizer.shape.items[input], &low, &high);
  if ((uint64_t)high - (uint64_t)low >= MOST_OPERATIONS || search->sizer.slope[input] <= 0) return;
  int32_t count = (int32_t)(high - low) + 1;
  for (int32_t choice = 0; choice < count * count * count; choice++) {
    pw_element chosen[3];
    for (int32_t i = 0, rest = choice; i < 3; i++, rest /= count)
      chosen[i] = (pw_element){.value = (int32_t)(low + rest % count)};
    pw_pattern_set set;
    pw_seeds_plain(&search->sizer, search->material.clues.items, &set);
    pw_segment *parts = set.inputs[input].parts;
    parts[PW_PART_UNIT].elements[0] = chosen[0];
    pw_segment_append(&parts[PW_PART_SECOND], chosen + 1,
                      chosen[1].value == chosen[2].value ? 1 : 2);
    pw_trials_add(trials, &set);
  }
}

/* The target's suggestions come first, then whole clues, and then their ends, shortest first. */
void pw_seeds_try(pw_trials *trials, const pw_budget *budget) {
  const pw_clues *clues = &trials->search->material.clues;
  const pw_clue *first = clues->items, *end = first + clues->count;
  try_unit(trials, first, 0, 1, false);
  for (size_t input = 0; input < trials->search->sizer.input_count; input++) {
    try_rows(trials, input);
    try_operations(trials, input);
  }
  const pw_packed_sets *suggested = &trials->search->material.suggested;
  for (size_t i = 0; i < suggested->count && pw_budget_left(budget) > 0; i++) {
    pw_pattern_set set;
    pw_pattern_set_unpack(&suggested->items[i], &set);
    pw_trials_add(trials, &set);
  }
  for (size_t extra = 0; extra < 2; extra++)
    for (const pw_clue *clue = first; clue < end && pw_budget_left(budget) > 0; clue++)
      try_unit(trials, clue, 0, clue->length + extra, false);
  for (size_t size = 1; size < PW_MAX_CLUE; size++)
    for (const pw_clue *clue = first; clue < end && pw_budget_left(budget) > 0; clue++)
      for (int with_prefix = 0; size < clue->length && with_prefix < 2; with_prefix++)
        try_unit(trials, clue, clue->length - size, clue->length, with_prefix);
  pw_trials_run(trials);
}
