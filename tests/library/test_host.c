/* What docs/library.md promises a host. Each test forks a host of its own, which may then change
 * its signals, streams and limits. An isolated callback stands in for an engine that misbehaves. */
#include "library/results.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns a result, or NULL with an error. */
typedef char *host_main(char **error);

/* In a host, where cmocka's assertions cannot be used. */
#define REQUIRE(condition) ((condition) ? (void)0 : _exit(__LINE__ % 250 + 1))

static void mark_exit(void) { close(creat("host-exited", 0666)); }

static void mark_signal(int number) {
  (void)number;
  close(creat("host-signalled", 0666));
}

static _Noreturn void be_host(const scratch *files, host_main *work) {
  REQUIRE(chdir(files->folder) == 0 && mkdir("tmp", 0777) == 0 && setenv("TMPDIR", "tmp", 1) == 0);
  REQUIRE(freopen("printed", "w", stdout) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  FILE *answer = fopen("answer", "w");
  setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
  fputs("buffered", stdout);
  atexit(mark_exit);
  signal(SIGSEGV, mark_signal);
  signal(SIGTERM, mark_signal);
  char *error = NULL, *result = work(&error);
  fputs(result ? result : error, answer);
  REQUIRE(signal(SIGTERM, SIG_DFL) == mark_signal);
  REQUIRE(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
  fflush(NULL);
  _exit(0);
}

/* The host's result or error. It must end by itself, with nothing printed or left behind. */
static const char *run_host(scratch *files, host_main *work) {
  fflush(NULL);
  pid_t host = fork();
  if (host == 0) be_host(files, work);
  int status;
  assert_int_equal(waitpid(host, &status, 0), host);
  assert_int_equal(status, 0);
  assert_string_equal(scratch_read(files, "printed", NULL), "buffered");
  assert_int_not_equal(access(scratch_path(files, "host-exited"), F_OK), 0);
  assert_int_not_equal(access(scratch_path(files, "host-signalled"), F_OK), 0);
  assert_int_equal(rmdir(scratch_path(files, "tmp")), 0);
  return scratch_read(files, "answer", NULL);
}

static char *search(pathwise_run *run, void *context, pathwise_options *options, char **error) {
  if (options->seconds == 0) options->seconds = PATIENT;
  if (!options->size) options->size = 2;
  pathwise_program *program = pathwise_define("target", INT64_MIN, INT64_MAX, run, context, error);
  char *result = pathwise_bugs_with(program, options, error);
  pathwise_close(program);
  return result;
}

static void branch_on_each(pathwise_path *path, uint64_t size, void *context) {
  (void)context;
  for (uint64_t i = 0; i < size && pathwise_spend(path, 1); i++)
    pathwise_branch(path, 1, pathwise_input(path, i));
}

static void print_and_exit(pathwise_path *path, uint64_t size, void *context) {
  (void)path, (void)size, (void)context;
  puts("output");
  fputs("error", stderr);
  fflush(NULL);
  exit(0);
}

static char *host_of_exit(char **error) {
  return search(print_and_exit, NULL, OPTIONS(.isolate = 1), error);
}

TEST(printing_and_exiting_do_not_reach_the_host) {
  const char *answer = run_host(*state, host_of_exit);
  assert_mentions(answer, "\"kind\":\"crash\"");
  assert_mentions(answer, "the analysis ended early");
}

static void crash(pathwise_path *path, uint64_t size, void *context) {
  (void)path, (void)size, (void)context;
  raise(SIGSEGV);
}

static char *host_of_crash(char **error) {
  return search(crash, NULL, OPTIONS(.isolate = 1), error);
}

TEST(a_crash_gives_the_last_saved_result) {
  const char *answer = run_host(*state, host_of_crash);
  assert_mentions(answer, "\"complete\":false");
  assert_mentions(answer, "ended with signal 11");
}

static void never_return(pathwise_path *path, uint64_t size, void *context) {
  (void)path, (void)size, (void)context;
  close(creat("stuck", 0666));
  for (;;) pause();
}

static char *host_of_hang(char **error) {
  return search(never_return, NULL, OPTIONS(.isolate = 1, .seconds = 2), error);
}

/* On a very busy machine the time may be up before the callback is reached. */
TEST(a_step_that_will_not_stop_meets_the_time_limit) {
  const char *answer = run_host(*state, host_of_hang);
  if (access(scratch_path(*state, "stuck"), F_OK) == 0)
    assert_mentions(answer, "--timeout was passed in a step that would not stop");
}

static atomic_bool has_canceller_started;

static void *cancel_once_stuck(void *cancellation) {
  has_canceller_started = true;
  while (access("stuck", F_OK) != 0) usleep(1000);
  pathwise_cancel(cancellation);
  return NULL;
}

/* A sanitizer's allocator may stay locked in a child that is forked while a thread starts. */
static pthread_t start_canceller(pathwise_cancellation *cancellation) {
  pthread_t thread;
  has_canceller_started = false;
  REQUIRE(pthread_create(&thread, NULL, cancel_once_stuck, cancellation) == 0);
  while (!has_canceller_started) usleep(1000);
  return thread;
}

static char *search_until_cancelled(pathwise_run *run, bool isolate, char **error) {
  pathwise_cancellation *cancellation = pathwise_cancellation_new();
  pthread_t thread = start_canceller(cancellation);
  char *result = search(
      run, NULL, OPTIONS(.size = 60, .isolate = isolate, .cancellation = cancellation), error);
  pthread_join(thread, NULL);
  pathwise_cancellation_free(cancellation);
  unlink("stuck");
  return result;
}

static void have_endless_paths(pathwise_path *path, uint64_t size, void *context) {
  close(creat("stuck", 0666));
  branch_on_each(path, size, context);
}

static char *host_that_cancels(char **error) {
  return search_until_cancelled(have_endless_paths, false, error);
}

static char *host_that_cancels_a_child(char **error) {
  return search_until_cancelled(have_endless_paths, true, error);
}

static char *host_that_cancels_a_hang(char **error) {
  return search_until_cancelled(never_return, true, error);
}

TEST(another_thread_can_cancel) {
  assert_mentions(run_host(*state, host_that_cancels), "\"interrupted\":true");
  assert_mentions(run_host(*state, host_that_cancels_a_child), "interrupted");
  assert_mentions(run_host(*state, host_that_cancels_a_hang), "interrupted in a step");
}

static char *host_that_is_killed(char **error) {
  pid_t doomed = fork();
  if (doomed == 0) _exit(!search(never_return, NULL, OPTIONS(.isolate = 1), error));
  while (access("stuck", F_OK) != 0) usleep(1000);
  kill(doomed, SIGKILL);
  waitpid(doomed, NULL, 0);
  /* The supervisor empties the folder only after it has ended the analysis. */
  while (rmdir("tmp") != 0) usleep(1000);
  REQUIRE(mkdir("tmp", 0777) == 0);
  return strdup("cleaned up");
}

TEST(a_host_that_is_killed_leaves_nothing) {
  assert_string_equal(run_host(*state, host_that_is_killed), "cleaned up");
}

static void reap_all(int number) {
  (void)number;
  int before = errno;
  while (waitpid(-1, NULL, WNOHANG) > 0) {
  }
  errno = before;
}

static char *host_that_ignores_children(char **error) {
  signal(SIGCHLD, SIG_IGN);
  return host_of_crash(error);
}

static char *host_that_reaps_children(char **error) {
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap_all}, NULL);
  return host_of_crash(error);
}

