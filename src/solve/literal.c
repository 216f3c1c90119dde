#include "solve/literal.h"

#include "solve/general.h"
#include "solve/linear.h"
#include "solve/variable.h"

/* A condition with its negation taken off. Each `as_` function below is false if the literal does
 * not have its form, and otherwise stores it and sets the answer. */
typedef struct literal {
  pw_solver *solver;
  pw_term atom;
  pw_node node;
  bool holds;
  pw_answer answer;
} literal;

static bool settle(literal *fact, pw_answer answer) {
  fact->answer = answer;
  return true;
}

static bool settle_as(literal *fact, bool atom_is_true) {
  return settle(fact, atom_is_true == fact->holds ? PW_SAT : PW_UNSAT);
}

static pw_answer after_narrowing(pw_solver *solver, pw_vertex_id id, bool anything_left) {
  return anything_left ? pw_cascade_domain(solver, id) : PW_UNSAT;
}

/* Keeps the vertex inside first..last, or outside. */
static pw_answer confine(pw_solver *solver, pw_vertex_id id, pw_number first, pw_number last,
                         bool inside) {
  return after_narrowing(solver, id,
                         inside ? pw_domain_exclude(solver, id, INT64_MIN, first - 1) &&
                                      pw_domain_exclude(solver, id, last + 1, INT64_MAX)
                                : pw_domain_exclude(solver, id, first, last));
}

/* first + amount != second */
static pw_answer separate(pw_solver *solver, pw_vertex_id first, pw_vertex_id second,
                          int64_t amount) {
  const pw_vertex *a = pw_vertex_at(solver, first), *b = pw_vertex_at(solver, second);
  if (!amount && a->low == a->high && a->sort == b->sort)
    return confine(solver, second, a->low, a->low, false);
  if (!amount && b->low == b->high && a->sort == b->sort)
    return confine(solver, first, b->low, b->low, false);
  pw_edge strict;
  if (pw_distinct_as_edge(solver, first, second, amount, &strict))
    return pw_order_add(solver, strict.ends[0], strict.ends[1], strict.weight);
  pw_distinct_push(solver, first, second, pw_order_weight(solver, amount, false));
  return PW_SAT;
}

/* first + amount == second */
static pw_answer equate(pw_solver *solver, pw_vertex_id first, pw_vertex_id second,
                        int64_t amount) {
  pw_answer answer = pw_order_add(solver, first, second,
                                  amount ? pw_order_weight(solver, amount, false) : PW_WEIGHT_SAME);
  if (answer != PW_SAT) return answer;
  return pw_order_add(solver, second, first,
                      amount ? pw_order_weight(solver, -amount, false) : PW_WEIGHT_SAME);
}

/* Compares two vertices whose keys order as the literal's operands do. */
static pw_answer relate(const literal *fact, pw_vertex_id left, pw_vertex_id right) {
  pw_solver *solver = fact->solver;
  if (fact->node.op == PW_OP_EQUAL || fact->node.op == PW_OP_FLOAT_EQUAL)
    return fact->holds ? equate(solver, left, right, 0) : separate(solver, left, right, 0);
  bool strict = fact->holds != (fact->node.op == PW_OP_FLOAT_AT_MOST);
  return pw_order_add(solver, fact->holds ? left : right, fact->holds ? right : left,
                      strict ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO);
}

static bool is_variable(const literal *fact, unsigned side) {
  return pw_term_op(fact->solver->terms, fact->node.words[side]) == PW_OP_VARIABLE;
}

static bool is_constant(const literal *fact, unsigned side) {
  return pw_term_is_constant(fact->solver->terms, fact->node.words[side]);
}

static bool as_two_variables(literal *fact) {
  if (!is_variable(fact, 0) || !is_variable(fact, 1)) return false;
  pw_solver *solver = fact->solver;
  pw_vertex_id left = pw_vertex_of(solver, fact->node.words[0]);
  pw_vertex_id right = pw_vertex_of(solver, fact->node.words[1]);
  const pw_vertex *a = pw_vertex_at(solver, left), *b = pw_vertex_at(solver, right);
  if (a->sum || b->sum || a->exact || b->exact) return false;
  bool is_unsigned = fact->node.op != PW_OP_EQUAL ? fact->node.op == PW_OP_UNSIGNED_LESS
                     : pw_vertex_is_linked(a)     ? a->is_unsigned
                     : pw_vertex_is_linked(b)     ? b->is_unsigned
                                                  : a->is_unsigned || b->is_unsigned;
  if ((a->is_unsigned != is_unsigned && !pw_order_read_as(solver, left, is_unsigned)) ||
      (b->is_unsigned != is_unsigned && !pw_order_read_as(solver, right, is_unsigned)))
    return false;
  return settle(fact, relate(fact, left, right));
}

