#include "lang/php/builtin/regex/pattern.h"

#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/php/builtin/support/cache.h"
#include "lang/php/builtin/support/names.h"
#include "lang/php/builtin/support/results.h"
#include "lang/php/builtin/support/row.h"
#include "lang/php/builtin/taint/regex.h"

#include <ctype.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef struct pw_php_compiled {
  pcre2_code *code;
  pcre2_match_data *data;
  pcre2_match_context *limits;
  unsigned runs;
} compiled;

static bool read_modifiers(const char *letters, uint32_t *options) {
  static const char known[] = "imsxADUuJnSX \n\r";
  static const uint32_t meanings[sizeof known] = {
      PCRE2_CASELESS, PCRE2_MULTILINE,      PCRE2_DOTALL,   PCRE2_EXTENDED,
      PCRE2_ANCHORED, PCRE2_DOLLAR_ENDONLY, PCRE2_UNGREEDY, PCRE2_UTF | PCRE2_UCP,
      PCRE2_DUPNAMES, PCRE2_NO_AUTO_CAPTURE};
  for (; *letters; letters++) {
    const char *found = strchr(known, *letters);
    if (!found) return false;
    *options |= meanings[found - known];
  }
  return true;
}

static pcre2_code *compile(pw_php_text text) {
  static const char brackets[] = "([{<)]}>";
  const char *start = text.bytes, *end = start + text.size;
  while (isspace((unsigned char)*start)) start++;
  char open = *start++;
  if (!open || open == '\\' || isalnum((unsigned char)open)) return NULL;
  const char *bracket = memchr(brackets, open, 4), *at = start;
  char close = bracket ? bracket[4] : open;
  for (int depth = 1; at < end; at++) {
    if (*at == '\\' && at + 1 < end)
      at++;
    else if (*at == close && !--depth)
      break;
    else if (*at == open)
      depth++;
  }
  uint32_t options = 0;
  if (at == end || !read_modifiers(at + 1, &options)) return NULL;
  int error;
  PCRE2_SIZE offset;
  return pcre2_compile((PCRE2_SPTR)start, at - start, options, &error, &offset, NULL);
}

static uint32_t information(const pcre2_code *code, uint32_t what) {
  uint32_t answer = 0;
  pcre2_pattern_info(code, what, &answer);
  return answer;
}

static void list_marks(pw_arena *arena, const char *text, pw_php_pattern *pattern) {
  for (const char *at = text; (at = strstr(at, "(*")); at++) {
    const char *name = at[2] == ':' ? at + 3 : !strncmp(at + 2, "MARK:", 5) ? at + 7 : NULL;
    if (name) PW_PUSH(pattern->marks, pw_arena_copy(arena, name, strcspn(name, ")")));
  }
}

