#include "lang/php/summary/admission.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/precision/limits.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/declaration.h"
#include "lang/php/state/names.h"
#include "lang/php/summary/summary.h"
#include "lang/php/value/entries.h"

/* Whether an argument is an array of unknown shape, which is costly to work on and tells little. */
static bool has_shapeless_array(const pw_php_arguments *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->kind == PW_PAGE_ARRAY
            ? pw_php_array_rest(value) != NULL
            : value->kind == PW_PAGE_CHOICE && value->flags & PW_PHP_SYMBOLIC &&
                  value->types & PW_TYPE_ARRAY && value->choice.leaves > 2)
      return true;
  }
  return false;
}

/* The function that a constant callback names, or NULL. */
static pw_php_function *callback_function(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_OBJECT) {
    const pw_php_closure *closure = pw_php_object_of(value)->closure;
    return closure ? closure->callee.function : NULL;
  }
  bool is_pair =
      value->kind == PW_PAGE_ARRAY && pw_php_array_size(value) == 2 && pw_php_array_is_exact(value);
  pw_php_value name = is_pair ? pw_php_array_get(php, value, pw_php_int(php, 1)) : value;
  if (name->kind != PW_PAGE_TEXT || name->size > PW_TUNED(php_longest_callback_name)) return NULL;
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name->text.bytes, name->size);
  if (!is_pair) {
    const pw_php_cell *cell = pw_php_find_named(php, symbol, PW_PHP_SPACE_FUNCTION);
    pw_php_value declared = cell ? pw_php_only(php, cell->value, PW_TYPE_OBJECT) : NULL;
    return declared && declared->kind == PW_PAGE_DECLARATION ? declared->pointer : NULL;
  }
  pw_php_value receiver = pw_php_array_get(php, value, pw_php_int(php, 0));
  pw_php_class *class = receiver->kind == PW_PAGE_OBJECT ? pw_php_object_of(receiver)->class : NULL;
  const pw_php_member *method =
      class ? pw_php_find_member(php, class, PW_PHP_MEMBER_METHOD, symbol) : NULL;
  return method ? pw_php_method_callee(php, method, receiver, class).function : NULL;
}

/* Whether the call may be the only way to a function that has not run. */
static bool offers_callback(pw_php *php, const pw_php_arguments *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_function *offered = callback_function(php, arguments->values[i]);
    if (offered && pw_php_accept_offer(pw_php_history_of(php, offered)->cost)) return true;
  }
  return false;
}

/* An object is judged by its own properties. */
static bool is_known(pw_php_value value) {
  if (value->kind != PW_PAGE_OBJECT) return !(value->flags & PW_PHP_SYMBOLIC);
  const pw_php_object *object = value->pointer;
  for (uint32_t i = 0; i < object->class->field_count; i++)
    if (object->fields[i].value->flags & PW_PHP_SYMBOLIC) return false;
  return !object->is_weak;
}

bool pw_php_is_known_library_call(const pw_php_callee *callee, const pw_php_arguments *arguments) {
  if (!callee->function->unit->is_library || arguments->more || !PW_TUNED(php_exact_libraries))
    return false;
  for (uint32_t i = 0; i < arguments->count; i++)
    if (!is_known(arguments->values[i])) return false;
  return arguments->count || !callee->self || is_known(callee->self);
}

/* Whether an argument is a table of objects, which no summary can stand for. */
static bool has_objects(const pw_php_arguments *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->kind == PW_PAGE_ARRAY &&
        arguments->values[i]->flags & PW_PAGE_OBJECTS && !pw_php_array_rest(arguments->values[i]))
      return true;
  return false;
}

/* What a library would have made of these arguments is needed as it is. */
static bool is_new_to_library(const pw_php_callee *callee, const pw_php_arguments *arguments,
                              const pw_php_summary *alike, bool is_new) {
  if (alike->has_run || (callee->function->active && !is_new) ||
      !callee->function->unit->is_library)
    return false;
  return pw_php_is_known_library_call(callee, arguments) ||
         (has_objects(arguments) && PW_TUNED(php_exact_libraries));
}

static bool lists(pw_php *php, const pw_php_cell *cell, pw_php_value name) {
  pw_php_value table = pw_php_only(php, pw_php_resolve(php, cell->value), PW_TYPE_ARRAY);
  if (!table || table->kind != PW_PAGE_ARRAY || !(table->flags & PW_PAGE_OBJECTS)) return false;
  return !pw_php_is_text(name) || pw_php_position_of(php, table->pointer, name) != UINT32_MAX;
}

/* Whether a table of objects within the function's reach may have the name, as that of a hook. */
static bool is_listed(pw_php *php, const pw_php_callee *callee, pw_php_value name) {
  const pw_php_history *history = callee->function->history;
  for (size_t i = 0; i < PW_COUNT(history->globals) && history->globals[i]; i++)
    if (lists(php, history->globals[i], name)) return true;
  const pw_php_object *self = callee->self ? callee->self->pointer : NULL;
  for (uint32_t i = 0; self && i < self->class->field_count; i++)
    if (lists(php, &self->fields[i], name)) return true;
  return false;
}

