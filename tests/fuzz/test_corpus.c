#include "fuzz/corpus/corpus.h"
#include "fuzz/shares.h"
#include "support/test.h"

#include <string.h>

/* One branch. Its second edge has a counter in each of two contexts. */
static pw_counted_edge edges[2];
static uint32_t counters[] = {0, 1, 1};
static const pw_instrumentation counted = {.edges = {edges, 2, 2}, .counters = {counters, 3, 3}};

static pw_gain consider(pw_corpus *corpus, pw_run run, uint32_t counter, uint32_t count) {
  return pw_corpus_consider(corpus, (pw_span){(const uint8_t *)"input", 5}, &run,
                            (pw_hits){&(pw_hit){counter, count}, 1}, PW_ORIGIN_HAVOC);
}

TEST(a_case_is_kept_for_a_new_edge_count_or_context_unless_a_better_one_has_it) {
  const pw_run clean = {.end = PW_END_RETURNED}, fatal = {.end = PW_END_ABORT},
               survived = {.end = PW_END_OUT_OF_BOUNDS, .has_survived = true},
               rejected = {.end = PW_END_RETURNED, .is_rejected = true};
  pw_corpus corpus;
  pw_corpus_init(&corpus, &counted);
  assert_int_equal(consider(&corpus, clean, 0, 4), PW_GAIN_EDGE);
  assert_int_equal(consider(&corpus, clean, 0, 7), PW_GAIN_NONE);
  assert_int_equal(consider(&corpus, clean, 0, 8), PW_GAIN_COUNT);
  assert_int_equal(consider(&corpus, fatal, 0, 1), PW_GAIN_NONE);
  assert_int_equal(consider(&corpus, survived, 0, 8), PW_GAIN_NONE);
  assert_int_equal(consider(&corpus, rejected, 1, 1), PW_GAIN_NONE);
  assert_int_equal(consider(&corpus, fatal, 1, 1), PW_GAIN_EDGE);
  assert_int_equal(consider(&corpus, survived, 1, 1), PW_GAIN_COUNT);
  assert_int_equal(consider(&corpus, clean, 1, 1), PW_GAIN_COUNT);
  assert_int_equal(consider(&corpus, clean, 2, 1), PW_GAIN_COUNT);
  assert_int_equal(corpus.covered, 2);

  pw_corpus_vary(&corpus, 0, (pw_span){(const uint8_t *)"longer", 6}, &clean, true);
  pw_corpus_vary(&corpus, 0, (pw_span){(const uint8_t *)"in", 2}, &clean, true);
  assert_string_equal(corpus.seeds.items[0].input.bytes, "in");
  assert_string_equal(corpus.seeds.items[0].variant.bytes, "longer");
  pw_corpus_free(&corpus);
}

TEST(the_seed_whose_features_have_had_the_least_effort_is_picked) {
  pw_corpus corpus;
  pw_corpus_init(&corpus, &counted);
  for (uint32_t counter = 0; counter < 2; counter++)
    consider(&corpus, (pw_run){.end = PW_END_RETURNED}, counter, 1);
  pw_random random = {1};
  /* The second seed's run passes through the first one's feature too. */
  pw_corpus_charge(&corpus, 1, (pw_hits){(pw_hit[]){{0, 1}, {1, 1}}, 2}, 1000);
  pw_corpus_charge(&corpus, 0, (pw_hits){(pw_hit[]){{0, 1}}, 1}, 1000);
  assert_int_equal(pw_corpus_pick(&corpus, &random), 1);
  pw_corpus_free(&corpus);
}

/* The share of ten seconds that goes to the search, if mutation finds an edge at this interval. */
static double search_share(bool may_complete, int interval) {
  pw_shares shares = {0};
  for (int turns = 0, i = 0; i < 10000; i++) {
    pw_side side =
        pw_shares_pick(&shares, 1U << PW_SIDE_SEARCH | 1U << PW_SIDE_MUTATION, may_complete);
    shares.seconds[side] += 0.001;
    if (side == PW_SIDE_MUTATION && turns++ % interval == 0) pw_shares_credit(&shares, side, 1);
  }
  return shares.seconds[PW_SIDE_SEARCH] / 10;
}

TEST(time_goes_to_the_side_that_finds_or_that_may_complete) {
  assert_true(search_share(true, 1000000) > 0.9);
  assert_true(search_share(true, 50) < 0.1);
  assert_true(search_share(false, 1000000) < 0.5);
  assert_true(search_share(false, 50) > 0.005);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_case_is_kept_for_a_new_edge_count_or_context_unless_a_better_one_has_it),
      cmocka_unit_test(the_seed_whose_features_have_had_the_least_effort_is_picked),
      cmocka_unit_test(time_goes_to_the_side_that_finds_or_that_may_complete)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
