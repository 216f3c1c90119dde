/* Runs cases in the target's interpreter: concretely, for its exact checks and its coverage of
 * lines; or concolically, which leaves the path's questions and constraints to be solved. */
#ifndef PW_FUZZ_TRACER_H
#define PW_FUZZ_TRACER_H

#include "explore/replay/replayer.h"
#include "fuzz/campaign.h"

typedef struct pw_tracer {
  pw_replayer replayer; /* owns its executor */
  pw_campaign *campaign;
  pw_inputs shape;

  /* Of the last run. */
  pw_fields fields;
  pw_text input;
  pw_case guide;
  pw_inputs declared;
} pw_tracer;

/* Copies the shape of the declared inputs, and borrows the rest. Prefixes of its paths can be
 * followed by whoever shares the constants. */
pw_tracer *pw_tracer_new(const pw_target *target, const pw_inputs *shape, pw_campaign *campaign,
                         pw_constant_pool *constants);
void pw_tracer_free(pw_tracer *tracer);

/* The outcome is the executor's, and its solver's model is the case. */
const pw_outcome *pw_tracer_run(pw_tracer *tracer, pw_span input, bool is_symbolic,
                                const pw_budget *budget, uint64_t effort);
/* Tells the campaign of the fields that the last path has made. */
void pw_tracer_learn_fields(pw_tracer *tracer);
/* Does so too, and appends the last case, changed to what the solver's model now says. */
void pw_tracer_read(pw_tracer *tracer, pw_text *input);
/* Appends the structured case for any executor's last path. False if its inputs cannot be one. */
bool pw_tracer_read_structured(pw_executor *executor, pw_text *input);

#endif
