#include "lang/php/eval/expression/call.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/callback.h"
#include "lang/php/eval/call/construct.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/signature.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/property.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <string.h>

static void make_room(pw_php *php, pw_php_arguments *arguments, size_t more) {
  pw_php_arguments old = *arguments;
  size_t size = (old.count + more + 1) * sizeof(void *);
  arguments->values = pw_php_allocate(php, size);
  arguments->sources = pw_php_allocate(php, size);
  if (old.names) arguments->names = pw_php_allocate(php, size);
  for (uint32_t i = 0; i < old.count; i++) {
    arguments->values[i] = old.values[i];
    if (old.sources) arguments->sources[i] = old.sources[i];
    if (old.names) arguments->names[i] = old.names[i];
  }
}

static void name_next(pw_php *php, pw_php_arguments *arguments, const char *name, size_t room) {
  if (!arguments->names)
    arguments->names = pw_php_allocate(php, (arguments->count + room + 1) * sizeof(char *));
  arguments->names[arguments->count] = name;
}

void pw_php_spread(pw_php *php, pw_php_arguments *arguments, pw_php_value array) {
  if (array->kind == PW_PAGE_OBJECT)
    array = pw_php_invoke(php, pw_php_c_string(php, "iterator_to_array"), &array, 1);
  array = pw_php_to_array(php, array);
  const pw_php_entries *entries = array->pointer;
  make_room(php, arguments, entries->count);
  for (uint32_t i = 0; i < entries->count; i++) {
    pw_php_value value = pw_php_entry_at(entries, i);
    if (!value || (value = pw_php_refine(php, value)) == pw_php_absent) continue;
    pw_php_value key = pw_php_key_at(php, entries, i);
    bool is_shifted =
        arguments->count && arguments->values[arguments->count - 1]->types & PW_TYPE_ABSENT;
    if (key->types == PW_TYPE_STRING) {
      name_next(php, arguments, pw_php_bytes(php, key).bytes, entries->count - i);
    } else if (arguments->more || (entries->has_unsure_keys && is_shifted) ||
               (entries->rest && i >= entries->rest_at)) {
      if (is_shifted && !arguments->more) arguments->more = arguments->values[--arguments->count];
      arguments->more = pw_php_one_of(php, arguments->more, pw_php_resolve(php, value));
      continue;
    }
    arguments->values[arguments->count++] = value;
  }
  arguments->more = pw_php_one_of(php, arguments->more, entries->rest);
}

/* The parameters of a function, a closure, or an object's or a class's method; NULL if they are not
 * known. */
static const pw_php_ast *parameters_of(pw_php *php, const pw_php_ast *call, pw_php_value target,
                                       const pw_php_symbol *name) {
  if (!target && !name) return NULL;
  if (!target) {
    pw_php_value declared = pw_php_declared_function(php, name);
    return declared->kind == PW_PAGE_DECLARATION
               ? ((pw_php_function *)declared->pointer)->node->children[0]
               : pw_php_parameters_of(php, (pw_php_symbol *)name);
  }
  const pw_php_object *object = target->kind == PW_PAGE_OBJECT ? target->pointer : NULL;
  if (call->kind == PW_PHP_AST_CALL)
    return object && object->closure && object->closure->callee.function
               ? object->closure->callee.function->node->children[0]
               : NULL;
  if (call->kind == PW_PHP_AST_NEW) name = pw_php_symbol_of(php, "__construct");
  if (!name || (!object && target->kind != PW_PAGE_DECLARATION)) return NULL;
  const pw_php_member *method =
      pw_php_member_of(php, object ? object->class : target->pointer, PW_PHP_MEMBER_METHOD, name);
  return method ? method->node->children[0] : NULL;
}

/* What is passed by reference need not be defined, so reading it raises nothing. */
static pw_php_value evaluate_argument(pw_php *php, const pw_php_ast *call, uint32_t index,
                                      pw_php_value target, const pw_php_symbol *name) {
  const pw_php_ast *argument = call->children[call->count - 1]->children[index];
  if ((!pw_php_has_handler(php) && php->frame->caller) || !pw_php_is_lvalue(argument->children[0]))
    return pw_php_value_of(php, argument->children[0]);
  const pw_php_ast *parameters = parameters_of(php, call, target, name);
  const pw_php_frame *muted = php->stack.muted;
  for (uint32_t i = 0; parameters && argument->text.bytes && i < parameters->count; i++)
    if (!strcmp(parameters->children[i]->text.bytes, argument->text.bytes)) index = i;
  if (!parameters || pw_php_is_by_reference(parameters, index)) php->stack.muted = php->frame;
  pw_php_value value = pw_php_value_of(php, argument->children[0]);
  php->stack.muted = muted;
  return value;
}

