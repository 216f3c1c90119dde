/* A libFuzzer harness that is rewarded for cost. The program under test is compiled with
 * -fsanitize-coverage=trace-pc, and `run_program` calls it on BYTES bytes and a NUL.
 * Each step of 3% in the number of blocks run is a new feature, and the costliest input so far is kept
 * in the file that $BEST names. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void run_program(void *data);

static uint64_t blocks, most;
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t levels[1024];

void __wrap___sanitizer_cov_trace_pc(void) { blocks++; }

/* A short input is repeated to fill the size, which helps the fuzzer toward repeating patterns. */
static void fill(uint8_t *data, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < BYTES; i++) data[i] = bytes[i % size] || !IS_STRING ? bytes[i % size] : 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static _Alignas(16) uint8_t data[BYTES + 1];
  if (!size) return 0;
  fill(data, bytes, size);
  blocks = 0;
  run_program(data);
  levels[(size_t)(log((double)blocks + 1) / log(1.03))] = 1;
  if (blocks <= most) return 0;
  most = blocks;
  fill(data, bytes, size);
  FILE *best = fopen(getenv("BEST"), "wb");
  fwrite(data, 1, BYTES, best);
  fclose(best);
  return 0;
}
