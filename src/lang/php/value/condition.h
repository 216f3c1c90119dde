/* Conditions: hash-consed formulas of AND and NOT over atoms. Nothing here looks at what the path
 * has assumed; domain/path.h does. */
#ifndef PW_LANG_PHP_VALUE_CONDITION_H
#define PW_LANG_PHP_VALUE_CONDITION_H

#include "lang/php/machine/cell.h"

/* Every condition but a negation, pw_php_always, pw_php_never and pw_php_maybe is one of these. */
typedef struct pw_php_proposition {
  pw_page_condition condition;
  pw_php_cell fact;           /* whether the path has assumed it true or false */
  pw_php_condition negation;  /* or NULL */
  struct pw_php_facts *about; /* its subject, if that is an unknown */
} pw_php_proposition;

/* The caller fills in its operands. */
pw_php_proposition *pw_php_new_proposition(pw_php *php, pw_page_test test);
/* A new opaque atom. */
pw_php_condition pw_php_new_condition(pw_php *php);
/* The same for one that stands for no test in the source: a loop goes on, or a call fails. */
pw_php_condition pw_php_chance(pw_php *php);
pw_php_condition pw_php_negate(pw_php *php, pw_php_condition condition);
/* A conjunction that grows too large becomes an opaque atom, or pw_php_maybe. */
pw_php_condition pw_php_conjoin(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_condition pw_php_disjoin(pw_php *php, pw_php_condition left, pw_php_condition right);
/* If-then-else. */
pw_php_condition pw_php_select(pw_php *php, pw_php_condition test, pw_php_condition then,
                               pw_php_condition otherwise);
/* The Boolean that is true where the condition holds. */
pw_php_value pw_php_from_condition(pw_php *php, pw_php_condition condition);

#endif
