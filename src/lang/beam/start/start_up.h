/* The start-up: running the steps of --start and --setup in the interpreter, before any path.
 *
 * It has no input, so it goes the same way each time. A trial finds out whether it works and what
 * must be left out. Then each machine runs it once, and keeps a snapshot. */
#ifndef PW_LANG_BEAM_START_START_UP_H
#define PW_LANG_BEAM_START_START_UP_H

#include "base/ledger.h"
#include "lang/beam/interpreter/run.h"
#include "lang/beam/start/plan.h"

/* Adds to the plan's omitted parts, in `arena`, those that cannot run, each with a gap. False if
 * the start-up fails all the same, or the budget runs out. The options need no `terms`. */
bool pw_beam_start_up_try(pw_beam_start_plan *plan, const pw_beam_machine_options *options,
                          const pw_budget *budget, pw_arena *arena, pw_ledger *ledger,
                          pw_error *error);

/* For a new machine, with a plan that has been tried. False only if the memory or the helper has
 * failed since. */
bool pw_beam_start_up_run(const pw_beam_start_plan *plan, pw_beam *beam);

#endif
