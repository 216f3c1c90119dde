#include "lang/php/eval/call/callback.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/builtin_call.h"
#include "lang/php/eval/call/function.h"
#include "lang/php/eval/call/method.h"
#include "lang/php/eval/call/throw.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/check/member.h"
#include "lang/php/eval/check/signature.h"
#include "lang/php/eval/class/instance.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/class/name_match.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/fixpoint.h"
#include "lang/php/state/join.h"
#include "lang/php/state/names.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <stdio.h>
#include <string.h>

typedef struct named_call {
  const char *name;
  const pw_php_arguments *arguments;
} named_call;

static pw_php_value call_declared(pw_php *php, pw_php_value declared, void *context) {
  const named_call *call = context;
  if (declared->kind == PW_PAGE_DECLARATION)
    return pw_php_call_function(php, &(pw_php_callee){.function = declared->pointer},
                                call->arguments);
  pw_php_add_note(php, PW_PAGE_LOSS_UNDEFINED, call->name);
  return pw_php_call_undefined(php, call->name, call->arguments);
}

pw_php_value pw_php_call_named(pw_php *php, pw_php_symbol *name,
                               const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  const pw_php_builtin *builtin = pw_php_builtin_named(php, name);
  pw_php_arguments checked;
  /* An old application may declare a function that a later PHP has built in. */
  pw_php_value declared = builtin && !pw_php_find_named(php, name, PW_PHP_SPACE_FUNCTION)
                              ? pw_php_absent
                              : pw_php_declared_function(php, name);
  /* A polyfill is declared only where an extension is missing, and does what the built-in does. */
  bool is_builtin = builtin && declared->types & PW_TYPE_ABSENT;
  if (is_builtin || name->prelude_function)
    arguments = pw_php_check_arguments(php, name, arguments, &checked);
  if (!pw_php_alive(php)) return pw_php_null;
  if (is_builtin) return pw_php_call_builtin(php, builtin, arguments);
  /* Where a function is declared on some paths only, PHP stops on the others. */
  pw_php_value present = pw_php_only(php, declared, PW_TYPE_OBJECT);
  return pw_php_split(php, present ? present : declared, call_declared,
                      &(named_call){name->name, arguments});
}

pw_php_condition pw_php_function_exists(pw_php *php, pw_php_symbol *name) {
  if (name->prelude_function) return pw_php_always;
  if (name->is_intrinsic) return pw_php_always;
  pw_php_value declared = pw_php_get(php, pw_php_named(php, name, PW_PHP_SPACE_FUNCTION));
  pw_php_condition is_declared = pw_php_negate(php, pw_php_is_absent(php, declared));
  if (is_declared == pw_php_always) return is_declared;
  return pw_php_or(php, is_declared, php->library->has_function(php, name->name));
}

typedef struct function_guess {
  pw_php_value name;
  const pw_php_arguments *arguments;
  bool is_complete;
} function_guess;

static pw_php_value call_guessed(pw_php *php, pw_php_value name, void *context) {
  const function_guess *call = context;
  if (name != pw_php_absent) return pw_php_call_value(php, name, call->arguments);
  if (call->is_complete) return pw_php_fail(php);
  return pw_php_call_unseen(php, pw_php_symbol_of(php, pw_php_describe(php, call->name))->name,
                            call->arguments);
}

/* A name that is partly unknown is any of the declared functions that match it, or none of them. */
static pw_php_value call_matching(pw_php *php, pw_php_value name,
                                  const pw_php_arguments *arguments) {
  pw_php_value found = pw_php_matching_functions(php, name);
  return pw_php_split(
      php, found, call_guessed,
      &(function_guess){name, arguments, pw_php_is_match_complete(php, name, found)});
}

static pw_php_value call_on(pw_php *php, pw_php_value receiver, void *context) {
  const pw_php_method_call *call = context;
  if (receiver->types == PW_TYPE_STRING || receiver->kind == PW_PAGE_DECLARATION)
    return pw_php_call_static(php, pw_php_class_of(php, receiver), call->name, false,
                              call->arguments);
  if (!(receiver->types & PW_TYPE_OBJECT)) return pw_php_call_unseen(php, "*", call->arguments);
  return pw_php_call_method(php, receiver, call->name, call->arguments);
}

/* The proofs read which built-ins the code names, and need to hear of the others. */
static pw_php_value call_back(pw_php *php, pw_php_symbol *name, const pw_php_arguments *arguments) {
  bool is_builtin = name->prelude_function || pw_php_builtin_named(php, name);
  if (is_builtin && !name->was_called_back && name->name[0] != '_') {
    char text[64];
    snprintf(text, sizeof text, "%c%s", PW_PHP_CALLED_BACK, name->name);
    pw_php_add_note_at(php, PW_PAGE_LOSS_DOUBT, text, PW_PAGE_NOWHERE, 0);
    name->was_called_back = true;
  }
  return pw_php_call_named(php, name, arguments);
}

