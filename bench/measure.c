#include "measure.h"

#include <stdlib.h>
#include <sys/resource.h>

static double children_cpu_seconds(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

measurement measure(const char *const *arguments, const pw_text *input, double seconds) {
  fflush(stdout);
  pw_command command = {.arguments = arguments,
                        .input = input ? input->bytes : NULL,
                        .input_size = input ? input->size : 0};
  pw_budget budget = pw_budget_start(seconds, 0);
  measurement run = {0};
  pw_error error;
  double before = children_cpu_seconds();
  if (!pw_process_run(&command, &budget, &run.completion, &error)) {
    fprintf(stderr, "%s\n", error.message);
    exit(1);
  }
  run.cpu_seconds = children_cpu_seconds() - before;
  return run;
}

measurement measure_pathwise(const char *const *arguments) {
  measurement run = measure(arguments, NULL, 120);
  run.result = json_loads(pw_text_string(&run.completion.output), 0, NULL);
  if (run.completion.status == 0 && run.result) return run;
  for (; *arguments; arguments++) fprintf(stderr, "%s ", *arguments);
  fprintf(stderr, "failed:\n%s", pw_text_string(&run.completion.errors));
  exit(1);
}

measurement measure_worst(const char *example, const char *call, size_t size, const char *method) {
  char file[128], digits[24];
  snprintf(file, sizeof file, "examples/c/%s.c", example);
  snprintf(digits, sizeof digits, "%zu", size);
  const char *arguments[] = {PW_BINARY, "worst",    file,   "--call", call, "--size",
                             digits,    "--method", method, "--json", "-",  NULL};
  return measure_pathwise(arguments);
}

double measured_stage(const measurement *run, const char *stage) {
  return pw_json_number(json_object_get(json_object_get(run->result, "seconds"), stage));
}

void measurement_free(measurement *run) {
  pw_process_release(&run->completion);
  json_decref(run->result);
}

void measurement_require(measurement done) {
  if (done.completion.status != 0) {
    fputs(pw_text_string(&done.completion.errors), stderr);
    exit(1);
  }
  measurement_free(&done);
}
