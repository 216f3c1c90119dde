/* The race, with fake methods on a fake program whose cost is a polynomial in n. */
#include "support/test.h"
#include "worst/race/race.h"

#include <math.h>

/* The program's input is the two coefficients. It fails if both are 0. */
enum { LINEAR, QUADRATIC, COEFFICIENTS, STEPS_PER_POLL = 50000 };

static bool describe(const pw_target *target, uint64_t size, pw_inputs *inputs, pw_error *error) {
  (void)target, (void)error;
  *inputs = (pw_inputs){.size = size, .count = 1};
  inputs->items[0] = (pw_input){
      .name = "c", .sort = 64, .rank = 1, .dimensions = {COEFFICIENTS}, .count = COEFFICIENTS};
  return true;
}

static pw_machine *new_machine(const pw_target *target, pw_terms *terms) {
  (void)target, (void)terms;
  return NULL;
}

static void free_machine(pw_machine *machine) { (void)machine; }

static void run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  (void)machine, (void)profile;
  const uint64_t *coefficients = path->inputs->items[0].values, n = path->inputs->size;
  uint64_t cost = coefficients[LINEAR] * n + coefficients[QUADRATIC] * n * n;
  for (uint64_t done = STEPS_PER_POLL; done <= cost && !pw_path_ended(path);
       done += STEPS_PER_POLL) {
    path->outcome.cost = done;
    pw_path_poll(path);
  }
  if (pw_path_ended(path)) return;
  path->outcome.cost = cost;
  pw_path_end(path, cost ? PW_END_RETURNED : PW_END_ABORT, "%s", cost ? "" : "nothing to do");
}

/* The state of a fake recipe. */
typedef struct fake {
  uint64_t linear, quadratic;
  double effort, effort_degree; /* making an input takes effort * n^effort_degree */
  uint64_t fails_from;          /* the least size that it cannot make, or 0 */
  unsigned period;
  uint64_t largest_tried;
} fake;

static bool make(pw_worst_context *context, void *state, pw_attempt *attempt) {
  fake *self = state;
  uint64_t size = attempt->inputs.size;
  self->largest_tried = PW_MAX(self->largest_tried, size);
  context->solver_counts.effort +=
      (uint64_t)(self->effort * pow((double)size, self->effort_degree));
  if (pw_budget_left(&attempt->budget) <= 0) return pw_error_set(&attempt->failure.why, "too slow");
  if (self->fails_from && size >= self->fails_from)
    return pw_error_set(&attempt->failure.why, "too large");
  pw_inputs_allocate(&attempt->inputs);
  attempt->inputs.items[0].values[LINEAR] = self->linear;
  attempt->inputs.items[0].values[QUADRATIC] = self->quadratic;
  return true;
}

static unsigned period(const void *state) { return PW_MAX(((const fake *)state)->period, 1); }

static const pw_method predicting = {.name = "predicting",
                                     .making = PW_MAKING_SOLVES,
                                     .is_closed_form = true,
                                     .state_size = sizeof(fake),
                                     .make = make,
                                     .period = period};
static const pw_method executing = {
    .name = "executing", .making = PW_MAKING_EXECUTES, .state_size = sizeof(fake), .make = make};
static const pw_method filling = {
    .name = "filling", .making = PW_MAKING_FILLS, .state_size = sizeof(fake), .make = make};

typedef struct track {
  pw_target target;
  pw_worst_options options;
  pw_ledger ledger;
  pw_worst_context context;
  pw_proposals proposals;
  pw_candidates candidates;
} track;

static void open_track(track *self, uint64_t size) {
  *self = (track){.target = {.describe = describe,
                             .new_machine = new_machine,
                             .free_machine = free_machine,
                             .run = run},
                  .options = {.size = size, .top = 1, .budget = pw_budget_start(1e9, 0)}};
  self->context = (pw_worst_context){
      .target = &self->target, .options = &self->options, .ledger = &self->ledger};
  pw_worst_open_context(&self->context, NULL);
}