static pw_php_pattern *new_pattern(pw_arena *arena, pw_php_text text) {
  pw_php_pattern *pattern = pw_arena_new(arena, 1, sizeof *pattern);
  pcre2_code *code = compile(text);
  if (!code) return pattern;
  list_marks(arena, text.bytes, pattern);
  pw_php_regex_summary summary = pw_php_regex_summarize(text.bytes, 0);
  pattern->sure_group = summary.last_group;
  pattern->is_mark_sure = summary.passes_mark;
  pattern->groups = information(code, PCRE2_INFO_CAPTURECOUNT) + 1;
  pattern->is_utf8 = information(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_UTF;
  pattern->is_anchored = information(code, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED;
  pattern->names = pw_arena_new(arena, pattern->groups, sizeof *pattern->names);
  PCRE2_SPTR row = NULL;
  pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, (void *)&row);
  for (uint32_t i = information(code, PCRE2_INFO_NAMECOUNT); i--;
       row += information(code, PCRE2_INFO_NAMEENTRYSIZE))
    pattern->names[row[0] << 8 | row[1]] = (const char *)row + 2;
  pattern->compiled = pw_arena_new(arena, 1, sizeof(compiled));
  *pattern->compiled = (compiled){code, pcre2_match_data_create_from_pattern(code, NULL),
                                  pcre2_match_context_create(NULL), 0};
  pcre2_set_match_limit(pattern->compiled->limits, PW_TUNED(builtin_match_limit));
  return pattern;
}

pw_php_pattern *pw_php_pattern_of(pw_php *php, pw_php_value value) {
  pw_php_text text = pw_php_bytes(php, value);
  if (!text.bytes) return NULL;
  pw_php_library_cache *library = pw_php_cache_of(php);
  void **known = pw_php_index_at(&library->patterns, text.bytes, text.size);
  if (!*known) *known = new_pattern(&library->arena, text);
  return *known;
}

void pw_php_pattern_free(pw_php_pattern *pattern) {
  if (!pattern->compiled) return;
  PW_RELEASE(pattern->marks);
  pcre2_match_context_free(pattern->compiled->limits);
  pcre2_match_data_free(pattern->compiled->data);
  pcre2_code_free(pattern->compiled->code);
}

pw_php_scan pw_php_scan_start(pw_php *php, pw_php_pattern *pattern, pw_php_value subject) {
  pw_php_text text = pw_php_bytes(php, subject);
  pw_php_spend(php, 2 + (pattern->is_anchored && !pattern->is_utf8 ? 0 : text.size / 16));
  return (pw_php_scan){php, pattern, subject, text,
                       .state = pattern->compiled ? PW_PHP_SCAN_GOING : PW_PHP_SCAN_FAILED};
}

static int run(pw_php_scan *scan, uint32_t options) {
  compiled *self = scan->pattern->compiled;
  if (++self->runs == PW_TUNED(builtin_runs_before_jit))
    pcre2_jit_compile(self->code, PCRE2_JIT_COMPLETE);
  options |=
      (scan->is_prefix ? PCRE2_PARTIAL_HARD : 0) | (scan->is_checked ? PCRE2_NO_UTF_CHECK : 0);
  PCRE2_SPTR bytes = (PCRE2_SPTR)scan->text.bytes;
  int found =
      pcre2_match(self->code, bytes, scan->text.size, scan->at, options, self->data, self->limits);
  if (found != PCRE2_ERROR_JIT_STACKLIMIT) return found;
  return pcre2_match(self->code, bytes, scan->text.size, scan->at, options | PCRE2_NO_JIT,
                     self->data, self->limits);
}

static pw_php_scan_state state_after(const pw_php_scan *scan, int error) {
  if (error == PCRE2_ERROR_NOMATCH)
    return scan->is_prefix && !scan->pattern->is_anchored ? PW_PHP_SCAN_UNDECIDED
                                                          : PW_PHP_SCAN_DONE;
  if (error == PCRE2_ERROR_MATCHLIMIT) pw_php_spend(scan->php, PW_TUNED(builtin_match_limit) / 8);
  bool is_bad_input = (error <= PCRE2_ERROR_UTF8_ERR1 && error >= PCRE2_ERROR_UTF8_ERR21) ||
                      error == PCRE2_ERROR_BADOFFSET || error == PCRE2_ERROR_BADUTFOFFSET;
  return is_bad_input && !scan->is_prefix ? PW_PHP_SCAN_FAILED : PW_PHP_SCAN_UNDECIDED;
}

bool pw_php_scan_next(pw_php_scan *scan) {
  if (scan->state != PW_PHP_SCAN_GOING) return false;
  int found = run(scan, scan->was_empty ? PCRE2_NOTEMPTY_ATSTART | PCRE2_ANCHORED : 0);
  if (scan->was_empty && found == PCRE2_ERROR_NOMATCH && scan->at < scan->text.size) {
    do scan->at++;
    while (scan->pattern->is_utf8 && pw_utf8_is_continuation(scan->text.bytes[scan->at]));
    found = run(scan, 0);
  }
  const PCRE2_SIZE *spans = pcre2_get_ovector_pointer(scan->pattern->compiled->data);
  if (found <= 0 || spans[1] < spans[0]) {
    scan->state = state_after(scan, found);
    return false;
  }
  /* A callback may use the same pattern before these are read. */
  if (!scan->spans)
    scan->spans = pw_php_allocate(scan->php, 2 * scan->pattern->groups * sizeof *spans);
  memcpy(scan->spans, spans, 2 * sizeof *spans * found);
  scan->count = found;
  scan->mark = (const char *)pcre2_get_mark(scan->pattern->compiled->data);
  scan->at = spans[1];
  scan->was_empty = spans[0] == spans[1];
  scan->is_checked = true;
  return true;
}

pw_php_value pw_php_scan_group(const pw_php_scan *scan, uint32_t group, int64_t flags) {
  size_t start = group < scan->count ? scan->spans[2 * group] : SIZE_MAX;
  pw_php_value value = flags & PW_PHP_PREG_UNMATCHED_AS_NULL ? pw_php_null : pw_php_empty_string;
  if (start != SIZE_MAX)
    value = pw_php_slice(scan->php, scan->subject, start, scan->spans[2 * group + 1] - start);
  if (!(flags & PW_PHP_PREG_OFFSET_CAPTURE)) return value;
  return pw_php_array_of(scan->php, (pw_php_value[]){value, pw_php_int(scan->php, (int64_t)start)},
                         2);
}

pw_php_value pw_php_pattern_put(pw_php *php, const pw_php_pattern *pattern, pw_php_value groups,
                                pw_php_condition present, uint32_t group, pw_php_value value) {
  if (pattern->names[group])
    groups =
        pw_php_array_add(php, groups, present, pw_php_c_string(php, pattern->names[group]), value);
  return pw_php_array_add(php, groups, present, pw_php_int(php, group), value);
}

pw_php_value pw_php_scan_groups(const pw_php_scan *scan, int64_t flags) {
  pw_php_value groups = pw_php_empty_array;
  uint32_t count = flags & PW_PHP_PREG_UNMATCHED_AS_NULL ? scan->pattern->groups : scan->count;
  for (uint32_t i = 0; i < count; i++)
    groups = pw_php_pattern_put(scan->php, scan->pattern, groups, pw_php_always, i,
                                pw_php_scan_group(scan, i, flags));
  if (!scan->mark) return groups;
  return pw_php_array_set(scan->php, groups, pw_php_c_string(scan->php, "MARK"),
                          pw_php_c_string(scan->php, scan->mark));
}

pw_php_value pw_php_unknown_group(pw_php *php, pw_php_value pattern, pw_php_value subject,
                                  uint32_t group, int64_t flags) {
  pw_php_value arguments[] = {pattern, subject, pw_php_int(php, group)};
  unsigned types = PW_TYPE_STRING | (flags & PW_PHP_PREG_UNMATCHED_AS_NULL ? PW_TYPE_NULL : 0);
  pw_php_value value =
      pw_php_result_of(php, pw_php_row_of(php, "preg_match"), arguments, 3, types, subject);
  if (!(flags & PW_PHP_PREG_OFFSET_CAPTURE)) return value;
  return pw_php_array_of(
      php,
      (pw_php_value[]){value, pw_php_result_of(php, pw_php_row_of(php, "strpos"), arguments + 1, 2,
                                               PW_TYPE_INT, NULL)},
      2);
}

static const pw_php_builtin mark = {"the mark of", PW_PHP_CARRIES_NOTHING};

/* One of the pattern's marks, chosen by a test of the subject. */
static pw_php_value unknown_mark(pw_php *php, const pw_php_pattern *known, pw_php_value pattern,
                                 pw_php_value subject) {
  pw_php_value position =
      pw_php_derive(php, "the mark of", (pw_php_value[]){pattern, subject}, 2, PW_TYPE_INT, NULL);
  if (known->marks.count > PW_PHP_MAX_ALTERNATIVES) {
    return pw_php_result_of(php, &mark, &position, 1, PW_TYPE_STRING, NULL);
  }
  pw_php_value any = pw_php_c_string(php, known->marks.items[0]);
  for (size_t i = 1; i < known->marks.count; i++)
    any = pw_php_choice(
        php, pw_php_compare(php, PW_PHP_IDENTICAL, position, pw_php_int(php, (int64_t)i)),
        pw_php_c_string(php, known->marks.items[i]), any);
  return any;
}

pw_php_value pw_php_unknown_groups(pw_php *php, pw_php_value pattern, pw_php_value subject,
                                   int64_t flags, pw_php_condition matched) {
  const pw_php_pattern *known = pw_php_pattern_of(php, pattern);
  if (!known) {
    pw_php_value key = pw_php_result_of(php, pw_php_row_of(php, "array_keys"), &pattern, 1,
                                        PW_TYPE_INT | PW_TYPE_STRING, NULL);
    return pw_php_array_add_rest(php, pw_php_empty_array, key,
                                 pw_php_unknown_group(php, pattern, subject, 0, flags));
  }
  /* Groups at the end that took no part are left out. */
  pw_php_value groups = pw_php_empty_array;
  for (uint32_t i = 0; i < known->groups; i++) {
    pw_php_condition present = i > known->sure_group && !(flags & PW_PHP_PREG_UNMATCHED_AS_NULL)
                                   ? pw_php_and(php, matched, pw_php_maybe)
                                   : matched;
    groups = pw_php_pattern_put(php, known, groups, present, i,
                                pw_php_unknown_group(php, pattern, subject, i, flags));
  }
  if (!known->marks.count) return groups;
  return pw_php_array_add(
      php, groups, known->is_mark_sure ? matched : pw_php_and(php, matched, pw_php_chance(php)),
      pw_php_c_string(php, "MARK"), unknown_mark(php, known, pattern, subject));
}
