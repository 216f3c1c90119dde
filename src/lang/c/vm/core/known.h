/* The terms whose values the path has fixed, and their substitution into other terms, like KLEE's
 * rewriting by equalities.
 *
 * An index that has been concretized once is then a number again, where it would otherwise grow
 * into a sum that only Z3 can reason about. */
#ifndef PW_LANG_C_VM_CORE_KNOWN_H
#define PW_LANG_C_VM_CORE_KNOWN_H

#include "lang/c/vm/core/machine.h"

/* Records that the term has this value for the rest of the path. */
void pw_c_known_add(pw_c_machine *machine, pw_term term, uint64_t bits);
/* Likewise for a condition that has been decided, if its answer makes an input of more than a byte
 * equal to a constant. */
void pw_c_known_add_equation(pw_c_machine *machine, pw_term condition, bool holds);
/* The term, with known values in place of the subterms near its top. */
pw_term pw_c_known_substitute(pw_c_machine *machine, pw_term term);
void pw_c_known_clear(pw_c_machine *machine);

#endif
