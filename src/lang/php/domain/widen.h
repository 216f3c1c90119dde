/* Widening, which makes loops, recursions and weak cells reach a fixpoint.
 *
 * Abstracting closes a value: its unknowns become plural, each standing for many values, and its
 * conditions become free. Materializing picks one value out of a plural one again, so that two
 * tests of it agree. */
#ifndef PW_LANG_PHP_DOMAIN_WIDEN_H
#define PW_LANG_PHP_DOMAIN_WIDEN_H

#include "lang/php/machine/types.h"

/* A closed value that includes this one. */
pw_php_value pw_php_abstract(pw_php *php, pw_php_value value);
pw_php_value pw_php_materialize_slowly(pw_php *php, pw_php_value value);
/* A closed value that includes both. It has the hash of `old`, which is closed or NULL, if that
 * included `added` already. Beyond `max_strings` distinct strings it has one unknown for them, so
 * every chain of widenings ends. */
pw_php_value pw_php_widen(pw_php *php, pw_php_value old, pw_php_value added, unsigned max_strings);

static inline pw_php_value pw_php_materialize(pw_php *php, pw_php_value value) {
  return value->flags & PW_PAGE_PLURAL ? pw_php_materialize_slowly(php, value) : value;
}

#endif
