/* Walking the leaves of nested lists, such as an iolist. Any cell may be lazy. */
#ifndef PW_LANG_BEAM_OPS_DEEP_LIST_H
#define PW_LANG_BEAM_OPS_DEEP_LIST_H

#include "lang/beam/code/bif.h"

/* Set `beam` and `rest`, the whole value. The other members start zeroed. */
typedef struct pw_beam_deep_list {
  pw_beam *beam;
  pw_beam_value rest;
  pw_beam_value outer; /* a list of what is left of each enclosing list, or PW_BEAM_NO_VALUE */
  bool is_tail;        /* the last leaf was the end of an improper list, or the whole value */
} pw_beam_deep_list;

/* The next leaf: an integer or a bitstring, not lazy; PW_BEAM_NO_VALUE after the last. Raises
 * badarg for any other, and for an integer as a tail. */
pw_beam_value pw_beam_deep_list_next(pw_beam_deep_list *walk);
/* What is left, nested as it was, with `leaf` in place of the last leaf. */
pw_beam_value pw_beam_deep_list_remainder(const pw_beam_deep_list *walk, pw_beam_value leaf);

#endif