static char *host_with_a_child(char **error) {
  pid_t own = fork();
  if (own == 0) _exit(5);
  char *result = host_of_crash(error);
  int status;
  REQUIRE(waitpid(own, &status, 0) == own && WEXITSTATUS(status) == 5);
  return result;
}

TEST(the_hosts_treatment_of_children_does_not_matter) {
  assert_mentions(run_host(*state, host_that_ignores_children), "ended with signal 11");
  assert_mentions(run_host(*state, host_that_reaps_children), "ended with signal 11");
  assert_mentions(run_host(*state, host_with_a_child), "ended with signal 11");
}

static char *host_without_streams(char **error) {
  int printed = dup(STDOUT_FILENO);
  for (int stream = 0; stream <= STDERR_FILENO; stream++) close(stream);
  char *result = search(branch_on_each, NULL, OPTIONS(.isolate = 1), error);
  dup2(printed, STDOUT_FILENO);
  return result;
}

TEST(a_host_needs_no_standard_streams) {
  assert_mentions(run_host(*state, host_without_streams), "\"paths\":4,\"complete\":true");
}

static void *search_on_thread(void *isolate) {
  return search(branch_on_each, NULL, OPTIONS(.size = 6, .isolate = *(bool *)isolate), NULL);
}

static char *host_with_threads(char **error) {
  (void)error;
#ifdef PW_IS_SANITIZED
  /* A sanitizer's allocator, unlike libc's, may stay locked in a child that is forked while another
   * thread allocates. */
  bool isolates[] = {false, false};
#else
  bool isolates[] = {true, false, true, false};
#endif
  pthread_t threads[sizeof isolates];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 << 10);
  for (size_t i = 0; i < sizeof isolates; i++)
    REQUIRE(pthread_create(&threads[i], &small, search_on_thread, &isolates[i]) == 0);
  void *result = NULL;
  for (size_t i = 0; i < sizeof isolates; i++)
    REQUIRE(pthread_join(threads[i], &result) == 0 && result && strstr(result, "\"paths\":64,"));
  return result;
}

