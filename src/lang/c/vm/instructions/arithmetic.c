/* The general handlers for arithmetic, comparisons, conversions, selects and operations on bits.
 * There are no terms for a long double, so whatever meets one is concretized. */
#include "lang/c/vm/instructions/handlers.h"

#include "lang/c/vm/core/case_split.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/instructions/bit_operations.h"
#include "lang/c/vm/instructions/conditions.h"

typedef struct operands {
  const pw_c_slot *left, *right;
  pw_c_slot *result;
  pw_sort sort;
  bool concrete;
} operands;

static operands operands_of(pw_c_machine *machine, const pw_c_instruction *at,
                            pw_c_slot immediate[2]) {
  pw_c_put(immediate, at->immediate, PW_NO_TERM);
  pw_c_put(immediate + 1, at->immediate >> 63, PW_NO_TERM);
  const pw_c_slot *left = pw_c_fetch(machine, at->left, at->sort);
  const pw_c_slot *right =
      at->flags & PW_C_IMMEDIATE ? immediate : pw_c_fetch(machine, at->right, at->sort);
  return (operands){left, right, pw_c_slot_at(machine, at->result), at->sort,
                    !(left->term | right->term) || at->sort == PW_C_SORT_EXTENDED};
}

static pw_term relate_to(const pw_c_machine *machine, unsigned relations, pw_sort sort,
                         const pw_c_slot *slot, pw_c_scalar value) {
  if (!slot->term)
    return pw_term_bool(pw_c_compare(relations, sort, pw_c_scalar_of(slot, sort), value));
  pw_c_slot constant[2];
  pw_c_set(constant, sort, value);
  return pw_c_relate(machine, relations, sort, slot, constant);
}

/* The processor traps on both of these, so no run survives them. */
static bool check_division(pw_c_machine *machine, pw_op op, operands in) {
  enum { UNEQUAL = PW_C_LESS | PW_C_GREATER };
  if (!pw_c_check(machine, PW_C_AT_CHECK, relate_to(machine, UNEQUAL, in.sort, in.right, 0),
                  PW_END_DIVISION_BY_ZERO))
    return false;
  if (op != PW_OP_SIGNED_DIVIDE && op != PW_OP_SIGNED_REMAINDER) return true;
  pw_term safe = relate_to(machine, UNEQUAL, in.sort, in.right, -1);
  if (safe == PW_TRUE) return true;
  pw_c_scalar least = pw_c_wrap(in.sort, (pw_wide)1 << (in.sort - 1));
  safe = pw_term_binary(machine->terms, PW_OP_OR,
                        relate_to(machine, UNEQUAL, in.sort, in.left, least), safe);
  return pw_c_check_with_message(machine, PW_C_AT_SECOND_CHECK, safe, PW_END_SIGNED_OVERFLOW,
                                 "division of the least integer by -1");
}

static bool is_shift(pw_op op) { return op >= PW_OP_SHIFT_LEFT && op <= PW_OP_SHIFT_RIGHT_SIGNED; }

static pw_term apply(const pw_c_machine *machine, pw_op op, operands in) {
  bool logical = in.sort == 1 && op >= PW_OP_AND && op <= PW_OP_XOR;
  pw_sort sort = logical ? PW_SORT_BOOL : in.sort;
  pw_c_slot count[2];
  if (is_shift(op) && !in.right->term) {
    pw_c_set(count, sort, (pw_c_scalar)(pw_c_unsigned(sort, in.right->bits) % sort));
    in.right = count;
  }
  pw_term left = pw_c_term_of(machine, in.left, sort);
  return pw_term_binary(machine->terms, op, left, pw_c_term_of(machine, in.right, sort));
}

/* The condition under which the result is defined. */
static pw_term is_defined(const pw_c_machine *machine, const pw_c_instruction *at, operands in) {
  if (is_shift(at->detail)) return relate_to(machine, PW_C_LESS, in.sort, in.right, in.sort);
  if (!(at->flags & PW_C_NO_WRAP)) return PW_TRUE;
  pw_op fits = (pw_op)(PW_OP_ADD_FITS + (at->detail - PW_OP_ADD));
  if (!in.concrete) return apply(machine, fits, in);
  return pw_term_bool(pw_c_compute(fits, in.sort, pw_c_scalar_of(in.left, in.sort),
                                   pw_c_scalar_of(in.right, in.sort)));
}

static bool concretize_both(pw_c_machine *machine, operands in, pw_c_scalar *left,
                            pw_c_scalar *right) {
  return pw_c_concretize(machine, in.left, in.sort, left) &&
         pw_c_concretize(machine, in.right, in.sort, right);
}

