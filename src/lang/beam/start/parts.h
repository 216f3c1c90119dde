/* The parts of a supervision tree: leaving some out, and giving processes their lineage. */
#ifndef PW_LANG_BEAM_START_PARTS_H
#define PW_LANG_BEAM_START_PARTS_H

#include "lang/beam/loader/program.h"
#include "lang/beam/start/plan.h"

/* Makes pathwise_boot stand in for the application controller, and supervisors pass over the
 * children that the plan omits. Does nothing if the plan has no steps. The plan is borrowed. */
void pw_beam_parts_install(pw_arena *arena, pw_beam_program *program,
                           const pw_beam_start_plan *plan);

#endif
