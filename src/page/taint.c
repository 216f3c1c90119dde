#include "page/taint.h"

#include "page/operands.h"

#include <strings.h>

pw_taint_constraint pw_taint_starts_with(const pw_page_node *value, const pw_page_node *prefix) {
  pw_page_constant text;
  if (!pw_page_constant_of(prefix, &text) || strncasecmp(text.bytes, "javascript:", text.size) == 0)
    return (pw_taint_constraint){0};
  return (pw_taint_constraint){value, PW_CHARSET_ALL, true, prefix};
}

void pw_taint_keep_only(pw_taint *taint, pw_charset kept) {
  taint->raw &= kept;
  taint->slashed &= kept;
  if (!(kept & pw_charset_single('&')) || !(kept & pw_charset_single(';'))) taint->entities = 0;
}

void pw_taint_to_entities(pw_taint *taint, pw_charset escaped) {
  if (escaped & pw_charset_single('&')) taint->entities = 0;
  taint->entities |= taint->raw & escaped & ~pw_charset_single('&');
  taint->raw &= ~escaped;
  taint->slashed &= ~escaped;
}

void pw_taint_add_slashes(pw_taint *taint, pw_charset escaped) {
  taint->slashed |= taint->raw & escaped;
  taint->raw &= ~escaped;
}

void pw_taint_decode(pw_taint *taint, char escape) {
  if (taint->raw & pw_charset_single(escape))
    *taint = (pw_taint){PW_CHARSET_ALL, .has_fixed_start = taint->has_fixed_start};
}
