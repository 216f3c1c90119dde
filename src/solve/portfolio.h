/* A sequential portfolio: the cache, and then a table of tactics, cheapest first, until one decides
 * the query.
 *
 * Several tactics run twice, first briefly and later at length, so that none holds up a query that
 * the next would answer at once. Each stage has a tunable, whose value 0 switches it off. */
#ifndef PW_SOLVE_PORTFOLIO_H
#define PW_SOLVE_PORTFOLIO_H

#include "solve/tactic/cache.h"

/* A zeroed portfolio is ready. */
typedef struct pw_portfolio {
  pw_query_cache cache;
  pw_backends backends;
} pw_portfolio;

void pw_portfolio_free(pw_portfolio *portfolio);
/* After PW_SAT the query's values have been checked against it. The cache is left out unless
 * `is_whole`, which says that the query includes all the domains of its variables. */
pw_answer pw_portfolio_solve(pw_portfolio *portfolio, pw_query *query, bool is_whole);
/* The same for a whole query on bits, by only the tactics that take about a millisecond at most,
 * whatever the limit for a query is. */
pw_answer pw_portfolio_solve_briefly(pw_portfolio *portfolio, pw_query *query);

#endif
