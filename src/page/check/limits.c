/* What a path's tests say about the characters of a value: allow-lists and validators. */
#include "page/check/taint.h"
#include "page/check/values.h"

#include <string.h>
#include <strings.h>

/* What a test of a function's result amounts to. */
typedef enum verdict { NO_VERDICT, FAILED, PASSED, IS_ZERO, NOT_FALSE } verdict;

static pw_taint_limit limit(const pw_page_node *value, pw_letters allowed, bool fixes_start) {
  return (pw_taint_limit){value, allowed, fixes_start};
}

static bool is_trusted(const pw_page_node *value) {
  return value && !(value->flags & PW_PAGE_TAINTED);
}

static bool rules_out_script(const pw_page_node *prefix) {
  pw_value_text text;
  return pw_value_text_of(prefix, &text) && strncasecmp(text.bytes, "javascript:", text.size) != 0;
}

static verdict verdict_of(const pw_page_condition *atom, bool holds) {
  const pw_page_node *subject = atom->subject, *operand = atom->operand;
  if (atom->test == PW_TEST_TRUTHY) return holds ? PASSED : IS_ZERO;
  if (atom->test == PW_TEST_TYPE) {
    unsigned left = subject->types & (holds ? atom->types : ~atom->types);
    if (!(left & ~(PW_TYPE_FALSE | PW_TYPE_NOTHING))) return FAILED;
    return left == PW_TYPE_TRUE ? PASSED : left & PW_TYPE_FALSE ? NO_VERDICT : NOT_FALSE;
  }
  if (atom->test == PW_TEST_LESS) {
    if (subject->kind == PW_PAGE_INTEGER && subject->integer == 0) return holds ? PASSED : IS_ZERO;
    if (operand->kind == PW_PAGE_INTEGER && operand->integer == 1) return holds ? IS_ZERO : PASSED;
    return NO_VERDICT;
  }
  if (!operand || operand->kind != PW_PAGE_INTEGER) return NO_VERDICT;
  bool is_flag = pw_value_is_call(subject, "preg_match");
  if (!holds && !is_flag) return NO_VERDICT;
  return (operand->integer != 0) == holds ? PASSED : IS_ZERO;
}

static pw_taint_limit limit_by_class(const pw_page_node *call) {
  static const char *const classes[][2] = {
      {"ctype_digit is_numeric ctype_space ip2long inet_pton checkdate file_exists is_file is_dir",
       ""},
      {"ctype_xdigit", "a..fA..F0..9"},
      {"ctype_alpha ctype_alnum ctype_lower ctype_upper", "a..zA..Z0..9"},
      {"ctype_graph", "!..~"}};
  for (size_t i = 0; i < PW_COUNT(classes); i++)
    if (pw_value_is_call(call, classes[i][0]))
      return limit(pw_value_argument(call, 0), pw_letters_of(classes[i][1]), false);
  return (pw_taint_limit){0};
}

static pw_taint_limit limit_by_call(const pw_page_node *call, verdict result, bool is_strict) {
  const pw_page_node *first = pw_value_argument(call, 0), *second = pw_value_argument(call, 1);
  bool is_found = result == PASSED || result == NOT_FALSE,
       is_falsy = result == FAILED || result == IS_ZERO;
  pw_value_text text;
  if (pw_value_is_call(call, "preg_match") && pw_value_text_of(first, &text)) {
    pw_pattern pattern = pw_pattern_read(text.bytes, 0);
    if (result == PASSED)
      return limit(second, pattern.is_whole ? pattern.alphabet : PW_ALL_LETTERS,
                   pattern.fixes_start);
    if (result == IS_ZERO) return limit(second, ~pattern.singles, false);
  }
  if (pw_value_is_call(call, "in_array array_search array_key_exists key_exists") && is_found &&
      is_trusted(second))
    return limit(first, 0, true);
  if (pw_value_is_call(call, "strcmp strcasecmp") && result == IS_ZERO &&
      is_trusted(first) != is_trusted(second))
    return limit(is_trusted(first) ? second : first, 0, true);
  if (pw_value_is_call(call, "filter_var") && (is_found || (result == IS_ZERO && is_strict)))
    return limit(first, pw_taint_filter_letters(pw_value_integer(call, 1, 0)), false);
  bool is_position = pw_value_is_call(call, "strpos stripos mb_strpos");
  if (rules_out_script(second) &&
      (is_position ? result == IS_ZERO && is_strict
       : pw_value_is_call(call, "strncmp strncasecmp")
           ? result == IS_ZERO
           : pw_value_is_call(call, "str_starts_with") && result == PASSED))
    return limit(first, PW_ALL_LETTERS, true);
  /* strpos('abc', $value) */
  if (is_found && pw_value_is_call(call, "strpos mb_strpos str_contains strstr") &&
      pw_value_text_of(first, &text))
    return limit(second, pw_letters_of(text.bytes), false);
  /* With three arguments, it is how often preg_replace or str_replace found something. */
  if (result == IS_ZERO && pw_value_is_call(call, "substr_count") && call->unknown.count == 3 &&
      pw_value_text_of(first, &text))
    return limit(
        pw_value_argument(call, 2),
        ~(text.size == 1 ? pw_letter(text.bytes[0]) : pw_pattern_read(text.bytes, 0).singles),
        false);
  if (result == IS_ZERO && pw_value_is_call(call, "strlen mb_strlen")) return limit(first, 0, true);
  bool is_missing =
      is_position ? result == FAILED
                  : is_falsy && pw_value_is_call(call, "str_contains strpbrk strstr substr_count");
  if (is_missing && pw_value_text_of(second, &text) &&
      (text.size == 1 || pw_value_is_call(call, "strpbrk")))
    return limit(first, ~pw_letters_of(text.bytes), false);
  return is_found ? limit_by_class(call) : (pw_taint_limit){0};
}

