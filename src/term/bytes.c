#include "term/bytes.h"

#include "base/tunables.h"
#include "term/simplify.h"

enum { MOST_BYTES = 8 };

typedef struct layout {
  pw_term bytes[MOST_BYTES]; /* lowest first; PW_NO_TERM for 0 */
  unsigned visited;
} layout;

/* Records the term's bytes at the positions from `first` up to `end`. False unless each is 0, or a
 * variable whose position is still empty. */
static bool lay_out(const pw_terms *terms, pw_term term, unsigned first, unsigned end,
                    layout *all) {
  pw_node node = pw_term_node(terms, term);
  if (!node.sort || node.sort % 8 || ++all->visited > PW_TUNED(term_join_bytes_nodes)) return false;
  if (first >= end) return true;
  if (end > first + node.sort / 8) end = first + node.sort / 8;
  switch (node.op) {
  case PW_OP_CONSTANT: return pw_term_is(terms, term, 0);
  case PW_OP_VARIABLE:
    if (node.sort != 8 || all->bytes[first]) return false;
    all->bytes[first] = term;
    return true;
  case PW_OP_ZERO_EXTEND: return lay_out(terms, node.words[0], first, end, all);
  case PW_OP_CONCAT:
    return lay_out(terms, node.words[1], first, end, all) &&
           lay_out(terms, node.words[0], first + (node.sort - node.from) / 8U, end, all);
  case PW_OP_SHIFT_LEFT: {
    if (!pw_term_is_constant(terms, node.words[1])) return false;
    uint64_t count = pw_term_bits(terms, node.words[1]);
    return count % 8 == 0 && count < node.sort &&
           lay_out(terms, node.words[0], first + (unsigned)count / 8, end, all);
  }
  default: return false;
  }
}

pw_term pw_term_join_bytes(pw_terms *terms, pw_term left, pw_term right) {
  pw_sort sort = pw_term_sort(terms, left);
  layout all = {0};
  if (sort > 8 * MOST_BYTES || !lay_out(terms, left, 0, MOST_BYTES, &all) ||
      !lay_out(terms, right, 0, MOST_BYTES, &all))
    return PW_NO_TERM;
  pw_term low = PW_NO_TERM;
  unsigned count = sort / 8;
  while (count > 1 && !all.bytes[count - 1]) count--;
  for (unsigned i = 0; i < count; i++) {
    pw_term byte = all.bytes[i] ? all.bytes[i] : pw_term_constant(terms, 8, 0);
    low = low ? pw_term_binary(terms, PW_OP_CONCAT, byte, low) : byte;
  }
  return pw_term_convert(terms, PW_OP_ZERO_EXTEND, sort, low);
}

pw_term pw_term_compare_bytes(pw_terms *terms, pw_op op, pw_term joined, pw_term constant,
                              bool on_left) {
  pw_node node = pw_term_node(terms, joined);
  if (op == PW_OP_SIGNED_LESS || node.from != 8 || node.sort > 8 * MOST_BYTES ||
      pw_term_op(terms, node.words[0]) != PW_OP_VARIABLE)
    return PW_NO_TERM;
  unsigned split = node.sort - 8U;
  pw_term high = pw_term_extract(terms, constant, split, 8);
  pw_term low = pw_term_extract(terms, constant, 0, split);
  if (op != PW_OP_EQUAL && !pw_term_is(terms, high, 0)) return PW_NO_TERM;
  pw_term same = pw_term_binary(terms, PW_OP_EQUAL, node.words[0], high);
  if (on_left)
    return pw_term_binary(terms, PW_OP_AND, same, pw_term_binary(terms, op, node.words[1], low));
  return pw_term_binary(terms, PW_OP_OR, pw_term_not(terms, same),
                        pw_term_binary(terms, op, low, node.words[1]));
}
