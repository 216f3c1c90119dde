#include "term/bytes.h"

#include "base/memory.h"
#include "base/tunables.h"
#include "term/simplify.h"

enum { MOST_BITS = 64, MOST_FIELDS = 16 };

/* `width` bits of a term, from `low` on, that go to `position` in the whole. */
typedef struct field {
  pw_term term;
  unsigned low, width, position;
} field;

typedef struct layout {
  field fields[MOST_FIELDS]; /* of variables, lowest position first */
  unsigned count, visited;
  uint64_t used; /* the positions that they take */
} layout;

static uint64_t ones(unsigned count) { return pw_sort_mask((pw_sort)count); }

static bool add_field(layout *all, field part) {
  uint64_t positions = ones(part.width) << part.position;
  if (all->used & positions || all->count == MOST_FIELDS) return false;
  all->used |= positions;
  unsigned at = all->count++;
  for (; at && all->fields[at - 1].position > part.position; at--)
    all->fields[at] = all->fields[at - 1];
  all->fields[at] = part;
  return true;
}

static bool lay_out_node(const pw_terms *terms, const pw_node *node, field part, layout *all);

/* Records where the part's bits come from, as if they were those of the operand shifted left by
 * `by`, or right if that is negative. False unless each is 0, or a bit of a byte variable that goes
 * to an empty position. */
static bool lay_out(const pw_terms *terms, pw_term operand, int by, field part, layout *all) {
  pw_node node = pw_term_node(terms, operand);
  if (!node.sort || node.sort > MOST_BITS || ++all->visited > PW_TUNED(term_join_bytes_nodes))
    return false;
  int start = (int)part.low - by;
  int low = PW_MAX(start, 0), end = PW_MIN(start + (int)part.width, (int)node.sort);
  if (low >= end) return true;
  return lay_out_node(terms, &node,
                      (field){operand, (unsigned)low, (unsigned)(end - low),
                              part.position + (unsigned)(low - start)},
                      all);
}

static bool lay_out_masked(const pw_terms *terms, pw_term operand, uint64_t mask, field part,
                           layout *all) {
  for (uint64_t left = mask >> part.low & ones(part.width); left;) {
    unsigned skipped = (unsigned)__builtin_ctzll(left);
    uint64_t run = left & ~(left + (left & -left));
    field kept = {operand, part.low + skipped, (unsigned)__builtin_popcountll(run),
                  part.position + skipped};
    if (!lay_out(terms, operand, 0, kept, all)) return false;
    left ^= run;
  }
  return true;
}

static bool lay_out_with_constant(const pw_terms *terms, const pw_node *node, field part,
                                  layout *all) {
  if (!pw_term_is_constant(terms, node->words[1])) return false;
  pw_term operand = node->words[0];
  uint64_t number = pw_term_bits(terms, node->words[1]);
  if (node->op == PW_OP_AND) return lay_out_masked(terms, operand, number, part, all);
  if (node->op == PW_OP_MULTIPLY)
    return __builtin_popcountll(number) == 1 &&
           lay_out(terms, operand, __builtin_ctzll(number), part, all);
  if (number >= node->sort) return false;
  if (node->op == PW_OP_SHIFT_LEFT) return lay_out(terms, operand, (int)number, part, all);
  bool copies_sign = node->op == PW_OP_SHIFT_RIGHT_SIGNED &&
                     part.low + part.width + number > node->sort &&
                     pw_term_op(terms, operand) != PW_OP_ZERO_EXTEND;
  return !copies_sign && lay_out(terms, operand, -(int)number, part, all);
}

