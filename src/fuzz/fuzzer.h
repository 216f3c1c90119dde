/* One thread's fuzzer: coverage-guided mutation of a campaign's seeds, a batch at a time. */
#ifndef PW_FUZZ_FUZZER_H
#define PW_FUZZ_FUZZER_H

#include "fuzz/campaign.h"

typedef struct pw_fuzzer pw_fuzzer;

/* Borrows a campaign that has begun, and takes over the runner. */
pw_fuzzer *pw_fuzzer_new(pw_campaign *campaign, pw_runner *runner, uint64_t seed);
void pw_fuzzer_free(pw_fuzzer *fuzzer);

/* Runs one batch: of the cases in the inbox, or else of mutants. False if the runner is lost. */
bool pw_fuzzer_step(pw_fuzzer *fuzzer, const pw_budget *budget, pw_error *error);
/* Runs the rest of the inbox, and appends a small set of cases that has all the features of the
 * seeds that are not fatal. Those that the budget leaves no time to run are all in it. For when no
 * other thread uses the campaign. */
void pw_fuzzer_minimise(pw_fuzzer *fuzzer, const pw_budget *budget, pw_parcels *kept);

#endif
