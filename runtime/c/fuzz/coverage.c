/* Reads the counters after a run. Each function marks itself when it is entered, so only the
 * counters of those that ran are read, and they are read 16 at a time. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

typedef int32_t chunk __attribute__((vector_size(4 * PW_C_COUNTER_CHUNK), aligned(16)));
typedef uint8_t packed __attribute__((vector_size(PW_C_COUNTER_CHUNK)));
typedef uint64_t halves __attribute__((vector_size(PW_C_COUNTER_CHUNK)));

extern uint32_t __pw_counters[];
/* A byte for each function, and zeroes up to a multiple of 8. */
extern uint8_t __pw_entered[];
/* The number of functions, where the counters of each start, and where those of the last end. */
extern const uint32_t __pw_functions[];

/* For each counter, the buckets that runs have been in: those that were clean, those that survived
 * a fault, and the others. */
enum { CLEAN, SURVIVED, FATAL, ENDINGS };
static KEPT packed *seen[ENDINGS];

bool __pw_counts_fit(const pw_c_batch_range *ranges, size_t count) {
  for (const pw_c_batch_range *at = ranges; at < ranges + count; at++)
    if (__pw_counters[at->counter] - at->least > at->most - at->least) return false;
  return true;
}

/* The next function from this one on that has been entered, or the number of functions. */
static inline uint32_t next_entered(uint32_t function) {
  while (function < __pw_functions[0]) {
    uint64_t marks;
    memcpy(&marks, __pw_entered + function / 8 * 8, sizeof marks);
    marks >>= function % 8 * 8;
    if (marks) return function + (uint32_t)__builtin_ctzll(marks) / 8;
    function = function / 8 * 8 + 8;
  }
  return __pw_functions[0];
}

#define EACH_ENTERED(function)                                                                     \
  for (uint32_t function = next_entered(0); (function) < __pw_functions[0];                        \
       (function) = next_entered((function) + 1))

/* Each byte gets one bit for its bucket, or none for 0. */
static inline packed buckets_of(packed counts) {
#define FROM(least, bit) ((packed)(counts >= (least)) & (bit))
  packed reached = FROM(1, 1) | FROM(2, 2) | FROM(3, 4) | FROM(4, 8) | FROM(8, 16) | FROM(16, 32) |
                   FROM(32, 64) | FROM(128, 128);
  return reached ^ reached >> 1;
}

static packed *table(size_t ending) {
  size_t chunks = __pw_functions[1 + __pw_functions[0]] / PW_C_COUNTER_CHUNK + 1;
  if (!seen[ending] && !(seen[ending] = calloc(chunks, sizeof(packed))))
    __pw_give_up("out of memory");
  return seen[ending];
}

bool __pw_counts_take(pw_c_batch_run *run) {
  const packed *clean = table(CLEAN);
  packed *own = table(run->is_rejected    ? FATAL
                      : run->has_survived ? SURVIVED
                      : run->end[0]       ? FATAL
                                          : CLEAN),
         news = {0};
  chunk *chunks = (chunk *)__pw_counters, sums = {0};
  uint64_t hash = 0;
  size_t at = 0;
  EACH_ENTERED(function) {
    size_t first = __pw_functions[1 + function] / PW_C_COUNTER_CHUNK;
    if (at < first) at = first;
    for (; at * PW_C_COUNTER_CHUNK < __pw_functions[2 + function]; at++) {
      chunk counts = chunks[at], zero = {0};
      packed small = __builtin_convertvector(
          __builtin_elementwise_min(__builtin_elementwise_max(counts, zero), zero + 255), packed);
      halves both = (halves)small;
      if (!(both[0] | both[1])) continue;
      chunks[at] = zero;
      sums += counts;
      packed buckets = buckets_of(small);
      news |= buckets & ~(clean[at] | own[at]);
      own[at] |= buckets;
      hash = ((hash >> 29 | hash << 35) + at + both[0]) * 0x9e3779b97f4a7c15ULL;
      hash = ((hash >> 29 | hash << 35) + both[1]) * 0xff51afd7ed558ccdULL;
    }
  }
  run->path = hash ^ hash >> 32;
  run->cost = 0;
  for (size_t i = 0; i < PW_C_COUNTER_CHUNK; i++) run->cost += (uint32_t)sums[i];
  return (((halves)news)[0] | ((halves)news)[1]) != 0;
}

void __pw_counts_clear(void) {
  memset(__pw_counters, 0, __pw_functions[1 + __pw_functions[0]] * sizeof *__pw_counters);
}

uint64_t __pw_counts_sum(void) {
  uint64_t sum = __pw_work;
  EACH_ENTERED(function) {
    for (uint32_t at = __pw_functions[1 + function]; at < __pw_functions[2 + function]; at++)
      sum += __pw_counters[at];
  }
  return sum;
}

uint32_t __pw_counts_send(void) {
  uint32_t count = 0;
  EACH_ENTERED(function) {
    for (uint32_t at = __pw_functions[1 + function]; at < __pw_functions[2 + function]; at++) {
      if (!__pw_counters[at]) continue;
      uint32_t hit[] = {at, __pw_counters[at]};
      memcpy(__pw_reply_room(sizeof hit), hit, sizeof hit);
      count++;
    }
  }
  return count;
}
