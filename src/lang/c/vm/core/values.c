/* Registers as terms, and terms as concrete scalars. */
#include "lang/c/vm/core/machine.h"

pw_c_scalar pw_c_constant_value(const pw_terms *terms, pw_term constant) {
  pw_sort sort = pw_term_sort(terms, constant);
  if (sort == PW_SORT_BOOL) return constant == PW_TRUE ? -1 : 0;
  return pw_c_wrap(sort, pw_c_is_wide(sort) ? pw_term_wide_bits(terms, constant)
                                            : pw_term_bits(terms, constant));
}

pw_term pw_c_coerce(pw_terms *terms, pw_term term, pw_sort sort) {
  pw_sort from = pw_term_sort(terms, term);
  if (from == sort) return term;
  if (pw_sort_is_float(from)) {
    from = (pw_sort)pw_c_width(from);
    term = pw_term_convert(terms, PW_OP_REINTERPRET, from, term);
  }
  if (sort == PW_SORT_BOOL)
    return pw_term_not(terms,
                       pw_term_binary(terms, PW_OP_EQUAL, term, pw_term_constant(terms, from, 0)));
  pw_sort width = (pw_sort)pw_c_width(sort);
  if (from != width)
    term = pw_term_convert(terms, from < width ? PW_OP_SIGN_EXTEND : PW_OP_EXTRACT, width, term);
  return sort == width ? term : pw_term_convert(terms, PW_OP_REINTERPRET, sort, term);
}

bool pw_c_concretize(pw_machine *machine, const pw_c_slot *slot, pw_sort sort, pw_c_scalar *value) {
  pw_term term = slot->term;
  if (!term) {
    *value = pw_c_scalar_of(slot, sort);
    return true;
  }
  pw_term constant =
      pw_term_sort(machine->terms, term) == PW_SORT_BOOL
          ? pw_term_bool(pw_c_decide(machine, PW_C_AT_VALUE, term))
          : pw_path_concretize(machine->path, pw_c_site(machine, PW_C_AT_VALUE), term);
  *value = pw_c_running(machine) ? pw_c_constant_value(machine->terms, constant) : 0;
  if (pw_c_running(machine)) pw_c_known_add(machine, term, (uint64_t)*value);
  return pw_c_running(machine);
}

bool pw_c_concretize_number(pw_machine *machine, const pw_c_slot *slot, uint64_t *number) {
  pw_c_scalar value;
  bool running = pw_c_concretize(machine, slot, 64, &value);
  *number = (uint64_t)value;
  return running;
}

bool pw_c_multiply_size(pw_machine *machine, const pw_c_slot *count, pw_c_slot *size) {
  pw_c_slot factors[2] = {*count, *size};
  const pw_c_slot *open = &factors[!count->term], *other = &factors[!!count->term];
  uint64_t factor, fixed, product;
  if (!pw_c_concretize_number(machine, other, &factor)) return false;
  if (!open->term || !factor || !machine->path->wants.keeps_symbolic) {
    if (!pw_c_concretize_number(machine, open, &fixed) ||
        __builtin_mul_overflow(fixed, factor, &product))
      return false;
    pw_c_put(size, (int64_t)product, PW_NO_TERM);
    return true;
  }
  pw_c_slot most[2] = {{.bits = (int64_t)(UINT64_MAX / factor)}};
  if (pw_c_decide(machine, PW_C_AT_SECOND_CHECK,
                  pw_c_relate(machine, PW_C_GREATER, 64, open, most)))
    return false;
  pw_c_set_term(machine, size, 64,
                pw_term_binary(machine->terms, PW_OP_MULTIPLY, pw_c_term_of(machine, open, 64),
                               pw_term_constant(machine->terms, 64, factor)));
  return pw_c_running(machine);
}

static pw_term relate_reals(pw_terms *terms, unsigned relations, pw_term left, pw_term right) {
  switch (relations) {
  case 0: return PW_FALSE;
  case PW_C_EQUAL: return pw_term_binary(terms, PW_OP_FLOAT_EQUAL, left, right);
  case PW_C_LESS: return pw_term_binary(terms, PW_OP_FLOAT_LESS, left, right);
  case PW_C_GREATER: return pw_term_binary(terms, PW_OP_FLOAT_LESS, right, left);
  case PW_C_LESS | PW_C_EQUAL: return pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, left, right);
  case PW_C_GREATER | PW_C_EQUAL: return pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, right, left);
  case PW_C_LESS | PW_C_GREATER:
    return pw_term_binary(terms, PW_OP_OR, pw_term_binary(terms, PW_OP_FLOAT_LESS, left, right),
                          pw_term_binary(terms, PW_OP_FLOAT_LESS, right, left));
  case PW_C_LESS | PW_C_GREATER | PW_C_EQUAL:
    return pw_term_not(terms, pw_term_binary(terms, PW_OP_OR,
                                             pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, left),
                                             pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, right)));
  default: return pw_term_not(terms, relate_reals(terms, ~relations & 7, left, right));
  }
}

pw_term pw_c_relate(const pw_machine *machine, unsigned relations, pw_sort sort,
                    const pw_c_slot *left, const pw_c_slot *right) {
  pw_terms *terms = machine->terms;
  if (sort == 1 && relations == (PW_C_LESS | PW_C_GREATER) && !right->term && !right->bits)
    return pw_c_term_of(machine, left, PW_SORT_BOOL);
  pw_term a = pw_c_term_of(machine, left, sort), b = pw_c_term_of(machine, right, sort);
  if (pw_sort_is_float(sort)) return relate_reals(terms, relations, a, b);
  pw_op less = relations & PW_C_SIGNED ? PW_OP_SIGNED_LESS : PW_OP_UNSIGNED_LESS;
  switch (relations & ~(unsigned)PW_C_SIGNED) {
  case PW_C_EQUAL: return pw_term_binary(terms, PW_OP_EQUAL, a, b);
  case PW_C_LESS: return pw_term_binary(terms, less, a, b);
  case PW_C_GREATER: return pw_term_binary(terms, less, b, a);
  case PW_C_LESS | PW_C_EQUAL: return pw_term_not(terms, pw_term_binary(terms, less, b, a));
  case PW_C_GREATER | PW_C_EQUAL: return pw_term_not(terms, pw_term_binary(terms, less, a, b));
  default: return pw_term_not(terms, pw_term_binary(terms, PW_OP_EQUAL, a, b));
  }
}
