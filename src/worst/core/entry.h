/* Helpers for the entries of a result's `learned` field, in which methods save their recipes.
 * An entry that is read may be damaged in any way. */
#ifndef PW_WORST_CORE_ENTRY_H
#define PW_WORST_CORE_ENTRY_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

void pw_entry_append_numbers(json_t *array, const int64_t *numbers, size_t count);
/* False unless the array has `count` integers from index `first` on. */
bool pw_entry_read_numbers(const json_t *array, size_t first, int64_t *numbers, size_t count);
/* A field in 0..most, or -1. */
int64_t pw_entry_read_field(const json_t *object, const char *key, int64_t most);
/* Whether the entry's `kind` is this name. */
bool pw_entry_is_kind(const json_t *entry, const char *kind);

#endif
