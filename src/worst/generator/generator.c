#include "worst/generator/generator.h"

bool pw_generator_covers(const pw_generator *generator, uint64_t size) {
  return size % generator->period == generator->origin % generator->period;
}

/* Newton's forward formula, whose terms are all whole numbers. */
pw_nest pw_generator_nest(const pw_generator *generator, const pw_piece *piece, uint64_t size) {
  int64_t steps = (int64_t)(size / generator->period - generator->origin / generator->period);
  uint64_t pairs = (uint64_t)((pw_wide)steps * ((pw_wide)steps - 1) >> 1);
  const pw_nest *differences = piece->differences;
  pw_nest nest = differences[0];
  for (unsigned row = 0; row <= nest.depth; row++)
    for (unsigned column = 0; column < nest.width + nest.depth; column++)
      nest.rows[row][column] =
          (int64_t)((uint64_t)nest.rows[row][column] +
                    (uint64_t)steps * (uint64_t)differences[1].rows[row][column] +
                    pairs * (uint64_t)differences[2].rows[row][column]);
  return nest;
}

void pw_predicate_free(pw_predicate *predicate) {
  pw_template_free(&predicate->shape);
  PW_RELEASE(predicate->pieces);
}

void pw_generator_free(pw_generator *generator) {
  for (size_t i = 0; i < generator->predicates.count; i++)
    pw_predicate_free(&generator->predicates.items[i]);
  PW_RELEASE(generator->predicates);
}
