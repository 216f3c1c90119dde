/* A recursive-descent parser of PCRE's syntax. */
#ifndef PW_REGEX_SYNTAX_PARSE_H
#define PW_REGEX_SYNTAX_PARSE_H

#include "regex/syntax/tree.h"

/* Builds the tree in the arena. Returns NULL, or a phrase for what it does not understand. */
const char *pw_regex_parse(pw_arena *arena, const char *source, size_t size,
                           pw_regex_options options, pw_regex_syntax *syntax);

#endif
