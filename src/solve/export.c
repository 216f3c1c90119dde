#include "solve/export.h"

#include "solve/order.h"

static void emit(pw_term_list *constraints, pw_term constraint) {
  if (constraint != PW_TRUE) PW_PUSH(*constraints, constraint);
}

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

static void emit_gaps(pw_solver *solver, const pw_vertex *vertex, pw_term_list *constraints) {
  if (!pw_vertex_is_byte(vertex)) {
    for (uint32_t at = vertex->gaps; at; at = solver->holes.items[at].next) {
      pw_hole hole = solver->holes.items[at];
      emit(constraints, outside_of(solver->terms, vertex, hole.start, hole.span));
    }
    return;
  }
  for (int64_t key = vertex->low; vertex->gaps && key < vertex->high; key++) {
    int64_t next = pw_domain_nearest(solver, vertex, key);
    if (next == key) continue;
    emit(constraints, outside_of(solver->terms, vertex, pw_vertex_pattern(vertex, key),
                                 (uint64_t)(next - key - 1)));
    key = next;
  }
}

static void emit_domain(pw_solver *solver, pw_vertex_id id, pw_term_list *constraints) {
  pw_terms *terms = solver->terms;
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (!vertex->term) return;
  pw_number least = pw_vertex_extent(vertex).low, most = pw_vertex_extent(vertex).high;
  if (vertex->sum && !vertex->is_derived) {
    const pw_sum *sum = &solver->sums.items[vertex->sum];
    const pw_vertex *base = pw_vertex_at(solver, sum->base),
                    *part = pw_vertex_at(solver, sum->part);
    least = PW_MAX(least, sum->offset + base->low + part->low);
    most = PW_MIN(most, sum->offset + base->high + part->high);
    pw_node node = pw_term_node(terms, vertex->term);
    if (sum->assumed)
      emit(constraints, pw_term_binary(terms, PW_OP_ADD_FITS, node.words[0], node.words[1]));
  }
  pw_term term = vertex->term;
  if (vertex->low == vertex->high) {
    bool is_nan = pw_sort_is_float(vertex->sort) && vertex->low == most;
    emit(constraints, is_nan ? pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, term)
                             : equal(terms, term, constant_at(terms, vertex, vertex->low)));
    return;
  }
  if (vertex->low > least) {
    pw_term low = constant_at(terms, vertex, vertex->low);
    /* Said this way round, a float may still be NaN. */
    pw_term bound = pw_sort_is_float(vertex->sort) && vertex->high < most
                        ? at_most(terms, PW_OP_FLOAT_LESS, low, term)
                        : pw_term_not(terms, pw_term_binary(terms, less_for(vertex), term, low));
    emit(constraints, bound);
  }
  if (vertex->high < most)
    emit(constraints,
         at_most(terms, less_for(vertex), term, constant_at(terms, vertex, vertex->high)));
  emit_gaps(solver, vertex, constraints);
}

/* Gives the edge's ends as terms, with `amount` added to the first, and the order between them.
 * Unless they can be compared as they are, they are widened so that nothing wraps. */
static pw_op sides_of(pw_solver *solver, const pw_edge *edge, int64_t amount, pw_term *sides) {
  const pw_vertex *ends[2] = {pw_vertex_at(solver, edge->ends[0]),
                              pw_vertex_at(solver, edge->ends[1])};
  sides[0] = ends[0]->term;
  sides[1] = ends[1]->term;
  if (!amount && ends[0]->sort == ends[1]->sort && ends[0]->is_unsigned == ends[1]->is_unsigned)
    return less_for(ends[0]);
  pw_number addend = amount - pw_vertex_bias(ends[0]) + pw_vertex_bias(ends[1]);
  pw_sort sort = PW_MAX(ends[0]->sort, ends[1]->sort);
  if (sort != PW_SORT_INTEGER) {
    while ((addend < 0 ? -addend : addend) >> sort) sort++;
    sort += 2;
  }
  for (unsigned end = 0; end < 2; end++)
    sides[end] = pw_term_convert(solver->terms,
                                 ends[end]->is_unsigned ? PW_OP_ZERO_EXTEND : PW_OP_SIGN_EXTEND,
                                 sort, sides[end]);
  sides[0] = pw_term_binary(solver->terms, PW_OP_ADD, sides[0],
                            pw_term_wide(solver->terms, sort, (pw_wide)addend));
  return PW_OP_SIGNED_LESS;
}

pw_term pw_export_edge(pw_solver *solver, uint32_t edge) {
  const pw_edge *stored = &solver->edges.items[edge];
  bool strict = stored->weight == PW_WEIGHT_ONE;
  pw_term sides[2];
  pw_op less = sides_of(solver, stored, pw_edge_amount(solver, stored) - strict, sides);
  if (stored->weight == PW_WEIGHT_SAME) return equal(solver->terms, sides[0], sides[1]);
  return strict ? pw_term_binary(solver->terms, less, sides[0], sides[1])
                : at_most(solver->terms, less, sides[0], sides[1]);
}

pw_term pw_export_distinct(pw_solver *solver, uint32_t distinct) {
  const pw_edge *pair = &solver->distincts.items[distinct];
  pw_term sides[2];
  sides_of(solver, pair, pw_edge_amount(solver, pair), sides);
  return pw_term_not(solver->terms, equal(solver->terms, sides[0], sides[1]));
}

