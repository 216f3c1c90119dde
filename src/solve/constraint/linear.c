#include "solve/constraint/linear.h"

#include "base/tunables.h"
#include "solve/difference/graph.h"
#include "solve/difference/signedness.h"
#include "solve/domain/domain.h"

/* An integer's missing bound, which is beyond any sum of real ones. */
#define UNBOUNDED ((pw_wide_key)1 << 100)

static bool read_term(pw_store *store, pw_term term, pw_linear_options how, unsigned depth,
                      pw_linear *form);

static pw_linear of_vertex(const pw_store *store, pw_vertex_id id) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  pw_wide_key bias = pw_vertex_bias(vertex);
  pw_linear form = {id, 0, bias, vertex->low + bias, vertex->high + bias};
  if (vertex->sort == PW_SORT_INTEGER && vertex->low == INT64_MIN) form.low = -UNBOUNDED;
  if (vertex->sort == PW_SORT_INTEGER && vertex->high == INT64_MAX) form.high = UNBOUNDED;
  if (vertex->is_derived) {
    const pw_sum *sum = &store->graph.sums.items[vertex->sum];
    form.plus = sum->total;
    form.minus = sum->base;
    form.offset -= sum->offset;
  }
  return form;
}

/* A vertex whose signedness cannot change is still read, if its values mean the same either way. */
static bool read_vertex(pw_store *store, pw_vertex_id id, bool is_unsigned, pw_linear *form) {
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (pw_vertex_is_large(vertex)) return false;
  if (vertex->is_unsigned != is_unsigned && !pw_signedness_set(store, id, is_unsigned)) {
    *form = of_vertex(store, id);
    return form->low >= 0 && form->high <= (pw_wide_key)(pw_sort_mask(vertex->sort) >> 1);
  }
  *form = of_vertex(store, id);
  return true;
}

static bool read_constant(const pw_node *node, bool is_unsigned, pw_linear *form) {
  pw_value value = pw_node_value(node);
  pw_wide_key number = is_unsigned && node->sort <= 64
                           ? (pw_wide_key)value.bits
                           : pw_bits_signed(value.bits, PW_MIN(node->sort, 64U));
  *form = (pw_linear){0, 0, number, number, number};
  return !value.high;
}

/* The numbers that a term of this sort can be. */
static pw_linear extent(pw_sort sort, bool is_unsigned) {
  if (sort == PW_SORT_INTEGER)
    return (pw_linear){.low = -UNBOUNDED * 1024, .high = UNBOUNDED * 1024};
  pw_wide_key size = (pw_wide_key)1 << sort, low = is_unsigned ? 0 : -size / 2;
  return (pw_linear){.low = low, .high = low + size - 1};
}

static bool within(const pw_linear *form, pw_linear limits) {
  return form->low >= limits.low && form->high <= limits.high;
}

static bool subtract(pw_linear left, pw_linear right, pw_linear *form) {
  if (left.plus == right.plus) left.plus = right.plus = 0;
  if (left.minus == right.minus) left.minus = right.minus = 0;
  *form = (pw_linear){left.plus | right.minus, left.minus | right.plus, left.offset - right.offset,
                      left.low - right.high, left.high - right.low};
  if ((left.plus && right.minus) || (left.minus && right.plus)) return false;
  if (form->plus == form->minus)
    *form = (pw_linear){0, 0, form->offset, form->offset, form->offset};
  return true;
}

static size_t count_changes(const pw_store *store) {
  return store->domains.trail.count + store->graph.sums.count;
}

/* Reads both terms. Reading the second may change a vertex of the first, by flipping its signedness
 * or deriving it from a sum, and the first is then read again. */
static bool read_pair(pw_store *store, const pw_term *sides, pw_linear_options how, unsigned depth,
                      pw_linear *forms) {
  if (!read_term(store, sides[0], how, depth, &forms[0])) return false;
  size_t changes = count_changes(store);
  if (!read_term(store, sides[1], how, depth, &forms[1])) return false;
  if (changes == count_changes(store)) return true;
  changes = count_changes(store);
  return read_term(store, sides[0], how, depth, &forms[0]) && changes == count_changes(store);
}

