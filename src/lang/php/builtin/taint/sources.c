#include "lang/php/builtin/taint/sources.h"

#include "base/memory.h"
#include "lang/php/builtin/support/names.h"
#include "page/operands.h"

#include <stdio.h>
#include <string.h>

bool pw_php_input_of(const pw_page_node *root, pw_page_input *input) {
  static const struct {
    const char *name;
    pw_http_channel channel;
  } superglobals[] = {{"$_GET", PW_HTTP_QUERY},
                      {"$_REQUEST", PW_HTTP_QUERY},
                      {"$_POST", PW_HTTP_FORM},
                      {"$_COOKIE", PW_HTTP_COOKIE},
                      {"$_SERVER", PW_HTTP_SERVER}};
  const char *name = root->unknown.name;
  for (size_t i = 0; i < PW_COUNT(superglobals); i++) {
    size_t size = strlen(superglobals[i].name);
    if (strncmp(name, superglobals[i].name, size) != 0) continue;
    *input = (pw_page_input){.channel = superglobals[i].channel};
    /* The interpreter may name one entry as a root of its own: $_SERVER['PHP_SELF']. */
    return !name[size] || sscanf(name + size, "['%127[^']", input->name) == 1;
  }
  return false;
}

static bool key_of(const pw_page_node *element, pw_page_constant *key) {
  return pw_page_is_step(element, PW_STEP_ELEMENT) && pw_page_constant_argument(element, 1, key);
}

static pw_taint untrusted_if(bool is_untrusted) {
  return (pw_taint){.raw = is_untrusted ? PW_CHARSET_ALL : 0};
}

/* Most of $_SERVER is the server's own. It puts a slash first in a path, and a browser sends only
 * the web's schemes as a referrer. */
static pw_taint server_taint(const char *key) {
  bool has_fixed_start =
      pw_php_listed("PHP_SELF REQUEST_URI PATH_INFO ORIG_PATH_INFO REDIRECT_URL HTTP_REFERER", key);
  pw_taint taint = untrusted_if(
      has_fixed_start ||
      pw_php_listed("HTTP_* QUERY_STRING REDIRECT_QUERY_STRING PATH_TRANSLATED CONTENT_TYPE "
                    "PHP_AUTH_USER PHP_AUTH_PW PHP_AUTH_DIGEST argv",
                    key));
  taint.has_fixed_start = has_fixed_start;
  taint.is_own_host = strcmp(key, "HTTP_HOST") == 0;
  return taint;
}

pw_taint pw_php_source_taint(const pw_page_node *source, const pw_page_node *element,
                             const pw_page_node *inner) {
  const char *name = source->unknown.name;
  pw_page_constant key;
  if (strcmp(name, "$_SERVER") == 0 && key_of(element, &key)) return server_taint(key.bytes);
  if (strcmp(name, "$_FILES") == 0 && key_of(inner, &key))
    return untrusted_if(pw_php_listed("name full_path type", key.bytes));
  if (source->unknown.source == PW_SOURCE_DATABASE && key_of(element, &key))
    return untrusted_if(!pw_php_listed(
        "num_rows insert_id affected_rows field_count errno connect_errno", key.bytes));
  return untrusted_if(true);
}
