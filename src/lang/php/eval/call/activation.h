/* How a call is answered. In order of preference it is replayed from a memo, run, tied to a
 * recursive call that it is inside, or skipped. */
#ifndef PW_LANG_PHP_EVAL_CALL_ACTIVATION_H
#define PW_LANG_PHP_EVAL_CALL_ACTIVATION_H

#include "lang/php/summary/summary.h"

/* A call that is running. */
struct pw_php_activation {
  pw_php_activation *outer; /* of the same function */
  uint64_t key, subject;    /* hashes of all its arguments, and of those that are not numbers */
  uint32_t depth;           /* of recursion */
  uint32_t idle_depth;      /* the levels of it that forked, and covered nothing new */
  uint64_t forks, covered;  /* the counts of those when it began */
  uint32_t forked;          /* how many forks were open when it began */
  pw_php_summary *alike;
  const pw_php_arguments *arguments;
  pw_page_node *output, *result; /* the references to it that inner calls were given, or NULL */
  bool is_general;               /* its arguments are abstracted, so inner calls may refer to it */
  bool refers_outward;           /* something inside it referred to a call further out */
};

/* With the arguments in the order of the parameters. */
pw_php_value pw_php_activate(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments);

#endif
