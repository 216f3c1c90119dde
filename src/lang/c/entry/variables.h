/* The environment variables that the user declares with --env. "NAME=VALUE" is a constant, and
 * "NAME" alone is an input: the variable is unset, or has any value of up to n bytes. */
#ifndef PW_LANG_C_ENTRY_VARIABLES_H
#define PW_LANG_C_ENTRY_VARIABLES_H

#include "base/diagnostic.h"
#include "base/memory.h"
#include "base/strings.h"

/* Functions of the libc: `void (name, value)`, and `void (name, name of the input, n)`. */
#define PW_C_DECLARE_CONSTANT "__pw_declare_constant"
#define PW_C_DECLARE_INPUT "__pw_declare_input"

/* It has either a value or the name of an input. */
typedef struct pw_c_variable {
  const char *name, *value, *input;
} pw_c_variable;

typedef struct pw_c_variables {
  pw_c_variable *items;
  size_t count;
  bool has_input;
} pw_c_variables;

/* The result lies in the arena, and borrows from the declarations. */
bool pw_c_variables_read(const pw_strings *declarations, pw_arena *arena, pw_c_variables *variables,
                         pw_error *error);

#endif
