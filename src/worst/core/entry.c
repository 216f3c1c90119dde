#include "worst/core/entry.h"

#include <string.h>

void pw_entry_append_numbers(json_t *array, const int64_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) json_array_append_new(array, json_integer(numbers[i]));
}

bool pw_entry_read_numbers(const json_t *array, size_t first, int64_t *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const json_t *number = json_array_get(array, first + i);
    if (!json_is_integer(number)) return false;
    numbers[i] = json_integer_value(number);
  }
  return true;
}

int64_t pw_entry_read_field(const json_t *object, const char *key, int64_t most) {
  const json_t *number = json_object_get(object, key);
  return json_is_integer(number) && json_integer_value(number) >= 0 &&
                 json_integer_value(number) <= most
             ? json_integer_value(number)
             : -1;
}

bool pw_entry_is_kind(const json_t *entry, const char *kind) {
  const char *saved = json_string_value(json_object_get(entry, "kind"));
  return saved && strcmp(saved, kind) == 0;
}
