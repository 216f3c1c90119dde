#include "lang/php/domain/compare.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/limits.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/value.h"

#include <math.h>
#include <string.h>

enum { UNORDERED = 2 };

bool pw_php_constant_truth(pw_php *php, pw_php_value value) {
  switch (value->kind) {
  case PW_PAGE_ABSENT:
  case PW_PAGE_NULL: return false;
  case PW_PAGE_BOOLEAN:
  case PW_PAGE_INTEGER: return value->integer != 0;
  case PW_PAGE_FLOAT: return value->real != 0;
  case PW_PAGE_ARRAY: return pw_php_array_size(value) > 0;
  case PW_PAGE_TEXT:
  case PW_PAGE_CONCAT:
    return value->size > 1 || (value->size && pw_php_bytes(php, value).bytes[0] != '0');
  default: return true;
  }
}

static pw_php_condition certainly(bool truth) { return truth ? pw_php_always : pw_php_never; }

static pw_php_condition array_truth(pw_php *php, pw_php_value array) {
  const pw_php_entries *entries = array->pointer;
  if (entries->size > entries->unsure) return pw_php_always;
  if (entries->base && !entries->size && !entries->stored) return pw_php_truth(php, entries->base);
  if (entries->rest || entries->size > PW_TUNED(php_tested_entries))
    return pw_php_atom(php, PW_TEST_TRUTHY, array, NULL, 0);
  pw_php_condition any = pw_php_never;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, array, &entry);)
    any = pw_php_disjoin(php, any, entry.present);
  return any;
}

pw_php_condition pw_php_truth(pw_php *php, pw_php_value value) {
  value = pw_php_refine(php, value);
  if (!(value->flags & PW_PAGE_VARIES)) return certainly(pw_php_constant_truth(php, value));
  if (value->kind == PW_PAGE_ARRAY) return array_truth(php, value);
  if (value->types == PW_TYPE_STRING && value->size > 1) return pw_php_always;
  if (pw_php_is_split(value)) {
    pw_php_condition then = pw_php_truth(php, value->choice.then);
    return pw_php_select(php, value->choice.condition, then,
                         pw_php_truth(php, value->choice.otherwise));
  }
  if (pw_php_is(value, PW_PHP_FALSY | PW_TYPE_TRUE | PW_TYPE_OBJECT) &&
      !pw_php_is(value, PW_TYPE_BOOL))
    return pw_php_negate(php, pw_php_has_type(php, value, PW_PHP_FALSY));
  return pw_php_atom(php, PW_TEST_TRUTHY, value, NULL, 0);
}

/* To built-ins an unknown that may be absent is one that may be null. */
pw_php_condition pw_php_has_type(pw_php *php, pw_php_value value, unsigned types) {
  if (types & PW_TYPE_NULL) types |= PW_TYPE_ABSENT;
  if (!(value->types & types) || pw_php_is(value, types)) return certainly(value->types & types);
  if (value->kind != PW_PAGE_CHOICE)
    return pw_php_atom(
        php, PW_TEST_TYPE, value, NULL,
        value->types & PW_TYPE_NULL || !(types & PW_TYPE_ABSENT) ? types : types | PW_TYPE_NULL);
  pw_php_condition test = pw_php_decide(php, value->choice.condition);
  if (test == pw_php_never) return pw_php_has_type(php, value->choice.otherwise, types);
  pw_php_condition then = pw_php_has_type(php, value->choice.then, types);
  if (test == pw_php_always) return then;
  return pw_php_select(php, test, then, pw_php_has_type(php, value->choice.otherwise, types));
}

static int order_of_bytes(pw_php_text a, pw_php_text b) {
  int order = memcmp(a.bytes, b.bytes, PW_MIN(a.size, b.size));
  return order ? (order > 0) - (order < 0) : (a.size > b.size) - (a.size < b.size);
}

static int order_of_numbers(pw_php_value a, pw_php_value b) {
  if (a->kind == PW_PAGE_INTEGER && b->kind == PW_PAGE_INTEGER)
    return (a->integer > b->integer) - (a->integer < b->integer);
  double x = pw_php_real(a), y = pw_php_real(b);
  return isnan(x) || isnan(y) ? UNORDERED : (x > y) - (x < y);
}

