/* Complete searches for faults, with one worker and with two. */
#include "measure.h"

static const struct subject {
  const char *name, *file, *call;
} subjects[] = {
    {"sort 7", "examples/c/insertion_sort.c", "insertion_sort(int a[7], 7)"},
    {"sort 9", "examples/c/insertion_sort.c", "insertion_sort(int a[9], 9)"},
    {"tokenize 7", "examples/bugs/tokenizer.c", "tokenize(char json[7], 7)"},
    {"tokenize 8", "examples/bugs/tokenizer.c", "tokenize(char json[8], 8)"},
};

/* Returns the seconds spent exploring. */
static double search(const struct subject *subject, const char *jobs, double alone) {
  measurement run =
      measure_pathwise((const char *[]){PW_BINARY, "bugs", subject->file, "--call", subject->call,
                                        "--jobs", jobs, "--json", "-", NULL});
  double seconds = measured_stage(&run, "explore");
  printf("%-12s %5s %10.0f %10.3f %8.2f %8.0f %9.2f\n", subject->name, jobs,
         pw_json_number_at(run.result, "paths"), seconds, run.cpu_seconds,
         pw_json_number_at(run.result, "peak_memory") / (1 << 20), alone ? alone / seconds : 1);
  measurement_free(&run);
  return seconds;
}

int main(void) {
  printf("\nComplete searches by `pathwise bugs`. CPU time includes compiling.\n\n");
  printf("%-12s %5s %10s %10s %8s %8s %9s\n", "program", "jobs", "paths", "explore s", "CPU s",
         "MiB", "speed-up");
  for (size_t i = 0; i < PW_COUNT(subjects); i++)
    search(&subjects[i], "2", search(&subjects[i], "1", 0));
  return 0;
}
