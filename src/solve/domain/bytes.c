#include "solve/domain/bytes.h"

#include "base/tunables.h"
#include "term/columns.h"

static pw_byte_set try_all_in_columns(pw_store *store) {
  const pw_dag *dag = &store->scratch.dag;
  pw_column *columns = pw_columns_new(dag);
  pw_byte_set set = {0};
  for (unsigned word = 0; word < PW_COUNT(set.words); word++) {
    for (size_t at = 0; at < dag->nodes.count; at++) {
      for (unsigned lane = 0; dag->nodes.items[at].op == PW_OP_VARIABLE && lane < PW_LANES; lane++)
        columns[at][lane] = word * PW_LANES + lane;
      pw_columns_compute(dag, store->terms, at, columns);
    }
    for (unsigned lane = 0; lane < PW_LANES; lane++)
      set.words[word] |= columns[dag->nodes.count - 1][lane] << lane;
  }
  free(columns);
  return set;
}

/* The values of its one variable for which the last node of the scratch DAG is true. */
static pw_byte_set try_all(pw_store *store, pw_sort sort) {
  const pw_dag *dag = &store->scratch.dag;
  if (sort == 8 && pw_columns_fit(dag)) return try_all_in_columns(store);
  PW_RESERVE(store->scratch.values, dag->nodes.count);
  pw_byte_set set = {0};
  for (uint64_t bits = 0; bits <= pw_sort_mask(sort); bits++) {
    pw_dag_evaluate(dag, store->terms, &(pw_value){bits, PW_NO_TERM}, store->scratch.values.items);
    set.words[bits >> 6] |= store->scratch.values.items[dag->nodes.count - 1].bits << (bits & 63);
  }
  return set;
}

static pw_byte_memo examine(pw_store *store, pw_term condition, pw_term variable) {
  pw_byte_memo memo = {.stamp = store->memos.sweeps + 1};
  pw_dag *dag = &store->scratch.dag;
  pw_dag_clear(dag);
  pw_dag_add(dag, store->terms, condition);
  if (dag->nodes.count > PW_TUNED(bytes_nodes)) return memo;
  if (store->memos.shape_sets.count >= PW_TUNED(bytes_shapes)) {
    pw_names_free(&store->memos.byte_shapes);
    store->memos.shape_sets.count = store->memos.bytes.count = 0;
  }
  size_t key_size = pw_dag_make_key(dag, store->terms);
  memo.variable = variable;
  memo.shape = pw_names_intern(&store->memos.byte_shapes, dag->nodes.items, key_size);
  if (memo.shape == store->memos.shape_sets.count) {
    pw_byte_set set = try_all(store, pw_term_sort(store->terms, variable));
    PW_PUSH(store->memos.shape_sets, set);
  }
  return memo;
}

static const pw_byte_memo *recall(const pw_store *store, pw_term condition) {
  if (condition >= store->memos.bytes.count) return NULL;
  const pw_byte_memo *memo = &store->memos.bytes.items[condition];
  return memo->stamp == store->memos.sweeps + 1 ? memo : NULL;
}

pw_vertex_id pw_bytes_solve(pw_store *store, pw_term condition, pw_term variable,
                            pw_byte_set *allowed) {
  if (!variable || pw_term_sort(store->terms, variable) > 8) return 0;
  const pw_byte_memo *known = recall(store, condition);
  pw_byte_memo memo = known ? *known : (pw_byte_memo){0};
  if (!known) {
    memo = examine(store, condition, variable);
    PW_STORE_COVER(store->memos.bytes, condition);
    store->memos.bytes.items[condition] = memo;
  }
  if (!memo.variable) return 0;
  *allowed = store->memos.shape_sets.items[memo.shape];
  return pw_model_vertex_of(store, memo.variable);
}

pw_answer pw_bytes_add_fast(pw_store *store, pw_term constraint) {
  pw_node node = pw_term_node(store->terms, constraint);
  bool holds = node.op != PW_OP_NOT;
  pw_term atom = holds ? constraint : node.words[0];
  node = pw_term_node(store->terms, atom);
  bool compares_byte = node.from == 8 && node.op == PW_OP_EQUAL &&
                       pw_term_op(store->terms, node.words[0]) == PW_OP_VARIABLE &&
                       pw_term_is_constant(store->terms, node.words[1]);
  const pw_byte_memo *memo = compares_byte ? NULL : recall(store, atom);
  pw_term variable = compares_byte ? node.words[0] : memo ? memo->variable : PW_NO_TERM;
  if (!variable) return PW_UNKNOWN;
  pw_vertex_id id = pw_model_vertex_of(store, variable);
  pw_vertex *vertex = pw_store_vertex(store, id);
  if (pw_vertex_is_linked(vertex) || vertex->watches || vertex->sum) return PW_UNKNOWN;

  uint64_t pattern = compares_byte ? pw_term_bits(store->terms, node.words[1]) : 0;
  pw_byte_set allowed;
  for (unsigned i = 0; i < 4; i++) {
    uint64_t word = memo ? store->memos.shape_sets.items[memo->shape].words[i]
                         : (uint64_t)(pattern >> 6 == i) << (pattern & 63);
    allowed.words[i] = holds ? word : ~word;
  }
  if (!pw_domain_intersect(store, id, &allowed)) return PW_UNSAT;
  if (pw_byte_set_has(&allowed, pw_vertex_pattern(vertex, vertex->key))) return PW_SAT;
  pw_store_credit(store, PW_LAYER_DOMAIN);
  pw_model_move(store, id, pw_domain_nearest(store, vertex, vertex->key));
  return PW_SAT;
}