/* The URL whose scheme or first bytes this is, or NULL. */
static const pw_page_node *started_by(const pw_page_node *part) {
  enum { PHP_URL_SCHEME = 0 };
  pw_value_text key;
  while (pw_value_is_call(part, "strtolower strtoupper (string)"))
    part = pw_value_argument(part, 0);
  const pw_page_node *whole = pw_value_argument(part, 0);
  if (pw_value_is_call(part, "parse_url substr mb_substr") &&
      pw_value_integer(part, 1, -1) == PHP_URL_SCHEME)
    return whole;
  if (!whole || part->unknown.step != PW_STEP_ELEMENT ||
      !pw_value_text_of(pw_value_argument(part, 1), &key))
    return NULL;
  if (strcmp(key.bytes, "0") == 0) return whole;
  return strcmp(key.bytes, "scheme") == 0 && pw_value_is_call(whole, "parse_url")
             ? pw_value_argument(whole, 0)
             : NULL;
}

/* A value that a filter leaves as it is holds only what the filter lets through. */
static pw_taint_limit limit_by_sameness(const pw_check_options *options, const pw_page_node *value,
                                        const pw_page_node *filtered) {
  unsigned position = pw_value_is_call(filtered, "preg_replace str_replace") ? 2 : 0;
  const pw_page_node *input = pw_value_argument(filtered, position);
  pw_value_text text;
  if (pw_value_is_call(filtered, "strspn") && pw_value_is_call(value, "strlen") &&
      input == pw_value_argument(value, 0) &&
      pw_value_text_of(pw_value_argument(filtered, 1), &text))
    return limit(input, pw_letters_of(text.bytes), false);
  if (input != value ||
      !pw_value_is_call(filtered, "htmlspecialchars htmlentities strip_tags urlencode rawurlencode "
                                  "preg_replace str_replace filter_var basename"))
    return (pw_taint_limit){0};
  pw_taint taint = {.raw = PW_ALL_LETTERS};
  pw_taint_apply(options, filtered, position, &taint);
  return limit(value, taint.raw, false);
}

static pw_taint_limit limit_by_equality(const pw_check_options *options,
                                        const pw_page_node *subject, const pw_page_node *operand) {
  if (is_trusted(subject) && !is_trusted(operand))
    return limit_by_equality(options, operand, subject);
  pw_taint_limit same = limit_by_sameness(options, subject, operand);
  if (same.value || (same = limit_by_sameness(options, operand, subject)).value) return same;
  if (!is_trusted(operand) || !(subject->types & PW_TYPE_STRING) || operand->types & PW_TYPE_TRUE)
    return (pw_taint_limit){0};
  pw_value_text trimmed;
  if (pw_value_is_call(subject, "trim ltrim rtrim") &&
      pw_value_text_of(pw_value_argument(subject, 1), &trimmed))
    return limit(pw_value_argument(subject, 0), pw_letters_of(trimmed.bytes), false);
  const pw_page_node *url = started_by(subject);
  bool is_element =
      url && subject->unknown.step == PW_STEP_ELEMENT && !(url->types & PW_TYPE_STRING);
  if (url && !is_element && rules_out_script(operand)) return limit(url, PW_ALL_LETTERS, true);
  return limit(subject, 0, true);
}

