#include "solve/constraint/internalize.h"

#include "base/tunables.h"
#include "solve/constraint/affine.h"
#include "solve/core/general.h"
#include "solve/difference/difference.h"
#include "solve/difference/disequality.h"
#include "solve/difference/repair.h"
#include "solve/difference/signedness.h"
#include "solve/domain/bytes.h"
#include "solve/domain/interval.h"
#include "solve/domain/support.h"

/* An atom, and whether it holds or is negated. Each `as_` function below is false if the literal
 * does not have its form, and otherwise stores it and sets the answer. */
typedef struct literal {
  pw_store *store;
  pw_term atom;
  pw_node node;
  bool holds;
  pw_answer answer;
} literal;

static bool conclude(literal *self, pw_answer answer) {
  self->answer = answer;
  return true;
}

/* For an atom whose truth is already known. */
static bool conclude_as(literal *self, bool atom_is_true) {
  return conclude(self, atom_is_true == self->holds ? PW_SAT : PW_UNSAT);
}

static pw_answer after_narrowing(pw_store *store, pw_vertex_id id, bool anything_left) {
  return anything_left ? pw_repair_domain(store, id) : PW_UNSAT;
}

/* Restricts the vertex to the keys first..last, or to those outside them. */
static pw_answer restrict_keys(pw_store *store, pw_vertex_id id, pw_wide_key first,
                               pw_wide_key last, bool inside) {
  return after_narrowing(store, id,
                         inside ? pw_domain_exclude(store, id, INT64_MIN, first - 1) &&
                                      pw_domain_exclude(store, id, last + 1, INT64_MAX)
                                : pw_domain_exclude(store, id, first, last));
}

/* first + amount != second */
static pw_answer add_disequality(pw_store *store, pw_vertex_id first, pw_vertex_id second,
                                 int64_t amount) {
  const pw_vertex *a = pw_store_vertex(store, first), *b = pw_store_vertex(store, second);
  if (!amount && a->low == a->high && a->sort == b->sort)
    return restrict_keys(store, second, a->low, a->low, false);
  if (!amount && b->low == b->high && a->sort == b->sort)
    return restrict_keys(store, first, b->low, b->low, false);
  pw_arc strict;
  if (pw_disequality_as_arc(store, first, second, amount, &strict))
    return pw_difference_add(store, strict.ends[0], strict.ends[1], strict.weight);
  pw_graph_push_disequality(store, first, second, pw_graph_weight(store, amount, false));
  return PW_SAT;
}

/* first + amount == second */
static pw_answer add_equation(pw_store *store, pw_vertex_id first, pw_vertex_id second,
                              int64_t amount) {
  pw_answer answer = pw_difference_add(
      store, first, second, amount ? pw_graph_weight(store, amount, false) : PW_WEIGHT_SAME);
  if (answer != PW_SAT) return answer;
  return pw_difference_add(store, second, first,
                           amount ? pw_graph_weight(store, -amount, false) : PW_WEIGHT_SAME);
}

/* Compares two vertices whose keys order as the literal's operands do. */
static pw_answer add_comparison(const literal *self, pw_vertex_id left, pw_vertex_id right) {
  pw_store *store = self->store;
  if (self->node.op == PW_OP_EQUAL || self->node.op == PW_OP_FLOAT_EQUAL)
    return self->holds ? add_equation(store, left, right, 0)
                       : add_disequality(store, left, right, 0);
  bool strict = self->holds != (self->node.op == PW_OP_FLOAT_AT_MOST);
  return pw_difference_add(store, self->holds ? left : right, self->holds ? right : left,
                           strict ? PW_WEIGHT_ONE : PW_WEIGHT_ZERO);
}

static bool is_variable(const literal *self, unsigned side) {
  return pw_term_op(self->store->terms, self->node.words[side]) == PW_OP_VARIABLE;
}

static bool is_constant(const literal *self, unsigned side) {
  return pw_term_is_constant(self->store->terms, self->node.words[side]);
}

