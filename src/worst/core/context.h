/* What the stages of one `worst` analysis share. */
#ifndef PW_WORST_CORE_CONTEXT_H
#define PW_WORST_CORE_CONTEXT_H

#include "explore/executor/executor.h"
#include "worst/worst.h"

typedef struct pw_worst_context {
  pw_target *target;
  const pw_worst_options *options;
  pw_worst_result *result;
  pw_executor *executor;
} pw_worst_context;

/* Gives the context an executor, and takes it away again. Closing keeps what the executor noted. */
void pw_worst_open_context(pw_worst_context *context);
void pw_worst_close_context(pw_worst_context *context);

void pw_worst_show_progress(const pw_worst_context *context, const char *format, ...)
    PW_PRINTF(2, 3);
/* A budget of this share of the time left, and at most `seconds`. */
pw_budget pw_worst_budget(const pw_worst_context *context, double share, double seconds);
/* Whether there is a limit on growth to judge. */
bool pw_worst_is_gate(const pw_worst_context *context);

/* A part of the search whose effort is limited too, so that its time is only a backstop. */
typedef struct pw_stage {
  pw_budget budget;
  bool is_squeezed; /* --timeout left it less than its usual time */
} pw_stage;

/* A longer timeout than the default, a gate or a cross-checked solver stretches `seconds`. */
pw_stage pw_worst_stage(const pw_worst_context *context, double share, double seconds);
/* Records it if memory or the clock ended a stage, such as "learning policies". `was_late` says
 * that a part of its time ran out. */
void pw_worst_end_stage(const pw_worst_context *context, pw_stage stage, bool was_late,
                        const char *activity);

/* The shape of the inputs. False at a size where the call makes no sense. */
bool pw_worst_describe_inputs(const pw_worst_context *context, uint64_t size, pw_inputs *inputs);
/* Says, with its place, why a path did not return. */
void pw_worst_explain_outcome(const pw_outcome *outcome, pw_error *why);
/* Records what was left out, if this path ended before the program did. */
void pw_worst_note_outcome(const pw_worst_context *context, const pw_outcome *outcome);
/* The largest size up to `size` that differs from the one asked for by a multiple of `period`, or
 * failing that the smallest positive one. */
uint64_t pw_worst_align_size(const pw_worst_context *context, uint64_t size, unsigned period);

/* Adds a solver's counts to the result. */
void pw_worst_add_counts(const pw_worst_context *context, const pw_solver_counts *counts);

#endif
