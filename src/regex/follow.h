/* What can follow a place in a program, by a short walk along its branches, and the optimisation
 * that PCRE makes of that: auto-possessification. */
#ifndef PW_REGEX_FOLLOW_H
#define PW_REGEX_FOLLOW_H

#include "regex/program.h"

/* Whether the program is sure to fail from an instruction on, if the next character is one of
 * these.
 */
bool pw_regex_follow_rejects(const pw_regex_program *program, uint32_t from,
                             pw_regex_ranges characters);

/* Makes a repeat possessive where what follows could not match a character that it left. PCRE also
 * does so in a few places where that changes the result, and so does this. Returns NULL, or a
 * phrase for such a place that it does not understand. */
const char *pw_regex_follow_possessify(const pw_regex_syntax *syntax, pw_regex_program *program);

#endif
