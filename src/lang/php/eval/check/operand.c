#include "lang/php/eval/check/operand.h"

#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/type.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/class.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"

enum {
  LENIENT_ERROR = PW_PHP_ERROR | PW_PHP_LENIENT,
  LENIENT_TYPE_ERROR = PW_PHP_TYPE_ERROR | PW_PHP_LENIENT
};

/* An object of an extension, which is an unknown here, may define the operators. */
static pw_php_value is_no_number(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT) return pw_php_true;
  if (pw_php_is_text(value))
    return pw_php_bool(!pw_php_starts_with_number(php, pw_php_bytes(php, value)));
  pw_php_condition fails = pw_php_has_type(php, value, PW_TYPE_ARRAY);
  if (value->types & PW_TYPE_STRING) {
    pw_php_value is_numeric = pw_php_invoke(php, pw_php_c_string(php, "is_numeric"), &value, 1);
    pw_php_condition is_word = pw_php_and(php, pw_php_has_type(php, value, PW_TYPE_STRING),
                                          pw_php_negate(php, pw_php_truth(php, is_numeric)));
    fails = pw_php_or(php, fails, pw_php_and(php, is_word, pw_php_chance(php)));
  }
  return pw_php_from_condition(php, fails);
}

static void check_operand(pw_php *php, pw_php_op op, const pw_php_value *pair, pw_php_value value) {
  if (value->types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT))
    pw_php_raise(php, LENIENT_TYPE_ERROR,
                 pw_php_faulty(php, LENIENT_TYPE_ERROR, value, is_no_number, NULL),
                 "Unsupported operand types: %t %s %t", pair[0], pw_php_operator_name(op), pair[1]);
  if (!pw_php_has_handler(php)) return;
  if (pw_php_is_text(value) && !pw_php_numeric(php, pw_php_bytes(php, value)))
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "A non-numeric value encountered");
  if (op == PW_PHP_MODULO || op >= PW_PHP_SHIFT_LEFT) pw_php_check_whole(php, value);
}

void pw_php_check_operands(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right) {
  unsigned shared = left->types & right->types;
  if (op == PW_PHP_SPACESHIP || (op == PW_PHP_ADD && shared & PW_TYPE_ARRAY) ||
      (op >= PW_PHP_BIT_AND && shared & PW_TYPE_STRING))
    return;
  if ((left->types | right->types) != PW_TYPE_INT) {
    const pw_php_value pair[] = {left, right};
    check_operand(php, op, pair, left);
    check_operand(php, op, pair, right);
  }
  bool shifts = op == PW_PHP_SHIFT_LEFT || op == PW_PHP_SHIFT_RIGHT;
  if (!shifts && op != PW_PHP_DIVIDE && op != PW_PHP_MODULO) return;
  if (right->kind == PW_PAGE_INTEGER
          ? right->integer > 0
          : !pw_php_is_constant(right) && !pw_php_heeds(php, PW_PHP_ERROR))
    return;
  right = op == PW_PHP_DIVIDE && right->types != PW_TYPE_INT ? pw_php_to_float(php, right)
                                                             : pw_php_to_int(php, right);
  pw_php_condition fails =
      pw_php_compare(php, shifts ? PW_PHP_LESS : PW_PHP_EQUAL, right, pw_php_int(php, 0));
  if (shifts)
    pw_php_raise(php, PW_PHP_ARITHMETIC_ERROR, fails, "Bit shift by negative number");
  else if (op == PW_PHP_MODULO)
    pw_php_raise(php, PW_PHP_DIVISION_ERROR, fails, "Modulo by zero");
  else
    pw_php_raise(php, PW_PHP_DIVISION_ERROR | PW_PHP_LENIENT, fails, "Division by zero");
}

static pw_php_value is_plain_object(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  pw_php_class *class = value->kind == PW_PAGE_OBJECT ? pw_php_object_of(value)->class : NULL;
  return pw_php_bool(class && !class->has_unknown_parent &&
                     !pw_php_derives(php, class, "arrayaccess"));
}

static void check_array_key(pw_php *php, pw_php_value key, pw_php_indexing use) {
  /* An unknown object may be a resource, which counts as its number. */
  unsigned illegal = key->kind == PW_PAGE_OBJECT ? PW_TYPE_OBJECT : PW_TYPE_ARRAY;
  pw_php_raise(php, LENIENT_TYPE_ERROR, pw_php_faulty_types(php, LENIENT_TYPE_ERROR, key, illegal),
               "Illegal offset type%s",
               use == PW_PHP_TESTS    ? " in isset or empty"
               : use == PW_PHP_UNSETS ? " in unset"
                                      : "");
  if (key->kind == PW_PAGE_FLOAT) pw_php_check_whole(php, key);
}

