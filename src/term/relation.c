#include "term/relation.h"

#include "term/value_apply.h"

enum { LESS = 1, SAME = 2, GREATER = 4, UNORDERED = 8, MAX_CONDITIONS = 4 };

/* The pair that some comparisons share. `order` is EQUAL until one of them shows a signedness. */
typedef struct pair {
  pw_term left, right;
  pw_op order;
} pair;

typedef struct tree_test {
  pw_node comparison;
  pw_term conditions[MAX_CONDITIONS];
  unsigned count;
} tree_test;

static unsigned all_cases(const pair *pair) {
  return LESS | SAME | GREATER | (pair->order == PW_OP_FLOAT_LESS ? UNORDERED : 0);
}

/* Finds the cases in which the condition holds. False if it does not compare the pair. An empty
 * pair is set from the condition. */
static bool read_cases(const pw_terms *terms, pw_term condition, pair *pair, unsigned *cases) {
  pw_node node = pw_term_node(terms, condition);
  bool negated = node.op == PW_OP_NOT;
  if (negated) node = pw_term_node(terms, node.words[0]);
  bool is_float = node.op >= PW_OP_FLOAT_EQUAL;
  if (!is_float && (node.op < PW_OP_EQUAL || node.op > PW_OP_UNSIGNED_LESS ||
                    node.from == PW_SORT_BOOL || pw_sort_is_float(node.from)))
    return false;
  if (!pair->left) *pair = (struct pair){node.words[0], node.words[1], PW_OP_EQUAL};
  bool reversed = node.words[0] != pair->left;
  if (node.words[reversed] != pair->left || node.words[!reversed] != pair->right) return false;
  pw_op order = is_float ? PW_OP_FLOAT_LESS : node.op;
  if (pair->order == PW_OP_EQUAL) pair->order = order;
  if (order != PW_OP_EQUAL && order != pair->order) return false;
  bool equation = node.op == PW_OP_EQUAL || node.op == PW_OP_FLOAT_EQUAL;
  *cases = equation ? SAME : reversed ? GREATER : LESS;
  if (node.op == PW_OP_FLOAT_AT_MOST) *cases |= SAME;
  if (negated) *cases ^= all_cases(pair);
  return true;
}

/* The comparison that holds in just these cases, or PW_NO_TERM. */
static pw_term write_cases(pw_terms *terms, const pair *pair, unsigned cases) {
  bool is_float = pair->order == PW_OP_FLOAT_LESS;
  bool negated = is_float ? cases & UNORDERED : cases & (cases - 1);
  if (negated) cases ^= all_cases(pair);
  if ((cases & LESS) && (cases & GREATER)) return PW_NO_TERM;
  pw_op op = !(cases & SAME) ? pair->order
             : cases != SAME ? PW_OP_FLOAT_AT_MOST
             : is_float      ? PW_OP_FLOAT_EQUAL
                             : PW_OP_EQUAL;
  pw_term result = !cases            ? PW_FALSE
                   : cases & GREATER ? pw_term_binary(terms, op, pair->right, pair->left)
                                     : pw_term_binary(terms, op, pair->left, pair->right);
  return negated ? pw_term_not(terms, result) : result;
}

pw_term pw_relation_join(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  pair pair = {0};
  unsigned first = 0, second = 0;
  if (!read_cases(terms, left, &pair, &first) || !read_cases(terms, right, &pair, &second))
    return PW_NO_TERM;
  return write_cases(terms, &pair, op == PW_OP_AND ? first & second : first | second);
}

static unsigned position(const tree_test *test, pw_term condition) {
  unsigned at = 0;
  while (at < test->count && test->conditions[at] != condition) at++;
  return at;
}

/* Collects the tree's conditions. Trees are small by construction, which bounds the recursion here
 * and in evaluate. */
static bool gather(const pw_terms *terms, tree_test *test, pw_term tree) {
  pw_node node = pw_term_node(terms, tree);
  if (node.sort == PW_SORT_BOOL) {
    if (position(test, tree) < test->count) return true;
    if (test->count == MAX_CONDITIONS) return false;
    test->conditions[test->count++] = tree;
    return true;
  }
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++)
    if (!gather(terms, test, node.words[i])) return false;
  return true;
}

/* Bit i of `truths` is the value of condition i. */
static pw_value evaluate(pw_terms *terms, const tree_test *test, pw_node node, unsigned truths) {
  if (node.op == PW_OP_CONSTANT) return pw_node_value(&node);
  pw_value operands[3] = {0};
  for (unsigned i = 0; i < pw_term_ops[node.op].arity; i++) {
    pw_node operand = pw_term_node(terms, node.words[i]);
    if (operand.sort == PW_SORT_BOOL)
      operands[i].bits = truths >> position(test, node.words[i]) & 1;
    else
      operands[i] = evaluate(terms, test, operand, truths);
  }
  return pw_value_apply(terms, &node, operands);
}

static pw_term as_one_comparison(pw_terms *terms, const tree_test *test) {
  pair pair = {0};
  unsigned holds_in[MAX_CONDITIONS] = {0};
  for (unsigned i = 0; i < test->count; i++)
    if (!read_cases(terms, test->conditions[i], &pair, &holds_in[i])) return PW_NO_TERM;
  unsigned cases = 0;
  for (unsigned one = LESS; one & all_cases(&pair); one <<= 1) {
    unsigned truths = 0;
    for (unsigned i = 0; i < test->count; i++) truths |= (holds_in[i] & one ? 1U : 0U) << i;
    if (evaluate(terms, test, test->comparison, truths).bits) cases |= one;
  }
  return write_cases(terms, &pair, cases);
}

/* Shannon expansion over the conditions from `next` on. */
static pw_term expand(pw_terms *terms, const tree_test *test, unsigned next, unsigned truths) {
  if (next == test->count)
    return pw_term_bool(evaluate(terms, test, test->comparison, truths).bits);
  pw_term then = expand(terms, test, next + 1, truths | 1U << next);
  pw_term otherwise = expand(terms, test, next + 1, truths);
  return pw_term_if(terms, test->conditions[next], then, otherwise);
}

pw_term pw_relation_from_tree(pw_terms *terms, pw_op op, pw_term left, pw_term right) {
  tree_test test = {
      .comparison = {(uint8_t)op, PW_SORT_BOOL, pw_term_sort(terms, left), 0, {left, right, 0}}};
  if (!gather(terms, &test, left) || !gather(terms, &test, right)) return PW_NO_TERM;
  pw_term single = test.count > 1 ? as_one_comparison(terms, &test) : PW_NO_TERM;
  return single ? single : expand(terms, &test, 0, 0);
}
