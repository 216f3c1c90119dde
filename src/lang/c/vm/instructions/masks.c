#include "lang/c/vm/instructions/masks.h"

#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/instructions/bit_operations.h"

#include <assert.h>

static const char decides_branch[] = "a branch depends on a value that was never written";
static const char decides_address[] = "an address depends on a value that was never written";

/* An operand as bit-vectors of one width. */
typedef struct operand {
  pw_term value, mask;
} operand;

static operand operand_in(const pw_c_machine *machine, const pw_c_slot *slot, pw_sort sort) {
  pw_sort width = (pw_sort)pw_c_width(sort);
  return (operand){
      pw_c_term_of(machine, slot, width),
      pw_c_coerce(machine->terms, slot->unwritten ? slot->unwritten : PW_FALSE, width)};
}

static pw_term either(pw_terms *terms, pw_term left, pw_term right) {
  return pw_term_binary(terms, PW_OP_OR, left, right);
}

static pw_term both(pw_terms *terms, pw_term left, pw_term right) {
  return pw_term_binary(terms, PW_OP_AND, left, right);
}

/* Whether the mask has any bit. As a mask, that is all or nothing. */
static pw_term any(pw_terms *terms, pw_term mask) {
  return mask ? pw_c_coerce(terms, mask, PW_SORT_BOOL) : PW_FALSE;
}

/* The mask, or all bits if the condition holds. */
static pw_term all_bits_if(pw_terms *terms, pw_term mask, pw_term condition) {
  return either(terms, mask, pw_c_coerce(terms, condition, pw_term_sort(terms, mask)));
}

static bool require(pw_c_machine *machine, pw_term mask, const char *message) {
  return !mask || pw_c_check_with_message(machine, PW_C_AT_SECOND_CHECK,
                                          pw_term_not(machine->terms, any(machine->terms, mask)),
                                          PW_END_UNINITIALISED, message);
}

/* A bit of `a & b` is decided by a written 0 on either side. */
static pw_term mask_of_and(pw_terms *terms, operand a, operand b) {
  return either(terms, both(terms, a.mask, either(terms, b.mask, b.value)),
                both(terms, b.mask, a.value));
}

static operand invert(pw_terms *terms, operand a) {
  return (operand){pw_term_not(terms, a.value), a.mask};
}

static pw_term mask_of_binary(pw_terms *terms, const pw_c_instruction *at, operand a, operand b) {
  assert(pw_term_sort(terms, a.mask) == pw_term_sort(terms, a.value));
  assert(pw_term_sort(terms, b.mask) == pw_term_sort(terms, a.mask));
  pw_op op = at->detail;
  if (op == PW_OP_AND) return mask_of_and(terms, a, b);
  if (op == PW_OP_OR) return mask_of_and(terms, invert(terms, a), invert(terms, b));
  if (op >= PW_OP_SHIFT_LEFT && op <= PW_OP_SHIFT_RIGHT_SIGNED)
    return all_bits_if(terms, pw_term_binary(terms, op, a.mask, b.value), any(terms, b.mask));
  if (op == PW_OP_MULTIPLY && at->flags & PW_C_IMMEDIATE) {
    pw_term lowest = both(terms, b.value, pw_term_unary(terms, PW_OP_NEGATE, b.value));
    return pw_term_binary(terms, PW_OP_MULTIPLY, a.mask, lowest);
  }
  pw_term mask = either(terms, a.mask, b.mask);
  return op >= PW_OP_ADD_FITS ? any(terms, mask) : mask;
}

static pw_term least(pw_terms *terms, operand a) {
  return both(terms, a.value, pw_term_not(terms, a.mask));
}

static pw_term is_below(pw_terms *terms, pw_term left, pw_term right) {
  return pw_term_binary(terms, PW_OP_UNSIGNED_LESS, left, right);
}

