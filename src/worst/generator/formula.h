/* Sums of loop counters whose coefficients are polynomials in n, such as `n*i+j-1`. They are only
 * ever printed, so their arithmetic is floating-point. */
#ifndef PW_WORST_GENERATOR_FORMULA_H
#define PW_WORST_GENERATOR_FORMULA_H

#include "base/text.h"
#include "worst/generator/generator.h"

enum { PW_FORMULA_POWERS = 2 * PW_MAX_DEGREE + 1 };

/* terms[0][p] multiplies n^p, and terms[1 + k][p] multiplies n^p times counter k. */
typedef struct pw_formula {
  double terms[1 + PW_MAX_NEST_DEPTH][PW_FORMULA_POWERS];
} pw_formula;

/* A column of a piece, in counters that start at 0. */
pw_formula pw_formula_of_column(const pw_generator *generator, const pw_piece *piece,
                                unsigned column);
/* Adds `other` times `factor`. */
void pw_formula_add(pw_formula *formula, const pw_formula *other, double factor);
/* Replaces a counter with a formula. */
void pw_formula_substitute(pw_formula *formula, unsigned counter, const pw_formula *value);
/* The counter's coefficient; NaN if that depends on n. */
double pw_formula_coefficient(const pw_formula *formula, unsigned counter);
/* Whether it depends on neither n nor a counter. */
bool pw_formula_is_number(const pw_formula *formula);
char pw_formula_counter_name(unsigned counter);
void pw_formula_print(const pw_formula *formula, pw_text *text);

#endif
