#include "output/markup/inner.h"

#include "base/tunables.h"
#include "output/html/elements.h"
#include "output/html/tokenizer.h"
#include "page/semantics.h"

#include <stddef.h>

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
  if (!value) return false;
  if (value->kind != PW_PAGE_UNKNOWN) return !(value->flags & PW_PAGE_MARKUP);
  const pw_page_semantics *semantics = pw_page_semantics_of(value);
  if (semantics->tags == PW_TAGS_NONE || semantics->tags == PW_TAGS_BALANCED) return true;
  /* A value that was widened from nothing known may be any markup. Other data is taken to be
   * balanced. */
  if (!(value->flags & PW_PAGE_MARKUP))
    return value->unknown.source != PW_SOURCE_WIDENED || value->unknown.step != PW_STEP_ROOT;
  if (semantics->tags == PW_TAGS_UNKNOWN || depth > PW_TUNED(markup_replacement_depth))
    return false;
  pw_page_constant replacement;
  if (semantics->tags == PW_TAGS_REPLACED &&
      !(pw_page_constant_argument(value, 1, &replacement) && is_balanced_text(&replacement)))
    return false;
  return is_balanced(pw_page_argument(value, semantics->subject), depth + 1);
}

bool pw_markup_may_be_unbalanced(const pw_page_node *unknown) { return !is_balanced(unknown, 0); }