TEST(analyses_run_at_once_on_small_stacks) {
  assert_mentions(run_host(*state, host_with_threads), "\"complete\":true");
}

/* A sanitizer's allocator does not keep to the limit on data. */
#if defined(__linux__) && !defined(PW_IS_SANITIZED)
#define CAN_RUN_OUT_OF_MEMORY

static void build_endless_term(pathwise_path *path, uint64_t size, void *steps) {
  (void)size;
  struct rlimit limit;
  getrlimit(RLIMIT_DATA, &limit);
  setrlimit(RLIMIT_DATA, &(struct rlimit){1, limit.rlim_max});
  for (pathwise_value value = pathwise_input(path, 0);; ++*(atomic_long *)steps)
    value = pathwise_apply(path, PATHWISE_MULTIPLY, value,
                           pathwise_apply(path, PATHWISE_XOR, value, pathwise_input(path, 1)));
}

static char *host_of_hungry_child(char **error) {
  atomic_long steps = 0;
  return search(build_endless_term, &steps, OPTIONS(.isolate = 1, .jobs = 1), error);
}

static char *hungry_host(char **error) {
  struct rlimit limit;
  getrlimit(RLIMIT_DATA, &limit);
  atomic_long steps = 0;
  char *result = search(build_endless_term, &steps, OPTIONS(.jobs = 2), error);
  setrlimit(RLIMIT_DATA, &limit);
  long steps_at_return = steps;
  /* The library still works, and the abandoned callback does not go on. */
  REQUIRE(search(branch_on_each, NULL, OPTIONS(.jobs = 2), NULL) && steps == steps_at_return);
  return result;
}

TEST(a_lack_of_memory_does_not_end_the_host) {
  assert_mentions(run_host(*state, host_of_hungry_child), "the system has no more memory");
  assert_mentions(run_host(*state, hungry_host), "the system has no more memory");
}
#endif

#ifdef PW_HAS_C
static char *host_of_clang(char **error) {
  setenv("PATHWISE_CLANG", "./clang", 1);
  pathwise_cancellation *cancellation = pathwise_cancellation_new();
  start_canceller(cancellation);
  return pathwise_bugs_with(pathwise_open(LIST("a.c"), "f(int x)", error),
                            OPTIONS(.seconds = PATIENT, .cancellation = cancellation), error);
}

TEST(a_noisy_compiler_is_silenced_and_its_daemon_is_ended) {
  scratch_write(*state, "a.c", "int f(int x) { return x; }\n");
  chmod(scratch_write(*state, "clang",
                      "#!/bin/sh\necho noise; echo noise >&2\n"
                      "setsid sleep 999 & echo $! >daemon; : >stuck; exec sleep 999\n"),
        0777);
  assert_mentions(run_host(*state, host_of_clang), "still being compiled");
  assert_int_not_equal(kill((pid_t)strtol(scratch_read(*state, "daemon", NULL), NULL, 10), 0), 0);
}
#endif

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_FILES(printing_and_exiting_do_not_reach_the_host),
      WITH_FILES(a_crash_gives_the_last_saved_result),
      WITH_FILES(a_step_that_will_not_stop_meets_the_time_limit),
      WITH_FILES(another_thread_can_cancel),
      WITH_FILES(a_host_that_is_killed_leaves_nothing),
      WITH_FILES(the_hosts_treatment_of_children_does_not_matter),
      WITH_FILES(a_host_needs_no_standard_streams),
      WITH_FILES(analyses_run_at_once_on_small_stacks),
#ifdef CAN_RUN_OUT_OF_MEMORY
      WITH_FILES(a_lack_of_memory_does_not_end_the_host),
#endif
#ifdef PW_HAS_C
      WITH_FILES(a_noisy_compiler_is_silenced_and_its_daemon_is_ended),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
