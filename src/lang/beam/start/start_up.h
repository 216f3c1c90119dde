/* The start-up: running the steps of --start and --setup in the interpreter, before any path.
 *
 * It has no input, so it goes the same way each time. A trial finds out whether it works and what
 * must be left out. Its snapshot then passes from machine to machine, and the start-up runs
 * again only for a machine that finds none free. */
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

/* Gives a new machine a snapshot, if the plan has steps. False only if the memory or the helper has
 * failed since the trial. Any thread may call these two. */
bool pw_beam_start_up_lend(const pw_beam_start_plan *plan, pw_beam *beam);
/* Before that machine is freed. */
void pw_beam_start_up_take_back(const pw_beam_start_plan *plan, pw_beam *beam);
void pw_beam_start_up_free(pw_beam_start_plan *plan);

#endif
