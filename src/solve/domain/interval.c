#include "solve/domain/interval.h"

#include "base/tunables.h"
#include "solve/domain/float_interval.h"

#include <assert.h>

/* An integer's missing bound. It is so large that adding real bounds to it never gives a real one.
 */
#define UNBOUNDED ((pw_signed_wide)1 << 100)

/* Bounds on an exact result, before it wraps. */
typedef struct span {
  pw_signed_wide low, high;
} span;

/* Every value of the sort. */
static pw_interval whole(pw_sort sort) {
  if (sort == PW_SORT_BOOL) return (pw_interval){0, 1};
  if (pw_sort_is_float(sort)) return (pw_interval){1 - pw_key_of_nan(sort), pw_key_of_nan(sort)};
  int64_t high = sort < 64 ? (int64_t)(pw_sort_mask(sort) >> 1) : INT64_MAX;
  return (pw_interval){-high - 1, high};
}

static span widen(pw_sort sort, pw_interval range) {
  if (sort != PW_SORT_INTEGER) return (span){range.low, range.high};
  return (span){range.low == INT64_MIN ? -UNBOUNDED : range.low,
                range.high == INT64_MAX ? UNBOUNDED : range.high};
}

static bool fits(pw_sort sort, span value) {
  return value.low >= whole(sort).low && value.high <= whole(sort).high;
}

/* Wraps exact bounds into the sort. */
static pw_interval narrow(pw_sort sort, span value) {
  if (pw_sort_is_float(sort) && !fits(sort, value)) return whole(sort);
  if (sort == PW_SORT_INTEGER)
    return (pw_interval){(int64_t)PW_MAX(PW_MIN(value.low, PW_INTEGER_KEYS), INT64_MIN),
                         (int64_t)PW_MIN(PW_MAX(value.high, -PW_INTEGER_KEYS), INT64_MAX)};
  if (sort != PW_SORT_BOOL && value.low > whole(sort).high) {
    value.low -= (pw_signed_wide)1 << sort;
    value.high -= (pw_signed_wide)1 << sort;
  }
  return fits(sort, value) ? (pw_interval){(int64_t)value.low, (int64_t)value.high} : whole(sort);
}

static span as_unsigned(pw_sort sort, span value) {
  if (value.low >= 0) return value;
  pw_signed_wide size = (pw_signed_wide)1 << sort;
  return value.high < 0 ? (span){value.low + size, value.high + size} : (span){0, size - 1};
}

static span arithmetic(unsigned op, span a, span b) {
  if (op == PW_OP_ADD || op == PW_OP_ADD_FITS) return (span){a.low + b.low, a.high + b.high};
  if (op == PW_OP_SUBTRACT || op == PW_OP_SUBTRACT_FITS)
    return (span){a.low - b.high, a.high - b.low};
  if (!fits(64, a) || !fits(64, b))
    return (span){a.low >= 0 && b.low >= 0 ? a.low && b.low : -UNBOUNDED, UNBOUNDED};
  pw_signed_wide p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
  return (span){PW_MIN(PW_MIN(p, q), PW_MIN(r, s)), PW_MAX(PW_MAX(p, q), PW_MAX(r, s))};
}

static span division(unsigned op, span a, span b) {
  if (b.low <= 0) return (span){-UNBOUNDED, UNBOUNDED};
  if (op == PW_OP_SIGNED_REMAINDER || op == PW_OP_UNSIGNED_REMAINDER)
    return (span){a.low < 0 ? PW_MAX(a.low, 1 - b.high) : 0,
                  a.high > 0 ? PW_MIN(a.high, b.high - 1) : 0};
  return (span){a.low == -UNBOUNDED ? a.low : a.low / (a.low < 0 ? b.low : b.high),
                a.high == UNBOUNDED ? a.high : a.high / (a.high < 0 ? b.high : b.low)};
}

static span truth(bool always, bool never) { return (span){always, !never}; }

static span integer_bitwise(unsigned op, span a, span b) {
  if (op == PW_OP_AND && (a.low >= 0 || b.low >= 0))
    return (span){0, a.low < 0 ? b.high : b.low < 0 ? a.high : PW_MIN(a.high, b.high)};
  if (a.low < 0 || b.low < 0) return (span){-UNBOUNDED, UNBOUNDED};
  return (span){op == PW_OP_OR ? PW_MAX(a.low, b.low) : 0, a.high + b.high};
}

