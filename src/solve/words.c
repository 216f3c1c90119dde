#include "solve/words.h"

#include "base/memory.h"
#include "solve/translate.h"

/* Below this a power of two is more likely arithmetic than a mask. */
enum { LEAST_SHIFT = 8 };
enum { HAS_FLOOR = 1, HAS_CEILING = 2 };

pw_words_use pw_words_judge(const pw_listing *listing) {
  pw_words_use use = PW_WORDS_NEVER;
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &listing->steps.items[at];
    if (pw_sort_is_float(step->sort)) return PW_WORDS_NEVER;
    if (step->op <= PW_OP_VARIABLE || step->from != PW_SORT_INTEGER) continue;
    if (step->op == PW_OP_EXTRACT ||
        pw_translate_shift_of(listing->steps.items, step) >= LEAST_SHIFT)
      use = PW_WORDS_FIRST;
    else if (step->sort == PW_SORT_INTEGER)
      use = PW_MAX(use, PW_WORDS_LAST);
  }
  return use;
}

static bool is_limit(const pw_node *step, unsigned width) {
  if (step->op != PW_OP_CONSTANT || pw_node_value(step).high) return false;
  pw_signed_wide number = (int64_t)pw_node_value(step).bits, end = (pw_signed_wide)1 << (width - 1);
  return number >= -end && number < end;
}

bool pw_words_suffice(const pw_listing *listing, const uint32_t *roots, size_t count,
                      unsigned width) {
  const pw_node *steps = listing->steps.items;
  uint8_t *bounds = pw_memory_new(listing->steps.count + 1, 1);
  for (size_t i = 0; i < count; i++) {
    const pw_node *test = &steps[roots[i]];
    bool holds = test->op != PW_OP_NOT;
    if (!holds) test = &steps[test->words[0]];
    bool is_equation = holds && test->op == PW_OP_EQUAL;
    if (!is_equation && test->op != PW_OP_SIGNED_LESS) continue;
    for (unsigned side = 0; side < 2; side++) {
      if (!is_limit(&steps[test->words[!side]], width)) continue;
      unsigned bound = holds == !side ? HAS_CEILING : HAS_FLOOR;
      bounds[test->words[side]] |= is_equation ? HAS_FLOOR | HAS_CEILING : bound;
    }
  }
  bool suffices = true;
  for (size_t at = 0; at < listing->steps.count; at++)
    if (steps[at].op == PW_OP_VARIABLE && steps[at].sort == PW_SORT_INTEGER)
      suffices &= bounds[at] == (HAS_FLOOR | HAS_CEILING);
  free(bounds);
  return suffices;
}
