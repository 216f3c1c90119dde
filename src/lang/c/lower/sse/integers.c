/* The intrinsics on integers. Those of AVX2 treat each half of a vector as SSE treats the whole. */
#include "lang/c/lower/sse/lanes.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"

enum { HALF = 128, SIGNED_LESS = PW_C_SIGNED | PW_C_LESS, UNEQUAL = PW_C_LESS | PW_C_GREATER };

static pw_c_operand is_negative(const pw_c_lanes *at, unsigned argument, unsigned index) {
  return pw_c_emit_compare(at->lowering, SIGNED_LESS, (pw_sort)pw_c_width(at->from),
                           pw_c_lane(at, argument, index), pw_c_number(0));
}

/* The nearest value that a lane of the result can hold. */
static pw_c_operand saturate(const pw_c_lanes *at, pw_c_operand value, bool is_signed) {
  int64_t most = (INT64_C(1) << (at->to - is_signed)) - 1;
  pw_c_operand high = pw_c_number(most), low = pw_c_number(is_signed ? -most - 1 : 0);
  value = pw_c_lanes_pick(at, pw_c_lanes_test(at, SIGNED_LESS, value, low), low, value);
  return pw_c_lanes_pick(at, pw_c_lanes_test(at, SIGNED_LESS, high, value), high, value);
}

static void gather_signs(pw_c_lanes *at) {
  pw_c_operand mask = pw_c_number(0);
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand bit = pw_c_lanes_with(at, PW_OP_AND, is_negative(at, 0, i), INT64_C(1) << i);
    mask = i ? pw_c_lanes_apply(at, PW_OP_OR, mask, bit) : bit;
  }
  pw_c_give_lane(at, 0, mask);
}

static void pack(pw_c_lanes *at) {
  unsigned each = HALF / at->from;
  for (unsigned i = 0; i < at->results; i++) {
    pw_c_operand lane = pw_c_lane(at, i / each % 2, i / (2 * each) * each + i % each);
    pw_c_give_lane(at, i, saturate(at, lane, at->detail));
  }
}

static void average(pw_c_lanes *at) {
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand left = pw_c_lanes_with(at, PW_OP_ADD, pw_c_unsigned_lane(at, 0, i), 1);
    pw_c_operand sum = pw_c_lanes_apply(at, PW_OP_ADD, left, pw_c_unsigned_lane(at, 1, i));
    pw_c_give_lane(at, i, pw_c_lanes_with(at, PW_OP_SHIFT_RIGHT, sum, 1));
  }
}

/* ---- Products and sums ---- */

/* A bit of the detail says that an argument is unsigned. */
enum { FIRST_UNSIGNED = 1, SECOND_UNSIGNED = 2, ROUNDS = 4 };

static pw_c_operand product(const pw_c_lanes *at, unsigned index) {
  pw_c_operand factors[2];
  for (unsigned k = 0; k < 2; k++)
    factors[k] = at->detail >> k & 1 ? pw_c_unsigned_lane(at, k, index) : pw_c_lane(at, k, index);
  return pw_c_lanes_apply(at, PW_OP_MULTIPLY, factors[0], factors[1]);
}

static void multiply_high(pw_c_lanes *at) {
  bool rounds = at->detail & ROUNDS;
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand whole = product(at, i);
    if (rounds) whole = pw_c_lanes_with(at, PW_OP_ADD, whole, 1 << 14);
    pw_c_give_lane(at, i, pw_c_lanes_with(at, PW_OP_SHIFT_RIGHT, whole, 16 - rounds));
  }
}

static void multiply_and_add(pw_c_lanes *at) {
  for (unsigned i = 0; i < at->results; i++) {
    pw_c_operand first = product(at, 2 * i);
    pw_c_operand sum = pw_c_lanes_apply(at, PW_OP_ADD, first, product(at, 2 * i + 1));
    pw_c_give_lane(at, i, at->to < at->sort ? saturate(at, sum, true) : sum);
  }
}

