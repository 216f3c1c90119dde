/* Generated concurrent Erlang programs, each searched with the reduction of schedules and without.
 *
 * A program has an input, two or three workers, and a few random operations in each process. It
 * always fails, with a reason that names its input and all that its processes saw, so a search's
 * outcomes are its failures. The benchmark uses this too, so nothing here needs cmocka. */
#ifndef PW_TESTS_SUPPORT_LANG_BEAM_SCHEDULES_H
#define PW_TESTS_SUPPORT_LANG_BEAM_SCHEDULES_H

#include "base/text.h"

#include <stdint.h>

/* From this seed on, programs are too large to enumerate. They are compared with the plainer
 * reduction, for which any two messages to a process depend on each other. */
enum { BEAM_SCHEDULES_LARGE = 1000000 };

typedef struct schedule_counts {
  size_t programs;         /* that were compared */
  size_t too_large;        /* to compare */
  uint64_t plain, reduced; /* paths */
  uint64_t outcomes;
} schedule_counts;

/* Appends the module `races`, whose functions are the programs with these seeds. */
void beam_schedules_write(uint64_t first_seed, size_t count, pw_text *source);
/* Compares each that has at most so many schedules. False if any two searches have different
 * outcomes, or one cannot be made; `complaint` then says why. */
bool beam_schedules_compare(uint64_t first_seed, size_t count, uint64_t most_schedules,
                            schedule_counts *counts, pw_text *complaint);

#endif
