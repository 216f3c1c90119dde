#include "lang/c/vm/core/values.h"

#include <assert.h>

pw_c_scalar pw_c_constant_value(const pw_terms *terms, pw_term constant) {
  assert(pw_term_is_constant(terms, constant));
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

pw_term pw_c_relate(const pw_c_machine *machine, unsigned relations, pw_sort sort,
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
