/* The proof from names. The top level of every file is live, and so is each function that live code
 * names. The others never run, unless live code may call a name that it computes. */
#ifndef PW_LANG_PHP_PROOF_UNNAMED_H
#define PW_LANG_PHP_PROOF_UNNAMED_H

#include "lang/php/driver/analysis.h"
#include "lang/php/proof/hazard.h"

/* Adds `mark` to the literals of the functions that never run. `marks` is by file, then by literal.
 * Every file must have been parsed. */
void pw_php_mark_unnamed(const pw_php_analysis *analysis, const pw_php_own_names *own,
                         uint8_t *const *marks, uint8_t mark);

#endif
