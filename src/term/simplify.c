#include "term/simplify.h"

#include "base/memory.h"
#include "term/relation.h"

static bool complementary(const pw_terms *terms, pw_term left, pw_term right) {
  pw_node a = pw_term_node(terms, left), b = pw_term_node(terms, right);
  return (a.op == PW_OP_NOT && a.words[0] == right) || (b.op == PW_OP_NOT && b.words[0] == left);
}

/* Whether the node widens a condition to 0 or 1. */
static bool is_flag(const pw_node *node) {
  return node->op == PW_OP_ZERO_EXTEND && node->from == PW_SORT_BOOL;
}

/* Unbounded integers have no PW_OP_NOT. */
static pw_term simplify_integer_bitwise(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  pw_node a = pw_term_node(terms, left);
  if (pw_term_is(terms, right, -1) && op != PW_OP_XOR) return op == PW_OP_AND ? left : right;
  if (a.op != op || (a.words[0] != right && a.words[1] != right)) return PW_NO_TERM;
  return op == PW_OP_XOR ? a.words[a.words[0] == right] : left;
}

static pw_term simplify_bitwise(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  pw_node a = pw_term_node(terms, left), b = pw_term_node(terms, right);
  if (pw_term_is(terms, right, 0)) return op == PW_OP_AND ? right : left;
  if (left == right) return op == PW_OP_XOR ? pw_term_constant(terms, a.sort, 0) : left;
  if (a.sort == PW_SORT_INTEGER) return simplify_integer_bitwise(terms, op, left, right);
  if (pw_term_is(terms, right, -1))
    return op == PW_OP_AND ? left : op == PW_OP_OR ? right : pw_term_not(terms, left);
  if (complementary(terms, left, right))
    return pw_term_wide(terms, a.sort, op == PW_OP_AND ? 0 : ~(pw_wide)0);
  if (is_flag(&a) && (is_flag(&b) || pw_term_is(terms, right, 1)))
    return pw_term_convert(
        terms, PW_OP_ZERO_EXTEND, a.sort,
        pw_term_binary(terms, op, a.words[0], is_flag(&b) ? b.words[0] : PW_TRUE));
  if (op == PW_OP_AND && b.op == PW_OP_CONSTANT && a.op == PW_OP_ZERO_EXTEND && a.from &&
      !(~pw_term_wide_bits(terms, right) & pw_wide_mask(a.from)))
    return left;
  if (op == PW_OP_AND && b.op == PW_OP_CONSTANT && a.op == PW_OP_SIGN_EXTEND && a.from &&
      pw_term_wide_bits(terms, right) == pw_wide_mask(a.from))
    return pw_term_convert(terms, PW_OP_ZERO_EXTEND, a.sort, a.words[0]);
  if (a.sort == PW_SORT_BOOL && op != PW_OP_XOR) return pw_relation_join(terms, op, left, right);
  return PW_NO_TERM;
}

static pw_term simplify_subtract(pw_terms *terms, pw_term left, pw_term right) {
  pw_node a = pw_term_node(terms, left), b = pw_term_node(terms, right);
  if (left == right) return pw_term_constant(terms, a.sort, 0);
  if (b.op == PW_OP_CONSTANT)
    return pw_term_binary(terms, PW_OP_ADD, left, pw_term_unary(terms, PW_OP_NEGATE, right));
  if (pw_term_is(terms, left, 0)) return pw_term_unary(terms, PW_OP_NEGATE, right);
  if (a.op == PW_OP_ADD && a.words[0] == right) return a.words[1];
  if (a.op == PW_OP_ADD && a.words[1] == right) return a.words[0];
  return PW_NO_TERM;
}

/* If `high` and `low` are adjacent bits of one term, the extract that covers both; else PW_NO_TERM.
 * One of them may have been simplified, and no longer look like an extract. */
static pw_term rejoin(pw_terms *terms, pw_term high, pw_term low) {
  pw_node a = pw_term_node(terms, high), b = pw_term_node(terms, low);
  unsigned width = (unsigned)a.sort + b.sort;
  if (a.op == PW_OP_EXTRACT && a.words[1] >= b.sort &&
      pw_term_extract(terms, a.words[0], a.words[1] - b.sort, b.sort) == low)
    return pw_term_extract(terms, a.words[0], a.words[1] - b.sort, width);
  if (b.op == PW_OP_EXTRACT && b.words[1] + width <= b.from &&
      pw_term_extract(terms, b.words[0], b.words[1] + b.sort, a.sort) == high)
    return pw_term_extract(terms, b.words[0], b.words[1], width);
  return PW_NO_TERM;
}

