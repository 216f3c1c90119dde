/* Interval arithmetic over terms. It settles most overflow and bounds checks at once. */
#include "solve/domain.h"
#include "solve/interval.h"

/* Ranges of terms taller than this are remembered between queries, though narrower domains may
 * since have made them loose: a long sum is then not walked again for each new addend. */
enum { SHORT_HEIGHT = 8 };

/* Stands for an integer's missing bound: no sum with real bounds brings it back within them. */
#define ENDLESS ((pw_number)1 << 100)

typedef struct span {
  pw_number low, high;
} span;

static pw_range whole(pw_sort sort) {
  if (sort == PW_SORT_BOOL) return (pw_range){0, 1};
  if (pw_sort_is_float(sort)) return (pw_range){1 - pw_float_nan(sort), pw_float_nan(sort)};
  int64_t high = sort < 64 ? (int64_t)(pw_sort_mask(sort) >> 1) : INT64_MAX;
  return (pw_range){-high - 1, high};
}

static span widen(pw_sort sort, pw_range range) {
  if (sort != PW_SORT_INTEGER) return (span){range.low, range.high};
  return (span){range.low == INT64_MIN ? -ENDLESS : range.low,
                range.high == INT64_MAX ? ENDLESS : range.high};
}

static bool fits(pw_sort sort, span value) {
  return value.low >= whole(sort).low && value.high <= whole(sort).high;
}

static pw_range narrow(pw_sort sort, span value) {
  if (pw_sort_is_float(sort) && !fits(sort, value)) return whole(sort);
  if (sort == PW_SORT_INTEGER)
    return (pw_range){(int64_t)PW_MAX(PW_MIN(value.low, PW_INTEGER_KEYS), INT64_MIN),
                      (int64_t)PW_MIN(PW_MAX(value.high, -PW_INTEGER_KEYS), INT64_MAX)};
  if (sort != PW_SORT_BOOL && value.low > whole(sort).high) {
    value.low -= (pw_number)1 << sort;
    value.high -= (pw_number)1 << sort;
  }
  return fits(sort, value) ? (pw_range){(int64_t)value.low, (int64_t)value.high} : whole(sort);
}

static span as_unsigned(pw_sort sort, span value) {
  if (value.low >= 0) return value;
  pw_number size = (pw_number)1 << sort;
  return value.high < 0 ? (span){value.low + size, value.high + size} : (span){0, size - 1};
}

static span arithmetic(unsigned op, span a, span b) {
  if (op == PW_OP_ADD || op == PW_OP_ADD_FITS) return (span){a.low + b.low, a.high + b.high};
  if (op == PW_OP_SUBTRACT || op == PW_OP_SUBTRACT_FITS)
    return (span){a.low - b.high, a.high - b.low};
  if (!fits(64, a) || !fits(64, b))
    return (span){a.low >= 0 && b.low >= 0 ? a.low && b.low : -ENDLESS, ENDLESS};
  pw_number p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
  return (span){PW_MIN(PW_MIN(p, q), PW_MIN(r, s)), PW_MAX(PW_MAX(p, q), PW_MAX(r, s))};
}

static span division(unsigned op, span a, span b) {
  if (b.low <= 0) return (span){-ENDLESS, ENDLESS};
  if (op == PW_OP_SIGNED_REMAINDER || op == PW_OP_UNSIGNED_REMAINDER)
    return (span){a.low < 0 ? PW_MAX(a.low, 1 - b.high) : 0,
                  a.high > 0 ? PW_MIN(a.high, b.high - 1) : 0};
  return (span){a.low == -ENDLESS ? a.low : a.low / (a.low < 0 ? b.low : b.high),
                a.high == ENDLESS ? a.high : a.high / (a.high < 0 ? b.high : b.low)};
}

static span truth(bool always, bool never) { return (span){always, !never}; }

static span bitwise(const pw_node *node, span a, span b) {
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
  if (b.low < 0 || b.high >= node->sort || b.high > 62) return (span){-ENDLESS, ENDLESS};
  if (node->op == PW_OP_SHIFT_LEFT)
    return arithmetic(PW_OP_MULTIPLY, a, (span){(pw_number)1 << b.low, (pw_number)1 << b.high});
  if (node->op == PW_OP_SHIFT_RIGHT) a = as_unsigned(node->sort, a);
  return (span){a.low >> (a.low < 0 ? b.low : b.high), a.high >> (a.high < 0 ? b.high : b.low)};
}

static span look_up(const pw_terms *terms, const pw_node *node, span index) {
  enum { MAX_CELLS = 1024 };
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, node->words[1], &count);
  pw_number last = PW_MIN(index.high, (pw_number)count);
  if (index.low > last || last - index.low > MAX_CELLS) return (span){-ENDLESS, ENDLESS};
  span result = {ENDLESS, -ENDLESS};
  for (size_t at = (size_t)index.low; at <= last; at++) {
    int64_t cell = at < count ? pw_bits_signed(cells[at], node->sort) : 0;
    result = (span){PW_MIN(result.low, cell), PW_MAX(result.high, cell)};
  }
  return result;
}

static pw_interval reals_of(pw_sort sort, span keys) {
  return pw_interval_between(pw_value_real(sort, pw_float_value(sort, (int64_t)keys.low)),
                             pw_value_real(sort, pw_float_value(sort, (int64_t)keys.high)));
}

static span keys_of(pw_sort sort, pw_interval reals) {
  return (span){pw_float_key(sort, pw_value_from_real(sort, reals.low)),
                pw_float_key(sort, pw_value_from_real(sort, reals.may_be_nan ? NAN : reals.high))};
}