static bool is_first(pw_php *php, const pw_php_function *function, uint64_t subject) {
  uint64_t key = pw_php_key(function, subject) + 'n';
  if (pw_php_lookup(php, PW_PHP_CALLS, key)) return false;
  pw_php_remember(php, PW_PHP_CALLS, key, pw_php_true);
  return true;
}

/* Whether the call fires a hook that has not been fired: by its name, or as a method of its object.
 */
static bool fires_new_hook(pw_php *php, const pw_php_callee *callee,
                           const pw_php_arguments *arguments) {
  const pw_php_function *function = callee->function;
  unsigned distance = pw_php_distance_to_callback(function->history->cost);
  if (distance >= PW_TUNED(php_relay_depth) || function->unit->is_library) return false;
  pw_php_value name = arguments->count ? arguments->values[0] : pw_php_null;
  if (name->types == PW_TYPE_STRING && name->size && is_listed(php, callee, name))
    return is_first(php, function, name->hash);
  const pw_php_object *self = callee->self ? callee->self->pointer : NULL;
  return self && distance <= 1 && self->born < php->frame->born &&
         is_first(php, function, (uintptr_t)self);
}

/* `is_reached` is for the statement around the node. */
static bool has_unreached_markup(const pw_php_function *function, const pw_php_ast *node,
                                 bool is_reached) {
  if (!node || node->kind == PW_PHP_AST_CLOSURE) return false;
  if (node->kind == PW_PHP_AST_STRING)
    return !is_reached && node->literal != PW_PHP_NO_LITERAL &&
           function->unit->tree->literals.items[node->literal].is_candidate;
  for (uint32_t i = 0; i < node->count; i++) {
    const pw_php_ast *child = node->children[i];
    bool is_statement = child && node->kind == PW_PHP_AST_LIST &&
                        (child->kind >= PW_PHP_AST_ECHO || child->kind == PW_PHP_AST_ASSIGN) &&
                        child->kind != PW_PHP_AST_CASE;
    if (has_unreached_markup(function, child,
                             is_statement ? function->covered[child->id] : is_reached))
      return true;
  }
  return false;
}

static bool is_in_entry_point(const pw_php *php, const pw_php_function *function) {
  const pw_php_frame *frame = php->frame;
  while (frame->caller) frame = frame->caller;
  return frame->unit == function->unit;
}

/* A function of the entry point gets one more attempt, since no other page is likely to run it. */
static bool promises_markup(pw_php *php, const pw_php_function *function) {
  pw_php_history *history = function->history;
  if (history->is_exhausted || !function->unit->file || function->unit->is_library) return false;
  if (!pw_php_grant_attempt(history->cost) &&
      !(PW_TUNED(php_markup_attempts) && is_in_entry_point(php, function) &&
        is_first(php, function, 0)))
    return false;
  history->is_exhausted = !has_unreached_markup(function, function->node->children[1], true);
  return !history->is_exhausted;
}

bool pw_php_is_worth_running(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, const pw_php_summary *alike,
                             bool is_new) {
  const pw_php_function *function = callee->function;
  const pw_php_history *history = function->history;
  if (function->is_compiler && !php->stack.compiler_start) return true;
  if (pw_php_is_too_deep(php) && !(alike->has_run && alike->is_cheap)) return false;
  pw_php_call_facts facts = {.is_new = is_new,
                             .has_run = alike->has_run,
                             .was_cheap = alike->is_cheap,
                             .may_drift = function->unit->is_library &&
                                          !pw_php_is_known_library_call(callee, arguments),
                             .is_recursive = function->active,
                             .has_returned = history->all.types,
                             .may_print = history->all.prints || history->has_echo,
                             .is_constructor = history->is_constructor,
                             .has_shapeless_array = has_shapeless_array(arguments)};
  bool is_named = is_new && fires_new_hook(php, callee, arguments);
  if (is_named || pw_php_affords_call(php, history->cost, &facts)) return true;
  if (!alike->has_run && !function->active && promises_markup(php, function)) return true;
  if (is_new && offers_callback(php, arguments)) return true;
  if (is_new_to_library(callee, arguments, alike, is_new)) return true;
  bool passes_markup = facts.may_print || (history->all.returned_markup &&
                                           history->all.returned_markup->flags & PW_PAGE_MARKUP);
  uint64_t markup = passes_markup && !function->active ? pw_php_held_markup(callee) : 0;
  if (markup && markup != alike->markup && pw_php_grant_markup_run(php, history->cost)) return true;
  bool has_new_state = !alike->has_run || alike->state != pw_php_reachable_state(callee);
  return has_new_state && pw_php_grant_retry(php, history->cost, &facts);
}
