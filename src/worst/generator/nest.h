/* Sets of integer points, and the loop nests that generate them. Nests are found greedily: the
 * points are run-length encoded along their commonest difference, and the runs likewise.
 *
 * The loops are recovered from the points and not from the program, so recursion, library calls and
 * the order of the constraints make no difference. Arithmetic wraps around at 64 bits. */
#ifndef PW_WORST_GENERATOR_NEST_H
#define PW_WORST_GENERATOR_NEST_H

#include "worst/generator/template.h"

enum {
  PW_MAX_NEST_DEPTH = 6,
  PW_MAX_COLUMNS = PW_MAX_HOLES + PW_MAX_NEST_DEPTH,
  PW_MAX_NESTS = 32
};

/* Zeroed, with `width` set, is empty. */
typedef struct pw_points {
  unsigned width;
  size_t count;
  PW_VECTOR(int64_t) values;
} pw_points;

static inline int64_t *pw_points_at(const pw_points *points, size_t index) {
  return points->values.items + index * points->width;
}

void pw_points_add(pw_points *points, const int64_t *point);
/* Sorts the points by their first coordinate, then their second..., and drops repeats. */
void pw_points_sort(pw_points *points);
bool pw_points_equal(const pw_points *left, const pw_points *right);
void pw_points_free(pw_points *points);

/* Row 0 is the first point, followed by the number of turns of each loop, outermost first. Row 1 +
 * k is what one turn of loop k adds to all of those, so an inner loop may lengthen as an outer
 * turns. */
typedef struct pw_nest {
  unsigned width, depth;
  int64_t rows[1 + PW_MAX_NEST_DEPTH][PW_MAX_COLUMNS];
} pw_nest;

typedef PW_VECTOR(pw_nest) pw_nests;

/* Appends nests that together generate exactly the sorted points, with steps that span at most
 * `reach` points. False if that takes more than PW_MAX_NESTS. */
bool pw_nests_cover(const pw_points *points, unsigned reach, pw_nests *nests);
/* Calls `visit` on each point, until it returns false. Each turn of any loop uses up one of
 * `*turns`. False if it stopped early. */
bool pw_nest_each(const pw_nest *nest, uint64_t *turns,
                  bool (*visit)(void *context, const int64_t *point), void *context);

#endif