static bool lay_out_node(const pw_terms *terms, const pw_node *node, field part, layout *all) {
  switch (node->op) {
  case PW_OP_CONSTANT: return !(pw_node_value(node).bits >> part.low & ones(part.width));
  case PW_OP_VARIABLE: return node->sort == 8 && add_field(all, part);
  case PW_OP_ZERO_EXTEND: return lay_out(terms, node->words[0], 0, part, all);
  case PW_OP_SIGN_EXTEND:
    return part.low + part.width <= node->from && lay_out(terms, node->words[0], 0, part, all);
  case PW_OP_EXTRACT: return lay_out(terms, node->words[0], -(int)node->words[1], part, all);
  case PW_OP_CONCAT:
    return lay_out(terms, node->words[1], 0, part, all) &&
           lay_out(terms, node->words[0], node->sort - node->from, part, all);
  case PW_OP_AND:
  case PW_OP_MULTIPLY:
  case PW_OP_SHIFT_LEFT:
  case PW_OP_SHIFT_RIGHT:
  case PW_OP_SHIFT_RIGHT_SIGNED: return lay_out_with_constant(terms, node, part, all);
  default: return false;
  }
}

static pw_term put_above(pw_terms *terms, pw_term high, pw_term low) {
  return low ? pw_term_binary(terms, PW_OP_CONCAT, high, low) : high;
}

static pw_term concatenate(pw_terms *terms, const layout *all, pw_sort sort) {
  pw_term joined = PW_NO_TERM;
  unsigned width = 0;
  for (const field *next = all->fields; next < all->fields + all->count; next++) {
    if (next->position > width)
      joined =
          put_above(terms, pw_term_constant(terms, (pw_sort)(next->position - width), 0), joined);
    joined = put_above(terms, pw_term_extract(terms, next->term, next->low, next->width), joined);
    width = next->position + next->width;
  }
  return joined ? pw_term_convert(terms, PW_OP_ZERO_EXTEND, sort, joined)
                : pw_term_constant(terms, sort, 0);
}

pw_term pw_term_join_bytes(pw_terms *terms, pw_term left, pw_term right) {
  pw_sort sort = pw_term_sort(terms, left);
  layout all;
  all.count = all.visited = all.used = 0;
  field whole = {.width = sort};
  return lay_out(terms, left, 0, whole, &all) && lay_out(terms, right, 0, whole, &all)
             ? concatenate(terms, &all, sort)
             : PW_NO_TERM;
}

pw_term pw_term_select_bits(pw_terms *terms, pw_op op, pw_term joined, pw_term constant) {
  pw_node inner = pw_term_node(terms, joined);
  pw_node node = {.op = (uint8_t)op, .sort = inner.sort, .words = {joined, constant}};
  if (pw_op_is_extension(inner.op)) inner = pw_term_node(terms, inner.words[0]);
  if (inner.op == PW_OP_EXTRACT) inner = pw_term_node(terms, inner.words[0]);
  if (inner.op != PW_OP_CONCAT || !node.sort || node.sort > MOST_BITS) return PW_NO_TERM;
  layout all = {0};
  return lay_out_node(terms, &node, (field){.width = node.sort}, &all)
             ? concatenate(terms, &all, node.sort)
             : PW_NO_TERM;
}

static bool is_part_of_byte(const pw_terms *terms, pw_term term) {
  pw_node node = pw_term_node(terms, term);
  if (node.op == PW_OP_EXTRACT) node = pw_term_node(terms, node.words[0]);
  return node.op == PW_OP_VARIABLE && node.sort == 8;
}

pw_term pw_term_compare_bytes(pw_terms *terms, pw_op op, pw_term joined, pw_term constant,
                              bool on_left) {
  pw_node node = pw_term_node(terms, joined);
  if (op == PW_OP_SIGNED_LESS || node.sort > MOST_BITS || !is_part_of_byte(terms, node.words[0]))
    return PW_NO_TERM;
  unsigned split = (unsigned)node.sort - node.from;
  pw_term high = pw_term_extract(terms, constant, split, node.from);
  pw_term low = pw_term_extract(terms, constant, 0, split);
  if (op != PW_OP_EQUAL && !pw_term_is(terms, high, 0)) return PW_NO_TERM;
  pw_term same = pw_term_binary(terms, PW_OP_EQUAL, node.words[0], high);
  if (on_left)
    return pw_term_binary(terms, PW_OP_AND, same, pw_term_binary(terms, op, node.words[1], low));
  return pw_term_binary(terms, PW_OP_OR, pw_term_not(terms, same),
                        pw_term_binary(terms, op, low, node.words[1]));
}