static void sum_distances(pw_c_lanes *at) {
  enum { GROUP = 8 };
  for (unsigned i = 0; i < at->results; i++) {
    pw_c_operand sum = pw_c_number(0);
    for (unsigned k = i * GROUP; k < (i + 1) * GROUP; k++) {
      pw_c_operand left = pw_c_unsigned_lane(at, 0, k);
      pw_c_operand gap = pw_c_lanes_apply(at, PW_OP_SUBTRACT, left, pw_c_unsigned_lane(at, 1, k));
      pw_c_operand sign = pw_c_lanes_with(at, PW_OP_SHIFT_RIGHT_SIGNED, gap, at->sort - 1);
      gap = pw_c_lanes_apply(at, PW_OP_SUBTRACT, pw_c_lanes_apply(at, PW_OP_XOR, gap, sign), sign);
      sum = pw_c_lanes_apply(at, PW_OP_ADD, sum, gap);
    }
    pw_c_give_lane(at, i, sum);
  }
}

static void combine_neighbours(pw_c_lanes *at, bool saturates) {
  unsigned pairs = HALF / at->from / 2;
  for (unsigned i = 0; i < at->count; i++) {
    unsigned argument = i / pairs % 2, first = 2 * (i / (2 * pairs) * pairs + i % pairs);
    pw_c_operand value = pw_c_lanes_apply(at, (pw_op)at->detail, pw_c_lane(at, argument, first),
                                          pw_c_lane(at, argument, first + 1));
    pw_c_give_lane(at, i, saturates ? saturate(at, value, true) : value);
  }
}

static void across(pw_c_lanes *at) { combine_neighbours(at, false); }
static void across_saturated(pw_c_lanes *at) { combine_neighbours(at, true); }

static void copy_signs(pw_c_lanes *at) {
  at->sort = at->from;
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand value = pw_c_lane(at, 0, i);
    pw_c_operand negated = pw_c_lanes_apply(at, PW_OP_SUBTRACT, pw_c_number(0), value);
    pw_c_operand kept = pw_c_lanes_test(at, UNEQUAL, pw_c_lane(at, 1, i), pw_c_number(0));
    value = pw_c_lanes_pick(at, is_negative(at, 1, i), negated, value);
    pw_c_give_lane(at, i, pw_c_lanes_apply(at, PW_OP_AND, value, kept));
  }
}

static void find_least(pw_c_lanes *at) {
  pw_c_operand least = pw_c_unsigned_lane(at, 0, 0), place = pw_c_number(0);
  for (unsigned i = 1; i < at->count; i++) {
    pw_c_operand lane = pw_c_unsigned_lane(at, 0, i);
    pw_c_operand is_less = pw_c_lanes_test(at, PW_C_LESS, lane, least);
    least = pw_c_lanes_pick(at, is_less, lane, least);
    place = pw_c_lanes_pick(at, is_less, pw_c_number(i), place);
  }
  for (unsigned i = 0; i < at->count; i++)
    pw_c_give_lane(at, i, i == 0 ? least : i == 1 ? place : pw_c_number(0));
}

/* ---- Shifts. One by the width or more leaves nothing but the sign. ---- */

/* The count is unsigned, and of the sort in hand. */
static void shift_lanes(const pw_c_lanes *at, pw_c_operand count, unsigned first, unsigned end) {
  pw_c_operand longest = pw_c_number(at->from - 1);
  pw_c_operand fits = pw_c_lanes_test(at, PW_C_LESS | PW_C_EQUAL, count, longest);
  count = pw_c_lanes_pick(at, fits, count, longest);
  if (at->from < at->sort)
    count = pw_c_emit_convert(at->lowering, PW_OP_EXTRACT, at->sort, at->from, count);
  pw_c_lanes own = *at;
  own.sort = at->from;
  for (unsigned i = first; i < end; i++) {
    pw_c_operand value = pw_c_lanes_apply(&own, (pw_op)at->detail, pw_c_lane(at, 0, i), count);
    if (at->detail != PW_OP_SHIFT_RIGHT_SIGNED)
      value = pw_c_lanes_apply(&own, PW_OP_AND, value, fits);
    pw_c_give_lane(&own, i, value);
  }
}

