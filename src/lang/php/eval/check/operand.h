/* The errors and warnings of operators, and of indexing. Each function only raises them: on a path
 * that goes on, the operation gives what the versions before PHP 8 did. */
#ifndef PW_LANG_PHP_EVAL_CHECK_OPERAND_H
#define PW_LANG_PHP_EVAL_CHECK_OPERAND_H

#include "lang/php/machine/machine.h"

/* For an arithmetic or bitwise operator. */
void pw_php_check_operands(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right);

typedef enum pw_php_indexing {
  PW_PHP_READS,
  PW_PHP_TESTS, /* with isset, empty or ?? */
  PW_PHP_WRITES,
  PW_PHP_UNSETS
} pw_php_indexing;

/* Before base[key] is used. The key is NULL for []. */
void pw_php_check_index(pw_php *php, pw_php_value base, pw_php_value key, pw_php_indexing use);
/* After it has been read, and may be absent. */
void pw_php_check_entry(pw_php *php, pw_php_value base, pw_php_value key, pw_php_value entry);
/* After a VARIABLE has been read, and may be absent. */
void pw_php_check_variable(pw_php *php, const pw_php_ast *variable, pw_php_value value);

#endif
