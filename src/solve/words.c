#include "solve/words.h"

#include "base/memory.h"
#include "solve/translate.h"

/* Below this a power of two is more likely arithmetic than a mask. */
enum { LEAST_SHIFT = 8 };
/* Z3 does not stop on time while it builds many dividers or multipliers. */
enum { MOST_CIRCUITS = 3 };
enum { HAS_FLOOR = 1, HAS_CEILING = 2 };

pw_words_use pw_words_judge(const pw_listing *listing) {
  const pw_node *steps = listing->steps.items;
  bool takes_bits = false;
  size_t dividers = 0, products = 0;
  for (size_t at = 0; at < listing->steps.count; at++) {
    const pw_node *step = &steps[at];
    if (pw_sort_is_float(step->sort)) return PW_WORDS_NEVER;
    if (step->op <= PW_OP_VARIABLE || step->from != PW_SORT_INTEGER) continue;
    unsigned shift = pw_translate_shift_of(steps, step);
    takes_bits |= step->op == PW_OP_EXTRACT || shift >= LEAST_SHIFT;
    dividers += !shift && (step->op == PW_OP_SIGNED_DIVIDE || step->op == PW_OP_SIGNED_REMAINDER);
    products += step->op == PW_OP_MULTIPLY && steps[step->words[1]].op != PW_OP_CONSTANT;
  }
  if (dividers + products > MOST_CIRCUITS) return PW_WORDS_NEVER;
  return takes_bits ? PW_WORDS_FIRST : products ? PW_WORDS_LAST : PW_WORDS_NEVER;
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
