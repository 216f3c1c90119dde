/* Converts between registers and terms. Nothing here asks the path a question. */
#ifndef PW_LANG_C_VM_CORE_VALUES_H
#define PW_LANG_C_VM_CORE_VALUES_H

#include "lang/c/vm/core/machine.h"

#include <assert.h>

pw_c_scalar pw_c_constant_value(const pw_terms *terms, pw_term constant);
static inline void pw_c_set_term(const pw_c_machine *machine, pw_c_slot *slot, pw_sort sort,
                                 pw_term term) {
  bool constant = pw_term_is_constant(machine->terms, term);
  pw_c_set(slot, sort, constant ? pw_c_constant_value(machine->terms, term) : 0);
  if (!constant) slot->term = term;
}

/* Sign-extends, truncates or reinterprets the term. As a Boolean, it is whether any bit is set. */
pw_term pw_c_coerce(pw_terms *terms, pw_term term, pw_sort sort);
/* The value as a term of the sort, which may be PW_SORT_BOOL but not PW_C_SORT_EXTENDED. */
static inline pw_term pw_c_term_of(const pw_c_machine *machine, const pw_c_slot *slot,
                                   pw_sort sort) {
  assert(sort != PW_C_SORT_EXTENDED);
  pw_terms *terms = machine->terms;
  if (slot->term)
    return pw_term_sort(terms, slot->term) == sort ? slot->term
                                                   : pw_c_coerce(terms, slot->term, sort);
  if (sort == PW_SORT_BOOL) return pw_term_bool(slot->bits);
  if (pw_c_is_wide(sort))
    return pw_term_wide(terms, sort, pw_c_unsigned(sort, pw_c_scalar_of(slot, sort)));
  return pw_term_constant(terms, sort,
                          (uint64_t)slot->bits & UINT64_MAX >> (64 - pw_c_width(sort)));
}

/* Whether the registers are in one of the relations, as a Boolean term. */
pw_term pw_c_relate(const pw_c_machine *machine, unsigned relations, pw_sort sort,
                    const pw_c_slot *left, const pw_c_slot *right);

#endif
