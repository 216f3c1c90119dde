#include "solve/local/invert.h"

#include "base/tunables.h"
#include "solve/core/model.h"

#include <float.h>
#include <math.h>

/* The first attempts add no noise: one solves for each operand. */
enum { PLAIN_ATTEMPTS = 2 };

/* The value wanted. `slack` is 1 if a greater one would do as well, and -1 if a lesser. */
typedef struct goal {
  uint64_t bits;
  int slack;
} goal;

/* One operator on the way down. */
typedef struct step {
  pw_store *store;
  pw_node node;
  unsigned attempt;
  unsigned side; /* the operand being solved for */
  uint64_t values[3];
  uint64_t own, other; /* the present values of that operand and of the other */
  uint64_t noise;      /* random bits: none at first, and more with each attempt */
} step;

static bool coin(const step *at) { return pw_random_next(&at->store->random) & 1; }

static int64_t as_signed(pw_sort sort, uint64_t bits) {
  return sort && sort < 64 ? pw_bits_signed(bits, sort) : (int64_t)bits;
}

static bool is_fixed(const step *at, unsigned side) {
  return pw_term_is_constant(at->store->terms, at->node.words[side]);
}

/* Picks the operand to solve for. */
static unsigned choose_side(const step *at, goal wanted) {
  const pw_node *node = &at->node;
  if (node->op == PW_OP_IF) {
    unsigned taken = at->values[0] ? 1 : 2;
    bool switches =
        is_fixed(at, taken) || (at->attempt ? coin(at) : at->values[3 - taken] == wanted.bits);
    return switches ? 0 : taken;
  }
  if (pw_term_ops[node->op].arity == 1 || is_fixed(at, 1)) return 0;
  if (is_fixed(at, 0)) return 1;
  if (node->sort == PW_SORT_BOOL && (node->op == PW_OP_AND || node->op == PW_OP_OR) &&
      at->values[0] != at->values[1])
    return at->values[0] == wanted.bits;
  if (node->op == PW_OP_CONCAT) {
    uint64_t low = pw_sort_mask((pw_sort)(node->sort - node->from));
    return (wanted.bits & low) != (at->values[1] & low);
  }
  /* The right operand is usually the newer, with fewer constraints on it. */
  return at->attempt < PLAIN_ATTEMPTS ? !at->attempt : coin(at);
}

/* The inverse of an odd number modulo 2^64, by Newton's method. */
static uint64_t reciprocal(uint64_t odd) {
  uint64_t inverse = odd;
  for (unsigned i = 0; i < 5; i++) inverse *= 2 - odd * inverse;
  return inverse;
}

/* Divides where that is exact, or where a nearby value will do. Otherwise it multiplies by the
 * modular inverse. */
static goal invert_multiply(const step *at, goal wanted) {
  pw_sort sort = at->node.sort;
  if (!at->other) return (goal){1 + at->noise, 0};
  pw_signed_wide product = as_signed(sort, wanted.bits), factor = as_signed(sort, at->other);
  if (at->node.words[0] == at->node.words[1])
    return (goal){(uint64_t)llround(sqrt(fabs((double)product))) + (uint64_t)wanted.slack, 0};
  int slack = factor < 0 ? -wanted.slack : wanted.slack;
  bool divides = product % factor == 0;
  if (sort == PW_SORT_INTEGER || (divides && !at->noise) ||
      (slack && (at->attempt + 1) % PW_TUNED(local_modular_period)))
    return (goal){(uint64_t)(product / factor + (divides ? 0 : slack)), slack};
  unsigned twos = (unsigned)__builtin_ctzll(at->other);
  uint64_t ignored = twos && sort <= 64 ? at->noise << (sort - twos) : 0;
  return (goal){(wanted.bits >> twos) * reciprocal(at->other >> twos) + ignored, 0};
}

static goal invert_division(const step *at, goal wanted) {
  pw_op op = at->node.op;
  bool is_signed = op == PW_OP_SIGNED_DIVIDE || op == PW_OP_SIGNED_REMAINDER;
  bool is_quotient = op == PW_OP_SIGNED_DIVIDE || op == PW_OP_UNSIGNED_DIVIDE;
  pw_sort sort = at->node.sort;
  pw_signed_wide result = is_signed ? (pw_signed_wide)as_signed(sort, wanted.bits) : wanted.bits;
  pw_signed_wide other = is_signed ? (pw_signed_wide)as_signed(sort, at->other) : at->other;
  if (at->side == 1)
    return (goal){is_quotient && result ? (uint64_t)(other / result) : 1 + wanted.bits + at->noise,
                  0};
  if (!other) return wanted;
  pw_signed_wide size = other < 0 ? -other : other;
  if (is_quotient)
    return (goal){(uint64_t)result * (uint64_t)other + (uint64_t)(at->noise % size),
                  other < 0 ? -wanted.slack : wanted.slack};
  pw_signed_wide own = is_signed ? (pw_signed_wide)as_signed(sort, at->own) : at->own;
  bool negative = result ? result < 0 : own < 0;
  uint64_t multiple = ((uint64_t)((own < 0 ? -own : own) / size) + at->noise) * (uint64_t)size;
  return (goal){(negative ? -multiple : multiple) + (uint64_t)(result % size), 0};
}

