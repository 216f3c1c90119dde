#include "lang/c/entry/variables.h"

#include "lang/c/abi/streams.h"
#include "lang/c/entry/binding.h"

#include <string.h>

static const char input_prefix[] = "env_";

static bool read_one(const char *text, pw_arena *arena, pw_c_variable *variable, pw_error *error) {
  size_t size = strcspn(text, "=");
  if (!size)
    return pw_error_set(error, "--env '%.100s': write NAME=VALUE, or NAME for an input", text);
  variable->name = pw_arena_format(arena, "%.*s", (int)size, text);
  if (text[size]) {
    variable->value = text + size + 1;
    return true;
  }
  variable->input = pw_arena_format(arena, "%s%s", input_prefix, text);
  return (pw_c_is_identifier(variable->input) && strlen(variable->input) < PW_C_NAME_SIZE) ||
         pw_error_set(error,
                      "--env '%.100s': the name of an input has at most %zu letters, digits and _",
                      text, PW_C_NAME_SIZE - sizeof input_prefix);
}

bool pw_c_variables_read(const pw_strings *declarations, pw_arena *arena, pw_c_variables *variables,
                         pw_error *error) {
  pw_c_variable *items = pw_arena_new(arena, declarations->count + 1, sizeof *items);
  *variables = (pw_c_variables){.items = items, .count = declarations->count};
  for (size_t i = 0; i < declarations->count; i++) {
    if (!read_one(declarations->items[i], arena, &items[i], error)) return false;
    variables->has_input |= items[i].input != NULL;
    for (size_t k = 0; k < i; k++)
      if (!strcmp(items[k].name, items[i].name))
        return pw_error_set(error, "--env declares %.100s twice", items[i].name);
  }
  return true;
}
