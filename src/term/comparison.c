#include "term/comparison.h"

#include "base/memory.h"
#include "base/tunables.h"
#include "term/bytes.h"
#include "term/relation.h"
#include "term/simplify.h"
#include "term/value_apply.h"

typedef struct comparison {
  pw_op op;
  pw_term left, right;
  pw_term result; /* set once a rewrite gives something other than a comparison */
} comparison;

static bool finish(comparison *test, pw_term result) {
  test->result = result;
  return result != PW_NO_TERM;
}

static bool replace(comparison *test, pw_term left, pw_term right) {
  test->left = left;
  test->right = right;
  return true;
}

static bool is_widened(const pw_node *node) {
  return pw_op_is_extension(node->op) && node->from != PW_SORT_BOOL;
}

/* The comparison that orders the sources as `op` orders their extensions. */
static pw_op narrow_op(pw_op op, unsigned extension) {
  return op == PW_OP_SIGNED_LESS && extension == PW_OP_ZERO_EXTEND ? PW_OP_UNSIGNED_LESS : op;
}

static bool narrow_both(pw_terms *terms, comparison *test, const pw_node *a, const pw_node *b) {
  pw_sort sort = PW_MAX(a->from, b->from);
  test->op = narrow_op(test->op, a->op);
  return replace(test, pw_term_convert(terms, a->op, sort, a->words[0]),
                 pw_term_convert(terms, a->op, sort, b->words[0]));
}

static bool narrow_constant(pw_terms *terms, comparison *test, const pw_node *wide, bool on_left) {
  pw_term constant = on_left ? test->right : test->left;
  pw_term cut = pw_term_extract(terms, constant, 0, wide->from);
  if (pw_term_convert(terms, wide->op, wide->sort, cut) == constant) {
    test->op = narrow_op(test->op, wide->op);
    return on_left ? replace(test, wide->words[0], cut) : replace(test, cut, wide->words[0]);
  }
  /* The constant is out of the extension's range, so every value compares with it as 0 does. The
   * exception is a sign extension read as unsigned, whose range lies on both sides of it. */
  if (test->op == PW_OP_UNSIGNED_LESS && wide->op == PW_OP_SIGN_EXTEND) return false;
  pw_term zero = pw_term_constant(terms, wide->sort, 0);
  return finish(test, pw_value_fold(terms, test->op, PW_SORT_BOOL, on_left ? zero : constant,
                                    on_left ? constant : zero));
}

/* Whether the node subtracts without any chance of wrapping. */
static bool is_exact_difference(pw_terms *terms, const pw_node *node) {
  if (node->op != PW_OP_SUBTRACT) return false;
  if (node->sort == PW_SORT_INTEGER) return true;
  pw_node a = pw_term_node(terms, node->words[0]), b = pw_term_node(terms, node->words[1]);
  return is_widened(&a) && is_widened(&b) && a.op == b.op;
}

static bool rewrite_difference(pw_terms *terms, comparison *test, const pw_node *difference,
                               bool on_left) {
  if (test->op != PW_OP_SIGNED_LESS || !is_exact_difference(terms, difference)) return false;
  pw_term constant = on_left ? test->right : test->left;
  pw_term first = difference->words[!on_left], second = difference->words[on_left];
  if (pw_term_is(terms, constant, 0)) return replace(test, first, second);
  if (!pw_term_is(terms, constant, on_left ? 1 : -1)) return false;
  return finish(test, pw_term_not(terms, pw_term_binary(terms, test->op, second, first)));
}

/* Turns table[i] == c into i == k, if only cell k holds c, since Z3 is slow to search a large
 * table. Tables that a byte indexes are left to the solver, which tries every value of a byte. */
static bool rewrite_lookup(pw_terms *terms, comparison *test, const pw_node *lookup) {
  uint64_t wanted = pw_term_bits(terms, test->right);
  if (lookup->from <= 8 || lookup->from > 64 || !wanted) return false;
  size_t count = 0, found = 0, matches = 0;
  const uint64_t *cells = pw_term_cells(terms, lookup->words[1], &count);
  if (count > PW_TUNED(term_lookup_cells)) return false;
  for (size_t i = 0; i < count && i <= pw_sort_mask(lookup->from) && matches < 2; i++)
    if (cells[i] == wanted) found = i, matches++;
  if (!matches) return finish(test, PW_FALSE);
  return matches == 1 &&
         replace(test, lookup->words[0], pw_term_constant(terms, lookup->from, found));
}

