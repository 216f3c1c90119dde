#include "solve/domain/domain.h"

#include "base/tunables.h"

#include <assert.h>
#include <math.h>

/* The bits of one word of a set that stand for patterns less than `end`. */
static inline uint64_t word_below(uint64_t end, unsigned word) {
  return end >> 6 > word ? UINT64_MAX : end >> 6 == word ? ~(UINT64_MAX << (end & 63)) : 0;
}

/* The set first..last. Each word is computed in a register, since stores at varying offsets would
 * stall the load that follows. */
static inline pw_byte_set byte_run(uint64_t first, uint64_t last) {
  return (pw_byte_set){{word_below(last + 1, 0) & ~word_below(first, 0),
                        word_below(last + 1, 1) & ~word_below(first, 1),
                        word_below(last + 1, 2) & ~word_below(first, 2),
                        word_below(last + 1, 3) & ~word_below(first, 3)}};
}

pw_byte_set pw_domain_set(const pw_store *store, const pw_vertex *byte) {
  assert(pw_vertex_is_byte(byte));
  return byte->excluded ? store->domains.sets.items[byte->excluded]
                        : byte_run(0, pw_vertex_mask(byte));
}

/* The distance from the pattern to the next member of a non-empty set, wrapping around. */
static int64_t steps_to_member(const pw_byte_set *set, uint64_t pattern, uint64_t mask,
                               pw_direction direction) {
  for (uint64_t at = pattern;;
       at = (direction == PW_UP ? (at | 63) + 1 : (at & ~63ULL) - 1) & mask) {
    uint64_t word = set->words[at >> 6];
    if (direction == PW_UP && word >> (at & 63))
      return (int64_t)((at + (uint64_t)__builtin_ctzll(word >> (at & 63)) - pattern) & mask);
    if (direction == PW_DOWN && word << (63 - (at & 63)))
      return (int64_t)((pattern - at + (uint64_t)__builtin_clzll(word << (63 - (at & 63)))) & mask);
  }
}

/* How far the key's pattern lies past the start of the hole, wrapping around. */
static uint64_t depth_in(const pw_vertex *vertex, const pw_hole *hole, int64_t key) {
  return (pw_vertex_pattern(vertex, key) - hole->start) & pw_vertex_mask(vertex);
}

bool pw_hole_covers(const pw_vertex *vertex, const pw_hole *hole, int64_t key) {
  return depth_in(vertex, hole, key) <= hole->span;
}

/* Whether the hole overlaps the vertex's bounds. */
static bool touches(const pw_vertex *vertex, const pw_hole *hole) {
  int64_t start = pw_vertex_key(vertex, hole->start);
  return pw_hole_covers(vertex, hole, vertex->low) ||
         (vertex->low <= start && start <= vertex->high);
}

bool pw_domain_skip_excluded(const pw_store *store, const pw_vertex *vertex, pw_wide_key from,
                             pw_direction direction, int64_t *key) {
  assert(vertex->excluded && from >= vertex->low && from <= vertex->high);
  if (pw_vertex_is_byte(vertex)) {
    from +=
        pw_direction_sign(direction) * steps_to_member(&store->domains.sets.items[vertex->excluded],
                                                       pw_vertex_pattern(vertex, (int64_t)from),
                                                       pw_vertex_mask(vertex), direction);
  } else {
    for (uint32_t at = vertex->excluded; at && from >= vertex->low && from <= vertex->high;) {
      const pw_hole *hole = &store->domains.holes.items[at];
      pw_wide_key depth = depth_in(vertex, hole, (int64_t)from);
      at = depth > hole->span ? hole->next : vertex->excluded;
      if (depth <= hole->span) from += direction == PW_UP ? hole->span - depth + 1 : -depth - 1;
    }
  }
  *key = (int64_t)from;
  return from >= vertex->low && from <= vertex->high;
}

bool pw_domain_allows(const pw_store *store, const pw_vertex *vertex, pw_wide_key key) {
  if (key < vertex->low || key > vertex->high) return false;
  if (vertex->excluded && pw_vertex_is_byte(vertex))
    return pw_byte_set_has(&store->domains.sets.items[vertex->excluded],
                           pw_vertex_pattern(vertex, (int64_t)key));
  for (uint32_t at = vertex->excluded; at; at = store->domains.holes.items[at].next)
    if (pw_hole_covers(vertex, &store->domains.holes.items[at], (int64_t)key)) return false;
  return true;
}

