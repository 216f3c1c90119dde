/* The reduction of schedules beside plain enumeration, on generated Erlang programs.
 *
 * Usage: bench_schedules [FIRST_SEED COUNT [MOST_SCHEDULES]]
 * With a limit of 0 it prints the programs instead. */
#include "support/lang/beam_schedules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  uint64_t first = count > 2 ? strtoull(arguments[1], NULL, 10) : 1000;
  size_t programs = count > 2 ? strtoull(arguments[2], NULL, 10) : 300;
  uint64_t most = count > 3 ? strtoull(arguments[3], NULL, 10) : 20000;
  schedule_counts counts = {0};
  pw_text text = {0};
  if (!most) beam_schedules_write(first, programs, &text);
  bool agrees = !most || beam_schedules_compare(first, programs, most, &counts, &text);
  fputs(pw_text_string(&text), agrees ? stdout : stderr);
  pw_text_free(&text);
  if (!most) return 0;
  printf("\nSchedules of %zu generated programs. %zu more have over %" PRIu64
         ", and are left out.\n\n",
         counts.programs, counts.too_large, most);
  printf("%-12s %10" PRIu64 "\n", "enumerated", counts.enumerated);
  printf("%-12s %10" PRIu64 "\n", "reduced", counts.reduced);
  printf("%-12s %10" PRIu64 ", %s\n", "outcomes", counts.outcomes,
         agrees ? "the same for both" : "which DIFFER");
  return !agrees;
}
