#include "fuzz/mutation/draw.h"

#include "base/tunables.h"

#include <float.h>
#include <math.h>

enum { FIRST_PRINTABLE = ' ', PRINTABLE = 95 };

static uint64_t below(pw_draw *self, uint64_t bound) {
  return pw_random_below(&self->random, bound);
}

static uint64_t near(pw_draw *self, uint64_t value) { return value + below(self, 3) - 1; }

static uint64_t small(pw_draw *self, pw_preference preference) {
  if (preference == PW_PREFER_TEXT) return FIRST_PRINTABLE + below(self, PRINTABLE);
  return preference == PW_PREFER_SIGNED
             ? below(self, 2 * PW_TUNED(audit_small_number) + 1) - PW_TUNED(audit_small_number)
             : below(self, PW_TUNED(audit_small_number) + 1);
}

static uint64_t whole(pw_draw *self, unsigned width, pw_preference preference) {
  enum { ZERO, EXTREME, POWER, KNOWN, SAME, ANY, WAYS = 9 };
  if (self->is_modest) return small(self, preference);
  switch (below(self, WAYS)) {
  case ZERO: return near(self, 0);
  case EXTREME: return near(self, (uint64_t)1 << (width - 1));
  case POWER: return near(self, (uint64_t)1 << below(self, width));
  case KNOWN:
    if (!self->dictionary.count) break;
    return near(self, self->dictionary.items[below(self, self->dictionary.count)]);
  case SAME: return self->last;
  case ANY: return pw_random_next(&self->random);
  default: break;
  }
  return small(self, preference);
}

static double real(pw_draw *self) {
  static const double edges[] = {0,      0.5,    1,      DBL_MIN, FLT_MIN, 0x1p24,
                                 0x1p31, 0x1p53, 0x1p63, FLT_MAX, DBL_MAX, INFINITY};
  double sign = below(self, 2) ? 1 : -1;
  if (!self->is_modest && below(self, 2)) return sign * edges[below(self, PW_COUNT(edges))];
  return (double)(int64_t)whole(self, 32, PW_PREFER_SIGNED) / (double)(1 + below(self, 4));
}

uint64_t pw_draw_value(pw_draw *draw, pw_sort sort, pw_preference preference) {
  if (sort == PW_SORT_BOOL) return below(draw, 2);
  if (pw_sort_is_float(sort)) return pw_input_encode_real(sort, real(draw));
  /* An unbounded count sizes a list or a binary, and a large one would take the whole audit. */
  if (sort == PW_SORT_INTEGER && preference == PW_PREFER_UNSIGNED) return small(draw, preference);
  return draw->last = whole(draw, PW_MIN(sort, 64), preference);
}

static uint64_t real_element(pw_draw *self, const pw_input *input) {
  double value = real(self), low = (double)input->low, high = (double)input->high;
  if (input->bounded && below(self, 2))
    value = low + (high - low) * (double)below(self, UINT32_MAX) / UINT32_MAX;
  if (input->bounded && value <= low) return pw_input_encode(input, input->low);
  if (input->bounded && value >= high) return pw_input_encode(input, input->high);
  return pw_input_encode_real(input->sort, value);
}

uint64_t pw_draw_element(pw_draw *draw, const pw_input *input) {
  if (pw_input_is_float(input)) return real_element(draw, input);
  pw_preference preference = pw_input_preference(input);
  uint64_t value = pw_draw_value(draw, input->sort, preference);
  if (input->bounded) {
    uint64_t low = (uint64_t)input->low, span = (uint64_t)input->high - low;
    if (value - low > span)
      value = draw->is_modest
                  ? low
                  : low + (below(draw, 2) ? below(draw, span + 1) : below(draw, 2) * span);
  }
  return pw_input_encode(input, (int64_t)value);
}
