/* Random regular expressions, and texts that come near to matching one. */
#ifndef PW_TESTS_SUPPORT_RANDOM_PATTERNS_H
#define PW_TESTS_SUPPORT_RANDOM_PATTERNS_H

#include "base/random.h"
#include "base/text.h"
#include "regex/regex.h"

/* The version is left 0. */
pw_regex_options random_pattern_options(pw_random *random);
/* Appends a pattern over all of the syntax, in UTF-8. It need not be valid. */
void random_pattern(pw_random *random, pw_text *pattern);
/* Appends a text, which is valid UTF-8 if the pattern needs that. */
void random_pattern_text(pw_random *random, const pw_regex *regex, pw_text *text);

#endif
