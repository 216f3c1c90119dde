#include "fuzz/corpus/corpus.h"

#include "base/tunables.h"

#include <math.h>

enum { BUCKETS = 8 };

/* Where each bucket starts, and where the last ends. */
static const uint32_t bounds[BUCKETS + 1] = {1, 2, 3, 4, 8, 16, 32, 128, 0};

static unsigned bucket_of(uint32_t count) {
  unsigned bucket = 0;
  while (bucket + 1 < BUCKETS && count >= bounds[bucket + 1]) bucket++;
  return bucket;
}

static uint32_t feature_of(pw_hit hit) { return hit.counter * BUCKETS + bucket_of(hit.count); }

void pw_corpus_init(pw_corpus *corpus, const pw_instrumentation *counted) {
  size_t counters = counted->counters.count + 1;
  *corpus = (pw_corpus){.counted = counted,
                        .buckets = pw_memory_new(counters, sizeof *corpus->buckets),
                        .is_searched =
                            pw_memory_new(counted->edges.count + 1, sizeof *corpus->is_searched),
                        .origins = pw_memory_new(counted->edges.count + 1, sizeof *corpus->origins),
                        .efforts = pw_memory_new(counters * BUCKETS, sizeof *corpus->efforts)};
  for (size_t i = 0; i < counted->edges.count; i++)
    corpus->edges += !counted->edges.items[i].is_auxiliary;
}

void pw_corpus_free(pw_corpus *corpus) {
  for (size_t i = 0; i < corpus->seeds.count; i++) {
    pw_text_free(&corpus->seeds.items[i].input);
    pw_text_free(&corpus->seeds.items[i].variant);
    PW_RELEASE(corpus->seeds.items[i].features);
  }
  PW_RELEASE(corpus->seeds);
  free(corpus->buckets);
  free(corpus->is_searched);
  free(corpus->origins);
  free(corpus->efforts);
}

static bool claim(pw_corpus *self, pw_hit hit, pw_ending ending) {
  uint8_t bits = ending == PW_ENDING_FATAL ? UINT8_MAX : (uint8_t)(1U << bucket_of(hit.count));
  for (pw_ending better = 0; better <= ending; better++)
    if (self->buckets[hit.counter][better] & bits) return false;
  self->buckets[hit.counter][ending] |= bits;
  return true;
}

/* A call that cannot be made ends a run that a real one might finish. */
static pw_ending ending_of(const pw_run *run) {
  if (run->is_rejected) return PW_ENDING_FATAL;
  if (run->end == PW_END_RETURNED || run->end == PW_END_UNSUPPORTED) return PW_ENDING_CLEAN;
  return run->has_survived ? PW_ENDING_SURVIVED : PW_ENDING_FATAL;
}

static void note_searched(pw_corpus *self, pw_hits hits) {
  for (size_t i = 0; i < hits.count; i++) {
    uint32_t edge = self->counted->counters.items[hits.items[i].counter];
    self->searched += !self->is_searched[edge] && !self->counted->edges.items[edge].is_auxiliary;
    self->is_searched[edge] = true;
  }
}

pw_gain pw_corpus_consider(pw_corpus *corpus, pw_span input, const pw_run *run, pw_hits hits,
                           pw_origin origin) {
  pw_seed seed = {.cost = run->cost,
                  .obstacle = PW_TUNED(flip_first_obstacle),
                  .ending = ending_of(run),
                  .is_saved = origin == PW_ORIGIN_FILE};
  for (size_t i = 0; i < hits.count && !run->is_rejected; i++) {
    pw_hit hit = hits.items[i];
    if (!claim(corpus, hit, seed.ending)) continue;
    PW_PUSH(seed.features, feature_of(hit));
    uint32_t edge = corpus->counted->counters.items[hit.counter];
    seed.is_nearest |= corpus->counted->edges.items[edge].waypoint == PW_WAYPOINT_PROGRESS;
    if (corpus->counted->edges.items[edge].waypoint) continue;
    seed.has_new_edge |= corpus->counted->edges.items[edge].is_auxiliary;
    if (corpus->origins[edge]) continue;
    corpus->origins[edge] = (uint8_t)origin;
    corpus->covered += !corpus->counted->edges.items[edge].is_auxiliary;
    seed.has_new_edge = true;
    if (!seed.fault) seed.fault = corpus->counted->edges.items[edge].fault;
  }
  if (origin == PW_ORIGIN_SEARCH) note_searched(corpus, hits);
  if (!seed.features.count && corpus->seeds.count) return PW_GAIN_NONE;
  pw_text_append(&seed.input, input.bytes, input.size);
  PW_PUSH(corpus->seeds, seed);
  return seed.has_new_edge ? PW_GAIN_EDGE : PW_GAIN_COUNT;
}

static void replace(pw_text *text, pw_span bytes) {
  pw_text_clear(text);
  pw_text_append(text, bytes.bytes, bytes.size);
}

void pw_corpus_vary(pw_corpus *corpus, size_t seed, pw_span input, const pw_run *run,
                    bool is_step) {
  pw_seed *old = &corpus->seeds.items[seed];
  if (input.size < old->input.size && PW_TUNED(fuzz_shrinks_seeds)) {
    replace(&old->input, input);
    old->cost = run->cost;
    old->is_saved = false;
  } else if (is_step) {
    replace(&old->variant, input);
  }
}

