/* Decides the tests of one value together, by trying the values that could make a difference. */
#ifndef PW_PAGE_CHECK_SAMPLE_H
#define PW_PAGE_CHECK_SAMPLE_H

#include "page/atoms.h"
#include "page/check/values.h"

#include <stddef.h>

typedef struct pw_sample {
  unsigned type;      /* one PW_TYPE_ bit */
  pw_value_text text; /* of a string or a number, once pw_sample_text has been called */
  bool is_number;
  double number;
} pw_sample;

const char *pw_sample_text(pw_sample *sample);
/* The one value that an atom tests against constants, or NULL. */
const pw_page_node *pw_sample_subject(const pw_page_condition *atom);
/* Finds a value of `types` that gives these outcomes, all of which have the same subject. If it
 * `is_hostile` it must be an array or an attacker's text, which equals no constant. */
bool pw_sample_find(const pw_page_fact *outcomes, size_t count, unsigned types, bool is_hostile,
                    pw_sample *sample);

#endif
