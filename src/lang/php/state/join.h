/* State merging: control flow that runs every side of a branch, and joins what they wrote.
 *
 * A join point is where paths meet: the end of an `if`, a loop, a call or a `try`. A path that
 * arrives there leaves its writes and its guard, and is then dead. Closing the join point merges
 * all that arrived into one live path. Join points are closed in the reverse of the order in which
 * they were opened. */
#ifndef PW_LANG_PHP_STATE_JOIN_H
#define PW_LANG_PHP_STATE_JOIN_H

#include "lang/php/machine/machine.h"

#include <assert.h>

enum { PW_PHP_MAX_JOINS = 1 << 15 };

typedef enum pw_php_join_kind {
  PW_PHP_JOIN_BRANCH,
  PW_PHP_JOIN_BREAK,
  PW_PHP_JOIN_CONTINUE,
  PW_PHP_JOIN_RETURN,
  PW_PHP_JOIN_CATCH,
  PW_PHP_JOIN_LABEL,
  PW_PHP_JOIN_PLAIN /* no statement looks for it; only its opener jumps to it */
} pw_php_join_kind;

typedef struct pw_php_arrival {
  pw_php_condition guard; /* given that no earlier arrival's guard holds */
  pw_php_value result, out;
  uint32_t first, count; /* of its writes */
  uint32_t epoch;
  bool has_exited;
} pw_php_arrival;

struct pw_php_join_point {
  pw_php_join_kind kind;
  pw_php_frame *frame;
  /* A label, a foreach, a `try` that catches errors, or a `finally` to run on the way out. */
  const pw_php_ast *node;
  size_t mark, side_mark; /* the size of the undo log when it, and the running side, began */
  size_t weak_mark;       /* that of the weak log when the running side began */
  bool has_leaked;        /* a path has jumped out of the running side */
  uint32_t opened, side_opened, outer_horizon; /* epochs */
  pw_php_cell *locals_top;
  pw_php_condition side;    /* of a branch: the condition of the side being run */
  pw_php_condition untaken; /* that no earlier side was taken */
  bool is_forked;           /* it has a mark. A branch gets one only when a test is unknown */
  bool is_last_side;        /* the page ends on the sides after the running one; see dispatch.h */
  bool is_settled; /* the only path that will arrive has done so, and has left its state in place */
  pw_php_value result; /* of that path */
  pw_php_value held;   /* what a foreach goes through, or NULL */
  PW_VECTOR(pw_php_arrival) arrivals;
  PW_VECTOR(pw_php_write) writes; /* of all the arrivals */
};

static inline pw_php_join_point *pw_php_innermost_join(const pw_php *php) {
  assert(php->joins.count);
  return &php->joins.items[php->joins.count - 1];
}

/* Whether the run has never forked, as in a program without input. Nothing has to be merged then,
 * so it can afford what later runs approximate: true references, a new object for each closure. */
static inline bool pw_php_has_one_path(const pw_php *php) {
  return !php->world->counts.forks && !php->nesting.fixpoints;
}

/* Once for each worker. */
void pw_php_make_joins(pw_php *php);
void pw_php_free_joins(pw_php *php);
/* It becomes the innermost, and lasts until it is closed or rolled back. */
pw_php_join_point *pw_php_open_join(pw_php *php, pw_php_join_kind kind);
/* The live path, if there is one, arrives with `result`. Returns the merged results. */
pw_php_value pw_php_close_join(pw_php *php, pw_php_join_point *join, pw_php_value result);
/* The condition that an iteration of the innermost loop comes this way. */
pw_php_condition pw_php_iteration_guard(pw_php *php);
/* The path arrives with `result`, which may be NULL, and dies. */
void pw_php_jump(pw_php *php, pw_php_join_point *join, pw_php_value result);
/* Closes the join point as if nothing had run since it was opened. */
void pw_php_roll_back(pw_php *php, pw_php_join_point *join);
/* What was written to the heap since the innermost join point was opened holds on all paths. */
void pw_php_commit(pw_php *php, const pw_php_join_point *join);
/* How many paths are waiting at open join points. */
size_t pw_php_count_waiting(const pw_php *php);
/* The sides of a branch, in order:
 *   if (pw_php_enter_side(php, branch, condition)) pw_php_leave_side(php, branch, run());
 * After a side the path goes on with its condition false; pw_php_always is `else`. */
bool pw_php_enter_side(pw_php *php, pw_php_join_point *branch, pw_php_condition condition);
void pw_php_leave_side(pw_php *php, pw_php_join_point *branch, pw_php_value result);
/* Runs `each`, which may have effects, on a path of its own for each alternative. */
pw_php_value pw_php_split(pw_php *php, pw_php_value value, pw_php_mapper *each, void *context);

#endif