static bool as_two_variables(literal *self) {
  if (!is_variable(self, 0) || !is_variable(self, 1)) return false;
  pw_store *store = self->store;
  pw_vertex_id left = pw_model_vertex_of(store, self->node.words[0]);
  pw_vertex_id right = pw_model_vertex_of(store, self->node.words[1]);
  const pw_vertex *a = pw_store_vertex(store, left), *b = pw_store_vertex(store, right);
  if (a->sum || b->sum || a->exact || b->exact) return false;
  bool is_unsigned = self->node.op != PW_OP_EQUAL ? self->node.op == PW_OP_UNSIGNED_LESS
                     : pw_vertex_is_linked(a)     ? a->is_unsigned
                     : pw_vertex_is_linked(b)     ? b->is_unsigned
                                                  : a->is_unsigned || b->is_unsigned;
  if ((a->is_unsigned != is_unsigned && !pw_signedness_set(store, left, is_unsigned)) ||
      (b->is_unsigned != is_unsigned && !pw_signedness_set(store, right, is_unsigned)))
    return false;
  return conclude(self, add_comparison(self, left, right));
}

/* A bit-vector variable, perhaps plus a constant, against a constant. The patterns for which that
 * holds are one run, though it may wrap around. */
static bool as_run_of_patterns(literal *self) {
  pw_store *store = self->store;
  bool on_left = is_constant(self, 1);
  if (self->node.from > 64 || (!on_left && !is_constant(self, 0))) return false;
  pw_term variable = self->node.words[!on_left];
  pw_node node = pw_term_node(store->terms, variable);
  uint64_t addend = 0;
  if (node.op == PW_OP_ADD && pw_term_is_constant(store->terms, node.words[1])) {
    addend = pw_term_bits(store->terms, node.words[1]);
    variable = node.words[0];
  }
  if (pw_term_op(store->terms, variable) != PW_OP_VARIABLE) return false;
  pw_vertex_id id = pw_model_vertex_of(store, variable);
  const pw_vertex *vertex = pw_store_vertex(store, id);
  if (vertex->is_derived) return false;
  uint64_t mask = pw_vertex_mask(vertex),
           first = pw_term_bits(store->terms, self->node.words[on_left]);
  uint64_t after = first + 1;
  if (self->node.op != PW_OP_EQUAL) {
    uint64_t least = self->node.op == PW_OP_SIGNED_LESS ? (mask >> 1) + 1 : 0;
    after = on_left ? first : least;
    first = on_left ? least : first + 1;
    if (!((after - first) & mask)) return conclude_as(self, false);
    if (!addend && !pw_vertex_is_byte(vertex) && !pw_vertex_is_linked(vertex))
      pw_signedness_set(store, id, !least);
  }
  uint64_t start = self->holds ? after : first, end = self->holds ? first : after;
  pw_hole hole = {(start - addend) & mask, (end - start - 1) & mask, 0};
  bool anything_left = pw_domain_exclude_patterns(store, id, hole.start, hole.span);
  /* The model avoids the older holes, which may be thousands. */
  if (anything_left && !pw_hole_covers(vertex, &hole, vertex->key)) return conclude(self, PW_SAT);
  return conclude(self, after_narrowing(store, id, anything_left));
}

