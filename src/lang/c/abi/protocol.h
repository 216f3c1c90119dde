/* What pathwise and the driver of a native run (runtime/c/native) say to each other. Both are built
 * for the same machine, so structures travel as their bytes. */
#ifndef PW_LANG_C_ABI_PROTOCOL_H
#define PW_LANG_C_ABI_PROTOCOL_H

#include <stdint.h>

/* All that malloc promises. */
enum { PW_C_MALLOC_ALIGNMENT = 16 };

/* Whether a realloc is charged for its copy: a power of two lies between the sizes. */
static inline int pw_c_outgrows_block(uint64_t old_size, uint64_t size) {
  return size > old_size && (size ^ old_size) > old_size;
}

/* How many allocations may fail in one run. Paths multiply with each, in a program that goes on. */
enum { PW_C_MOST_FAILURES = 2 };

/* What the allocator was free to do, and did on a path. It is a witness's `replay`. */
typedef struct pw_c_heap_choices {
  /* Which of the program's own allocations fail, counted from 1; 0 for none. */
  uint32_t failures[PW_C_MOST_FAILURES];
  uint32_t is_round; /* its blocks start at round addresses, and not just past them */
} pw_c_heap_choices;

/* For a build whose comparisons go through the driver; see explore/target/adversary.h. */
typedef struct pw_c_order_request {
  uint64_t site_count;
  uint64_t most_keys; /* 0 to watch the comparisons, and not to answer them */
  uint64_t most_comparisons, ranks_down, suspects_left;
} pw_c_order_request;

/* What one site has compared in a run that was watched. */
typedef struct pw_c_compared {
  uint64_t count, hashes[2];
} pw_c_compared;

/* The driver's answer to a comparison. The first three compare with PW_C_ORDER_EQUAL as the left
 * key does with the right. */
enum { PW_C_ORDER_LESS, PW_C_ORDER_EQUAL, PW_C_ORDER_GREATER, PW_C_ORDER_UNCHANGED };

/* The driver's standard input: this, and then for each input a uint64_t size and so many bytes.
 * Then likewise a byte for each site of `order`, if it has any, which is 1 if it compares keys. */
typedef struct pw_c_native_request {
  uint64_t size, input_count;
  uint64_t counts_copies, counts_bytes; /* which costs the primitives add */
  uint64_t counts_time;                 /* the cost is the call's CPU time, in nanoseconds */
  uint64_t heap_limit, stack_size;
  uint64_t is_replay;    /* of a fault, so inputs are heap blocks */
  uint64_t checks_reach; /* under the sanitizer: check the exact bounds of each access */
  uint64_t seconds;      /* of CPU time, after which the run ends as a hang; or 0 */
  uint64_t seeks_leaks; /* without a sanitizer: at the end, list the blocks that are out of reach */
  pw_c_heap_choices heap;
  pw_c_order_request order;
} pw_c_native_request;

/* Its standard output: this, and then the uint64_t number of a place for each block that has
 * leaked; or a pw_c_compared for each site that was watched; or the uint32_t ranks of the keys. */
typedef struct pw_c_native_reply {
  uint64_t cost;
  uint64_t place_number; /* the number of the user's call that ended the run, from 1; or 0 */
  char end[32];          /* as pw_end_name gives it */
  char message[200];
} pw_c_native_reply;

#endif