static span bitwise(const pw_node *node, span a, span b) {
  if (node->sort == PW_SORT_INTEGER) return integer_bitwise(node->op, a, b);
  if (node->sort == PW_SORT_BOOL && node->op != PW_OP_XOR)
    return node->op == PW_OP_AND ? (span){a.low & b.low, a.high & b.high}
                                 : (span){a.low | b.low, a.high | b.high};
  a = as_unsigned(node->sort, a);
  b = as_unsigned(node->sort, b);
  if (node->op == PW_OP_AND) return (span){0, PW_MIN(a.high, b.high)};
  uint64_t ones = UINT64_MAX >> __builtin_clzll((uint64_t)(a.high | b.high) | 1);
  return (span){node->op == PW_OP_OR ? PW_MAX(a.low, b.low) : 0, ones};
}

static span shift(const pw_node *node, span a, span b) {
  if (b.low < 0 || b.high >= node->sort || b.high > 62) return (span){-UNBOUNDED, UNBOUNDED};
  if (node->op == PW_OP_SHIFT_LEFT)
    return arithmetic(PW_OP_MULTIPLY, a,
                      (span){(pw_signed_wide)1 << b.low, (pw_signed_wide)1 << b.high});
  if (node->op == PW_OP_SHIFT_RIGHT) a = as_unsigned(node->sort, a);
  return (span){a.low >> (a.low < 0 ? b.low : b.high), a.high >> (a.high < 0 ? b.high : b.low)};
}

static span look_up(const pw_terms *terms, const pw_node *node, span index) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, node->words[1], &count);
  span result = index.high < (pw_signed_wide)count ? (span){UNBOUNDED, -UNBOUNDED} : (span){0, 0};
  pw_signed_wide reached = PW_MIN(index.high + 1, (pw_signed_wide)count) - index.low;
  if (reached == (pw_signed_wide)count || reached > PW_TUNED(interval_table_cells)) {
    pw_table_range all = pw_term_table_range(terms, node->words[1]);
    return (span){PW_MIN(result.low, all.least), PW_MAX(result.high, all.greatest)};
  }
  for (size_t i = 0; i < PW_MAX(reached, 0); i++) {
    int64_t cell = pw_bits_signed(cells[(size_t)index.low + i], node->sort);
    result = (span){PW_MIN(result.low, cell), PW_MAX(result.high, cell)};
  }
  return result;
}

static span concatenation(const pw_node *node, span high, span low) {
  pw_sort split = (pw_sort)(node->sort - node->from);
  high = as_unsigned(node->from, high);
  low = as_unsigned(split, low);
  return (span){(high.low << split) + low.low, (high.high << split) + low.high};
}

static pw_float_interval reals_of(pw_sort sort, span keys) {
  return pw_float_interval_between(pw_value_real(sort, pw_key_to_float(sort, (int64_t)keys.low)),
                                   pw_value_real(sort, pw_key_to_float(sort, (int64_t)keys.high)));
}

static span keys_of(pw_sort sort, pw_float_interval reals) {
  return (span){
      pw_key_from_float(sort, pw_value_from_real(sort, reals.low)),
      pw_key_from_float(sort, pw_value_from_real(sort, reals.may_be_nan ? NAN : reals.high))};
}

/* As unbounded integers, which are 0 for NaN and the infinities. */
static span whole_parts(pw_float_interval reals) {
  static const double FAR = 0x1p62;
  span cut = {reals.low < -FAR ? -UNBOUNDED : (int64_t)fmin(reals.low, FAR),
              reals.high > FAR ? UNBOUNDED : (int64_t)fmax(reals.high, -FAR)};
  if (!reals.may_be_nan && isfinite(reals.low) && isfinite(reals.high)) return cut;
  return (span){PW_MIN(cut.low, 0), PW_MAX(cut.high, 0)};
}

/* A float is bounded by its keys. Conversions to and from bit-vectors are followed only where a
 * double is exact. */