static pw_term simplify_concat(pw_terms *terms, pw_term high, pw_term low) {
  pw_node a = pw_term_node(terms, high), b = pw_term_node(terms, low);
  pw_sort sort = (pw_sort)(a.sort + b.sort);
  if (pw_term_is(terms, high, 0)) return pw_term_convert(terms, PW_OP_ZERO_EXTEND, sort, low);
  pw_term joined = rejoin(terms, high, low);
  if (joined) return joined;
  if (a.op == PW_OP_ZERO_EXTEND && a.from)
    return pw_term_convert(terms, PW_OP_ZERO_EXTEND, sort,
                           pw_term_binary(terms, PW_OP_CONCAT, a.words[0], low));
  joined = b.op == PW_OP_CONCAT ? rejoin(terms, high, b.words[0]) : PW_NO_TERM;
  if (joined) return pw_term_binary(terms, PW_OP_CONCAT, joined, b.words[1]);
  joined = a.op == PW_OP_CONCAT ? rejoin(terms, a.words[1], low) : PW_NO_TERM;
  return joined ? pw_term_binary(terms, PW_OP_CONCAT, a.words[0], joined) : PW_NO_TERM;
}

/* A number of bits that holds the term as a signed value. */
static unsigned signed_width(const pw_terms *terms, pw_term term) {
  pw_node node = pw_term_node(terms, term);
  if (pw_op_is_extension(node.op)) return PW_MAX(node.from, 1U) + (node.op == PW_OP_ZERO_EXTEND);
  if (node.op != PW_OP_CONSTANT || node.sort > 64) return node.sort;
  return 64U - (unsigned)__builtin_clrsbll(pw_bits_signed(pw_term_bits(terms, term), node.sort));
}

static pw_term simplify_fits(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  unsigned a = signed_width(terms, left), b = signed_width(terms, right);
  unsigned needed = op == PW_OP_MULTIPLY_FITS ? a + b : PW_MAX(a, b) + 1;
  pw_sort sort = pw_term_sort(terms, left);
  bool neutral = pw_term_is(terms, right, 0) || (op == PW_OP_SUBTRACT_FITS && left == right) ||
                 (op == PW_OP_MULTIPLY_FITS && sort > 1 && pw_term_is(terms, right, 1));
  return neutral || needed <= sort ? PW_TRUE : PW_NO_TERM;
}

static pw_term simplify_float_comparison(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  if (left == right)
    return op == PW_OP_FLOAT_LESS
               ? PW_FALSE
               : pw_term_not(terms, pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, left));
  /* C compares floats as doubles. */
  pw_term sides[2] = {left, right};
  for (unsigned i = 0; i < 2; i++) {
    pw_node node = pw_term_node(terms, sides[i]);
    if (node.sort != PW_SORT_DOUBLE || (node.op != PW_OP_FLOAT_RESIZE && node.op != PW_OP_CONSTANT))
      return PW_NO_TERM;
    pw_term narrow = pw_term_convert(terms, PW_OP_FLOAT_RESIZE, PW_SORT_FLOAT, sides[i]);
    if (pw_term_convert(terms, PW_OP_FLOAT_RESIZE, PW_SORT_DOUBLE, narrow) != sides[i])
      return PW_NO_TERM;
    sides[i] = narrow;
  }
  return pw_term_binary(terms, op, sides[0], sides[1]);
}

static pw_term simplify_shift(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  pw_sort sort = pw_term_sort(terms, left);
  if (pw_term_is(terms, right, 0) || pw_term_is(terms, left, 0)) return left;
  if (op != PW_OP_SHIFT_RIGHT_SIGNED && pw_term_is_constant(terms, right) &&
      pw_term_wide_bits(terms, right) >= sort)
    return pw_term_constant(terms, sort, 0);
  return PW_NO_TERM;
}

pw_term pw_simplify_binary(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  switch (op) {
  case PW_OP_ADD: return pw_term_is(terms, right, 0) ? left : PW_NO_TERM;
  case PW_OP_SUBTRACT: return simplify_subtract(terms, left, right);
  case PW_OP_MULTIPLY:
    if (pw_term_is(terms, right, 1)) return left;
    return pw_term_is(terms, right, 0) ? right : PW_NO_TERM;
  case PW_OP_SIGNED_DIVIDE:
  case PW_OP_UNSIGNED_DIVIDE: return pw_term_is(terms, right, 1) ? left : PW_NO_TERM;
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_REMAINDER:
    return pw_term_is(terms, right, 1) ? pw_term_constant(terms, pw_term_sort(terms, left), 0)
                                       : PW_NO_TERM;
  case PW_OP_AND:
  case PW_OP_OR:
  case PW_OP_XOR: return simplify_bitwise(terms, op, left, right);
  case PW_OP_SHIFT_LEFT:
  case PW_OP_SHIFT_RIGHT:
  case PW_OP_SHIFT_RIGHT_SIGNED: return simplify_shift(terms, op, left, right);
  case PW_OP_CONCAT: return simplify_concat(terms, left, right);
  case PW_OP_ADD_FITS:
  case PW_OP_SUBTRACT_FITS:
  case PW_OP_MULTIPLY_FITS: return simplify_fits(terms, op, left, right);
  case PW_OP_FLOAT_EQUAL:
  case PW_OP_FLOAT_LESS:
  case PW_OP_FLOAT_AT_MOST: return simplify_float_comparison(terms, op, left, right);
  default: return PW_NO_TERM;
  }
}
