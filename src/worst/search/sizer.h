/* Chooses the n at which a pattern repeats a whole number of times, and makes such inputs. */
#ifndef PW_WORST_SEARCH_SIZER_H
#define PW_WORST_SEARCH_SIZER_H

#include "worst/gauge/ladder.h"
#include "worst/patterns/pattern.h"

typedef struct pw_sizer {
  const pw_worst_context *context;
  pw_inputs shape;    /* at the size asked for */
  size_t input_count; /* that have a pattern of their own */
  bool is_fixed;      /* no input's length depends on n */
  bool rotates[PW_MAX_INPUT_PATTERNS];
  /* An input's pattern has room for about `base + slope * n` elements. */
  double base[PW_MAX_INPUT_PATTERNS], slope[PW_MAX_INPUT_PATTERNS];
} pw_sizer;

/* False if the call has no inputs. */
bool pw_sizer_open(pw_sizer *sizer, const pw_worst_context *context);
/* The least n at which every pattern repeats k times. With 0, what their fixed parts take. */
uint64_t pw_sizer_size(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t k);
/* The largest k that fits in this n, which may be 0. */
uint64_t pw_sizer_fit(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t size);
/* Adds the input of this n to the gauge's batch. False if the call makes no sense at that size. */
bool pw_sizer_add(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t size, pw_gauge *gauge);
/* Climbs a ladder whose scale is k. The caller has set its limits, and frees it. */
void pw_sizer_climb(const pw_sizer *sizer, const pw_pattern_set *set, uint64_t first_k,
                    pw_ladder *ladder);

#endif