static void check_string_offset(pw_php *php, pw_php_value key, pw_php_indexing use) {
  if (use == PW_PHP_UNSETS || !key) {
    pw_php_raise(php, LENIENT_ERROR, pw_php_always,
                 key ? "Cannot unset string offsets" : "[] operator not supported for strings");
    return;
  }
  if (use == PW_PHP_TESTS || key->types == PW_TYPE_INT || key->flags & PW_PAGE_VARIES) return;
  if (pw_php_is(key, PW_TYPE_NULL | PW_TYPE_BOOL | PW_TYPE_FLOAT)) {
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "String offset cast occurred");
    return;
  }
  pw_php_text text = pw_php_bytes(php, key);
  if (!text.bytes || !pw_php_starts_with_number(php, text) ||
      pw_php_to_number(php, key)->kind != PW_PAGE_INTEGER)
    pw_php_raise(php, LENIENT_TYPE_ERROR, pw_php_always,
                 "Cannot access offset of type %t on string", key);
  else if (!pw_php_numeric(php, text))
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "Illegal string offset %r", key);
}

void pw_php_check_index(pw_php *php, pw_php_value base, pw_php_value key, pw_php_indexing use) {
  bool becomes_array = use == PW_PHP_WRITES && pw_php_is(base, PW_PHP_FALSY);
  if (base == pw_php_false && use >= PW_PHP_WRITES)
    pw_php_raise(php, PW_PHP_DEPRECATED, pw_php_always,
                 "Automatic conversion of false to array is deprecated");
  if (base->types == PW_TYPE_ARRAY || becomes_array) {
    if (key && !pw_php_is(key, PW_TYPE_INT | PW_TYPE_STRING)) check_array_key(php, key, use);
    return;
  }
  if (base->types == PW_TYPE_STRING) {
    check_string_offset(php, key, use);
    return;
  }
  if (base->flags & PW_PAGE_OBJECTS)
    pw_php_raise(php, PW_PHP_ERROR, pw_php_faulty(php, PW_PHP_ERROR, base, is_plain_object, NULL),
                 "Cannot use object of type %t as array", base);
  if (use >= PW_PHP_WRITES)
    pw_php_raise(php, LENIENT_ERROR,
                 pw_php_faulty_types(php, LENIENT_ERROR, base, PW_TYPE_TRUE | PW_TYPE_NUMBER),
                 use == PW_PHP_WRITES ? "Cannot use a scalar value as an array"
                                      : "Cannot unset offset in a non-array variable");
  if (use == PW_PHP_READS && pw_php_has_handler(php))
    pw_php_raise(php, PW_PHP_WARNING,
                 pw_php_faulty_types(php, PW_PHP_WARNING, base,
                                     PW_TYPE_NULL | PW_TYPE_BOOL | PW_TYPE_NUMBER),
                 "Trying to access array offset on value of type %t", base);
}

void pw_php_check_entry(pw_php *php, pw_php_value base, pw_php_value key, pw_php_value entry) {
  if (!pw_php_has_handler(php) || !(entry->types & PW_TYPE_ABSENT)) return;
  if (entry != pw_php_absent && !pw_php_heeds(php, PW_PHP_WARNING)) return;
  pw_php_condition is_missing = pw_php_is_absent(php, entry);
  if (base->types == PW_TYPE_STRING) {
    pw_php_raise(php, PW_PHP_WARNING, is_missing, "Uninitialized string offset %v",
                 pw_php_to_int(php, key));
    return;
  }
  if (pw_php_is_constant(key) && key->kind != PW_PAGE_ARRAY) key = pw_php_normal_key(php, key);
  pw_php_raise(php, PW_PHP_WARNING,
               pw_php_and(php, is_missing, pw_php_has_type(php, base, PW_TYPE_ARRAY)),
               "Undefined array key %r", key);
}

void pw_php_check_variable(pw_php *php, const pw_php_ast *variable, pw_php_value value) {
  if (value == pw_php_absent || pw_php_heeds(php, PW_PHP_WARNING))
    pw_php_raise(php, PW_PHP_WARNING, pw_php_is_absent(php, value), "Undefined variable $%s",
                 variable->text.bytes);
}
