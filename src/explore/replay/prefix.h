/* Path prefixes: the way to a point in the execution tree, in a form that any worker can follow.
 *
 * Terms differ from worker to worker, so a prefix holds decisions. It leaves out the answers that
 * those before them force, since any model gives these again. Prefixes that fork from one path
 * share its decisions, and the values of an input that took it: starting from those, only the last
 * decision needs solving. */
#ifndef PW_EXPLORE_REPLAY_PREFIX_H
#define PW_EXPLORE_REPLAY_PREFIX_H

#include "base/vector.h"
#include "term/term.h"

/* One answer that was not forced. */
typedef struct pw_decision {
  uint64_t value;    /* the alternative chosen, or the constant that a term was compared with */
  uint32_t position; /* how many questions came before */
  uint16_t site;     /* a few bits of it, to notice a target that does not repeat itself */
  bool holds;
  bool is_large; /* `value` is a number in the search's constant pool */
} pw_decision;

/* The value of a variable; those that are 0 are left out. Undeclared variables are the group
 * PW_MAX_INPUTS, numbered in the order in which the path seeds them. */
typedef struct pw_hint {
  uint32_t group, index;
  uint64_t bits;
} pw_hint;

typedef PW_VECTOR(pw_decision) pw_decisions;
typedef PW_VECTOR(pw_hint) pw_hints;

/* A run of decisions that prefixes share. It is reference-counted, and never changes. */
typedef struct pw_prefix_segment pw_prefix_segment;

/* Zeroed is the way to the root. */
typedef struct pw_prefix {
  pw_prefix_segment *segment;
  uint32_t shared; /* how many of the segment's decisions are on this prefix */
  uint32_t length; /* how many questions the prefix answers */
  bool has_last;
  pw_decision last; /* a decision of its own, after the shared ones */
} pw_prefix;

/* A prefix that follows `from` and then all of `decisions`. Hints are in order of group and index.
 */
pw_prefix pw_prefix_extend(const pw_prefix *from, const pw_decisions *decisions,
                           const pw_hints *hints, uint32_t length);
/* A prefix that leaves `whole` with another decision, where `whole` has `unused` decisions to go.
 */
pw_prefix pw_prefix_fork(const pw_prefix *whole, size_t unused, pw_decision decision);
/* Likewise at any position, even one that `whole` shares with the prefix that it extends. */
pw_prefix pw_prefix_rewind(const pw_prefix *whole, pw_decision decision);
pw_prefix pw_prefix_copy(const pw_prefix *prefix);
void pw_prefix_free(pw_prefix *prefix);

/* Replaces `decisions` with those of the prefix, in order. */
void pw_prefix_decisions(const pw_prefix *prefix, pw_decisions *decisions);
const pw_hint *pw_prefix_hints(const pw_prefix *prefix, size_t *count);

#endif
