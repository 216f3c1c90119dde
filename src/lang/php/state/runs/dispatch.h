/* Dispatch: trace partitioning by replay, where the request picks a route, a controller or a page.
 *
 * Merging hundreds of targets would blur them all. So the run that first meets a dispatch goes on
 * only with the requests that pick none, and each target gets a run of its own. That starts from a
 * snapshot before the entry point's statement that dispatches, runs up to the dispatch, and goes on
 * with nothing but the target and a new share of effort. Together the runs hold every page; in
 * each, the paths that another run follows end in an EXIT.
 *
 * A target is given one run. Where another run meets the same targets again it merges them, so two
 * dispatches add their runs and do not multiply them. */
#ifndef PW_LANG_PHP_STATE_RUNS_DISPATCH_H
#define PW_LANG_PHP_STATE_RUNS_DISPATCH_H

#include "lang/php/machine/machine.h"
#include "lang/php/machine/unit.h"

#define PW_PHP_NO_TARGET (UINT32_MAX - 1) /* the path goes on where no target was picked */
#define PW_PHP_MERGED UINT32_MAX          /* the path is as it was, and the caller merges them */

typedef struct pw_php_target {
  pw_php_condition is_picked;
  uint64_t identity; /* the same in every run */
} pw_php_target;

/* Restricts the path to one of the targets and returns its position, or one of the two above. */
uint32_t pw_php_choose_target(pw_php *php, const pw_php_target *targets, uint32_t count);
/* The same for what surely are routes. Even a single one gets a run, and a run that has taken a
 * target does not merge in those of other runs. */
uint32_t pw_php_choose_route(pw_php *php, const pw_php_target *targets, uint32_t count);
/* The same for one target, which is the paths that have arrived at join points since this epoch.
 * The running path is the one that did not pick it. */
void pw_php_choose_arrivals(pw_php *php, uint32_t since, uint64_t identity);
/* Runs a side of an `if` in a front controller. One that is costly, as for a style sheet, is a page
 * of its own: the later sides get a new share, and the targets that they lead to do not run it. */
void pw_php_run_script_side(pw_php *php, const pw_php_ast *branch, const pw_php_ast *side,
                            void (*execute)(pw_php *, const pw_php_ast *));
/* After the last side of that `if`. */
void pw_php_close_script_branch(pw_php *php, const pw_php_ast *branch);
/* Later runs of the entry point start with the classes of this template declared. */
void pw_php_keep_template(pw_php *php, pw_php_unit *unit);

/* Before the first run of an entry point. */
void pw_php_open_dispatcher(pw_php *php);
/* Whether the run is one of a target. */
bool pw_php_is_later_run(const pw_php *php);
/* How many of the entry point's statements all its targets have in common. 0 in its first run. */
uint32_t pw_php_statements_before_dispatch(const pw_php *php);
/* Whether this run has met a dispatch, after which its state is of no use to others. */
bool pw_php_has_dispatched(const pw_php *php);
/* Whether it has taken a target. */
bool pw_php_is_in_target(const pw_php *php);
/* Whether it has, and a name fits so many of the application's files or classes that the analysis
 * has only lost it. That is no further dispatch. */
bool pw_php_is_lost_in_target(const pw_php *php, size_t matches);
/* Whether it has taken the one that it is for. */
bool pw_php_has_taken_all(const pw_php *php);
/* How many the runs of this entry point have met so far. */
uint32_t pw_php_count_targets(const pw_php *php);
/* Prepares the next run of the entry point. False if there is none. */
bool pw_php_next_target(pw_php *php);
void pw_php_free_dispatcher(pw_php *php);

#endif
