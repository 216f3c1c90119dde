#include "adversary.h"

#include "driver.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* A slot of an open-addressed table. A key's turn is when it got its rank, counted from 1. */
typedef struct key {
  int64_t value;
  uint32_t turn;
} key;

enum { EMPTY = 0, UNRANKED = INT32_MAX };

static const uint8_t *key_sites;
static pw_c_compared *watched;
static key *keys;
static unsigned table_bits;
static uint32_t key_count, turns;
static const key *suspect; /* the unranked key that was last compared */

static void *allocate(size_t count, size_t size) {
  void *block = calloc(count, size);
  if (!block) __pw_out_of_memory();
  return block;
}

void __pw_adversary_start(const uint8_t *is_key) {
  const pw_c_order_request *order = &__pw_request.order;
  key_sites = is_key;
  if (!order->most_keys) {
    watched = allocate(order->site_count, sizeof *watched);
    return;
  }
  while ((uint64_t)1 << table_bits < 2 * order->most_keys) table_bits++;
  keys = allocate((size_t)1 << table_bits, sizeof *keys);
}

static uint64_t mix(uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15; }

static inline key *find(int64_t value) {
  size_t mask = ((size_t)1 << table_bits) - 1, at = mix((uint64_t)value) >> (64 - table_bits);
  for (; keys[at].turn != EMPTY; at = (at + 1) & mask)
    if (keys[at].value == value) return &keys[at];
  if (key_count++ == __pw_request.order.most_keys)
    __pw_native_stop("unsupported", "more keys than elements");
  keys[at] = (key){value, UNRANKED};
  return &keys[at];
}

static inline int64_t answer(key *left, key *right) {
  const pw_c_order_request *order = &__pw_request.order;
  if (++__pw_cost > order->most_comparisons) __pw_native_stop("time", "too many comparisons");
  if (left == right) return PW_C_ORDER_EQUAL;
  if (left->turn == right->turn) {
    bool takes_left = order->suspects_left ? suspect != right : suspect == left;
    (takes_left ? left : right)->turn = ++turns;
  }
  if (left->turn == UNRANKED) suspect = left;
  if (right->turn == UNRANKED) suspect = right;
  return (left->turn < right->turn) != order->ranks_down ? PW_C_ORDER_LESS : PW_C_ORDER_GREATER;
}

static __attribute__((noinline)) int64_t compare(uint64_t site, int64_t left, int64_t right) {
  if (!watched) {
    key *first = find(left);
    return answer(first, find(right));
  }
  pw_c_compared *seen = &watched[site];
  seen->count++;
  seen->hashes[0] = mix(seen->hashes[0] + (uint64_t)left + 1);
  seen->hashes[1] = mix(seen->hashes[1] + (uint64_t)right + 1);
  return PW_C_ORDER_UNCHANGED;
}

int64_t __pw_check_order(uint64_t site, int64_t left, int64_t right) {
  return key_sites[site] ? compare(site, left, right) : PW_C_ORDER_UNCHANGED;
}

/* The first bytes name the key, and order as they would. */
static int64_t name_of(const uint8_t *bytes, uint64_t size, bool is_string) {
  enum { NAMED_BYTES = 7 };
  int64_t name = 0;
  for (unsigned i = 0; i < NAMED_BYTES && i < size && (bytes[i] || !is_string); i++)
    name |= (int64_t)bytes[i] << 8 * (NAMED_BYTES - 1 - i);
  return name;
}

int64_t __pw_check_order_of_bytes(uint64_t site, const uint8_t *left, const uint8_t *right,
                                  uint64_t size, uint64_t is_string) {
  if (!key_sites[site]) return PW_C_ORDER_UNCHANGED;
  return compare(site, name_of(left, size, is_string), name_of(right, size, is_string));
}

static int by_value(const void *left, const void *right) {
  int64_t a = ((const key *)left)->value, b = ((const key *)right)->value;
  return (a > b) - (a < b);
}

/* Keys that are still unranked never met each other, so any order will do for them. */
static void send_ranks(void) {
  size_t count = 0;
  for (size_t at = 0; at < (size_t)1 << table_bits; at++)
    if (keys[at].turn != EMPTY) keys[count++] = keys[at];
  qsort(keys, count, sizeof *keys, by_value);
  for (size_t i = 0; i < count; i++) {
    uint32_t turn = keys[i].turn == UNRANKED ? ++turns : keys[i].turn;
    uint32_t rank = __pw_request.order.ranks_down ? key_count - turn : turn - 1;
    fwrite(&rank, sizeof rank, 1, stdout);
  }
}

void __pw_adversary_send(void) {
  if (watched)
    fwrite(watched, sizeof *watched, __pw_request.order.site_count, stdout);
  else
    send_ranks();
  fflush(stdout);
}
