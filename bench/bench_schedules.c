/* The reduction of schedules beside plainer searches: on generated Erlang programs, and on correct
 * uses of concurrency libraries, which must have no finding.
 *
 * Usage: bench_schedules [FIRST_SEED COUNT MOST_SCHEDULES]
 * With those, only these generated programs are compared; or printed, if the limit is 0. */
#include "measure.h"
#include "support/lang/beam_schedules.h"

#include <inttypes.h>
#include <stdlib.h>

static bool compare(uint64_t first_seed, size_t count, uint64_t most) {
  schedule_counts counts = {0};
  pw_text complaint = {0};
  bool agrees = beam_schedules_compare(first_seed, count, most, &counts, &complaint);
  fputs(pw_text_string(&complaint), stderr);
  pw_text_free(&complaint);
  printf("\nSchedules of %zu generated programs. %zu more have over %" PRIu64
         ", and are left out.\n\n",
         counts.programs, counts.too_large, most);
  printf("%-14s %10" PRIu64 "\n", first_seed < BEAM_SCHEDULES_LARGE ? "enumerated" : "no observers",
         counts.plain);
  printf("%-14s %10" PRIu64 "\n", "reduced", counts.reduced);
  printf("%-14s %10" PRIu64 ", %s\n", "outcomes", counts.outcomes,
         agrees ? "the same for both" : "which differ");
  return agrees;
}

static measurement search(const char *file, const char *module, const char *tuning) {
  setenv("PATHWISE_TUNE", tuning, true);
  return measure_pathwise((const char *[]){PW_BINARY, "bugs", file, "--module", module, "--check",
                                           "race", "--no-fuzz", "--jobs", "1", "--json", "-",
                                           NULL});
}

static void search_library(const char *file, const char *module) {
  measurement runs[] = {search(file, module, "beam_observes_messages=1"),
                        search(file, module, "beam_observes_messages=0")};
  printf("\n%-40s %10s %14s\n", file, "schedules", "no observers");
  const json_t *entries = json_object_get(runs[0].result, "entries");
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    printf(
        "%-40s %10.0f %14.0f\n", pw_json_string_at(entry, "name"),
        pw_json_number_at(entry, "paths"),
        pw_json_number_at(json_array_get(json_object_get(runs[1].result, "entries"), i), "paths"));
  }
  printf("%-40s %10.2f %14.2f\n", "CPU seconds", runs[0].cpu_seconds, runs[1].cpu_seconds);
  for (size_t i = 0; i < PW_COUNT(runs); i++) measurement_free(&runs[i]);
}

int main(int count, char **arguments) {
  if (count != 4) {
    bool agrees = compare(1000, 1000, 4000);
    agrees &= compare(BEAM_SCHEDULES_LARGE, 500, 2000);
    search_library("bench/programs/concurrent.ex", "Concurrent");
    search_library("bench/programs/pools.erl", "pools");
    return !agrees;
  }
  uint64_t first_seed = strtoull(arguments[1], NULL, 10), most = strtoull(arguments[3], NULL, 10);
  size_t programs = strtoull(arguments[2], NULL, 10);
  if (most) return !compare(first_seed, programs, most);
  pw_text source = {0};
  beam_schedules_write(first_seed, programs, &source);
  fputs(source.bytes, stdout);
  pw_text_free(&source);
  return 0;
}
