/* Texts of the form prefix unit^k suffix, which a target has reason to think slow. The BEAM reads
 * them from the regular expressions that it runs. */
#ifndef PW_EXPLORE_TARGET_PUMP_H
#define PW_EXPLORE_TARGET_PUMP_H

#include "base/map.h"
#include "base/vector.h"
#include "term/node.h"

typedef struct pw_pump {
  const char *prefix, *unit, *suffix;
  /* The first and the last byte of the text that it should replace, on the path that suggested it.
   */
  pw_term first, last;
} pw_pump;

/* A zeroed one is empty. */
typedef struct pw_pumps {
  PW_VECTOR(pw_pump) found;
  pw_arena arena; /* for their strings */
  pw_map listed;  /* the target's own record of what it has suggested */
} pw_pumps;

#endif
