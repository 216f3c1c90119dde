/* The files of a program, each with its own flags: those named, and those of --compile-commands. */
#ifndef PW_LANG_C_LOAD_UNITS_H
#define PW_LANG_C_LOAD_UNITS_H

#include "explore/target/target.h"
#include "lang/c/load/flags.h"

typedef struct pw_c_unit {
  const char *path;
  pw_c_flags flags; /* of its compile command */
  bool is_optional; /* not named by the user, and so linked only if something needs it */
  bool is_repeated; /* it has another compile command, with other flags */
  bool is_linked;   /* set by the linker */
  pw_text bitcode;  /* set by the compiler; or else */
  pw_error *failure;
} pw_c_unit;

/* Zeroed is empty. It owns all that its units hold. */
typedef struct pw_c_units {
  pw_arena arena;
  pw_c_unit *items; /* the named files come first */
  size_t count, capacity;
} pw_c_units;

/* Either way the caller frees the units. No compile command is ever run. */
bool pw_c_units_read(const pw_target_request *request, const char *compile_commands,
                     pw_c_units *units, pw_error *error);
void pw_c_units_free(pw_c_units *units);

#endif