/* Leaves out edges that others restate. */
static void emit_edge(pw_solver *solver, uint32_t at, pw_term_list *constraints) {
  const pw_edge *edge = &solver->edges.items[at];
  if (solver->weights.items[edge->weight].defines_sum) return;
  if (edge->weight == PW_WEIGHT_SAME && edge->ends[0] > edge->ends[1]) return;
  emit(constraints, pw_export_edge(solver, at));
}

void pw_solver_export(pw_solver *solver, pw_term_list *constraints) {
  for (pw_vertex_id id = 1; id < solver->vertices.count; id++) emit_domain(solver, id, constraints);
  for (uint32_t at = 1; at < solver->edges.count; at++) emit_edge(solver, at, constraints);
  for (uint32_t at = 1; at < solver->distincts.count; at++)
    emit(constraints, pw_export_distinct(solver, at));
  for (uint32_t at = 1; at < solver->generals.count; at++)
    emit(constraints, solver->generals.items[at]);
}

typedef struct slicer {
  pw_solver *solver;
  pw_slice *slice;
  size_t limit;
  bool spreads;
  pw_map generals;
} slicer;

static bool has_vertex(const slicer *cut, pw_vertex_id id) {
  uint32_t place = pw_vertex_at(cut->solver, id)->scratch;
  return place < cut->slice->vertices.count && cut->slice->vertices.items[place] == id;
}

static void add_vertex(slicer *cut, pw_vertex_id id) {
  if (has_vertex(cut, id)) return;
  pw_vertex_at(cut->solver, id)->scratch = (uint32_t)cut->slice->vertices.count;
  PW_PUSH(cut->slice->vertices, id);
}

static bool has_room(const slicer *cut) {
  return cut->slice->constraints.count <= cut->limit && cut->slice->vertices.count <= cut->limit;
}

static void follow_edges(slicer *cut, uint32_t at, unsigned end, bool are_distincts) {
  pw_solver *solver = cut->solver;
  const pw_edge *edges = are_distincts ? solver->distincts.items : solver->edges.items;
  for (; at && has_room(cut); at = edges[at].next[end]) {
    if (cut->spreads) add_vertex(cut, edges[at].ends[!end]);
    if (end && has_vertex(cut, edges[at].ends[0])) continue;
    if (are_distincts)
      emit(&cut->slice->constraints, pw_export_distinct(solver, at));
    else
      emit_edge(solver, at, &cut->slice->constraints);
  }
}

static void follow_watches(slicer *cut, uint32_t at) {
  pw_solver *solver = cut->solver;
  const pw_watch *watches = solver->watches.items;
  for (; at && has_room(cut); at = watches[at].next) {
    uint32_t general = watches[at].general, first = at;
    if ((*pw_map_at(&cut->generals, general))++) continue;
    emit(&cut->slice->constraints, solver->generals.items[general]);
    while (watches[first - 1].general == general) first--;
    for (; cut->spreads && first < solver->watches.count && watches[first].general == general;
         first++)
      add_vertex(cut, watches[first].vertex);
  }
}

static bool gather(slicer *cut, pw_term constraint) {
  pw_solver *solver = cut->solver;
  pw_slice *slice = cut->slice;
  slice->vertices.count = slice->constraints.count = 0;
  PW_PUSH(slice->constraints, constraint);
  pw_listing_clear(&solver->listing);
  pw_listing_add(&solver->listing, solver->terms, constraint);
  for (size_t i = 0; i < solver->listing.variables.count; i++)
    add_vertex(cut, pw_vertex_of(solver, solver->listing.variables.items[i]));
  for (size_t i = 0; i < slice->vertices.count && has_room(cut); i++) {
    const pw_vertex *vertex = pw_vertex_at(solver, slice->vertices.items[i]);
    emit_domain(solver, slice->vertices.items[i], &slice->constraints);
    if (vertex->sum) {
      add_vertex(cut, solver->sums.items[vertex->sum].total);
      add_vertex(cut, solver->sums.items[vertex->sum].part);
    }
    for (unsigned end = 0; end < 2; end++) {
      follow_edges(cut, vertex->edges[end], end, false);
      follow_edges(cut, vertex->distincts[end], end, true);
    }
    follow_watches(cut, vertex->watches);
  }
  pw_map_free(&cut->generals);
  return has_room(cut);
}

bool pw_export_component(pw_solver *solver, pw_term constraint, size_t limit, pw_slice *slice) {
  return gather(&(slicer){solver, slice, limit, true, {0}}, constraint);
}

bool pw_export_neighbourhood(pw_solver *solver, pw_term constraint, size_t limit, pw_slice *slice) {
  slicer cut = {solver, slice, limit, false, {0}};
  if (!gather(&cut, constraint)) return false;
  pw_listing *listing = &solver->listing;
  for (size_t i = 0; i < slice->constraints.count; i++)
    pw_listing_add(listing, solver->terms, slice->constraints.items[i]);
  for (size_t i = 0; i < listing->variables.count; i++) {
    pw_term variable = listing->variables.items[i];
    pw_vertex_id id = pw_vertex_of(solver, variable);
    if (has_vertex(&cut, id)) continue;
    pw_term value = pw_value_term(solver->terms, pw_term_sort(solver->terms, variable),
                                  pw_vertex_value(solver, id));
    emit(&slice->constraints, pw_term_binary(solver->terms, PW_OP_EQUAL, variable, value));
  }
  return true;
}

void pw_slice_free(pw_slice *slice) {
  PW_RELEASE(slice->vertices);
  PW_RELEASE(slice->constraints);
}