/* Whether other values of the unwritten bits could change the answer. */
static pw_term mask_of_comparison(pw_terms *terms, const pw_c_instruction *at, operand a,
                                  operand b) {
  pw_term mask = either(terms, a.mask, b.mask);
  if (pw_sort_is_float(at->sort)) return any(terms, mask);
  bool if_less = at->detail & PW_C_LESS, if_equal = at->detail & PW_C_EQUAL;
  if (if_less == !!(at->detail & PW_C_GREATER)) {
    operand difference = {pw_term_binary(terms, PW_OP_XOR, a.value, b.value), mask};
    return both(terms, any(terms, mask), pw_term_not(terms, any(terms, least(terms, difference))));
  }
  if (at->detail & PW_C_SIGNED) {
    pw_term sign = pw_term_wide(terms, at->sort, (pw_wide)1 << (at->sort - 1));
    a.value = pw_term_binary(terms, PW_OP_XOR, a.value, sign);
    b.value = pw_term_binary(terms, PW_OP_XOR, b.value, sign);
  }
  operand low = if_less != if_equal ? a : b, high = if_less != if_equal ? b : a;
  return pw_term_binary(terms, PW_OP_XOR,
                        is_below(terms, least(terms, low), either(terms, high.value, high.mask)),
                        is_below(terms, either(terms, low.value, low.mask), least(terms, high)));
}

/* For a binary operator, a comparison or a branch. */
static pw_term mask_of_pair(pw_c_machine *machine, const pw_c_instruction *at,
                            pw_c_register second) {
  pw_c_slot immediate[2] = {{.bits = at->immediate}, {.bits = at->immediate >> 63}};
  const pw_c_slot *left = pw_c_slot_at(machine, at->left),
                  *right = at->flags & PW_C_IMMEDIATE ? immediate : pw_c_slot_at(machine, second);
  if (!(left->unwritten | right->unwritten)) return PW_NO_TERM;
  bool divides = at->family == PW_C_BINARY && at->detail >= PW_OP_SIGNED_DIVIDE &&
                 at->detail <= PW_OP_UNSIGNED_REMAINDER;
  if (divides && !require(machine, right->unwritten, "a divisor was never written"))
    return PW_NO_TERM;
  operand a = operand_in(machine, left, at->sort), b = operand_in(machine, right, at->sort);
  return at->family == PW_C_BINARY ? mask_of_binary(machine->terms, at, a, b)
                                   : mask_of_comparison(machine->terms, at, a, b);
}

static pw_term mask_of_conversion(pw_terms *terms, const pw_c_instruction *at, pw_term mask) {
  if (!mask) return mask;
  mask = pw_c_coerce(terms, mask, (pw_sort)pw_c_width(at->sort));
  switch (at->detail) {
  case PW_OP_ZERO_EXTEND: return pw_term_convert(terms, PW_OP_ZERO_EXTEND, (pw_sort)at->to, mask);
  case PW_OP_EXTRACT: return pw_c_coerce(terms, mask, (pw_sort)at->to);
  case PW_OP_SIGN_EXTEND:
  case PW_OP_REINTERPRET:
  case PW_OP_FLOAT_NEGATE: return mask;
  default: return any(terms, mask);
  }
}

static pw_term mask_of_bits(const pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *slots[] = {pw_c_slot_at(machine, at->left), pw_c_slot_at(machine, at->right),
                              pw_c_slot_at(machine, at->third)};
  if (!(slots[0]->unwritten | slots[1]->unwritten | slots[2]->unwritten)) return PW_NO_TERM;
  pw_terms *terms = machine->terms;
  operand a = operand_in(machine, slots[0], at->sort), b = operand_in(machine, slots[1], at->sort),
          count = operand_in(machine, slots[2], at->sort);
  bool is_funnel = at->detail == PW_C_FUNNEL_LEFT || at->detail == PW_C_FUNNEL_RIGHT;
  if (!is_funnel && at->detail > PW_C_REVERSE_BITS)
    return any(terms, either(terms, a.mask, b.mask));
  pw_term moved =
      pw_c_bits_term(terms, at->detail, at->sort, (pw_term[]){a.mask, b.mask, count.value});
  return is_funnel ? all_bits_if(terms, moved, any(terms, count.mask)) : moved;
}

