/* The mutation operators of the search. Some edit the elements of one part, as a fuzzer edits
 * bytes. Others change what repeats: they pump another piece, nest, count or build a staircase. */
#ifndef PW_WORST_SEARCH_MUTATE_H
#define PW_WORST_SEARCH_MUTATE_H

#include "worst/search/material.h"

/* Makes one or a few changes to an input's pattern. `mate` may lend a part. */
void pw_mutate_pattern(pw_input_pattern *pattern, const pw_input *input,
                       const pw_input_pattern *mate, pw_material *material);

#endif
