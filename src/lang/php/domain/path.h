/* The path condition: what the running path has assumed. There is no solver. A condition is decided
 * by its own fact, by its parts, or by the type set, constant and integer interval that are known
 * of its subject.
 *
 * Facts are cells, so they are rolled back and merged with the rest of the state. */
#ifndef PW_LANG_PHP_DOMAIN_PATH_H
#define PW_LANG_PHP_DOMAIN_PATH_H

#include "lang/php/machine/types.h"

/* A hash-consed test of a value, decided if the path can. `operand` may be NULL, and `types` is for
 * PW_TEST_TYPE. */
pw_php_condition pw_php_atom(pw_php *php, pw_page_test test, pw_php_value value,
                             pw_php_value operand, unsigned types);
/* pw_php_always, pw_php_never, or the condition itself. */
pw_php_condition pw_php_decide(pw_php *php, pw_php_condition condition);
/* A contradiction kills the path. */
void pw_php_assume(pw_php *php, pw_php_condition condition, bool truth);
/* The types that the path leaves to a value that is not a choice. `known`, which may be NULL, gets
 * the constant if it leaves only one. */
unsigned pw_php_types_now(pw_php *php, pw_php_value value, pw_php_value *known);
/* Whether the atom, where it holds, makes its subject the constant that is its operand. */
bool pw_php_names_constant(pw_php *php, pw_php_condition atom);
/* An assumed disjunction with such atoms for this unknown, or pw_php_always. */
pw_php_condition pw_php_allow_list(pw_php *php, pw_php_value unknown);
/* The connectives for built-ins. A result that the path decides is pw_php_always or pw_php_never.
 */
pw_php_condition pw_php_not(pw_php *php, pw_php_condition condition);
pw_php_condition pw_php_and(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_condition pw_php_or(pw_php *php, pw_php_condition left, pw_php_condition right);
pw_php_value pw_php_refine_slowly(pw_php *php, pw_php_value value);

/* The value, without the outermost choices that the path has decided. */
static inline pw_php_value pw_php_refine(pw_php *php, pw_php_value value) {
  bool is_plain = value->kind != PW_PAGE_CHOICE && value->kind != PW_PAGE_UNKNOWN;
  return is_plain ? value : pw_php_refine_slowly(php, value);
}

#endif