static void compute(pw_c_machine *machine, const pw_c_instruction *at, operands in) {
  pw_op op = at->detail;
  bool divides = op >= PW_OP_SIGNED_DIVIDE && op <= PW_OP_UNSIGNED_REMAINDER;
  if (divides && !check_division(machine, op, in)) return;
  pw_term defined = is_defined(machine, at, in), result = PW_NO_TERM;
  pw_c_scalar left, right;
  if (!in.concrete) {
    result = apply(machine, op, in);
    pw_c_set_term(machine, in.result, in.sort, result);
  } else if (concretize_both(machine, in, &left, &right)) {
    pw_c_set(in.result, in.sort, pw_c_compute(op, in.sort, left, right));
  }
  pw_c_guard(machine, defined, is_shift(op) ? PW_END_INVALID_SHIFT : PW_END_SIGNED_OVERFLOW,
             result);
}

void pw_c_do_binary(pw_c_machine *machine, const pw_c_instruction *at) {
  if (is_shift(at->detail) && !(at->flags & PW_C_IMMEDIATE)) {
    pw_c_split_shift_count(machine, pw_c_fetch(machine, at->right, at->sort), at->sort);
    if (!pw_c_running(machine)) return;
  }
  pw_c_slot immediate[2];
  operands in = operands_of(machine, at, immediate);
  /* The result may take an operand's register. */
  machine->detail.operands[0] = *in.left;
  machine->detail.operands[1] = *in.right;
  compute(machine, at, in);
  if (!pw_c_running(machine) && !pw_c_is_wide(at->sort)) machine->detail.kind = PW_C_BAD_ARITHMETIC;
}

void pw_c_do_compare(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_c_slot immediate[2];
  operands in = operands_of(machine, at, immediate);
  pw_c_scalar left, right;
  if (!in.concrete)
    pw_c_set_term(machine, in.result, 1, pw_c_condition_of(machine, at, in.left, in.right));
  else if (concretize_both(machine, in, &left, &right))
    pw_c_set(in.result, 1, pw_c_compare(at->detail, in.sort, left, right) ? -1 : 0);
}

static pw_term convert_term(const pw_c_machine *machine, pw_op op, pw_sort from, pw_sort to,
                            const pw_c_slot *source) {
  if (op == PW_OP_SIGN_EXTEND) return pw_c_term_of(machine, source, to);
  if (op == PW_OP_ZERO_EXTEND && from == 1) from = PW_SORT_BOOL;
  pw_term operand = pw_c_term_of(machine, source, from);
  if (op == PW_OP_FLOAT_NEGATE) return pw_term_unary(machine->terms, op, operand);
  return pw_term_convert(machine->terms, op, to, operand);
}

void pw_c_do_convert(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *source = pw_c_fetch(machine, at->left, at->sort);
  pw_c_slot *result = pw_c_slot_at(machine, at->result);
  pw_sort from = at->sort, to = (pw_sort)at->to;
  pw_c_scalar value;
  if (source->term && from != PW_C_SORT_EXTENDED && to != PW_C_SORT_EXTENDED)
    pw_c_set_term(machine, result, to, convert_term(machine, at->detail, from, to, source));
  else if (pw_c_concretize(machine, source, from, &value))
    pw_c_set(result, to, pw_c_convert(at->detail, from, to, value));
}

/* A search for a worst case must be able to steer a select, so it is a branch. On a path that keeps
 * values symbolic, a select of numbers is an if-then-else term. */
void pw_c_do_select(pw_c_machine *machine, const pw_c_instruction *at) {
  pw_term condition = pw_c_term_of(machine, pw_c_slot_at(machine, at->left), PW_SORT_BOOL);
  const pw_c_slot *then = pw_c_slot_at(machine, at->right),
                  *otherwise = pw_c_slot_at(machine, at->third);
  pw_c_slot *result = pw_c_slot_at(machine, at->result);
  if (!machine->path->wants.keeps_symbolic || !at->sort) {
    *result = *(pw_c_decide(machine, PW_C_AT_DECISION, condition) ? then : otherwise);
    return;
  }
  pw_sort sort = at->sort == 1 ? PW_SORT_BOOL : at->sort;
  pw_term first = pw_c_term_of(machine, then, sort),
          second = pw_c_term_of(machine, otherwise, sort);
  pw_c_set_term(machine, result, at->sort, pw_term_if(machine->terms, condition, first, second));
}

void pw_c_do_bits(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *slots[] = {pw_c_slot_at(machine, at->left), pw_c_slot_at(machine, at->right),
                              pw_c_slot_at(machine, at->third)};
  pw_c_slot *result = pw_c_slot_at(machine, at->result);
  pw_sort sort = at->sort;
  if (slots[0]->term | slots[1]->term | slots[2]->term) {
    pw_term in[3];
    for (size_t i = 0; i < 3; i++) in[i] = pw_c_term_of(machine, slots[i], sort);
    pw_c_set_term(machine, result, sort, pw_c_bits_term(machine->terms, at->detail, sort, in));
  } else {
    pw_wide in[3];
    for (size_t i = 0; i < 3; i++) in[i] = pw_c_unsigned(sort, pw_c_scalar_of(slots[i], sort));
    pw_c_set(result, sort, pw_c_wrap(sort, pw_c_bits_value(at->detail, sort, in)));
  }
}