/* A bit-vector variable, perhaps plus a constant, against a constant. The patterns for which that
 * holds are one run, though it may wrap around. */
static bool as_run_of_patterns(literal *fact) {
  pw_solver *solver = fact->solver;
  bool on_left = is_constant(fact, 1);
  if (fact->node.from > 64 || (!on_left && !is_constant(fact, 0))) return false;
  pw_term variable = fact->node.words[!on_left];
  pw_node node = pw_term_node(solver->terms, variable);
  uint64_t addend = 0;
  if (node.op == PW_OP_ADD && pw_term_is_constant(solver->terms, node.words[1])) {
    addend = pw_term_bits(solver->terms, node.words[1]);
    variable = node.words[0];
  }
  if (pw_term_op(solver->terms, variable) != PW_OP_VARIABLE) return false;
  pw_vertex_id id = pw_vertex_of(solver, variable);
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (vertex->is_derived) return false;
  uint64_t mask = pw_vertex_mask(vertex),
           first = pw_term_bits(solver->terms, fact->node.words[on_left]);
  uint64_t after = first + 1;
  if (fact->node.op != PW_OP_EQUAL) {
    uint64_t least = fact->node.op == PW_OP_SIGNED_LESS ? (mask >> 1) + 1 : 0;
    after = on_left ? first : least;
    first = on_left ? least : first + 1;
    if (!((after - first) & mask)) return settle_as(fact, false);
    if (!addend && !pw_vertex_is_byte(vertex) && !pw_vertex_is_linked(vertex))
      pw_order_read_as(solver, id, !least);
  }
  uint64_t start = fact->holds ? after : first, end = fact->holds ? first : after;
  bool anything_left =
      pw_domain_exclude_patterns(solver, id, (start - addend) & mask, (end - start - 1) & mask);
  return settle(fact, after_narrowing(solver, id, anything_left));
}

static bool as_float_comparison(literal *fact) {
  pw_solver *solver = fact->solver;
  pw_op op = fact->node.op;
  int64_t nan = pw_float_nan(fact->node.from);
  if (op == PW_OP_FLOAT_IS_NAN)
    return is_variable(fact, 0) &&
           settle(fact, confine(solver, pw_vertex_of(solver, fact->node.words[0]), nan, nan,
                                fact->holds));
  bool on_left = is_variable(fact, 0);
  if (!is_variable(fact, !on_left)) return false;
  pw_vertex_id id = pw_vertex_of(solver, fact->node.words[!on_left]);
  if (is_constant(fact, on_left)) {
    int64_t key =
        pw_float_key(fact->node.from, pw_value_of(solver->terms, fact->node.words[on_left]));
    if (key == nan) return settle_as(fact, false);
    int strict = op == PW_OP_FLOAT_LESS;
    pw_number first = op == PW_OP_FLOAT_EQUAL ? key : on_left ? 1 - nan : key + strict;
    pw_number last = op == PW_OP_FLOAT_EQUAL ? key : on_left ? key - strict : nan - 1;
    return settle(fact, confine(solver, id, first, last, fact->holds));
  }
  if (!is_variable(fact, on_left)) return false;
  pw_vertex_id ends[2] = {id, pw_vertex_of(solver, fact->node.words[1])};
  for (unsigned end = 0; end < 2; end++) {
    if (pw_vertex_at(solver, ends[end])->high < nan) continue;
    if (!fact->holds) return false;
    pw_answer answer = confine(solver, ends[end], nan, nan, false);
    if (answer != PW_SAT) return settle(fact, answer);
  }
  return settle(fact, relate(fact, ends[0], ends[1]));
}

static bool as_fixed(literal *fact, pw_term variable) {
  return pw_variable_is_fixed(fact->solver, variable) &&
         settle_as(fact, pw_model_evaluate(fact->solver, fact->atom).bits);
}

static bool as_byte_set(literal *fact, pw_term variable) {
  pw_byte_set allowed;
  pw_vertex_id id = pw_bytes_solve(fact->solver, fact->atom, variable, &allowed);
  if (!id || pw_vertex_at(fact->solver, id)->is_derived) return false;
  for (unsigned i = 0; i < 4 && !fact->holds; i++) allowed.words[i] = ~allowed.words[i];
  return settle(fact,
                after_narrowing(fact->solver, id, pw_domain_intersect(fact->solver, id, &allowed)));
}

