/* A generator gives the worst path's condition at any size: for each template, loop nests whose
 * numbers are polynomials in n. The method is that of XSTRESSOR (ICST 2019). The steps are in
 * reduce.h, group.h, nest.h, fit.h and predict.h, in that order. */
#ifndef PW_WORST_GENERATOR_GENERATOR_H
#define PW_WORST_GENERATOR_GENERATOR_H

#include "worst/generator/nest.h"

enum { PW_MAX_DEGREE = 2, PW_MAX_PERIOD = 8 };

/* A nest at the generator's origin, and its first and second forward differences over sizes. */
typedef struct pw_piece {
  pw_nest differences[1 + PW_MAX_DEGREE];
} pw_piece;

typedef struct pw_predicate {
  pw_template shape;
  PW_VECTOR(pw_piece) pieces;
} pw_predicate;

/* Holds at the sizes origin + k * period. A period above 1 is how n / 2 becomes a polynomial. */
typedef struct pw_generator {
  uint64_t origin;
  unsigned period;
  PW_VECTOR(pw_predicate) predicates;
} pw_generator;

bool pw_generator_covers(const pw_generator *generator, uint64_t size);
/* The piece's nest at a size that the generator covers. */
pw_nest pw_generator_nest(const pw_generator *generator, const pw_piece *piece, uint64_t size);
void pw_predicate_free(pw_predicate *predicate);
void pw_generator_free(pw_generator *generator);

#endif
