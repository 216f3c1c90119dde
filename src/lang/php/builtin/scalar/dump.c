/* Values as text: for debugging, as code, and serialized. Real PHP writes what is constant, and
 * runtime/php/prelude/dump.php walks what holds objects. */
#include "lang/php/builtin/scalar/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/generated.h"
#include "lang/php/state/join.h"
#include "lang/php/state/reference.h"

#include <string.h>

/* Whether the prelude can go through it: an array with known keys and no references, or an object
 * whose properties are all that it has. */
static bool is_walkable(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_ARRAY) {
    const pw_php_entries *entries = value->pointer;
    for (uint32_t i = 0; i < entries->count; i++) {
      pw_php_value entry = pw_php_entry_at(entries, i);
      if (entry && pw_php_unless_ended(php, entry)->types & PW_TYPE_ALIAS) return false;
    }
    return pw_php_array_is_exact(value);
  }
  if (value->kind != PW_PAGE_OBJECT) return false;
  const pw_php_object *object = value->pointer;
  const pw_php_class *class = object->class;
  return !object->is_weak && object->rest.value == pw_php_absent && class->node->text.bytes &&
         !class->has_shadows && !class->has_hooks &&
         (pw_php_is_all_known(class) || class == pw_php_builtin_class(php, "stdclass"));
}

/* The text that the prelude's function gives, or NULL if it has no part in this value. A run that
 * has forked may have a great many objects behind one. But a library copies objects this way. */
static pw_php_value walked(pw_php *php, const char *function, pw_php_value value) {
  bool is_small = pw_php_has_one_path(php) || pw_php_is_in_library(php);
  return value->flags & PW_PAGE_OBJECTS && is_small && is_walkable(php, value)
             ? pw_php_invoke(php, pw_php_c_string(php, function), &value, 1)
             : NULL;
}

/* The keys and values of a constant array, in order. */
static pw_php_value strings_in(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_ARRAY)
    return pw_php_is(value, PW_TYPE_STRING) ? value : pw_php_empty_string;
  pw_php_value all = pw_php_empty_string;
  for (pw_php_entry entry = {0}; pw_php_array_next(php, value, &entry);)
    all = pw_php_concat(php, pw_php_concat(php, all, strings_in(php, entry.key)),
                        strings_in(php, entry.value));
  return all;
}

/* The unknowns that a dump holds, and the numbers that PHP is given for them. */
typedef struct stand_ins {
  pw_php_value unknowns[16], numbers[16];
  size_t count;
} stand_ins;

static pw_php_value with_stand_ins(pw_php *php, pw_php_value value, void *context) {
  stand_ins *made = context;
  if (!(value->flags & PW_PHP_SYMBOLIC) || made->count == PW_COUNT(made->unknowns)) return value;
  if (value->kind == PW_PAGE_CONCAT) return pw_php_map_string(php, value, with_stand_ins, made);
  if (value->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(value)) {
    pw_php_value filled = pw_php_empty_array;
    for (pw_php_entry entry = {0}; pw_php_array_next(php, value, &entry);)
      filled = pw_php_array_set(php, filled, entry.key, with_stand_ins(php, entry.value, made));
    return filled;
  }
  bool is_plain = value->kind == PW_PAGE_UNKNOWN &&
                  (value->types == PW_TYPE_INT || value->types == PW_TYPE_STRING);
  pw_php_value number =
      is_plain && made->count < PW_COUNT(made->unknowns) ? pw_php_stand_in(php, value) : NULL;
  if (!number) return value;
  made->unknowns[made->count] = value;
  made->numbers[made->count++] = number;
  return value->types == PW_TYPE_INT ? pw_php_to_int(php, number) : number;
}

/* Generated code holds times and random names this way. NULL if more is unknown than those. */
static pw_php_value export_partly(pw_php *php, pw_php_value value) {
  stand_ins made = {.count = 0};
  pw_php_value filled[] = {with_stand_ins(php, value, &made), pw_php_true};
  if (!made.count || !pw_php_is_constant(filled[0])) return NULL;
  pw_php_value text = pw_php_delegate(php, "var_export", filled, 2);
  for (size_t i = 0; i < made.count; i++) {
    pw_php_pieces pieces = pw_php_pieces_of(php, text);
    for (size_t j = 0; j < pieces.count; j++)
      if (pw_php_is_constant(pieces.items[j]))
        pieces.items[j] = pw_php_delegate(
            php, "str_replace",
            (pw_php_value[]){made.numbers[i], made.unknowns[i], pieces.items[j]}, 3);
    text = pw_php_join(php, pieces.items, pieces.count);
  }
  return text;
}

/* What an unknown text of the value is made of: for an object, its properties. */
static pw_php_value contents_of(pw_php *php, pw_php_value value) {
  return value->kind == PW_PAGE_OBJECT ? pw_php_to_array(php, value) : value;
}

enum { VAR_DUMP, VAR_EXPORT, PRINT_R };