static int order_of_arrays(pw_php *php, pw_php_value a, pw_php_value b) {
  size_t size_a = pw_php_array_size(a), size_b = pw_php_array_size(b);
  if (size_a != size_b) return size_a < size_b ? -1 : 1;
  if (!pw_php_tick(php)) return UNORDERED;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, a, &entry);) {
    pw_php_value other = pw_php_array_get(php, b, entry.key);
    int order = other == pw_php_absent ? UNORDERED : pw_php_constant_order(php, entry.value, other);
    if (order) return order;
  }
  return 0;
}

int pw_php_constant_order(pw_php *php, pw_php_value a, pw_php_value b) {
  unsigned types = a->types | b->types;
  if (types & PW_TYPE_BOOL || (types & PW_TYPE_NOTHING && !(types & PW_TYPE_STRING)))
    return pw_php_constant_truth(php, a) - pw_php_constant_truth(php, b);
  if (types == PW_TYPE_ARRAY) return order_of_arrays(php, a, b);
  if (types & PW_TYPE_ARRAY) return a->kind == PW_PAGE_ARRAY ? 1 : -1;
  if (!(types & PW_TYPE_STRING)) return order_of_numbers(a, b);
  pw_php_text text_a = pw_php_bytes(php, a), text_b = pw_php_bytes(php, b);
  pw_php_value x = pw_php_is(a, PW_TYPE_NUMBER) ? a : pw_php_numeric(php, text_a);
  pw_php_value y = !x || pw_php_is(b, PW_TYPE_NUMBER) ? b : pw_php_numeric(php, text_b);
  if (!x || !y) return order_of_bytes(text_a, text_b);
  int order = order_of_numbers(x, y);
  /* Integers too long for an int may round to the same float. */
  bool has_overflowed = types == PW_TYPE_STRING && (x->types | y->types) & PW_TYPE_FLOAT &&
                        !strpbrk(text_a.bytes, ".eE") && !strpbrk(text_b.bytes, ".eE");
  has_overflowed |= types == PW_TYPE_STRING && isinf(pw_php_real(x));
  return !order && has_overflowed ? order_of_bytes(text_a, text_b) : order;
}

bool pw_php_constants_identical(pw_php *php, pw_php_value a, pw_php_value b) {
  if (a->types != b->types) return !((a->types | b->types) & ~PW_TYPE_NOTHING);
  if (a->kind == PW_PAGE_FLOAT) return a->real == b->real;
  if (a->hash == b->hash) return true;
  if (a->types == PW_TYPE_STRING)
    return a->size == b->size && !order_of_bytes(pw_php_bytes(php, a), pw_php_bytes(php, b));
  if (a->kind != PW_PAGE_ARRAY || pw_php_array_size(a) != pw_php_array_size(b)) return false;
  if (!pw_php_tick(php)) return false;
  for (pw_php_entry x = {0}, y = {0};
       pw_php_array_next(php, a, &x) && pw_php_array_next(php, b, &y);)
    if (!pw_php_constants_identical(php, x.key, y.key) ||
        !pw_php_constants_identical(php, x.value, y.value))
      return false;
  return true;
}

static bool is_empty_array(pw_php_value value) {
  return value->kind == PW_PAGE_ARRAY && !pw_php_array_size(value) && !pw_php_array_rest(value);
}

/* In these, `b` is the constant if either is. */
static pw_php_condition identical(pw_php *php, pw_php_value a, pw_php_value b) {
  if (pw_php_is(b, PW_TYPE_NOTHING) || b->kind == PW_PAGE_BOOLEAN)
    return pw_php_has_type(php, a, b->types & PW_TYPE_NOTHING ? PW_TYPE_NOTHING : b->types);
  if (!(a->types & b->types) && !(a->types & PW_TYPE_NOTHING && b->types & PW_TYPE_NOTHING))
    return pw_php_never;
  if (a->kind == PW_PAGE_OBJECT && b->kind == PW_PAGE_OBJECT && a != b) return pw_php_never;
  if (a == b && !(a->flags & PW_PAGE_PLURAL)) return pw_php_always;
  if (a->kind == PW_PAGE_ARRAY && is_empty_array(b))
    return pw_php_negate(php, pw_php_truth(php, a));
  if (pw_php_is_text(b) && !pw_php_may_be(php, a, pw_php_bytes(php, b))) return pw_php_never;
  return pw_php_atom(php, PW_TEST_IDENTICAL, a, b, 0);
}

