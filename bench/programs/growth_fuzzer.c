/* Rewards libFuzzer for cost, around a harness that is compiled with -fsanitize-coverage=trace-pc
 * and linked with --wrap. Each step of 3% in the number of blocks run is a new feature.
 *
 * It prints each record of blocks for each byte, beyond those of an empty input, with the seconds
 * so far. It stops at one that reaches $GOAL, or at a run that would never end. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_BYTES = 32, MOST_BLOCKS = 200000000 };

int __real_LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static uint64_t blocks, empty_blocks;
static size_t bytes_in_hand;
static double record;
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t levels[1024];

static void note_cost(void) {
  size_t size = bytes_in_hand < LEAST_BYTES ? LEAST_BYTES : bytes_in_hand;
  double density = ((double)blocks - (double)empty_blocks) / (double)size;
  if (density <= record) return;
  record = density;
  dprintf(STDOUT_FILENO, "%.1f %.2f\n", record, (double)clock() / CLOCKS_PER_SEC);
  if (record >= atof(getenv("GOAL")) || blocks > MOST_BLOCKS) _exit(0);
}

void __wrap___sanitizer_cov_trace_pc(void) {
  if (++blocks > MOST_BLOCKS) note_cost();
}

int __wrap_LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  blocks = 0;
  bytes_in_hand = size;
  __real_LLVMFuzzerTestOneInput(bytes, size);
  if (!size) empty_blocks = blocks;
  levels[(size_t)(log((double)blocks + 1) / log(1.03))] = 1;
  note_cost();
  return 0;
}