static void shift_by_number(pw_c_lanes *at) { shift_lanes(at, at->arguments[1], 0, at->count); }

/* The count is the low 64 bits of a vector. */
static void shift_by_vector(pw_c_lanes *at) {
  at->sort = 64;
  pw_c_operand count = pw_c_unsigned_lane(at, 1, 0);
  for (unsigned i = 1; i < 64U / at->from; i++) {
    pw_c_operand part = pw_c_unsigned_lane(at, 1, i);
    count = pw_c_lanes_apply(at, PW_OP_OR, count,
                             pw_c_lanes_with(at, PW_OP_SHIFT_LEFT, part, (int64_t)i * at->from));
  }
  shift_lanes(at, count, 0, at->count);
}

static void shift_each(pw_c_lanes *at) {
  at->sort = at->from;
  for (unsigned i = 0; i < at->count; i++) shift_lanes(at, pw_c_lane(at, 1, i), i, i + 1);
}

/* ---- Choices ---- */

/* Of `count` lanes of the first argument, the one that the index's low bits name. */
static pw_c_operand look_up(const pw_c_lanes *at, unsigned first, unsigned count,
                            pw_c_operand index) {
  pw_c_operand choices[HALF / 8] = {0};
  for (unsigned i = 0; i < count; i++) choices[i] = pw_c_lane(at, 0, first + i);
  for (unsigned bit = 1; bit < count; bit *= 2) {
    pw_c_operand is_set =
        pw_c_lanes_test(at, UNEQUAL, pw_c_lanes_with(at, PW_OP_AND, index, bit), pw_c_number(0));
    for (unsigned i = 0; i < count; i += 2 * bit)
      choices[i] = pw_c_lanes_pick(at, is_set, choices[i + bit], choices[i]);
  }
  return *choices;
}

static void shuffle_bytes(pw_c_lanes *at) {
  enum { EACH = HALF / 8 };
  at->sort = at->from;
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand found = look_up(at, i / EACH * EACH, EACH, pw_c_lane(at, 1, i));
    pw_c_give_lane(at, i, pw_c_lanes_pick(at, is_negative(at, 1, i), pw_c_number(0), found));
  }
}

static void permute(pw_c_lanes *at) {
  for (unsigned i = 0; i < at->count; i++)
    pw_c_give_lane(at, i, look_up(at, 0, at->count, pw_c_lane(at, 1, i)));
}

static void blend(pw_c_lanes *at) {
  at->sort = (pw_sort)pw_c_width(at->from);
  for (unsigned i = 0; i < at->count; i++)
    pw_c_give_lane(
        at, i,
        pw_c_lanes_pick(at, is_negative(at, 2, i), pw_c_lane(at, 1, i), pw_c_lane(at, 0, i)));
}

/* ---- The rest ---- */

enum { NONE_COMMON, NONE_OUTSIDE, SOME_OF_EACH };

static void test_bits(pw_c_lanes *at) {
  at->sort = at->from;
  pw_c_operand common = pw_c_number(0), outside = pw_c_number(0);
  for (unsigned i = 0; i < at->count; i++) {
    pw_c_operand both = pw_c_lanes_apply(at, PW_OP_AND, pw_c_lane(at, 0, i), pw_c_lane(at, 1, i));
    common = pw_c_lanes_apply(at, PW_OP_OR, common, both);
    outside = pw_c_lanes_apply(at, PW_OP_OR, outside,
                               pw_c_lanes_apply(at, PW_OP_XOR, both, pw_c_lane(at, 1, i)));
  }
  pw_c_operand none[] = {pw_c_lanes_test(at, PW_C_EQUAL, common, pw_c_number(0)),
                         pw_c_lanes_test(at, PW_C_EQUAL, outside, pw_c_number(0))};
  at->sort = at->to;
  pw_c_operand holds =
      at->detail == SOME_OF_EACH
          ? pw_c_lanes_with(at, PW_OP_XOR, pw_c_lanes_apply(at, PW_OP_OR, none[0], none[1]), -1)
          : none[at->detail];
  pw_c_give_lane(at, 0, pw_c_lanes_with(at, PW_OP_AND, holds, 1));
}

