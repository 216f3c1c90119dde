/* What the reading or the checking of a page left out or took for granted. */
#ifndef PW_OUTPUT_MARKUP_CAVEATS_H
#define PW_OUTPUT_MARKUP_CAVEATS_H

#include "base/budget.h"

#include <stdbool.h>

typedef struct pw_markup_caveats {
  pw_limit limit;           /* which ended the budget first */
  bool is_too_deep;         /* choices nest so deep that a part of the page was not read */
  bool is_sampled;          /* only some paths of a part, or some unpaired tags, were looked at */
  unsigned printed_sources; /* a bit for the pw_page_source of each unknown text that is printed */
} pw_markup_caveats;

#endif
