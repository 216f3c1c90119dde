#include "solve/z3/context.h"

#include "base/memory.h"
#include "base/tunables.h"
#include "solve/z3/translate.h"
#include "solve/z3/translate_bounded.h"
#include "solve/z3/translate_real.h"

#include <string.h>

#include <assert.h>

/* The value of Z3's `arith.solver` that picks its older simplex. */
enum { SIMPLEX = 2 };

struct pw_z3_context {
  Z3_context context; /* NULL after it has been closed */
  Z3_solver incremental;
  size_t nodes;    /* translated since it was opened; Z3 frees none of them */
  unsigned rlimit; /* the context's count of work, when it was last read */
  uint64_t work;   /* what that count has risen by since pw_z3_context_take_work */
  PW_VECTOR(Z3_ast) translations, assertions;
};

static void close_context(pw_z3_context *z3) {
  Z3_solver_dec_ref(z3->context, z3->incremental);
  Z3_del_context(z3->context);
  z3->context = NULL;
}

/* Takes a reference to the solver. An effort of 0 is no limit. */
static Z3_solver prepare(Z3_context context, Z3_solver solver, unsigned effort) {
  Z3_solver_inc_ref(context, solver);
  Z3_params params = Z3_mk_params(context);
  Z3_params_inc_ref(context, params);
  /* Otherwise Z3 takes over SIGINT while it works. */
  Z3_params_set_bool(context, params, Z3_mk_string_symbol(context, "ctrl_c"), false);
  Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "rlimit"), effort);
  /* The older simplex is far quicker on quotients, and soon gives up on what it cannot do. */
  if (effort)
    Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, "arith.solver"), SIMPLEX);
  Z3_solver_set_params(context, solver, params);
  Z3_params_dec_ref(context, params);
  return solver;
}

static bool open_context(pw_z3_context *z3) {
  Z3_config config = Z3_mk_config();
  z3->context = config ? Z3_mk_context(config) : NULL;
  Z3_del_config(config);
  if (!z3->context) return false;
  Z3_set_error_handler(z3->context, NULL);
  z3->incremental =
      prepare(z3->context, Z3_mk_simple_solver(z3->context), PW_TUNED(z3_incremental_effort));
  z3->nodes = z3->rlimit = 0;
  return true;
}

/* Whether the node is one that the query does not translate exactly. */
static bool is_relaxed(const pw_z3_query *query, const pw_node *node) {
  bool rounds = node->op >= PW_OP_FLOAT_SQRT && node->op < PW_OP_EQUAL;
  if (query->floats == PW_FLOATS_OPAQUE && !rounds) return false;
  return query->floats != PW_FLOATS_EXACT &&
         (pw_sort_is_float(node->sort) || pw_sort_is_float(node->from));
}

static bool is_word(const pw_z3_query *query, const pw_node *node) {
  bool has_operands = pw_term_ops[node->op].arity > 0;
  return query->word_width &&
         (node->sort == PW_SORT_INTEGER || (has_operands && node->from == PW_SORT_INTEGER));
}

static bool translate(pw_z3_context *z3, const pw_terms *terms, const pw_z3_query *query) {
  const pw_dag *dag = query->dag;
  PW_RESERVE(z3->translations, dag->nodes.count);
  Z3_ast *translations = z3->translations.items;
  z3->nodes += dag->nodes.count;
  z3->assertions.count = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    Z3_ast definition = NULL;
    const pw_node *node = &dag->nodes.items[at];
    if (is_word(query, node))
      translations[at] = pw_translate_as_word(z3->context, terms, dag->nodes.items, at,
                                              translations, query->word_width);
    else if (!is_relaxed(query, node))
      translations[at] = pw_translate_node(z3->context, terms, node, translations, &definition);
    else if (query->floats == PW_FLOATS_REAL)
      translations[at] = pw_translate_as_real(z3->context, node, translations);
    else
      translations[at] = pw_translate_as_unknown(z3->context, node);
    if (!translations[at]) return false;
    if (definition) PW_PUSH(z3->assertions, definition);
  }
  for (size_t i = 0; i < query->count; i++) PW_PUSH(z3->assertions, translations[query->roots[i]]);
  return true;
}

static bool read_model(pw_z3_context *z3, Z3_solver solver, pw_terms *terms,
                       const pw_z3_query *query, pw_value *values) {
  const pw_dag *dag = query->dag;
  Z3_model model = Z3_solver_get_model(z3->context, solver);
  if (!model) return false;
  Z3_model_inc_ref(z3->context, model);
  bool complete = true;
  for (size_t at = 0; complete && at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    if (node->op != PW_OP_VARIABLE) continue;
    Z3_ast variable = z3->translations.items[at];
    if (is_word(query, node)) variable = Z3_mk_bv2int(z3->context, variable, true);
    pw_value *value = &values[node->words[0]];
    complete = is_relaxed(query, node)
                   ? pw_translate_real_value(z3->context, model, variable, node->sort, value)
                   : pw_translate_value(z3->context, terms, model, variable, node->sort, value);
  }
  Z3_model_dec_ref(z3->context, model);
  return complete;
}

