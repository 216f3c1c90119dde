#include "lang/beam/bits/compare.h"

#include "base/tunables.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"

static bool start_together(const pw_beam_bits *a, const pw_beam_bits *b) {
  return a->store == b->store && a->offset == b->offset;
}

typedef struct equation {
  pw_term left, right;
} equation;

static bool rejoins(pw_terms *terms, pw_term high, pw_term low) {
  return (pw_term_op(terms, high) == PW_OP_EXTRACT || pw_term_op(terms, low) == PW_OP_EXTRACT) &&
         pw_term_op(terms, pw_term_binary(terms, PW_OP_CONCAT, high, low)) != PW_OP_CONCAT;
}

/* Merges the next equation into the run, if on either side they are about neighbouring bits of one
 * number. A solver can invert one equation on the number, where it would have to search for a
 * number that has each of the bytes. */
static bool merge(pw_terms *terms, equation *run, equation next) {
  if (!PW_TUNED(beam_merges_bytes) || run->left == PW_TRUE ||
      pw_term_sort(terms, run->left) + pw_term_sort(terms, next.left) > PW_MAX_WIDTH)
    return false;
  bool little = rejoins(terms, next.left, run->left) || rejoins(terms, next.right, run->right);
  if (!little && !rejoins(terms, run->left, next.left) && !rejoins(terms, run->right, next.right))
    return false;
  equation high = little ? next : *run, low = little ? *run : next;
  *run = (equation){pw_term_binary(terms, PW_OP_CONCAT, high.left, low.left),
                    pw_term_binary(terms, PW_OP_CONCAT, high.right, low.right)};
  return true;
}

/* Adds an equation to a conjunction. A side that is a sum is compared as an integer, so that its
 * interval can show the equation false. */
static pw_term conjoin(pw_beam *beam, pw_term all, equation one) {
  pw_terms *terms = beam->terms;
  bool has_sum = PW_TUNED(beam_compares_sums) && (pw_term_op(terms, one.left) == PW_OP_ADD ||
                                                  pw_term_op(terms, one.right) == PW_OP_ADD);
  pw_beam_value left = has_sum ? pw_beam_number_from_term(beam, one.left) : PW_BEAM_NO_VALUE;
  pw_term same = has_sum
                     ? pw_beam_number_equal(beam, left, pw_beam_number_from_term(beam, one.right))
                     : pw_term_binary(terms, PW_OP_EQUAL, one.left, one.right);
  return pw_term_binary(terms, PW_OP_AND, all, same);
}

pw_term pw_beam_bits_agree(pw_beam *beam, const pw_beam_bits *a, const pw_beam_bits *b,
                           uint64_t size) {
  if (start_together(a, b)) return PW_TRUE;
  if (size >= 64) pw_beam_charge(beam, size / 64);
  if (pw_beam_bits_are_concrete(a, 0, size) && pw_beam_bits_are_concrete(b, 0, size))
    return pw_term_bool(!pw_beam_bits_order_prefix(a, b, size));
  /* Cuts at the bytes of a symbolic side, so that each equation is about one variable. */
  uint64_t offset = pw_beam_bits_are_concrete(a, 0, size) ? b->offset : a->offset;
  pw_term all = PW_TRUE;
  equation run = {PW_TRUE, PW_TRUE};
  for (uint64_t at = 0; at < size && all != PW_FALSE;) {
    unsigned width = (unsigned)PW_MIN(size - at, 8 - (offset + at) % 8);
    pw_term left = pw_beam_bits_read(beam, a, at, width),
            right = pw_beam_bits_read(beam, b, at, width);
    if (!merge(beam->terms, &run, (equation){left, right})) {
      all = conjoin(beam, all, run);
      run = (equation){left, right};
    }
    at += width;
  }
  return conjoin(beam, all, run);
}

/* The condition a =:= b, where the size of `b` is concrete. The bytes of an input are variables
 * that exist whatever its size, so for an input this needs no branch. */
