/* Numbers that a program assembles from input bytes, as in `a << 8 | b`. Private to src/term.
 *
 * They are rewritten as concatenations, which can be compared with a constant one byte at a time.
 */
#ifndef PW_TERM_BYTES_H
#define PW_TERM_BYTES_H

#include "term/term.h"

/* The sum of two terms as a concatenation, if they consist of byte variables at different
 * positions; else PW_NO_TERM. */
pw_term pw_term_join_bytes(pw_terms *terms, pw_term left, pw_term right);
/* A comparison of a concatenation with a constant, as conditions on its parts; or PW_NO_TERM.
 * `on_left` says which side the concatenation is on. */
pw_term pw_term_compare_bytes(pw_terms *terms, pw_op op, pw_term joined, pw_term constant,
                              bool on_left);

#endif