/* "Class::method", where the class may be self, parent or static. NULL for any other name. */
static pw_php_value call_qualified(pw_php *php, pw_php_text name,
                                   const pw_php_arguments *arguments) {
  const char *colons = name.bytes ? strstr(name.bytes, "::") : NULL;
  if (!colons) return NULL;
  pw_php_value class = pw_php_string(php, name.bytes, (size_t)(colons - name.bytes));
  bool is_forwarded =
      !strncasecmp(name.bytes, "self:", 5) || !strncasecmp(name.bytes, "parent:", 7);
  return pw_php_call_static(php, pw_php_class_of(php, class),
                            (pw_php_name){pw_php_c_string(php, colons + 2), NULL}, is_forwarded,
                            arguments);
}

static pw_php_value call_leaf(pw_php *php, pw_php_value callback, void *context) {
  const pw_php_arguments *arguments = context;
  if (callback->kind == PW_PAGE_OBJECT) {
    const pw_php_closure *closure = pw_php_object_of(callback)->closure;
    if (closure && closure->callback) return pw_php_call_value(php, closure->callback, arguments);
    if (closure) return pw_php_call_function(php, &closure->callee, arguments);
    pw_php_class *class = pw_php_object_of(callback)->class;
    if (pw_php_is_all_known(class) && !pw_php_method_named(php, class, "__invoke"))
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Object of type %t is not callable", callback);
    return pw_php_call_method(php, callback, (pw_php_name){pw_php_c_string(php, "__invoke"), NULL},
                              arguments);
  }
  if (callback->kind == PW_PAGE_ARRAY) {
    pw_php_method_call call = {.name.value = pw_php_array_get(php, callback, pw_php_int(php, 1)),
                               .arguments = arguments};
    pw_php_value result = call_qualified(php, pw_php_bytes(php, call.name.value), arguments);
    if (result) return result;
    return pw_php_split(php, pw_php_array_get(php, callback, pw_php_int(php, 0)), call_on, &call);
  }
  if (!(callback->types & (PW_TYPE_STRING | PW_TYPE_OBJECT | PW_TYPE_ARRAY))) {
    if (arguments->site)
      pw_php_raise(php, PW_PHP_ERROR, pw_php_always, "Value of type %t is not callable", callback);
    return pw_php_null;
  }
  pw_php_text name = pw_php_bytes(php, callback);
  if (!name.bytes) return call_matching(php, callback, arguments);
  pw_php_value result = call_qualified(php, name, arguments);
  return result ? result
                : call_back(php, pw_php_intern_folded(php, name.bytes, name.size), arguments);
}

/* A wide choice among constant names is still gone through. */
static pw_php_value call_each(pw_php *php, pw_php_value callback, void *context) {
  if (callback->kind != PW_PAGE_CHOICE ||
      callback->choice.leaves > PW_TUNED(php_callback_alternatives))
    return call_leaf(php, callback, context);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, callback->choice.condition))
    pw_php_leave_side(php, branch, pw_php_split(php, callback->choice.then, call_each, context));
  if (pw_php_enter_side(php, branch, pw_php_always))
    pw_php_leave_side(php, branch,
                      pw_php_split(php, callback->choice.otherwise, call_each, context));
  return pw_php_close_join(php, branch, NULL);
}

pw_php_value pw_php_call_value(pw_php *php, pw_php_value callback,
                               const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;

  if (php->stack.depth >= PW_PHP_MAX_DEPTH)
    pw_php_give_up(php, "the rest of the page, after calls that go too deep");
  php->stack.depth++;
  pw_php_value result = pw_php_split(php, callback, call_each, (void *)arguments);
  php->stack.depth--;
  return result;
}

pw_php_value pw_php_dispatch(pw_php *php, pw_php_value callback,
                             const pw_php_arguments *arguments) {
  if (callback->kind != PW_PAGE_UNKNOWN) pw_php_note_dispatch(php);
  return pw_php_call_value(php, callback, arguments);
}

pw_php_value pw_php_call_unseen(pw_php *php, const char *name, const pw_php_arguments *arguments) {
  pw_php_value result = pw_php_call_undefined(php, name, arguments);
  pw_php_add_note(php, PW_PAGE_LOSS_UNKNOWN_CALLBACK, name);
  return result;
}

/* For an object or the name of a class. NULL if that is not known. */
static pw_php_value has_callable_method(pw_php *php, pw_php_value receiver,
                                        pw_php_value method_name) {
  if (!(receiver->types & (PW_TYPE_OBJECT | PW_TYPE_STRING)) ||
      !(method_name->types & PW_TYPE_STRING))
    return pw_php_false;
  pw_php_text name = pw_php_bytes(php, method_name);
  pw_php_value found =
      name.bytes && !strstr(name.bytes, "::") ? pw_php_class_of(php, receiver) : pw_php_null;
  pw_php_class *class = found->kind == PW_PAGE_DECLARATION ? found->pointer : NULL;
  if (!class || !pw_php_link(php, class) || class->has_unknown_parent) return NULL;
  const pw_php_member *method = pw_php_member_of(php, class, PW_PHP_MEMBER_METHOD,
                                                 pw_php_intern_folded(php, name.bytes, name.size));
  const pw_php_frame *frame = php->frame;
  bool has_object = receiver->kind != PW_PAGE_TEXT && receiver->kind != PW_PAGE_CONCAT;
  has_object |= frame->self && pw_php_instance_of(php, frame->self, found) != pw_php_never;
  if (method && (frame->unit->is_prelude || pw_php_is_visible(php, method)))
    return pw_php_bool(method->node->children[1] &&
                       (has_object || method->node->flags & PW_PHP_AST_IS_STATIC));
  return pw_php_bool(
      (has_object && pw_php_method_named(php, class, "__call")) ||
      (receiver->kind != PW_PAGE_OBJECT && pw_php_method_named(php, class, "__callstatic")));
}