/* Whether nothing but its own bounds constrains the variable. */
static bool is_free(const pw_store *store, const pw_linear *form) {
  const pw_vertex *vertex = pw_store_vertex(store, form->plus);
  return form->plus && !form->minus && !vertex->sum && !vertex->watches &&
         !pw_vertex_is_linked(vertex) && pw_domain_is_interval(store, vertex);
}

static bool is_weight(pw_wide_key amount) { return amount >= INT64_MIN && amount <= INT64_MAX; }

/* Makes a vertex of base + part, where the part is a free variable. Unless it is `assumed`, the
 * bounds must show that the sum does not overflow. */
static bool make_sum(pw_store *store, pw_term term, pw_linear_options how, unsigned depth,
                     bool assumed) {
  pw_node node = pw_term_node(store->terms, term);
  pw_linear forms[2];
  if (!read_pair(store, node.words, how, depth, forms)) return false;
  unsigned side = is_free(store, &forms[1]);
  pw_linear part = forms[side], base = forms[!side], limits = extent(node.sort, how.is_unsigned);
  if (!is_free(store, &part) || !base.plus || base.minus || base.plus == part.plus) return false;
  if (node.sort == PW_SORT_INTEGER)
    limits = (pw_linear){.low = -PW_INTEGER_CONSTANTS, .high = PW_INTEGER_CONSTANTS};
  pw_linear total = {.low = base.low + part.low, .high = base.high + part.high};
  if (!assumed && !within(&total, limits)) return false;

  const pw_vertex *derived = pw_store_vertex(store, part.plus);
  pw_wide_key bias = how.is_unsigned && node.sort == 64 ? (pw_wide_key)1 << 63 : 0;
  pw_wide_key offset = base.offset + part.offset - bias;
  pw_wide_key least = derived->low + offset, most = derived->high + offset;
  pw_wide_key low = PW_MAX(total.low, limits.low) - bias,
              high = PW_MIN(total.high, limits.high) - bias;
  pw_wide_key key =
      store->is_deferring ? low : pw_store_vertex(store, base.plus)->key + offset + derived->key;
  if (!is_weight(least) || !is_weight(-most) || key < low || key > high) return false;

  pw_vertex_id id = pw_model_add_vertex(store, term);
  pw_vertex *vertex = pw_store_vertex(store, id);
  vertex->is_unsigned = how.is_unsigned && node.sort <= 64;
  vertex->key = (int64_t)key;
  vertex->low = (int64_t)low;
  vertex->high = (int64_t)high;
  vertex->sum = pw_store_vertex(store, part.plus)->sum = (uint32_t)store->graph.sums.count;
  pw_store_vertex(store, part.plus)->is_derived = true;
  PW_PUSH(store->graph.sums, (pw_sum){offset, id, base.plus, part.plus, assumed});
  pw_graph_push_arc(store, base.plus, id, pw_graph_weight(store, (int64_t)least, true));
  pw_graph_push_arc(store, id, base.plus, pw_graph_weight(store, (int64_t)-most, true));
  return true;
}

static bool is_new_sum(const pw_store *store, pw_term term) {
  return pw_term_op(store->terms, term) == PW_OP_ADD && !pw_store_slot(store, term);
}

/* Makes vertices of a chain of sums of any length, innermost first. */
static bool make_sums(pw_store *store, pw_term term, pw_linear_options how, unsigned depth) {
  size_t floor = store->scratch.spine.count;
  while (is_new_sum(store, term)) {
    pw_node node = pw_term_node(store->terms, term);
    if (!pw_term_is_constant(store->terms, node.words[1])) PW_PUSH(store->scratch.spine, term);
    term = node.words[!is_new_sum(store, node.words[0])];
  }
  bool made = true;
  while (made && store->scratch.spine.count > floor) {
    term = PW_POP(store->scratch.spine);
    made = make_sum(store, term, how, depth, false);
  }
  store->scratch.spine.count = floor;
  return made;
}

