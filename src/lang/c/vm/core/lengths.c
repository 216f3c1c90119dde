#include "lang/c/vm/core/lengths.h"

static bool is_chosen(const pw_c_chosen_lengths *lengths, const pw_path *path) {
  return lengths->plan.count && path->inputs->size && !path->inputs->items[0].values;
}

static uint32_t guided_length(const pw_c_chosen_lengths *lengths, const pw_case *guide,
                              unsigned choice) {
  size_t k = 0;
  while (lengths->plan.choices[k] != choice) k++;
  const pw_field *field = &guide->fields->items[k];
  return (uint32_t)(guide->parts[k].size / pw_field_unit(field) / field->step);
}

/* Unless the path has a guide the longest goes first, since it reaches the most code. */
bool pw_c_lengths_choose(pw_c_chosen_lengths *lengths, pw_path *path, pw_site site) {
  for (unsigned i = 0; is_chosen(lengths, path) && i < lengths->plan.count; i++) {
    uint32_t least = !i && lengths->plan.is_never_empty;
    uint32_t last = (uint32_t)path->inputs->size - least;
    uint32_t first = path->guide ? guided_length(lengths, path->guide, i + 1) - least : last;
    lengths->chosen[i] = least + pw_path_choose_from(path, site, last + 1, first);
    if (pw_path_ended(path)) return false;
    path->outcome.cells += lengths->chosen[i];
  }
  return true;
}

uint64_t pw_c_lengths_size(const pw_c_chosen_lengths *lengths, const pw_path *path) {
  return lengths->plan.sets_size && is_chosen(lengths, path) ? lengths->chosen[0]
                                                             : path->inputs->size;
}

size_t pw_c_lengths_count(const pw_c_chosen_lengths *lengths, const pw_path *path, size_t input) {
  size_t count = path->inputs->items[input].count, choice = lengths->plan.choices[input];
  if (!choice || !is_chosen(lengths, path)) return count;
  return count / path->inputs->size * lengths->chosen[choice - 1];
}

void pw_c_lengths_explain(const pw_c_chosen_lengths *lengths, const pw_path *path,
                          pw_witness *witness) {
  if (!is_chosen(lengths, path)) return;
  witness->inputs->size = pw_c_lengths_size(lengths, path);
  for (size_t k = 0; k < path->inputs->count; k++) {
    size_t choice = lengths->plan.choices[k];
    witness->inputs->items[k].count = pw_c_lengths_count(lengths, path, k);
    if (choice) witness->inputs->items[k].dimensions[0] = lengths->chosen[choice - 1];
  }
}
