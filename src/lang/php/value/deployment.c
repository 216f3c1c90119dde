#include "lang/php/value/deployment.h"

#include "base/tunables.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/value.h"

#include <string.h>

bool pw_php_has_plain_deployment(const pw_php *php) {
  return PW_TUNED(php_plain_deployment) && pw_php_is_in_library(php);
}

bool pw_php_is_unset_variable(pw_php *php, const char *name) {
  static const char *const of_cgi[] = {
      "AUTH_TYPE", "CONTENT_",     "DOCUMENT_", "GATEWAY_", "HTTP",     "PATH_",   "PHP_AUTH_",
      "PHP_SELF",  "QUERY_STRING", "REDIRECT_", "REMOTE_",  "REQUEST_", "SCRIPT_", "SERVER_"};
  if (!pw_php_has_plain_deployment(php)) return false;
  for (size_t i = 0; i < PW_COUNT(of_cgi); i++)
    if (!strncmp(name, of_cgi[i], strlen(of_cgi[i]))) return false;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "an environment variable that a library reads is not set");
  return true;
}

pw_php_value pw_php_deployed_entry(pw_php *php, pw_php_value unknown, pw_php_value key) {
  const pw_page_unknown *origin = &unknown->unknown;
  if (origin->step != PW_STEP_ROOT || !pw_php_is_text(key)) return NULL;
  bool is_server = !strcmp(origin->name, "$_SERVER");
  if ((!is_server && strcmp(origin->name, "$_ENV") != 0) || !pw_php_has_plain_deployment(php))
    return NULL;
  const char *name = pw_php_describe(php, key);
  if (pw_php_is_unset_variable(php, name)) return pw_php_absent;
  if (is_server && !strcmp(name, "SERVER_SOFTWARE")) return pw_php_c_string(php, "a web server");
  /* A bootstrap is recorded for many entry points. */
  if (!is_server || strcmp(name, "SCRIPT_FILENAME") != 0 || php->world->files.is_logging)
    return NULL;
  php->world->files.knows_entry = true;
  return pw_php_c_string(php, php->entry->path);
}

static bool is_lost(pw_php_value name) {
  while (name->kind == PW_PAGE_CONCAT && !is_lost(name->concat.right)) name = name->concat.left;
  if (name->kind != PW_PAGE_UNKNOWN) return name->kind == PW_PAGE_CONCAT;
  return name->types & PW_TYPE_STRING &&
         (name->unknown.source <= PW_SOURCE_UNDEFINED || name->unknown.step == PW_STEP_ANY_OF);
}

bool pw_php_is_blind(pw_php *php, pw_php_value name) {
  if (PW_TUNED(php_libraries_guess) || !is_lost(name) || !pw_php_is_in_library(php)) return false;
  pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "what a library looks up by a name that is not known");
  return true;
}

pw_php_value pw_php_unless_lost(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind != PW_PAGE_UNKNOWN || !(value->types & PW_TYPE_OBJECT) ||
      PW_TUNED(php_libraries_guess))
    return value;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "an object of which nothing is known is of none of a library's classes");
  return pw_php_null;
}

pw_php_value pw_php_server_interface(pw_php *php) {
  return pw_php_has_plain_deployment(php) ? pw_php_c_string(php, "cgi-fcgi") : NULL;
}
