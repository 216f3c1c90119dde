/* Random text from a grammar, the same for the same seed.
 *
 * In a grammar's file, a rule starts with its name in the first column, and each alternative with
 * `|`, or with a digit and `|` to weigh it. Other indented lines continue an alternative, and a
 * line that starts with `#` is a comment. In an alternative:
 *
 *     $name    is an alternative of that rule; deep in a recursion, its first
 *     $1 ...   is a number in the range of that input
 *     @        is a number that no other use of an alternative has, for naming variables */
#ifndef PW_TESTS_BRUTE_FORCE_GRAMMAR_H
#define PW_TESTS_BRUTE_FORCE_GRAMMAR_H

#include "base/random.h"
#include "base/text.h"

typedef struct range {
  int64_t low, high;
} range;

typedef struct grammar grammar;

/* Any fault in the file fails the test. */
grammar *grammar_read(const char *path);
void grammar_free(grammar *self);
/* Appends an alternative of the rule. */
void grammar_expand(grammar *self, const char *name, pw_random *random, const range *inputs,
                    pw_text *text);

#endif
