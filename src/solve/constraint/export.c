#include "solve/constraint/export.h"

#include "solve/difference/graph.h"
#include "solve/domain/domain.h"

static pw_op less_for(const pw_vertex *vertex) {
  if (pw_sort_is_float(vertex->sort)) return PW_OP_FLOAT_LESS;
  return vertex->is_unsigned ? PW_OP_UNSIGNED_LESS : PW_OP_SIGNED_LESS;
}

static pw_term at_most(pw_terms *terms, pw_op less, pw_term left, pw_term right) {
  if (less == PW_OP_FLOAT_LESS) return pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, left, right);
  return pw_term_not(terms, pw_term_binary(terms, less, right, left));
}

static pw_term equal(pw_terms *terms, pw_term left, pw_term right) {
  bool is_float = pw_sort_is_float(pw_term_sort(terms, left));
  return pw_term_binary(terms, is_float ? PW_OP_FLOAT_EQUAL : PW_OP_EQUAL, left, right);
}

static pw_term constant_at(pw_terms *terms, const pw_vertex *vertex, int64_t key) {
  return pw_value_term(terms, vertex->sort, pw_vertex_decode(vertex, key));
}

/* The condition that the vertex has none of the span + 1 patterns from `start` on. */
static pw_term outside_of(pw_terms *terms, const pw_vertex *vertex, uint64_t start, uint64_t span) {
  pw_term first = constant_at(terms, vertex, pw_vertex_key(vertex, start));
  if (!span) return pw_term_not(terms, equal(terms, vertex->term, first));
  if (pw_sort_is_bits(vertex->sort))
    return pw_term_binary(terms, PW_OP_UNSIGNED_LESS, pw_term_constant(terms, vertex->sort, span),
                          pw_term_binary(terms, PW_OP_SUBTRACT, vertex->term, first));
  pw_term last = constant_at(terms, vertex, pw_vertex_key(vertex, start + span));
  pw_term above = at_most(terms, less_for(vertex), first, vertex->term);
  pw_term below = at_most(terms, less_for(vertex), vertex->term, last);
  return pw_term_not(terms, pw_term_binary(terms, PW_OP_AND, above, below));
}

static void append_excluded(pw_store *store, const pw_vertex *vertex, pw_term_list *constraints) {
  if (!pw_vertex_is_byte(vertex)) {
    for (uint32_t at = vertex->excluded; at; at = store->domains.holes.items[at].next) {
      pw_hole hole = store->domains.holes.items[at];
      pw_export_append(constraints, outside_of(store->terms, vertex, hole.start, hole.span));
    }
    return;
  }
  for (int64_t key = vertex->low; vertex->excluded && key < vertex->high; key++) {
    int64_t next = pw_domain_nearest(store, vertex, key);
    if (next == key) continue;
    pw_export_append(constraints, outside_of(store->terms, vertex, pw_vertex_pattern(vertex, key),
                                             (uint64_t)(next - key - 1)));
    key = next;
  }
}

void pw_export_append_domain(pw_store *store, pw_vertex_id id, pw_term_list *constraints) {
  pw_terms *terms = store->terms;
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (!vertex->term) return;
  pw_wide_key least = pw_vertex_extent(vertex).low, most = pw_vertex_extent(vertex).high;
  if (vertex->sum && !vertex->is_derived) {
    const pw_sum *sum = &store->graph.sums.items[vertex->sum];
    const pw_vertex *base = pw_store_vertex(store, sum->base),
                    *part = pw_store_vertex(store, sum->part);
    least = PW_MAX(least, sum->offset + base->low + part->low);
    most = PW_MIN(most, sum->offset + base->high + part->high);
    pw_node node = pw_term_node(terms, vertex->term);
    if (sum->assumed)
      pw_export_append(constraints,
                       pw_term_binary(terms, PW_OP_ADD_FITS, node.words[0], node.words[1]));
  }
  pw_term term = vertex->term;
  if (vertex->low == vertex->high) {
    bool is_nan = pw_sort_is_float(vertex->sort) && vertex->low == most;
    pw_export_append(constraints,
                     is_nan ? pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, term)
                            : equal(terms, term, constant_at(terms, vertex, vertex->low)));
    return;
  }
  if (vertex->low > least) {
    pw_term low = constant_at(terms, vertex, vertex->low);
    /* !(x < low) is true of NaN, so it is the form for a float that may be NaN. */
    pw_term bound = pw_sort_is_float(vertex->sort) && vertex->high < most
                        ? at_most(terms, PW_OP_FLOAT_LESS, low, term)
                        : pw_term_not(terms, pw_term_binary(terms, less_for(vertex), term, low));
    pw_export_append(constraints, bound);
  }
  if (vertex->high < most)
    pw_export_append(constraints, at_most(terms, less_for(vertex), term,
                                          constant_at(terms, vertex, vertex->high)));
  append_excluded(store, vertex, constraints);
}

