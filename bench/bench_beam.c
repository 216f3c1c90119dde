/* The BEAM interpreter beside the real VM, on concrete work. */
#include "measure.h"

#include <stdlib.h>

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

int main(void) {
  static const char *const workloads[] = {"calls", "sorting", "maps", "binaries", "messages"};
  printf("\nConcrete Erlang in the interpreter and on the real VM, without compiling.\n\n");
  printf("%-10s %14s %10s %8s\n", "workload", "interpreter s", "real s", "ratio");
  for (size_t i = 0; i < PW_COUNT(workloads); i++) {
    double ours = interpreted(workloads[i]), theirs = real(workloads[i]);
    printf("%-10s %14.3f %10.3f %8.1f\n", workloads[i], ours, theirs, ours / theirs);
  }
  return 0;
}
