/* The way to a point in the tree of paths, in a form that any worker can follow.
 *
 * Terms differ from worker to worker, so a route holds answers. It leaves out those that the
 * answers before them force, since any model gives these again. Routes that fork from one path
 * share its answers, and the values of an input that took it: starting from those, only a route's
 * last answer needs solving. */
#ifndef PW_EXPLORE_ROUTE_H
#define PW_EXPLORE_ROUTE_H

#include "base/vector.h"
#include "term/term.h"

/* One answer. */
typedef struct pw_turn {
  uint64_t value;    /* the alternative chosen, or the constant that a term was compared with */
  uint32_t position; /* how many questions came before */
  uint16_t site;     /* a few bits of it, to notice a target that does not repeat itself */
  bool holds;
  bool is_large; /* `value` is a number in the search's table of large constants */
} pw_turn;

/* The value of a variable; those that are 0 are left out. Undeclared variables are the group
 * PW_MAX_INPUTS, numbered in the order in which the path seeds them. */
typedef struct pw_hint {
  uint32_t group, index;
  uint64_t bits;
} pw_hint;

typedef PW_VECTOR(pw_turn) pw_turns;
typedef PW_VECTOR(pw_hint) pw_hints;

/* Shared and counted; it never changes. */
typedef struct pw_stretch pw_stretch;

/* Zeroed is the way to the root. */
typedef struct pw_route {
  pw_stretch *stretch;
  uint32_t shared; /* how many of the stretch's turns are on this route */
  uint32_t length; /* how many questions the route answers */
  bool has_last;
  pw_turn last; /* a turn of its own, after the shared ones */
} pw_route;

/* A route that follows `from` and then all of `turns`. Hints are in order of group and index. */
pw_route pw_route_extend(const pw_route *from, const pw_turns *turns, const pw_hints *hints,
                         uint32_t length);
/* A route that leaves `whole` with another turn, where `whole` has `unused` turns to go. */
pw_route pw_route_fork(const pw_route *whole, size_t unused, pw_turn turn);
pw_route pw_route_copy(const pw_route *route);
void pw_route_free(pw_route *route);

/* Replaces `turns` with those of the route, in order. */
void pw_route_turns(const pw_route *route, pw_turns *turns);
const pw_hint *pw_route_hints(const pw_route *route, size_t *count);

#endif
