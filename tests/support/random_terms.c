#include "support/random_terms.h"

#include "term/value.h"

#include <math.h>

#define PICK(source, ...)                                                                          \
  ((const int[]){__VA_ARGS__})[random_below(source, PW_COUNT(((const int[]){__VA_ARGS__})))]

unsigned random_below(term_source *source, unsigned bound) {
  return (unsigned)pw_random_below(&source->random, bound);
}

static pw_term random_float(term_source *source, pw_sort sort) {
  static const double reals[] = {0,      1,      0.5,    2.5,     3,        0.1, 127.5,  256,
                                 0x1p31, 0x1p63, 0x1p64, 0x1p127, INFINITY, NAN, 1e-320, 1e300};
  double real = reals[random_below(source, PW_COUNT(reals))];
  return pw_value_term(source->terms, sort,
                       pw_value_from_real(sort, random_below(source, 3) ? real : -real));
}

pw_term random_constant(term_source *source, pw_sort sort) {
  if (pw_sort_is_float(sort)) return random_float(source, sort);
  pw_wide bits = (pw_wide)(pw_signed_wide)PICK(source, 0, 0, 0, 1, 1, -1, -1, 2, -2, 3, 7, 8);
  unsigned kind = random_below(source, 8);
  if (kind == 0) bits += (pw_wide)1 << PICK(source, 7, 8, 15, 31, 32, 63, 64, 127);
  if (kind == 1) bits += (pw_wide)1 << ((sort + PW_MAX_WIDTH - 1) % PW_MAX_WIDTH);
  if (kind == 2)
    bits = (pw_wide)pw_random_next(&source->random) << 64 | pw_random_next(&source->random);
  return pw_term_wide(source->terms, sort, bits);
}

static pw_sort any_sort(term_source *source) {
  return source->sorts[random_below(source, (unsigned)source->sort_count)];
}

static term_pair leaf(term_source *source, pw_sort sort) {
  pw_term term = random_below(source, 3) ? pw_term_variable(source->terms, sort, sort,
                                                            random_below(source, RANDOM_VARIABLES))
                                         : random_constant(source, sort);
  return (term_pair){term, term};
}

static term_pair build(term_source *source, pw_op op, pw_sort sort, const term_pair *operands,
                       uint32_t detail) {
  pw_term_view view = {.op = op, .sort = sort, .detail = detail};
  uint32_t words[3] = {0, detail, 0};
  for (unsigned i = 0; i < pw_term_ops[op].arity; i++) {
    view.operands[i] = operands[i].simple;
    words[i] = operands[i].raw;
  }
  return (term_pair){pw_node_intern(source->terms, op, sort, words[0], words[1], words[2]),
                     pw_term_rebuild(source->terms, &view)};
}

static term_pair apply(term_source *source, pw_op op, pw_sort sort, pw_sort from, unsigned depth) {
  term_pair operands[2] = {random_term(source, from, depth)};
  if (pw_term_ops[op].arity == 2)
    operands[1] = random_term(source, from, random_below(source, 2) ? depth : 0);
  return build(source, op, sort, operands, 0);
}

static pw_op comparison_for(term_source *source, pw_sort sort) {
  if (pw_sort_is_float(sort))
    return PICK(source, PW_OP_FLOAT_LESS, PW_OP_FLOAT_LESS, PW_OP_FLOAT_EQUAL, PW_OP_FLOAT_AT_MOST,
                PW_OP_FLOAT_IS_NAN, PW_OP_EQUAL);
  if (sort == PW_SORT_BOOL)
    return PICK(source, PW_OP_NOT, PW_OP_AND, PW_OP_OR, PW_OP_XOR, PW_OP_EQUAL);
  if (sort == PW_SORT_INTEGER) return PICK(source, PW_OP_EQUAL, PW_OP_SIGNED_LESS);
  return PW_OP_EQUAL + random_below(source, random_below(source, 3) ? 3 : 6);
}

/* A difference of two flags that compare the same pair, as a C comparator returns. */
static term_pair three_way(term_source *source, pw_sort sort) {
  pw_sort compared = any_sort(source);
  term_pair sides[3] = {leaf(source, compared), leaf(source, compared)}, flags[2];
  sides[2] = sides[0];
  for (unsigned i = 0; i < 2; i++) {
    flags[i] = build(source, comparison_for(source, compared), PW_SORT_BOOL,
                     sides + random_below(source, 2), 0);
    if (!random_below(source, 4)) flags[i] = build(source, PW_OP_NOT, PW_SORT_BOOL, &flags[i], 0);
    flags[i] = build(source, PW_OP_ZERO_EXTEND, sort, &flags[i], 0);
  }
  return build(source, PW_OP_SUBTRACT, sort, flags, 0);
}