static const fake *enter(track *self, const pw_method *method, fake state) {
  pw_proposals_add(&self->proposals, method, &state);
  return PW_LAST(self->proposals.recipes).state;
}

/* Gives the candidates, best first. */
static const pw_candidate *race(track *self) {
  pw_race_run(&self->context, &self->proposals.recipes, &self->candidates);
  assert_int_equal(self->candidates.count, self->proposals.recipes.count);
  return self->candidates.items;
}

static void close_track(track *self) {
  pw_worst_close_context(&self->context);
  pw_candidates_free(&self->candidates);
  pw_proposals_free(&self->proposals);
  pw_ledger_free(&self->ledger);
}

TEST(the_costliest_at_the_last_size_wins) {
  track self;
  open_track(&self, 1000);
  enter(&self, &predicting, (fake){.linear = 250});
  const fake *late = enter(&self, &filling, (fake){.quadratic = 1});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[0].recipe->state, late);
  assert_int_equal(order[0].cost, 1000000);
  assert_true(order[0].score == 1 && order[1].score == 0.25);
  const uint64_t halvings[] = {7, 15, 31, 62, 125, 250, 500, 1000};
  assert_int_equal(order[0].curve.count, PW_COUNT(halvings));
  for (size_t i = 0; i < PW_COUNT(halvings); i++)
    assert_int_equal(order[0].curve.items[i].size, halvings[i]);
  assert_int_equal(pw_ledger_count(&self.ledger), 0);
  close_track(&self);
}

TEST(the_race_ends_before_a_size_that_takes_too_many_steps) {
  track self;
  open_track(&self, 1 << 20);
  enter(&self, &filling, (fake){.quadratic = 1});
  const pw_candidate *order = race(&self);
  assert_int_equal(order->size, 2048);
  assert_true(pw_candidate_forecast(order, 1 << 20) == 0x1p40);
  close_track(&self);
}

TEST(a_small_size_is_passed_to_show_growth_but_decides_the_order) {
  track self;
  open_track(&self, 16);
  enter(&self, &filling, (fake){.quadratic = 1});
  const fake *early = enter(&self, &filling, (fake){.linear = 32});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[0].recipe->state, early);
  assert_int_equal(order[0].size, 16);
  assert_int_equal(PW_LAST(order[0].curve).size, 512);
  close_track(&self);
}

TEST(a_tie_goes_to_the_earlier_method) {
  track self;
  open_track(&self, 1000);
  enter(&self, &predicting, (fake){.linear = 10000});
  enter(&self, &filling, (fake){.linear = 10001});
  assert_ptr_equal(race(&self)->recipe->method, &predicting);
  close_track(&self);
}

TEST(an_input_that_is_slow_to_make_is_retired_and_loses_a_tie) {
  track self;
  open_track(&self, 1024);
  const fake *slow =
      enter(&self, &executing, (fake){.quadratic = 1, .effort = 1e4, .effort_degree = 2});
  enter(&self, &filling, (fake){.quadratic = 1});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[1].recipe->state, slow);
  assert_true(order[1].is_slow);
  assert_int_equal(slow->largest_tried, 128);
  assert_true(order[1].score == 1);
  assert_true(pw_candidate_forecast_making(&order[1], 1024) >= 1e4 * 1024 * 1024 - 1);
  assert_false(pw_ledger_has_gap(&self.ledger, PW_GAP_TIME));
  close_track(&self);
}

TEST(a_slow_leader_keeps_its_lead_by_its_forecast) {
  track self;
  open_track(&self, 1024);
  const fake *slow =
      enter(&self, &executing, (fake){.quadratic = 1, .effort = 1e4, .effort_degree = 2});
  enter(&self, &filling, (fake){.linear = 64});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[0].recipe->state, slow);
  assert_int_equal(order[0].size, 128);
  assert_true(order[1].score == 1.0 / 16);
  close_track(&self);
}

