#include "bugs/sampler.h"

#include "base/tunables.h"
#include "explore/target/variables.h"

static void learn_value(pw_sampler *self, pw_sampler_seed *seed, pw_executor *executor,
                        pw_term variable) {
  uint64_t bits = pw_solver_bits(executor->solver, variable);
  PW_PUSH(seed->values, bits);
  if (bits) PW_PUSH(self->draw.dictionary, bits);
}

void pw_sampler_learn(pw_sampler *sampler, pw_replayer *replayer) {
  pw_executor *executor = replayer->executor;
  const pw_inputs *inputs = executor->path.inputs;
  if (sampler->seeds.count == PW_TUNED(audit_most_seeds) ||
      pw_inputs_elements(inputs) + executor->fresh.count > PW_TUNED(audit_most_seed_values))
    return;
  pw_sampler_seed seed = {.entry = executor->path.entry};
  for (uint32_t group = 0; group < inputs->count; group++)
    for (uint32_t i = 0; i < inputs->items[group].count; i++)
      learn_value(sampler, &seed, executor,
                  pw_term_variable(executor->terms, inputs->items[group].sort, group, i));
  for (size_t i = 0; i < executor->fresh.count; i++)
    learn_value(sampler, &seed, executor, executor->fresh.items[i].variable);
  for (size_t i = 0; i < replayer->stack.count; i++) {
    const pw_question *question = &replayer->stack.items[i];
    if (question->kind == PW_QUESTION_CHOICE)
      PW_PUSH(seed.choices, (pw_sampled_choice){question->site, question->answer});
  }
  PW_PUSH(sampler->seeds, seed);
}

static uint64_t below(pw_sampler *self, uint64_t bound) {
  return pw_random_below(&self->draw.random, bound);
}

static bool follows_seed(pw_sampler *self) {
  return self->seed && below(self, self->mutation_odds);
}

/* The seed's value at this position, or NULL if another is to be drawn. */
static const uint64_t *inherit(pw_sampler *self, size_t position) {
  self->has_varied = true;
  return follows_seed(self) && position < self->seed->values.count
             ? &self->seed->values.items[position]
             : NULL;
}

static pw_answer assume(pw_strategy *strategy, pw_term condition) {
  return pw_solver_add(((pw_sampler *)strategy)->executor->solver, condition);
}

static pw_term concretize(pw_strategy *strategy, pw_site site, pw_term term) {
  (void)site;
  pw_sampler *self = (pw_sampler *)strategy;
  pw_executor *executor = self->executor;
  pw_term_view view = pw_term_open(executor->terms, term);
  bool is_fresh = view.op == PW_OP_VARIABLE && view.group == PW_MAX_INPUTS;
  pw_preference preference = is_fresh         ? executor->fresh.items[view.index].preference
                             : view.sort == 8 ? PW_PREFER_TEXT
                                              : PW_PREFER_SIGNED;
  const uint64_t *kept =
      inherit(self, is_fresh ? pw_inputs_elements(&self->inputs) + view.index : SIZE_MAX);
  for (unsigned i = 0; i < PW_TUNED(audit_draws_per_value); i++, kept = NULL) {
    uint64_t bits = kept ? *kept : pw_draw_value(&self->draw, view.sort, preference);
    pw_term value = pw_term_constant(executor->terms, view.sort, bits);
    if (assume(strategy, pw_variables_same(executor->terms, term, value)) == PW_SAT) return value;
  }
  pw_term value = pw_solver_value(executor->solver, term);
  assume(strategy, pw_variables_same(executor->terms, term, value));
  return value;
}

/* For what the target makes during a path and leaves symbolic, such as the answer of a stub. */
static bool branch(pw_strategy *strategy, pw_site site, pw_term condition) {
  return concretize(strategy, site, condition) == PW_TRUE;
}

