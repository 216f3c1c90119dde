/* What --start, --setup and a --stub of a child ask for. */
#ifndef PW_LANG_BEAM_START_PLAN_H
#define PW_LANG_BEAM_START_PLAN_H

#include "lang/beam/value/value.h"

/* A part is {child, IdOrModule} or {application, Name}. Only the trial changes a plan. */
typedef struct pw_beam_start_plan {
  pw_beam_value steps;    /* [{Title, Step}], for pathwise_start:step/1 */
  pw_beam_value omitted;  /* the parts that are not started */
  pw_beam_value silenced; /* [{MFA, Value}]: what only returns that value in the start-up */
  struct pw_beam_spare_snapshots *spare; /* NULL until a trial has succeeded */
} pw_beam_start_plan;

#endif
