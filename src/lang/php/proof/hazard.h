/* Hazards: whatever keeps a missed literal from being proved dead. The interpreter follows most of
 * what PHP does, but a proof needs all. So a built-in is a hazard unless it is listed as none. */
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

/* What the application itself declares, as the words of word.h. */
typedef struct pw_php_own_names {
  pw_names functions, classes, constants;
} pw_php_own_names;

/* The built-ins that the run follows wholly, as for pw_php_listed. The first keep track of each
 * literal too. */
extern const char pw_php_tracking_builtins[], pw_php_exact_builtins[];

/* Of a call of a built-in, whose name is in lower case. */
pw_php_hazard pw_php_hazard_of_builtin(const char *name);
/* Of one node, without its children. */
pw_php_hazard pw_php_hazard_of(const pw_php_ast *node, const pw_php_own_names *own);
/* Whether PHP may call a method of this name by itself. */
bool pw_php_is_implicit(pw_php_text name);

#endif
