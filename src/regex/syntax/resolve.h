/* Finds the groups that a tree's references mean, and refuses the combinations on which versions of
 * PCRE disagree. */
#ifndef PW_REGEX_SYNTAX_RESOLVE_H
#define PW_REGEX_SYNTAX_RESOLVE_H

#include "regex/syntax/tree.h"

/* Fills in each node's `groups`. Returns NULL, or a phrase for what it does not understand. */
const char *pw_regex_resolve(pw_arena *arena, pw_regex_syntax *syntax);

#endif
