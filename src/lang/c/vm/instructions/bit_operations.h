/* The operations of pw_c_bits, such as population count and funnel shifts, on numbers and on terms.
 */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_BIT_OPERATIONS_H
#define PW_LANG_C_VM_INSTRUCTIONS_BIT_OPERATIONS_H

#include "lang/c/bytecode/bytecode.h"

/* Each takes three operands of this width, of which it may ignore the last two. */
pw_wide pw_c_bits_value(pw_c_bits operation, pw_sort width, const pw_wide in[3]);
pw_term pw_c_bits_term(pw_terms *terms, pw_c_bits operation, pw_sort width, const pw_term in[3]);

#endif
