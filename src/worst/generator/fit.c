#include "worst/generator/fit.h"

#include "base/tunables.h"
#include "worst/generator/describe.h"
#include "worst/generator/group.h"
#include "worst/generator/reduce.h"

#include <assert.h>
#include <inttypes.h>

enum { HELD_OUT = 2, FEWEST_SAMPLES = 2 + HELD_OUT, MOST_SAMPLES = 1 + PW_MAX_DEGREE + HELD_OUT };

/* Samples whose sizes are one period apart, largest first. */
typedef struct training_set {
  unsigned period;
  size_t count;
  pw_worst_sample *samples[MOST_SAMPLES];
  pw_template_points groups[MOST_SAMPLES];
  pw_template_list templates;
} training_set;

static bool collect_point(void *points, const int64_t *point) {
  pw_points_add(points, point);
  return true;
}

static bool reproduces(const pw_generator *generator, const pw_predicate *predicate, uint64_t size,
                       const pw_points *wanted) {
  pw_points made = {.width = predicate->shape.holes};
  uint64_t turns = PW_MAX_NEST_DEPTH * (wanted->count + PW_MAX_NESTS) * 2;
  bool finished = true;
  for (size_t i = 0; finished && i < predicate->pieces.count; i++) {
    pw_nest nest = pw_generator_nest(generator, &predicate->pieces.items[i], size);
    finished = pw_nest_each(&nest, &turns, collect_point, &made);
  }
  pw_points_sort(&made);
  bool same = finished && pw_points_equal(&made, wanted);
  pw_points_free(&made);
  return same;
}

/* The polynomial through one nest of each of `degree` + 1 covers, which run from the largest size
 * down. `behind` is how many periods the first of them lies below the origin. */
static bool interpolate(const pw_nests *covers, size_t nest, unsigned degree, uint64_t behind,
                        pw_piece *piece) {
  assert(degree >= 1 && degree <= PW_MAX_DEGREE);
  const pw_nest *top = &covers[0].items[nest];
  for (unsigned i = 0; i <= degree; i++)
    if (covers[i].items[nest].depth != top->depth) return false;
  for (unsigned i = 0; i <= PW_MAX_DEGREE; i++)
    piece->differences[i] = (pw_nest){.width = top->width, .depth = top->depth};
  for (unsigned row = 0; row <= top->depth; row++)
    for (unsigned column = 0; column < top->width + top->depth; column++) {
      uint64_t value = (uint64_t)top->rows[row][column],
               before = (uint64_t)covers[1].items[nest].rows[row][column];
      uint64_t bend =
          degree == 2 ? value - 2 * before + (uint64_t)covers[2].items[nest].rows[row][column] : 0;
      uint64_t slope = value - before + bend;
      for (uint64_t i = 0; i < behind; i++, slope += bend) value += slope;
      piece->differences[0].rows[row][column] = (int64_t)value;
      piece->differences[1].rows[row][column] = (int64_t)slope;
      piece->differences[2].rows[row][column] = (int64_t)bend;
    }
  return true;
}

static bool fit_covers(const training_set *seen, size_t number, const pw_nests *covers,
                       size_t first, unsigned degree, const pw_generator *generator,
                       pw_predicate *predicate) {
  predicate->pieces.count = 0;
  for (unsigned i = 1; i <= degree; i++)
    if (covers[first + i].count != covers[first].count) return false;
  for (size_t nest = 0; nest < covers[first].count; nest++) {
    pw_piece piece;
    if (!interpolate(covers + first, nest, degree, first, &piece)) return false;
    PW_PUSH(predicate->pieces, piece);
  }
  for (size_t i = 0; i < PW_MIN(seen->count, 1 + degree + HELD_OUT); i++)
    if (!reproduces(generator, predicate, seen->samples[i]->inputs.size,
                    &seen->groups[i].points[number]))
      return false;
  return true;
}

/* At one size two nests may merge by chance, so each run of neighbouring sizes is tried as the
 * basis of the interpolation. */