int64_t pw_domain_nearest(const pw_store *store, const pw_vertex *vertex, pw_wide_key wanted) {
  int64_t key = 0;
  return pw_domain_seek(store, vertex, wanted, PW_UP, &key) ? key : vertex->high;
}

static double real_at(pw_sort sort, int64_t key) {
  return pw_value_real(sort, pw_key_to_float(sort, PW_MIN(key, pw_key_of_nan(sort) - 1)));
}

int64_t pw_domain_round(const pw_store *store, const pw_vertex *vertex, int64_t key,
                        pw_direction direction) {
  pw_sort sort = vertex->sort;
  if (!pw_sort_is_float(sort) || key == pw_key_of_nan(sort) || !PW_TUNED(domain_round_floats))
    return key;
  /* Rounds to a whole number, or in a narrow domain to a grid with a power of two as its step. */
  double width = real_at(sort, vertex->high) - real_at(sort, vertex->low);
  if (!(width > 0x1p-900)) return key; /* the step would underflow */
  int grid_bits = PW_TUNED(domain_float_grid_bits), width_bits = ilogb(width);
  double step = width_bits < grid_bits ? ldexp(1, width_bits - grid_bits) : 1;
  double steps = real_at(sort, key) / step;
  double real = (direction == PW_UP ? ceil(steps) : floor(steps)) * step;
  int64_t round = pw_key_from_float(sort, pw_value_from_real(sort, real));
  bool beyond = direction == PW_UP ? round >= key : round <= key;
  return beyond && pw_domain_allows(store, vertex, round) ? round : key;
}

bool pw_domain_is_interval(const pw_store *store, const pw_vertex *vertex) {
  if (pw_vertex_is_byte(vertex)) {
    pw_byte_set set = pw_domain_set(store, vertex);
    int members = 0;
    for (unsigned i = 0; i < 4; i++) members += __builtin_popcountll(set.words[i]);
    return members == vertex->high - vertex->low + 1;
  }
  for (uint32_t at = vertex->excluded; at; at = store->domains.holes.items[at].next)
    if (touches(vertex, &store->domains.holes.items[at])) return false;
  return true;
}

bool pw_domain_is_fixed(const pw_store *store, pw_term variable) {
  pw_vertex_id id = pw_store_slot(store, variable);
  if (!id || store->is_deferring) return false;
  const pw_vertex *vertex = pw_store_vertex(store, id);
  /* The two zeroes of a float share a key, and so do the values of more than 64 bits. */
  return vertex->low == vertex->high && vertex->key == vertex->low && !vertex->is_derived &&
         (vertex->sort <= 64 || vertex->sort == PW_SORT_INTEGER);
}

/* Records the domain for backtracking. */
static pw_vertex *save(pw_store *store, pw_vertex_id id) {
  assert(id);
  pw_vertex *vertex = pw_store_vertex(store, id);
  PW_PUSH(store->domains.trail,
          (pw_saved_domain){vertex->low, vertex->high, id, vertex->excluded, vertex->is_unsigned});
  return vertex;
}

/* Moves the bounds inwards to allowed keys. False if there are none. */
static bool tighten(const pw_store *store, pw_vertex *vertex) {
  int64_t low = 0, high = 0;
  if (!pw_domain_seek(store, vertex, vertex->low, PW_UP, &low)) return false;
  pw_domain_seek(store, vertex, vertex->high, PW_DOWN, &high);
  vertex->low = low;
  vertex->high = high;
  assert(low <= high);
  return true;
}

/* A faster tighten for 8 bits. A signed byte's least keys are in the upper half of its patterns. */
static void bound_by_set(pw_vertex *vertex, const pw_byte_set *set) {
  unsigned flip = vertex->is_unsigned ? 0 : 2, first = 0, last = 3;
  while (!set->words[first ^ flip]) first++;
  while (!set->words[last ^ flip]) last--;
  int64_t least = -64 * (int64_t)flip;
  vertex->low = least + 64 * (int64_t)first + __builtin_ctzll(set->words[first ^ flip]);
  vertex->high = least + 64 * (int64_t)last + 63 - __builtin_clzll(set->words[last ^ flip]);
}

