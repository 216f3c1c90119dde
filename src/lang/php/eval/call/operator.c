#include "lang/php/eval/call/operator.h"

#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/check/operand.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/machine/library.h"
#include "lang/php/project/program.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/files.h"
#include "lang/php/state/installed.h"
#include "lang/php/state/join.h"
#include "lang/php/state/joined.h"
#include "lang/php/state/output.h"
#include "lang/php/state/overlay.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>

static pw_php_value object_to_string(pw_php *php, pw_php_value object) {
  pw_php_class *class = pw_php_object_of(object)->class;
  if (!pw_php_method_named(php, class, "__tostring")) {
    if (pw_php_is_all_known(class) || class == pw_php_builtin_class(php, "stdclass") ||
        pw_php_object_of(object)->closure)
      pw_php_raise(php, PW_PHP_ERROR | PW_PHP_LENIENT, pw_php_always,
                   "Object of class %t could not be converted to string", object);
    return pw_php_plain_string(php, object);
  }
  pw_php_value string = pw_php_send(php, object, "__tostring", NULL, 0);
  return string->flags & PW_PAGE_OBJECTS ? pw_php_any_of(php, string, PW_TYPE_STRING)
                                         : pw_php_to_string(php, string);
}

static pw_php_value leaf_to_string(pw_php *php, pw_php_value value, void *context) {
  if (value->kind == PW_PAGE_OBJECT) return object_to_string(php, value);
  if (value->kind == PW_PAGE_ALIAS) return pw_php_to_string(php, pw_php_resolve(php, value));
  return pw_php_leaf_to_string(php, value, context);
}

pw_php_value pw_php_to_string(pw_php *php, pw_php_value value) {
  if (value->types == PW_TYPE_STRING) return value;
  if (value->kind == PW_PAGE_ARRAY)
    pw_php_raise(php, PW_PHP_WARNING, pw_php_always, "Array to string conversion");
  if (value->flags & PW_PAGE_OBJECTS) value = pw_php_split(php, value, leaf_to_string, NULL);
  return pw_php_plain_string(php, value);
}

pw_php_value pw_php_concat(pw_php *php, pw_php_value left, pw_php_value right) {
  if (!pw_php_is_piece(left)) left = pw_php_to_string(php, left);
  if (!pw_php_is_piece(right)) right = pw_php_to_string(php, right);
  return pw_php_concat_pieces(php, left, right);
}

static pw_php_value as_compared(pw_php *php, pw_php_value value, pw_php_value other) {
  bool converts = value->kind == PW_PAGE_OBJECT && other->types == PW_TYPE_STRING &&
                  pw_php_method_named(php, pw_php_object_of(value)->class, "__tostring");
  return converts ? object_to_string(php, value) : value;
}

pw_php_condition pw_php_comparison(pw_php *php, pw_php_op op, pw_php_value left,
                                   pw_php_value right) {
  if (op == PW_PHP_IDENTICAL || op == PW_PHP_NOT_IDENTICAL)
    return pw_php_compare(php, op, left, right);
  return pw_php_compare(php, op, as_compared(php, left, right), as_compared(php, right, left));
}

pw_php_value pw_php_binary(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right) {
  if (op == PW_PHP_CONCAT) return pw_php_concat(php, left, right);
  if (op >= PW_PHP_EQUAL && op <= PW_PHP_AT_LEAST)
    return pw_php_from_condition(php, pw_php_comparison(php, op, left, right));
  if (op == PW_PHP_XOR) {
    pw_php_condition first = pw_php_truth(php, left), second = pw_php_truth(php, right);
    return pw_php_from_condition(php,
                                 pw_php_select(php, first, pw_php_negate(php, second), second));
  }
  pw_php_check_operands(php, op, left, right);
  return pw_php_calculate(php, op, left, right);
}

void pw_php_echo(pw_php *php, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  if (value->kind != PW_PAGE_UNKNOWN) value = pw_php_to_string(php, value);
  pw_php_append_output(php, value->flags & PW_PHP_SYMBOLIC ? pw_php_as_printed(php, value) : value);
}

static pw_php_value exists_leaf(pw_php *php, pw_php_value path, void *context) {
  (void)context;
  pw_php_text text = pw_php_bytes(php, path);
  if (text.bytes) {
    if (!text.size || strlen(text.bytes) < text.size) return pw_php_false;
    pw_php_presence presence = pw_php_presence_at(php, pw_php_absolute_path(php, text.bytes));
    if (presence == PW_PHP_MISSING && pw_php_may_exist(php, pw_php_absolute_path(php, text.bytes)))
      presence = PW_PHP_OUTSIDE;
    if (presence != PW_PHP_OUTSIDE) return pw_php_bool(presence != PW_PHP_MISSING);
  }
  return pw_php_result_of(php, php->library->find_function(php, "file_exists"), &path, 1,
                          PW_TYPE_BOOL, NULL);
}

pw_php_condition pw_php_file_exists(pw_php *php, pw_php_value path) {
  return pw_php_truth(php, pw_php_map_choice(php, pw_php_to_string(php, path), exists_leaf, NULL));
}