/* Castagnoli's checksum, a bit at a time. */
static void checksum(pw_c_lanes *at) {
  const int64_t polynomial = 0x82f63b78;
  pw_sort width = pw_c_sort_of(at->lowering, LLVMTypeOf(LLVMGetOperand(at->call, 1)));
  at->sort = at->to;
  pw_c_operand sum = pw_c_lanes_with(at, PW_OP_AND, at->arguments[0], UINT32_MAX);
  sum = pw_c_lanes_apply(at, PW_OP_XOR, sum, pw_c_unsigned_lane(at, 1, 0));
  for (unsigned i = 0; i < width; i++) {
    pw_c_operand is_odd =
        pw_c_lanes_test(at, UNEQUAL, pw_c_lanes_with(at, PW_OP_AND, sum, 1), pw_c_number(0));
    sum = pw_c_lanes_with(at, PW_OP_SHIFT_RIGHT, sum, 1);
    sum = pw_c_lanes_apply(at, PW_OP_XOR, sum, pw_c_lanes_with(at, PW_OP_AND, is_odd, polynomial));
  }
  pw_c_give_lane(at, 0, sum);
}

static void load(pw_c_lanes *at) {
  pw_c_emit_load(at->lowering, LLVMTypeOf(at->call), pw_c_result_lane(at, 0), at->arguments[0]);
}

// clang-format off
const pw_c_lanes_row pw_c_integer_rows[] = {
    {"pause", NULL, 0}, {"lfence", NULL, 0}, {"mfence", NULL, 0},
    {"sfence", NULL, 0}, {"clflush", NULL, 0}, {"vzeroupper", NULL, 0},
    {"pmovmskb", gather_signs, 0}, {"movmsk", gather_signs, 0},
    {"packsswb", pack, true}, {"packssdw", pack, true},
    {"packuswb", pack, false}, {"packusdw", pack, false}, {"pavg", average, 0},
    {"pmulh", multiply_high, 0}, {"pmulhu", multiply_high, FIRST_UNSIGNED | SECOND_UNSIGNED},
    {"pmul.hr", multiply_high, ROUNDS},
    {"pmadd.wd", multiply_and_add, 0}, {"pmadd.ub", multiply_and_add, FIRST_UNSIGNED},
    {"psad", sum_distances, 0}, {"psign", copy_signs, 0}, {"phminposuw", find_least, 0},
    {"phadd.sw", across_saturated, PW_OP_ADD}, {"phsub.sw", across_saturated, PW_OP_SUBTRACT},
    {"phadd", across, PW_OP_ADD}, {"phsub", across, PW_OP_SUBTRACT},
    {"pslli", shift_by_number, PW_OP_SHIFT_LEFT}, {"psrli", shift_by_number, PW_OP_SHIFT_RIGHT},
    {"psrai", shift_by_number, PW_OP_SHIFT_RIGHT_SIGNED},
    {"psll", shift_by_vector, PW_OP_SHIFT_LEFT}, {"psrl", shift_by_vector, PW_OP_SHIFT_RIGHT},
    {"psra", shift_by_vector, PW_OP_SHIFT_RIGHT_SIGNED},
    {"psllv", shift_each, PW_OP_SHIFT_LEFT}, {"psrlv", shift_each, PW_OP_SHIFT_RIGHT},
    {"psrav", shift_each, PW_OP_SHIFT_RIGHT_SIGNED},
    {"pshuf.b", shuffle_bytes, 0}, {"permd", permute, 0}, {"permps", permute, 0},
    {"pblendvb", blend, 0}, {"blendvps", blend, 0}, {"blendvpd", blend, 0},
    {"blendv", blend, 0},
    {"ptestz", test_bits, NONE_COMMON}, {"ptestc", test_bits, NONE_OUTSIDE},
    {"ptestnzc", test_bits, SOME_OF_EACH},
    {"crc32", checksum, 0}, {"ldu.dq", load, 0}, {0}};
// clang-format on