static pw_php_value callable_leaf(pw_php *php, pw_php_value callback, void *context) {
  (void)context;
  if (callback->kind == PW_PAGE_OBJECT) {
    const pw_php_object *object = callback->pointer;
    return pw_php_bool(object->closure || pw_php_method_named(php, object->class, "__invoke"));
  }
  if (!(callback->types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT)) ||
      callback == pw_php_empty_array)
    return pw_php_false;
  pw_php_text name = pw_php_bytes(php, callback);
  if (name.bytes && !strstr(name.bytes, "::"))
    return name.size
               ? pw_php_from_condition(
                     php,
                     pw_php_function_exists(php, pw_php_intern_folded(php, name.bytes, name.size)))
               : pw_php_false;
  pw_php_value answer = NULL;
  if (name.bytes) {
    const char *colons = strstr(name.bytes, "::");
    answer = has_callable_method(php, pw_php_string(php, name.bytes, (size_t)(colons - name.bytes)),
                                 pw_php_c_string(php, colons + 2));
  } else if (callback->kind == PW_PAGE_ARRAY) {
    if (pw_php_array_is_exact(callback) && pw_php_array_size(callback) != 2) return pw_php_false;
    answer = has_callable_method(php, pw_php_array_get(php, callback, pw_php_int(php, 0)),
                                 pw_php_array_get(php, callback, pw_php_int(php, 1)));
  }
  if (answer) return answer;
  return pw_php_derive(php, "is_callable", &callback, 1, PW_TYPE_BOOL, NULL);
}

pw_php_condition pw_php_is_callable(pw_php *php, pw_php_value callback) {
  return pw_php_truth(php, pw_php_split(php, callback, callable_leaf, NULL));
}

pw_php_value pw_php_invoke(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                           size_t count) {
  pw_php_arguments given = {.values = (pw_php_value *)arguments, .count = (uint32_t)count};
  return pw_php_defined(php, pw_php_resolve(php, pw_php_call_value(php, callback, &given)));
}

pw_php_value pw_php_invoke_if(pw_php *php, pw_php_condition condition, pw_php_value callback,
                              const pw_php_value *arguments, size_t count) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, condition))
    pw_php_leave_side(php, branch, pw_php_invoke(php, callback, arguments, count));
  return pw_php_close_join(php, branch, NULL);
}

typedef struct repetition {
  pw_php_value callback, result;
  const pw_php_value *arguments;
  size_t count;
} repetition;

static void invoke_once(pw_php *php, void *context) {
  repetition *call = context;
  call->result = pw_php_invoke(php, call->callback, call->arguments, call->count);
}

pw_php_value pw_php_invoke_many(pw_php *php, pw_php_value callback, const pw_php_value *arguments,
                                size_t count) {
  repetition call = {callback, pw_php_null, arguments, count};
  pw_php_iterate_freely(php, invoke_once, &call);
  return call.result;
}

pw_php_value pw_php_call_undefined(pw_php *php, const char *name,
                                   const pw_php_arguments *arguments) {
  if (!pw_php_alive(php)) return pw_php_null;
  php->world->counts.unseen_calls++;
  pw_php_value *values = pw_php_allocate(php, (arguments->count + 1) * sizeof *values);
  for (uint32_t i = 0; i < arguments->count; i++)
    pw_php_lose(php, values[i] = pw_php_resolve(php, arguments->values[i]), name);
  pw_page_unknown unknown = {.source = PW_SOURCE_UNDEFINED,
                             .step = PW_STEP_UNDEFINED,
                             .count = (uint16_t)arguments->count,
                             .name = name,
                             .arguments = values};
  pw_php_value result = pw_php_new_unknown(php, unknown, PW_TYPE_ANY);
  for (uint32_t i = 0; arguments->sources && i < arguments->count; i++) {
    const pw_php_ast *source = arguments->sources[i];
    /* An undefined variable is passed only to be filled in. */
    if (source && source->kind == PW_PHP_AST_VARIABLE && values[i] == pw_php_null &&
        pw_php_fetch(php, source, true) == pw_php_absent)
      pw_php_assign(php, source, pw_php_new_unknown(php, unknown, PW_TYPE_DATA));
  }
  pw_php_may_throw(php, result);
  return result;
}
