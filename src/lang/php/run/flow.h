/* Cells, and control flow that runs every side of a branch and merges what they wrote.
 *
 * A write goes on the trail, so a branch costs what it changes. A target is a place where paths
 * meet: the end of an `if`, a loop, a call or a `try`. A path that arrives there leaves its writes
 * and its guard, and is then dead; closing the target merges all that arrived into one live path.
 * Targets are closed in the reverse of the order in which they were opened. */
#ifndef PW_LANG_PHP_RUN_FLOW_H
#define PW_LANG_PHP_RUN_FLOW_H

#include "lang/php/run/node.h"

typedef enum pw_php_target_kind {
  PW_PHP_JOIN_BRANCH,
  PW_PHP_JOIN_BREAK,
  PW_PHP_JOIN_CONTINUE,
  PW_PHP_JOIN_RETURN,
  PW_PHP_JOIN_CATCH,
  PW_PHP_JOIN_LABEL,
  PW_PHP_JOIN_PLAIN /* nothing jumps to it */
} pw_php_target_kind;

typedef struct pw_php_arrival {
  pw_php_condition guard; /* given that no earlier arrival's guard holds */
  pw_php_value result, out;
  uint32_t first, count; /* of its writes */
  uint32_t epoch;
  bool has_exited;
} pw_php_arrival;

struct pw_php_target {
  pw_php_target_kind kind;
  pw_php_frame *frame;
  const pw_php_ast *node; /* a label, or a `finally` to run on the way out */
  size_t mark, side_mark;
  uint32_t opened, side_opened, outer_horizon;
  pw_php_cell *locals_top;
  pw_php_condition side;    /* of a branch: the condition of the side being run */
  pw_php_condition untaken; /* that no earlier side was taken */
  bool is_forked;
  bool is_settled; /* the only path that will arrive has done so, and has left its state in place */
  pw_php_value result;
  pw_php_value held; /* what a foreach goes through, or NULL */
  PW_VECTOR(pw_php_arrival) arrivals;
  PW_VECTOR(pw_php_write) writes;
};

/* cell.c */
pw_php_cell *pw_php_new_cell(pw_php *php, pw_php_value value, uint32_t born);
void pw_php_list_variable(pw_php *php, pw_php_variable **list, const pw_php_symbol *name,
                          pw_php_cell *cell);
void pw_php_note_read(pw_php *php, pw_php_cell *cell);
static inline pw_php_value pw_php_get(pw_php *php, pw_php_cell *cell) {
  if (cell->born < php->recording && cell->kind != PW_PHP_CELL_LOCAL) pw_php_note_read(php, cell);
  return cell->value;
}
void pw_php_set(pw_php *php, pw_php_cell *cell, pw_php_value value);
/* From now on the cell holds all that is written to it. */
void pw_php_weaken(pw_php *php, pw_php_cell *cell);
/* The value with each alias replaced by what it refers to. */
pw_php_value pw_php_resolve_slowly(pw_php *php, pw_php_value value);
static inline pw_php_value pw_php_resolve(pw_php *php, pw_php_value value) {
  return value->types & PW_TYPE_ALIAS ? pw_php_resolve_slowly(php, value) : value;
}
/* The same at any depth, for the aliases made since `first_id`, when nothing else holds them. */
pw_php_value pw_php_unshare(pw_php *php, pw_php_value value, uint32_t first_id);
/* Whether a variable or an entry is missing. One that holds an unknown is not. */
pw_php_condition pw_php_is_absent(pw_php *php, pw_php_value value);

/* flow.c */
pw_php_target *pw_php_open(pw_php *php, pw_php_target_kind kind);
/* The live path, if there is one, arrives with `result`. Returns the merged results. */
pw_php_value pw_php_close(pw_php *php, pw_php_target *target, pw_php_value result);
void pw_php_jump(pw_php *php, pw_php_target *target, pw_php_value result);
/* Closes the target as if nothing had run since it was opened. */
void pw_php_abandon(pw_php *php, pw_php_target *target);
/* How many paths are waiting at open targets. */
size_t pw_php_waiting(const pw_php *php);

/* The sides of a branch, in order:
 *   if (pw_php_enter(php, branch, condition)) pw_php_leave(php, branch, run());
 * After a side the path goes on with its condition false; pw_php_always is `else`. */
bool pw_php_enter(pw_php *php, pw_php_target *branch, pw_php_condition condition);
void pw_php_leave(pw_php *php, pw_php_target *branch, pw_php_value result);
/* Runs `each`, which may have effects, on a path of its own for each alternative. */
pw_php_value pw_php_split(pw_php *php, pw_php_value value, pw_php_mapper *each, void *context);

/* fixpoint.c: runs `round` any number of times. It must leave by a jump, so the path ends dead. */
typedef void pw_php_round(pw_php *php, void *context);
void pw_php_iterate(pw_php *php, pw_php_round *round, void *context);
/* The same for a round that need not leave: the path goes on after any number of them. */
void pw_php_iterate_freely(pw_php *php, pw_php_round *round, void *context);

/* output.c */
void pw_php_print_unknown(pw_php *php, pw_php_value like);

/* Runs the shutdown functions and ends the page. */
void pw_php_exit(pw_php *php);
void pw_php_end_page(pw_php *php);
/* Ends the page with an unknown, where the interpreter cannot go on. */
void pw_php_give_up(pw_php *php, const char *why);
/* Ends the page at the end of the entry point, and gives all that it printed. */
pw_php_value pw_php_finish_page(pw_php *php);

#endif
