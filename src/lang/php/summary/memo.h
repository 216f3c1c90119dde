/* Memoization of calls: what a call printed and returned, with the read set that it depended on.
 *
 * A memo is made only of a call that changed nothing, and is replayed only where all that it read
 * is unchanged. Counters and caches would defeat them all, so a cell that keeps making one call run
 * again is weakened. It then settles on a value that includes all its writes. */
#ifndef PW_LANG_PHP_SUMMARY_MEMO_H
#define PW_LANG_PHP_SUMMARY_MEMO_H

#include "lang/php/machine/function.h"

/* A memo whose call is running. */
typedef struct pw_php_memo_draft {
  pw_php_arguments arguments; /* to run the call with: new unknowns stand for the caller's */
  struct pw_php_memo_list *list;
  struct pw_php_memo *made;
  pw_php_join_point *whole;
  pw_php_value start; /* the output before it */
  size_t first_read;
  uint32_t outer_began;
} pw_php_memo_draft;

/* Prints and returns what an earlier run with this key did. NULL if none holds in the present
 * state. */
pw_php_value pw_php_replay_memo(pw_php *php, uint64_t key, const pw_php_arguments *arguments);
/* False if the call cannot be memoized. Otherwise run it, and then end the draft. */
bool pw_php_begin_memo(pw_php *php, uint64_t key, const pw_php_arguments *arguments,
                       pw_php_memo_draft *draft);
/* Returns the result for the caller's own arguments. A call that referred to one further out is not
 * self-contained. */
pw_php_value pw_php_end_memo(pw_php *php, const pw_php_memo_draft *draft,
                             const pw_php_arguments *arguments, pw_php_value result,
                             bool is_self_contained);

#endif