/* Their storage is on the stack of whoever passes `arguments` in. `target` and `name` say what is
 * called, and either may be NULL. */
static void evaluate_into(pw_php *php, pw_php_arguments *arguments, pw_php_value target,
                          const pw_php_symbol *name) {
  const pw_php_ast *list = arguments->site->children[arguments->site->count - 1];
  for (uint32_t i = 0; i < list->count; i++) {
    const pw_php_ast *argument = list->children[i];
    pw_php_value value = evaluate_argument(php, arguments->site, i, target, name);
    if (argument->flags & PW_PHP_AST_SPREAD) {
      if (!(value->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT)))
        pw_php_raise(php, PW_PHP_TYPE_ERROR | PW_PHP_LENIENT, pw_php_always,
                     "Only arrays and Traversables can be unpacked");
      pw_php_spread(php, arguments, value);
      make_room(php, arguments, list->count - i);
      continue;
    }
    if (argument->text.bytes) name_next(php, arguments, argument->text.bytes, list->count - i);
    arguments->sources[arguments->count] = argument->children[0];
    arguments->values[arguments->count++] = value;
  }
  php->operand_line = arguments->site->line;
}

static pw_php_symbol *function_name(pw_php *php, const pw_php_ast *name) {
  pw_php_symbol *symbol = pw_php_site_symbol(php, name, true);
  if (!name->other || pw_php_declared_function(php, symbol) != pw_php_absent) return symbol;
  return pw_php_intern_folded(php, name->other, strlen(name->other));
}

static pw_php_value make_callable(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *first = node->children[0];
  pw_php_value callback;
  if (node->kind == PW_PHP_AST_CALL) {
    callback = first->kind == PW_PHP_AST_NAME
                   ? pw_php_c_string(php, function_name(php, first)->name)
                   : pw_php_value_of(php, first);
    if (callback->kind == PW_PAGE_OBJECT && pw_php_object_of(callback)->closure) return callback;
  } else {
    pw_php_value pair[2];
    pair[0] = node->kind == PW_PHP_AST_METHOD_CALL ? pw_php_value_of(php, first)
                                                   : pw_php_evaluate_class(php, first);
    pair[1] = pw_php_evaluate_name(php, node->children[1], true).value;
    callback = pw_php_array_of(php, pair, 2);
  }
  return pw_php_new_closure(php, "closure", (pw_php_closure){.callback = callback});
}

static pw_php_value call_method(pw_php *php, const pw_php_ast *node, pw_php_arguments *arguments) {
  pw_php_value object = pw_php_value_of(php, node->children[0]);
  bool may_skip = object->types & PW_TYPE_NOTHING && pw_php_is_nullsafe(node);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch,
                        may_skip ? pw_php_negate(php, pw_php_has_type(php, object, PW_TYPE_NOTHING))
                                 : pw_php_always)) {
    pw_php_name name = pw_php_evaluate_name(php, node->children[1], true);
    evaluate_into(php, arguments, object, name.symbol);
    pw_php_leave_side(php, branch, pw_php_call_method(php, object, name, arguments));
  }
  return pw_php_close_join(php, branch, NULL);
}

pw_php_value pw_php_evaluate_call(pw_php *php, const pw_php_ast *node) {
  if (node->flags & PW_PHP_AST_CALLABLE) return make_callable(php, node);
  const pw_php_ast *first = node->children[0], *list = node->children[node->count - 1];
  pw_php_value values[8];
  const pw_php_ast *sources[PW_COUNT(values)];
  pw_php_arguments arguments = {.values = values, .sources = sources, .site = node};
  if (list->count > PW_COUNT(values)) make_room(php, &arguments, list->count);
  if (node->kind == PW_PHP_AST_METHOD_CALL) return call_method(php, node, &arguments);
  if (node->kind == PW_PHP_AST_CALL) {
    pw_php_value callback = first->kind == PW_PHP_AST_NAME ? NULL : pw_php_value_of(php, first);
    evaluate_into(php, &arguments, callback,
                  !callback && (pw_php_has_handler(php) || !php->frame->caller)
                      ? function_name(php, first)
                      : NULL);
    return callback ? pw_php_dispatch(php, callback, &arguments)
                    : pw_php_call_named(php, function_name(php, first), &arguments);
  }
  pw_php_value class = pw_php_evaluate_class(php, first);
  pw_php_name name = node->kind == PW_PHP_AST_NEW
                         ? (pw_php_name){0}
                         : pw_php_evaluate_name(php, node->children[1], true);
  evaluate_into(php, &arguments, class, name.symbol);
  if (node->kind == PW_PHP_AST_NEW) return pw_php_construct(php, class, &arguments);
  return pw_php_call_static(php, class, name,
                            first->kind == PW_PHP_AST_NAME && first->op != PW_PHP_NONE, &arguments);
}
