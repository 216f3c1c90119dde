/* How a library of built-in functions plugs into the interpreter, which knows none of its functions
 * by name. run/native.h has what they may use. */
#ifndef PW_LANG_PHP_MACHINE_LIBRARY_H
#define PW_LANG_PHP_MACHINE_LIBRARY_H

#include "lang/php/machine/types.h"

/* A running call of a built-in. */
typedef struct pw_php_call {
  pw_php *php;
  const pw_php_builtin *builtin;
  /* Never absent. To write to an argument that is passed by reference, replace it here. */
  pw_php_value *arguments;
  uint32_t count;
} pw_php_call;

enum {
  PW_PHP_FORWARDS = -7 /* the variant of a built-in that passes its arguments on */
};

struct pw_php_builtin {
  const char *name; /* in lower case */
  /* A NULL function, or a NULL result, gives an unknown of `types` that is derived from the
   * arguments. Their literals are lost, and those passed by reference become unknown. */
  pw_php_value (*function)(pw_php_call *call);
  uint16_t types;
  uint8_t required;     /* with fewer arguments the function is not called */
  uint8_t by_reference; /* bit i for argument i; bit 7 for the eighth and all after it */
  /* Likewise: the function is called once for each alternative of these arguments, and the results
   * are merged. Where there would be more than a few dozen calls, it gets the choice itself. */
  uint8_t split;
  /* Other than PW_SOURCE_COMPUTED, the unknown is a new one at each call, from this source. */
  uint8_t source;
  int variant;            /* for a function that serves several names */
  const char *parameters; /* "string,flags", for named arguments; may be NULL */
  /* What it does to untrusted data, which its unknowns carry into the model. May be NULL. */
  const pw_page_semantics *semantics;
};

/* Names of functions and classes are in lower case. */
struct pw_php_library {
  /* NULL if there is none. A worker asks once for each name. */
  const pw_php_builtin *(*find_function)(pw_php *php, const char *name);
  pw_php_value (*find_constant)(pw_php *php, const char *name);
  /* Whether the installation has it, which for an optional extension is unknown. */
  pw_php_condition (*has_function)(pw_php *php, const char *name);
  pw_php_condition (*has_class)(pw_php *php, const char *name);
  /* Whether a class is a database's client. Its methods are the built-ins named "->method". */
  bool (*is_database)(const char *name);
  /* Classes and functions that are written in PHP, without an opening tag. */
  const char *prelude;
  /* Releases a worker's `library_state`, which may be NULL. */
  void (*free_state)(void *state);
};

#endif
