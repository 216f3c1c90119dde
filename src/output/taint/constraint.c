/* What a path's tests say about the characters of a value: allow-lists and validators. */
#include "output/taint/operands.h"
#include "output/taint/taint.h"

#include <string.h>
#include <strings.h>

/* What a test of a function's result amounts to. */
typedef enum verdict { NO_VERDICT, FAILED, PASSED, IS_ZERO, NOT_FALSE } verdict;

static pw_taint_constraint constraint(const pw_page_node *value, pw_charset allowed,
                                      bool fixes_start) {
  return (pw_taint_constraint){value, allowed, fixes_start};
}

static bool is_trusted(const pw_page_node *value) {
  return value && !(value->flags & PW_PAGE_TAINTED);
}

static bool rules_out_script(const pw_page_node *prefix) {
  pw_page_constant text;
  return pw_page_constant_of(prefix, &text) &&
         strncasecmp(text.bytes, "javascript:", text.size) != 0;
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

static pw_taint_constraint limit_by_class(const pw_page_node *call) {
  static const char *const classes[][2] = {
      {"ctype_digit is_numeric ctype_space ip2long inet_pton checkdate file_exists is_file is_dir",
       ""},
      {"ctype_xdigit", "a..fA..F0..9"},
      {"ctype_alpha ctype_alnum ctype_lower ctype_upper", "a..zA..Z0..9"},
      {"ctype_graph", "!..~"}};
  for (size_t i = 0; i < PW_COUNT(classes); i++)
    if (pw_value_is_call(call, classes[i][0]))
      return constraint(pw_page_argument(call, 0), pw_charset_of(classes[i][1]), false);
  return (pw_taint_constraint){0};
}

static pw_taint_constraint limit_by_call(const pw_page_node *call, verdict result, bool is_strict) {
  const pw_page_node *first = pw_page_argument(call, 0), *second = pw_page_argument(call, 1);
  bool is_found = result == PASSED || result == NOT_FALSE,
       is_falsy = result == FAILED || result == IS_ZERO;
  pw_page_constant text;
  if (pw_value_is_call(call, "preg_match") && pw_page_constant_of(first, &text)) {
    pw_regex_summary pattern = pw_regex_summarize(text.bytes, 0);
    if (result == PASSED)
      return constraint(second, pattern.is_whole ? pattern.alphabet : PW_CHARSET_ALL,
                        pattern.fixes_start);
    if (result == IS_ZERO) return constraint(second, ~pattern.singles, false);
  }
  if (pw_value_is_call(call, "in_array array_search array_key_exists key_exists") && is_found &&
      is_trusted(second))
    return constraint(first, 0, true);
  if (pw_value_is_call(call, "strcmp strcasecmp") && result == IS_ZERO &&
      is_trusted(first) != is_trusted(second))
    return constraint(is_trusted(first) ? second : first, 0, true);
  if (pw_value_is_call(call, "filter_var") && (is_found || (result == IS_ZERO && is_strict)))
    return constraint(first, pw_taint_filter_letters(pw_page_integer_argument(call, 1, 0)), false);
  bool is_position = pw_value_is_call(call, "strpos stripos mb_strpos");
  if (rules_out_script(second) &&
      (is_position ? result == IS_ZERO && is_strict
       : pw_value_is_call(call, "strncmp strncasecmp")
           ? result == IS_ZERO
           : pw_value_is_call(call, "str_starts_with") && result == PASSED))
    return constraint(first, PW_CHARSET_ALL, true);
  /* strpos('abc', $value) */
  if (is_found && pw_value_is_call(call, "strpos mb_strpos str_contains strstr") &&
      pw_page_constant_of(first, &text))
    return constraint(second, pw_charset_of(text.bytes), false);
  /* With three arguments, it is how often preg_replace or str_replace found something. */
  if (result == IS_ZERO && pw_value_is_call(call, "substr_count") && call->unknown.count == 3 &&
      pw_page_constant_of(first, &text))
    return constraint(pw_page_argument(call, 2),
                      ~(text.size == 1 ? pw_charset_single(text.bytes[0])
                                       : pw_regex_summarize(text.bytes, 0).singles),
                      false);
  if (result == IS_ZERO && pw_value_is_call(call, "strlen mb_strlen"))
    return constraint(first, 0, true);
  bool is_missing =
      is_position ? result == FAILED
                  : is_falsy && pw_value_is_call(call, "str_contains strpbrk strstr substr_count");
  if (is_missing && pw_page_constant_of(second, &text) &&
      (text.size == 1 || pw_value_is_call(call, "strpbrk")))
    return constraint(first, ~pw_charset_of(text.bytes), false);
  return is_found ? limit_by_class(call) : (pw_taint_constraint){0};
}

/* The URL whose scheme or first bytes this is, or NULL. */
static const pw_page_node *started_by(const pw_page_node *part) {
  enum { PHP_URL_SCHEME = 0 };
  pw_page_constant key;
  while (pw_value_is_call(part, "strtolower strtoupper (string)")) part = pw_page_argument(part, 0);
  const pw_page_node *whole = pw_page_argument(part, 0);
  if (pw_value_is_call(part, "parse_url substr mb_substr") &&
      pw_page_integer_argument(part, 1, -1) == PHP_URL_SCHEME)
    return whole;
  if (!whole || part->unknown.step != PW_STEP_ELEMENT ||
      !pw_page_constant_of(pw_page_argument(part, 1), &key))
    return NULL;
  if (strcmp(key.bytes, "0") == 0) return whole;
  return strcmp(key.bytes, "scheme") == 0 && pw_value_is_call(whole, "parse_url")
             ? pw_page_argument(whole, 0)
             : NULL;
}

/* A value that a filter leaves as it is holds only what the filter lets through. */
static pw_taint_constraint limit_by_sameness(const pw_taint_rules *rules, const pw_page_node *value,
                                             const pw_page_node *filtered) {
  unsigned position = pw_value_is_call(filtered, "preg_replace str_replace") ? 2 : 0;
  const pw_page_node *input = pw_page_argument(filtered, position);
  pw_page_constant text;
  if (pw_value_is_call(filtered, "strspn") && pw_value_is_call(value, "strlen") &&
      input == pw_page_argument(value, 0) &&
      pw_page_constant_of(pw_page_argument(filtered, 1), &text))
    return constraint(input, pw_charset_of(text.bytes), false);
  if (input != value ||
      !pw_value_is_call(filtered, "htmlspecialchars htmlentities strip_tags urlencode rawurlencode "
                                  "preg_replace str_replace filter_var basename"))
    return (pw_taint_constraint){0};
  pw_taint taint = {.raw = PW_CHARSET_ALL};
  pw_taint_apply(rules, filtered, position, &taint);
  return constraint(value, taint.raw, false);
}

static pw_taint_constraint limit_by_equality(const pw_taint_rules *rules,
                                             const pw_page_node *subject,
                                             const pw_page_node *operand) {
  if (is_trusted(subject) && !is_trusted(operand))
    return limit_by_equality(rules, operand, subject);
  pw_taint_constraint same = limit_by_sameness(rules, subject, operand);
  if (same.value || (same = limit_by_sameness(rules, operand, subject)).value) return same;
  if (!is_trusted(operand) || !(subject->types & PW_TYPE_STRING) || operand->types & PW_TYPE_TRUE)
    return (pw_taint_constraint){0};
  pw_page_constant trimmed;
  if (pw_value_is_call(subject, "trim ltrim rtrim") &&
      pw_page_constant_of(pw_page_argument(subject, 1), &trimmed))
    return constraint(pw_page_argument(subject, 0), pw_charset_of(trimmed.bytes), false);
  const pw_page_node *url = started_by(subject);
  bool is_element =
      url && subject->unknown.step == PW_STEP_ELEMENT && !(url->types & PW_TYPE_STRING);
  if (url && !is_element && rules_out_script(operand)) return constraint(url, PW_CHARSET_ALL, true);
  return constraint(subject, 0, true);
}

/* The numbers below 128 that give a comparison with `constant` this outcome. */
static pw_charset numbers_fitting(const pw_page_condition *atom, bool holds, int64_t constant,
                                  bool is_on_right) {
  pw_charset fitting = 0;
  for (int number = 0; number < 128; number++)
    if (holds == (atom->test != PW_TEST_LESS ? number == constant
                  : is_on_right              ? number < constant
                                             : constant < number))
      fitting |= (pw_charset)1 << number;
  return fitting;
}

/* Comparisons of a value's length, and of one of its bytes. */
static pw_taint_constraint limit_by_measure(const pw_page_condition *atom, bool holds) {
  if (!atom->operand) return (pw_taint_constraint){0};
  bool is_on_right = !(atom->operand->flags & PW_PAGE_VARIES);
  const pw_page_node *value = is_on_right ? atom->subject : atom->operand,
                     *constant = is_on_right ? atom->operand : atom->subject;
  const pw_page_node *inner = pw_page_argument(value, 0);
  if (constant->kind == PW_PAGE_TEXT && constant->size == 1 && pw_page_is_byte(value) &&
      !(holds && atom->test != PW_TEST_LESS && pw_page_integer_argument(value, 1, -1) == 0))
    return constraint(value, numbers_fitting(atom, holds, *constant->text.bytes, is_on_right),
                      false);
  if (constant->kind != PW_PAGE_INTEGER || !pw_value_is_call(value, "ord strlen mb_strlen"))
    return (pw_taint_constraint){0};
  pw_charset fitting = numbers_fitting(atom, holds, constant->integer, is_on_right);
  if (pw_value_is_call(value, "ord"))
    return pw_page_is_byte(inner) ? constraint(inner, fitting, false) : (pw_taint_constraint){0};
  bool is_short = fitting && !(fitting >> (PW_HARMLESS_SIZE + 1));
  return is_short ? constraint(inner, 0, true) : (pw_taint_constraint){0};
}

static pw_taint_constraint limit_by_atom(const pw_taint_rules *rules, const pw_page_condition *atom,
                                         bool holds) {
  pw_taint_constraint measured = limit_by_measure(atom, holds);
  if (measured.value) return measured;
  const pw_page_node *subject = atom->subject;
  if (atom->test == PW_TEST_LESS && subject->kind != PW_PAGE_UNKNOWN) subject = atom->operand;
  if (holds && (atom->test == PW_TEST_IDENTICAL || atom->test == PW_TEST_EQUAL)) {
    pw_taint_constraint found = limit_by_equality(rules, subject, atom->operand);
    if (found.value) return found;
  }
  if (subject->kind != PW_PAGE_UNKNOWN) return (pw_taint_constraint){0};
  verdict result = verdict_of(atom, holds);
  if (subject->unknown.step == PW_STEP_UNDEFINED && subject->unknown.count && result == PASSED) {
    pw_taint taint = {.raw = PW_CHARSET_ALL};
    if (pw_taint_apply(rules, subject, 0, &taint))
      return constraint(subject->unknown.arguments[0], taint.raw, taint.is_safe_url);
  }
  /* isset($allowed[$value]) */
  if (subject->unknown.step == PW_STEP_ELEMENT && is_trusted(pw_page_argument(subject, 0)) &&
      (result == PASSED || (atom->test == PW_TEST_TYPE && !holds && atom->types & PW_TYPE_ABSENT)))
    return constraint(pw_page_argument(subject, 1), 0, true);
  return limit_by_call(subject, result, atom->test == PW_TEST_IDENTICAL);
}

/* The characters that str_replace seeks, or all if they are not known. */
static pw_charset letters_sought(const pw_taint_rules *rules, const pw_page_node *search) {
  pw_page_constant text;
  if (search->kind != PW_PAGE_ARRAY)
    return pw_page_constant_of(search, &text) ? pw_charset_of(text.bytes) : PW_CHARSET_ALL;
  pw_charset letters = 0;
  const pw_page_node *key, *one;
  for (uint32_t i = 0; (one = rules->language->member(search, i, &key)); i++)
    letters |= letters_sought(rules, one);
  return letters;
}

pw_taint_constraint pw_taint_constraint_of(const pw_taint_rules *rules,
                                           const pw_page_condition *atom, bool holds) {
  if (atom->test <= PW_TEST_OPAQUE || atom->test == PW_TEST_INSTANCE)
    return (pw_taint_constraint){0};
  pw_taint_constraint found = limit_by_atom(rules, atom, holds);
  /* ctype_alnum(str_replace('-', '', $value)) */
  while (pw_value_is_call(found.value, "str_replace") && !found.fixes_start) {
    pw_charset allowed = found.allowed | letters_sought(rules, pw_page_argument(found.value, 0));
    if (allowed & ~found.allowed & pw_charset_of("<>\"' =:(")) break;
    found = constraint(pw_page_argument(found.value, 2), allowed, false);
  }
  return found;
}
