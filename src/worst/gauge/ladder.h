/* A ladder runs ever larger inputs of one recipe while some loop's count keeps growing too fast. A
 * limit on nesting or a full buffer ends that growth, and a real quadratic survives to the top. */
#ifndef PW_WORST_GAUGE_LADDER_H
#define PW_WORST_GAUGE_LADDER_H

#include "worst/gauge/culprits.h"
#include "worst/growth/class.h"
#include "worst/growth/points.h"

/* Makes inputs whose size rises with the scale, and which the caller frees even if it fails. */
typedef bool pw_ladder_maker(void *data, uint64_t scale, pw_inputs *inputs);

typedef struct pw_ladder {
  /* Set by the caller, who zeroes the rest. */
  pw_gauge *gauge;
  pw_ladder_maker *make;
  void *data;
  const pw_known_culprits *known; /* these are no reason to go on; may be NULL */
  uint64_t least_size;            /* it goes this far even if nothing grows too fast */
  uint64_t most_work;             /* of one rung */
  /* For rungs that go past a constant which the program compares with, or that show what follows a
   * bend. */
  uint64_t most_further_work;

  PW_VECTOR(pw_reading) rungs; /* those that returned, in order of size */
  PW_VECTOR(uint64_t) scales;
  pw_end end;           /* of the last run */
  pw_culprits culprits; /* those that are not known, and still grow too fast at the top */
  uint64_t steep_size;  /* the last size at which anything grew too fast, or 0 */
} pw_ladder;

void pw_ladder_climb(pw_ladder *ladder, uint64_t first_scale);
/* The last three rungs. There must be so many. */
pw_slope pw_ladder_top(const pw_ladder *ladder);
/* How a culprit grows. If `curve` is not NULL, it gets the counts that this was read from. */
pw_growth pw_ladder_growth(const pw_ladder *ladder, const pw_culprit *culprit,
                           pw_cost_points *curve);
void pw_ladder_free(pw_ladder *ladder);

#endif
