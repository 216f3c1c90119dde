/* Case analysis on how two terms are ordered: less, equal, greater or unordered. Private to
 * src/term.
 *
 * It turns a test of a three-way comparison's result, such as `(a > b) - (a < b) <= 0`, back into
 * one comparison. */
#ifndef PW_TERM_RELATION_H
#define PW_TERM_RELATION_H

#include "term/term.h"

/* Rewrites a comparison between a constant and a tree of constants (see pw_node's `tree_size`) as a
 * formula over the tree's conditions. PW_NO_TERM if it has too many. */
pw_term pw_relation_from_tree(pw_terms *terms, pw_op op, pw_term left, pw_term right);
/* The AND or OR of two comparisons of the same pair, as one comparison; or PW_NO_TERM. */
pw_term pw_relation_join(pw_terms *terms, pw_op op, pw_term left, pw_term right);

#endif