static void check(pw_strategy *strategy, pw_site site, pw_term condition, pw_end fault) {
  if (!branch(strategy, site, condition))
    pw_path_end(&((pw_sampler *)strategy)->executor->path, fault, "%s", pw_end_name(fault));
}

static uint32_t choose(pw_strategy *strategy, pw_site site, uint32_t count, uint32_t first) {
  pw_sampler *self = (pw_sampler *)strategy;
  self->has_varied = true;
  if (self->seed && self->next_choice < self->seed->choices.count) {
    pw_sampled_choice made = self->seed->choices.items[self->next_choice];
    self->next_choice += made.site == site;
    if (made.site == site && made.answer < count && follows_seed(self)) return made.answer;
  }
  return below(self, PW_TUNED(audit_free_choices)) < self->choices++ ? first
                                                                     : (uint32_t)below(self, count);
}

static pw_term known(pw_strategy *strategy, pw_term term) {
  (void)strategy;
  return term;
}

/* Half of the runs mutate a seed, if the entry has any. */
static const pw_sampler_seed *pick_seed(pw_sampler *self, size_t entry) {
  const pw_sampler_seed *picked = NULL;
  if (self->draw.is_modest || below(self, 2)) return NULL;
  for (size_t i = 0, seen = 0; i < self->seeds.count; i++)
    if (self->seeds.items[i].entry == entry && !below(self, ++seen)) picked = &self->seeds.items[i];
  return picked;
}

static void fill_inputs(pw_sampler *self, const pw_inputs *shape) {
  pw_inputs_free(&self->inputs);
  self->inputs = *shape;
  pw_inputs_allocate(&self->inputs);
  size_t position = 0;
  for (size_t group = 0; group < shape->count; group++) {
    pw_input *input = &self->inputs.items[group];
    for (size_t i = 0; i < input->count; i++) {
      const uint64_t *kept = inherit(self, position++);
      input->values[i] = kept ? *kept : pw_draw_element(&self->draw, input);
    }
  }
  self->executor->effort += position;
}

/* A witness is read from the solver. */
static void pin_inputs(pw_sampler *self) {
  pw_terms *terms = self->executor->terms;
  for (uint32_t group = 0; group < self->inputs.count; group++) {
    const pw_input *input = &self->inputs.items[group];
    for (uint32_t i = 0; i < input->count; i++)
      assume(&self->strategy,
             pw_variables_same(terms, pw_term_variable(terms, input->sort, group, i),
                               pw_term_constant(terms, input->sort, input->values[i])));
  }
}

void pw_sampler_run(pw_sampler *sampler, pw_executor *executor, const pw_inputs *shape) {
  sampler->strategy = (pw_strategy){.branch = branch,
                                    .choose = choose,
                                    .concretize = concretize,
                                    .known = known,
                                    .assume = assume,
                                    .check = check,
                                    .reports_narrowing = true,
                                    .wants = PW_ALL_CAPABILITIES,
                                    .is_concrete = true};
  sampler->executor = executor;
  sampler->seed = pick_seed(sampler, executor->entry);
  if (sampler->seed) sampler->mutation_odds = 2 + below(sampler, sampler->seed->values.count + 1);
  sampler->next_choice = sampler->choices = 0;
  sampler->has_varied = false;
  fill_inputs(sampler, shape);
  pw_solver_reset(executor->solver);
  pw_executor_run(executor, &sampler->inputs, &sampler->strategy);
  if (executor->path.outcome.end != PW_END_RETURNED) pin_inputs(sampler);
  /* The values have been used, and a witness allocates its own. */
  executor->path.inputs = shape;
}

void pw_sampler_free(pw_sampler *sampler) {
  for (size_t i = 0; i < sampler->seeds.count; i++) {
    PW_RELEASE(sampler->seeds.items[i].values);
    PW_RELEASE(sampler->seeds.items[i].choices);
  }
  PW_RELEASE(sampler->seeds);
  PW_RELEASE(sampler->draw.dictionary);
  pw_inputs_free(&sampler->inputs);
}