bool pw_domain_intersect(pw_store *store, pw_vertex_id byte, const pw_byte_set *allowed) {
  pw_byte_set set = pw_domain_set(store, pw_store_vertex(store, byte));
  uint64_t lost = 0, left = 0;
  for (unsigned i = 0; i < 4; i++) {
    lost |= set.words[i] & ~allowed->words[i];
    left |= set.words[i] &= allowed->words[i];
  }
  if (!lost || !left) return left;
  pw_vertex *vertex = save(store, byte);
  vertex->excluded = (uint32_t)store->domains.sets.count;
  PW_PUSH(store->domains.sets, set);
  if (vertex->sort != 8) return tighten(store, vertex);
  bound_by_set(vertex, &set);
  return true;
}

static bool exclude_from_byte(pw_store *store, pw_vertex_id id, uint64_t start, uint64_t span) {
  uint64_t mask = pw_vertex_mask(pw_store_vertex(store, id)), last = (start + span) & mask;
  bool wraps = last < start;
  pw_byte_set allowed = wraps ? byte_run(last + 1, start - 1) : byte_run(start, last);
  for (unsigned i = 0; i < 4 && !wraps; i++) allowed.words[i] = ~allowed.words[i];
  return pw_domain_intersect(store, id, &allowed);
}

/* Merges the hole with the newest one if they are adjacent. That keeps the list short when values
 * are excluded one by one. */
static void add_hole(pw_store *store, pw_vertex *vertex, pw_hole hole) {
  pw_hole newest = store->domains.holes.items[vertex->excluded];
  uint64_t mask = pw_vertex_mask(vertex);
  if (vertex->excluded && (pw_wide_key)newest.span + hole.span + 1 < mask) {
    if (((newest.start + newest.span + 1) & mask) == hole.start)
      hole = (pw_hole){newest.start, newest.span + hole.span + 1, newest.next};
    else if (((hole.start + hole.span + 1) & mask) == newest.start)
      hole = (pw_hole){hole.start, newest.span + hole.span + 1, newest.next};
  }
  vertex->excluded = (uint32_t)store->domains.holes.count;
  PW_PUSH(store->domains.holes, hole);
}

bool pw_domain_exclude_patterns(pw_store *store, pw_vertex_id id, uint64_t start, uint64_t span) {
  pw_vertex *vertex = pw_store_vertex(store, id);
  if (span >= pw_vertex_mask(vertex)) return false;
  pw_hole hole = {start, span, vertex->excluded};
  if (!touches(vertex, &hole)) return true;
  if (pw_vertex_is_byte(vertex)) return exclude_from_byte(store, id, start, span);
  save(store, id);
  pw_wide_key above = depth_in(vertex, &hole, vertex->low),
              below = depth_in(vertex, &hole, vertex->high);
  if (above > span && below > span) {
    add_hole(store, vertex, hole);
    return true;
  }
  pw_wide_key low = vertex->low + (above <= span ? span - above + 1 : 0);
  pw_wide_key high = vertex->high - (below <= span ? below + 1 : 0);
  if (low > high) return false;
  vertex->low = (int64_t)low;
  vertex->high = (int64_t)high;
  return !vertex->excluded || tighten(store, vertex);
}

bool pw_domain_exclude(pw_store *store, pw_vertex_id id, pw_wide_key first, pw_wide_key last) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  first = PW_MAX(first, vertex->low);
  last = PW_MIN(last, vertex->high);
  return first > last ||
         pw_domain_exclude_patterns(store, id, pw_vertex_pattern(vertex, (int64_t)first),
                                    (uint64_t)(last - first));
}

void pw_domain_flip(pw_store *store, pw_vertex_id id) {
  pw_vertex *vertex = save(store, id);
  uint64_t mask = pw_vertex_mask(vertex), size = (uint64_t)vertex->high - (uint64_t)vertex->low;
  uint64_t after = (pw_vertex_pattern(vertex, vertex->high) + 1) & mask;
  pw_vertex_flip(vertex);
  pw_interval extent = pw_vertex_extent(vertex);
  vertex->low = extent.low;
  vertex->high = extent.high;
  if (vertex->excluded) tighten(store, vertex);
  if (size < mask) pw_domain_exclude_patterns(store, id, after, mask - size - 1);
}
