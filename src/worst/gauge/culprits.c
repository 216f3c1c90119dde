#include "worst/gauge/culprits.h"

#include "base/tunables.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_READINGS = 3, DEGREE_SCALE = 100 };

/* Past this, growth is taken to be exponential, and degrees say no more. */
static const double MOST_DEGREE = 6;

/* An edge's count in each reading. */
typedef struct counts {
  double at[MOST_READINGS];
} counts;

static void add_counts(pw_slope slope, uint32_t counter, counts *sum) {
  for (size_t i = 0; i < slope.count; i++)
    sum->at[i] += pw_reading_count(&slope.readings[i], counter);
}

/* 1 for a count that rises no faster than a straight line, or only by a little. With three readings
 * it is read from the rises, so a fixed cost does not matter. */
static double degree_of(pw_slope slope, counts seen) {
  double size[MOST_READINGS] = {0}, *count = seen.at;
  for (size_t i = 0; i < slope.count; i++) size[i] = (double)slope.readings[i].size;
  if (slope.count == 2) {
    double step = (size[1] - (double)slope.fixed) / PW_MAX(size[0] - (double)slope.fixed, 1);
    if (step <= 1 || count[1] - step * count[0] < PW_TUNED(worst_least_excess)) return 1;
    return PW_MIN(log(count[1] / (count[0] + 1)) / log(step), MOST_DEGREE);
  }
  double before = PW_MAX(count[1] - count[0], 1) / (size[1] - size[0]);
  double after = (count[2] - count[1]) / (size[2] - size[1]);
  if ((after - before) * (size[2] - size[1]) < PW_TUNED(worst_least_excess)) return 1;
  return PW_MIN(1 + log(after / before) / log((size[2] + size[1]) / (size[1] + size[0])),
                MOST_DEGREE);
}

double pw_slope_degree(pw_slope slope, uint32_t counter) {
  counts seen = {0};
  add_counts(slope, counter, &seen);
  return degree_of(slope, seen);
}

/* A loop inside one that grows too fast must add nearly a whole degree of its own. */
static bool outgrows_entries(const pw_gauge *gauge, pw_slope slope, const pw_culprit *loop,
                             double steep) {
  counts seen = {0};
  for (uint32_t at = loop->counter + 1;
       at < gauge->counted->counters.count && pw_gauge_edge(gauge, at)->role == PW_EDGE_ENTRY; at++)
    add_counts(slope, at, &seen);
  double entries = degree_of(slope, seen), margin = PW_TUNED(worst_own_degree);
  return loop->degree - entries > (entries > steep ? 1 - margin : PW_MIN(margin, steep - 1));
}

double pw_culprit_least_degree(const pw_culprit *culprit) {
  double margin = PW_TUNED(worst_own_degree);
  if (culprit->degree > PW_POLYNOMIAL_DEGREE) return PW_POLYNOMIAL_DEGREE - margin;
  return PW_MAX(floor(culprit->degree + margin) - margin, PW_TUNED(worst_steep_degree));
}

bool pw_is_same_line(pw_place left, pw_place right) {
  return left.line == right.line &&
         (left.file == right.file || (left.file && right.file && !strcmp(left.file, right.file)));
}

/* Keeps them in order of their counts, and only the hottest of a line. */
static void add_culprit(pw_culprits *found, pw_culprit added) {
  size_t at = 0;
  while (at < found->count && !pw_is_same_line(found->items[at].place, added.place)) at++;
  if (at == found->count) PW_PUSH(*found, added);
  if (found->items[at].count > added.count) return;
  for (; at && found->items[at - 1].count < added.count; at--)
    found->items[at] = found->items[at - 1];
  found->items[at] = added;
}

