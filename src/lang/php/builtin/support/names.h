/* Two ways to look a name up: in a list of words, and in a hash table. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_NAMES_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_NAMES_H

#include "base/map.h"
#include "base/vector.h"

#include <stdbool.h>

/* Whether `word` is in a list of words between spaces. One that ends in * stands for a prefix. */
bool pw_php_listed(const char *list, const char *word);

/* Remembers something for each distinct string. Zeroed is empty. */
typedef struct pw_php_index {
  pw_names names;
  PW_VECTOR(void *) items;
} pw_php_index;

/* The item for this string, at first NULL. The pointer lasts until the next call. */
void **pw_php_index_at(pw_php_index *index, const char *bytes, size_t size);
void *pw_php_index_find(const pw_php_index *index, const char *name);
void pw_php_index_free(pw_php_index *index);

#endif
