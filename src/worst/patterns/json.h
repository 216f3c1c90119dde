/* The patterns of a call's inputs as an entry of a result's `learned` field. */
#ifndef PW_WORST_PATTERNS_JSON_H
#define PW_WORST_PATTERNS_JSON_H

#include "worst/patterns/pattern.h"

#include <jansson.h>

void pw_pattern_set_save(const pw_pattern_set *set, size_t input_count, json_t *entry);
/* Fills in a zeroed set. False if the entry is damaged. */
bool pw_pattern_set_load(const json_t *entry, size_t input_count, pw_pattern_set *set);

#endif