static pw_php_condition equal(pw_php *php, pw_php_value a, pw_php_value b) {
  bool is_null = pw_php_is(b, PW_TYPE_NOTHING);
  if (b->kind == PW_PAGE_BOOLEAN || (is_null && !(a->types & PW_TYPE_STRING)) ||
      (a->kind == PW_PAGE_ARRAY && is_empty_array(b))) {
    pw_php_condition truth = pw_php_truth(php, a);
    return b == pw_php_true ? truth : pw_php_negate(php, truth);
  }
  if (a == b && !(a->flags & PW_PAGE_PLURAL)) return pw_php_always;
  if (a->types == PW_TYPE_STRING && is_null) return identical(php, a, pw_php_empty_string);
  if (a->kind == PW_PAGE_ARRAY && pw_php_is(b, PW_TYPE_STRING | PW_TYPE_NUMBER))
    return pw_php_never;
  if (pw_php_is_text(b) && pw_php_is(a, PW_TYPE_STRING | PW_TYPE_INT) &&
      !pw_php_numeric(php, pw_php_bytes(php, b)))
    return identical(php, a, b);
  return pw_php_atom(php, PW_TEST_EQUAL, a, b, 0);
}

static uint32_t leaves_of(pw_php_value value) {
  return pw_php_is_split(value) ? value->choice.leaves : 1;
}

static pw_php_condition relate(pw_php *php, pw_page_test test, pw_php_value a, pw_php_value b);

/* Two arrays with known keys, entry by entry. NULL if they nest too deep. */
static pw_php_condition same_entries(pw_php *php, pw_page_test test, pw_php_value a,
                                     pw_php_value b) {
  if (pw_php_array_size(a) != pw_php_array_size(b)) return pw_php_never;
  if (php->nesting.comparisons > PW_TUNED(php_alias_depth) || !pw_php_tick(php)) return NULL;
  pw_php_condition all = pw_php_always;
  php->nesting.comparisons++;
  for (pw_php_entry x = {0}, y = {0};
       all != pw_php_never && pw_php_array_next(php, a, &x) && pw_php_array_next(php, b, &y);) {
    if (!pw_php_constants_identical(php, x.key, y.key))
      y.value = test == PW_TEST_EQUAL ? pw_php_array_get(php, b, x.key) : pw_php_absent;
    all = y.value == pw_php_absent ? pw_php_never
                                   : pw_php_conjoin(php, all, relate(php, test, x.value, y.value));
  }
  php->nesting.comparisons--;
  return all;
}

/* For two objects, or two arrays that hold objects or references. NULL if nothing is known. */
static pw_php_condition same_contents(pw_php *php, pw_page_test test, pw_php_value a,
                                      pw_php_value b) {
  if (a->kind == PW_PAGE_OBJECT) {
    const pw_php_object *first = a->pointer, *second = b->pointer;
    if (test != PW_TEST_EQUAL || first->is_weak || second->is_weak) return NULL;
    if (first->class != second->class) return pw_php_never;
    if (first->class->unit->is_prelude && first->class->field_count + !!first->closure) return NULL;
    a = pw_php_object_to_array(php, a, true), b = pw_php_object_to_array(php, b, true);
  }
  return pw_php_array_is_exact(a) && pw_php_array_is_exact(b) ? same_entries(php, test, a, b)
                                                              : NULL;
}

/* A built-in class whose objects are ordered, as dates are, keeps what orders them in $__order. */
static pw_php_value order_key(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_OBJECT) return NULL;
  pw_php_object *object = value->pointer;
  const pw_php_member *field =
      pw_php_find_member(php, object->class, PW_PHP_MEMBER_FIELD, pw_php_symbol_of(php, "__order"));
  return field && !object->is_weak ? pw_php_load(php, &object->fields[field->slot], NULL) : NULL;
}

void pw_php_make_comparable(pw_php *php, pw_php_value *a, pw_php_value *b) {
  pw_php_value first = *a == *b ? NULL : order_key(php, *a),
               second = first ? order_key(php, *b) : NULL;
  *a = pw_php_dereference(php, second ? first : *a);
  *b = pw_php_dereference(php, second ? second : *b);
}

