/* The Mix package's engine beside a fully optimised one: the time to build each, and to run it. */
#include "measure.h"

#include "base/os/files.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 1200 };

static double cpu_seconds_of(const char *const *arguments) {
  measurement run = measure(arguments, NULL, PATIENCE_SECONDS);
  double seconds = run.cpu_seconds;
  measurement_require(run);
  return seconds;
}

static double seconds_to_explore(const char *engine, const char *call) {
  measurement run =
      measure_pathwise((const char *[]){engine, "bugs", "bench/programs/workloads.erl", "--call",
                                        call, "--jobs", "1", "--json", "-", NULL});
  double seconds = measured_stage(&run, "explore");
  measurement_free(&run);
  return seconds;
}

static void compare(const char *label, const char *build_type, const char *quick) {
  static const char *const calls[] = {"workloads:calls()", "workloads:sorting()",
                                      "workloads:maps()", "workloads:binaries()",
                                      "workloads:messages()"};
  pw_error error;
  pw_arena arena = {0};
  char *folder = pw_files_make_temporary(&error);
  if (!folder) exit(1);
  double building = cpu_seconds_of((const char *[]){
      "cmake", "-S", ".", "-B", folder, "-DPATHWISE_C=OFF", "-DPATHWISE_PHP=OFF",
      "-DPATHWISE_TESTS=OFF", build_type, quick, "-DCMAKE_C_FLAGS_RELEASE=-O2", NULL});
  building += cpu_seconds_of(
      (const char *[]){"cmake", "--build", folder, "--target", "pathwise", "-j", "1", NULL});
  const char *engine = pw_arena_format(&arena, "%s/pathwise", folder);
  double running = 0;
  for (size_t i = 0; i < PW_COUNT(calls); i++) running += seconds_to_explore(engine, calls[i]);
  double searching = cpu_seconds_of(
      (const char *[]){engine, "worst", "examples/elixir/insertion.ex", "--call",
                       "Insertion.sort(int list[n])", "--size", "2000", "--jobs", "1", NULL});
  printf("%-16s %12.1f %12.2f %12.2f\n", label, building, running, searching);
  pw_files_remove_tree(folder);
  free(folder);
  pw_arena_free(&arena);
}

int main(void) {
  printf("\nThe engine with only its BEAM front end, on one core.\n\n%-16s %12s %12s %12s\n", "",
         "build CPU s", "workloads s", "worst CPU s");
  compare("as Mix builds it", "-DCMAKE_BUILD_TYPE=None", "-DPATHWISE_QUICK=ON");
  compare("-O2", "-DCMAKE_BUILD_TYPE=Release", "-DPATHWISE_QUICK=OFF");
  return 0;
}
