#include "output/markup/inner.h"

#include "output/html/elements.h"
#include "output/html/tokenizer.h"
#include "output/taint/charset.h"
#include "output/taint/operands.h"

#include <stddef.h>

enum { DEEPEST = 12 };

const pw_page_node *pw_markup_inside(const pw_page_node *unknown) {
  pw_page_constant pattern, replacement;
  if (!(unknown->flags & PW_PAGE_MARKUP) || !pw_value_is_call(unknown, "preg_replace") ||
      !pw_page_constant_of(pw_page_argument(unknown, 0), &pattern) ||
      !pw_page_constant_of(pw_page_argument(unknown, 1), &replacement))
    return NULL;
  const pw_page_node *subject = pw_page_argument(unknown, 2);
  pw_charset changed =
      pw_regex_summarize(pattern.bytes, 0).alphabet | pw_charset_of(replacement.bytes);
  return subject->types == PW_TYPE_STRING && !(changed & pw_charset_of("!..~")) ? subject : NULL;
}

static bool is_balanced_text(const pw_page_constant *text) {
  pw_html_state state = {0};
  pw_html_token token;
  int open = 0;
  for (uint32_t at = 0; at < text->size && open >= 0; at++) {
    pw_html_event event = pw_html_step(&state, text->bytes[at], &token);
    if (event == PW_HTML_END_TAG) open--;
    if (event == PW_HTML_START_TAG && !(pw_html_element_traits(token.name) & PW_HTML_ELEMENT_VOID))
      open++;
  }
  return !open && pw_html_is_text(&state);
}

static bool is_balanced(const pw_page_node *value, unsigned depth) {
  if (value->kind != PW_PAGE_UNKNOWN) return !(value->flags & PW_PAGE_MARKUP);
  if (pw_value_is_call(
          value, "htmlspecialchars htmlentities urlencode rawurlencode base64_encode json_encode"))
    return true;
  if (!(value->flags & PW_PAGE_MARKUP))
    return value->unknown.source != PW_SOURCE_WIDENED || value->unknown.step != PW_STEP_ROOT;
  if (depth > DEEPEST) return false;
  if (pw_value_is_call(value, "nl2br trim (string)"))
    return is_balanced(pw_page_argument(value, 0), depth + 1);
  pw_page_constant replacement;
  return pw_value_is_call(value, "str_replace str_ireplace preg_replace") &&
         pw_page_constant_of(pw_page_argument(value, 1), &replacement) &&
         is_balanced_text(&replacement) && is_balanced(pw_page_argument(value, 2), depth + 1);
}

bool pw_markup_may_be_unbalanced(const pw_page_node *unknown) { return !is_balanced(unknown, 0); }