void pw_culprits_find(const pw_gauge *gauge, pw_slope slope, double degree, pw_culprits *found) {
  assert(slope.count >= 2 && slope.count <= MOST_READINGS);
  const pw_reading *last = &slope.readings[slope.count - 1];
  pw_culprit hottest = {0}, recursion = {0};
  found->count = 0;
  size_t earlier = 0;
  for (const pw_hit *hit = last->hits; hit < last->hits + last->hit_count; hit++) {
    if (hit->count < PW_TUNED(worst_least_excess)) continue;
    /* Nearly every pair of runs comes here, so their counts are walked in step. */
    while (earlier < last[-1].hit_count && last[-1].hits[earlier].counter < hit->counter) earlier++;
    bool has_earlier =
        earlier < last[-1].hit_count && last[-1].hits[earlier].counter == hit->counter;
    if (slope.count == 2 &&
        degree_of(slope, (counts){{has_earlier ? last[-1].hits[earlier].count : 0, hit->count}}) <=
            degree)
      continue;
    const pw_counted_edge *edge = pw_gauge_edge(gauge, hit->counter);
    if (pw_edge_is_mark(edge) || edge->role == PW_EDGE_ENTRY) continue;
    pw_culprit each = {hit->counter, hit->count, edge->place, pw_slope_degree(slope, hit->counter),
                       false};
    if (each.degree <= degree) continue;
    if (each.count > hottest.count) hottest = each;
    if (edge->role == PW_EDGE_RECURSION && each.count > recursion.count) recursion = each;
    each.is_loop = edge->role == PW_EDGE_LOOP && outgrows_entries(gauge, slope, &each, degree);
    if (each.is_loop) add_culprit(found, each);
  }
  if (!found->count && hottest.count) PW_PUSH(*found, recursion.count ? recursion : hottest);
}

/* ---- Those that are known ---- */

static uint64_t key_of(pw_place place) {
  return pw_hash_mix(place.line, place.file ? pw_hash_bytes(place.file, strlen(place.file)) : 0);
}

static bool is_known(const pw_known_culprits *known, pw_place place, double degree) {
  const uint64_t *held = pw_map_find(&known->degrees, key_of(place));
  return held && degree < (double)*held / DEGREE_SCALE + PW_TUNED(worst_faster_degree) &&
         (double)known->length >=
             PW_TUNED(worst_shorter_share) * (double)*pw_map_find(&known->lengths, key_of(place));
}

/* Where no loop is to blame, two culprits are one if much of what grows with them is the same. */
static bool grows_with(pw_slope slope, pw_hit hit, const pw_culprit *culprit) {
  return hit.count >= PW_TUNED(worst_same_loop_share) * culprit->count &&
         pw_slope_degree(slope, hit.counter) > 1 + (culprit->degree - 1) / 2;
}

void pw_culprits_sift(const pw_gauge *gauge, const pw_known_culprits *known, pw_slope slope,
                      pw_culprits *found) {
  const pw_reading *last = &slope.readings[slope.count - 1];
  size_t kept = 0;
  for (size_t i = 0; i < found->count; i++) {
    const pw_culprit *each = &found->items[i];
    bool is_old = is_known(known, each->place, each->degree);
    for (size_t k = 0; !each->is_loop && known->degrees.count && !is_old && k < last->hit_count;
         k++)
      is_old = grows_with(slope, last->hits[k], each) &&
               is_known(known, pw_gauge_edge(gauge, last->hits[k].counter)->place, each->degree);
    if (!is_old) found->items[kept++] = *each;
  }
  found->count = kept;
}

static void learn(pw_known_culprits *known, pw_place place, double degree) {
  uint64_t *held = pw_map_at(&known->degrees, key_of(place));
  *held = PW_MAX(*held, (uint64_t)(degree * DEGREE_SCALE));
  uint64_t *length = pw_map_at(&known->lengths, key_of(place));
  *length = *length ? PW_MIN(*length, known->length) : known->length;
}

void pw_known_culprits_free(pw_known_culprits *known) {
  pw_map_free(&known->degrees);
  pw_map_free(&known->lengths);
}

void pw_culprits_learn(const pw_gauge *gauge, pw_known_culprits *known, pw_slope slope,
                       const pw_culprit *culprit) {
  const pw_reading *last = &slope.readings[slope.count - 1];
  double degree = culprit->degree > PW_POLYNOMIAL_DEGREE ? MOST_DEGREE : culprit->degree;
  learn(known, culprit->place, degree);
  for (size_t k = 0; !culprit->is_loop && k < last->hit_count; k++)
    if (grows_with(slope, last->hits[k], culprit))
      learn(known, pw_gauge_edge(gauge, last->hits[k].counter)->place, degree);
}
