#include "solve/linear.h"

enum { MAX_DEPTH = 6, EDGES_SEARCHED = 256 };

/* Farther than any sum of an integer's real bounds. */
#define ENDLESS ((pw_number)1 << 100)

static bool read_term(pw_solver *solver, pw_term term, pw_reading how, unsigned depth,
                      pw_linear *form);

static pw_linear of_vertex(const pw_solver *solver, pw_vertex_id id) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  pw_number bias = pw_vertex_bias(vertex);
  pw_linear form = {id, 0, bias, vertex->low + bias, vertex->high + bias};
  if (vertex->sort == PW_SORT_INTEGER && vertex->low == INT64_MIN) form.low = -ENDLESS;
  if (vertex->sort == PW_SORT_INTEGER && vertex->high == INT64_MAX) form.high = ENDLESS;
  if (vertex->is_derived) {
    const pw_sum *sum = &solver->sums.items[vertex->sum];
    form.plus = sum->total;
    form.minus = sum->base;
    form.offset -= sum->offset;
  }
  return form;
}

static bool read_vertex(pw_solver *solver, pw_vertex_id id, bool is_unsigned, pw_linear *form) {
  const pw_vertex *vertex = pw_vertex_at(solver, id);
  if (pw_vertex_is_large(vertex)) return false;
  if (vertex->is_unsigned != is_unsigned && !pw_order_read_as(solver, id, is_unsigned)) {
    *form = of_vertex(solver, id);
    return form->low >= 0 && form->high <= (pw_number)(pw_sort_mask(vertex->sort) >> 1);
  }
  *form = of_vertex(solver, id);
  return true;
}

static bool read_constant(const pw_node *node, bool is_unsigned, pw_linear *form) {
  pw_value value = pw_node_value(node);
  pw_number number = is_unsigned && node->sort <= 64
                         ? (pw_number)value.bits
                         : pw_bits_signed(value.bits, PW_MIN(node->sort, 64U));
  *form = (pw_linear){0, 0, number, number, number};
  return !value.high;
}