static goal invert_shift(const step *at, goal wanted) {
  unsigned width = PW_MIN(at->node.sort, 64U);
  if (at->side == 1) return (goal){pw_random_below(&at->store->random, width), 0};
  if (at->other >= width) return wanted;
  uint64_t spare = at->own ^ at->noise;
  if (at->node.op != PW_OP_SHIFT_LEFT)
    return (goal){wanted.bits << at->other | (spare & ~(UINT64_MAX << at->other)), wanted.slack};
  uint64_t kept = pw_sort_mask((pw_sort)width) >> at->other;
  bool rounds_up = wanted.slack > 0 && wanted.bits & ~(UINT64_MAX << at->other);
  return (goal){((wanted.bits >> at->other) + rounds_up) | (spare & ~kept), wanted.slack};
}

static goal invert_mask(const step *at, goal wanted) {
  if (at->node.sort == PW_SORT_BOOL) return wanted;
  uint64_t spare = at->own ^ at->noise;
  if (at->node.op == PW_OP_OR) return (goal){wanted.bits & (~at->other | spare), 0};
  uint64_t bits = wanted.bits;
  /* Carrying through the bits outside the mask gives the next value within it. */
  if (wanted.slack > 0 && bits & ~at->other) bits = ((bits | ~at->other) + 1) & at->other;
  return (goal){bits | (spare & ~at->other), 0};
}

static goal invert_lookup(const step *at, goal wanted) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(at->store->terms, at->node.words[1], &count);
  size_t start = at->attempt && count ? pw_random_below(&at->store->random, count) : 0;
  int64_t target = as_signed(at->node.sort, wanted.bits);
  size_t index = start;
  for (size_t left = PW_MIN(count, PW_TUNED(local_table_cells)); left; left--) {
    int64_t cell = as_signed(at->node.sort, cells[index]);
    if (cell == target || (cell > target ? 1 : -1) == wanted.slack) return (goal){index, 0};
    if (++index == count) index = 0;
  }
  return (goal){start, 0};
}

/* Which way the operand should lie from the other, and whether it may equal it. */
static int wanted_order(const step *at, bool holds, bool *may_equal) {
  pw_op op = at->node.op;
  if (op == PW_OP_EQUAL || op == PW_OP_FLOAT_EQUAL) {
    *may_equal = holds;
    return holds ? 0 : at->attempt && coin(at) ? -1 : 1;
  }
  *may_equal = holds == (op == PW_OP_FLOAT_AT_MOST);
  return holds == (at->side == 0) ? -1 : 1;
}

static goal invert_comparison(const step *at, goal wanted) {
  if (at->node.from == PW_SORT_BOOL) return (goal){at->other ^ !wanted.bits, 0};
  bool may_equal = false;
  int slack = wanted_order(at, wanted.bits, &may_equal);
  uint64_t distance = !may_equal + (coin(at) ? at->noise : 0);
  return (goal){at->other + (uint64_t)slack * distance, slack};
}

static goal invert_fits(const step *at, goal wanted) {
  uint64_t greatest = pw_sort_mask(at->node.from) >> 1;
  if (wanted.bits)
    return (goal){coin(at) ? (uint64_t)(as_signed(at->node.from, at->own) / 2) : 0, 0};
  return (goal){coin(at) ? greatest : ~greatest, 0};
}

static double invert_real(const step *at, double result, double other) {
  switch (at->node.op) {
  case PW_OP_FLOAT_NEGATE: return -result;
  case PW_OP_FLOAT_ABS: return at->attempt && coin(at) ? -result : result;
  case PW_OP_FLOAT_SQRT: return result * result;
  case PW_OP_FLOAT_ADD: return result - other;
  case PW_OP_FLOAT_SUBTRACT: return at->side ? other - result : result + other;
  case PW_OP_FLOAT_MULTIPLY:
    if (at->node.words[0] == at->node.words[1]) return sqrt(fabs(result));
    return other != 0 ? result / other : 1;
  case PW_OP_FLOAT_DIVIDE: return at->side ? (other != 0 ? other / result : 1) : result * other;
  case PW_OP_FLOAT_IS_NAN: return result != 0 ? NAN : 0;
  case PW_OP_EQUAL:
  case PW_OP_FLOAT_EQUAL:
  case PW_OP_FLOAT_LESS:
  case PW_OP_FLOAT_AT_MOST: {
    bool may_equal = false;
    int slack = wanted_order(at, result != 0, &may_equal);
    double distance = ldexp(1 + (double)at->noise,
                            at->attempt < PLAIN_ATTEMPTS ? 0 : -(int)(at->noise % FLT_MANT_DIG));
    return other + slack * distance;
  }
  default: return result;
  }
}

