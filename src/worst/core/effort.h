/* Limits on work. Every choice that `worst` makes goes by effort, which is the interpreter's steps
 * plus the solver's work, so a result does not depend on the machine's speed or load.
 *
 * The clock only enforces --timeout. Each budget also has a share of the time left, so that one
 * step cannot leave the rest with none, and a step that the clock ends is recorded as a gap. */
#ifndef PW_WORST_CORE_EFFORT_H
#define PW_WORST_CORE_EFFORT_H

#include "worst/core/context.h"

/* The context's effort so far. */
uint64_t pw_effort_spent(const pw_worst_context *context);
/* The effort that --timeout is worth on a typical machine. */
double pw_effort_allowance(const pw_worst_context *context);
/* --timeout as a multiple of the default one, and at least 1. */
double pw_effort_scale(const pw_worst_context *context);

/* A budget of this much more effort, which may be INFINITY, and this share of the time left. */
pw_budget pw_effort_budget(const pw_worst_context *context, double time_share, double effort);
/* A budget that ends after this much more effort, or with `whole` if that is sooner. */
pw_budget pw_effort_limit(const pw_worst_context *context, pw_budget whole, double effort);
/* The effort that the budget has left, and at most the allowance. */
double pw_effort_left(const pw_worst_context *context, const pw_budget *budget);

/* Whether the budget's effort has been used up. */
bool pw_effort_is_spent(const pw_budget *budget);
/* Whether the clock, or an interrupt, has ended the budget. */
bool pw_effort_is_late(const pw_budget *budget);
/* Records a gap if the clock has ended the budget of an activity, such as "the race". */
void pw_effort_note_lateness(const pw_worst_context *context, const pw_budget *budget,
                             const char *activity);

/* One method's turn to look for recipes. */
typedef struct pw_effort_stage {
  pw_budget budget;
  bool is_squeezed;         /* a short --timeout left it less than its usual effort */
  bool was_spent, was_late; /* how its parts have ended */
} pw_effort_stage;

/* A stage gets `effort`, or this share of the allowance if that is less. A long --timeout, a gate
 * and a cross-checked solver each raise `effort`. */
pw_effort_stage pw_effort_begin_stage(const pw_worst_context *context, double share, double effort);
/* A budget of this share of what the stage has left. */
pw_budget pw_effort_begin_part(const pw_worst_context *context, const pw_effort_stage *stage,
                               double share);
void pw_effort_end_part(pw_effort_stage *stage, const pw_budget *part);
/* Records it if a limit ended the stage or a part of it. `activity` is such as "learning policies".
 */
void pw_effort_end_stage(const pw_worst_context *context, pw_effort_stage *stage,
                         const char *activity);

#endif
