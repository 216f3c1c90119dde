/* What pathwise and the driver of a fuzzing build (runtime/c/fuzz) say to each other, as
 * base/os/coprocess.h frames it. explore/target/runner.h explains the terms. */
#ifndef PW_LANG_C_ABI_BATCHES_H
#define PW_LANG_C_ABI_BATCHES_H

#include <stdint.h>

/* Where AddressSanitizer's checks look for the shadow of address 0. */
#define PW_C_SHADOW_OFFSET 0x7fff8000
/* Variables in this section are not reset between runs. */
#define PW_C_KEPT_SECTION "pw_kept"

enum {
  PW_C_COUNTER_CHUNK = 16, /* the driver reads so many counters at once */
  PW_C_OPERAND_BYTES = 32,
  PW_C_TICKS_PER_SECOND = 100
};

/* What the operands of a comparison of memory are. */
typedef enum pw_c_operands { PW_C_BLOCKS, PW_C_STRINGS, PW_C_SEARCHED } pw_c_operands;

/* A request is this, the fields, the kept ranges, the watched sites, and the cases. In one
 * that measures, the cases follow the n of each, as a uint32_t. */
typedef struct pw_c_batch_request {
  uint64_t size, heap_limit;
  uint32_t field_count, declared, kept_count, watched_count, case_count;
  uint32_t described, most_cost;
  uint32_t run_ticks, batch_ticks; /* of CPU time */
  /* Unless it is 0, the one case is to go to the user's mutator, and may grow to one byte less. */
  uint32_t mutated_room, mutated_field, seed;
} pw_c_batch_request;

typedef struct pw_c_batch_field {
  char name[64];
  uint32_t is_terminated;
  uint32_t size_step; /* the bytes that stand for 1 in n, or 0 */
} pw_c_batch_field;

typedef struct pw_c_batch_range {
  uint32_t counter, least, most;
} pw_c_batch_range;

/* A reply has for each run this, pairs of a counter and its count, and comparisons. */
typedef struct pw_c_batch_run {
  uint64_t path, cost;
  uint32_t site, hit_count, comparison_count;
  uint8_t is_rejected, has_survived, is_described, is_kept;
  char end[20]; /* as pw_end_name gives it; empty if the call returned */
} pw_c_batch_run;

/* Comparisons of numbers have the first sites, and their operands have 8 bytes. */
typedef struct pw_c_batch_comparison {
  uint32_t site;
  uint8_t sizes[2];
  uint8_t operands[2][PW_C_OPERAND_BYTES];
} pw_c_batch_comparison;

/* For the user's mutator a reply is one of these, as a uint32_t, and bytes. Any larger number asks
 * for the bytes to be mutated, up to that less PW_C_MUTATE, and the next request is just those. */
enum { PW_C_MUTATOR_FAILED, PW_C_MUTATED, PW_C_MUTATE };

#endif