static pw_php_value dump(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value value = pw_php_dereference(php, call->arguments[0]), text = value;
  bool has_option = call->builtin->variant != VAR_DUMP,
       is_plain = call->builtin->variant == PRINT_R;
  if (!has_option && call->count > 1) {
    for (uint32_t i = 0; i < call->count; i++)
      dump(&(pw_php_call){php, call->builtin, call->arguments + i, 1});
    return pw_php_null;
  }
  static const char *const walkers[] = {"__var_dump", "__var_export", "__print_r"};
  pw_php_value whole =
      *call->builtin->name == 'd'
          ? NULL
          : walked(php, walkers[call->builtin->variant], has_option ? value : call->arguments[0]);
  if (whole) {
    text = whole;
  } else if (!is_plain || !pw_php_is(value, PW_TYPE_SCALAR | PW_TYPE_NULL)) {
    pw_php_call returning = {php, call->builtin, (pw_php_value[]){value, pw_php_true}, 2};
    /* These mark references, or count them. */
    bool shows_more = !has_option && (value != call->arguments[0] || *call->builtin->name != 'v');
    text = call->builtin->variant == VAR_EXPORT ? export_partly(php, value) : NULL;
    if (!text && !shows_more) text = pw_php_evaluate_copy(&returning);
    if (text && value->kind == PW_PAGE_ARRAY && value->flags & PW_PAGE_MARKUP &&
        pw_php_is_constant(text))
      text = pw_php_attribute(php, strings_in(php, value), pw_php_bytes(php, text));
    if (!text || text->kind == PW_PAGE_UNKNOWN)
      text = pw_php_opaque_part(&returning, contents_of(php, value));
  }
  text = pw_php_to_string(php, text);
  pw_php_condition returns =
      has_option ? pw_php_truth(php, pw_php_argument(call, 1)) : pw_php_never;
  pw_php_echo(php, pw_php_choice(php, returns, pw_php_empty_string, text));
  return pw_php_choice(php, returns, text, is_plain ? pw_php_true : pw_php_null);
}

static pw_php_value serialize(pw_php_call *call) {
  pw_php_value text = walked(call->php, "__Serializer::text_of", call->arguments[0]);
  if (!text && call->arguments[0]->kind == PW_PAGE_OBJECT)
    return pw_php_opaque_part(call, contents_of(call->php, call->arguments[0]));
  return text ? text : pw_php_serialize(call);
}

static bool may_hold_objects(pw_php_text text) {
  for (size_t i = 0; i + 1 < text.size; i++)
    if (text.bytes[i + 1] == ':' && text.bytes[i] && strchr("OCE", text.bytes[i]) &&
        (!i || strchr(";{}", text.bytes[i - 1])))
      return true;
  return false;
}

/* The helper is told to make no objects, since their code would run. */
static pw_php_value unserialize(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value text = call->arguments[0], allowed = pw_php_c_string(php, "allowed_classes");
  if (!pw_php_is_constant(text)) return pw_php_opaque(call, text);
  if (!may_hold_objects(pw_php_bytes(php, text))) {
    pw_php_value options = pw_php_array_set(php, pw_php_empty_array, allowed, pw_php_false);
    return pw_php_evaluate_copy(
        &(pw_php_call){php, call->builtin, (pw_php_value[]){text, options}, 2});
  }
  allowed = pw_php_array_get(php, pw_php_array_at(call, 1), allowed);
  pw_php_value read =
      allowed == pw_php_absent || allowed == pw_php_true
          ? pw_php_invoke(php, pw_php_c_string(php, "__Unserializer::value_of"), &text, 1)
          : pw_php_null;
  return read->kind == PW_PAGE_ARRAY ? pw_php_array_get(php, read, pw_php_int(php, 0))
                                     : pw_php_opaque(call, text);
}

static pw_php_value test_walkable(pw_php_call *call) {
  return pw_php_bool(is_walkable(call->php, call->arguments[0]));
}

/* Past its visibility, its type and __set. */
static pw_php_value set_property(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_text name = pw_php_text_at(call, 1);
  if (call->arguments[0]->kind != PW_PAGE_OBJECT || !name.bytes) return NULL;
  pw_php_set(php,
             pw_php_property_cell(php, call->arguments[0]->pointer,
                                  pw_php_intern(php, name.bytes, name.size)),
             call->arguments[2]);
  return pw_php_null;
}

const pw_php_builtin pw_php_dump_builtins[] = {
    {"print_r", dump, PW_TYPE_STRING, 1, .parameters = "value,return", .variant = PRINT_R},
    {"var_export", dump, PW_TYPE_STRING, 1, .parameters = "value,return", .variant = VAR_EXPORT},
    {"var_dump debug_zval_dump", dump, PW_TYPE_NULL, .required = 1},
    {"serialize", serialize, PW_TYPE_STRING, 1, .split = 1},
    {"unserialize", unserialize, PW_TYPE_ANY, 1, .split = 1},
    /* For the prelude. */
    {"__is_walkable", test_walkable, PW_TYPE_BOOL, .required = 1},
    {"__set_property", set_property, PW_TYPE_NULL, .required = 3},
    {"__object_number", NULL, PW_TYPE_INT, .source = PW_SOURCE_ENVIRONMENT},
    {0}};
