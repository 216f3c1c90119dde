#include "lang/c/native/adversary.h"

#include <string.h>

enum { FIRST, FIRST_AGAIN, SECOND, RUNS };

static bool compares_keys(const pw_text *watched, size_t site) {
  pw_c_compared seen[RUNS];
  for (unsigned run = 0; run < RUNS; run++)
    memcpy(&seen[run], watched[run].bytes + site * sizeof *seen, sizeof *seen);
  return !memcmp(&seen[FIRST], &seen[FIRST_AGAIN], sizeof *seen) &&
         seen[FIRST].count == seen[SECOND].count &&
         seen[FIRST].hashes[0] != seen[SECOND].hashes[0] &&
         seen[FIRST].hashes[1] != seen[SECOND].hashes[1];
}

size_t pw_c_adversary_find_keys(pw_c_adversary *self, LLVMModuleRef module, const pw_inputs *first,
                                const pw_inputs *second, const pw_budget *budget) {
  if (self->is_tried) return self->key_sites;
  self->is_tried = true;
  self->build = pw_c_native_build(module, PW_C_DIVERTED, &(pw_cost){0}, budget, &(pw_error){0});
  pw_text watched[RUNS] = {0};
  bool has_run = self->build != NULL;
  for (unsigned run = 0; has_run && run < RUNS; run++)
    has_run = pw_c_native_run_diverted(self->build, run == SECOND ? second : first,
                                       (pw_c_order_request){0}, &self->sites, budget,
                                       &(uint64_t){0}, &watched[run]) &&
              watched[run].size == watched[FIRST].size;
  for (size_t site = 0; has_run && site < watched[FIRST].size / sizeof(pw_c_compared); site++) {
    bool is_key = compares_keys(watched, site);
    pw_text_append(&self->sites, is_key ? "\1" : "", 1);
    self->key_sites += is_key;
  }
  for (unsigned run = 0; run < RUNS; run++) pw_text_free(&watched[run]);
  return self->key_sites;
}

bool pw_c_adversary_run(const pw_c_adversary *self, const pw_inputs *inputs, pw_adversary_run *run,
                        const pw_budget *budget) {
  pw_c_order_request order = {.most_keys = run->most_keys,
                              .most_comparisons = run->most_comparisons,
                              .ranks_down = run->rule.ranks_down,
                              .suspects_left = run->rule.suspects_left};
  pw_text ranks = {0};
  bool has_returned = pw_c_native_run_diverted(self->build, inputs, order, &self->sites, budget,
                                               &run->comparisons, &ranks);
  for (size_t at = 0; at + sizeof(uint32_t) <= ranks.size; at += sizeof(uint32_t)) {
    uint32_t rank;
    memcpy(&rank, ranks.bytes + at, sizeof rank);
    PW_PUSH(run->ranks, rank);
  }
  pw_text_free(&ranks);
  return has_returned;
}

void pw_c_adversary_free(pw_c_adversary *self) {
  if (self->build) pw_c_native_free(self->build);
  pw_text_free(&self->sites);
}
