#include "lang/php/builtin/support/results.h"

#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/names.h"

#include <assert.h>

const pw_php_builtin *pw_php_row_of(pw_php *php, const char *name) {
  const pw_php_builtin *row = pw_php_index_find(&pw_php_cache_of(php)->functions, name);
  assert(row);
  return row;
}

pw_php_value pw_php_opaque(const pw_php_call *call, pw_php_value parts) {
  return pw_php_result_of(call->php, call->builtin, call->arguments, call->count,
                          call->builtin->types, parts);
}

pw_php_value pw_php_opaque_part(const pw_php_call *call, pw_php_value part) {
  pw_php_value arguments[4] = {part};
  size_t count = PW_MIN(call->count, PW_COUNT(arguments));
  for (size_t i = 1; i < count; i++) arguments[i] = call->arguments[i];
  return pw_php_result_of(call->php, call->builtin, arguments, count, PW_TYPE_STRING, part);
}

pw_php_value pw_php_setting_named(pw_php *php, const char *name, unsigned types) {
  pw_php_value argument = pw_php_c_string(php, name);
  return pw_php_derive(php, "constant", &argument, 1, types, NULL);
}

pw_php_value pw_php_either(pw_php *php, pw_php_value one, pw_php_value other) {
  if (!one || !other) return one ? one : other;
  return pw_php_choice(php, pw_php_maybe, one, other);
}

pw_php_value pw_php_delegate(pw_php *php, const char *name, pw_php_value *arguments,
                             uint32_t count) {
  pw_php_call call = {php, pw_php_row_of(php, name), arguments, count};
  pw_php_value result = call.builtin->function(&call);
  return result ? result : pw_php_opaque(&call, NULL);
}

pw_php_value pw_php_both(pw_php *php, pw_php_value one, pw_php_value other) {
  if (!(other->flags & PW_PAGE_MARKUP)) return one;
  return one->flags & PW_PAGE_MARKUP ? pw_php_array_of(php, (pw_php_value[]){one, other}, 2)
                                     : other;
}
