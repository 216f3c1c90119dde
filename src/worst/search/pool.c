#include "worst/search/pool.h"

#include "base/tunables.h"

#include <assert.h>
#include <math.h>

/* The places that one counter has. A count that does not grow has one for each bit of a mark. */
enum { FLAT = 0, FLAT_PLACES = 8, RATE = FLAT + FLAT_PLACES, RATES = 4, DENSEST = RATE + RATES };
enum { STEEPEST = DENSEST + 1, PLACES };

typedef struct pw_pool_places {
  uint32_t holders[PLACES]; /* entries, plus 1 */
  float records[2];         /* of the densest and the steepest */
  uint32_t alias;           /* how far before it lies the counter whose places it shares */
  bool is_listed;           /* in its function's group */
} places;

typedef struct offer {
  pw_pool *pool;
  uint32_t number; /* of its entry, plus 1 */
  uint64_t step;
  double spans[2];  /* the elements that repeat, in each reading */
  double worths[2]; /* what its length leaves of a record, and of the densest total */
  bool has_stairs;  /* it then repeats everything at a rate of its own, which is no news */
  pw_pool_gain gain;
} offer;

static void take(offer *self, uint32_t *holder, pw_pool_gain gain) {
  pw_pool_entry *entries = self->pool->entries.items;
  if (*holder && !--entries[*holder - 1].places) {
    pw_text_free(&entries[*holder - 1].packed);
    self->pool->live--;
  }
  *holder = self->number;
  entries[self->number - 1].places++;
  self->gain = PW_MAX(self->gain, gain);
}

static bool is_shorter(const offer *self, uint32_t holder) {
  const pw_pool_entry *entries = self->pool->entries.items;
  return entries[self->number - 1].length < entries[holder - 1].length;
}

static void claim_if_shorter(offer *self, uint32_t *holder, bool is_news) {
  if (!*holder || is_shorter(self, *holder))
    take(self, holder, is_news && !*holder ? PW_POOL_NEWS : PW_POOL_BETTER);
}

static void claim_record(offer *self, places *own, size_t place, double value, double margin) {
  float *record = &own->records[place - DENSEST];
  uint32_t *holder = &own->holders[place];
  if (*holder && value <= *record * margin &&
      !((float)value >= *record && is_shorter(self, *holder)))
    return;
  bool is_leap = value > *record * PW_TUNED(worst_new_record);
  take(self, holder,
       is_leap && (place == STEEPEST || own == self->pool->places.items) ? PW_POOL_NEWS
                                                                         : PW_POOL_BETTER);
  *record = (float)value;
}

/* What the longer run has beyond its share, over the square of its length; or 0 if that is little.
 */
static double bend_of(const offer *self, double before, double after) {
  if (self->spans[0] <= 0) return 0;
  /* An exponential beats any polynomial, and only its rate counts: a longer start doubles it too.
   */
  double doublings = log2(after / (before + 1));
  if (before > 0 && doublings > PW_POLYNOMIAL_DEGREE * log2(self->spans[1] / self->spans[0]))
    return PW_MAX_ELEMENTS * doublings / (self->spans[1] - self->spans[0]);
  double excess = after - before * self->spans[1] / self->spans[0];
  bool is_clear =
      excess >= PW_TUNED(worst_least_excess) && excess > PW_TUNED(worst_steep_share) * after;
  return is_clear ? excess / (self->spans[1] * (self->spans[1] - self->spans[0])) : 0;
}

static void claim_records(offer *self, places *own, double before, double after, double margin) {
  double worth = self->worths[own == self->pool->places.items];
  if (!self->has_stairs)
    claim_record(self, own, DENSEST, worth * (after - before) / (self->spans[1] - self->spans[0]),
                 margin);
  double bend = bend_of(self, before, after);
  if (bend > 0) claim_record(self, own, STEEPEST, self->worths[0] * bend, margin);
}

static size_t rate_of(uint64_t rise, uint64_t step) {
  uint64_t rate = rise / step;
  return (size_t)(rate >= 1) + (rate >= 2) + (rate >= 4);
}

