/* Arguments and results that many built-ins handle alike. */
#include "lang/php/builtin/support/builtin.h"

bool pw_php_integer_at(const pw_php_call *call, uint32_t index, int64_t *integer) {
  pw_php_value value = pw_php_argument(call, index);
  if (value->kind == PW_PAGE_NULL) return true;
  if (value->kind != PW_PAGE_INTEGER) {
    if (!pw_php_is_constant(value)) return false;
    value = pw_php_to_int(call->php, value);
  }
  *integer = value->integer;
  return true;
}

bool pw_php_flag_at(const pw_php_call *call, uint32_t index, bool *flag) {
  if (index >= call->count) return true;
  pw_php_condition truth = pw_php_truth(call->php, call->arguments[index]);
  *flag = truth == pw_php_always;
  return *flag || truth == pw_php_never;
}

bool pw_php_all_constant(const pw_php_call *call) {
  for (uint32_t i = 0; i < call->count; i++)
    if (!pw_php_is_constant(call->arguments[i])) return false;
  return true;
}

pw_php_value pw_php_opaque(const pw_php_call *call, pw_php_value parts) {
  return pw_php_derive(call->php, call->builtin->name, call->arguments, call->count,
                       call->builtin->types, parts);
}

pw_php_value pw_php_opaque_part(const pw_php_call *call, pw_php_value part) {
  pw_php_value arguments[4] = {part};
  size_t count = PW_MIN(call->count, PW_COUNT(arguments));
  for (size_t i = 1; i < count; i++) arguments[i] = call->arguments[i];
  return pw_php_derive(call->php, call->builtin->name, arguments, count, PW_TYPE_STRING, part);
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
  pw_php_call call = {php, pw_php_library_find(php, name), arguments, count};
  pw_php_value result = call.builtin->function(&call);
  return result ? result : pw_php_opaque(&call, NULL);
}

pw_php_value pw_php_both(pw_php *php, pw_php_value one, pw_php_value other) {
  if (!(other->flags & PW_PAGE_MARKUP)) return one;
  return one->flags & PW_PAGE_MARKUP ? pw_php_array_of(php, (pw_php_value[]){one, other}, 2)
                                     : other;
}

pw_php_range pw_php_range_of(int64_t size, int64_t offset, int64_t length) {
  int64_t start = offset < 0 ? PW_MAX(size + offset, 0) : PW_MIN(offset, size);
  int64_t end = length < 0 ? PW_MAX(size + length, start) : start + PW_MIN(length, size - start);
  return (pw_php_range){start, end};
}
