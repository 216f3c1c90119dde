/* A pattern that tells its alternatives apart, as a router's does.
 *
 * In a branch reset, (?|...), the caller learns from the number of groups or from a mark which
 * alternative has matched. A match of unknown text would mix the groups of them all. So the pattern
 * is expanded into one for each alternative, and where the request picks among those, that is a
 * dispatch. */
#ifndef PW_LANG_PHP_BUILTIN_REGEX_BRANCHES_H
#define PW_LANG_PHP_BUILTIN_REGEX_BRANCHES_H

#include "lang/php/run/native.h"

/* Carries out a call of preg_match on unknown text. NULL if its pattern is of another kind. */
pw_php_value pw_php_match_branches(pw_php_call *call, int64_t flags);

#endif
