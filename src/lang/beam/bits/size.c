#include "lang/beam/bits/size.h"

#include "base/tunables.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"

#include <assert.h>

/* The least `extra` that gives so many bits. */
static int64_t extra_for(const pw_beam_bits *bits, int64_t size) {
  return (size - bits->size + 7) >> 3;
}

static pw_term extra_below(pw_beam *beam, const pw_beam_bits *bits, int64_t bound) {
  assert(bits->extra && (!bits->store->limit || bits->store->least < bits->store->limit));
  const pw_beam_store *store = bits->store;
  if (bound <= store->least) return PW_FALSE;
  if (store->limit && bound >= store->limit) return PW_TRUE;
  return pw_term_binary(beam->terms, PW_OP_SIGNED_LESS, bits->extra,
                        pw_beam_integer_constant(beam->terms, bound));
}

pw_term pw_beam_bits_at_least(pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  if (!bits->extra) return pw_term_bool(bits->size >= size);
  return pw_term_not(beam->terms, extra_below(beam, bits, extra_for(bits, size)));
}

pw_term pw_beam_bits_exactly(pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  pw_beam_bits view = pw_beam_bits_normalize(*bits);
  if (!view.extra) return pw_term_bool(view.size == size);
  int64_t extra = extra_for(bits, size);
  if ((size - bits->size) & 7 || extra < bits->store->least ||
      (bits->store->limit && extra >= bits->store->limit))
    return PW_FALSE;
  return pw_term_binary(beam->terms, PW_OP_EQUAL, bits->extra,
                        pw_beam_integer_constant(beam->terms, extra));
}

bool pw_beam_bits_branch_on_size(pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  int64_t bound = extra_for(bits, size);
  pw_term below = extra_below(beam, bits, bound);
  if (below == PW_TRUE || below == PW_FALSE) return below == PW_FALSE;
  bool lacks = pw_beam_branch(beam, below);
  *(lacks ? &bits->store->limit : &bits->store->least) = bound;
  return !lacks;
}

static void learn_extra(pw_beam_store *store, int64_t extra) {
  store->least = extra;
  store->limit = extra + 1;
}

bool pw_beam_bits_has_exactly(pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  if (!bits->extra) return bits->size == size;
  pw_term same = pw_beam_bits_exactly(beam, bits, size);
  if (same == PW_TRUE || same == PW_FALSE) return same == PW_TRUE;
  int64_t extra = extra_for(bits, size);
  if (extra == bits->store->least) return !pw_beam_bits_branch_on_size(beam, bits, size + 1);
  if (extra + 1 == bits->store->limit) return pw_beam_bits_branch_on_size(beam, bits, size);
  if (!pw_beam_branch(beam, same)) return false;
  learn_extra(bits->store, extra);
  return true;
}

bool pw_beam_bits_divides(pw_beam *beam, const pw_beam_bits *bits, uint32_t unit) {
  if (unit <= 1) return true;
  pw_beam_bits view = pw_beam_bits_normalize(*bits);
  uint32_t common = PW_MIN(unit & -unit, 8U);
  if (view.size & (common - 1)) return false;
  if (common == unit) return true;
  if (!view.extra) return view.size % unit == 0;
  /* The condition is put on `extra` itself, which is easier to solve than one on 8 * extra. */
  int64_t period = unit / common, phase = 0;
  while ((view.size + 8 * phase) % (int64_t)unit) phase++;
  pw_beam_value rest =
      pw_beam_integer_apply(beam, PW_OP_SIGNED_REMAINDER,
                            pw_beam_number_from_term(beam, view.extra), pw_beam_small(period));
  return pw_beam_branch(beam, pw_beam_number_equal(beam, rest, pw_beam_small(phase)));
}

pw_beam_value pw_beam_bits_byte_size(pw_beam *beam, const pw_beam_bits *bits) {
  pw_beam_bits view = pw_beam_bits_normalize(*bits);
  pw_beam_value bytes = pw_beam_small(view.size >> 3);
  return view.extra ? pw_beam_integer_apply(beam, PW_OP_ADD,
                                            pw_beam_number_from_term(beam, view.extra), bytes)
                    : bytes;
}