/* Moves an invertible operator over to the constant on the right of an equation. */
static bool rewrite_equation(pw_terms *terms, comparison *test, const pw_node *a) {
  pw_term constant = test->right;
  if (a->sort == PW_SORT_BOOL)
    return finish(test, constant == PW_TRUE ? test->left : pw_term_not(terms, test->left));
  if (a->op == PW_OP_LOOKUP) return rewrite_lookup(terms, test, a);
  if (a->op == PW_OP_NOT || a->op == PW_OP_NEGATE)
    return replace(test, a->words[0], pw_term_unary(terms, a->op, constant));
  if ((a->op == PW_OP_ADD || a->op == PW_OP_XOR) && pw_term_is_constant(terms, a->words[1])) {
    pw_op inverse = a->op == PW_OP_ADD ? PW_OP_SUBTRACT : PW_OP_XOR;
    return replace(test, a->words[0], pw_term_binary(terms, inverse, constant, a->words[1]));
  }
  if ((a->op == PW_OP_SUBTRACT || a->op == PW_OP_XOR) && pw_term_is(terms, constant, 0))
    return replace(test, a->words[0], a->words[1]);
  return false;
}

/* Whether the constant is the least value in the order `op`, or with `greatest`, the greatest. */
static bool is_extreme(const pw_terms *terms, pw_op op, pw_term constant, bool greatest) {
  pw_sort sort = pw_term_sort(terms, constant);
  if (op == PW_OP_EQUAL || !pw_sort_is_bits(sort)) return false;
  pw_wide least = op == PW_OP_SIGNED_LESS ? (pw_wide)1 << (sort - 1) : 0;
  return pw_term_wide_bits(terms, constant) == ((least - greatest) & pw_wide_mask(sort));
}

static bool rewrite_with_constant(pw_terms *terms, comparison *test, const pw_node *node,
                                  bool on_left) {
  if (is_extreme(terms, test->op, on_left ? test->right : test->left, !on_left))
    return finish(test, PW_FALSE);
  if (node->tree_size &&
      finish(test, pw_relation_from_tree(terms, test->op, test->left, test->right)))
    return true;
  if (is_widened(node)) return narrow_constant(terms, test, node, on_left);
  if (node->op == PW_OP_CONCAT)
    return finish(test, pw_term_compare_bytes(terms, test->op, on_left ? test->left : test->right,
                                              on_left ? test->right : test->left, on_left));
  if (test->op == PW_OP_EQUAL) return rewrite_equation(terms, test, node);
  return rewrite_difference(terms, test, node, on_left);
}

/* Applies one rule. False if none applies. */
static bool rewrite(pw_terms *terms, comparison *test) {
  pw_node a = pw_term_node(terms, test->left), b = pw_term_node(terms, test->right);
  if (test->left == test->right) return finish(test, pw_term_bool(test->op == PW_OP_EQUAL));
  if (a.op == PW_OP_CONSTANT && b.op == PW_OP_CONSTANT) return false;
  if (b.op == PW_OP_CONSTANT) return rewrite_with_constant(terms, test, &a, true);
  if (a.op == PW_OP_CONSTANT)
    return test->op == PW_OP_EQUAL ? replace(test, test->right, test->left)
                                   : rewrite_with_constant(terms, test, &b, false);
  return is_widened(&a) && is_widened(&b) && a.op == b.op && narrow_both(terms, test, &a, &b);
}

pw_term pw_comparison_build(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  comparison test = {op, left, right, PW_NO_TERM};
  for (unsigned i = 0; i < PW_TUNED(term_comparison_rewrites) && rewrite(terms, &test); i++)
    if (test.result) return test.result;
  return pw_value_fold(terms, test.op, PW_SORT_BOOL, test.left, test.right);
}
