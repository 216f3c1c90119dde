#include "page/session.h"

const pw_page_semantics pw_page_session_store = {.carriers = PW_PAGE_ARGUMENT(0)};

void pw_page_extend_session_key(pw_text *key, const pw_page_node *subscript) {
  pw_page_constant name;
  if (pw_page_constant_of(subscript, &name) && subscript->types == PW_TYPE_STRING)
    pw_text_format(key, "['%s']", name.bytes);
}