TEST(one_that_is_behind_is_retired_only_if_its_inputs_take_effort) {
  track self;
  open_track(&self, 1024);
  const fake *costly = enter(&self, &predicting, (fake){.linear = 1, .effort = 2e7});
  const fake *cheap = enter(&self, &filling, (fake){.linear = 1});
  enter(&self, &filling, (fake){.quadratic = 1});
  race(&self);
  assert_int_equal(costly->largest_tried, 128);
  assert_int_equal(cheap->largest_tried, 1024);
  close_track(&self);
}

TEST(an_execution_sits_out_while_a_prediction_costs_the_same) {
  for (uint64_t fails_from = 0; fails_from <= 512; fails_from += 512) {
    track self;
    open_track(&self, 1024);
    enter(&self, &predicting, (fake){.quadratic = 1, .fails_from = fails_from});
    const fake *same = enter(&self, &executing, (fake){.quadratic = 1});
    const pw_candidate *order = race(&self);
    assert_ptr_equal(order[0].recipe->method, fails_from ? &executing : &predicting);
    assert_int_equal(same->largest_tried, fails_from ? 1024 : 64);
    assert_int_equal(order[0].cost, 1024 * 1024);
    close_track(&self);
  }
}

TEST(those_that_fail_come_last_and_say_why) {
  track self;
  open_track(&self, 1000);
  enter(&self, &predicting, (fake){.quadratic = 9, .fails_from = 600});
  enter(&self, &executing, (fake){0});
  enter(&self, &filling, (fake){.linear = 1});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[0].recipe->method, &filling);
  assert_true(order[1].score < 0 && order[2].score < 0);
  assert_string_equal(order[1].failure.why.message, "too large");
  assert_string_equal(order[2].failure.why.message, "the program fails: nothing to do");
  close_track(&self);
}

TEST(a_run_that_is_cut_off_leads_and_ends_the_race) {
  track self;
  open_track(&self, 1024);
  enter(&self, &filling, (fake){.linear = 1});
  const fake *endless = enter(&self, &filling, (fake){.linear = 1000000000});
  const pw_candidate *order = race(&self);
  assert_ptr_equal(order[0].recipe->state, endless);
  assert_true(order[0].was_cut_off);
  assert_int_equal(order[1].size, 4);
  close_track(&self);
}

TEST(every_size_suits_every_period) {
  track self;
  open_track(&self, 1001);
  enter(&self, &predicting, (fake){.linear = 2, .period = 2});
  enter(&self, &predicting, (fake){.linear = 1, .period = 3});
  const pw_candidate *order = race(&self);
  assert_int_equal(order->size, 1001);
  for (size_t i = 0; i < order->curve.count; i++)
    assert_int_equal(order->curve.items[i].size % 6, 1001 % 6);
  close_track(&self);
}

TEST(running_out_of_time_is_a_gap) {
  track self;
  open_track(&self, 1000);
  self.options.budget = pw_budget_start(0, 0);
  enter(&self, &filling, (fake){.linear = 1});
  assert_true(race(&self)->score < 0);
  assert_true(pw_ledger_has_gap(&self.ledger, PW_GAP_TIME));
  close_track(&self);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_costliest_at_the_last_size_wins),
      cmocka_unit_test(the_race_ends_before_a_size_that_takes_too_many_steps),
      cmocka_unit_test(a_small_size_is_passed_to_show_growth_but_decides_the_order),
      cmocka_unit_test(a_tie_goes_to_the_earlier_method),
      cmocka_unit_test(an_input_that_is_slow_to_make_is_retired_and_loses_a_tie),
      cmocka_unit_test(a_slow_leader_keeps_its_lead_by_its_forecast),
      cmocka_unit_test(one_that_is_behind_is_retired_only_if_its_inputs_take_effort),
      cmocka_unit_test(an_execution_sits_out_while_a_prediction_costs_the_same),
      cmocka_unit_test(those_that_fail_come_last_and_say_why),
      cmocka_unit_test(a_run_that_is_cut_off_leads_and_ends_the_race),
      cmocka_unit_test(every_size_suits_every_period),
      cmocka_unit_test(running_out_of_time_is_a_gap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
