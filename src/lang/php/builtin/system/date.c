/* Dates and times. Real PHP computes whatever is constant and does not depend on the clock, and the
 * rest is unknown. The classes are in runtime/php/prelude/date.php. */
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/system/families.h"
#include "lang/php/builtin/taint/validators.h"
#include "lang/php/domain/heap.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/symbol.h"
#include "lang/php/state/names.h"
#include "lang/php/value/deployment.h"

#include <string.h>

/* Absent until the page sets a zone. No constant of a program can have this name. */
static pw_php_cell *zone_cell(pw_php *php) {
  return pw_php_named(php, pw_php_symbol_of(php, "the time zone"), PW_PHP_SPACE_CONSTANT);
}

static pw_php_value default_zone(pw_php_call *call) {
  pw_php *php = call->php;
  const char *setting = pw_php_program_ini(pw_php_program_of(php), "date.timezone");
  pw_php_value zone = pw_php_refine(php, pw_php_get(php, zone_cell(php)));
  if (setting) return pw_php_replace_absent(php, zone, pw_php_c_string(php, setting));
  if (!(zone->types & PW_TYPE_ABSENT)) return zone;
  pw_php_add_note_at(php, PW_PAGE_LOSS_ASSUMED, "the time zone is UTC where nothing sets it",
                     PW_PAGE_NOWHERE, 0);
  return pw_php_replace_absent(php, zone, pw_php_c_string(php, "UTC"));
}

/* The helper's answer for the function `name`: a list of its result, or one of null and the message
 * of its exception. NULL if there is none. */
static pw_php_value ask(pw_php *php, pw_php_value zone, pw_php_value name,
                        const pw_php_value *values, uint32_t count) {
  static const pw_php_builtin row = {.name = "compute_date"};
  pw_php_value arguments[] = {zone, name, pw_php_array_of(php, values, count)};
  pw_php_call call = {php, &row, arguments, PW_COUNT(arguments)};
  pw_php_value answer = pw_php_all_constant(&call) ? pw_php_evaluate(&call) : NULL;
  return answer && answer->kind == PW_PAGE_ARRAY ? answer : NULL;
}

/* The variant counts the arguments without which the function reads the clock. */
static pw_php_value when_known(pw_php_call *call) {
  pw_php *php = call->php;
  const char *name = call->builtin->name;
  for (int i = 0; i < call->builtin->variant; i++)
    if (pw_php_argument(call, i) == pw_php_null) return NULL;
  if (!pw_php_all_constant(call)) return NULL;
  pw_php_value zone = strncmp(name, "gm", 2) ? default_zone(call) : pw_php_c_string(php, "UTC");
  pw_php_value answer = ask(php, zone, pw_php_c_string(php, name), call->arguments, call->count);
  return answer ? pw_php_array_get(php, answer, pw_php_int(php, 0)) : NULL;
}

/* A date holds whatever its format spells out. */
static pw_php_value format_date(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value known = when_known(call), time = pw_php_argument(call, 1);
  if (known && pw_php_is_text(known))
    return pw_php_attribute(php, pw_php_string_at(call, 0), pw_php_bytes(php, known));
  if (time == pw_php_null)
    time = pw_php_fresh_result_of(php, pw_php_row_of(php, "time"), PW_TYPE_INT);
  pw_php_value arguments[] = {call->arguments[0], pw_php_to_int(php, time)};
  return pw_php_result_of(php, call->builtin, arguments, 2, PW_TYPE_STRING, call->arguments[0]);
}

static pw_php_value set_zone(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value name = pw_php_string_at(call, 0), utc = pw_php_c_string(php, "UTC");
  pw_php_value answer = pw_php_same(name, utc)
                            ? pw_php_array_of(php, &pw_php_true, 1)
                            : ask(php, utc, pw_php_c_string(php, call->builtin->name), &name, 1);
  pw_php_value is_valid = answer ? pw_php_array_get(php, answer, pw_php_int(php, 0)) : NULL;
  if (is_valid != pw_php_false)
    pw_php_set(php, zone_cell(php),
               is_valid ? name : pw_php_setting_named(php, "the time zone", PW_TYPE_STRING));
  return is_valid;
}

/* __date(zone, name, arguments...) gives the helper's answer, or null. */
static pw_php_value compute(pw_php_call *call) {
  pw_php_value answer =
      ask(call->php, call->arguments[0], call->arguments[1], call->arguments + 2, call->count - 2);
  return answer ? answer : pw_php_null;
}

/* Text that is not known may be refused, with a message that quotes it. */
static pw_php_value may_refuse(pw_php_call *call) {
  pw_php_may_throw(call->php, call->arguments[0]);
  return pw_php_null;
}

/* __date_text(format, text): the text, credited to the format's literals. */
static pw_php_value credit_format(pw_php_call *call) {
  pw_php_text text = pw_php_text_at(call, 1);
  pw_php_value format = pw_php_string_at(call, 0);
  return text.bytes && pw_php_is_text(format) ? pw_php_attribute(call->php, format, text)
                                              : call->arguments[1];
}

#define OF_TIME(names, types, needed)                                                              \
  { names, when_known, types, .source = PW_SOURCE_ENVIRONMENT, .variant = (needed) }

const pw_php_builtin pw_php_date_builtins[] = {
    {"date gmdate strftime gmstrftime", format_date, PW_TYPE_STRING, .required = 1, .variant = 2,
     PW_PHP_CARRIES(0)},
    OF_TIME("mktime gmmktime", PW_TYPE_INT | PW_TYPE_FALSE, 6),
    OF_TIME("strtotime", PW_TYPE_INT | PW_TYPE_FALSE, 1),
    OF_TIME("idate", PW_TYPE_INT | PW_TYPE_FALSE, 2),
    OF_TIME("getdate localtime date_parse date_parse_from_format", PW_TYPE_ARRAY, 1),
    OF_TIME("timezone_name_from_abbr", PW_TYPE_STRING | PW_TYPE_FALSE, 1),
    {"date_default_timezone_set", set_zone, PW_TYPE_BOOL, 1, .source = PW_SOURCE_ENVIRONMENT},
    {"date_default_timezone_get", default_zone, .types = PW_TYPE_STRING},
    /* For the prelude's classes. */
    {"__date", compute, PW_TYPE_ARRAY | PW_TYPE_NULL, .required = 2},
    {"__date_may_refuse", may_refuse, PW_TYPE_NULL, .required = 1},
    {"__date_text", credit_format, PW_TYPE_STRING, .required = 2},
    {"__date_number", NULL, PW_TYPE_INT, .source = PW_SOURCE_ENVIRONMENT},
    {"__date_name", NULL, PW_TYPE_STRING, .source = PW_SOURCE_ENVIRONMENT},
    {"__date_is_numeric", NULL, PW_TYPE_BOOL, PW_PHP_SEMANTICS(.if_tested = pw_php_test_harmless)},
    {"__date_fails", NULL, PW_TYPE_BOOL, .source = PW_SOURCE_ENVIRONMENT},
    {0}};
