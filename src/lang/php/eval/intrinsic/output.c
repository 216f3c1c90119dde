/* Intrinsics for output buffers. */
#include "lang/php/domain/string.h"
#include "lang/php/eval/call/buffer.h"
#include "lang/php/eval/intrinsic/intrinsic.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/declaration.h"
#include "lang/php/value/value.h"

#include <string.h>

/* A built-in handler, such as ob_gzhandler, only encodes the page for transport, and is ignored. */
static pw_php_value ob_start(pw_php_call *call) {
  pw_php_value handler = call->count ? call->arguments[0] : pw_php_null;
  pw_php_text name = pw_php_bytes(call->php, handler);
  if (name.bytes && !strstr(name.bytes, "::") &&
      pw_php_declared_function(call->php, pw_php_intern_folded(call->php, name.bytes, name.size)) ==
          pw_php_absent)
    handler = pw_php_null;
  return pw_php_start_buffer(call->php, handler);
}

static pw_php_value ob_action(pw_php_call *call) {
  return pw_php_use_buffer(call->php, (unsigned)call->builtin->variant);
}

static pw_php_value ob_get_level(pw_php_call *call) {
  return pw_php_get(call->php, &call->php->world->output.depth);
}

const pw_php_builtin pw_php_output_builtins[] = {
    {.name = "ob_start", .function = ob_start, .split = 1},
    {.name = "ob_get_contents", .function = ob_action, .variant = PW_PHP_BUFFER_GIVES},
    {.name = "ob_get_length", .function = ob_action, .variant = PW_PHP_BUFFER_MEASURES},
    {.name = "ob_get_clean",
     .function = ob_action,
     .variant = PW_PHP_BUFFER_GIVES | PW_PHP_BUFFER_DISCARDS | PW_PHP_BUFFER_CLOSES},
    {.name = "ob_get_flush",
     .function = ob_action,
     .variant = PW_PHP_BUFFER_GIVES | PW_PHP_BUFFER_FLUSHES | PW_PHP_BUFFER_CLOSES},
    {.name = "ob_clean", .function = ob_action, .variant = PW_PHP_BUFFER_DISCARDS},
    {.name = "ob_flush", .function = ob_action, .variant = PW_PHP_BUFFER_FLUSHES},
    {.name = "ob_end_clean",
     .function = ob_action,
     .variant = PW_PHP_BUFFER_DISCARDS | PW_PHP_BUFFER_CLOSES},
    {.name = "ob_end_flush",
     .function = ob_action,
     .variant = PW_PHP_BUFFER_FLUSHES | PW_PHP_BUFFER_CLOSES},
    {.name = "ob_get_level", .function = ob_get_level},
    {.name = "ob_get_status", .types = PW_TYPE_ARRAY, .source = PW_SOURCE_ENVIRONMENT},
    {.name = "ob_list_handlers", .types = PW_TYPE_ARRAY, .source = PW_SOURCE_ENVIRONMENT},
    {.name = "ob_implicit_flush", .types = PW_TYPE_NULL},
    {.name = "flush", .types = PW_TYPE_NULL},
    {0}};
