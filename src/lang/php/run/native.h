/* How built-in functions are written, and what they may ask of the interpreter. */
#ifndef PW_LANG_PHP_RUN_NATIVE_H
#define PW_LANG_PHP_RUN_NATIVE_H

#include "base/budget.h"
#include "lang/php/project/program.h"
#include "lang/php/run/array.h"

typedef struct pw_php_builtin pw_php_builtin;

typedef struct pw_php_call {
  pw_php *php;
  const pw_php_builtin *builtin;
  /* Never absent. To write to an argument that is passed by reference, replace it here. */
  pw_php_value *arguments;
  uint32_t count;
} pw_php_call;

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
};

/* The library, in lang/php/builtin, provides these. */
/* The built-in with this lower-case name, or NULL. A worker asks once for each name. */
const pw_php_builtin *pw_php_library_find(pw_php *php, const char *name);
/* The built-in constant, or NULL. */
pw_php_value pw_php_library_constant(pw_php *php, const char *name);
/* Built-in classes and functions that are written in PHP, without an opening tag. */
const char *pw_php_library_prelude(void);
/* Releases what the library left in pw_php_library_state, which may be NULL. */
void pw_php_library_free(void *state);

/* The interpreter provides the rest. */
/* One pointer for each worker, at first NULL. It outlives entry points, so it must hold no value.
 */
void **pw_php_library_state(pw_php *php);
pw_php_program *pw_php_program_of(const pw_php *php);
const pw_budget *pw_php_budget_of(const pw_php *php);
/* For work that is slow but takes few steps. If no time is left, the entry point is cut. */
bool pw_php_has_time(pw_php *php);
/* One step of a walk over nested arrays, which may share parts and so be vast. False once the entry
 * point is cut, after which any result will do. */
bool pw_php_tick(pw_php *php);
/* A constant path made absolute against the working folder. */
const char *pw_php_absolute_path(pw_php *php, const char *path);
/* As file_exists, for any value. With an unknown part, it is true only for the files that fit, and
 * a later include of the same value chooses among them. */
pw_php_condition pw_php_file_exists(pw_php *php, pw_php_value path);

/* Such as "$_GET", as the request starts with it. */
pw_php_value pw_php_superglobal(pw_php *php, const char *name);
/* The value, marked as one that passed a test, for a place that does not keep the test. */
pw_php_value pw_php_tested(pw_php *php, pw_php_value value, pw_php_condition test);

void pw_php_echo(pw_php *php, pw_php_value value);
/* Calls any form of callback. If it never returns, the result is null and the path is dead; a
 * built-in may carry on regardless, since nothing has an effect on a dead path. */
pw_php_value pw_php_invoke(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                           size_t count);
/* The same for a call that is made only where `condition` holds; elsewhere it gives null. */
pw_php_value pw_php_invoke_if(pw_php *php, pw_php_condition condition, pw_php_value callback,
                              const pw_php_value *arguments, size_t count);
/* The same for a call that is made any number of times, as for an array's rest. */
pw_php_value pw_php_invoke_many(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                                size_t count);
/* Throws a new exception of a built-in class; a NULL message is unknown. Returns null. */
pw_php_value pw_php_throw_new(pw_php *php, const char *class_name, const char *message);
void pw_php_throw_if(pw_php *php, pw_php_condition condition, const char *class_name,
                     const char *message);
/* Whether an open `try` names an Error. Elsewhere one that only may be thrown is not followed. */
bool pw_php_catches_errors(const pw_php *php);
/* A stdClass with an array's entries. pw_php_to_array gives any object's properties. */
pw_php_value pw_php_to_object(pw_php *php, pw_php_value value);

#endif