static void list(pw_pool *pool, places *own, uint32_t function) {
  uint64_t *number = pw_map_at(&pool->group_numbers, function);
  if (!*number) {
    PW_PUSH(pool->groups, (pw_pool_group){0});
    *number = pool->groups.count;
  }
  PW_PUSH(pool->groups.items[*number - 1], (uint32_t)(own - pool->places.items));
  own->is_listed = true;
}

static void claim_counter(offer *self, const pw_gauge *gauge, pw_hit hit, uint32_t before) {
  const pw_counted_edge *edge = pw_gauge_edge(gauge, hit.counter);
  places *own = &self->pool->places.items[hit.counter + 1];
  own -= own->alias;
  if (edge->role == PW_EDGE_ENTRY) return;
  if (!own->is_listed) list(self->pool, own, edge->function);
  if (pw_edge_is_mark(edge)) {
    size_t bit = PW_MIN(31 - (size_t)__builtin_clz(hit.count), FLAT_PLACES - 1);
    claim_if_shorter(self, &own->holders[FLAT + bit], true);
  } else if (hit.count < before + PW_MAX(self->step / 2, 1) || self->has_stairs) {
    if (self->has_stairs && edge->role == PW_EDGE_LOOP)
      claim_records(self, own, before, hit.count, PW_TUNED(worst_edge_progress));
    claim_if_shorter(self, &own->holders[FLAT], true);
  } else {
    self->pool->repeated.items[gauge->counted->counters.items[hit.counter]] = true;
    const uint32_t *rates = own->holders + RATE;
    claim_if_shorter(self, &own->holders[RATE + rate_of(hit.count - before, self->step)],
                     !(rates[0] | rates[1] | rates[2] | rates[3]));
    if (edge->role != PW_EDGE_PLAIN || gauge->counts_lines)
      claim_records(self, own, before, hit.count, PW_TUNED(worst_edge_progress));
  }
}

/* The cases of a switch that lead to the same code are one edge here. A scanner has thousands. */
static uint32_t alias_of(const pw_instrumentation *counted, uint32_t edge) {
  const pw_counted_edge *edges = counted->edges.items, *own = &edges[edge];
  uint32_t first = own->branch;
  while (first < edge &&
         (edges[first].location != own->location || edges[first].answer != own->answer))
    first++;
  return edge - first;
}

void pw_pool_cover(pw_pool *pool, const pw_gauge *gauge, const pw_reading *reading) {
  const pw_instrumentation *counted = gauge->counted;
  while (pool->places.count <= counted->counters.count) {
    uint32_t alias =
        pool->places.count ? alias_of(counted, counted->counters.items[pool->places.count - 1]) : 0;
    PW_PUSH(pool->places, (places){.alias = alias});
  }
  while (pool->reached.count <= counted->edges.count) {
    PW_PUSH(pool->reached, false);
    PW_PUSH(pool->repeated, false);
  }
  for (size_t i = 0; i < reading->hit_count; i++) {
    uint32_t edge = counted->counters.items[reading->hits[i].counter];
    pool->covered += !pool->reached.items[edge] && !counted->edges.items[edge].is_auxiliary;
    pool->reached.items[edge] = true;
  }
}

