/* The search method: patterns whose units come from clues, ranked by growth and then mutated. */
#ifndef PW_WORST_SEARCH_SEARCH_H
#define PW_WORST_SEARCH_SEARCH_H

#include "worst/search/pattern.h"
#include "worst/study.h"

typedef PW_VECTOR(pw_pattern) pw_patterns;

/* Whether the call has a string, an array of bytes or a square matrix, or nothing but scalars. */
bool pw_patterns_suit(const pw_inputs *inputs);
/* Appends the best pattern for each of up to `most` hottest lines, best first. */
void pw_patterns_search(pw_study *study, size_t most, pw_patterns *patterns);

#endif