static void count_work(pw_z3_context *z3, Z3_solver solver) {
  Z3_stats counts = Z3_solver_get_statistics(z3->context, solver);
  if (!counts) return;
  Z3_stats_inc_ref(z3->context, counts);
  for (unsigned i = 0; i < Z3_stats_size(z3->context, counts); i++) {
    if (strcmp(Z3_stats_get_key(z3->context, counts, i), "rlimit count") != 0 ||
        !Z3_stats_is_uint(z3->context, counts, i))
      continue;
    unsigned rlimit = Z3_stats_get_uint_value(z3->context, counts, i);
    z3->work += rlimit - z3->rlimit;
    z3->rlimit = rlimit;
  }
  Z3_stats_dec_ref(z3->context, counts);
}

uint64_t pw_z3_context_take_work(pw_z3_context *z3) {
  uint64_t work = z3->work;
  z3->work = 0;
  return work;
}

static pw_answer check(pw_z3_context *z3, Z3_solver solver, pw_terms *terms,
                       const pw_z3_query *query, pw_value *values) {
  for (size_t i = 0; i < z3->assertions.count; i++) {
    Z3_solver_assert(z3->context, solver, z3->assertions.items[i]);
    if (Z3_get_error_code(z3->context) != Z3_OK) return PW_UNKNOWN;
  }
  Z3_lbool result = Z3_solver_check(z3->context, solver);
  if (Z3_get_error_code(z3->context) != Z3_OK) return PW_UNKNOWN;
  count_work(z3, solver);
  if (result == Z3_L_UNDEF) return PW_UNKNOWN;
  if (result == Z3_L_FALSE) return PW_UNSAT;
  return read_model(z3, solver, terms, query, values) ? PW_SAT : PW_UNKNOWN;
}

/* About how many adders the products and quotients of bit-vectors come to. */
static size_t count_adders(const pw_dag *dag) {
  size_t adders = 0;
  for (size_t at = 0; at < dag->nodes.count; at++) {
    const pw_node *node = &dag->nodes.items[at];
    bool is_quadratic = node->op == PW_OP_MULTIPLY_FITS ||
                        (node->op >= PW_OP_MULTIPLY && node->op <= PW_OP_UNSIGNED_REMAINDER);
    if (is_quadratic && pw_sort_is_bits(node->from)) adders += (size_t)node->from * node->from;
  }
  return adders;
}

/* Floats and large queries need the preprocessing from the start. The incremental core would also
 * build all of a large circuit before it noticed its limit. */
static bool suits_incremental(const pw_dag *dag) {

  for (size_t at = 0; at < dag->nodes.count; at++)
    if (pw_sort_is_float(dag->nodes.items[at].sort)) return false;
  return dag->nodes.count <= PW_TUNED(z3_incremental_nodes) &&
         count_adders(dag) <= PW_TUNED(z3_incremental_adders);
}

pw_z3_context *pw_z3_context_new(void) {
  pw_z3_context *z3 = pw_memory_new(1, sizeof *z3);
  open_context(z3);
  return z3;
}

pw_answer pw_z3_context_solve(pw_z3_context *z3, pw_terms *terms, const pw_z3_query *query,
                              pw_value *values) {
  if (!z3->context && !open_context(z3)) return PW_UNKNOWN;
  if (!translate(z3, terms, query)) {
    close_context(z3);
    return PW_UNKNOWN;
  }
  pw_answer answer = PW_UNKNOWN;
  bool was_cut_short = false;
  /* Z3's incremental core starts fastest. A query that it does not soon decide goes to a fresh
   * solver, whose preprocessing is far better at hard ones. */
  if (query->floats == PW_FLOATS_REAL || suits_incremental(query->dag)) {
    Z3_solver_push(z3->context, z3->incremental);
    answer = check(z3, z3->incremental, terms, query, values);
    Z3_solver_pop(z3->context, z3->incremental, 1);
    was_cut_short = answer == PW_UNKNOWN || Z3_get_error_code(z3->context) != Z3_OK;
  }
  if (answer == PW_UNKNOWN) {
    Z3_solver fresh = prepare(z3->context, Z3_mk_solver(z3->context), 0);
    answer = check(z3, fresh, terms, query, values);
    Z3_solver_dec_ref(z3->context, fresh);
  }
  /* Work that was cut short may leave the context in any state. */
  if (was_cut_short || answer == PW_UNKNOWN || z3->nodes > PW_TUNED(z3_context_nodes))
    close_context(z3);
  return answer;
}

const char *pw_z3_version(void) { return Z3_get_full_version(); }
