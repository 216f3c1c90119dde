/* The literals that the text around them keeps from being printed, whatever else runs: those in
 * code that no path reaches, and those that are only compared or searched for. */
#ifndef PW_LANG_PHP_PROOF_UNPRINTABLE_H
#define PW_LANG_PHP_PROOF_UNPRINTABLE_H

#include "base/map.h"
#include "lang/php/syntax/ast.h"

/* Sets a byte in `marks` for each. `functions` has the application's own, in lower case and without
 * their namespaces, since one of them may stand in for a built-in. */
void pw_php_mark_unprintable(const pw_php_tree *tree, const pw_names *functions, uint8_t *marks);

#endif
