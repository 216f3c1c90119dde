/* Random and boundary values for typed inputs. */
#ifndef PW_FUZZ_MUTATION_DRAW_H
#define PW_FUZZ_MUTATION_DRAW_H

#include "base/random.h"
#include "base/vector.h"
#include "explore/target/path.h"

typedef PW_VECTOR(uint64_t) pw_dictionary;

typedef struct pw_draw {
  pw_random random;
  /* Values from the solver's models, which lie at the edges of the program's comparisons. */
  pw_dictionary dictionary;
  uint64_t last;
  bool is_modest; /* numbers stay near 0 */
} pw_draw;

/* The bits of a constant of this sort, as pw_term_constant takes them. A float is never NaN. */
uint64_t pw_draw_value(pw_draw *draw, pw_sort sort, pw_preference preference);
/* Likewise an element of a declared input, within its range. */
uint64_t pw_draw_element(pw_draw *draw, const pw_input *input);

#endif
