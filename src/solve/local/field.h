/* Checksum fields: equations between input bytes that are read as a number, and any other term.
 *
 * Such an equation is satisfied by writing the other term's value into the bytes, however hard that
 * term is to run backwards. So a byte under a checksum can change as freely as any other. */
#ifndef PW_SOLVE_LOCAL_FIELD_H
#define PW_SOLVE_LOCAL_FIELD_H

#include "solve/local/violation.h"

/* Whether the constraint is an equation that has such a side. */
bool pw_field_is_equation(const pw_store *store, pw_term constraint);
/* Whether that side has several bytes, and the other is computed. */
bool pw_field_is_checksum(const pw_store *store, pw_term constraint);
/* Moves a model that violates such an equation, which is not stored, to one that satisfies it too.
 * False, with nothing moved, unless rewriting fields is enough. */
bool pw_field_mend(pw_store *store, pw_term equation);
/* Rewrites fields for as long as a violated constraint is such an equation, starting with this one.
 * It leaves alone what has already moved. Returns PW_NO_TERM if nothing is violated then; otherwise
 * it undoes its moves, and returns the constraint that stopped it. */
pw_term pw_field_repair(pw_store *store, const pw_unchecked *unchecked, pw_term violated);

#endif
