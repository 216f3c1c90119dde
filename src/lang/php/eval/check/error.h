/* The errors and warnings that PHP itself raises, and which of them are followed.
 *
 * One that surely happens is thrown, or given to the program's error handler. One that only may
 * happen would fork nearly every operation, so it is followed only where a `catch` or a handler
 * would see it, and only the first few of an entry point are. Nothing is sure once the run has
 * passed code that it did not see, and the code of a prelude raises nothing. */
#ifndef PW_LANG_PHP_EVAL_CHECK_ERROR_H
#define PW_LANG_PHP_EVAL_CHECK_ERROR_H

#include "lang/php/machine/machine.h"
#include "lang/php/value/value.h"

typedef enum pw_php_fault {
  /* Warnings, by their levels. */
  PW_PHP_WARNING = 2,
  PW_PHP_NOTICE = 8,
  PW_PHP_DEPRECATED = 8192,

  PW_PHP_ERROR = 1 << 16,
  PW_PHP_TYPE_ERROR,
  PW_PHP_VALUE_ERROR,
  PW_PHP_COUNT_ERROR,
  PW_PHP_ARITHMETIC_ERROR,
  PW_PHP_DIVISION_ERROR,
  /* Added to an error that earlier versions of PHP let pass. If nothing catches it, the page may
   * end there or go on, since the application may be an old one. */
  PW_PHP_LENIENT = 1 << 8
} pw_php_fault;

/* Whether the program has a handler that a warning would reach. */
static inline bool pw_php_has_handler(const pw_php *php) {
  return php->world->hooks.error_handler.value != pw_php_null && !php->stack.is_handling;
}
/* Whether such a fault would be followed even if it is not sure, so that its condition is worth
 * working out. */
bool pw_php_heeds(pw_php *php, unsigned fault);

/* Raises the fault where the condition holds. The format takes %s and %d as in printf. Its other
 * directives take a value: %v gives it as a string, %r as source code, and %t gives its type. */
void pw_php_raise(pw_php *php, unsigned fault, pw_php_condition when, const char *format, ...);
/* The condition that a value has one of the types, or pw_php_never if that is not sure and the
 * fault is not heeded. */
pw_php_condition pw_php_faulty_types(pw_php *php, unsigned fault, pw_php_value value,
                                     unsigned types);
/* The same for a test without effects, which gives a Boolean for each alternative. */
pw_php_condition pw_php_faulty(pw_php *php, unsigned fault, pw_php_value value, pw_php_mapper *test,
                               void *context);

/* Calls the error handler, if there is one for this level. Returns whether it took the error. */
pw_php_condition pw_php_handle_error(pw_php *php, pw_php_value level, pw_php_value message);
/* The path of the innermost running file from this frame outwards, as PHP's messages give it. */
pw_php_value pw_php_running_file(pw_php *php, const pw_php_frame *frame);

#endif