pw_beam_value pw_beam_bits_size(pw_beam *beam, const pw_beam_bits *bits) {
  pw_beam_bits view = pw_beam_bits_normalize(*bits);
  if (!view.extra) return pw_beam_small(view.size);
  pw_beam_value more = pw_beam_integer_apply(
      beam, PW_OP_MULTIPLY, pw_beam_number_from_term(beam, view.extra), pw_beam_small(8));
  return pw_beam_integer_apply(beam, PW_OP_ADD, more, pw_beam_small(view.size));
}

/* Concretizes a count by trying ranges of values upwards from `least`. Each range is one
 * decision, so a bound on the depth ends the search. After every `period` ranges, they become
 * one value wider. */
static int64_t enumerate(pw_beam *beam, pw_beam_value count, int64_t least, int64_t period) {
  pw_term known = pw_path_known(beam->path, pw_beam_as_term(count));
  if (pw_term_is_constant(beam->terms, known)) return (int64_t)pw_term_bits(beam->terms, known);
  uint32_t iteration = beam->iteration;
  for (int64_t step = 0;; step++) {
    int64_t width = 1 + (period ? step / period : 0);
    pw_beam_decision decision = pw_beam_decision_open(beam);
    pw_beam_charge(beam, 1);
    beam->iteration = (uint32_t)step + 1;
    bool is_here = pw_beam_decision_branch(
        decision, pw_beam_number_less(beam, count, pw_beam_small(least + width)));
    beam->iteration = iteration;
    if (is_here) {
      if (width == 1) return least;
      pw_beam_decision_continue(decision);
      return pw_beam_small_number(pw_beam_number_concretize(beam, count));
    }
    least += width;
  }
}

uint64_t pw_beam_bits_concretize_size(pw_beam *beam, pw_beam_bits *bits) {
  *bits = pw_beam_bits_normalize(*bits);
  if (bits->extra) {
    int64_t least = PW_MAX(bits->store->least, extra_for(bits, 0));
    learn_extra(bits->store, enumerate(beam, pw_beam_number_from_term(beam, bits->extra), least,
                                       PW_TUNED(beam_size_widening)));
    *bits = pw_beam_bits_normalize(*bits);
  }
  return (uint64_t)bits->size;
}

uint64_t pw_beam_bits_concretize_count(pw_beam *beam, pw_beam_value count) {
  if (pw_beam_is_small(count)) return (uint64_t)pw_beam_small_number(count);
  pw_beam_interval range = pw_beam_interval_of(beam->terms, pw_beam_as_term(count));
  int64_t least = (int64_t)PW_MAX(range.low, 0);
  if (range.high - least < PW_TUNED(beam_few_counts))
    return (uint64_t)pw_beam_small_number(pw_beam_number_concretize(beam, count));
  return (uint64_t)enumerate(beam, count, least, PW_TUNED(beam_count_widening));
}

pw_beam_bits pw_beam_bits_between(pw_beam *beam, const pw_beam_bits *bits, uint64_t from,
                                  pw_beam_value end) {
  pw_beam_bits part = pw_beam_bits_after(bits, 8 * from);
  if (bits->extra && pw_beam_is_term(end)) {
    pw_term_view sum = pw_term_open(beam->terms, pw_beam_as_term(end));
    bool is_shifted = sum.op == PW_OP_ADD && sum.operands[0] == bits->extra &&
                      pw_term_is_constant(beam->terms, sum.operands[1]);
    int64_t shift = is_shifted ? (int64_t)pw_term_bits(beam->terms, sum.operands[1]) : 0;
    part.size = 8 * (shift - (int64_t)from);
    if (is_shifted || pw_beam_as_term(end) == bits->extra) return part;
  }
  pw_beam_value count =
      pw_beam_integer_apply(beam, PW_OP_SUBTRACT, end, pw_beam_small((int64_t)from));
  return pw_beam_bits_slice(&part, 0, 8 * pw_beam_bits_concretize_count(beam, count));
}
