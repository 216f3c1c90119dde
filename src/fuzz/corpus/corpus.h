/* The corpus of a campaign, and its coverage map.
 *
 * A feature is a counter together with the bucket of its count. A case becomes a seed if it has a
 * feature that no seed has, and a smaller case with those same features takes its place. The next
 * seed to mutate is one whose own features the runs so far have dwelt on least. */
#ifndef PW_FUZZ_CORPUS_CORPUS_H
#define PW_FUZZ_CORPUS_CORPUS_H

#include "base/random.h"
#include "explore/target/runner.h"

/* What made a case. */
typedef enum pw_origin {
  PW_ORIGIN_NONE,
  PW_ORIGIN_HAVOC,
  PW_ORIGIN_SUBSTITUTION,
  PW_ORIGIN_REPAIR,
  PW_ORIGIN_SOLVER,
  PW_ORIGIN_SEARCH,
  PW_ORIGIN_FILE,
  PW_ORIGIN_COUNT
} pw_origin;

/* A case is kept for a feature unless one that ends as well, or better, has it. */
typedef enum pw_ending {
  PW_ENDING_CLEAN,
  PW_ENDING_SURVIVED, /* it has a fault, after which the run went on */
  PW_ENDING_FATAL, /* it is only a stepping stone: its counts do not matter, and it is not written
                      out */
  PW_ENDING_COUNT
} pw_ending;

typedef struct pw_seed {
  pw_text input;
  pw_text variant; /* a recent mutant that has the same features; or empty */
  uint32_t entry;  /* of the target */
  uint32_t picks;
  uint32_t obstacle; /* how often the rarest edge that its last trace left to flip has been met,
                        times that trace's milliseconds */
  PW_VECTOR(uint32_t) features; /* that it was the first to have */
  uint64_t cost;                /* of a run */
  uint64_t effort;              /* the cost of its mutants */
  pw_end fault;                 /* the undefined behaviour that it was the first to have, if any */
  bool has_new_edge;
  bool is_nearest; /* it has a waypoint of progress */
  pw_ending ending;
  bool is_saved;
} pw_seed;

typedef struct pw_corpus {
  const pw_instrumentation *counted;
  PW_VECTOR(pw_seed) seeds;
  /* For each counter and each pw_ending, a bit for each bucket that such a seed is in. */
  uint8_t (*buckets)[PW_ENDING_COUNT];
  uint8_t *origins;                /* for each edge, the pw_origin of the case that first took it */
  bool *is_searched;               /* for each edge: a case of the exhaustive search has taken it */
  float *efforts;                  /* for each feature, the effort on all the seeds that have it */
  size_t edges, covered, searched; /* those of branches */
  size_t wanted;                   /* a seed of which the solver wants variants, plus 1; or 0 */
  const bool *is_settled; /* for each entry: it needs no more mutants; borrowed, and may be NULL */
} pw_corpus;

typedef enum pw_gain { PW_GAIN_NONE, PW_GAIN_COUNT, PW_GAIN_EDGE } pw_gain;

/* The hits of a described run. */
typedef struct pw_hits {
  const pw_hit *items;
  size_t count;
} pw_hits;

static inline pw_hits pw_hits_of(const pw_batch *batch, const pw_run *run) {
  return (pw_hits){run->hit_count ? batch->hits.items + run->first_hit : NULL, run->hit_count};
}

/* Borrows the instrumentation. */
void pw_corpus_init(pw_corpus *corpus, const pw_instrumentation *counted);
void pw_corpus_free(pw_corpus *corpus);

/* Makes the case the last seed, if it has a new feature or is the first. */
pw_gain pw_corpus_consider(pw_corpus *corpus, pw_span input, const pw_run *run, pw_hits hits,
                           pw_origin origin);
/* For a kept run: puts the case in the seed's place if it is smaller, or else makes it the variant
 * if it is a step of the drift. */
void pw_corpus_vary(pw_corpus *corpus, size_t seed, pw_span input, const pw_run *run, bool is_step);
/* Has the batch keep each case that has the seed's features. */
void pw_corpus_keep(const pw_corpus *corpus, size_t seed, pw_batch *batch);

static inline bool pw_corpus_is_settled(const pw_corpus *corpus, size_t seed) {
  return corpus->is_settled && corpus->is_settled[corpus->seeds.items[seed].entry];
}
/* The seed to mutate next. There must be one. */
size_t pw_corpus_pick(const pw_corpus *corpus, pw_random *random);
/* The seed with the rarest obstacle, of which variants are then wanted. */
size_t pw_corpus_want(pw_corpus *corpus);
/* The seed's input; or at times, once that has been mutated often, its variant. Variants of
 * variants drift over a plateau that no single mutant could cross. */
const pw_text *pw_corpus_input(const pw_corpus *corpus, size_t seed, pw_random *random);
/* Counts the cost of a seed's mutants against all the features of its own run. */
void pw_corpus_charge(pw_corpus *corpus, size_t seed, pw_hits hits, uint64_t effort);

#endif
