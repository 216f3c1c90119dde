#include "worst/generator/nest.h"

#include "base/map.h"

#include <assert.h>
#include <string.h>

void pw_points_add(pw_points *points, const int64_t *point) {
  assert(points->width <= PW_MAX_COLUMNS);
  PW_RESERVE(points->values, points->values.count + 1);
  for (unsigned i = 0; i < points->width; i++) PW_PUSH(points->values, point[i]);
  points->count++;
}

static int compare(const int64_t *left, const int64_t *right, unsigned width) {
  for (unsigned i = 0; i < width; i++)
    if (left[i] != right[i]) return left[i] < right[i] ? -1 : 1;
  return 0;
}

typedef struct reference {
  const int64_t *point;
  unsigned width;
} reference;

static int compare_references(const void *left, const void *right) {
  const reference *first = left, *second = right;
  return compare(first->point, second->point, first->width);
}

void pw_points_sort(pw_points *points) {
  reference *order = pw_memory_new(points->count, sizeof *order);
  for (size_t i = 0; i < points->count; i++)
    order[i] = (reference){pw_points_at(points, i), points->width};
  qsort(order, points->count, sizeof *order, compare_references);
  pw_points sorted = {.width = points->width};
  for (size_t i = 0; i < points->count; i++)
    if (!i || compare_references(&order[i - 1], &order[i])) pw_points_add(&sorted, order[i].point);
  free(order);
  pw_points_free(points);
  *points = sorted;
}

bool pw_points_equal(const pw_points *left, const pw_points *right) {
  if (left->count != right->count) return false;
  for (size_t i = 0; i < left->count; i++)
    if (compare(pw_points_at(left, i), pw_points_at(right, i), left->width)) return false;
  return true;
}

void pw_points_free(pw_points *points) {
  PW_RELEASE(points->values);
  points->count = 0;
}

/* sum = left + sign * right */
static void combine(int64_t *sum, const int64_t *left, int sign, const int64_t *right,
                    unsigned width) {
  for (unsigned i = 0; i < width; i++)
    sum[i] = (int64_t)((uint64_t)left[i] + (uint64_t)sign * (uint64_t)right[i]);
}

static size_t find(const pw_points *points, const int64_t *point) {
  size_t low = 0, high = points->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    int order = compare(pw_points_at(points, middle), point, points->width);
    if (!order) return middle;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return SIZE_MAX;
}

/* The difference that occurs most often between nearby points, and the least such. One that occurs
 * only once is no evidence of a loop. */
static bool commonest_step(const pw_points *points, unsigned reach, int64_t *best) {
  unsigned width = points->width;
  pw_map counts = {0};
  uint64_t most = 0;
  for (size_t i = 0; i < points->count; i++)
    for (size_t j = i + 1; j < points->count && j <= i + reach; j++) {
      int64_t step[PW_MAX_COLUMNS];
      combine(step, pw_points_at(points, j), -1, pw_points_at(points, i), width);
      uint64_t count = ++*pw_map_at(&counts, pw_hash_bytes(step, width * sizeof *step));
      if (count < most || (count == most && compare(step, best, width) >= 0)) continue;
      most = count;
      memcpy(best, step, width * sizeof *step);
    }
  pw_map_free(&counts);
  return most > 1;
}

/* Each run of points along the step becomes one point: its start, then its length. A lone point is
 * a run of one, so the short rows at the tip of a triangle stay in line with the others. */
static pw_points fold_runs(const pw_points *points, const int64_t *step) {
  unsigned width = points->width;
  pw_points runs = {.width = width + 1};
  bool *taken = pw_memory_new(points->count, sizeof *taken);
  for (size_t first = 0; first < points->count; first++) {
    int64_t run[PW_MAX_COLUMNS] = {0}, next[PW_MAX_COLUMNS];
    memcpy(run, pw_points_at(points, first), width * sizeof *run);
    for (size_t at = first; at != SIZE_MAX && !taken[at]; at = find(points, next)) {
      taken[at] = true;
      run[width]++;
      combine(next, pw_points_at(points, at), 1, step, width);
    }
    if (run[width]) pw_points_add(&runs, run);
  }
  free(taken);
  return runs;
}

/* The nest for a point that has been folded along `steps`, innermost first. Loops that always make
 * one turn are left out. */
static pw_nest unfold(const int64_t *folded, unsigned width, int64_t steps[][PW_MAX_COLUMNS],
                      unsigned folds) {
  unsigned loops[PW_MAX_NEST_DEPTH];
  pw_nest nest = {.width = width};
  for (unsigned fold = folds; fold-- > 0;) {
    bool turns = folded[width + fold] != 1;
    for (unsigned outer = 0; outer < nest.depth; outer++)
      turns |= steps[loops[outer]][width + fold] != 0;
    if (turns) loops[nest.depth++] = fold;
  }
  for (unsigned row = 0; row <= nest.depth; row++) {
    const int64_t *source = row ? steps[loops[row - 1]] : folded;
    memcpy(nest.rows[row], source, width * sizeof *source);
    for (unsigned loop = row; loop < nest.depth; loop++)
      nest.rows[row][width + loop] = source[width + loops[loop]];
  }
  return nest;
}

bool pw_nests_cover(const pw_points *points, unsigned reach, pw_nests *nests) {
  int64_t steps[PW_MAX_NEST_DEPTH][PW_MAX_COLUMNS] = {{0}};
  pw_points folded = *points;
  unsigned folds = 0;
  for (; folds < PW_MAX_NEST_DEPTH && commonest_step(&folded, reach, steps[folds]); folds++) {
    pw_points runs = fold_runs(&folded, steps[folds]);
    if (folds) pw_points_free(&folded);
    folded = runs;
  }
  bool few = folded.count <= PW_MAX_NESTS;
  for (size_t i = 0; few && i < folded.count; i++)
    PW_PUSH(*nests, unfold(pw_points_at(&folded, i), points->width, steps, folds));
  if (folds) pw_points_free(&folded);
  return few;
}

typedef struct walk {
  const pw_nest *nest;
  uint64_t turns;
  bool (*visit)(void *context, const int64_t *point);
  void *context;
} walk;

static bool run_loop(walk *self, unsigned loop, const int64_t *start) {
  const pw_nest *nest = self->nest;
  if (loop == nest->depth) return self->visit(self->context, start);
  int64_t turns = start[nest->width + loop], current[PW_MAX_COLUMNS];
  if (turns <= 0) return true;
  if ((uint64_t)turns > self->turns) return false;
  self->turns -= (uint64_t)turns;
  memcpy(current, start, sizeof current);
  for (; turns > 0; turns--) {
    if (!run_loop(self, loop + 1, current)) return false;
    combine(current, current, 1, nest->rows[1 + loop], nest->width + nest->depth);
  }
  return true;
}

bool pw_nest_each(const pw_nest *nest, uint64_t *turns,
                  bool (*visit)(void *context, const int64_t *point), void *context) {
  walk self = {nest, *turns, visit, context};
  bool finished = run_loop(&self, 0, nest->rows[0]);
  *turns = self.turns;
  return finished;
}