static bool fit_predicate(const training_set *seen, size_t number, const pw_generator *generator,
                          pw_predicate *predicate) {
  const unsigned reaches[] = {1, PW_TUNED(worst_nest_reach)};
  bool fits = false;
  for (size_t at = 0; !fits && at < PW_COUNT(reaches) && reaches[at]; at++) {
    pw_nests covers[MOST_SAMPLES] = {{0}};
    for (size_t i = 0; i < seen->count; i++)
      pw_nests_cover(&seen->groups[i].points[number], reaches[at], &covers[i]);
    for (unsigned degree = 1;
         !fits && degree <= PW_MAX_DEGREE && 1 + degree + HELD_OUT <= seen->count; degree++)
      for (size_t first = 0; !fits && first <= HELD_OUT; first++)
        fits = fit_covers(seen, number, covers, first, degree, generator, predicate);
    for (size_t i = 0; i < seen->count; i++) PW_RELEASE(covers[i]);
  }
  return fits;
}

static bool explain_misfit(const training_set *seen, const pw_template *shape, pw_error *why) {
  pw_text text = {0};
  pw_template_describe(shape, &seen->samples[0]->inputs, &text);
  pw_error_set(why,
               "at sizes %" PRIu64 " to %" PRIu64
               ", the constraints of the form %s follow no nested ranges with polynomial ends",
               seen->samples[seen->count - 1]->inputs.size, seen->samples[0]->inputs.size,
               pw_text_string(&text));
  pw_text_free(&text);
  return false;
}

static bool fit_samples(const pw_terms *terms, training_set *seen, bool naming,
                        pw_generator *generator, pw_error *why) {
  *generator = (pw_generator){.origin = seen->samples[0]->inputs.size, .period = seen->period};
  bool fits = true;
  for (size_t i = 0; fits && i < seen->count; i++)
    fits = pw_group_constraints(terms, seen->samples[i], naming, &seen->templates, &seen->groups[i],
                                why);
  for (size_t number = 0; number < seen->templates.count; number++) {
    pw_predicate predicate = {.shape = seen->templates.items[number]};
    fits = fits && (fit_predicate(seen, number, generator, &predicate) ||
                    explain_misfit(seen, &predicate.shape, why));
    if (fits && predicate.pieces.count)
      PW_PUSH(generator->predicates, predicate);
    else
      pw_predicate_free(&predicate);
  }
  PW_RELEASE(seen->templates);
  for (size_t i = 0; i < seen->count; i++) pw_group_free(&seen->groups[i]);
  if (!fits) pw_generator_free(generator);
  return fits;
}

static bool fit_sizes(pw_worst_context *context, pw_worst_series *series, uint64_t largest,
                      unsigned period, pw_generator *generator, pw_error *why) {
  training_set seen = {.period = period};
  pw_inputs inputs;
  uint64_t top = pw_worst_align_size(context, largest, period);
  if (!pw_worst_describe_inputs(context, top, &inputs) ||
      pw_inputs_elements(&inputs) > PW_TUNED(worst_sample_elements))
    return pw_error_set(why, "the samples would be too large");
  for (; seen.count < MOST_SAMPLES && top > seen.count * period; seen.count++) {
    pw_worst_sample *sample = pw_samples_get(context, series, top - seen.count * period);
    if (!sample) break;
    if (!pw_reduce_sample(context->executor, sample))
      return pw_error_set(why, "the limit on time or effort was reached");
    seen.samples[seen.count] = sample;
  }
  if (seen.count < FEWEST_SAMPLES)
    return pw_error_set(why, "a model needs the worst path at %d sizes, and there are %zu",
                        FEWEST_SAMPLES, seen.count);
  pw_error unused;
  return fit_samples(context->executor->terms, &seen, false, generator, why) ||
         (PW_TUNED(worst_name_values) &&
          fit_samples(context->executor->terms, &seen, true, generator, &unused));
}

bool pw_generator_fit(pw_worst_context *context, pw_worst_series *series, pw_generator *generator,
                      pw_error *why) {
  /* A policy can sample any size. Larger ones come first, since they are past more special cases.
   */
  const uint64_t smallest_guided[] = {PW_TUNED(worst_guided_size),
                                      PW_TUNED(worst_guided_fallback_size)};
  pw_error later;
  for (size_t attempt = 0; attempt < (series->policy && smallest_guided[1] ? 2U : 1U); attempt++)
    for (unsigned period = 1; period <= PW_TUNED(worst_longest_period); period++) {
      uint64_t largest = series->policy
                             ? smallest_guided[attempt] + (uint64_t)MOST_SAMPLES * period - 1
                         : series->samples.count ? PW_LAST(series->samples)->inputs.size
                                                 : 0;
      if (fit_sizes(context, series, largest, period, generator,
                    attempt == 0 && period == 1 ? why : &later))
        return true;
      if (pw_budget_left(&context->executor->budget) <= 0) return false;
    }
  return false;
}
