/* Pruning by backward reachability: most paths through a large model need a literal that the given
 * page does not hold anywhere. */
#ifndef PW_OUTPUT_MATCH_PRUNE_H
#define PW_OUTPUT_MATCH_PRUNE_H

#include "output/match/subject.h"

/* By instruction: nonzero if a path leads from it to the end of the page, or of its procedure, that
 * needs no such literal. The caller frees it. */
uint8_t *pw_match_find_viable(const pw_match_code *code, pw_match_subject *page);

#endif