static goal invert_float(const step *at, goal wanted) {
  pw_sort sort = at->node.sort, from = at->node.from;
  if (at->node.op == PW_OP_REINTERPRET) return wanted;
  double result = pw_sort_is_float(sort) ? pw_value_real(sort, (pw_value){wanted.bits, PW_NO_TERM})
                                         : (double)as_signed(sort, wanted.bits);
  if (!pw_sort_is_float(from))
    return (goal){fabs(result) < 0x1p62 ? (uint64_t)llround(result) : at->noise, 0};
  double other = pw_value_real(from, (pw_value){at->other, PW_NO_TERM});
  return (goal){pw_value_from_real(from, invert_real(at, result, other)).bits, 0};
}

static goal invert(const step *at, goal wanted) {
  const pw_node *node = &at->node;
  if (node->op == PW_OP_IF) return at->side ? wanted : (goal){!at->values[0], 0};
  if (pw_sort_is_float(node->sort) || pw_sort_is_float(node->from)) return invert_float(at, wanted);
  switch (node->op) {
  case PW_OP_LOOKUP: return invert_lookup(at, wanted);
  case PW_OP_NOT: return (goal){~wanted.bits, node->sort ? -wanted.slack : 0};
  case PW_OP_NEGATE: return (goal){-wanted.bits, -wanted.slack};
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: return node->from ? wanted : (goal){!at->own, 0};
  case PW_OP_EXTRACT: {
    unsigned low = PW_MIN(node->words[1], 63U);
    uint64_t spare = (at->own ^ at->noise) & ~(pw_sort_mask(node->sort) << low);
    return (goal){spare | wanted.bits << low, 0};
  }
  case PW_OP_CONCAT:
    return (goal){at->side ? wanted.bits : wanted.bits >> PW_MIN(node->sort - node->from, 63), 0};
  case PW_OP_ADD: return (goal){wanted.bits - at->other, wanted.slack};
  case PW_OP_SUBTRACT:
    return at->side ? (goal){at->other - wanted.bits, -wanted.slack}
                    : (goal){wanted.bits + at->other, wanted.slack};
  case PW_OP_MULTIPLY: return invert_multiply(at, wanted);
  case PW_OP_AND:
  case PW_OP_OR: return invert_mask(at, wanted);
  case PW_OP_XOR: return (goal){wanted.bits ^ at->other, 0};
  default: break;
  }
  if (node->op <= PW_OP_UNSIGNED_REMAINDER) return invert_division(at, wanted);
  if (node->op <= PW_OP_SHIFT_RIGHT_SIGNED) return invert_shift(at, wanted);
  return node->op <= PW_OP_UNSIGNED_LESS ? invert_comparison(at, wanted) : invert_fits(at, wanted);
}

pw_term pw_invert_guess(pw_store *store, pw_term constraint, unsigned attempt, pw_value *value) {
  goal wanted = {1, 0};
  pw_term term = constraint;
  step at = {.store = store, .node = pw_term_node(store->terms, term), .attempt = attempt};
  /* With many disequalities, the values near 0 are probably taken, so the noise is longer. */
  unsigned extra_bits = 63U - (unsigned)__builtin_clzll(store->graph.disequalities.count);
  unsigned noise_bits =
      attempt < PLAIN_ATTEMPTS
          ? 0
          : PW_MIN(attempt * attempt / PW_TUNED(local_noise_divisor) + attempt + extra_bits, 63U);
  while (at.node.op > PW_OP_VARIABLE) {
    for (unsigned i = 0; i < pw_term_ops[at.node.op].arity; i++)
      at.values[i] = pw_model_evaluate(store, at.node.words[i]).bits;
    at.side = choose_side(&at, wanted);
    at.own = at.values[at.side];
    at.other = at.values[!at.side];
    at.noise = pw_random_next(&store->random) & ~(UINT64_MAX << noise_bits);
    wanted = invert(&at, wanted);
    term = at.node.words[at.side];
    at.node = pw_term_node(store->terms, term);
    wanted.bits &= pw_sort_mask(at.node.sort);
  }
  *value = (pw_value){wanted.bits, PW_NO_TERM};
  return at.node.op == PW_OP_VARIABLE ? term : PW_NO_TERM;
}
