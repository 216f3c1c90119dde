#include "base/os/coprocess.h"
#include "support/scratch.h"
#include "support/test.h"

static pw_coprocess *start(const char *script) {
  const char *arguments[] = {"sh", "-c", script, NULL};
  pw_error error;
  pw_coprocess *child = pw_coprocess_start(&(pw_command){.arguments = arguments}, &error);
  assert_non_null(child);
  return child;
}

TEST(large_requests_pass_a_noisy_child) {
  pw_coprocess *child = start("yes noise & exec cat <&3 >&4");
  pw_budget budget = pw_budget_start(60, 0);
  pw_text request = {0}, reply = {0};
  pw_error error;
  for (int round = 0; round < 3; round++) {
    assert_true(pw_coprocess_ask(child, &request, &budget, &reply, &error));
    assert_string_equal(pw_text_string(&reply), pw_text_string(&request));
    for (int i = 0; i < 100000; i++) pw_text_format(&request, "%d ", i);
  }
  pw_text_free(&request);
  pw_text_free(&reply);
  pw_coprocess_free(child);
}

static void check_failure(const char *script, double seconds, const char *message) {
  pw_coprocess *child = start(script);
  pw_budget budget = pw_budget_start(seconds, 0);
  pw_text empty = {0};
  pw_error error;
  assert_false(pw_coprocess_ask(child, &empty, &budget, &empty, &error));
  assert_mentions(error.message, message);
  pw_coprocess_free(child);
}

TEST(an_end_or_a_silence_is_reported) {
  check_failure("echo last words >&2; exit 9", 60, "ended with status 9: last words");
  check_failure("exec sleep 100", 0.05, "did not answer in time");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(large_requests_pass_a_noisy_child),
                                     cmocka_unit_test(an_end_or_a_silence_is_reported)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