/* The numbers below 128 that give a comparison with `constant` this outcome. */
static pw_letters numbers_fitting(const pw_page_condition *atom, bool holds, int64_t constant,
                                  bool is_on_right) {
  pw_letters fitting = 0;
  for (int number = 0; number < 128; number++)
    if (holds == (atom->test != PW_TEST_LESS ? number == constant
                  : is_on_right              ? number < constant
                                             : constant < number))
      fitting |= (pw_letters)1 << number;
  return fitting;
}

/* Comparisons of a value's length, and of one of its bytes. */
static pw_taint_limit limit_by_measure(const pw_page_condition *atom, bool holds) {
  if (!atom->operand) return (pw_taint_limit){0};
  bool is_on_right = !(atom->operand->flags & PW_PAGE_VARIES);
  const pw_page_node *value = is_on_right ? atom->subject : atom->operand,
                     *constant = is_on_right ? atom->operand : atom->subject;
  const pw_page_node *inner = pw_value_argument(value, 0);
  if (constant->kind == PW_PAGE_TEXT && constant->size == 1 && pw_value_is_byte(value) &&
      !(holds && atom->test != PW_TEST_LESS && pw_value_integer(value, 1, -1) == 0))
    return limit(value, numbers_fitting(atom, holds, *constant->text.bytes, is_on_right), false);
  if (constant->kind != PW_PAGE_INTEGER || !pw_value_is_call(value, "ord strlen mb_strlen"))
    return (pw_taint_limit){0};
  pw_letters fitting = numbers_fitting(atom, holds, constant->integer, is_on_right);
  if (pw_value_is_call(value, "ord"))
    return pw_value_is_byte(inner) ? limit(inner, fitting, false) : (pw_taint_limit){0};
  bool is_short = fitting && !(fitting >> (PW_HARMLESS_SIZE + 1));
  return is_short ? limit(inner, 0, true) : (pw_taint_limit){0};
}

static pw_taint_limit limit_by_atom(const pw_check_options *options, const pw_page_condition *atom,
                                    bool holds) {
  pw_taint_limit measured = limit_by_measure(atom, holds);
  if (measured.value) return measured;
  const pw_page_node *subject = atom->subject;
  if (atom->test == PW_TEST_LESS && subject->kind != PW_PAGE_UNKNOWN) subject = atom->operand;
  if (holds && (atom->test == PW_TEST_IDENTICAL || atom->test == PW_TEST_EQUAL)) {
    pw_taint_limit found = limit_by_equality(options, subject, atom->operand);
    if (found.value) return found;
  }
  if (subject->kind != PW_PAGE_UNKNOWN) return (pw_taint_limit){0};
  verdict result = verdict_of(atom, holds);
  if (subject->unknown.step == PW_STEP_UNDEFINED && subject->unknown.count && result == PASSED) {
    pw_taint taint = {.raw = PW_ALL_LETTERS};
    if (pw_taint_apply(options, subject, 0, &taint))
      return limit(subject->unknown.arguments[0], taint.raw, taint.is_safe_url);
  }
  /* isset($allowed[$value]) */
  if (subject->unknown.step == PW_STEP_ELEMENT && is_trusted(pw_value_argument(subject, 0)) &&
      (result == PASSED || (atom->test == PW_TEST_TYPE && !holds && atom->types & PW_TYPE_ABSENT)))
    return limit(pw_value_argument(subject, 1), 0, true);
  return limit_by_call(subject, result, atom->test == PW_TEST_IDENTICAL);
}

/* The characters that str_replace seeks, or all if they are not known. */
static pw_letters letters_sought(const pw_check_options *options, const pw_page_node *search) {
  pw_value_text text;
  if (search->kind != PW_PAGE_ARRAY)
    return pw_value_text_of(search, &text) ? pw_letters_of(text.bytes) : PW_ALL_LETTERS;
  pw_letters letters = 0;
  const pw_page_node *key, *one;
  for (uint32_t i = 0; (one = options->member(search, i, &key)); i++)
    letters |= letters_sought(options, one);
  return letters;
}

pw_taint_limit pw_taint_limit_of(const pw_check_options *options, const pw_page_condition *atom,
                                 bool holds) {
  if (atom->test <= PW_TEST_OPAQUE || atom->test == PW_TEST_INSTANCE) return (pw_taint_limit){0};
  pw_taint_limit found = limit_by_atom(options, atom, holds);
  /* ctype_alnum(str_replace('-', '', $value)) */
  while (pw_value_is_call(found.value, "str_replace") && !found.fixes_start) {
    pw_letters allowed = found.allowed | letters_sought(options, pw_value_argument(found.value, 0));
    if (allowed & ~found.allowed & pw_letters_of("<>\"' =:(")) break;
    found = limit(pw_value_argument(found.value, 2), allowed, false);
  }
  return found;
}
