/* What benchmarks share. They run from the project's root. */
#ifndef PW_BENCH_MEASURE_H
#define PW_BENCH_MEASURE_H

#include "base/os/process.h"
#include "report/text/json.h"

typedef struct measurement {
  pw_completion completion;
  double cpu_seconds; /* of the command and the children that it waited for */
  json_t *result;     /* of pathwise */
} measurement;

/* Runs a command for at most `seconds`. `input` may be NULL. Exits if it cannot be started. */
measurement measure(const char *const *arguments, const pw_text *input, double seconds);
/* Runs pathwise with arguments that end in `--json -`. Exits unless its status is 0. */
measurement measure_pathwise(const char *const *arguments);
/* Runs `pathwise worst` on examples/c/EXAMPLE.c. Exits unless it finds an input. */
measurement measure_worst(const char *example, const char *call, size_t size, const char *method);
/* One of the result's `seconds`. */
double measured_stage(const measurement *run, const char *stage);
void measurement_free(measurement *run);
/* Frees it; or exits with what it printed, unless its status is 0. */
void measurement_require(measurement done);

#endif
