/* What one thread of a `worst` analysis works with: the question, an executor and a ledger. */
#ifndef PW_WORST_CORE_CONTEXT_H
#define PW_WORST_CORE_CONTEXT_H

#include "explore/executor/executor.h"
#include "worst/core/options.h"

/* Budgets point to its meter, so a context must not move once it is open. */
typedef struct pw_worst_context {
  pw_meter meter; /* the effort of the executor and of all the context's solvers */
  pw_target *target;
  const pw_worst_options *options;
  pw_ledger *ledger;     /* where notes go at present; not the caller's ledger in `options` */
  pw_budget stage_limit; /* no stage outlasts it */
  bool is_quiet;         /* it shows no progress, as it is not on the caller's thread */

  /* A loop has been seen to grow too fast only up to about this size; or 0. */
  uint64_t bend_size;

  pw_executor *executor;
  bool borrows_executor;
  pw_solver *side_solver;         /* see pw_worst_open_solver */
  pw_solver_counts solver_counts; /* of the solvers that have been closed */
} pw_worst_context;

/* Readies a context that has its target, options and ledger. It gets an executor of its own, unless
 * it is lent one. */
void pw_worst_open_context(pw_worst_context *context, pw_executor *lent);
/* Frees its own executor, keeping the notes and the solver's counts. */
void pw_worst_close_context(pw_worst_context *context);

/* A second solver, for one large query whose memory should go when it is done. */
pw_solver *pw_worst_open_solver(pw_worst_context *context, pw_terms *terms,
                                const pw_solver_options *options);
void pw_worst_close_solver(pw_worst_context *context);
void pw_worst_add_counts(pw_worst_context *context, const pw_solver_counts *counts);

void pw_worst_show_progress(const pw_worst_context *context, const char *format, ...)
    PW_PRINTF(2, 3);
/* Whether there is a limit on growth to judge. */
bool pw_worst_is_gate(const pw_worst_context *context);
/* Whether the user has named neither a method nor an input. */
bool pw_worst_is_auto(const pw_worst_context *context);

/* The shape of the inputs. False at a size where the call makes no sense. */
bool pw_worst_describe_inputs(const pw_worst_context *context, uint64_t size, pw_inputs *inputs);
/* The largest size up to `size` that differs from the one asked for by a multiple of `period`, or
 * failing that the smallest positive one. */
uint64_t pw_worst_align_size(const pw_worst_context *context, uint64_t size, unsigned period);

/* Says, with its place, why a path did not return. */
void pw_worst_explain_outcome(const pw_outcome *outcome, pw_error *why);
/* Records what was left out, if this path ended before the program did. */
void pw_worst_note_outcome(const pw_worst_context *context, const pw_outcome *outcome);

#endif
