/* The summaries of patterns, against what PCRE2 matches. */
#include "base/memory.h"
#include "base/random.h"
#include "lang/php/builtin/taint/regex.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static const char *const pieces[] = {
    "a",       "j",           "<",  "\\d", "\\w+",  "\\s*",  "\\W",     ".",           "[a-z]",
    "[^a-z]+", "[<>]",        "a?", "\\.", "\\x3c", "(a|<)", "(?:1)+",  "[[:alnum:]]", "(?=a)",
    "\\b",     "[\\w-]{1,2}", "|",  "^",   "$",     "\\z",   "[^\\d<]*"};
static const char characters[] = "aAj1<>. -_";

typedef struct checked_pattern {
  char text[128];
  pcre2_code *code;
  pcre2_match_data *match;
  pw_php_regex_summary summary;
} checked_pattern;

static checked_pattern random_pattern(pw_random *random) {
  char body[100] = "";
  size_t size = 0;
  bool is_anchored = pw_random_below(random, 2), folds = pw_random_below(random, 4) == 0;
  for (uint64_t left = 1 + pw_random_below(random, 3); left; left--)
    size += (size_t)snprintf(
        body + size, sizeof body - size, "%s%s%s", is_anchored && !size ? "^" : "",
        pieces[pw_random_below(random, PW_COUNT(pieces))], is_anchored && left == 1 ? "$" : "");
  checked_pattern made;
  int error;
  PCRE2_SIZE offset;
  made.code =
      pcre2_compile((PCRE2_SPTR)body, size, folds ? PCRE2_CASELESS : 0, &error, &offset, NULL);
  assert_non_null(made.code);
  made.match = pcre2_match_data_create_from_pattern(made.code, NULL);
  snprintf(made.text, sizeof made.text, "/%s/%s", body, folds ? "i" : "");
  made.summary = pw_php_regex_summarize(made.text, 0);
  return made;
}

static pw_charset set_of(const char *bytes, size_t size) {
  pw_charset set = 0;
  for (size_t i = 0; i < size; i++) set |= pw_charset_single(bytes[i]);
  return set;
}

/* Returns whether it matched. */
static bool check_subject(const checked_pattern *pattern, const char *subject) {
  const pw_php_regex_summary *summary = &pattern->summary;
  size_t size = strlen(subject);
  if (pcre2_match(pattern->code, (PCRE2_SPTR)subject, size, 0, 0, pattern->match, NULL) < 0) {
    if (set_of(subject, size) & summary->singles)
      fail_msg("%s misses '%s'", pattern->text, subject);
    return false;
  }
  const PCRE2_SIZE *span = pcre2_get_ovector_pointer(pattern->match);
  if (set_of(subject + span[0], span[1] - span[0]) & ~summary->alphabet ||
      (summary->is_whole && span[1] - span[0] != size) || (summary->fixes_start && *subject == 'j'))
    fail_msg("%s matches '%s'", pattern->text, subject);
  return true;
}

TEST(a_summary_is_true_of_every_match) {
  pw_random random = {1};
  unsigned matches = 0, whole = 0, with_singles = 0;
  for (int round = 0; round < 2000; round++) {
    checked_pattern pattern = random_pattern(&random);
    whole += pattern.summary.is_whole;
    with_singles += pattern.summary.singles != 0;
    for (int i = 0; i < 40; i++) {
      char subject[4] = "";
      for (uint64_t at = pw_random_below(&random, sizeof subject); at-- > 0;)
        subject[at] = characters[pw_random_below(&random, sizeof characters - 1)];
      matches += check_subject(&pattern, subject);
    }
    pcre2_match_data_free(pattern.match);
    pcre2_code_free(pattern.code);
  }
  /* A summary that says nothing would be true too. */
  assert_true(matches > 10000 && whole > 500 && with_singles > 100);
}

TEST(a_group_has_its_own_alphabet) {
  assert_true(pw_php_regex_summarize("/(<+)=(\\d+)/", 2).alphabet == pw_charset_of("0..9"));
  assert_true(pw_php_regex_summarize("/(<+)=(\\d+)/", 0).alphabet == pw_charset_of("0..9<="));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_summary_is_true_of_every_match),
                                     cmocka_unit_test(a_group_has_its_own_alphabet)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
