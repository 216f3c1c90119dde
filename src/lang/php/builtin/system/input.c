/* Functions that read the request. */
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/value/deployment.h"

/* The request as it came, whatever the program has since stored in the superglobals. */
static pw_php_value original_input(pw_php_call *call) {
  static const char *const names[] = {"$_POST", "$_GET", "$_COOKIE", NULL, NULL, "$_SERVER"};
  int64_t kind = -1;
  if (!pw_php_integer_at(call, 0, &kind) || (uint64_t)kind >= PW_COUNT(names) || !names[kind])
    return pw_php_unknown(call->php, PW_SOURCE_REQUEST, "filter_input", PW_TYPE_ARRAY);
  return pw_php_superglobal(call->php, names[kind]);
}

static pw_php_value filter_input(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value input =
      pw_php_array_get(php, pw_php_to_array(php, original_input(call)), call->arguments[1]);
  pw_php_value arguments[] = {pw_php_only(php, input, PW_TYPE_STRING), pw_php_argument(call, 2),
                              pw_php_argument(call, 3)};
  if (!arguments[0]) return NULL;
  pw_php_value filtered = pw_php_delegate(php, "filter_var", arguments, PW_MIN(call->count - 1, 3));
  /* Flags and a default can change what a missing input gives. */
  pw_php_value missing = call->count > 3 ? pw_php_either(php, filtered, pw_php_null) : pw_php_null;
  return pw_php_choice(php, pw_php_has_type(php, input, PW_TYPE_NULL), missing, filtered);
}

/* Under CGI the request's headers are in the environment. */
static pw_php_value getenv_named(pw_php_call *call) {
  const char *name = call->count ? pw_php_text_at(call, 0).bytes : NULL;
  if (name && pw_php_is_unset_variable(call->php, name)) return pw_php_false;
  if (!name || !pw_php_listed("HTTP_* QUERY_STRING REQUEST_URI PATH_INFO", name)) return NULL;
  pw_php_value value =
      pw_php_array_get(call->php, pw_php_superglobal(call->php, "$_SERVER"), call->arguments[0]);
  return pw_php_choice(call->php, pw_php_has_type(call->php, value, PW_TYPE_STRING),
                       pw_php_only(call->php, value, PW_TYPE_STRING), pw_php_false);
}

const pw_php_builtin pw_php_input_builtins[] = {
    {"filter_input", filter_input, PW_TYPE_DATA, 2, .split = 7},
    {"__input", original_input, PW_TYPE_ARRAY, 1, .split = 1},
    {"getenv", getenv_named, PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_FALSE, .split = 1,
     PW_PHP_CARRIES_NOTHING},
    {"getallheaders apache_request_headers", NULL, PW_TYPE_ARRAY, .source = PW_SOURCE_REQUEST,
     PW_PHP_SEMANTICS(.traits = PW_TRAIT_REQUEST_HEADERS)},
    {0}};
