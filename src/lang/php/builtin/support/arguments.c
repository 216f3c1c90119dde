#include "lang/php/builtin/support/arguments.h"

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

pw_php_range pw_php_range_of(int64_t size, int64_t offset, int64_t length) {
  int64_t start = offset < 0 ? PW_MAX(size + offset, 0) : PW_MIN(offset, size);
  int64_t end = length < 0 ? PW_MAX(size + length, start) : start + PW_MIN(length, size - start);
  return (pw_php_range){start, end};
}
