/* Places in the user's source, as every analysis and report names them. */
#ifndef PW_BASE_PLACE_H
#define PW_BASE_PLACE_H

#include <stdint.h>

typedef struct pw_place {
  const char *file; /* owned by the front end; NULL if unknown */
  uint32_t line;
} pw_place;

/* A further place that explains a finding: "freed here", "read from the request". */
typedef struct pw_remark {
  const char *text;
  pw_place place;
} pw_remark;

#endif
