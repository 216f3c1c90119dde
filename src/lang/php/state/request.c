#include "lang/php/state/request.h"

#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/project/program.h"
#include "lang/php/state/variable.h"
#include "lang/php/value/deployment.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

#include <string.h>
#include <strings.h>

static const struct {
  const char *name;
  pw_page_source source;
  unsigned types; /* that its entries may have, besides arrays and strings */
} superglobals[] = {{"$_GET", PW_SOURCE_REQUEST, 0},
                    {"$_POST", PW_SOURCE_REQUEST, 0},
                    {"$_REQUEST", PW_SOURCE_REQUEST, 0},
                    {"$_COOKIE", PW_SOURCE_REQUEST, 0},
                    {"$_FILES", PW_SOURCE_REQUEST, PW_TYPE_INT},
                    {"$_SERVER", PW_SOURCE_REQUEST, PW_TYPE_INT},
                    {"$_ENV", PW_SOURCE_ENVIRONMENT, 0},
                    {"$_SESSION", PW_SOURCE_SESSION, PW_TYPE_OBJECT}};

pw_php_value pw_php_superglobal(pw_php *php, const char *name) {
  size_t i = 0;
  while (strcmp(superglobals[i].name, name) != 0) i++;
  return pw_php_array_over(php, pw_php_root(php, superglobals[i].source, superglobals[i].name,
                                            PW_TYPE_ARRAY | superglobals[i].types));
}

pw_php_value pw_php_list_server_variables(pw_php *php, pw_php_value array) {
  static const char *const always_set[] = {
      "REQUEST_METHOD", "REQUEST_URI", "QUERY_STRING",    "SCRIPT_NAME", "SCRIPT_FILENAME",
      "SERVER_NAME",    "SERVER_PORT", "SERVER_PROTOCOL", "REMOTE_ADDR", "HTTP_HOST"};
  pw_php_value base = array->kind == PW_PAGE_ARRAY ? pw_php_entries_of(array)->base : NULL;
  if (!base || base->kind != PW_PAGE_UNKNOWN || base->unknown.step != PW_STEP_ROOT ||
      strcmp(base->unknown.name, "$_SERVER") != 0 || !pw_php_has_plain_deployment(php))
    return array;
  pw_php_add_note(php, PW_PAGE_LOSS_ASSUMED,
                  "a library that goes through $_SERVER finds CGI's variables there");
  for (size_t i = 0; i < PW_COUNT(always_set); i++) {
    pw_php_value key = pw_php_c_string(php, always_set[i]),
                 value = pw_php_only(php, pw_php_array_get(php, array, key), PW_TYPE_STRING);
    if (value) array = pw_php_array_set(php, array, key, value);
  }
  return array;
}

void pw_php_name_superglobals(pw_php *php) {
  for (size_t i = 0; i < PW_COUNT(superglobals); i++)
    pw_php_symbol_of(php, superglobals[i].name + 1)->is_superglobal = true;
}

void pw_php_set_up_request(pw_php *php) {
  for (size_t i = 0; i < PW_COUNT(superglobals); i++) {
    pw_php_cell *cell = pw_php_global(php, pw_php_symbol_of(php, superglobals[i].name + 1));
    cell->value = pw_php_superglobal(php, superglobals[i].name);
  }
  const char *registers = pw_php_program_ini(php->program, "register_globals");
  if (registers &&
      (!strcmp(registers, "1") || !strcasecmp(registers, "on") || !strcasecmp(registers, "true")))
    php->world->globals.registered =
        pw_php_root(php, PW_SOURCE_REQUEST, "$_REQUEST", PW_TYPE_ARRAY);
}
