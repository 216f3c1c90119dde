/* The variables of a term that depends only on neighbouring bytes of one input.
 *
 * A decoder's conditions share terms of thousands of nodes over a few such bytes. The sets are
 * memoized, so that no node is walked twice. */
#ifndef PW_SOLVE_CORE_WINDOW_H
#define PW_SOLVE_CORE_WINDOW_H

#include "solve/core/store.h"

pw_window_memo pw_window_of(pw_store *store, pw_term term);

#endif
