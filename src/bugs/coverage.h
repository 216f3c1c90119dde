/* Which lines of the user's code a search has run, over all of its machines. */
#ifndef PW_BUGS_COVERAGE_H
#define PW_BUGS_COVERAGE_H

#include "explore/target/target.h"

/* Zeroed is empty. */
typedef struct pw_coverage {
  pw_line_hits lines; /* by file and line, each once */
  pw_map points;      /* the instructions that have run */
  pw_names files;     /* owns the names in `lines`, so equal names are equal pointers */
} pw_coverage;

/* Merges what a machine has covered, if its target can say. Returns the place of an instruction
 * that had not run before, with no file if there is none. */
pw_place pw_coverage_add(pw_coverage *coverage, const pw_target *target, pw_machine *machine);
void pw_coverage_free(pw_coverage *coverage);

/* Orders places by file and line, with unknown files last. */
int pw_place_compare(pw_place left, pw_place right);

#endif
