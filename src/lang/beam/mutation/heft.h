/* How large and how complex a ground value is. */
#ifndef PW_LANG_BEAM_MUTATION_HEFT_H
#define PW_LANG_BEAM_MUTATION_HEFT_H

#include "lang/beam/value/atoms.h"

typedef struct pw_beam_heft {
  uint32_t cells;    /* its parts and bytes */
  double complexity; /* falls as numbers near 0, and text the letter a */
  double largest;    /* of its numbers and numerals, by magnitude */
  bool has_invalid_text;
} pw_beam_heft;

/* Of the values together. */
pw_beam_heft pw_beam_heft_of(pw_arena *heap, const pw_beam_atoms *atoms,
                             const pw_beam_value *values, size_t count);
/* Whether the first is strictly simpler. Valid text goes before size, and size before the rest. */
bool pw_beam_heft_is_less(pw_beam_heft left, pw_beam_heft right);

#endif
