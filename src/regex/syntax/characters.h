/* Parses what matches one character: literals, escapes, the dot, and classes in brackets. */
#ifndef PW_REGEX_SYNTAX_CHARACTERS_H
#define PW_REGEX_SYNTAX_CHARACTERS_H

#include "regex/syntax/reader.h"

/* Reads any of those. An escape must not be one of another kind, such as an anchor. */
pw_regex_node *pw_regex_read_character(pw_regex_reader *self);

/* What \N matches, and a dot without DOTALL. */
pw_regex_node *pw_regex_character_of_line(pw_regex_reader *self);
/* Any character. */
pw_regex_node *pw_regex_character_of_any(pw_regex_reader *self);
/* What \R matches. */
pw_regex_node *pw_regex_line_break(pw_regex_reader *self);

#endif