/* A term cut in two and joined again, not always at the same place. */
static term_pair rejoined(term_source *source, pw_sort sort, unsigned depth) {
  unsigned split = 1 + random_below(source, sort - 1U);
  if (sort > 8 && random_below(source, 2)) split = 8;
  term_pair whole = random_term(source, sort, depth);
  term_pair other = random_below(source, 3) ? whole : random_term(source, sort, depth);
  term_pair parts[2] = {build(source, PW_OP_EXTRACT, (pw_sort)(sort - split), &whole,
                              random_below(source, 4) ? split : 0),
                        build(source, PW_OP_EXTRACT, (pw_sort)split, &other, 0)};
  return build(source, PW_OP_CONCAT, sort, parts, 0);
}

static term_pair lookup(term_source *source, pw_sort sort, pw_sort from, unsigned depth) {
  uint64_t cells[9];
  size_t count = random_below(source, PW_COUNT(cells));
  for (size_t i = 0; i < count; i++)
    cells[i] = pw_term_bits(source->terms, random_constant(source, sort));
  term_pair index = random_term(source, from, depth);
  return build(source, PW_OP_LOOKUP, sort, &index,
               pw_term_table(source->terms, sort, cells, count));
}

static term_pair convert(term_source *source, pw_sort sort, unsigned depth) {
  pw_sort from = any_sort(source);
  bool is_signed = random_below(source, 2) || from == PW_SORT_INTEGER || sort == PW_SORT_INTEGER;
  pw_sort real = PW_MAX(sort, from);
  if (from == sort || (from == PW_SORT_BOOL && pw_sort_is_float(sort))) return leaf(source, sort);
  if (pw_sort_is_float(real)) {
    pw_op op = !pw_sort_is_float(from)   ? PW_OP_UNSIGNED_TO_FLOAT - is_signed
               : !pw_sort_is_float(sort) ? PW_OP_FLOAT_TO_UNSIGNED - is_signed
                                         : PW_OP_FLOAT_RESIZE;
    return apply(source, op, sort, from, depth);
  }
  if (from < sort)
    return apply(source, PICK(source, PW_OP_ZERO_EXTEND, PW_OP_SIGN_EXTEND), sort, from, depth);
  if (pw_sort_is_bits(from) && sort <= 64 && !random_below(source, 4))
    return lookup(source, sort, from, depth);
  term_pair operand = random_term(source, from, depth);
  return build(source, PW_OP_EXTRACT, sort, &operand,
               random_below(source, 2) ? 0 : random_below(source, from - sort + 1U));
}

static pw_op operator_for(term_source *source, pw_sort sort) {
  if (pw_sort_is_float(sort))
    return random_below(source, 2) ? PW_OP_FLOAT_ADD + random_below(source, 4)
                                   : PW_OP_FLOAT_NEGATE + random_below(source, 7);
  if (!random_below(source, 3)) return PICK(source, PW_OP_ADD, PW_OP_SUBTRACT, PW_OP_NEGATE);
  if (sort == PW_SORT_INTEGER) return PW_OP_ADD + random_below(source, 5);
  return random_below(source, 12) ? PW_OP_ADD + random_below(source, 13) : PW_OP_NOT;
}

term_pair random_term(term_source *source, pw_sort sort, unsigned depth) {
  if (!depth--) return leaf(source, sort);
  unsigned kind = random_below(source, 12);
  if (kind == 0) {
    term_pair operands[3] = {random_term(source, PW_SORT_BOOL, depth)};
    for (unsigned i = 1; i < 3; i++) operands[i] = random_term(source, sort, depth / 2);
    return build(source, PW_OP_IF, sort, operands, 0);
  }
  if (sort == PW_SORT_BOOL) {
    pw_sort from = any_sort(source);
    return apply(source, comparison_for(source, from), sort, from, depth);
  }
  if (kind == 1 && !pw_sort_is_float(sort)) return three_way(source, sort);
  if (kind == 2 && pw_sort_is_bits(sort) && sort > 1) return rejoined(source, sort, depth);
  if (kind < 7) return convert(source, sort, depth);
  return apply(source, operator_for(source, sort), sort, sort, depth);
}