pw_pool_gain pw_pool_offer(pw_pool *pool, const pw_gauge *gauge, const pw_pattern_set *set,
                           pw_slope slope, uint64_t step) {
  const pw_reading *small = &slope.readings[0], *large = &slope.readings[1];
  pw_pool_cover(pool, gauge, large);
  if (large->size <= small->size) return PW_POOL_REFUSED;
  uint32_t length = (uint32_t)pw_pattern_set_length(set, pool->input_count);
  double rise = (double)large->total - (double)small->total;
  PW_PUSH(pool->entries,
          (pw_pool_entry){.length = length, .density = rise / (double)(large->size - small->size)});
  offer self = {
      pool,
      (uint32_t)pool->entries.count,
      step,
      {(double)small->size - (double)slope.fixed, (double)large->size - (double)slope.fixed},
      {pow(1 - PW_TUNED(worst_brevity), length), pow(1 - PW_TUNED(worst_length_penalty), length)},
      pw_pattern_set_has(set, pool->input_count, PW_FORM_STAIR),
      PW_POOL_REFUSED};
  pw_hit hottest = {0};
  const pw_hit *earlier = small->hits, *end = earlier ? earlier + small->hit_count : NULL;
  for (const pw_hit *hit = large->hits; hit < large->hits + large->hit_count; hit++) {
    while (earlier != end && earlier->counter < hit->counter) earlier++;
    claim_counter(&self, gauge, *hit,
                  earlier != end && earlier->counter == hit->counter ? earlier->count : 0);
    if (hit->count > hottest.count) hottest = *hit;
  }
  claim_records(&self, pool->places.items, (double)small->total, (double)large->total,
                PW_TUNED(worst_least_progress));
  if (!self.gain) {
    pool->entries.count--;
    return PW_POOL_REFUSED;
  }
  pw_pool_entry *entry = &PW_LAST(pool->entries);
  pw_pattern_set_pack(set, pool->input_count, &entry->packed);
  entry->is_steep = bend_of(&self, (double)small->total, (double)large->total) > 0;
  if (hottest.count) entry->hottest = pw_gauge_edge(gauge, hottest.counter)->place;
  pool->live++;
  return self.gain;
}

/* Every function is equally likely, so that a scanner's thousands of states do not drown the rest.
 * A pattern that repeats something there comes before one that only reaches it. */
size_t pw_pool_draw(const pw_pool *pool, pw_random *random) {
  assert(pool->live);
  uint32_t holder = 0;
  for (int tries = 0; pool->groups.count && !holder && tries < PLACES; tries++) {
    const pw_pool_group *group = &pool->groups.items[pw_random_below(random, pool->groups.count)];
    const places *own = &pool->places.items[group->items[pw_random_below(random, group->count)]];
    size_t place = RATE + pw_random_below(random, PLACES - RATE);
    if (!own->holders[place]) place = pw_random_below(random, 2) ? RATE + 1 : FLAT;
    for (; !holder && place < PLACES; place++) holder = own->holders[place];
  }
  /* The last entry is live, since nothing has come after it. */
  return holder ? holder - 1 : pool->entries.count - 1;
}

static size_t draw_recent(const pw_pool *pool, pw_random *random) {
  size_t recent = PW_MIN(pool->entries.count, PW_TUNED(worst_recent_patterns));
  size_t at = pool->entries.count - 1 - pw_random_below(random, recent);
  while (!pool->entries.items[at].places) at++;
  return at;
}

size_t pw_pool_pick(const pw_pool *pool, pw_random *random) {
  uint32_t leader = pool->places.items->holders[DENSEST + pw_random_below(random, 2)];
  if (leader && !pw_random_below(random, PW_TUNED(worst_leader_odds))) return leader - 1;
  return pw_random_below(random, 100) < PW_TUNED(worst_recent_parents) ? draw_recent(pool, random)
                                                                       : pw_pool_draw(pool, random);
}

const pw_pool_entry *pw_pool_steepest(const pw_pool *pool, uint32_t counter) {
  uint32_t at = counter == PW_POOL_TOTAL ? 0 : counter + 1;
  uint32_t holder = at < pool->places.count ? pool->places.items[at].holders[STEEPEST] : 0;
  return holder ? &pool->entries.items[holder - 1] : NULL;
}

void pw_pool_free(pw_pool *pool) {
  for (size_t i = 0; i < pool->entries.count; i++) pw_text_free(&pool->entries.items[i].packed);
  PW_RELEASE(pool->entries);
  PW_RELEASE(pool->places);
  for (size_t i = 0; i < pool->groups.count; i++) PW_RELEASE(pool->groups.items[i]);
  PW_RELEASE(pool->groups);
  pw_map_free(&pool->group_numbers);
  PW_RELEASE(pool->reached);
  PW_RELEASE(pool->repeated);
}