/* Gives the arc's ends as terms, with `amount` added to the first, and the order between them.
 * Unless they can be compared as they are, they are widened so that nothing wraps. */
static pw_op sides_of(pw_store *store, const pw_arc *arc, int64_t amount, pw_term *sides) {
  const pw_vertex *ends[2] = {pw_store_vertex(store, arc->ends[0]),
                              pw_store_vertex(store, arc->ends[1])};
  sides[0] = ends[0]->term;
  sides[1] = ends[1]->term;
  if (!amount && ends[0]->sort == ends[1]->sort && ends[0]->is_unsigned == ends[1]->is_unsigned)
    return less_for(ends[0]);
  pw_wide_key addend = amount - pw_vertex_bias(ends[0]) + pw_vertex_bias(ends[1]);
  pw_sort sort = PW_MAX(ends[0]->sort, ends[1]->sort);
  if (sort != PW_SORT_INTEGER) {
    while ((addend < 0 ? -addend : addend) >> sort) sort++;
    sort += 2;
  }
  for (unsigned end = 0; end < 2; end++)
    sides[end] = pw_term_convert(store->terms,
                                 ends[end]->is_unsigned ? PW_OP_ZERO_EXTEND : PW_OP_SIGN_EXTEND,
                                 sort, sides[end]);
  sides[0] = pw_term_binary(store->terms, PW_OP_ADD, sides[0],
                            pw_term_wide(store->terms, sort, (pw_wide)addend));
  return PW_OP_SIGNED_LESS;
}

pw_term pw_export_arc(pw_store *store, uint32_t arc) {
  const pw_arc *stored = &store->graph.arcs.items[arc];
  bool strict = stored->weight == PW_WEIGHT_ONE;
  pw_term sides[2];
  pw_op less = sides_of(store, stored, pw_arc_amount(store, stored) - strict, sides);
  if (stored->weight == PW_WEIGHT_SAME) return equal(store->terms, sides[0], sides[1]);
  return strict ? pw_term_binary(store->terms, less, sides[0], sides[1])
                : at_most(store->terms, less, sides[0], sides[1]);
}

pw_term pw_export_disequality(pw_store *store, uint32_t disequality) {
  const pw_arc *pair = &store->graph.disequalities.items[disequality];
  pw_term sides[2];
  sides_of(store, pair, pw_arc_amount(store, pair), sides);
  return pw_term_not(store->terms, equal(store->terms, sides[0], sides[1]));
}

/* The arcs of a sum only restate its part's domain, and an equation's two arcs say the same. */
void pw_export_append_arc(pw_store *store, uint32_t at, pw_term_list *constraints) {
  const pw_arc *arc = &store->graph.arcs.items[at];
  if (store->graph.weights.items[arc->weight].defines_sum) return;
  if (arc->weight == PW_WEIGHT_SAME && arc->ends[0] > arc->ends[1]) return;
  pw_export_append(constraints, pw_export_arc(store, at));
}

void pw_export_append_all(pw_store *store, pw_term_list *constraints) {
  for (pw_vertex_id id = 1; id < store->model.vertices.count; id++)
    pw_export_append_domain(store, id, constraints);
  for (uint32_t at = 1; at < store->graph.arcs.count; at++)
    pw_export_append_arc(store, at, constraints);
  for (uint32_t at = 1; at < store->graph.disequalities.count; at++)
    pw_export_append(constraints, pw_export_disequality(store, at));
  for (uint32_t at = 1; at < store->generals.constraints.count; at++)
    pw_export_append(constraints, store->generals.constraints.items[at]);
}
