/* What the solver remembers about terms, in vectors that are indexed by handle.
 *
 * An entry is valid only while its stamp is current, so forgetting all of them takes constant time.
 */
#ifndef PW_SOLVE_CORE_MEMOS_H
#define PW_SOLVE_CORE_MEMOS_H

#include "base/map.h"
#include "solve/core/forms.h"

/* Stamped with the model's version. */
typedef struct pw_value_memo {
  pw_value value;
  uint64_t stamp;
} pw_value_memo;

/* Stamped with the call of pw_interval_of that computed it. */
typedef struct pw_interval_memo {
  pw_interval range;
  uint64_t stamp : 56, height : 8;
} pw_interval_memo;

/* Stamped with one more than the number of sweeps, as are the next two. */
typedef struct pw_support_memo {
  uint32_t stamp;
  pw_term variable;
} pw_support_memo;

/* The variables of a term, if they are bytes of one group that lie close together. */
typedef struct pw_window_memo {
  uint64_t members; /* bit i stands for the index `first` + i; 0 for a constant */
  uint32_t stamp, group, first;
  bool is_scattered; /* they are not, and the rest means nothing */
} pw_window_memo;

typedef struct pw_byte_memo {
  uint32_t stamp;
  pw_term variable; /* PW_NO_TERM if the term is not a test of one byte */
  uint32_t shape;   /* an index into `shape_sets` */
} pw_byte_memo;

typedef struct pw_memos {
  uint32_t sweeps; /* of the terms, when the memos were last invalidated */
  PW_VECTOR(pw_value_memo) values;
  PW_VECTOR(pw_interval_memo) intervals;
  uint64_t interval_stamp;
  uint64_t oldest_interval; /* a domain may have widened since any older stamp */
  PW_VECTOR(pw_support_memo) variables;
  PW_VECTOR(pw_window_memo) windows;
  PW_VECTOR(pw_byte_memo) bytes;
  pw_names byte_shapes;              /* tests of one byte, by the key of their DAG */
  PW_VECTOR(pw_byte_set) shape_sets; /* the values that pass each of those tests */
} pw_memos;

#endif