static bool as_float_comparison(literal *self) {
  pw_store *store = self->store;
  pw_op op = self->node.op;
  int64_t nan = pw_key_of_nan(self->node.from);
  if (op == PW_OP_FLOAT_IS_NAN)
    return is_variable(self, 0) &&
           conclude(self, restrict_keys(store, pw_model_vertex_of(store, self->node.words[0]), nan,
                                        nan, self->holds));
  bool on_left = is_variable(self, 0);
  if (!is_variable(self, !on_left)) return false;
  pw_vertex_id id = pw_model_vertex_of(store, self->node.words[!on_left]);
  if (is_constant(self, on_left)) {
    int64_t key =
        pw_key_from_float(self->node.from, pw_value_of(store->terms, self->node.words[on_left]));
    if (key == nan) return conclude_as(self, false);
    int strict = op == PW_OP_FLOAT_LESS;
    pw_wide_key first = op == PW_OP_FLOAT_EQUAL ? key : on_left ? 1 - nan : key + strict;
    pw_wide_key last = op == PW_OP_FLOAT_EQUAL ? key : on_left ? key - strict : nan - 1;
    return conclude(self, restrict_keys(store, id, first, last, self->holds));
  }
  if (!is_variable(self, on_left)) return false;
  pw_vertex_id ends[2] = {id, pw_model_vertex_of(store, self->node.words[1])};
  for (unsigned end = 0; end < 2; end++) {
    if (pw_store_vertex(store, ends[end])->high < nan) continue;
    if (!self->holds) return false;
    pw_answer answer = restrict_keys(store, ends[end], nan, nan, false);
    if (answer != PW_SAT) return conclude(self, answer);
  }
  return conclude(self, add_comparison(self, ends[0], ends[1]));
}

/* A condition whose only variable has one value left. */
static bool as_fixed(literal *self, pw_term variable) {
  return pw_domain_is_fixed(self->store, variable) &&
         conclude_as(self, pw_model_evaluate(self->store, self->atom).bits);
}

static bool as_byte_set(literal *self, pw_term variable) {
  pw_byte_set allowed;
  pw_vertex_id id = pw_bytes_solve(self->store, self->atom, variable, &allowed);
  if (!id || pw_store_vertex(self->store, id)->is_derived) return false;
  for (unsigned i = 0; i < 4 && !self->holds; i++) allowed.words[i] = ~allowed.words[i];
  return conclude(self,
                  after_narrowing(self->store, id, pw_domain_intersect(self->store, id, &allowed)));
}

static bool as_one_variable(literal *self) {
  pw_term variable = pw_support_single(self->store, self->atom);
  return as_fixed(self, variable) || as_byte_set(self, variable);
}

/* Whether the number may be a bound or a weight on unbounded integers. */
static bool is_moderate(pw_wide_key number) {
  return number >= -PW_INTEGER_CONSTANTS && number <= PW_INTEGER_CONSTANTS;
}

static bool has_integer(const pw_store *store, const pw_linear *form) {
  return pw_store_vertex(store, form->plus)->sort == PW_SORT_INTEGER ||
         pw_store_vertex(store, form->minus)->sort == PW_SORT_INTEGER;
}

static pw_linear negated(const pw_linear *form) {
  return (pw_linear){form->minus, form->plus, -form->offset, -form->high, -form->low};
}

/* form <= most */
static bool as_upper_bound(literal *self, pw_linear form, pw_wide_key most) {
  pw_store *store = self->store;
  if (form.high <= most || form.low > most)
    return conclude(self, form.low > most ? PW_UNSAT : PW_SAT);
  pw_wide_key amount = form.offset - most;
  if (has_integer(store, &form) && !is_moderate(amount)) return false;
  if (!form.minus) return conclude(self, restrict_keys(store, form.plus, INT64_MIN, -amount, true));
  if (!form.plus) return conclude(self, restrict_keys(store, form.minus, amount, INT64_MAX, true));
  if (amount < INT64_MIN || amount > INT64_MAX) return false;
  return conclude(self, pw_difference_add(store, form.plus, form.minus,
                                          pw_graph_weight(store, (int64_t)amount, false)));
}

/* form == 0 */
static bool as_equation(literal *self, const pw_linear *form) {
  pw_store *store = self->store;
  if (form->low > 0 || form->high < 0) return conclude_as(self, false);
  if (form->low == form->high) return conclude_as(self, true);
  bool is_pair = form->plus && form->minus;
  if (!is_moderate(form->offset) && (is_pair || has_integer(store, form))) return false;
  if (!is_pair) {
    pw_wide_key key = form->plus ? -form->offset : form->offset;
    return conclude(self, restrict_keys(store, form->plus | form->minus, key, key, self->holds));
  }
  int64_t amount = (int64_t)form->offset;
  return conclude(self, self->holds ? add_equation(store, form->plus, form->minus, amount)
                                    : add_disequality(store, form->plus, form->minus, amount));
}

