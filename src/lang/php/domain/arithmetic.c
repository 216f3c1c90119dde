#include "lang/php/domain/arithmetic.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <math.h>
#include <string.h>

static const char *const names[] = {
    [PW_PHP_ADD] = "+",         [PW_PHP_SUBTRACT] = "-",     [PW_PHP_MULTIPLY] = "*",
    [PW_PHP_DIVIDE] = "/",      [PW_PHP_MODULO] = "%",       [PW_PHP_POWER] = "**",
    [PW_PHP_SHIFT_LEFT] = "<<", [PW_PHP_SHIFT_RIGHT] = ">>", [PW_PHP_BIT_AND] = "&",
    [PW_PHP_BIT_OR] = "|",      [PW_PHP_BIT_XOR] = "^",      [PW_PHP_SPACESHIP] = "<=>"};

const char *pw_php_operator_name(pw_php_op op) { return names[op]; }

static bool is_bitwise(pw_php_op op) { return op >= PW_PHP_BIT_AND && op <= PW_PHP_BIT_XOR; }

static int64_t bitwise(pw_php_op op, int64_t a, int64_t b) {
  return op == PW_PHP_BIT_AND ? a & b : op == PW_PHP_BIT_OR ? a | b : a ^ b;
}

static pw_php_value on_bytes(pw_php *php, pw_php_op op, pw_php_text a, pw_php_text b) {
  size_t size = op == PW_PHP_BIT_OR ? PW_MAX(a.size, b.size) : PW_MIN(a.size, b.size);
  char *bytes = pw_php_allocate(php, size);
  for (size_t i = 0; i < size; i++)
    bytes[i] = (char)bitwise(op, i < a.size ? a.bytes[i] : 0, i < b.size ? b.bytes[i] : 0);
  return pw_php_string(php, bytes, size);
}

/* The rest give NULL where PHP throws, or the result is not an integer. */
static pw_php_value on_bits(pw_php *php, pw_php_op op, int64_t a, int64_t b) {
  if (is_bitwise(op)) return pw_php_int(php, bitwise(op, a, b));
  if (op == PW_PHP_MODULO) return b ? pw_php_int(php, b == -1 ? 0 : a % b) : NULL;
  if (b < 0) return NULL;
  if (op == PW_PHP_SHIFT_RIGHT) return pw_php_int(php, a >> PW_MIN(b, 63));
  return pw_php_int(php, b > 63 ? 0 : (int64_t)((uint64_t)a << b));
}

static pw_php_value on_integers(pw_php *php, pw_php_op op, int64_t a, int64_t b) {
  int64_t result = 1;
  bool fails = false;
  switch (op) {
  case PW_PHP_ADD: fails = __builtin_add_overflow(a, b, &result); break;
  case PW_PHP_SUBTRACT: fails = __builtin_sub_overflow(a, b, &result); break;
  case PW_PHP_MULTIPLY: fails = __builtin_mul_overflow(a, b, &result); break;
  case PW_PHP_DIVIDE:
    fails = !b || (b == -1 && a == INT64_MIN) || a % b;
    if (!fails) result = a / b;
    break;
  default:
    for (fails = b<0; b> 0 && !fails; b /= 2) {
      if (b & 1) fails = __builtin_mul_overflow(result, a, &result);
      if (b > 1) fails |= __builtin_mul_overflow(a, a, &a);
    }
  }
  return fails ? NULL : pw_php_int(php, result);
}

static pw_php_value on_constants(pw_php *php, pw_php_op op, pw_php_value a, pw_php_value b) {
  if (op == PW_PHP_SPACESHIP) return pw_php_int(php, PW_MIN(pw_php_constant_order(php, a, b), 1));
  if (is_bitwise(op) && (a->types | b->types) == PW_TYPE_STRING)
    return on_bytes(php, op, pw_php_bytes(php, a), pw_php_bytes(php, b));
  if (op == PW_PHP_MODULO || op >= PW_PHP_SHIFT_LEFT)
    return on_bits(php, op, pw_php_to_int(php, a)->integer, pw_php_to_int(php, b)->integer);
  a = pw_php_to_number(php, a);
  b = pw_php_to_number(php, b);
  pw_php_value exact =
      (a->types | b->types) == PW_TYPE_INT ? on_integers(php, op, a->integer, b->integer) : NULL;
  if (exact) return exact;
  double x = pw_php_real(a), y = pw_php_real(b);
  switch (op) {
  case PW_PHP_ADD: return pw_php_float(php, x + y);
  case PW_PHP_SUBTRACT: return pw_php_float(php, x - y);
  case PW_PHP_MULTIPLY: return pw_php_float(php, x * y);
  case PW_PHP_DIVIDE: return y != 0 ? pw_php_float(php, x / y) : NULL;
  default: return pw_php_float(php, pow(x, y));
  }
}

static pw_php_value array_union(pw_php *php, pw_php_value a, pw_php_value b) {
  for (pw_php_entry entry = {0}; pw_php_array_next(php, b, &entry);) {
    pw_php_condition is_free =
        pw_php_has_type(php, pw_php_array_get(php, a, entry.key), PW_TYPE_ABSENT);
    a = pw_php_array_add(php, a, pw_php_conjoin(php, is_free, entry.present), entry.key,
                         entry.value);
  }
  if (!pw_php_array_rest(b)) return a;
  const pw_php_entries *kept = a->pointer;
  a = pw_php_array_add_rest(php, a, pw_php_array_rest_key(b), pw_php_array_rest(b));
  if (kept->unsure || kept->has_unsure_keys) return a;
  ((pw_php_entries *)a->pointer)->overwritten = kept->overwritten;
  return pw_php_finish_array((pw_page_node *)a);
}

