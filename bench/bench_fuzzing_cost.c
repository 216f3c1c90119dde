/* `pathwise worst` beside libFuzzer, given the same time and the blocks run as feedback. Both
 * inputs are then measured by pathwise. */
#include "base/os/files.h"
#include "measure.h"

#include <math.h>

typedef struct contest {
  const char *example, *call, *native_call, *size;
  int bytes;
  bool is_string;
} contest;

static const contest contests[] = {
    {"markup_links", "count_links(string text[n])", "count_links(data)", "2000", 2000, true},
    {"backtracking_regex", "matches(\"(aa*)*b\", string text[n])", "matches(\"(aa*)*b\", data)",
     "16", 16, true},
    {"insertion_sort", "insertion_sort(int a[n], n)", "insertion_sort(data, 500)", "500", 2000,
     false},
    {"quicksort_cutoff", "quicksort(int a[n], n)", "quicksort(data, 1000)", "1000", 4000, false},
    {"hash_set", "count_distinct(unsigned keys[n], n)", "count_distinct(data, 500)", "500", 2000,
     false},
};

static void must_run(const char *const *arguments, const pw_text *input) {
  measurement run = measure(arguments, input, 120);
  if (run.completion.status != 0) {
    fprintf(stderr, "%s failed: %s\n", arguments[0], pw_text_string(&run.completion.errors));
    exit(1);
  }
  measurement_free(&run);
}

static void fuzz(const contest *subject, const char *source, const char *best, const char *folder,
                 double seconds, pw_arena *arena) {
  const char *object = pw_arena_format(arena, "%s/program.o", folder),
             *fuzzer = pw_arena_format(arena, "%s/fuzzer", folder);
  pw_text wrapper = {0};
  pw_text_format(&wrapper, "void run_program(void *data) { %s; }\n", subject->native_call);
  must_run((const char *const[]){"clang", "-c", "-fsanitize=fuzzer-no-link",
                                 "-fsanitize-coverage=trace-pc,no-prune", "-include", source, "-xc",
                                 "-", "-o", object, NULL},
           &wrapper);
  pw_text_free(&wrapper);
  const char *runtime = pw_arena_format(arena, "%s/harness.o", folder);
  must_run((const char *const[]){"clang", "-c", "-O2",
                                 pw_arena_format(arena, "-DBYTES=%d", subject->bytes),
                                 pw_arena_format(arena, "-DIS_STRING=%d", subject->is_string),
                                 "bench/programs/cost_fuzzer.c", "-o", runtime, NULL},
           NULL);
  must_run((const char *const[]){"clang", "-fsanitize=fuzzer",
                                 "-Wl,--wrap=__sanitizer_cov_trace_pc", runtime, object, "-lm",
                                 "-o", fuzzer, NULL},
           NULL);
  must_run((const char *const[]){"env", pw_arena_format(arena, "BEST=%s", best), fuzzer, "-seed=1",
                                 "-verbosity=0",
                                 pw_arena_format(arena, "-max_len=%d", subject->bytes),
                                 pw_arena_format(arena, "-max_total_time=%.0f", seconds),
                                 pw_arena_format(arena, "-artifact_prefix=%s/", folder), NULL},
           NULL);
}

static double cost_of(const measurement *run) {
  return pw_json_number_at(json_object_get(run->result, "cost"), "measured");
}

int main(void) {
  pw_error error;
  char *folder = pw_files_make_temporary(&error);
  if (!folder) return fprintf(stderr, "%s\n", error.message), 1;
  printf("\nThe costliest input, in instructions. libFuzzer gets pathwise's CPU time rounded up to "
         "whole\nseconds, not counting its build.\n\n");
  printf("%-20s %6s %7s %14s %14s\n", "example", "n", "CPU s", "pathwise", "libFuzzer");
  for (const contest *subject = contests; subject < contests + PW_COUNT(contests); subject++) {
    pw_arena arena = {0};
    const char *source = pw_arena_format(&arena, "examples/c/%s.c", subject->example),
               *best = pw_arena_format(&arena, "%s/best", folder);
    measurement ours =
        measure_worst(subject->example, subject->call, strtoul(subject->size, NULL, 10), "auto");
    fuzz(subject, source, best, folder, ceil(ours.cpu_seconds), &arena);
    measurement theirs = measure_pathwise((const char *const[]){
        PW_BINARY, "worst", source, "--call", subject->call, "--input", best, "--json", "-", NULL});
    printf("%-20s %6s %7.2f %14.0f %14.0f\n", subject->example, subject->size, ours.cpu_seconds,
           cost_of(&ours), cost_of(&theirs));
    measurement_free(&ours);
    measurement_free(&theirs);
    pw_arena_free(&arena);
  }
  pw_files_remove_tree(folder);
  free(folder);
  return 0;
}
