#include "worst/race/sizes.h"

#include "base/tunables.h"

#include <assert.h>
#include <math.h>

/* It takes this many sizes to fit a growth. */
enum { FEWEST_TO_FIT = 3 };

void pw_sizes_begin(pw_race_sizes *sizes, uint64_t size) {
  assert(size > 0 && size >= sizes->last.size);
  sizes->before = sizes->last;
  sizes->last = (pw_size_step){.size = size};
}

void pw_sizes_add_run(pw_race_sizes *sizes, uint64_t steps, uint64_t cost) {
  assert(steps > 0);
  sizes->count += !sizes->last.steps;
  sizes->last.steps = PW_MAX(sizes->last.steps, steps);
  sizes->last.cost = PW_MAX(sizes->last.cost, cost);
}

/* How many times the last size's steps another size should take. Steps are counted in large units,
 * so the cost may show a steep rise before they do. */
static double forecast_factor(const pw_race_sizes *sizes, uint64_t size) {
  const pw_size_step *last = &sizes->last, *before = &sizes->before;
  double noise = PW_TUNED(worst_race_step_noise);
  double rise =
      PW_MAX(((double)last->steps + noise) / ((double)before->steps + noise),
             (double)last->cost / ((double)before->cost + PW_TUNED(worst_race_cost_noise)));
  double degree = log(rise) / log((double)last->size / (double)before->size);
  if (degree > PW_TUNED(worst_race_steep_degree))
    return pow(rise, (double)(size - last->size) / (double)(last->size - before->size));
  return pow((double)size / (double)last->size, PW_MAX(degree, 0));
}

static bool is_affordable(const pw_race_sizes *sizes, const pw_worst_context *context,
                          uint64_t size) {
  pw_inputs inputs;
  if (sizes->count >= FEWEST_TO_FIT && pw_worst_describe_inputs(context, size, &inputs) &&
      pw_inputs_elements(&inputs) > PW_TUNED(worst_race_elements))
    return false;
  if (!sizes->before.steps) return true;
  double factor = forecast_factor(sizes, size);
  double steps = ((double)sizes->last.steps + PW_TUNED(worst_race_step_noise)) * factor;
  /* A program that takes many steps to start up, and few more, must still get a curve. */
  return steps <= PW_TUNED(worst_race_steps) || (factor < PW_TUNED(worst_race_flat_factor) &&
                                                 sizes->count < PW_TUNED(worst_race_fewest_sizes));
}

/* While the curve is short, a size that is too costly is replaced by a nearer one. */
uint64_t pw_sizes_choose_next(const pw_race_sizes *sizes, const pw_worst_context *context) {
  uint64_t size = sizes->last.size, wanted = context->options->size, goal = 2 * size;
  if (size >= PW_MAX(wanted, PW_TUNED(worst_race_growth_size))) return 0;
  if (size < wanted)
    for (goal = wanted; goal / 2 >= PW_MAX(size + size / 2 + 1, PW_TUNED(worst_race_first_size));)
      goal /= 2;
  for (uint64_t step = PW_MAX(goal - size, 1); step; step /= 2) {
    uint64_t next =
        pw_worst_align_size(context, size + PW_MAX(step, size ? sizes->period : 1), sizes->period);
    if (is_affordable(sizes, context, next)) return next;
    if (sizes->count >= PW_TUNED(worst_race_fewest_sizes)) break;
  }
  return 0;
}