static pw_php_value unknown_result(pw_php *php, pw_php_op op, pw_php_value a, pw_php_value b) {
  bool are_whole = pw_php_is(a, PW_TYPE_INT | PW_TYPE_BOOL | PW_TYPE_NOTHING) &&
                   pw_php_is(b, PW_TYPE_INT | PW_TYPE_BOOL | PW_TYPE_NOTHING);
  unsigned shared = a->types & b->types, types = PW_TYPE_INT;
  if (op == PW_PHP_DIVIDE || op == PW_PHP_POWER || (op <= PW_PHP_MULTIPLY && !are_whole))
    types = PW_TYPE_NUMBER;
  if (op == PW_PHP_ADD) types |= shared & PW_TYPE_ARRAY;
  if (is_bitwise(op)) types |= shared & PW_TYPE_STRING;
  return pw_php_derive(php, names[op], (pw_php_value[]){a, b}, 2, types, NULL);
}

static uint32_t leaves_of(pw_php_value value) {
  return value->kind == PW_PAGE_CHOICE ? value->choice.leaves : 1;
}

pw_php_value pw_php_calculate(pw_php *php, pw_php_op op, pw_php_value a, pw_php_value b) {
  a = pw_php_refine(php, a);
  b = pw_php_refine(php, b);
  if (op == PW_PHP_ADD && (a->types == PW_TYPE_ARRAY || b->types == PW_TYPE_ARRAY))
    return array_union(php, pw_php_to_array(php, a), pw_php_to_array(php, b));
  if (op == PW_PHP_SPACESHIP) pw_php_make_comparable(php, &a, &b);
  if (pw_php_is_constant(a) && pw_php_is_constant(b)) {
    pw_php_value result = on_constants(php, op, a, b);
    return result ? result : unknown_result(php, op, a, b);
  }
  if ((uint64_t)leaves_of(a) * leaves_of(b) > PW_TUNED(php_calculated_pairs) ||
      (a->flags | b->flags) & PW_PHP_SYMBOLIC) {
    bool are_arrays = op == PW_PHP_ADD && a->types & b->types & PW_TYPE_ARRAY &&
                      (a->flags | b->flags) & (PW_PAGE_MARKUP | PW_PAGE_OBJECTS);
    pw_php_value result = unknown_result(php, op, a, b);
    return are_arrays
               ? pw_php_one_of(php,
                               array_union(php, pw_php_to_array(php, a), pw_php_to_array(php, b)),
                               result)
               : result;
  }
  pw_php_value choice = a->kind == PW_PAGE_CHOICE ? a : b;
  if (choice->kind != PW_PAGE_CHOICE) return unknown_result(php, op, a, b);
  pw_php_value then = choice->choice.then, otherwise = choice->choice.otherwise;
  then = choice == a ? pw_php_calculate(php, op, then, b) : pw_php_calculate(php, op, a, then);
  otherwise = choice == a ? pw_php_calculate(php, op, otherwise, b)
                          : pw_php_calculate(php, op, a, otherwise);
  return pw_php_choice(php, choice->choice.condition, then, otherwise);
}

/* "a" to "b", "Az" to "Ba", "zz" to "aaa". */
static pw_php_value next_word(pw_php *php, pw_php_text word) {
  char *bytes = (char *)pw_php_allocate(php, word.size + 1) + 1;
  memcpy(bytes, word.bytes, word.size);
  for (size_t i = word.size; i--;) {
    char old = bytes[i];
    if (old != 'z' && old != 'Z' && old != '9') {
      if (((old | 0x20) >= 'a' && (old | 0x20) < 'z') || (old >= '0' && old < '9')) bytes[i]++;
      return pw_php_string(php, bytes, word.size);
    }
    bytes[i] = (char)(old == '9' ? '0' : old - ('z' - 'a'));
  }
  bytes[-1] = (char)(!word.size || bytes[0] == '0' ? '1' : bytes[0]);
  return pw_php_string(php, bytes - 1, word.size + 1);
}

pw_php_value pw_php_increment(pw_php *php, pw_php_value value, pw_php_op op) {
  if (value->kind == PW_PAGE_BOOLEAN || (value == pw_php_null && op == PW_PHP_SUBTRACT))
    return value;
  if (value->flags & PW_PAGE_MARKUP) pw_php_lose(php, value, op == PW_PHP_ADD ? "++" : "--");
  if (pw_php_is_text(value) && !value->size && op == PW_PHP_SUBTRACT) return pw_php_int(php, -1);
  if (pw_php_is_text(value) && !pw_php_numeric(php, pw_php_bytes(php, value)))
    return op == PW_PHP_ADD ? next_word(php, pw_php_bytes(php, value)) : value;
  if (value->types & PW_TYPE_STRING && !pw_php_is_text(value))
    return pw_php_derive(php, op == PW_PHP_ADD ? "++" : "--", &value, 1,
                         PW_TYPE_NUMBER | PW_TYPE_STRING, NULL);
  return pw_php_calculate(php, op, value, pw_php_int(php, 1));
}
