/* preg_match and the other functions that search with a pattern. */
#include "lang/php/builtin/regex/branches.h"
#include "lang/php/builtin/regex/families.h"
#include "lang/php/builtin/regex/pattern.h"
#include "lang/php/builtin/support/arguments.h"
#include "lang/php/builtin/support/helper.h"
#include "lang/php/builtin/support/items.h"
#include "lang/php/builtin/support/pieces.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/taint/filters.h"
#include "lang/php/builtin/taint/validators.h"

enum { SET_ORDER = 2, SPLIT_NO_EMPTY = 1, SPLIT_DELIMITERS = 2, SPLIT_OFFSETS = 4 };

/* A scan of the constant that the subject starts with. It is undecided if there is none. */
static pw_php_scan start(pw_php_call *call, uint32_t offset_index, bool allows_prefix) {
  pw_php *php = call->php;
  pw_php_pattern *pattern = pw_php_pattern_of(php, call->arguments[0]);
  pw_php_value subject = call->arguments[1] = pw_php_string_at(call, 1), known = subject;
  int64_t offset = 0;
  if (pattern && !pattern->compiled) {
    pw_php_value alone[] = {call->arguments[0], pw_php_empty_string};
    if (pw_php_has_handler(php)) pw_php_check_call(&(pw_php_call){php, call->builtin, alone, 2});
    return (pw_php_scan){.state = PW_PHP_SCAN_FAILED};
  }
  bool is_placed = pw_php_integer_at(call, offset_index, &offset);
  if (!pattern || !is_placed || (offset && !pw_php_is_constant(subject)))
    pw_php_doubt(php, "a pattern or an offset that may be refused");
  if (!pattern || !is_placed) return (pw_php_scan){.state = PW_PHP_SCAN_UNDECIDED};
  if (!pw_php_is_constant(subject)) {
    known = allows_prefix && !offset ? pw_php_edge_of(php, subject, false) : pw_php_empty_string;
    if (!known->size) return (pw_php_scan){.state = PW_PHP_SCAN_UNDECIDED};
  }
  pw_php_scan scan = pw_php_scan_start(php, pattern, known);
  scan.is_prefix = known != subject;
  if (scan.is_prefix && pattern->is_utf8)
    pw_php_doubt(php, "a pattern that fails for bytes that are not UTF-8");
  scan.at = offset < 0 ? PW_MAX(offset + known->size, 0) : offset;
  return scan;
}

/* What a search that finds nothing returns: bad UTF-8 makes it fail. */
static pw_php_value no_match(const pw_php_call *call) {
  const pw_php_pattern *pattern = pw_php_pattern_of(call->php, call->arguments[0]);
  return pw_php_either(call->php, pw_php_int(call->php, 0),
                       !pattern || pattern->is_utf8 ? pw_php_false : NULL);
}

static pw_php_condition unknown_match(const pw_php_call *call) {
  pw_php_value arguments[] = {call->arguments[0], call->arguments[1], pw_php_int(call->php, 0),
                              pw_php_null, pw_php_argument(call, 4)};
  return pw_php_truth(call->php,
                      pw_php_result_of(call->php, pw_php_row_of(call->php, "preg_match"), arguments,
                                       call->count > 4 ? 5 : 2, PW_TYPE_BOOL, NULL));
}

static pw_php_value preg_match(pw_php_call *call) {
  pw_php *php = call->php;
  int64_t flags = 0;
  if (!pw_php_integer_at(call, 3, &flags)) return NULL;
  pw_php_scan scan = start(call, 4, true);
  bool is_found = pw_php_scan_next(&scan);
  if (scan.state != PW_PHP_SCAN_UNDECIDED) {
    if (call->count > 2 && scan.pattern)
      call->arguments[2] = is_found ? pw_php_scan_groups(&scan, flags) : pw_php_empty_array;
    return scan.state == PW_PHP_SCAN_FAILED ? pw_php_false : pw_php_int(php, is_found);
  }
  pw_php_value result = pw_php_each_variant(call, 1);
  if (result || (result = pw_php_match_branches(call, flags))) return result;
  pw_php_condition matched = unknown_match(call);
  if (call->count > 2)
    call->arguments[2] =
        pw_php_unknown_groups(php, call->arguments[0], call->arguments[1], flags, matched);
  return pw_php_choice(php, matched, pw_php_int(php, 1), no_match(call));
}

