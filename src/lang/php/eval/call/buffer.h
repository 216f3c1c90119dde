/* Output buffers. Each is a mark in the text of the page. */
#ifndef PW_LANG_PHP_EVAL_CALL_BUFFER_H
#define PW_LANG_PHP_EVAL_CALL_BUFFER_H

#include "lang/php/machine/types.h"

/* What is done with the innermost buffer. */
enum {
  PW_PHP_BUFFER_GIVES = 1,
  PW_PHP_BUFFER_DISCARDS = 2,
  PW_PHP_BUFFER_CLOSES = 4,
  PW_PHP_BUFFER_FLUSHES = 8,
  PW_PHP_BUFFER_MEASURES = 16
};

/* Returns its text, its length or true; false if no buffer is open. */
pw_php_value pw_php_use_buffer(pw_php *php, unsigned action);
/* `handler` is a callback or null. Returns whether there was room. */
pw_php_value pw_php_start_buffer(pw_php *php, pw_php_value handler);

#endif
