/* The cross-checker: it puts the answers of the cheap layers to Z3, and evaluates their models. */
#ifndef PW_SOLVE_CROSS_CHECK_H
#define PW_SOLVE_CROSS_CHECK_H

#include "solve/tactic/query.h"

/* Whether Z3 or the model contradicts the answer, PW_SAT or PW_UNSAT, that adding this constraint
 * just got. */
bool pw_cross_check_one(pw_store *store, pw_backends *backends, pw_term constraint,
                        pw_answer answer);
/* The same for an answer about all the stored constraints, and `extra` unless it is PW_NO_TERM. */
bool pw_cross_check_all(pw_store *store, pw_backends *backends, pw_term extra, pw_answer answer);

#endif