/* `test` is IDENTICAL, EQUAL or LESS. */
static pw_php_condition relate(pw_php *php, pw_page_test test, pw_php_value a, pw_php_value b) {
  a = pw_php_refine(php, a);
  b = pw_php_refine(php, b);
  if (pw_php_is_constant(a) && pw_php_is_constant(b)) {
    if (test == PW_TEST_IDENTICAL) return certainly(pw_php_constants_identical(php, a, b));
    return certainly(pw_php_constant_order(php, a, b) == (test == PW_TEST_LESS ? -1 : 0));
  }
  pw_php_spend(php, 1);
  if (test != PW_TEST_LESS && pw_php_is_constant(a)) return relate(php, test, b, a);
  if (test == PW_TEST_IDENTICAL && (pw_php_is(b, PW_TYPE_NOTHING) || b->kind == PW_PAGE_BOOLEAN))
    return identical(php, a, b);
  if (leaves_of(a) * leaves_of(b) > PW_TUNED(php_compared_pairs))
    return pw_php_atom(php, test, a, b, 0);
  if (pw_php_is_split(a)) {
    pw_php_condition then = relate(php, test, a->choice.then, b);
    return pw_php_select(php, a->choice.condition, then, relate(php, test, a->choice.otherwise, b));
  }
  if (pw_php_is_split(b)) {
    pw_php_condition then = relate(php, test, a, b->choice.then);
    return pw_php_select(php, b->choice.condition, then, relate(php, test, a, b->choice.otherwise));
  }
  if (test == PW_TEST_LESS) return pw_php_atom(php, test, a, b, 0);
  if (a == b && a->kind == PW_PAGE_OBJECT && pw_php_object_of(a)->closure)
    pw_php_doubt(php, "closures that were taken for one");
  if (a == b && a->types == PW_TYPE_NUMBER)
    pw_php_doubt(php, "a comparison of values that may have no order");
  bool has_contents = a != b && a->kind == b->kind && (a->flags | b->flags) & PW_PAGE_OBJECTS &&
                      (a->kind == PW_PAGE_ARRAY || a->kind == PW_PAGE_OBJECT);
  pw_php_condition same = has_contents ? same_contents(php, test, a, b) : NULL;
  if (same) return same;
  return test == PW_TEST_EQUAL ? equal(php, a, b) : identical(php, a, b);
}

/* No input is NAN, but arithmetic can make it. */
static bool may_be_nan(pw_php_value value) {
  return value->flags & PW_PHP_SYMBOLIC && value->types & PW_TYPE_FLOAT &&
         !(value->types & PW_TYPE_STRING);
}

pw_php_condition pw_php_compare(pw_php *php, pw_php_op op, pw_php_value left, pw_php_value right) {
  if (op == PW_PHP_GREATER || op == PW_PHP_AT_LEAST)
    return pw_php_compare(php, op == PW_PHP_GREATER ? PW_PHP_LESS : PW_PHP_AT_MOST, right, left);
  bool are_objects = left->kind == PW_PAGE_OBJECT && right->kind == PW_PAGE_OBJECT;
  if (op >= PW_PHP_LESS || (are_objects && op <= PW_PHP_NOT_EQUAL))
    pw_php_make_comparable(php, &left, &right);
  if (op == PW_PHP_AT_MOST && pw_php_is_constant(left) && pw_php_is_constant(right))
    return certainly(pw_php_constant_order(php, left, right) <= 0);
  if (op == PW_PHP_AT_MOST &&
      (left->types & right->types & PW_TYPE_ARRAY || may_be_nan(left) || may_be_nan(right)))
    pw_php_doubt(php, "a comparison of values that may have no order");
  if (op == PW_PHP_AT_MOST)
    return pw_php_negate(php, pw_php_compare(php, PW_PHP_LESS, right, left));
  pw_page_test test = op == PW_PHP_LESS                              ? PW_TEST_LESS
                      : op == PW_PHP_EQUAL || op == PW_PHP_NOT_EQUAL ? PW_TEST_EQUAL
                                                                     : PW_TEST_IDENTICAL;
  pw_php_condition holds = pw_php_decide(php, relate(php, test, left, right));
  return op == PW_PHP_NOT_EQUAL || op == PW_PHP_NOT_IDENTICAL ? pw_php_negate(php, holds) : holds;
}
