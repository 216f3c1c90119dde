/* The jobs on which other tools were timed, beside the native run that relates two machines. */
#include "base/os/files.h"
#include "measure.h"

#include <stdlib.h>

static const struct {
  const char *name, *arguments[9];
} jobs[] = {
    {"worst: insertion sort, 253",
     {"worst", "examples/c/insertion_sort.c", "--call", "insertion_sort(int a[n], n)", "--size",
      "253", "--method", "generator"}},
    {"bugs: a sieve, 30 rounds", {"bugs", "bench/programs/primes.c", "--call", "check(30)"}},
    {"bugs: sorting 7 ints",
     {"bugs", "examples/c/insertion_sort.c", "--call", "insertion_sort(int a[7], 7)"}},
    {"bugs: jsmn on 7 bytes",
     {"bugs", "examples/bugs/tokenizer.c", "--call", "tokenize(char json[7], 7)"}},
    {"bugs: 5 integers in Erlang",
     {"bugs", "bench/programs/orders.erl", "--call", "orders:check(1, 2, 3, 4, 5)", "--depth",
      "200"}},
};

static double yardstick(void) {
  pw_error error;
  char *folder = pw_files_make_temporary(&error), program[4096];
  if (!folder) exit(1);
  snprintf(program, sizeof program, "%s/primes", folder);
  measurement build = measure(
      (const char *[]){"gcc", "-O0", "-DYARDSTICK", "bench/programs/primes.c", "-o", program, NULL},
      NULL, 60);
  measurement run = measure((const char *[]){program, NULL}, NULL, 60);
  measurement_free(&build);
  measurement_free(&run);
  pw_files_remove_tree(folder);
  free(folder);
  return run.cpu_seconds;
}

int main(void) {
  printf("\nCPU seconds of whole commands. docs/performance.md has other tools' times.\n\n");
  printf("%-28s %6.2f\n", "yardstick, gcc -O0", yardstick());
  for (size_t i = 0; i < PW_COUNT(jobs); i++) {
    const char *words[PW_COUNT(jobs->arguments) + 4] = {PW_BINARY}, **next = words + 1;
    for (const char *const *word = jobs[i].arguments; *word; word++) *next++ = *word;
    next[0] = "--json", next[1] = "-";
    measurement run = measure_pathwise(words);
    printf("%-28s %6.2f\n", jobs[i].name, run.cpu_seconds);
    measurement_free(&run);
  }
  return 0;
}
