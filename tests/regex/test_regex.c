/* What the engine tells an analysis beyond a match: bounds, doubts, steps and pumps. */
#include "base/text.h"
#include "regex/match.h"
#include "regex/syntax/pumps.h"
#include "support/test.h"

#include <string.h>

enum { OLD = PW_REGEX_VERSION(8, 44), NEW = PW_REGEX_VERSION(10, 47) };

typedef struct counter {
  pw_regex_subject subject;
  uint64_t steps;
} counter;

static void count(pw_regex_subject *subject, uint64_t steps) {
  ((counter *)subject)->steps += steps;
}

static pw_regex *compile(const char *source, unsigned flags, unsigned version) {
  const char *refusal;
  pw_regex *regex = pw_regex_compile(
      source, strlen(source), (pw_regex_options){.flags = flags, .version = version}, &refusal);
  if (!regex) fail_msg("%s has %s", source, refusal);
  return regex;
}

static pw_regex_verdict match(const pw_regex *regex, const char *text, uint64_t limit,
                              uint64_t *steps) {
  counter self = {{.bytes = (const uint8_t *)text, .size = (uint32_t)strlen(text), .charge = count},
                  0};
  pw_regex_matcher matcher = {0};
  pw_regex_result result =
      pw_regex_match(&matcher, regex, &self.subject, (pw_regex_request){.limit = limit});
  pw_regex_matcher_free(&matcher);
  if (steps) *steps = self.steps;
  return result.verdict;
}

TEST(a_class_is_bounded_from_below_and_from_above) {
  static const struct {
    const char *source;
    unsigned flags;
    uint32_t code;
    pw_regex_answer answer;
  } cases[] = {{"\\p{So}", PW_REGEX_UTF, '<', PW_REGEX_NO},
               {"\\p{So}", PW_REGEX_UTF, 0x1f600, PW_REGEX_UNKNOWN},
               {"[^\\p{Sm}]", PW_REGEX_UTF, '<', PW_REGEX_NO},
               {"\\p{Common}", 0, '<', PW_REGEX_UNKNOWN},
               {"[^\\p{Common}a]", 0, 'a', PW_REGEX_NO},
               {"\\74", 0, '<', PW_REGEX_YES},
               {"\\V", 0, '<', PW_REGEX_YES},
               {"[[:^punct:]]", 0, '"', PW_REGEX_NO},
               {"\\w", 0, 0xe9, PW_REGEX_UNKNOWN},
               {"\\w", PW_REGEX_UTF, 0x3b1, PW_REGEX_NO},
               {"\\p{Lu}", PW_REGEX_CASELESS, 'a', PW_REGEX_UNKNOWN},
               {"k", PW_REGEX_CASELESS | PW_REGEX_UTF, 0x212a, PW_REGEX_UNKNOWN},
               {"j", PW_REGEX_CASELESS | PW_REGEX_UTF, 0x212a, PW_REGEX_NO}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_regex *regex = compile(cases[i].source, cases[i].flags, NEW);
    pw_regex_set *set = regex->syntax.root->child->child->set;
    if (pw_regex_set_has(set, cases[i].code, NULL) != cases[i].answer)
      fail_msg("%s on %#x", cases[i].source, cases[i].code);
    pw_regex_free(regex);
  }
}

TEST(what_is_not_understood_is_said) {
  static const char *const sources[] = {"a(*COMMIT)b",
                                        "(?C1)a",
                                        "(?(R)a|b)",
                                        "(?<=a+)b",
                                        "a**",
                                        "(a",
                                        "a)",
                                        "[a",
                                        "\\2(a)",
                                        "[b-a]",
                                        "(?:(?:a|b){999}){999}"};
  for (size_t i = 0; i < PW_COUNT(sources); i++) {
    const char *refusal = NULL;
    assert_null(pw_regex_compile(sources[i], strlen(sources[i]), (pw_regex_options){.version = NEW},
                                 &refusal));
    assert_non_null(refusal);
  }
  pw_regex *regex = compile("^\\w", 0, NEW);
  assert_int_equal(match(regex, "e", 0, NULL), PW_REGEX_MATCH);
  assert_int_equal(match(regex, "\xe9", 0, NULL), PW_REGEX_NOT_UNDERSTOOD);
  pw_regex_free(regex);
}

TEST(each_version_reads_a_pattern_in_its_own_way) {
  static const char *const cases[][2] = {{"^a{,2}$", "aa"}, {"^(a|ab)(?1)c", "aabc"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_regex *old = compile(cases[i][0], 0, OLD), *new = compile(cases[i][0], 0, NEW);
    assert_int_equal(match(old, cases[i][1], 0, NULL), PW_REGEX_NO_MATCH);
    assert_int_equal(match(new, cases[i][1], 0, NULL), PW_REGEX_MATCH);
    pw_regex_free(old);
    pw_regex_free(new);
  }
}

static uint64_t steps_on(const pw_regex *regex, pw_regex_pump pump, size_t repetitions) {
  pw_text text = {0};
  pw_text_add(&text, pump.prefix);
  while (repetitions--) pw_text_add(&text, pump.unit);
  pw_text_add(&text, pump.suffix);
  uint64_t steps;
  match(regex, text.bytes, 1000000, &steps);
  pw_text_free(&text);
  return steps;
}

TEST(attempts_that_pcre_skips_cost_nothing) {
  static const char *const sources[] = {".*\\d", "(?s).*\\d", "(a+)+b", "^a+\\d"};
  for (size_t i = 0; i < PW_COUNT(sources); i++) {
    pw_regex *regex = compile(sources[i], 0, OLD);
    assert_in_range(steps_on(regex, (pw_regex_pump){"", "a", ""}, 500), 0, 4 * 500);
    pw_regex_free(regex);
  }
  pw_regex *regex = compile("(a+)+b", 0, OLD);
  assert_int_equal(match(regex, "aaaaaaaaaaaaaaaaaaaa!b", 1000, NULL), PW_REGEX_OVER_LIMIT);
  pw_regex_free(regex);
}

/* The most that doubling the repetitions of any pump multiplies the steps by. */
static double steepest_pump(const char *source) {
  pw_regex *regex = compile(source, 0, NEW);
  pw_arena arena = {0};
  pw_regex_pumps pumps = {0};
  pw_regex_pumps_find(&regex->syntax, 100, &arena, &pumps);
  double most = 0;
  for (size_t i = 0; i < pumps.count; i++) {
    uint64_t less = steps_on(regex, pumps.items[i], 6), more = steps_on(regex, pumps.items[i], 12);
    most = PW_MAX(most, (double)more / (double)(less + 1));
  }
  PW_RELEASE(pumps);
  pw_arena_free(&arena);
  pw_regex_free(regex);
  return most;
}

TEST(pumps_show_backtracking) {
  assert_true(steepest_pump("^key=\"(\\w+\\s?)+\"$") > 30);
  assert_true(steepest_pump("^<(?:ab|a|b)*>") > 30);
  assert_true(steepest_pump("<a href=\"(.*?)\">") > 2.8);
  assert_true(steepest_pump("\\s+$") > 2.8);
  assert_true(steepest_pump("^\\w+\\d+-") > 2.8);
  assert_true(steepest_pump("^[a-z]+(\\.[a-z]+)*$") < 2.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_class_is_bounded_from_below_and_from_above),
                                     cmocka_unit_test(what_is_not_understood_is_said),
                                     cmocka_unit_test(each_version_reads_a_pattern_in_its_own_way),
                                     cmocka_unit_test(attempts_that_pcre_skips_cost_nothing),
                                     cmocka_unit_test(pumps_show_backtracking)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
