/* A fuzzing campaign: what its fuzzers and solvers share, under one lock.
 *
 * Cases from outside wait in an inbox until a fuzzer runs them. Cases that fail, and new seeds,
 * wait in their turn for the analysis to put them to the interpreter. */
#ifndef PW_FUZZ_CAMPAIGN_H
#define PW_FUZZ_CAMPAIGN_H

#include "fuzz/corpus/corpus.h"
#include "fuzz/shares.h"

#include <pthread.h>

/* It owns its bytes. */
typedef struct pw_parcel {
  pw_text input;
  pw_origin origin;
  pw_end end; /* of a failing case, as the runner saw it; PW_END_NONE if it has not run */
} pw_parcel;

typedef PW_VECTOR(pw_parcel) pw_parcels;

/* Seeds that wait for something. Those with a new edge go first, and the latest first. */
typedef struct pw_seed_queue {
  PW_VECTOR(uint32_t) lists[2];
} pw_seed_queue;

/* A comparison of two variables that substitution has passed, as a checksum's is. */
typedef struct pw_checksum {
  uint32_t site;
  uint64_t failures, repairs; /* runs that failed it, and those among them that could be repaired */
} pw_checksum;

typedef struct pw_progress {
  double seconds; /* on the clock, since the campaign was made */
  size_t covered;
} pw_progress;

typedef struct pw_campaign {
  pthread_mutex_t lock;
  pw_fields fields;     /* they only grow */
  pw_names names;       /* of the fields that were learned */
  pw_tokens dictionary; /* the user's; borrowed, and it never changes */

  size_t entry_count;
  bool *is_settled; /* for each entry: the search has run all its paths, or leaves it to another
                       shard */

  pw_corpus corpus;     /* zeroed until the campaign begins */
  bool has_first_cases; /* a fuzzer has made those of a structured target */
  pw_parcels inbox, failures;
  pw_seed_queue unchecked, untraced;
  pw_map faults;    /* a hash of kind and site -> how many runs have ended there */
  bool has_cut_run; /* some run has taken too long */

  pw_checksum checksums[PW_MOST_WATCHED];
  size_t checksum_count;
  pw_map former_checksums; /* a site -> the number of runs when it was given up */

  pw_map questions; /* the location of a question -> the first edge of its branch, plus 1 */
  pw_map attempts;  /* see flips.c */

  bool has_lost_mutator; /* the user's has kept failing */
  pw_shares shares;
  double started;
  uint64_t runs[PW_ORIGIN_COUNT], gains[PW_ORIGIN_COUNT]; /* cases, and the seeds among them */
  pw_map paths;                                           /* a sample of the hashes of runs */
  uint64_t cost, cost_at_gain; /* of all runs: now, and when a seed or a fault was last new */
  PW_VECTOR(pw_progress) history;
} pw_campaign;

/* Copies the fields, and borrows the dictionary's tokens. */
pw_campaign *pw_campaign_new(const pw_fields *fields, size_t entry_count, pw_tokens dictionary);
void pw_campaign_free(pw_campaign *campaign);

/* ---- These take the lock. ---- */

/* Borrows the instrumentation. Fuzzers may start once this has returned. */
void pw_campaign_begin(pw_campaign *campaign, const pw_instrumentation *counted);
void pw_campaign_copy_fields(pw_campaign *campaign, pw_fields *fields);
/* Makes fields of those inputs that are none yet, and room in the open ones. */
void pw_campaign_learn_fields(pw_campaign *campaign, const pw_inputs *inputs);
void pw_campaign_offer(pw_campaign *campaign, pw_span input, pw_origin origin);
/* Likewise for the inputs of a witness, whose fields it learns. */
void pw_campaign_offer_inputs(pw_campaign *campaign, const pw_inputs *inputs, pw_origin origin);
void pw_campaign_add_failure(pw_campaign *campaign, pw_span input, pw_end end);
/* False if none is waiting. The caller frees its bytes. */
bool pw_campaign_take_failure(pw_campaign *campaign, pw_parcel *failure);
/* Replaces `input` with the next seed of one of the campaign's queues, and gives its number plus 1;
 * or 0 if the queue is empty. */
size_t pw_campaign_take_seed(pw_campaign *campaign, pw_seed_queue *queue, pw_text *input);

/* ---- These are for whoever holds it. ---- */

/* Counts a run, and keeps its case if it gains anything. */
pw_gain pw_campaign_absorb(pw_campaign *campaign, pw_span input, const pw_batch *batch,
                           const pw_run *run, pw_origin origin);
uint64_t pw_campaign_runs(const pw_campaign *campaign);
/* About how many different paths the runs have taken, at the least. */
double pw_campaign_paths(const pw_campaign *campaign);

/* It holds a copy of the input. */
pw_parcel pw_parcel_of(pw_span input, pw_origin origin, pw_end end);
void pw_parcels_free(pw_parcels *parcels);

#endif
