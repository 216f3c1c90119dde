/* Runs batches for one thread, and gives the campaign what they find: seeds, failing cases, and
 * mutants whose checksums are worth repairing. */
#ifndef PW_FUZZ_TRIAL_H
#define PW_FUZZ_TRIAL_H

#include "fuzz/campaign.h"
#include "fuzz/mutation/substitution.h"

/* Zeroed, but for the first two, is ready. */
typedef struct pw_trial {
  pw_campaign *campaign;
  pw_runner *runner;
  pw_fields fields; /* the campaign's, as they were when the batch was begun */
  pw_batch batch;
  PW_VECTOR(uint8_t) origins; /* of its cases */
  pw_mutant mutant;           /* the next of them */
  size_t parent;              /* the seed whose features the batch keeps, if any */
  bool drifts;                /* a kept case becomes its variant, unless it takes this path: */
  uint64_t parent_path;
  uint64_t cost;      /* of all the runs so far */
  double run_seconds; /* a running mean */
  int64_t lead;       /* how many more runs have ended than were cut */
  pw_random random;

  pw_batch repairs; /* only its cases are used */
  pw_substitutions substitutions;
  pw_parcels failures;
} pw_trial;

/* Empties the batch, and brings the fields up to date. */
void pw_trial_begin(pw_trial *trial);
/* Makes the mutant a copy of the case. */
void pw_trial_load(pw_trial *trial, pw_span input);
/* Adds the mutant to the batch. */
void pw_trial_add(pw_trial *trial, pw_origin origin);
/* Runs the batch, and tells the campaign nothing. False if the runner is lost. */
bool pw_trial_run(pw_trial *trial, const pw_budget *budget, pw_error *error);
/* Gives the campaign the runs of the batch. */
void pw_trial_absorb(pw_trial *trial);
/* Runs the repairs that those runs call for, and shrinks and hands on their failing cases. It
 * overwrites the batch. */
bool pw_trial_follow_up(pw_trial *trial, const pw_budget *budget, pw_error *error);
/* Frees the runner too. */
void pw_trial_free(pw_trial *trial);

#endif