static bool as_one_variable(literal *fact) {
  pw_term variable = pw_variable_of(fact->solver, fact->atom);
  return as_fixed(fact, variable) || as_byte_set(fact, variable);
}

static bool is_moderate(pw_number number) {
  return number >= -PW_INTEGER_CONSTANTS && number <= PW_INTEGER_CONSTANTS;
}

static bool has_integer(const pw_solver *solver, const pw_linear *form) {
  return pw_vertex_at(solver, form->plus)->sort == PW_SORT_INTEGER ||
         pw_vertex_at(solver, form->minus)->sort == PW_SORT_INTEGER;
}

static pw_linear negated(const pw_linear *form) {
  return (pw_linear){form->minus, form->plus, -form->offset, -form->high, -form->low};
}

/* form <= most */
static bool as_upper_bound(literal *fact, pw_linear form, pw_number most) {
  pw_solver *solver = fact->solver;
  if (form.high <= most || form.low > most)
    return settle(fact, form.low > most ? PW_UNSAT : PW_SAT);
  pw_number amount = form.offset - most;
  if (has_integer(solver, &form) && !is_moderate(amount)) return false;
  if (!form.minus) return settle(fact, confine(solver, form.plus, INT64_MIN, -amount, true));
  if (!form.plus) return settle(fact, confine(solver, form.minus, amount, INT64_MAX, true));
  if (amount < INT64_MIN || amount > INT64_MAX) return false;
  return settle(fact, pw_order_add(solver, form.plus, form.minus,
                                   pw_order_weight(solver, (int64_t)amount, false)));
}

/* form == 0 */
static bool as_equation(literal *fact, const pw_linear *form) {
  pw_solver *solver = fact->solver;
  if (form->low > 0 || form->high < 0) return settle_as(fact, false);
  if (form->low == form->high) return settle_as(fact, true);
  bool is_pair = form->plus && form->minus;
  if (!is_moderate(form->offset) && (is_pair || has_integer(solver, form))) return false;
  if (!is_pair) {
    pw_number key = form->plus ? -form->offset : form->offset;
    return settle(fact, confine(solver, form->plus | form->minus, key, key, fact->holds));
  }
  int64_t amount = (int64_t)form->offset;
  return settle(fact, fact->holds ? equate(solver, form->plus, form->minus, amount)
                                  : separate(solver, form->plus, form->minus, amount));
}

static bool as_linear(literal *fact, bool makes_sums) {
  pw_solver *solver = fact->solver;
  pw_term left = fact->node.words[0], right = fact->node.words[1];
  pw_reading how = {fact->node.op == PW_OP_UNSIGNED_LESS, makes_sums};
  pw_linear form;
  if (fact->node.op == PW_OP_EQUAL)
    return (pw_linear_difference(solver, left, right, how, &form) ||
            pw_linear_difference(solver, left, right, (pw_reading){true, makes_sums}, &form)) &&
           as_equation(fact, &form);
  return pw_linear_difference(solver, left, right, how, &form) &&
         (fact->holds ? as_upper_bound(fact, form, -1) : as_upper_bound(fact, negated(&form), 0));
}

/* That a difference fits is two bounds on it. */
static bool as_fitting_difference(literal *fact, const pw_linear *form) {
  pw_number most = (pw_number)(pw_sort_mask(fact->node.from) >> 1);
  return as_upper_bound(fact, *form, most) &&
         (fact->answer != PW_SAT || as_upper_bound(fact, negated(form), most + 1));
}

static bool as_overflow_check(literal *fact, bool makes_sums) {
  pw_solver *solver = fact->solver;
  pw_term left = fact->node.words[0], right = fact->node.words[1];
  if (!fact->holds || fact->node.from > 64 || fact->node.op == PW_OP_MULTIPLY_FITS) return false;
  pw_reading how = {false, makes_sums};
  pw_linear form;
  if (fact->node.op == PW_OP_SUBTRACT_FITS)
    return pw_linear_difference(solver, left, right, how, &form) &&
           as_fitting_difference(fact, &form);
  if (!is_constant(fact, 1))
    return makes_sums &&
           pw_linear_assume_sum(solver, pw_term_binary(solver->terms, PW_OP_ADD, left, right)) &&
           settle(fact, PW_SAT);
  pw_term zero = pw_term_constant(solver->terms, fact->node.from, 0);
  if (!pw_linear_difference(solver, left, zero, how, &form)) return false;
  int64_t addend = pw_bits_signed(pw_term_bits(solver->terms, right), fact->node.from);
  form.offset += addend;
  form.low += addend;
  form.high += addend;
  return as_fitting_difference(fact, &form);
}

