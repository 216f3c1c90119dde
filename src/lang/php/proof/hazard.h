/* Hazards: the constructs that keep a missed literal from being proved dead. The interpreter
 * follows most of what they do, but not all. */
#ifndef PW_LANG_PHP_PROOF_HAZARD_H
#define PW_LANG_PHP_PROOF_HAZARD_H

#include "base/map.h"
#include "lang/php/syntax/ast.h"

typedef enum pw_php_hazard_kind {
  PW_PHP_HAZARD_NONE,
  PW_PHP_HAZARD_LEAK,   /* a literal that seems discarded may still be printed */
  PW_PHP_HAZARD_BRANCH, /* a branch that the run did not take may still be taken */
  PW_PHP_HAZARD_CALL    /* so, and it may call a function that no code names */
} pw_php_hazard_kind;

typedef struct pw_php_hazard {
  pw_php_hazard_kind kind;
  const char *text; /* static */
} pw_php_hazard;

/* Of one node, without its children. `classes` has the application's own; see word.h. */
pw_php_hazard pw_php_hazard_of(const pw_php_ast *node, const pw_names *classes);
/* Whether the node may call a function whose name it computes. A run follows such a call, or notes
 * that it cannot, so this matters only to a proof from names. */
bool pw_php_calls_any_name(const pw_php_ast *node);

#endif