static span with_floats(const pw_node *node, span a, span b) {
  static const double EXACT = 0x1p53;
  span any = {-UNBOUNDED, UNBOUNDED};
  if (node->op == PW_OP_REINTERPRET) return any;
  if (node->from == PW_SORT_INTEGER && node->sort == PW_SORT_DOUBLE)
    return keys_of(node->sort,
                   (pw_float_interval){a.low == -UNBOUNDED ? -INFINITY : (double)a.low,
                                       a.high == UNBOUNDED ? INFINITY : (double)a.high, false});
  if (!pw_sort_is_float(node->from)) {
    pw_float_interval reals = {(double)a.low, (double)a.high, false};
    bool is_read_alike = a.low >= 0 || node->op == PW_OP_SIGNED_TO_FLOAT;
    return node->from && is_read_alike && reals.low > -EXACT && reals.high < EXACT
               ? keys_of(node->sort, reals)
               : any;
  }
  pw_float_interval reals = reals_of(node->from, a);
  if (node->op == PW_OP_FLOAT_TO_SIGNED || node->op == PW_OP_FLOAT_TO_UNSIGNED) {
    if (node->sort == PW_SORT_INTEGER) return whole_parts(reals);
    if (reals.may_be_nan || reals.low <= -EXACT || reals.high >= EXACT) return any;
    span cut = {(int64_t)reals.low, (int64_t)reals.high};
    return fits(node->sort, cut) && (cut.low >= 0 || node->op == PW_OP_FLOAT_TO_SIGNED) ? cut : any;
  }
  if (node->op != PW_OP_FLOAT_RESIZE)
    reals = pw_float_interval_apply(node->op, reals, reals_of(node->from, b));
  return node->sort == PW_SORT_BOOL ? (span){reals.low > 0, reals.high > 0}
                                    : keys_of(node->sort, reals);
}

/* The bounds of the result before it wraps. */
static span combine(const pw_terms *terms, const pw_node *node, span a, span b, span c) {
  if (node->op != PW_OP_IF && (pw_sort_is_float(node->sort) || pw_sort_is_float(node->from)))
    return with_floats(node, a, b);
  if (node->op == PW_OP_UNSIGNED_LESS || node->op == PW_OP_UNSIGNED_DIVIDE ||
      node->op == PW_OP_UNSIGNED_REMAINDER) {
    a = as_unsigned(node->from, a);
    b = as_unsigned(node->from, b);
  }
  switch (node->op) {
  case PW_OP_LOOKUP: return look_up(terms, node, as_unsigned(node->from, a));
  case PW_OP_IF:
    return a.low ? b : !a.high ? c : (span){PW_MIN(b.low, c.low), PW_MAX(b.high, c.high)};
  case PW_OP_NOT: return node->sort ? (span){~a.high, ~a.low} : truth(!a.high, a.low);
  case PW_OP_NEGATE: return (span){-a.high, -a.low};
  case PW_OP_ZERO_EXTEND: return as_unsigned(node->from, a);
  case PW_OP_SIGN_EXTEND: return node->from ? a : (span){-a.high, -a.low};
  case PW_OP_EXTRACT:
    return node->words[1] && node->from == PW_SORT_INTEGER
               ? (span){-UNBOUNDED, UNBOUNDED}
               : (span){a.low >> node->words[1], a.high >> node->words[1]};
  case PW_OP_CONCAT: return concatenation(node, a, b);
  case PW_OP_ADD:
  case PW_OP_SUBTRACT:
  case PW_OP_MULTIPLY: return arithmetic(node->op, a, b);
  case PW_OP_SIGNED_DIVIDE:
  case PW_OP_SIGNED_REMAINDER:
  case PW_OP_UNSIGNED_DIVIDE:
  case PW_OP_UNSIGNED_REMAINDER: return division(node->op, a, b);
  case PW_OP_AND:
  case PW_OP_OR:
  case PW_OP_XOR: return bitwise(node, a, b);
  case PW_OP_SHIFT_LEFT:
  case PW_OP_SHIFT_RIGHT:
  case PW_OP_SHIFT_RIGHT_SIGNED: return shift(node, a, b);
  case PW_OP_EQUAL:
    return truth(a.low == b.high && a.high == b.low, a.high < b.low || b.high < a.low);
  case PW_OP_SIGNED_LESS:
  case PW_OP_UNSIGNED_LESS: return truth(a.high < b.low, a.low >= b.high);
  case PW_OP_ADD_FITS:
  case PW_OP_SUBTRACT_FITS:
  case PW_OP_MULTIPLY_FITS: {
    span exact = arithmetic(node->op, a, b);
    return truth(fits(node->from, exact),
                 exact.low > whole(node->from).high || exact.high < whole(node->from).low);
  }
  default: return (span){-UNBOUNDED, UNBOUNDED};
  }
}

