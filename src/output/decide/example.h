/* The theory of one value that is tested against constants. It is decided by small-model search:
 * only a few plain values and the neighbours of the constants can make a difference. */
#ifndef PW_OUTPUT_DECIDE_EXAMPLE_H
#define PW_OUTPUT_DECIDE_EXAMPLE_H

#include "page/atoms.h"
#include "page/operands.h"

#include <stddef.h>

/* A concrete value. */
typedef struct pw_example {
  unsigned type;         /* one PW_TYPE_ bit */
  pw_page_constant text; /* of a string or a number, once pw_example_text has been called */
  bool is_number;
  double number;
} pw_example;

const char *pw_example_text(pw_example *example);
/* The one value that an atom tests against constants, or NULL. */
const pw_page_node *pw_example_subject(const pw_page_condition *atom);
/* Finds a value of `types` that gives these outcomes, all of which have the same subject. If it
 * `is_attacked` it must be an array or an attacker's text, which equals no constant. */
bool pw_example_find(const pw_page_fact *outcomes, size_t count, unsigned types, bool is_attacked,
                     pw_example *example);

#endif
