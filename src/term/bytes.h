/* Numbers that a program assembles from the bits of input bytes, as in `a << 8 | b`, and takes
 * apart again, as a bit reader does. Private to src/term.
 *
 * They are rewritten as concatenations, which name only the bytes that matter, and can be compared
 * with a constant one byte at a time. */
#ifndef PW_TERM_BYTES_H
#define PW_TERM_BYTES_H

#include "term/term.h"

/* The sum of two terms as a concatenation, if they consist of bits of byte variables at different
 * positions; else PW_NO_TERM. */
pw_term pw_term_join_bytes(pw_terms *terms, pw_term left, pw_term right);
/* A mask or a right shift of such a concatenation as another; else PW_NO_TERM. */
pw_term pw_term_select_bits(pw_terms *terms, pw_op op, pw_term joined, pw_term constant);
/* A comparison of a concatenation with a constant, as conditions on its parts; or PW_NO_TERM.
 * `on_left` says which side the concatenation is on. */
pw_term pw_term_compare_bytes(pw_terms *terms, pw_op op, pw_term joined, pw_term constant,
                              bool on_left);

#endif
