/* The conditions under which a walk has come to a point of a trace.
 *
 * A route is the number of its last link, and 0 is the empty one. Links are never changed, so a
 * route can be kept. No guard is made for one until it has to be decided. */
#ifndef PW_PAGE_CHECK_ROUTE_H
#define PW_PAGE_CHECK_ROUTE_H

#include "page/check/decide.h"
#include "page/check/trace.h"

/* A turn says that the BRANCH `branch` went the way of `holds`. A fact is there because the page
 * has not exited: it says that this turn was not taken, or else that the fact `inner` holds. The
 * fact with no branch is false. */
typedef struct pw_check_link {
  uint32_t previous, branch, inner;
  uint32_t turn;   /* the last turn before it */
  uint32_t clause; /* in the decider, once it has been needed */
  bool holds, is_fact;
} pw_check_link;

typedef struct pw_check_routes {
  pw_markup *trace;
  pw_decider *decider;
  PW_VECTOR(pw_check_link) links;
  PW_VECTOR(uint32_t) clauses;
} pw_check_routes;

void pw_check_routes_start(pw_check_routes *self, pw_markup *trace, pw_decider *decider);
void pw_check_routes_free(pw_check_routes *self);
uint32_t pw_check_route_extend(pw_check_routes *self, uint32_t route, pw_check_link link);

/* These add to `clauses`: the route's turns, its latest facts, or one guard. */
void pw_check_require_turns(pw_check_routes *self, uint32_t route);
void pw_check_require_facts(pw_check_routes *self, uint32_t route, size_t most);
void pw_check_require(pw_check_routes *self, pw_guard guard, bool holds);

#endif
