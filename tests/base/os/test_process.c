#include "base/os/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCRIPT(text) ((const char *const[]){"sh", "-c", text, NULL})

static pw_completion run(pw_command command, double seconds) {
  pw_budget budget = pw_budget_start(seconds, 0);
  pw_completion completion;
  pw_error error;
  if (!pw_process_run(&command, &budget, &completion, &error)) fail_msg("%s", error.message);
  return completion;
}

TEST(streams_status_folder_and_variables_reach_their_places) {
  setenv("PW_WORD", "old", 1);
  pw_completion done =
      run((pw_command){.arguments = SCRIPT("cat; pwd; echo $PW_WORD $(ulimit -s) >&2; exit 7"),
                       .variables = (const char *const[]){"PW_WORD=new", NULL},
                       .folder = "/",
                       .stack = 1 << 20},
          60);
  assert_int_equal(done.status, 7);
  assert_string_equal(done.output.bytes, "/\n");
  assert_string_equal(done.errors.bytes, "new 1024\n");
  pw_process_release(&done);
}

TEST(large_streams_neither_block_nor_raise_sigpipe) {
  size_t size = 4 << 20;
  char *input = memset(pw_memory_new(size, 1), 'x', size);
  pw_completion copied =
      run((pw_command){.arguments = SCRIPT("cat"), .input = input, .input_size = size}, 60);
  assert_int_equal(copied.output.size, size);
  assert_false(copied.truncated);
  pw_completion ignored = run(
      (pw_command){.arguments = SCRIPT("exec <&-; sleep 0.05"), .input = input, .input_size = size},
      60);
  assert_int_equal(ignored.status, 0);
  pw_process_release(&copied);
  pw_process_release(&ignored);
  free(input);
}

TEST(output_is_capped) {
  pw_completion done = run((pw_command){.arguments = SCRIPT("head -c 135000000 /dev/zero")}, 60);
  assert_true(done.truncated);
  assert_int_equal(done.output.size, PW_PROCESS_OUTPUT_LIMIT);
  assert_int_equal(done.status, 0);
  pw_process_release(&done);
}

/* The descendants hold a pipe of ours, which reads as ended only once they all have. */
static pw_completion run_leaving_nothing(const char *script, double seconds) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  pw_completion done = run((pw_command){.arguments = SCRIPT(script)}, seconds);
  close(ends[1]);
  char byte;
  assert_int_equal(read(ends[0], &byte, 1), 0);
  close(ends[0]);
  return done;
}

TEST(no_descendant_outlives_the_command) {
  pw_completion stopped = run_leaving_nothing("sleep 900 & sleep 900", 0.1);
  assert_true(stopped.timed_out);
  assert_int_equal(stopped.status, -1);
  pw_completion ended = run_leaving_nothing("sleep 900 & echo done", 60);
  assert_false(ended.timed_out);
  assert_string_equal(ended.output.bytes, "done\n");
  pw_process_release(&stopped);
  pw_process_release(&ended);
}

TEST(a_signal_is_reported) {
  pw_completion done = run((pw_command){.arguments = SCRIPT("kill -TERM $$")}, 60);
  assert_int_equal(done.status, -1);
  assert_int_equal(done.signal, SIGTERM);
  pw_process_release(&done);
}

TEST(what_cannot_start_says_why) {
  scratch files = scratch_open();
  const char *const cases[][2] = {{"no-such-program-anywhere", "not on PATH"},
                                  {scratch_write(&files, "text", "text"), "Permission denied"}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    pw_budget budget = pw_budget_start(60, 0);
    pw_command command = {.arguments = (const char *const[]){cases[i][0], NULL}};
    pw_completion done;
    pw_error error;
    assert_false(pw_process_run(&command, &budget, &done, &error));
    assert_mentions(error.message, cases[i][1]);
    assert_null(pw_process_find(cases[i][0]));
    pw_process_release(&done);
  }
  scratch_close(&files);
}

/* Returns its argument if every run echoed it. */
static void *echo_often(void *word) {
  pw_command command = {.arguments = SCRIPT("cat"), .input = word, .input_size = strlen(word)};
  pw_budget budget = pw_budget_start(60, 0);
  bool echoed = true;
  for (int i = 0; i < 10; i++) {
    pw_completion done;
    pw_error error;
    echoed &= pw_process_run(&command, &budget, &done, &error) && done.status == 0 &&
              strcmp(pw_text_string(&done.output), word) == 0;
    pw_process_release(&done);
  }
  return echoed ? word : NULL;
}

TEST(threads_do_not_mix_their_children) {
  char *words[] = {"one", "two", "three", "four"};
  pthread_t threads[PW_COUNT(words)];
  for (size_t i = 0; i < PW_COUNT(words); i++)
    pthread_create(&threads[i], NULL, echo_often, words[i]);
  for (size_t i = 0; i < PW_COUNT(words); i++) {
    void *result;
    pthread_join(threads[i], &result);
    assert_ptr_equal(result, words[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(streams_status_folder_and_variables_reach_their_places),
      cmocka_unit_test(large_streams_neither_block_nor_raise_sigpipe),
      cmocka_unit_test(output_is_capped),
      cmocka_unit_test(no_descendant_outlives_the_command),
      cmocka_unit_test(a_signal_is_reported),
      cmocka_unit_test(what_cannot_start_says_why),
      cmocka_unit_test(threads_do_not_mix_their_children),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
