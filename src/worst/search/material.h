/* What mutations insert: the ends of clues, the constants near which the parent's run came, and
 * plain characters and numbers. */
#ifndef PW_WORST_SEARCH_MATERIAL_H
#define PW_WORST_SEARCH_MATERIAL_H

#include "base/random.h"
#include "worst/search/clues.h"

typedef struct pw_material {
  pw_random random;
  pw_clues clues; /* at least one */
  pw_packed_sets suggested;
  pw_tokens tokens; /* picked for the parent */
} pw_material;

static inline size_t pw_material_below(pw_material *material, size_t bound) {
  return bound ? pw_random_below(&material->random, bound) : 0;
}

/* Replaces the segment with one or more plain elements for this input. */
void pw_material_pick(pw_material *material, const pw_input *input, pw_segment *segment);
/* An element for this input that counts the repetitions. */
pw_element pw_material_counter(pw_material *material, const pw_input *input);

#endif
