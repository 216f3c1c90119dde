#include "lang/php/builtin/support/names.h"

#include <string.h>

bool pw_php_listed(const char *list, const char *word) {
  while (*list) {
    size_t size = strcspn(list, " *");
    if (!strncmp(list, word, size) && (list[size] == '*' || !word[size])) return true;
    list += size + strspn(list + size, " *");
  }
  return false;
}

void **pw_php_index_at(pw_php_index *index, const char *bytes, size_t size) {
  uint32_t number = pw_names_intern(&index->names, bytes, size);
  if (number == index->items.count) PW_PUSH(index->items, NULL);
  return &index->items.items[number];
}

void *pw_php_index_find(const pw_php_index *index, const char *name) {
  uint32_t number = pw_names_find(&index->names, name, strlen(name));
  return number == PW_NO_NAME ? NULL : index->items.items[number];
}

void pw_php_index_free(pw_php_index *index) {
  pw_names_free(&index->names);
  PW_RELEASE(index->items);
}
