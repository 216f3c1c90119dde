/* Functions that change a string a character at a time, such as escapes. They are homomorphisms, so
 * they apply to each piece of a partly known string, and what is known stays known. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_CONVERT_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_CONVERT_H

#include "lang/php/run/native.h"

typedef struct pw_php_conversion pw_php_conversion;
struct pw_php_conversion {
  /* False for text that is left to PHP itself. */
  bool (*convert)(const pw_php_conversion *self, pw_php_text text, pw_text *out);
  /* Whether a neighbour could change what becomes of this text. NULL if none can. */
  bool (*depends_on_neighbours)(pw_php_text text);
  int64_t flags;
  const unsigned char *table;
};

/* Converts the call's first argument. */
pw_php_value pw_php_convert(pw_php_call *call, const pw_php_conversion *conversion);
/* strtr with three arguments. */
pw_php_value pw_php_translate_bytes(pw_php_call *call);

#endif