static bool as_form(literal *self, const pw_linear *form) {
  if (self->node.op == PW_OP_EQUAL) return as_equation(self, form);
  return self->holds ? as_upper_bound(self, *form, -1) : as_upper_bound(self, negated(form), 0);
}

static bool as_linear(literal *self, bool makes_sums) {
  pw_store *store = self->store;
  pw_term left = self->node.words[0], right = self->node.words[1];
  pw_linear_options how = {self->node.op == PW_OP_UNSIGNED_LESS, makes_sums};
  pw_linear form;
  return (pw_linear_difference(store, left, right, how, &form) ||
          (self->node.op == PW_OP_EQUAL &&
           pw_linear_difference(store, left, right, (pw_linear_options){true, makes_sums},
                                &form))) &&
         as_form(self, &form);
}

static bool as_affine(literal *self) {
  pw_linear form;
  return pw_affine_compare(self->store, &self->node, &form) && as_form(self, &form);
}

static bool as_fitting_key(literal *self) {
  pw_key_range range;
  return self->holds && pw_affine_fitting_keys(self->store, &self->node, &range) &&
         conclude(self, restrict_keys(self->store, range.vertex, range.first, range.last, true));
}

/* A difference does not overflow if it lies between two bounds. */
static bool as_fitting_difference(literal *self, const pw_linear *form) {
  pw_wide_key most = (pw_wide_key)(pw_sort_mask(self->node.from) >> 1);
  return as_upper_bound(self, *form, most) &&
         (self->answer != PW_SAT || as_upper_bound(self, negated(form), most + 1));
}

static bool as_overflow_check(literal *self, bool makes_sums) {
  pw_store *store = self->store;
  pw_term left = self->node.words[0], right = self->node.words[1];
  if (!self->holds || self->node.from > 64 || self->node.op == PW_OP_MULTIPLY_FITS) return false;
  pw_linear_options how = {false, makes_sums};
  pw_linear form;
  if (self->node.op == PW_OP_SUBTRACT_FITS)
    return pw_linear_difference(store, left, right, how, &form) &&
           as_fitting_difference(self, &form);
  if (!is_constant(self, 1))
    return makes_sums &&
           pw_linear_assume_sum(store, pw_term_binary(store->terms, PW_OP_ADD, left, right)) &&
           conclude(self, PW_SAT);
  pw_term zero = pw_term_constant(store->terms, self->node.from, 0);
  if (!pw_linear_difference(store, left, zero, how, &form)) return false;
  int64_t addend = pw_bits_signed(pw_term_bits(store->terms, right), self->node.from);
  form.offset += addend;
  form.low += addend;
  form.high += addend;
  return as_fitting_difference(self, &form);
}

/* An atom that is already stored, with either sign, or that interval propagation decides. */
static bool as_consequence(literal *self) {
  pw_store *store = self->store;
  if (pw_store_slot(store, self->atom)) return conclude_as(self, true);
  if (store->generals.constraints.count > 1 &&
      pw_store_slot(store, pw_term_not(store->terms, self->atom)))
    return conclude_as(self, false);
  pw_interval range = pw_interval_of(store, self->atom);
  return range.low == range.high && conclude_as(self, range.low);
}

static bool compares_numbers(const pw_node *node) {
  return node->op >= PW_OP_EQUAL && node->op <= PW_OP_UNSIGNED_LESS && node->from != PW_SORT_BOOL &&
         (node->from <= 64 || node->from == PW_SORT_INTEGER);
}

static bool checks_overflow(const pw_node *node) {
  return node->op >= PW_OP_ADD_FITS && node->op <= PW_OP_MULTIPLY_FITS;
}

