/* The options that only C has. */
#ifndef PW_LANG_C_ENTRY_OPTIONS_H
#define PW_LANG_C_ENTRY_OPTIONS_H

#include "base/strings.h"

/* Strings are borrowed. Zeroed is the default. */
typedef struct pw_c_options {
  const char *compile_commands; /* the file of them or its folder, or NULL */
  pw_strings variables;         /* see entry/variables.h */
  pw_strings files;             /* see entry/files.h and entry/file_tree.h */
} pw_c_options;

#endif
