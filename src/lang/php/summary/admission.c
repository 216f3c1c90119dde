#include "lang/php/summary/admission.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/object.h"
#include "lang/php/machine/class.h"
#include "lang/php/machine/symbol.h"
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

bool pw_php_is_worth_running(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, const pw_php_summary *alike,
                             bool is_new) {
  const pw_php_function *function = callee->function;
  const pw_php_history *history = function->history;
  pw_php_call_facts facts = {.is_new = is_new,
                             .has_run = alike->has_run,
                             .was_cheap = alike->is_cheap,
                             .is_recursive = function->active,
                             .has_returned = history->all.types,
                             .may_print = history->all.prints || history->has_echo,
                             .has_shapeless_array = has_shapeless_array(arguments)};
  if (pw_php_affords_call(php, history->cost, &facts)) return true;
  if (is_new && offers_callback(php, arguments)) return true;
  bool has_new_state = !alike->has_run || alike->state != pw_php_reachable_state(callee);
  return has_new_state && pw_php_grant_retry(php, history->cost, &facts);
}
