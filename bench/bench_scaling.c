/* Time and peak memory of `pathwise worst` at n and at 10n. */
#include "measure.h"

static const struct {
  const char *example, *call;
  size_t size;
} cases[] = {
    {"insertion_sort", "insertion_sort(int a[n], n)", 100000},
    {"sorted_merge", "merge(int a[n], int b[n], n)", 50000},
    {"boyer_moore", "find(unsigned char text[n], n, \"baaaa\")", 100000},
    {"dijkstra", "dijkstra(int w[n][n] in 1..100000, n, 0)", 200},
    {"merge_sort", "merge_sort(int a[n], n)", 4096},
    {"quicksort_cutoff", "quicksort(int a[n], n)", 400},
};

static void show_run(const char *example, const char *call, size_t size) {
  measurement run = measure_worst(example, call, size, "auto");
  printf("%-17s %9zu  %-10s %-8s %9.3f %8.2f %7.2f %9.0f\n", example, size,
         pw_json_string_at(run.result, "method"), pw_json_string_at(run.result, "growth"),
         measured_stage(&run, "predict"), run.completion.seconds, run.cpu_seconds,
         pw_json_number(json_object_get(run.result, "peak_memory")) / (1 << 20));
  measurement_free(&run);
}

int main(void) {
  printf("\nThe whole command at n and 10n. CPU time includes the compiler and the real runs;\n"
         "peak memory is that of pathwise alone.\n\n");
  printf("%-17s %9s  %-10s %-8s %9s %8s %7s %9s\n", "example", "n", "method", "growth", "predict s",
         "wall s", "CPU s", "peak MiB");
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    show_run(cases[i].example, cases[i].call, cases[i].size);
    show_run(cases[i].example, cases[i].call, 10 * cases[i].size);
  }
  return 0;
}
