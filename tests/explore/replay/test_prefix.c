/* Path prefixes against plain lists of decisions, and the division of paths among shards. */
#include "base/random.h"
#include "explore/replay/constant_pool.h"
#include "explore/replay/prefix.h"
#include "explore/replay/shard.h"
#include "support/test.h"

typedef struct tracked {
  pw_prefix prefix;
  pw_decisions expected;
  uint64_t hint;
} tracked;

static void check(const tracked *one) {
  pw_decisions actual = {0};
  pw_prefix_decisions(&one->prefix, &actual);
  assert_int_equal(actual.count, one->expected.count);
  for (size_t i = 0; i < actual.count; i++) {
    assert_int_equal(actual.items[i].value, one->expected.items[i].value);
    assert_int_equal(actual.items[i].position, one->expected.items[i].position);
    assert_true(actual.items[i].position < one->prefix.length);
  }
  size_t count;
  const pw_hint *hints = pw_prefix_hints(&one->prefix, &count);
  assert_int_equal(count, one->hint != 0);
  if (count) assert_int_equal(hints->bits, one->hint);
  PW_RELEASE(actual);
}

/* Runs on from a prefix for a few decisions, and forks at one of them, as a worker does. */
static tracked fork_from(const tracked *parent, pw_random *random) {
  pw_decisions added = {0};
  uint32_t position = parent->prefix.length;
  for (size_t left = 1 + pw_random_below(random, 5); left; left--) {
    position += (uint32_t)pw_random_below(random, 3);
    PW_PUSH(added, (pw_decision){.value = pw_random_next(random), .position = position++});
  }
  pw_hint hint = {.bits = pw_random_next(random) | 1};
  pw_prefix whole = pw_prefix_extend(&parent->prefix, &added, &(pw_hints){&hint, 1, 1}, position);
  size_t kept = pw_random_below(random, added.count);
  added.items[kept].value++;
  tracked child = {pw_prefix_fork(&whole, added.count - kept, added.items[kept]), {0}, hint.bits};
  assert_int_equal(child.prefix.length, added.items[kept].position + 1);
  for (size_t i = 0; i < parent->expected.count; i++)
    PW_PUSH(child.expected, parent->expected.items[i]);
  for (size_t i = 0; i <= kept; i++) PW_PUSH(child.expected, added.items[i]);
  pw_prefix_free(&whole);
  PW_RELEASE(added);
  return child;
}

static void release(tracked *one) {
  pw_prefix_free(&one->prefix);
  PW_RELEASE(one->expected);
}

TEST(a_prefix_keeps_its_decisions_whichever_relatives_are_freed) {
  tracked live[16] = {0};
  pw_random random = {1};
  for (int step = 0; step < 2000; step++) {
    tracked child = fork_from(&live[pw_random_below(&random, PW_COUNT(live))], &random);
    tracked *replaced = &live[pw_random_below(&random, PW_COUNT(live))];
    release(replaced);
    *replaced = child;
    replaced->prefix = pw_prefix_copy(&child.prefix);
    pw_prefix_free(&child.prefix);
    for (size_t i = 0; i < PW_COUNT(live); i++) check(&live[i]);
  }
  for (size_t i = 0; i < PW_COUNT(live); i++) release(&live[i]);
}

TEST(a_long_chain_is_freed_without_recursion) {
  enum { LENGTH = 500000 };
  pw_prefix prefix = {0};
  for (uint32_t i = 0; i < LENGTH; i++) {
    pw_decisions one = {&(pw_decision){.position = i}, 1, 1};
    pw_prefix longer = pw_prefix_extend(&prefix, &one, &(pw_hints){0}, i + 1);
    pw_prefix_free(&prefix);
    prefix = longer;
  }
  pw_decisions all = {0};
  pw_prefix_decisions(&prefix, &all);
  assert_int_equal(all.count, LENGTH);
  PW_RELEASE(all);
  pw_prefix_free(&prefix);
}

TEST(a_large_constant_passes_from_one_workers_terms_to_anothers) {
  pw_terms *ours = pw_terms_new(), *theirs = pw_terms_new();
  pw_constant_pool pool;
  pw_constant_pool_init(&pool);
  pw_wide bits = (pw_wide)0xfedcba9876543210 << 64 | 7;
  uint32_t number = pw_constant_pool_add(&pool, ours, pw_term_wide(ours, 128, bits));
  assert_int_equal(pw_constant_pool_get(&pool, theirs, number, 128),
                   pw_term_wide(theirs, 128, bits));
  mpz_t negative;
  mpz_init_set_str(negative, "-123456789012345678901234567890", 10);
  number = pw_constant_pool_add(&pool, ours, pw_term_integer(ours, negative));
  assert_int_equal(pw_constant_pool_get(&pool, theirs, number, PW_SORT_INTEGER),
                   pw_term_integer(theirs, negative));
  mpz_clear(negative);
  pw_constant_pool_free(&pool);
  pw_terms_free(ours);
  pw_terms_free(theirs);
}

static bool owns(uint32_t shard, uint32_t count, uint64_t answers, unsigned length) {
  pw_shard_filter filter = pw_shard_filter_start(shard, count, 0);
  for (unsigned i = 0; i < length && filter.left; i++)
    pw_shard_filter_add(&filter, answers >> i & 1);
  return !pw_shard_filter_is_foreign(&filter);
}

TEST(every_path_belongs_to_one_shard_and_the_shares_are_even) {
  enum { PATHS = 6000 };
  pw_random random = {2};
  for (uint32_t count = 1; count <= 5; count++) {
    unsigned shares[5] = {0};
    for (unsigned path = 0; path < PATHS; path++) {
      uint64_t answers = pw_random_next(&random);
      unsigned owners = 0, length = path < 64 ? path : 64;
      for (uint32_t shard = 0; shard < count; shard++) {
        owners += owns(shard, count, answers, length);
        shares[shard] += owns(shard, count, answers, length);
      }
      assert_int_equal(owners, 1);
    }
    for (uint32_t shard = 0; shard < count; shard++)
      assert_in_range(shares[shard], PATHS / count * 8 / 10, PATHS / count * 12 / 10);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_prefix_keeps_its_decisions_whichever_relatives_are_freed),
      cmocka_unit_test(a_long_chain_is_freed_without_recursion),
      cmocka_unit_test(a_large_constant_passes_from_one_workers_terms_to_anothers),
      cmocka_unit_test(every_path_belongs_to_one_shard_and_the_shares_are_even),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
