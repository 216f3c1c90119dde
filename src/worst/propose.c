#include "worst/propose.h"

#include "worst/generator/fit.h"
#include "worst/learn.h"
#include "worst/saved.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LARGEST_EXPLORED = 24 };

bool pw_propose_allows(const pw_study *study, const pw_recipe *recipe) {
  return study->options->method == PW_METHOD_AUTO || study->options->method == recipe->method;
}

static bool says_the_same(const pw_study *study, const pw_recipe *left, const pw_recipe *right) {
  if (left->method != right->method) return false;
  if (left->method == PW_METHOD_BASELINE)
    return left->baseline.kind == right->baseline.kind &&
           memcmp(left->baseline.constants, right->baseline.constants,
                  sizeof left->baseline.constants) == 0;
  if (left->method != PW_METHOD_GENERATOR) return false;
  pw_text first = {0}, second = {0};
  pw_recipe_describe(study, left, &first);
  pw_recipe_describe(study, right, &second);
  bool same = strcmp(pw_text_string(&first), pw_text_string(&second)) == 0;
  pw_text_free(&first);
  pw_text_free(&second);
  return same;
}

/* Takes the recipe. */
static void add(const pw_study *study, pw_proposals *proposals, pw_recipe recipe) {
  bool wanted = recipe.method == PW_METHOD_BASELINE || pw_propose_allows(study, &recipe);
  for (size_t i = 0; wanted && i < proposals->recipes.count; i++)
    wanted = !says_the_same(study, &proposals->recipes.items[i], &recipe);
  recipe.baseline.seed = study->options->seed;
  if (wanted)
    PW_PUSH(proposals->recipes, recipe);
  else
    pw_recipe_free(&recipe);
}

static void add_baseline(const pw_study *study, pw_proposals *proposals, pw_baseline baseline) {
  add(study, proposals, (pw_recipe){.method = PW_METHOD_BASELINE, .baseline = baseline});
}

static void add_policy(const pw_study *study, pw_proposals *proposals, const pw_policy *policy) {
  pw_recipe recipe = {.method = PW_METHOD_POLICY};
  pw_policy_copy(&recipe.policy, policy);
  add(study, proposals, recipe);
}

static void list_samples(const pw_study *study, const pw_series *series) {
  pw_cost_points *listed = &study->result->samples;
  for (size_t i = 0; i < series->samples.count; i++) {
    const pw_sample *sample = series->samples.items[i];
    size_t at = 0;
    while (at < listed->count && listed->items[at].size < sample->inputs.size) at++;
    if (at < listed->count && listed->items[at].size == sample->inputs.size) continue;
    PW_PUSH(*listed, (pw_cost_point){0});
    memmove(&listed->items[at + 1], &listed->items[at],
            (listed->count - 1 - at) * sizeof *listed->items);
    listed->items[at] =
        (pw_cost_point){sample->inputs.size, sample->cost, PW_NO_COST, sample->exhaustive};
  }
}

static void explore(pw_study *study, pw_proposals *proposals) {
  uint64_t size = study->options->size;
  pw_series *explored = proposals->explored;
  bool insists = study->options->method == PW_METHOD_EXHAUSTIVE;
  pw_samples_sweep(study, insists ? PW_MIN(size, LARGEST_EXPLORED) : LARGEST_EXPLORED, explored);
  if (insists && !pw_series_find(explored, size)) {
    pw_walk_limit(study->walker, pw_study_budget(study, 0.85, INFINITY), UINT64_MAX);
    if (!pw_samples_explore(study, size, true, explored))
      pw_warnings_add(study->options->warnings,
                      "not every path of size %" PRIu64 " could be run within the limits", size);
  }
  list_samples(study, explored);
  if (pw_series_find(explored, size))
    add(study, proposals, (pw_recipe){.method = PW_METHOD_EXHAUSTIVE, .explored = explored});
  else
    pw_error_set(&proposals->why_none, "no path of size %" PRIu64 " was run to its end", size);
  if (explored->samples.count)
    add_baseline(study, proposals, pw_baseline_like(&PW_LAST(explored->samples)->inputs));
}

