/* Type declarations of parameters, results and properties: what they refuse, and how they convert
 * the rest. */
#ifndef PW_LANG_PHP_EVAL_CHECK_TYPE_H
#define PW_LANG_PHP_EVAL_CHECK_TYPE_H

#include "lang/php/machine/machine.h"
#include "lang/php/value/value.h"

/* A declaration, and how a value comes to it. */
typedef struct pw_php_typing {
  const pw_php_ast *type;
  pw_php_unit *unit;
  pw_php_class *class; /* which `self` means, or NULL */
  bool is_strict;      /* the code that gives the value declares strict_types */
  bool takes_null;     /* whatever the type says, as when the default is null */
} pw_php_typing;

/* The types of value that it takes as they are, whatever their classes. */
unsigned pw_php_taken_types(const pw_php_typing *typing);
static inline bool pw_php_surely_fits(const pw_php_typing *typing, pw_php_value value) {
  return pw_php_is(value, pw_php_taken_types(typing));
}
/* The condition for a TypeError, as pw_php_faulty gives it. */
pw_php_condition pw_php_misfit(pw_php *php, const pw_php_typing *typing, pw_php_value value);
/* The value as the declaration converts it. One that does not fit is cast, or left alone. */
pw_php_value pw_php_coerce(pw_php *php, const pw_php_typing *typing, pw_php_value value);
/* As PHP's messages spell it. It lasts as long as the worker. */
const char *pw_php_type_text(pw_php *php, const pw_php_typing *typing);

/* Raises the deprecation for a constant float, or a string with one, that is used as an integer and
 * is not one. */
void pw_php_check_whole(pw_php *php, pw_php_value value);

#endif