static pw_php_value unknown_matches(pw_php_call *call, int64_t flags) {
  pw_php *php = call->php;
  pw_php_value pattern = call->arguments[0], subject = call->arguments[1], all = pw_php_empty_array;
  const pw_php_pattern *known = pw_php_pattern_of(php, pattern);
  if (flags & SET_ORDER) {
    all = pw_php_array_add_rest(php, all, NULL,
                                pw_php_unknown_groups(php, pattern, subject, flags, pw_php_always));
  } else if (!known) {
    all = pw_php_result_of(php, pw_php_row_of(php, "preg_match"), call->arguments, 2, PW_TYPE_ARRAY,
                           subject);
  } else {
    for (uint32_t i = 0; i < known->groups; i++) {
      pw_php_value column = pw_php_array_add_rest(
          php, pw_php_empty_array, NULL, pw_php_unknown_group(php, pattern, subject, i, flags));
      all = pw_php_pattern_put(php, known, all, pw_php_always, i, column);
    }
  }
  pw_php_give_back(call, 2, all);
  return pw_php_choice(php, unknown_match(call),
                       pw_php_result_of(php, call->builtin, call->arguments, 2, PW_TYPE_INT, NULL),
                       no_match(call));
}

static pw_php_value preg_match_all(pw_php_call *call) {
  pw_php *php = call->php;
  int64_t flags = 0, count = 0;
  if (!pw_php_integer_at(call, 3, &flags)) return NULL;
  pw_php_scan scan = start(call, 4, false);
  uint32_t width = scan.pattern && !(flags & SET_ORDER) ? scan.pattern->groups : 0;
  pw_php_value all = pw_php_empty_array, marks = pw_php_empty_array,
               *columns = pw_php_allocate(php, (width + 1) * sizeof *columns);
  for (uint32_t i = 0; i < width; i++) columns[i] = pw_php_empty_array;
  for (; pw_php_scan_next(&scan); count++) {
    if (width && scan.mark)
      marks = pw_php_array_set(php, marks, pw_php_int(php, count), pw_php_c_string(php, scan.mark));
    if (!width)
      all = pw_php_array_add(php, all, pw_php_always, NULL, pw_php_scan_groups(&scan, flags));
    for (uint32_t i = 0; i < width; i++)
      columns[i] = pw_php_array_add(php, columns[i], pw_php_always, NULL,
                                    pw_php_scan_group(&scan, i, flags));
  }
  if (scan.state == PW_PHP_SCAN_UNDECIDED)
    return (all = pw_php_each_variant(call, 1)) ? all : unknown_matches(call, flags);
  for (uint32_t i = 0; i < width; i++)
    all = pw_php_pattern_put(php, scan.pattern, all, pw_php_always, i, columns[i]);
  if (marks != pw_php_empty_array)
    all = pw_php_array_set(php, all, pw_php_c_string(php, "MARK"), marks);
  pw_php_give_back(call, 2, all);
  return scan.state == PW_PHP_SCAN_FAILED ? pw_php_false : pw_php_int(php, count);
}

static bool add_field(const pw_php_scan *scan, pw_php_value *fields, size_t from, size_t to,
                      int64_t flags) {
  pw_php *php = scan->php;
  if (from == to && flags & SPLIT_NO_EMPTY) return false;
  pw_php_value field =
      from == to ? pw_php_empty_string : pw_php_slice(php, scan->subject, from, to - from);
  if (flags & SPLIT_OFFSETS)
    field = pw_php_array_of(php, (pw_php_value[]){field, pw_php_int(php, (int64_t)from)}, 2);
  *fields = pw_php_array_add(php, *fields, pw_php_always, NULL, field);
  return true;
}

