#include "lang/c/discovery.h"

#include "base/random.h"
#include "base/tunables.h"
#include "explore/executor/executor.h"
#include "explore/target/variables.h"
#include "lang/c/vm/primitives/streams.h"

#include <inttypes.h>
#include <string.h>

/* Follows the solver's model, once it has steered as many branches as it may. */
typedef struct follower {
  pw_strategy strategy;
  pw_executor *executor;
  pw_random random;
  unsigned steered; /* how many more branches it may steer */
  unsigned bias;    /* a steered branch is taken this many times in c_discovery_biases */
} follower;

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return pw_solver_add(((follower *)strategy)->executor->solver, condition);
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  (void)site;
  pw_executor *executor = ((follower *)strategy)->executor;
  pw_term value = pw_solver_value(executor->solver, term);
  assume(strategy, pw_variables_same(executor->terms, term, value));
  return value;
}

static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  (void)site;
  follower *self = (follower *)strategy;
  pw_executor *executor = self->executor;
  if (self->steered) {
    self->steered--;
    bool wanted = pw_random_below(&self->random, PW_TUNED(c_discovery_biases)) < self->bias;
    assume(strategy, wanted ? condition : pw_term_not(executor->terms, condition));
  }
  bool holds = pw_solver_value(executor->solver, condition) == PW_TRUE;
  assume(strategy, holds ? condition : pw_term_not(executor->terms, condition));
  return holds;
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  (void)strategy, (void)site, (void)count;
  return first;
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  (void)strategy;
  return term;
}

/* Runs a path, and keeps the longest stream of each name. */
static void discover_path(follower *self, const pw_inputs *inputs, pw_arena *arena,
                          pw_inputs *found) {
  if (!pw_executor_start(self->executor, inputs)) return;
  pw_executor_run(self->executor, inputs, &self->strategy);
  pw_inputs made = {0};
  pw_c_streams_describe((pw_c_machine *)self->executor->machine, arena, &made);
  for (const pw_input *input = made.items; input < made.items + made.count; input++) {
    size_t k = 0;
    while (k < found->count && strcmp(found->items[k].name, input->name) != 0) k++;
    if (k < found->count && found->items[k].count < input->count) found->items[k] = *input;
    if (k == found->count && k + inputs->count + 1 < PW_MAX_INPUTS)
      found->items[found->count++] = *input;
  }
}

static bool discover_size(const pw_target *target, const pw_budget *budget, uint64_t size,
                          pw_arena *arena, pw_inputs *found, pw_error *error) {
  pw_inputs inputs;
  if (!target->describe(target, size, &inputs, error)) return false;
  pw_solver_options options = {.budget = *budget,
                               .query_seconds = PW_TUNED(c_discovery_query_seconds)};
  follower self = {{.branch = branch,
                    .choose = choose,
                    .concretize = concretize,
                    .known = known,
                    .assume = assume},
                   .executor = pw_executor_new(target, &options)};
  pw_executor_limit(self.executor, *budget, PW_TUNED(c_discovery_effort));
  discover_path(&self, &inputs, arena, found);
  pw_executor_limit(self.executor, *budget, PW_TUNED(c_discovery_further_effort));
  pw_solver_settings(self.executor->solver)->query_seconds =
      PW_TUNED(c_discovery_further_query_seconds);
  for (; self.bias <= PW_TUNED(c_discovery_biases) &&
         self.executor->effort < self.executor->effort_limit;
       self.bias++) {
    self.steered = PW_TUNED(c_discovery_branches);
    discover_path(&self, &inputs, arena, found);
  }
  pw_executor_free(self.executor);
  return true;
}

bool pw_c_discovery_run(const pw_target *target, const pw_budget *budget, pw_c_discovery *discovery,
                        pw_error *error) {
  /* `describe` must not see what was found at the small size while the large one runs. */
  pw_inputs small = {0}, large = {0};
  if (!discover_size(target, budget, PW_TUNED(c_discovery_size), &discovery->arena, &small,
                     error) ||
      !discover_size(target, budget, 2 * PW_TUNED(c_discovery_size), &discovery->arena, &large,
                     error))
    return false;
  discovery->small = small;
  discovery->large = large;
  return true;
}

static int64_t count_at(const pw_c_discovery *discovery, const pw_input *input, uint64_t size) {
  if (input->is_text) return (int64_t)size;
  int64_t count = (int64_t)input->count, growth = 0;
  for (size_t k = 0; k < discovery->small.count; k++)
    if (!strcmp(discovery->small.items[k].name, input->name))
      growth = count - (int64_t)discovery->small.items[k].count;
  return PW_MAX(0, count + growth * ((int64_t)size - 2 * PW_TUNED(c_discovery_size)) /
                               PW_TUNED(c_discovery_size));
}

bool pw_c_discovery_describe(const pw_c_discovery *discovery, pw_inputs *inputs, pw_error *error) {
  for (size_t k = 0; k < discovery->large.count; k++) {
    pw_input input = discovery->large.items[k];
    int64_t count = count_at(discovery, &input, inputs->size);
    if (count + (int64_t)pw_inputs_elements(inputs) > PW_MAX_ELEMENTS)
      return pw_error_set(error, "at n = %" PRIu64 " the input %s passes the limit of %d elements",
                          inputs->size, input.name, PW_MAX_ELEMENTS);
    input.count = input.dimensions[0] = (uint32_t)count;
    if (count != 1) input.rank = 1;
    input.bounded = input.terminated;
    input.low = 1;
    input.high = UINT8_MAX;
    inputs->items[inputs->count++] = input;
  }
  return true;
}
