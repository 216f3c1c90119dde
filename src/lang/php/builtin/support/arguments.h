/* Reading the arguments of a built-in, any of which may be unknown or missing. */
#ifndef PW_LANG_PHP_BUILTIN_SUPPORT_ARGUMENTS_H
#define PW_LANG_PHP_BUILTIN_SUPPORT_ARGUMENTS_H

#include "lang/php/run/native.h"

static inline pw_php_value pw_php_argument(const pw_php_call *call, uint32_t index) {
  return index < call->count ? call->arguments[index] : pw_php_null;
}
static inline pw_php_value pw_php_string_at(const pw_php_call *call, uint32_t index) {
  return pw_php_to_string(call->php, pw_php_argument(call, index));
}
static inline pw_php_value pw_php_array_at(const pw_php_call *call, uint32_t index) {
  return pw_php_to_array(call->php, pw_php_argument(call, index));
}
/* `bytes` is NULL unless it is constant. A missing argument is empty. */
static inline pw_php_text pw_php_text_at(const pw_php_call *call, uint32_t index) {
  return pw_php_bytes(call->php, pw_php_argument(call, index));
}
/* False unless it is constant. `integer` is left alone if the argument is missing or null. */
bool pw_php_integer_at(const pw_php_call *call, uint32_t index, int64_t *integer);
bool pw_php_flag_at(const pw_php_call *call, uint32_t index, bool *flag);
bool pw_php_all_constant(const pw_php_call *call);
/* Writes to an argument that is passed by reference, if there is one. */
static inline void pw_php_give_back(pw_php_call *call, uint32_t index, pw_php_value value) {
  if (index < call->count) call->arguments[index] = value;
}

/* The part of `size` items that an offset and a length select, as in substr. */
typedef struct pw_php_range {
  size_t start, end;
} pw_php_range;
pw_php_range pw_php_range_of(int64_t size, int64_t offset, int64_t length);

#endif
