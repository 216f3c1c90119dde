/* Intrinsics for the handlers of errors and exceptions. */
#include "lang/php/eval/check/error.h"
#include "lang/php/domain/arithmetic.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/convert.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/eval/call/shutdown.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/state/catch.h"
#include "lang/php/state/join.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/lost.h"
#include "lang/php/value/unknown.h"

enum {
  USER_ERROR = 256,
  USER_NOTICE = 1024,
  USER_DEPRECATED = 16384,
  ALL_LEVELS = 32767,
  FATAL_LEVELS = 4437
};
enum { ERRORS, EXCEPTIONS };

static pw_php_cell *handlers_of(const pw_php_call *call) {
  pw_php_hooks *hooks = &call->php->world->hooks;
  return call->builtin->variant == ERRORS ? &hooks->error_handler : &hooks->exception_handler;
}

static pw_php_value set_handler(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value below = pw_php_get(php, handlers_of(call));
  pw_php_value top[] = {[PW_PHP_HOOK_CALLBACK] = call->arguments[0],
                        [PW_PHP_HOOK_LEVELS] =
                            call->count > 1 ? call->arguments[1] : pw_php_int(php, ALL_LEVELS),
                        [PW_PHP_HOOK_BELOW] = below};
  pw_php_set(php, handlers_of(call), pw_php_array_of(php, top, PW_COUNT(top)));
  return pw_php_hook_part(php, below, PW_PHP_HOOK_CALLBACK);
}

static pw_php_value restore_handler(pw_php_call *call) {
  pw_php_value top = pw_php_get(call->php, handlers_of(call));
  pw_php_set(call->php, handlers_of(call), pw_php_hook_part(call->php, top, PW_PHP_HOOK_BELOW));
  return pw_php_true;
}

static pw_php_value error_reporting(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_cell *cell = &php->world->hooks.error_level;
  pw_php_value level = pw_php_get(php, cell);
  if (call->count && call->arguments[0] != pw_php_null)
    pw_php_set(php, cell, pw_php_to_int(php, call->arguments[0]));
  if (php->stack.is_handling) pw_php_forbid_memos(php);
  /* Under @ only the fatal levels are left, which any setting is taken to report. */
  pw_php_value fatal = pw_php_int(php, FATAL_LEVELS);
  level = pw_php_choice(php, pw_php_has_type(php, level, PW_TYPE_NULL),
                        php->stack.silences ? fatal
                                            : pw_php_root(php, PW_SOURCE_ENVIRONMENT,
                                                          "error_reporting()", PW_TYPE_INT),
                        level);
  return php->stack.silences ? pw_php_calculate(php, PW_PHP_BIT_AND, level, fatal) : level;
}

static pw_php_value trigger_error(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value level = call->count > 1 ? call->arguments[1] : pw_php_int(php, USER_NOTICE);
  /* A framework logs these for odd requests, at a cost above that of most pages. */
  if (level->kind == PW_PAGE_INTEGER && level->integer == USER_DEPRECATED &&
      php->world->counts.forks && pw_php_is_in_library(php)) {
    pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED, "what a library deprecates prints nothing");
    return pw_php_true;
  }
  pw_php_condition is_taken = pw_php_handle_error(php, level, call->arguments[0]);
  pw_php_lose(php, call->arguments[0], "trigger_error");
  if (level->kind != PW_PAGE_INTEGER || level->integer != USER_ERROR) return pw_php_true;
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_negate(php, is_taken))) {
    pw_php_exit(php);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
  return pw_php_true;
}

const pw_php_builtin pw_php_error_builtins[] = {
    {.name = "set_error_handler", .function = set_handler, .required = 1, .variant = ERRORS},
    {.name = "restore_error_handler", .function = restore_handler, .variant = ERRORS},
    {.name = "set_exception_handler",
     .function = set_handler,
     .required = 1,
     .variant = EXCEPTIONS},
    {.name = "restore_exception_handler", .function = restore_handler, .variant = EXCEPTIONS},
    {.name = "error_reporting", .function = error_reporting},
    {.name = "trigger_error", .function = trigger_error, .required = 1},
    {.name = "user_error", .function = trigger_error, .required = 1},
    {0}};
