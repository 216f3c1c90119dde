/* The BEAM interpreter beside the real VM, on concrete work. */
#include "measure.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "bench/programs/workloads.erl"

static double interpreted(const char *workload) {
  char call[64];
  snprintf(call, sizeof call, "workloads:%s()", workload);
  measurement run = measure_pathwise((const char *[]){PW_BINARY, "bugs", PROGRAM, "--call", call,
                                                      "--jobs", "1", "--json", "-", NULL});
  double seconds = measured_stage(&run, "explore");
  if (!json_is_true(json_object_get(run.result, "complete"))) {
    fprintf(stderr, "%s did not run to its end\n", call);
    exit(1);
  }
  measurement_free(&run);
  return seconds;
}

static double real(const char *workload) {
  measurement run = measure((const char *[]){"escript", "-c", PROGRAM, workload, NULL}, NULL, 120);
  if (run.completion.status != 0) {
    fprintf(stderr, "escript failed:\n%s", pw_text_string(&run.completion.errors));
    exit(1);
  }
  double seconds = strtod(pw_text_string(&run.completion.output), NULL);
  measurement_free(&run);
  return seconds;
}

/* Prints the CPU time of a command, and the peak memory of its largest process. The system gives
 * only one peak for all of a process's children, so each command gets a parent of its own. */
static void print_use(const char *tuning, const char *const *command) {
  fflush(stdout);
  pid_t child = fork();
  if (!child) {
    setenv("PATHWISE_TUNE", tuning, 1);
    measurement run = measure(command, NULL, 120);
    double seconds = run.cpu_seconds;
    measurement_require(run);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf(" %8.2f s %5ld MiB", seconds, usage.ru_maxrss >> 10);
    exit(0);
  }
  int status;
  if (child < 0 || waitpid(child, &status, 0) != child || status) exit(1);
}

static void compare_memory(void) {
  static const char *const workloads[] = {"loop", "server", "workers", "cache"};
  printf(
      "\nLong runs that need little memory: CPU time and the largest process, with start-up.\n\n");
  printf("%-10s %20s %20s %20s\n", "workload", "interpreter", "without collection", "real VM");
  for (size_t i = 0; i < PW_COUNT(workloads); i++) {
    char call[64];
    snprintf(call, sizeof call, "workloads:%s()", workloads[i]);
    const char *command[] = {PW_BINARY, "bugs", PROGRAM, "--call", call, "--jobs", "1", NULL};
    printf("%-10s", workloads[i]);
    print_use("", command);
    print_use("beam_collect_bytes=0", command);
    print_use("", (const char *[]){"escript", "-c", PROGRAM, workloads[i], NULL});
    printf("\n");
  }
}

static void print_search(const char *call, const char *setup) {
  measurement run = measure_pathwise(
      (const char *[]){PW_BINARY, "bugs", "bench/programs/started.erl", "--call", call, "--setup",
                       setup, "--no-fuzz", "--jobs", "1", "--json", "-", NULL});
  printf(" %12.2f", run.cpu_seconds);
  measurement_free(&run);
}

static void compare_start_ups(void) {
  printf("\nA search of 256 paths that needs 20 servers and a table, in CPU seconds.\n\n");
  printf("%-10s %12s %12s\n", "rows", "--setup", "in the call");
  for (unsigned rows = 100; rows <= 10000; rows *= 10) {
    char setup[64], afresh[64];
    snprintf(setup, sizeof setup, "started:start(%u)", rows);
    snprintf(afresh, sizeof afresh, "started:afresh(^%u, 0)", rows);
    printf("%-10u", rows);
    print_search("started:resumed(0)", setup);
    print_search(afresh, "ok");
    printf("\n");
  }
}

int main(void) {
  static const char *const workloads[] = {"calls", "sorting", "maps", "binaries", "messages"};
  printf("\nConcrete Erlang in the interpreter and on the real VM, without compiling.\n\n");
  printf("%-10s %14s %10s %8s\n", "workload", "interpreter s", "real s", "ratio");
  for (size_t i = 0; i < PW_COUNT(workloads); i++) {
    double ours = interpreted(workloads[i]), theirs = real(workloads[i]);
    printf("%-10s %14.3f %10.3f %8.1f\n", workloads[i], ours, theirs, ours / theirs);
  }
  compare_memory();
  compare_start_ups();
  return 0;
}