static bool as_consequence(literal *fact) {
  pw_solver *solver = fact->solver;
  if (pw_state_slot(solver, fact->atom)) return settle_as(fact, true);
  if (solver->generals.count > 1 && pw_state_slot(solver, pw_term_not(solver->terms, fact->atom)))
    return settle_as(fact, false);
  pw_range range = pw_range_of(solver, fact->atom);
  return range.low == range.high && settle_as(fact, range.low);
}

static bool compares_numbers(const pw_node *node) {
  return node->op >= PW_OP_EQUAL && node->op <= PW_OP_UNSIGNED_LESS && node->from != PW_SORT_BOOL &&
         (node->from <= 64 || node->from == PW_SORT_INTEGER);
}

static bool checks_overflow(const pw_node *node) {
  return node->op >= PW_OP_ADD_FITS && node->op <= PW_OP_MULTIPLY_FITS;
}

/* Tries the forms that need no new vertex for a sum. */
static bool as_simple(literal *fact) {
  const pw_node *node = &fact->node;
  if (compares_numbers(node))
    return as_two_variables(fact) || as_run_of_patterns(fact) || as_one_variable(fact) ||
           as_linear(fact, false) || as_consequence(fact);
  if (node->op == PW_OP_CONSTANT) return settle_as(fact, fact->atom == PW_TRUE);
  if ((node->op == PW_OP_FLOAT_IS_NAN || node->op >= PW_OP_FLOAT_EQUAL) &&
      as_float_comparison(fact))
    return true;
  return as_one_variable(fact) || as_consequence(fact) ||
         (checks_overflow(node) && as_overflow_check(fact, false));
}

/* Sums tie up their variables, so they are made only if that stores the literal, and not for a
 * disequality, which is easily met without. */
static bool as_sum(literal *fact) {
  if (fact->node.op == PW_OP_EQUAL && !fact->holds) return false;
  pw_solver *solver = fact->solver;
  pw_frame frame = pw_state_frame(solver);
  size_t moves = solver->moves.count;
  if (compares_numbers(&fact->node) ? as_linear(fact, true)
                                    : checks_overflow(&fact->node) && as_overflow_check(fact, true))
    return true;
  pw_vertex_take_back(solver, moves);
  pw_state_restore(solver, &frame);
  return false;
}

static literal take_apart(pw_solver *solver, pw_term condition) {
  literal fact = {solver, condition, pw_term_node(solver->terms, condition), true, PW_SAT};
  if (fact.node.op == PW_OP_NOT) {
    fact.atom = fact.node.words[0];
    fact.node = pw_term_node(solver->terms, fact.atom);
    fact.holds = false;
  }
  return fact;
}

pw_answer pw_literal_store(pw_solver *solver, pw_term constraint, bool postpones) {
  /* A conjunction that shares its parts may have far more of them than there are terms. */
  int64_t splits = pw_terms_peek(solver->terms)->limit;
  solver->conjuncts.count = 0;
  for (;;) {
    literal fact = take_apart(solver, constraint);
    if (fact.node.op == (fact.holds ? PW_OP_AND : PW_OP_OR) && --splits > 0) {
      for (unsigned i = 2; i > 0; i--) {
        pw_term part = fact.node.words[i - 1];
        PW_PUSH(solver->conjuncts, fact.holds ? part : pw_term_not(solver->terms, part));
      }
    } else if (!as_simple(&fact)) {
      if (postpones)
        PW_PUSH(solver->postponed, constraint);
      else if (!as_sum(&fact))
        pw_general_push(solver, constraint);
    }
    if (fact.answer != PW_SAT || !solver->conjuncts.count) return fact.answer;
    constraint = PW_POP(solver->conjuncts);
  }
}

bool pw_literal_is_implied(pw_solver *solver, pw_term condition) {
  literal fact = take_apart(solver, condition);
  pw_term variable = pw_variable_of(solver, condition);
  if (as_fixed(&fact, variable)) return fact.answer == PW_SAT;
  pw_byte_set allowed;
  pw_vertex_id id = pw_bytes_solve(solver, condition, variable, &allowed);
  if (!id) return as_consequence(&fact) && fact.answer == PW_SAT;
  pw_byte_set domain = pw_domain_set(solver, pw_vertex_at(solver, id));
  uint64_t outside = 0;
  for (unsigned i = 0; i < 4; i++) outside |= domain.words[i] & ~allowed.words[i];
  return !outside;
}
