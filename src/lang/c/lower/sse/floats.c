/* The intrinsics on floats, under the default rounding. */
#include "lang/c/lower/sse/lanes.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/calls.h"
#include "lang/c/lower/emit/code.h"

/* In a detail: only the first lane is computed, and the first argument gives the others. */
enum { SCALAR = 1 << 8 };

/* Fills the lanes that are not computed, and returns how many are. */
static unsigned begin(pw_c_lanes *at) {
  at->sort = (pw_sort)pw_c_width(at->to);
  unsigned computed = at->detail & SCALAR ? 1 : PW_MIN(at->count, at->results);
  for (unsigned i = computed; i < at->results; i++)
    pw_c_give_lane(at, i, at->detail & SCALAR ? pw_c_lane(at, 0, i) : pw_c_number(0));
  return computed;
}

static pw_c_operand relate(const pw_c_lanes *at, unsigned relations, unsigned index) {
  return pw_c_emit_compare(at->lowering, relations, at->from, pw_c_lane(at, 0, index),
                           pw_c_lane(at, 1, index));
}

/* It is the second where they are equal, or either is a NaN. */
static void extreme(pw_c_lanes *at) {
  for (unsigned i = begin(at); i--;)
    pw_c_emit_select(
        at->lowering, pw_c_result_lane(at, i), LLVMGetElementType(LLVMTypeOf(at->call)),
        relate(at, (unsigned)at->detail & ~SCALAR, i), pw_c_lane(at, 0, i), pw_c_lane(at, 1, i));
}

/* The third bit of the predicate negates it, and the fourth its answer for a NaN. */
static void compare_to_mask(pw_c_lanes *at) {
  enum { ALL = PW_C_EQUAL | PW_C_LESS | PW_C_GREATER | PW_C_UNORDERED };
  static const unsigned basic[] = {PW_C_EQUAL, PW_C_LESS, PW_C_LESS | PW_C_EQUAL, PW_C_UNORDERED};
  int64_t predicate = at->arguments[2].offset;
  unsigned relations =
      basic[predicate & 3] ^ (predicate & 4 ? ALL : 0) ^ (predicate & 8 ? PW_C_UNORDERED : 0);
  for (unsigned i = begin(at); i--;)
    pw_c_give_lane(at, i,
                   pw_c_lanes_pick(at, relate(at, relations, i), pw_c_number(-1), pw_c_number(0)));
}

static void compare_to_truth(pw_c_lanes *at) {
  pw_c_give_lane(at, 0, pw_c_lanes_with(at, PW_OP_AND, relate(at, (unsigned)at->detail, 0), 1));
}

static pw_c_operand rounded(const pw_c_lanes *at, const char *function, pw_c_operand value) {
  pw_c_register result = pw_c_temporary(at->lowering, PW_C_REGISTER_SIZE);
  pw_c_emit_math_call(at->lowering, function, at->from, &value, 1, result);
  return pw_c_held_in(result);
}

static void round_lanes(pw_c_lanes *at) {
  static const char *const functions[] = {"rint", "floor", "ceil", "trunc"};
  unsigned source = at->detail & SCALAR ? 1 : 0;
  int64_t mode = at->arguments[source + 1].offset;
  for (unsigned i = begin(at); i--;)
    pw_c_give_lane(at, i,
                   rounded(at, functions[mode & 4 ? 0 : mode & 3], pw_c_lane(at, source, i)));
}

/* The detail says whether it rounds to the nearest, or towards zero. */
static void to_integers(pw_c_lanes *at) {
  for (unsigned i = begin(at); i--;) {
    pw_c_operand value = pw_c_lane(at, 0, i);
    if (at->detail) value = rounded(at, "rint", value);
    pw_c_give_lane(at, i,
                   pw_c_emit_convert(at->lowering, PW_OP_FLOAT_TO_SIGNED, at->from, at->to, value));
  }
}

static void to_floats(pw_c_lanes *at) {
  for (unsigned i = begin(at); i--;)
    pw_c_give_lane(at, i,
                   pw_c_emit_convert(at->lowering, PW_OP_FLOAT_RESIZE, PW_SORT_DOUBLE, at->to,
                                     pw_c_lane(at, at->detail & SCALAR ? 1 : 0, i)));
}

// clang-format off
#define FORMS(name, lower, detail)                                                                 \
  {name ".ps", lower, detail}, {name ".pd", lower, detail},                                        \
  {name ".ss", lower, (detail) | SCALAR}, {name ".sd", lower, (detail) | SCALAR}
#define TRUTH(name, relations)                                                                     \
  {"comi" name, compare_to_truth, relations}, {"ucomi" name, compare_to_truth, relations}
#define CONVERSION(name) {"cvt" name, to_integers, true}, {"cvtt" name, to_integers, false}

const pw_c_lanes_row pw_c_float_rows[] = {
    FORMS("min", extreme, PW_C_LESS), FORMS("max", extreme, PW_C_GREATER),
    FORMS("cmp", compare_to_mask, 0), FORMS("round", round_lanes, 0),
    TRUTH("eq", PW_C_EQUAL), TRUTH("neq", PW_C_LESS | PW_C_GREATER | PW_C_UNORDERED),
    TRUTH("lt", PW_C_LESS), TRUTH("le", PW_C_LESS | PW_C_EQUAL),
    TRUTH("gt", PW_C_GREATER), TRUTH("ge", PW_C_GREATER | PW_C_EQUAL),
    CONVERSION("ps2dq"), CONVERSION("pd2dq"), CONVERSION(".ps2dq"), CONVERSION(".pd2dq"),
    CONVERSION("ss2si"), CONVERSION("ss2si64"), CONVERSION("sd2si"), CONVERSION("sd2si64"),
    {"cvtpd2ps", to_floats, 0}, {"cvt.pd2.ps", to_floats, 0}, {"cvtsd2ss", to_floats, SCALAR}, {0}};
// clang-format on
