/* Calling methods, on known and unknown objects and by known and unknown names. */
#ifndef PW_LANG_PHP_EVAL_CALL_METHOD_H
#define PW_LANG_PHP_EVAL_CALL_METHOD_H

#include "lang/php/machine/class.h"
#include "lang/php/machine/function.h"

typedef struct pw_php_method_call {
  pw_php_name name;
  const pw_php_arguments *arguments;
  pw_php_value receiver; /* an object or a class */
  bool is_forwarded;
} pw_php_method_call;

pw_php_value pw_php_call_method(pw_php *php, pw_php_value object, pw_php_name name,
                                const pw_php_arguments *arguments);
/* `is_forwarded` for self::, parent:: and static::. */
pw_php_value pw_php_call_static(pw_php *php, pw_php_value class, pw_php_name name,
                                bool is_forwarded, const pw_php_arguments *arguments);
/* Calls a method that PHP itself calls, such as offsetGet. */
pw_php_value pw_php_send(pw_php *php, pw_php_value object, const char *folded, pw_php_value *values,
                         uint32_t count);

#endif
