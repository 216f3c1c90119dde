/* Random changes to patterns, with material from clues. */
#ifndef PW_WORST_SEARCH_MUTATE_H
#define PW_WORST_SEARCH_MUTATE_H

#include "base/random.h"
#include "worst/search/clues.h"

/* Makes one change to one of the first `strands` strands. `mate` may lend a part. */
void pw_mutate(pw_pattern *pattern, size_t strands, const pw_pattern *mate, const pw_clues *clues,
               pw_random *random);

#endif
