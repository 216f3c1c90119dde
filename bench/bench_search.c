/* Complete searches for faults, with one worker and with two, and searches of real libraries. */
#include "measure.h"

#include "base/os/files.h"

static const struct subject {
  const char *name, *file, *call;
} subjects[] = {
    {"sort 7", "examples/c/insertion_sort.c", "insertion_sort(int a[7], 7)"},
    {"sort 10", "examples/c/insertion_sort.c", "insertion_sort(int a[10], 10)"},
    {"tokenize 7", "examples/bugs/tokenizer.c", "tokenize(char json[7], 7)"},
    {"tokenize 8", "examples/bugs/tokenizer.c", "tokenize(char json[8], 8)"},
};

/* A ratio of two times doubles their noise, so each is the least of a few. */
static measurement fastest_run(const struct subject *subject, const char *jobs) {
  enum { RUNS = 4 };
  const char *arguments[] = {PW_BINARY, "bugs", subject->file, "--call", subject->call,
                             "--jobs",  jobs,   "--json",      "-",      NULL};
  measurement best = measure_pathwise(arguments);
  for (int i = 1; i < RUNS; i++) {
    measurement run = measure_pathwise(arguments);
    bool is_faster = measured_stage(&run, "explore") < measured_stage(&best, "explore");
    measurement_free(is_faster ? &best : &run);
    if (is_faster) best = run;
  }
  return best;
}

/* Returns the seconds spent exploring. */
static double search(const struct subject *subject, const char *jobs, double alone) {
  measurement run = fastest_run(subject, jobs);
  double seconds = measured_stage(&run, "explore");
  printf("%-12s %5s %10.0f %10.3f %8.2f %8.0f %9.2f\n", subject->name, jobs,
         pw_json_number_at(run.result, "paths"), seconds, run.cpu_seconds,
         pw_json_number_at(run.result, "peak_memory") / (1 << 20), alone ? alone / seconds : 1);
  measurement_free(&run);
  return seconds;
}

static const char *const libraries[] = {"c_lexer", "image_info", "sprintf", "hash_table"};
static const char library_seconds[] = "20";

/* The harness names its call on its first line. */
static void search_library(const char *name) {
  enum { MOST_BYTES = 1 << 16, PATIENCE_SECONDS = 120 };
  char file[128], call[128] = "";
  snprintf(file, sizeof file, "examples/bugs/libraries/%s.c", name);
  pw_text source = {0};
  pw_error error;
  if (pw_files_read(file, MOST_BYTES, &source, &error))
    sscanf(source.bytes, "// call: %127[^\n]", call);
  measurement run = measure((const char *[]){PW_BINARY, "bugs", file, "--call", call, "--timeout",
                                             library_seconds, "--json", "-", NULL},
                            NULL, PATIENCE_SECONDS);
  run.result = json_loads(pw_text_string(&run.completion.output), 0, NULL);
  if (!run.result) {
    fprintf(stderr, "%s failed:\n%s", name, pw_text_string(&run.completion.errors));
    exit(1);
  }
  const json_t *coverage = json_object_get(run.result, "coverage");
  printf("%-12s %10.0f %8.0f %8.0f %9zu %12zu %8.0f\n", name,
         pw_json_number_at(run.result, "paths"), pw_json_number_at(coverage, "covered"),
         pw_json_number_at(coverage, "lines"),
         json_array_size(json_object_get(run.result, "findings")),
         json_array_size(json_object_get(run.result, "unconfirmed")),
         pw_json_number_at(run.result, "peak_memory") / (1 << 20));
  measurement_free(&run);
  pw_text_free(&source);
}

int main(void) {
  printf("\nComplete searches by `pathwise bugs`, best of four. CPU time includes compiling.\n\n");
  printf("%-12s %5s %10s %10s %8s %8s %9s\n", "program", "jobs", "paths", "explore s", "CPU s",
         "MiB", "speed-up");
  for (size_t i = 0; i < PW_COUNT(subjects); i++)
    search(&subjects[i], "2", search(&subjects[i], "1", 0));
  printf("\nLibraries from Debian, for %s s each on all cores.\n\n", library_seconds);
  printf("%-12s %10s %8s %8s %9s %12s %8s\n", "harness", "paths", "covered", "of lines", "findings",
         "unconfirmed", "MiB");
  for (size_t i = 0; i < PW_COUNT(libraries); i++) search_library(libraries[i]);
  return 0;
}
