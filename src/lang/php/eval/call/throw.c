#include "lang/php/eval/call/throw.h"

#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/eval/call/construct.h"
#include "lang/php/eval/call/shutdown.h"
#include "lang/php/eval/class/lookup.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/log.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"
#include "lang/php/value/value.h"

void pw_php_throw(pw_php *php, pw_php_value exception) {
  if (!pw_php_alive(php) || pw_php_jump_to_catch(php, exception)) return;
  pw_php_value handlers = pw_php_get(php, &php->world->hooks.exception_handler);
  if (handlers != pw_php_null && !php->stack.is_ending) {
    pw_php_value handler = pw_php_hook_part(php, handlers, PW_PHP_HOOK_CALLBACK);
    pw_php_set(php, &php->world->hooks.exception_handler, pw_php_null);
    pw_php_invoke_if(php, pw_php_truth(php, handler), handler, &exception, 1);
  }
  pw_php_exit(php);
  php->world->stop.uncaught = exception;
}

void pw_php_throw_error(pw_php *php, const char *class_name, pw_php_value message) {
  pw_php_value class = pw_php_class_of(php, pw_php_c_string(php, class_name));
  pw_php_throw(php,
               pw_php_construct(php, class, &(pw_php_arguments){.values = &message, .count = 1}));
}

pw_php_value pw_php_throw_new(pw_php *php, const char *class_name, const char *message) {
  pw_php_throw_error(
      php, class_name,
      message ? pw_php_c_string(php, message)
              : pw_php_unknown(php, PW_SOURCE_COMPUTED, "the message of an error", PW_TYPE_STRING));
  return pw_php_null;
}

void pw_php_throw_if(pw_php *php, pw_php_condition condition, const char *class_name,
                     const char *message) {
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, condition))
    pw_php_leave_side(php, branch, pw_php_throw_new(php, class_name, message));
  pw_php_close_join(php, branch, NULL);
}

pw_php_value pw_php_fail(pw_php *php) {
  if (pw_php_error_catcher(php)) return pw_php_throw_new(php, "Error", NULL);
  if (pw_php_get(php, &php->world->hooks.shutdown) != pw_php_empty_array ||
      php->world->hooks.exception_handler.value != pw_php_null)
    pw_php_print_unknown(php, pw_php_null);
  pw_php_end_page(php);
  return pw_php_null;
}