const pw_text *pw_corpus_input(const pw_corpus *corpus, size_t seed, pw_random *random) {
  const pw_seed *picked = &corpus->seeds.items[seed];
  bool drifts = picked->variant.size && picked->picks >= PW_TUNED(fuzz_drift_picks) &&
                pw_random_below(random, 100) < PW_TUNED(fuzz_drift_percent);
  return drifts ? &picked->variant : &picked->input;
}

void pw_corpus_keep(const pw_corpus *corpus, size_t seed, pw_batch *batch) {
  const pw_seed *kept = &corpus->seeds.items[seed];
  if (kept->ending) return;
  for (size_t i = 0; i < kept->features.count; i++) {
    uint32_t feature = kept->features.items[i], bucket = feature % BUCKETS;
    PW_PUSH(batch->kept, (pw_hit_range){feature / BUCKETS, bounds[bucket], bounds[bucket + 1] - 1});
  }
}

/* Lower is sooner. It is a geometric mean of three efforts: on the seed, on its rarest feature, and
 * on that feature's edge at any count. */
static double rank(const pw_corpus *self, const pw_seed *seed, pw_random *random) {
  enum { MOST_SAMPLED = 4 };
  double least = INFINITY;
  for (size_t i = 0; i < PW_MIN(seed->features.count, MOST_SAMPLED); i++) {
    uint32_t feature = seed->features.items[seed->features.count <= MOST_SAMPLED
                                                ? i
                                                : pw_random_below(random, seed->features.count)];
    double edge = 0;
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++)
      edge += self->efforts[feature / BUCKETS * BUCKETS + bucket];
    least = PW_MIN(least, (edge + 1) * (self->efforts[feature] + 1));
  }
  double size = (double)seed->input.size + PW_TUNED(fuzz_size_offset);
  return sqrt(sqrt(least) * (double)(seed->effort + PW_TUNED(fuzz_batch_cost)) * size) * size *
         (seed->is_nearest     ? 1 / PW_TUNED(fuzz_nearest_bonus)
          : seed->has_new_edge ? 1
                               : PW_TUNED(fuzz_count_penalty)) *
         (seed->ending ? PW_TUNED(fuzz_failing_penalty) : 1);
}

/* One whose entry is not settled, unless those are very few. */
static size_t draw_seed(const pw_corpus *self, pw_random *random) {
  enum { TRIES = 32 };
  size_t drawn, left = TRIES;
  do drawn = pw_random_below(random, self->seeds.count);
  while (pw_corpus_is_settled(self, drawn) && --left);
  return drawn;
}

size_t pw_corpus_pick(const pw_corpus *corpus, pw_random *random) {
  if (corpus->wanted && pw_random_below(random, 100) < PW_TUNED(fuzz_wanted_percent))
    return corpus->wanted - 1;
  size_t best = 0;
  double least = INFINITY;
  for (unsigned i = 0; i < PW_TUNED(fuzz_tournament); i++) {
    size_t drawn = draw_seed(corpus, random);
    double ranked = pw_corpus_is_settled(corpus, drawn)
                        ? INFINITY
                        : rank(corpus, &corpus->seeds.items[drawn], random);
    if (i && ranked >= least) continue;
    best = drawn;
    least = ranked;
  }
  return best;
}

size_t pw_corpus_want(pw_corpus *corpus) {
  size_t best = 0;
  for (size_t i = 1; i < corpus->seeds.count; i++)
    if (pw_corpus_is_settled(corpus, best) ||
        (!pw_corpus_is_settled(corpus, i) &&
         corpus->seeds.items[i].obstacle <= corpus->seeds.items[best].obstacle))
      best = i;
  corpus->wanted = best + 1;
  return best;
}

/* Another case may since have come nearer to an edge. The seed then loses that feature, and one
 * that has none left is no longer picked. */
static void review_progress(const pw_corpus *self, pw_seed *seed, pw_hits hits) {
  size_t kept = 0;
  seed->is_nearest = false;
  for (size_t k = 0; k < seed->features.count; k++) {
    uint32_t counter = seed->features.items[k] / BUCKETS;
    bool is_progress =
        self->counted->edges.items[self->counted->counters.items[counter]].waypoint ==
        PW_WAYPOINT_PROGRESS;
    size_t at = 0;
    while (is_progress && at < hits.count && hits.items[at].counter != counter) at++;
    if (is_progress && at == hits.count) continue;
    seed->is_nearest |= is_progress;
    seed->features.items[kept++] = seed->features.items[k];
  }
  seed->features.count = kept;
}

void pw_corpus_charge(pw_corpus *corpus, size_t seed, pw_hits hits, uint64_t effort) {
  if (corpus->seeds.items[seed].is_nearest)
    review_progress(corpus, &corpus->seeds.items[seed], hits);
  corpus->seeds.items[seed].effort += effort;
  corpus->seeds.items[seed].picks++;
  for (size_t i = 0; i < hits.count; i++)
    corpus->efforts[feature_of(hits.items[i])] += (float)effort;
}
