/* Paths as text. Nothing here looks at a file. */
#include "lang/php/builtin/string/families.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/filters.h"

#include <string.h>

/* Where the last name in a path lies, without the slashes after it. */
static pw_php_range last_name(pw_php_text path) {
  size_t end = path.size;
  while (end && path.bytes[end - 1] == '/') end--;
  size_t start = end;
  while (start && path.bytes[start - 1] != '/') start--;
  return (pw_php_range){start, end};
}

static pw_php_value basename_of(pw_php_call *call) {
  pw_php_value path = pw_php_string_at(call, 0), tail = pw_php_edge_of(call->php, path, true);
  pw_php_text text = pw_php_bytes(call->php, tail), suffix = pw_php_text_at(call, 1);
  pw_php_range name = last_name(text);
  if (!suffix.bytes || (tail != path && !name.start)) return pw_php_evaluate_copy(call);
  if (suffix.size < name.end - name.start &&
      !memcmp(text.bytes + name.end - suffix.size, suffix.bytes, suffix.size))
    name.end -= suffix.size;
  return pw_php_slice(call->php, tail, name.start, name.end - name.start);
}

/* NULL if the known end of the path does not say. */
static pw_php_value parent_of(pw_php *php, pw_php_value path) {
  pw_php_value tail = pw_php_edge_of(php, path, true);
  pw_php_text text = pw_php_bytes(php, tail);
  size_t end = last_name(text).start;
  while (end && text.bytes[end - 1] == '/') end--;
  if (tail == path && !end)
    return text.size ? pw_php_c_string(php, *text.bytes == '/' ? "/" : ".") : path;
  if (tail == path) return pw_php_slice(php, path, 0, end);
  pw_php_value arguments[] = {path, pw_php_int(php, 0), pw_php_int(php, (int64_t)end - text.size)};
  return end ? pw_php_delegate(php, "substr", arguments, 3) : NULL;
}

static pw_php_value dirname_of(pw_php_call *call) {
  int64_t levels = 1;
  pw_php_value path = pw_php_string_at(call, 0);
  if (!pw_php_integer_at(call, 1, &levels) || levels < 1 || levels > 64) path = NULL;
  while (path && levels-- > 0) path = parent_of(call->php, path);
  return path ? path : pw_php_evaluate_copy(call);
}

const pw_php_builtin pw_php_path_builtins[] = {
    {"basename", basename_of, PW_TYPE_STRING, 1, .split = 3, .parameters = "path,suffix",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(0), .transfer = pw_php_taint_base_name,
                      .traits = PW_TRAIT_FILTERS | PW_TRAIT_KEEPS_PLAIN)},
    {"dirname", dirname_of, PW_TYPE_STRING, 1, .split = 1, .parameters = "path,levels",
     PW_PHP_CARRIES(0)},
    {0}};