/* The numbers that a term of this sort can be. */
static pw_linear extent(pw_sort sort, bool is_unsigned) {
  if (sort == PW_SORT_INTEGER) return (pw_linear){.low = -ENDLESS * 1024, .high = ENDLESS * 1024};
  pw_number size = (pw_number)1 << sort, low = is_unsigned ? 0 : -size / 2;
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

static size_t count_changes(const pw_solver *solver) {
  return solver->domains.count + solver->sums.count;
}

/* Reading the second term may change how a vertex of the first is read, or derive it from a sum. */
static bool read_pair(pw_solver *solver, const pw_term *sides, pw_reading how, unsigned depth,
                      pw_linear *forms) {
  if (!read_term(solver, sides[0], how, depth, &forms[0])) return false;
  size_t changes = count_changes(solver);
  if (!read_term(solver, sides[1], how, depth, &forms[1])) return false;
  if (changes == count_changes(solver)) return true;
  changes = count_changes(solver);
  return read_term(solver, sides[0], how, depth, &forms[0]) && changes == count_changes(solver);
}

/* Whether nothing but its own bounds constrains the variable. */
static bool is_free(const pw_solver *solver, const pw_linear *form) {
  const pw_vertex *vertex = pw_vertex_at(solver, form->plus);
  return form->plus && !form->minus && !vertex->sum && !vertex->watches &&
         !pw_vertex_is_linked(vertex) && pw_domain_is_interval(solver, vertex);
}

static bool is_weight(pw_number amount) { return amount >= INT64_MIN && amount <= INT64_MAX; }

static bool make_sum(pw_solver *solver, pw_term term, pw_reading how, unsigned depth,
                     bool assumed) {
  pw_node node = pw_term_node(solver->terms, term);
  pw_linear forms[2];
  if (!read_pair(solver, node.words, how, depth, forms)) return false;
  unsigned side = is_free(solver, &forms[1]);
  pw_linear part = forms[side], base = forms[!side], limits = extent(node.sort, how.is_unsigned);
  if (!is_free(solver, &part) || !base.plus || base.minus || base.plus == part.plus) return false;
  if (node.sort == PW_SORT_INTEGER)
    limits = (pw_linear){.low = -PW_INTEGER_CONSTANTS, .high = PW_INTEGER_CONSTANTS};
  pw_linear total = {.low = base.low + part.low, .high = base.high + part.high};
  if (!assumed && !within(&total, limits)) return false;

  const pw_vertex *derived = pw_vertex_at(solver, part.plus);
  pw_number bias = how.is_unsigned && node.sort == 64 ? (pw_number)1 << 63 : 0;
  pw_number offset = base.offset + part.offset - bias;
  pw_number least = derived->low + offset, most = derived->high + offset;
  pw_number low = PW_MAX(total.low, limits.low) - bias,
            high = PW_MIN(total.high, limits.high) - bias;
  pw_number key =
      solver->deferring ? low : pw_vertex_at(solver, base.plus)->key + offset + derived->key;
  if (!is_weight(least) || !is_weight(-most) || key < low || key > high) return false;

  pw_vertex_id id = pw_vertex_add(solver, term);
  pw_vertex *vertex = pw_vertex_at(solver, id);
  vertex->is_unsigned = how.is_unsigned && node.sort <= 64;
  vertex->key = (int64_t)key;
  vertex->low = (int64_t)low;
  vertex->high = (int64_t)high;
  vertex->sum = pw_vertex_at(solver, part.plus)->sum = (uint32_t)solver->sums.count;
  pw_vertex_at(solver, part.plus)->is_derived = true;
  PW_PUSH(solver->sums, (pw_sum){offset, id, base.plus, part.plus, assumed});
  pw_order_push(solver, base.plus, id, pw_order_weight(solver, (int64_t)least, true));
  pw_order_push(solver, id, base.plus, pw_order_weight(solver, (int64_t)-most, true));
  return true;
}

static bool is_new_sum(const pw_solver *solver, pw_term term) {
  return pw_term_op(solver->terms, term) == PW_OP_ADD && !pw_state_slot(solver, term);
}

/* Makes vertices of a chain of sums of any length, innermost first. */
static bool make_sums(pw_solver *solver, pw_term term, pw_reading how, unsigned depth) {
  size_t floor = solver->spine.count;
  while (is_new_sum(solver, term)) {
    pw_node node = pw_term_node(solver->terms, term);
    if (!pw_term_is_constant(solver->terms, node.words[1])) PW_PUSH(solver->spine, term);
    term = node.words[!is_new_sum(solver, node.words[0])];
  }
  bool made = true;
  while (made && solver->spine.count > floor) {
    term = PW_POP(solver->spine);
    made = make_sum(solver, term, how, depth, false);
  }
  solver->spine.count = floor;
  return made;
}

static bool read_sum(pw_solver *solver, pw_term term, pw_reading how, unsigned depth,
                     pw_linear *form) {
  pw_node node = pw_term_node(solver->terms, term),
          right = pw_term_node(solver->terms, node.words[1]);
  if (right.op != PW_OP_CONSTANT) {
    if (!pw_state_slot(solver, term) && !(how.makes_sums && make_sums(solver, term, how, depth)))
      return false;
    return read_vertex(solver, pw_state_slot(solver, term), how.is_unsigned, form);
  }
  /* Even in unsigned arithmetic, adding a huge constant is subtracting a small one. */
  pw_linear addend;
  if (!read_constant(&right, false, &addend) || !read_term(solver, node.words[0], how, depth, form))
    return false;
  form->offset += addend.offset;
  form->low += addend.offset;
  form->high += addend.offset;
  return within(form, extent(node.sort, how.is_unsigned));
}

static bool read_difference(pw_solver *solver, const pw_node *node, pw_reading how, unsigned depth,
                            pw_linear *form) {
  pw_linear forms[2], limits = extent(node->sort, how.is_unsigned);
  if (!read_pair(solver, node->words, how, depth, forms) || !subtract(forms[0], forms[1], form))
    return false;
  if (form->low < limits.low &&
      pw_order_states(solver, form->minus, form->plus, limits.low - form->offset, EDGES_SEARCHED))
    form->low = limits.low;
  if (form->high > limits.high &&
      pw_order_states(solver, form->plus, form->minus, form->offset - limits.high, EDGES_SEARCHED))
    form->high = limits.high;
  return within(form, limits);
}

static bool read_term(pw_solver *solver, pw_term term, pw_reading how, unsigned depth,
                      pw_linear *form) {
  pw_node node = pw_term_node(solver->terms, term);
  if (depth++ > MAX_DEPTH || node.sort == PW_SORT_BOOL ||
      (node.sort > 64 && node.sort != PW_SORT_INTEGER))
    return false;
  switch (node.op) {
  case PW_OP_CONSTANT: return read_constant(&node, how.is_unsigned, form);
  case PW_OP_VARIABLE:
    return read_vertex(solver, pw_vertex_of(solver, term), how.is_unsigned, form);
  case PW_OP_ZERO_EXTEND:
  case PW_OP_SIGN_EXTEND: {
    pw_reading inner = {node.op == PW_OP_ZERO_EXTEND, how.makes_sums};
    return read_term(solver, node.words[0], inner, depth, form) &&
           within(form, extent(node.sort, how.is_unsigned));
  }
  case PW_OP_ADD: return read_sum(solver, term, how, depth, form);
  case PW_OP_SUBTRACT: return read_difference(solver, &node, how, depth, form);
  default: return false;
  }
}

bool pw_linear_difference(pw_solver *solver, pw_term left, pw_term right, pw_reading how,
                          pw_linear *form) {
  pw_linear forms[2];
  return read_pair(solver, (pw_term[]){left, right}, how, 0, forms) &&
         subtract(forms[0], forms[1], form);
}

bool pw_linear_assume_sum(pw_solver *solver, pw_term sum) {
  pw_node node = pw_term_node(solver->terms, sum);
  return is_new_sum(solver, sum) && !pw_term_is_constant(solver->terms, node.words[1]) &&
         make_sum(solver, sum, (pw_reading){false, true}, 0, true);
}
