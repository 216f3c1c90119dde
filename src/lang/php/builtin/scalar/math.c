/* Numbers, and versions. */
#include "lang/php/builtin/scalar/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/domain/heap.h"

#include <ctype.h>
#include <math.h>

static pw_php_value extreme(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = call->count == 1 ? pw_php_array_at(call, 0)
                                        : pw_php_array_of(php, call->arguments, call->count);
  if (call->count == 1 && pw_php_is_constant(call->arguments[0]) &&
      (array == pw_php_empty_array || array != call->arguments[0]))
    return pw_php_evaluate(call);
  if (!pw_php_array_is_exact(array)) return pw_php_array_any(php, array);
  pw_php_value best = NULL;
  /* Between numbers a choice would only multiply the cases of later arithmetic. */
  bool is_numeric = !pw_php_is_constant(array);
  unsigned types = 0;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
    types |= entry.value->types;
  if (is_numeric && !(types & ~PW_TYPE_NUMBER))
    return pw_php_result_of(php, call->builtin, call->arguments, call->count, types, NULL);
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
    best = best ? pw_php_choice(php, pw_php_compare(php, call->builtin->variant, entry.value, best),
                                entry.value, best)
                : entry.value;
  return best;
}

static pw_php_value absolute(pw_php_call *call) {
  pw_php_value value = call->arguments[0];
  if (!pw_php_is_constant(value))
    return pw_php_is(value, PW_TYPE_INT)
               ? pw_php_derive(call->php, "abs", &value, 1, PW_TYPE_INT, NULL)
               : NULL;
  if (value->kind == PW_PAGE_INTEGER && value->integer != INT64_MIN)
    return pw_php_int(call->php, llabs(value->integer));
  return pw_php_evaluate(call);
}

enum { FLOOR, CEILING, NEAREST };

static pw_php_value to_whole(pw_php_call *call) {
  if (!pw_php_all_constant(call)) return NULL;
  double real = pw_php_to_float(call->php, call->arguments[0])->real;
  int kind = call->builtin->variant;
  if (kind == NEAREST && (call->count > 1 || real != floor(real))) return pw_php_evaluate(call);
  return pw_php_float(call->php, kind == CEILING ? ceil(real) : floor(real));
}

static pw_php_value intdiv(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value dividend = pw_php_to_int(php, call->arguments[0]),
               divisor = pw_php_to_int(php, call->arguments[1]);
  if (pw_php_is_constant(divisor) || pw_php_heeds(php, PW_PHP_DIVISION_ERROR))
    pw_php_raise(php, PW_PHP_DIVISION_ERROR,
                 pw_php_compare(php, PW_PHP_IDENTICAL, divisor, pw_php_int(php, 0)),
                 "Division by zero");
  if (dividend->kind != PW_PAGE_INTEGER || divisor->kind != PW_PAGE_INTEGER || !divisor->integer)
    return NULL;
  if (dividend->integer == INT64_MIN && divisor->integer == -1) return pw_php_evaluate(call);
  return pw_php_int(php, dividend->integer / divisor->integer);
}

static pw_php_value power(pw_php_call *call) {
  return pw_php_binary(call->php, PW_PHP_POWER, call->arguments[0], call->arguments[1]);
}

static pw_php_value fold(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_dereference(php, pw_php_array_at(call, 0)),
               total = pw_php_int(php, call->builtin->variant == PW_PHP_MULTIPLY);
  if (!pw_php_is_constant(array)) return NULL;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);) {
    if (!pw_php_is(entry.value, PW_TYPE_NUMBER)) return pw_php_evaluate(call);
    total = pw_php_binary(php, call->builtin->variant, total, entry.value);
  }
  return total;
}

/* The numbers that a version surely starts with. */
typedef struct version {
  long numbers[6];
  size_t count;
  bool is_whole;
} version;

static version read_version(pw_php *php, pw_php_value value) {
  pw_php_value string = pw_php_to_string(php, value), head = pw_php_edge_of(php, string, false);
  const char *at = pw_php_bytes(php, head).bytes;
  version found = {0};
  while (isdigit((unsigned char)*at) && found.count < PW_COUNT(found.numbers)) {
    char *end;
    long number = strtol(at, &end, 10);
    if (!*end && head != string) break;
    found.numbers[found.count++] = number;
    found.is_whole = !*end;
    at = *end == '.' ? end + 1 : "";
  }
  return found;
}

static pw_php_value order_of_versions(pw_php *php, pw_php_value *pair) {
  version one = read_version(php, pair[0]), other = read_version(php, pair[1]);
  for (size_t i = 0; i < one.count && i < other.count; i++)
    if (one.numbers[i] != other.numbers[i])
      return pw_php_int(php, one.numbers[i] < other.numbers[i] ? -1 : 1);
  if (!one.is_whole || !other.is_whole) return NULL;
  return pw_php_int(php, (one.count > other.count) - (one.count < other.count));
}

static pw_php_value version_compare(pw_php_call *call) {
  static const struct {
    const char *spellings;
    pw_php_op op;
  } operators[] = {{"< lt", PW_PHP_LESS},    {"<= le", PW_PHP_AT_MOST},
                   {"> gt", PW_PHP_GREATER}, {">= ge", PW_PHP_AT_LEAST},
                   {"== eq", PW_PHP_EQUAL},  {"!= <> ne", PW_PHP_NOT_EQUAL}};
  pw_php_value order = order_of_versions(call->php, call->arguments);
  if (order && call->count == 2) return order;
  const char *spelling = pw_php_text_at(call, 2).bytes;
  for (size_t i = 0; order && spelling && i < PW_COUNT(operators); i++)
    if (pw_php_listed(operators[i].spellings, spelling))
      return pw_php_binary(call->php, operators[i].op, order, pw_php_int(call->php, 0));
  return pw_php_evaluate(call);
}

const pw_php_builtin pw_php_math_builtins[] = {
    {"min", extreme, PW_TYPE_DATA, 1, .variant = PW_PHP_LESS},
    {"max", extreme, PW_TYPE_DATA, 1, .variant = PW_PHP_GREATER},
    {"abs", absolute, PW_TYPE_NUMBER, 1, .split = 1},
    {"floor", to_whole, PW_TYPE_FLOAT, 1, .split = 1, .parameters = "num,precision,mode",
     .variant = FLOOR},
    {"ceil", to_whole, PW_TYPE_FLOAT, 1, .split = 1, .parameters = "num,precision,mode",
     .variant = CEILING},
    {"round", to_whole, PW_TYPE_FLOAT, 1, .split = 1, .parameters = "num,precision,mode",
     .variant = NEAREST},
    {"intdiv", intdiv, PW_TYPE_INT, 2, .split = 3},
    {"pow", power, PW_TYPE_NUMBER, .required = 2},
    {"array_sum", fold, PW_TYPE_NUMBER, 1, .variant = PW_PHP_ADD},
    {"array_product", fold, PW_TYPE_NUMBER, 1, .variant = PW_PHP_MULTIPLY},
    {"version_compare", version_compare, PW_TYPE_BOOL | PW_TYPE_INT, 2, .split = 3,
     .parameters = "version1,version2,operator"},
    {0}};
