/* Numbers what the runs of a program count, and lists the constants in its code.
 *
 * The user's modules that are loaded have a counter for each way out of a branch, two for each line
 * and two for each function. Everything else shares a range of waypoints, by a hash, as in AFL. */
#ifndef PW_LANG_BEAM_FUZZ_INSTRUMENTATION_H
#define PW_LANG_BEAM_FUZZ_INSTRUMENTATION_H

#include "base/map.h"
#include "explore/target/runner.h"
#include "lang/beam/loader/program.h"

/* Unless runs measure, this many waypoints for comparisons follow the others. */
enum { PW_BEAM_PROGRESS_WAYPOINTS = 1 << 14 };

/* Zeroed is empty. Once it is built it never changes, so all runners share it. */
typedef struct pw_beam_instrumentation {
  pw_instrumentation counted;
  bool measures;
  pw_map ways; /* from a pw_beam_way_key to its counter, plus 1 */
  /* A line has one counter for the reductions until the next line, and one for how often it runs.
   * A function has one for its calls, and one for those that come from another function. */
  uint32_t first_line, line_count, first_function;
  uint32_t first_waypoint, waypoint_count; /* a power of two */
  /* The constants of each function, with their parts. */
  PW_VECTOR(pw_beam_value) literals;
  PW_VECTOR(uint32_t) first_literals; /* for each function, and once more for the end */
  pw_arena arena;
} pw_beam_instrumentation;

/* Borrows the program's modules. */
void pw_beam_instrumentation_build(pw_beam_instrumentation *instrumentation,
                                   pw_beam_program *program, bool measures);
void pw_beam_instrumentation_free(pw_beam_instrumentation *instrumentation);

/* How a number, an atom, a binary or a list of bytes may stand in an input's bytes. It is empty if
 * the value is none of these, or is long. `room` may hold the bytes. */
pw_token pw_beam_token_of(const pw_beam_atoms *atoms, pw_beam_value value,
                          uint8_t room[PW_MOST_OPERAND_BYTES]);

#endif