/* Tries the forms that need no new vertex for a sum. */
static bool as_simple(literal *self) {
  const pw_node *node = &self->node;
  if (compares_numbers(node))
    return as_two_variables(self) || as_run_of_patterns(self) || as_one_variable(self) ||
           as_linear(self, false) || as_affine(self) || as_consequence(self);
  if (node->op == PW_OP_CONSTANT) return conclude_as(self, self->atom == PW_TRUE);
  if ((node->op == PW_OP_FLOAT_IS_NAN || node->op >= PW_OP_FLOAT_EQUAL) &&
      as_float_comparison(self))
    return true;
  return as_one_variable(self) || as_consequence(self) ||
         (checks_overflow(node) && (as_overflow_check(self, false) || as_fitting_key(self)));
}

/* Making a sum a vertex keeps its part out of later arcs. So the sum stays only if the literal is
 * then stored, and none is made for a disequality, which local search meets easily. */
static bool as_sum(literal *self) {
  if (!PW_TUNED(linear_sums) || (self->node.op == PW_OP_EQUAL && !self->holds)) return false;
  pw_store *store = self->store;
  pw_store_scope scope = pw_store_take_scope(store);
  size_t moves = store->model.moves.count;
  if (compares_numbers(&self->node) ? as_linear(self, true)
                                    : checks_overflow(&self->node) && as_overflow_check(self, true))
    return true;
  pw_model_undo(store, moves);
  pw_store_restore(store, &scope);
  return false;
}

static literal literal_of(pw_store *store, pw_term condition) {
  literal self = {store, condition, pw_term_node(store->terms, condition), true, PW_SAT};
  if (self.node.op == PW_OP_NOT) {
    self.atom = self.node.words[0];
    self.node = pw_term_node(store->terms, self.atom);
    self.holds = false;
  }
  return self;
}

pw_answer pw_internalize_constraint(pw_store *store, pw_term constraint, pw_term_list *postponed) {
  /* Shared subterms could give exponentially many conjuncts, so the splits are capped. */
  int64_t splits = pw_terms_peek(store->terms)->limit;
  store->scratch.conjuncts.count = 0;
  for (;;) {
    literal self = literal_of(store, constraint);
    if (self.node.op == (self.holds ? PW_OP_AND : PW_OP_OR) && --splits > 0) {
      for (unsigned i = 2; i > 0; i--) {
        pw_term part = self.node.words[i - 1];
        PW_PUSH(store->scratch.conjuncts, self.holds ? part : pw_term_not(store->terms, part));
      }
    } else if (!as_simple(&self)) {
      if (postponed)
        PW_PUSH(*postponed, constraint);
      else if (!as_sum(&self))
        pw_general_push(store, constraint);
    }
    if (self.answer != PW_SAT || !store->scratch.conjuncts.count) return self.answer;
    constraint = PW_POP(store->scratch.conjuncts);
  }
}

bool pw_internalize_comparison(pw_store *store, const pw_node *comparison, bool holds,
                               bool makes_sums, pw_answer *answer) {
  literal self = {store, PW_NO_TERM, *comparison, holds, PW_SAT};
  bool is_stored =
      compares_numbers(comparison) && comparison->words[0] != comparison->words[1] &&
      (as_two_variables(&self) || as_run_of_patterns(&self) || (makes_sums && as_sum(&self)));
  *answer = self.answer;
  return is_stored;
}

bool pw_internalize_is_implied(pw_store *store, pw_term condition) {
  literal self = literal_of(store, condition);
  pw_term variable = pw_support_single(store, condition);
  if (as_fixed(&self, variable)) return self.answer == PW_SAT;
  pw_byte_set allowed;
  pw_vertex_id id = pw_bytes_solve(store, condition, variable, &allowed);
  if (!id) return as_consequence(&self) && self.answer == PW_SAT;
  pw_byte_set domain = pw_domain_set(store, pw_store_vertex(store, id));
  uint64_t outside = 0;
  for (unsigned i = 0; i < 4; i++) outside |= domain.words[i] & ~allowed.words[i];
  return !outside;
}
