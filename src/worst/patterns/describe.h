/* Prints patterns as short expressions. */
#ifndef PW_WORST_PATTERNS_DESCRIBE_H
#define PW_WORST_PATTERNS_DESCRIBE_H

#include "worst/patterns/pattern.h"

/* Appends a line for each input, such as `text = "[](" * 3333 + "["` or
 * `edges = each(i < 4000: [0, i + 1])`. With `spells_words`, a further line says what the words
 * are. */
void pw_pattern_set_describe(const pw_pattern_set *set, const pw_inputs *inputs, bool spells_words,
                             pw_text *text);

#endif