/* A float is bounded by its keys. Conversions are followed only where a double is exact. */
static span with_floats(const pw_node *node, span a, span b) {
  static const double EXACT = 0x1p53;
  span any = {-ENDLESS, ENDLESS};
  if (node->op == PW_OP_REINTERPRET) return any;
  if (!pw_sort_is_float(node->from)) {
    pw_interval reals = {(double)a.low, (double)a.high, false};
    bool is_read_alike = a.low >= 0 || node->op == PW_OP_SIGNED_TO_FLOAT;
    return node->from && is_read_alike && reals.low > -EXACT && reals.high < EXACT
               ? keys_of(node->sort, reals)
               : any;
  }
  pw_interval reals = reals_of(node->from, a);
  if (node->op == PW_OP_FLOAT_TO_SIGNED || node->op == PW_OP_FLOAT_TO_UNSIGNED) {
    if (reals.may_be_nan || reals.low <= -EXACT || reals.high >= EXACT) return any;
    span cut = {(int64_t)reals.low, (int64_t)reals.high};
    return fits(node->sort, cut) && (cut.low >= 0 || node->op == PW_OP_FLOAT_TO_SIGNED) ? cut : any;
  }
  if (node->op != PW_OP_FLOAT_RESIZE)
    reals = pw_interval_apply(node->op, reals, reals_of(node->from, b));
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
  case PW_OP_EXTRACT: return node->words[1] ? (span){-ENDLESS, ENDLESS} : a;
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
  default: return (span){-ENDLESS, ENDLESS};
  }
}

static bool is_measurable(pw_sort sort) { return sort <= 64 || sort > PW_MAX_WIDTH; }

static pw_range of_constant(const pw_node *node) {
  if (node->words[2]) return whole(node->sort);
  pw_value value = pw_node_value(node);
  int64_t number = pw_sort_is_float(node->sort)    ? pw_float_key(node->sort, value)
                   : node->sort && node->sort < 64 ? pw_bits_signed(value.bits, node->sort)
                                                   : (int64_t)value.bits;
  return narrow(node->sort, (span){number, number});
}

static pw_range of_vertex(const pw_vertex *vertex) {
  pw_number bias = pw_vertex_bias(vertex);
  return narrow(vertex->sort, (span){vertex->low + bias, vertex->high + bias});
}

/* The range, if no operand needs to be visited for it. */
static bool recall(const pw_solver *solver, pw_term term, pw_range_memo *memo) {
  pw_node node = pw_term_node(solver->terms, term);
  *memo = (pw_range_memo){.range = whole(node.sort)};
  if (!is_measurable(node.sort) || !is_measurable(node.from)) return true;
  if (node.op == PW_OP_CONSTANT) {
    memo->range = of_constant(&node);
    return true;
  }
  pw_vertex_id id =
      node.op == PW_OP_VARIABLE || node.op == PW_OP_ADD ? pw_state_slot(solver, term) : 0;
  if (id) memo->range = of_vertex(pw_vertex_at(solver, id));
  if (id || node.op == PW_OP_VARIABLE) return true;
  if (term >= solver->range_memos.count) return false;
  *memo = solver->range_memos.items[term];
  return memo->stamp == solver->range_stamp ||
         (memo->height > SHORT_HEIGHT && memo->stamp >= solver->oldest_range);
}

pw_range pw_range_of(pw_solver *solver, pw_term term) {
  solver->range_stamp++;
  pw_range_memo memo;
  if (!recall(solver, term, &memo)) PW_PUSH(solver->pending, term);
  while (solver->pending.count) {
    pw_term top = PW_LAST(solver->pending);
    pw_node node = pw_term_node(solver->terms, top);
    span operands[3] = {0};
    unsigned next = 0, arity = pw_term_ops[node.op].arity, height = 0;
    for (; next < arity && recall(solver, node.words[next], &memo); next++) {
      operands[next] = widen(pw_term_sort(solver->terms, node.words[next]), memo.range);
      height = PW_MAX(height, (unsigned)memo.height);
    }
    if (next < arity) {
      PW_PUSH(solver->pending, node.words[next]);
      continue;
    }
    span result = combine(solver->terms, &node, operands[0], operands[1], operands[2]);
    memo = (pw_range_memo){narrow(node.sort, result), solver->range_stamp,
                           PW_MIN(height + 1, SHORT_HEIGHT + 1U)};
    PW_COVER(solver->range_memos, top);
    solver->range_memos.items[top] = memo;
    solver->pending.count--;
  }
  return memo.range;
}

void pw_range_run(const pw_solver *solver, const pw_vertex *variables, pw_range *ranges) {
  const pw_node *steps = solver->listing.steps.items;
  for (size_t at = 0; at < solver->listing.steps.count; at++) {
    const pw_node *step = &steps[at];
    span operands[3] = {0};
    for (unsigned i = 0; i < pw_term_ops[step->op].arity; i++)
      operands[i] = widen(steps[step->words[i]].sort, ranges[step->words[i]]);
    if (!is_measurable(step->sort) || !is_measurable(step->from))
      ranges[at] = whole(step->sort);
    else if (step->op <= PW_OP_VARIABLE)
      ranges[at] =
          step->op == PW_OP_CONSTANT ? of_constant(step) : of_vertex(&variables[step->words[0]]);
    else
      ranges[at] =
          narrow(step->sort, combine(solver->terms, step, operands[0], operands[1], operands[2]));
  }
}