static pw_php_value preg_split(pw_php_call *call) {
  pw_php *php = call->php;
  int64_t limit = -1, flags = 0;
  if (!pw_php_integer_at(call, 3, &flags)) return pw_php_opaque(call, call->arguments[1]);
  pw_php_scan scan = start(call, call->count, false);
  if (!pw_php_integer_at(call, 2, &limit)) scan.state = PW_PHP_SCAN_UNDECIDED;
  pw_php_value fields = pw_php_empty_array;
  size_t from = 0;
  for (limit = limit == 0 || limit == -1 ? INT64_MAX : limit; limit > 1 && pw_php_scan_next(&scan);
       from = scan.spans[1]) {
    limit -= add_field(&scan, &fields, from, PW_MAX(from, scan.spans[0]), flags);
    for (size_t i = 1; flags & SPLIT_DELIMITERS && i < scan.count; i++)
      add_field(&scan, &fields, scan.spans[2 * i], scan.spans[2 * i + 1], flags);
  }
  if (scan.state == PW_PHP_SCAN_FAILED) return pw_php_false;
  if (scan.state != PW_PHP_SCAN_UNDECIDED) {
    add_field(&scan, &fields, from, scan.text.size, flags);
    return fields;
  }
  if ((fields = pw_php_each_variant(call, 1))) return fields;
  pw_php_value field =
      pw_php_result_of(php, call->builtin, call->arguments, call->count,
                       flags & SPLIT_OFFSETS ? PW_TYPE_ARRAY : PW_TYPE_STRING, call->arguments[1]);
  return pw_php_array_add_rest(php, pw_php_empty_array, NULL, field);
}

static pw_php_value preg_grep(pw_php_call *call) {
  pw_php *php = call->php;
  pw_php_value array = pw_php_array_at(call, 1), result = pw_php_empty_array;
  bool inverts = false;
  if (!pw_php_flag_at(call, 2, &inverts)) return pw_php_opaque(call, array);
  for (pw_php_item entry = {0}; pw_php_next_item(php, array, &entry);) {
    pw_php_condition matched =
        pw_php_truth(php, pw_php_delegate(php, "preg_match",
                                          (pw_php_value[]){call->arguments[0], entry.value}, 2));
    if (inverts) matched = pw_php_not(php, matched);
    if (entry.is_rest) entry.value = pw_php_tested(php, entry.value, matched);
    entry.present = pw_php_and(php, entry.present, matched);
    result = pw_php_add_item(php, result, &entry, false);
  }
  return result;
}

const pw_php_builtin pw_php_match_builtins[] = {
    {"preg_match", preg_match, PW_TYPE_INT | PW_TYPE_FALSE, 2, 4, 3,
     .parameters = "pattern,subject,matches,flags,offset",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1), .transfer = pw_php_taint_capture,
                      .if_tested = pw_php_test_pattern, .traits = PW_TRAIT_ZERO_OR_ONE)},
    {"preg_match_all", preg_match_all, PW_TYPE_INT | PW_TYPE_FALSE, 2, 4, 3,
     .parameters = "pattern,subject,matches,flags,offset", PW_PHP_CARRIES(1)},
    {"preg_split", preg_split, PW_TYPE_ARRAY | PW_TYPE_FALSE, 2, .split = 3,
     .parameters = "pattern,subject,limit,flags",
     PW_PHP_SEMANTICS(.carriers = PW_PAGE_ARGUMENT(1), .transfer = pw_php_taint_split_by_pattern)},
    {"preg_grep", preg_grep, PW_TYPE_ARRAY, 2, .split = 1, PW_PHP_CARRIES(1)},
    {0}};