static pw_term equal_to_sized(pw_beam *beam, const pw_beam_bits *a, const pw_beam_bits *b) {
  pw_term same_size = a->store->is_input ? pw_beam_bits_exactly(beam, a, b->size)
                                         : pw_term_bool(pw_beam_bits_has_exactly(beam, a, b->size));
  if (same_size == PW_FALSE) return PW_FALSE;
  return pw_term_binary(beam->terms, PW_OP_AND, same_size,
                        pw_beam_bits_agree(beam, a, b, (uint64_t)b->size));
}

pw_term pw_beam_bits_equal(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  pw_beam_bits left = pw_beam_bits_normalize(*pw_beam_as_bits(a)),
               right = pw_beam_bits_normalize(*pw_beam_as_bits(b));
  if (!right.extra) return equal_to_sized(beam, &left, &right);
  if (!left.extra) return equal_to_sized(beam, &right, &left);
  if ((left.size - right.size) & 7) return PW_FALSE;
  if (left.extra == right.extra && left.size != right.size) return PW_FALSE;
  if (start_together(&left, &right)) return PW_TRUE;
  pw_beam_value left_size = pw_beam_bits_byte_size(beam, &left),
                right_size = pw_beam_bits_byte_size(beam, &right);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!pw_beam_decision_branch(decision, pw_beam_number_equal(beam, left_size, right_size)))
    return PW_FALSE;
  pw_beam_decision_continue(decision);
  uint64_t size = pw_beam_bits_concretize_size(beam, &left);
  pw_beam_decision_close(decision);
  return pw_beam_bits_agree(beam, &left, &right, size);
}

/* The condition a < b, given that their first `at` bits are the same. If the next `width` are too,
 * the answer is `later`. Each side has all of those bits or none, and at least one has them. */
static pw_term less_from(pw_beam *beam, const pw_beam_bits *a, const pw_beam_bits *b, uint64_t at,
                         unsigned width, pw_term later) {
  pw_terms *terms = beam->terms;
  pw_term left = pw_beam_bits_read(beam, a, at, width),
          right = pw_beam_bits_read(beam, b, at, width);
  pw_term tied =
      pw_term_binary(terms, PW_OP_AND, pw_term_binary(terms, PW_OP_EQUAL, left, right), later);
  pw_term less = pw_term_binary(terms, PW_OP_OR,
                                pw_term_binary(terms, PW_OP_UNSIGNED_LESS, left, right), tied);
  int64_t end = (int64_t)(at + width);
  less = pw_term_if(terms, pw_beam_bits_at_least(beam, a, end), less, PW_TRUE);
  return pw_term_if(terms, pw_beam_bits_at_least(beam, b, end), less, PW_FALSE);
}

pw_term pw_beam_bits_less(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  if (pw_beam_bits_is_concrete(a) && pw_beam_bits_is_concrete(b))
    return pw_term_bool(pw_beam_bits_order(a, b) < 0);
  pw_beam_bits left = pw_beam_bits_normalize(*pw_beam_as_bits(a)),
               right = pw_beam_bits_normalize(*pw_beam_as_bits(b));
  if (left.extra && right.extra && start_together(&left, &right))
    return pw_term_bool(left.size < right.size);
  if (!left.store->is_input) pw_beam_bits_concretize_size(beam, &left);
  if (!right.store->is_input || left.extra) pw_beam_bits_concretize_size(beam, &right);
  left = pw_beam_bits_normalize(left);
  right = pw_beam_bits_normalize(right);
  int64_t size = left.extra ? right.size : right.extra ? left.size : PW_MIN(left.size, right.size);
  pw_beam_charge(beam, (uint64_t)size / 8);
  pw_term less = pw_term_if(beam->terms, pw_beam_bits_at_least(beam, &left, size + 1), PW_FALSE,
                            pw_beam_bits_at_least(beam, &right, size + 1));
  /* A symbolic size can end only at this position in a byte. */
  int64_t phase = (left.extra ? left.size : right.extra ? right.size : 0) & 7;
  while (size) {
    int64_t width = PW_MIN(((size - phase - 1) & 7) + 1, size);
    size -= width;
    less = less_from(beam, &left, &right, (uint64_t)size, (unsigned)width, less);
  }
  return less;
}