static pw_term mask_of_select(const pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_slot *condition = pw_c_slot_at(machine, at->left);
  pw_term masks[] = {pw_c_slot_at(machine, at->right)->unwritten,
                     pw_c_slot_at(machine, at->third)->unwritten};
  if (!(condition->unwritten | masks[0] | masks[1])) return PW_NO_TERM;
  pw_terms *terms = machine->terms;
  for (size_t i = 0; i < PW_COUNT(masks); i++)
    masks[i] = pw_c_coerce(terms, masks[i] ? masks[i] : PW_FALSE,
                           at->sort ? (pw_sort)pw_c_width(at->sort) : PW_MAX_WIDTH);
  pw_term chosen =
      pw_term_if(terms, pw_c_term_of(machine, condition, PW_SORT_BOOL), masks[0], masks[1]);
  return all_bits_if(terms, chosen, any(terms, condition->unwritten));
}

static pw_term mask_in(const pw_c_machine *machine, pw_c_register number) {
  return pw_c_slot_at(machine, number)->unwritten;
}

static pw_term mask_of_address(const pw_c_machine *machine, const pw_c_instruction *at) {
  pw_term base = mask_in(machine, at->left), index = mask_in(machine, at->right);
  if (!base || !index) return base | index;
  return either(machine->terms, any(machine->terms, base), any(machine->terms, index));
}

static pw_term mask_of_result(pw_c_machine *machine, const pw_c_instruction *at) {
  switch (at->family) {
  case PW_C_BINARY:
  case PW_C_COMPARE: return mask_of_pair(machine, at, at->right);
  case PW_C_CONVERT: return mask_of_conversion(machine->terms, at, mask_in(machine, at->left));
  case PW_C_BITS: return mask_of_bits(machine, at);
  case PW_C_SELECT:
    if (at->detail) require(machine, mask_in(machine, at->left), decides_branch);
    return mask_of_select(machine, at);
  case PW_C_ADDRESS: return mask_of_address(machine, at);
  case PW_C_LOAD:
  case PW_C_STORE: require(machine, mask_of_address(machine, at), decides_address); break;
  case PW_C_BRANCH:
    require(machine, mask_of_pair(machine, at, (pw_c_register)at->immediate), decides_branch);
    break;
  case PW_C_SWITCH: require(machine, mask_in(machine, at->left), decides_branch); break;
  case PW_C_ALLOCATE:
  case PW_C_CALL: require(machine, mask_in(machine, at->left), decides_address); break;
  default: break;
  }
  return PW_NO_TERM;
}

void pw_c_run_with_masks(pw_c_machine *machine, const pw_c_instruction *at, pw_c_handler *handler) {
  assert(machine->progress.has_unwritten);
  pw_term mask = machine->frame->function->is_optimised ? PW_NO_TERM : mask_of_result(machine, at);
  if (!pw_c_running(machine)) return;
  if (mask && any(machine->terms, mask) == PW_FALSE) mask = PW_NO_TERM;
  /* Only the families that compute a result from registers give it a mask. */
  assert(!mask || (at->family >= PW_C_BINARY && at->family <= PW_C_ADDRESS));
  machine->result_mask = mask;
  handler(machine, at);
  if (mask) pw_c_slot_at(machine, at->result)->unwritten = mask;
}

pw_term pw_c_check_arguments(pw_c_machine *machine, pw_c_builtin builtin,
                             const pw_c_slot *arguments, uint32_t count) {
  if (machine->frame->function->is_optimised) return PW_NO_TERM;
  pw_term mask = PW_FALSE;
  for (uint32_t i = 0; i < count; i++)
    if (arguments[i].unwritten && pw_c_depends_on(builtin.primitive, i))
      mask = either(machine->terms, mask, any(machine->terms, arguments[i].unwritten));
  if (mask == PW_FALSE) return PW_NO_TERM;
  if (builtin.primitive == PW_C_PRIMITIVE_MATH) return machine->result_mask = mask;
  require(machine, mask,
          builtin.primitive == PW_C_PRIMITIVE_FREE
              ? "free of a pointer that was never written"
              : "the libc acts on a value that was never written");
  return PW_NO_TERM;
}