static bool read_sum(pw_store *store, pw_term term, pw_linear_options how, unsigned depth,
                     pw_linear *form) {
  pw_node node = pw_term_node(store->terms, term),
          right = pw_term_node(store->terms, node.words[1]);
  if (right.op != PW_OP_CONSTANT) {
    if (!pw_store_slot(store, term) && !(how.makes_sums && make_sums(store, term, how, depth)))
      return false;
    return read_vertex(store, pw_store_slot(store, term), how.is_unsigned, form);
  }
  /* Even in unsigned arithmetic, adding a huge constant is subtracting a small one. */
  pw_linear addend;
  if (!read_constant(&right, false, &addend) || !read_term(store, node.words[0], how, depth, form))
    return false;
  form->offset += addend.offset;
  form->low += addend.offset;
  form->high += addend.offset;
  return within(form, extent(node.sort, how.is_unsigned));
}

/* Where the bounds alone allow the difference to wrap, a stored arc may rule that out. */
static bool read_difference(pw_store *store, const pw_node *node, pw_linear_options how,
                            unsigned depth, pw_linear *form) {
  pw_linear forms[2], limits = extent(node->sort, how.is_unsigned);
  if (!read_pair(store, node->words, how, depth, forms) || !subtract(forms[0], forms[1], form))
    return false;
  if (form->low < limits.low &&
      pw_graph_implies(store, form->minus, form->plus, limits.low - form->offset,
                       PW_TUNED(linear_recent_arcs)))
    form->low = limits.low;
  if (form->high > limits.high &&
      pw_graph_implies(store, form->plus, form->minus, form->offset - limits.high,
                       PW_TUNED(linear_recent_arcs)))
    form->high = limits.high;
  return within(form, limits);
}

static bool read_term(pw_store *store, pw_term term, pw_linear_options how, unsigned depth,
                      pw_linear *form) {
  pw_node node = pw_term_node(store->terms, term);
  if (depth++ > PW_TUNED(linear_depth) || node.sort == PW_SORT_BOOL ||
      (node.sort > 64 && node.sort != PW_SORT_INTEGER))
    return false;
  switch (node.op) {
  case PW_OP_CONSTANT: return read_constant(&node, how.is_unsigned, form);
  case PW_OP_VARIABLE:
    return read_vertex(store, pw_model_vertex_of(store, term), how.is_unsigned, form);
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: {
    pw_linear_options inner = {node.op == PW_OP_ZERO_EXTEND, how.makes_sums};
    return read_term(store, node.words[0], inner, depth, form) &&
           within(form, extent(node.sort, how.is_unsigned));
  }
  case PW_OP_ADD: return read_sum(store, term, how, depth, form);
  case PW_OP_SUBTRACT: return read_difference(store, &node, how, depth, form);
  default: return false;
  }
}

bool pw_linear_difference(pw_store *store, pw_term left, pw_term right, pw_linear_options how,
                          pw_linear *form) {
  pw_linear forms[2];
  return read_pair(store, (pw_term[]){left, right}, how, 0, forms) &&
         subtract(forms[0], forms[1], form);
}

pw_linear pw_linear_of_keys(const pw_store *store, pw_vertex_id plus, pw_vertex_id minus,
                            pw_wide_key offset) {
  pw_linear form;
  subtract(of_vertex(store, plus), of_vertex(store, minus), &form);
  pw_wide_key change = offset - form.offset;
  return (pw_linear){form.plus, form.minus, offset, form.low + change, form.high + change};
}

bool pw_linear_assume_sum(pw_store *store, pw_term sum) {
  pw_node node = pw_term_node(store->terms, sum);
  return is_new_sum(store, sum) && !pw_term_is_constant(store->terms, node.words[1]) &&
         make_sum(store, sum, (pw_linear_options){false, true}, 0, true);
}