/* The reason given for no model is that of the last series to fail. */
static void fit(pw_study *study, pw_proposals *proposals, pw_series *series) {
  pw_study_progress(study, "fitting a generator");
  pw_walk_limit(study->walker, pw_study_budget(study, 0.1, 1.5), UINT64_MAX);
  pw_recipe recipe = {.method = PW_METHOD_GENERATOR};
  pw_error why;
  if (pw_generator_fit(study, series, &recipe.generator, &why)) {
    list_samples(study, series);
    add(study, proposals, recipe);
  } else {
    pw_error_set(&proposals->why_none, "no generator model fits the worst path: %s", why.message);
  }
}

static void fit_guided(pw_study *study, pw_proposals *proposals, pw_policy *policy) {
  pw_series guided = {.policy = policy};
  fit(study, proposals, &guided);
  pw_series_free(&guided);
}

static void discover(pw_study *study, pw_proposals *proposals) {
  pw_method method = study->options->method;
  double start = pw_budget_now();
  pw_lessons lessons = {0};
  if (method != PW_METHOD_POLICY) explore(study, proposals);
  if (method != PW_METHOD_EXHAUSTIVE) {
    pw_learn_policies(study, &lessons);
    pw_error_set(&proposals->why_none, "no policy's path reached its end");
  }
  for (pw_style style = 0; style < PW_STYLES; style++)
    if (lessons.kept[style]) add_policy(study, proposals, &lessons.policies[style]);
  double explored = pw_budget_now();
  study->result->seconds.explore = explored - start;

  if (method == PW_METHOD_AUTO || method == PW_METHOD_GENERATOR) {
    for (int tie = 0; tie < PW_TIE_BREAKS; tie++) fit(study, proposals, &proposals->explored[tie]);
    for (pw_style style = 0; style < PW_STYLES; style++)
      if (lessons.kept[style]) fit_guided(study, proposals, &lessons.policies[style]);
  }
  study->result->seconds.model = pw_budget_now() - explored;
  pw_lessons_free(&lessons);
}

/* Sets `*reused` unless the saved recipes leave the method asked for without one for this size. */
static bool reuse(pw_study *study, const pw_inputs *inputs, pw_proposals *proposals, bool *reused,
                  pw_error *error) {
  pw_recipes saved = {0};
  bool read = pw_saved_read(study->options->learned, inputs, &saved, error);
  bool first = true;
  for (size_t i = 0; i < saved.count; i++) {
    pw_recipe *recipe = &saved.items[i];
    bool usable = read && (recipe->method != PW_METHOD_GENERATOR ||
                           pw_generator_covers(&recipe->generator, inputs->size));
    if (pw_propose_allows(study, recipe) && first) *reused = usable, first = false;
    if (usable)
      add(study, proposals, *recipe);
    else
      pw_recipe_free(recipe);
  }
  PW_RELEASE(saved);
  if (read && !*reused)
    pw_warnings_add(study->options->warnings, "what the earlier run learned does not serve this "
                                              "size and method, so it was learned again");
  return read;
}

bool pw_propose(pw_study *study, const pw_inputs *inputs, pw_proposals *proposals,
                pw_error *error) {
  bool reused = false;
  if (study->options->learned && !reuse(study, inputs, proposals, &reused, error)) return false;
  if (!reused) discover(study, proposals);
  for (pw_baseline_kind kind = 0; kind < PW_BASELINE_KINDS; kind++)
    add_baseline(study, proposals, (pw_baseline){.kind = kind});
  return true;
}

void pw_proposals_free(pw_proposals *proposals) {
  for (size_t i = 0; i < proposals->recipes.count; i++)
    pw_recipe_free(&proposals->recipes.items[i]);
  PW_RELEASE(proposals->recipes);
  for (int tie = 0; tie < PW_TIE_BREAKS; tie++) pw_series_free(&proposals->explored[tie]);
}
