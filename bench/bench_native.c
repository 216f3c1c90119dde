/* The C interpreter beside native code, and the time to a fault behind a checksum beside libFuzzer.
 */
#include "measure.h"

#include "base/os/files.h"

#include <stdlib.h>

#ifndef PW_CLANG
#define PW_CLANG "clang"
#endif

static const char *const workloads[] = {"sieve", "calls", "matrices"};
static const char *const harnesses[] = {"chunks", "compressed"};
static const char workload_file[] = "examples/bugs/workloads.c";

enum { LIMIT_SECONDS = 30, PATIENCE_SECONDS = 120 };

typedef struct workshop {
  pw_arena arena;
  const char *folder, *program;
} workshop;

/* Returns the CPU time. */
static double run_to_success(const char *const *arguments) {
  measurement run = measure(arguments, NULL, PATIENCE_SECONDS);
  if (run.completion.status != 0) {
    fprintf(stderr, "%s failed:\n%s", arguments[0], pw_text_string(&run.completion.errors));
    exit(1);
  }
  measurement_free(&run);
  return run.cpu_seconds;
}

static double run_natively(workshop *shop, const char *workload, const char *level) {
  const char *choice = pw_arena_format(&shop->arena, "-DWORKLOAD=%s", workload);
  run_to_success(
      (const char *[]){PW_CLANG, level, choice, workload_file, "-o", shop->program, NULL});
  return run_to_success((const char *[]){shop->program, NULL});
}

static void time_workload(workshop *shop, const char *workload) {
  double interpreted = run_to_success(
      (const char *[]){PW_BINARY, "bugs", workload_file, "--call", workload, "--jobs", "1", NULL});
  double plain = run_natively(shop, workload, "-O0");
  printf("%-10s %10.2f %10.3f %10.3f %12.1f\n", workload, interpreted, plain,
         run_natively(shop, workload, "-O2"), interpreted / plain);
}

/* Seconds of searching until the first confirmed finding; or -1. */
static double hunt_with_pathwise(workshop *shop, const char *file) {
  const char *limit = pw_arena_format(&shop->arena, "%d", LIMIT_SECONDS);
  measurement run = measure((const char *[]){PW_BINARY, "bugs", file, "--size", "64", "--jobs", "1",
                                             "--timeout", limit, "--json", "-", NULL},
                            NULL, PATIENCE_SECONDS);
  run.result = json_loads(pw_text_string(&run.completion.output), 0, NULL);
  const json_t *findings = json_object_get(run.result, "findings");
  double first = -1;
  for (size_t i = 0; i < json_array_size(findings); i++) {
    double seconds = pw_json_number_at(json_array_get(findings, i), "found_after");
    if (first < 0 || seconds < first) first = seconds;
  }
  measurement_free(&run);
  return first;
}

static double hunt_with_fuzzer(workshop *shop, const char *file) {
  run_to_success((const char *[]){PW_CLANG, "-O1", "-fsanitize=fuzzer,address,bounds",
                                  "-fno-sanitize-recover=all", "-fno-pie", "-no-pie", file, "-lm",
                                  "-o", shop->program, NULL});
  const char *artifacts = pw_arena_format(&shop->arena, "-artifact_prefix=%s/", shop->folder);
  measurement run = measure((const char *[]){"env", "ASAN_OPTIONS=symbolize=0", shop->program,
                                             "-max_len=64", "-seed=1", artifacts, NULL},
                            NULL, LIMIT_SECONDS);
  double seconds = run.completion.timed_out ? -1 : run.completion.seconds;
  measurement_free(&run);
  return seconds;
}

static const char *spell(workshop *shop, double seconds) {
  return seconds < 0 ? "not found" : pw_arena_format(&shop->arena, "%.3f", seconds);
}

static void race(workshop *shop, const char *harness) {
  const char *file = pw_arena_format(&shop->arena, "examples/bugs/fuzz/%s.c", harness);
  double ours = hunt_with_pathwise(shop, file), theirs = hunt_with_fuzzer(shop, file);
  printf("%-10s %10s %10s\n", harness, spell(shop, ours), spell(shop, theirs));
}

int main(void) {
  pw_error error;
  char *folder = pw_files_make_temporary(&error);
  if (!folder) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  workshop shop = {.folder = folder};
  shop.program = pw_arena_format(&shop.arena, "%s/program", folder);
  printf("\nCPU seconds of C with no inputs. Those of pathwise include compiling.\n\n");
  printf("%-10s %10s %10s %10s %12s\n", "program", "pathwise", "clang -O0", "clang -O2",
         "times -O0");
  for (size_t i = 0; i < PW_COUNT(workloads); i++) time_workload(&shop, workloads[i]);
  printf("\nSeconds to the first fault on up to 64 bytes, with one thread, no seeds and a limit of "
         "%d s.\nCompiling the source is left out, and so is confirming.\n\n",
         LIMIT_SECONDS);
  printf("%-10s %10s %10s\n", "harness", "pathwise", "libFuzzer");
  for (size_t i = 0; i < PW_COUNT(harnesses); i++) race(&shop, harnesses[i]);
  pw_files_remove_tree(folder);
  free(folder);
  pw_arena_free(&shop.arena);
  return 0;
}
