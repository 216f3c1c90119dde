/* The support of a term, which is the set of its variables, as far as telling one from several.
 *
 * A loop that goes on computing with an input builds ever longer terms, so results are memoized and
 * no term is walked twice. */
#ifndef PW_SOLVE_DOMAIN_SUPPORT_H
#define PW_SOLVE_DOMAIN_SUPPORT_H

#include "solve/core/store.h"

/* The term's variable if it has exactly one; else PW_NO_TERM. */
pw_term pw_support_single(pw_store *store, pw_term term);

#endif