static bool is_measurable(pw_sort sort) { return sort <= 64 || sort > PW_MAX_WIDTH; }

static pw_interval of_constant(const pw_node *node) {
  if (node->words[2]) return whole(node->sort);
  pw_value value = pw_node_value(node);
  int64_t number = pw_sort_is_float(node->sort)    ? pw_key_from_float(node->sort, value)
                   : node->sort && node->sort < 64 ? pw_bits_signed(value.bits, node->sort)
                                                   : (int64_t)value.bits;
  return narrow(node->sort, (span){number, number});
}

static pw_interval of_vertex(const pw_vertex *vertex) {
  pw_signed_wide bias = pw_vertex_bias(vertex);
  return narrow(vertex->sort, (span){vertex->low + bias, vertex->high + bias});
}

/* Finds the term's bounds if that needs no visit to its operands. */
static bool recall(const pw_store *store, pw_term term, pw_interval_memo *memo) {
  pw_node node = pw_term_node(store->terms, term);
  *memo = (pw_interval_memo){.range = whole(node.sort)};
  if (!is_measurable(node.sort) || !is_measurable(node.from)) return true;
  if (node.op == PW_OP_CONSTANT) {
    memo->range = of_constant(&node);
    return true;
  }
  pw_vertex_id id =
      node.op == PW_OP_VARIABLE || node.op == PW_OP_ADD ? pw_store_slot(store, term) : 0;
  if (id) memo->range = of_vertex(pw_store_vertex(store, id));
  if (id || node.op == PW_OP_VARIABLE) return true;
  if (term >= store->memos.intervals.count) return false;
  *memo = store->memos.intervals.items[term];
  /* A tall term keeps its bounds between queries, though they may have become loose. A long sum is
   * then not walked again for each new addend. */
  return memo->stamp == store->memos.interval_stamp ||
         (memo->height > PW_TUNED(interval_fresh_height) &&
          memo->stamp >= store->memos.oldest_interval);
}

pw_interval pw_interval_of(pw_store *store, pw_term term) {
  store->memos.interval_stamp++;
  pw_interval_memo memo;
  if (!recall(store, term, &memo)) PW_PUSH(store->scratch.pending, term);
  while (store->scratch.pending.count) {
    pw_term top = PW_LAST(store->scratch.pending);
    pw_node node = pw_term_node(store->terms, top);
    span operands[3] = {0};
    unsigned next = 0, arity = pw_term_ops[node.op].arity, height = 0;
    for (; next < arity && recall(store, node.words[next], &memo); next++) {
      operands[next] = widen(pw_term_sort(store->terms, node.words[next]), memo.range);
      height = PW_MAX(height, (unsigned)memo.height);
    }
    if (next < arity) {
      PW_PUSH(store->scratch.pending, node.words[next]);
      continue;
    }
    span result = combine(store->terms, &node, operands[0], operands[1], operands[2]);
    memo = (pw_interval_memo){narrow(node.sort, result), store->memos.interval_stamp,
                              PW_MIN(height + 1, PW_TUNED(interval_fresh_height) + 1U)};
    PW_STORE_COVER(store->memos.intervals, top);
    store->memos.intervals.items[top] = memo;
    store->scratch.pending.count--;
  }
  assert(memo.range.low <= memo.range.high);
  return memo.range;
}

void pw_interval_of_dag(const pw_terms *terms, const pw_dag *dag, const pw_vertex *variables,
                        pw_interval *ranges) {
  const pw_node *nodes = dag->nodes.items;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &nodes[at];
    span operands[3] = {0};
    for (unsigned i = 0; i < pw_term_ops[node->op].arity; i++)
      operands[i] = widen(nodes[node->words[i]].sort, ranges[node->words[i]]);
    if (!is_measurable(node->sort) || !is_measurable(node->from))
      ranges[at] = whole(node->sort);
    else if (node->op <= PW_OP_VARIABLE)
      ranges[at] =
          node->op == PW_OP_CONSTANT ? of_constant(node) : of_vertex(&variables[node->words[0]]);
    else
      ranges[at] = narrow(node->sort, combine(terms, node, operands[0], operands[1], operands[2]));
  }
}
