/* Turns CommonMark into HTML, which it drops. */
#include "md4c-html.h"
#include <stddef.h>

static void drop(const MD_CHAR *html, MD_SIZE size, void *context) {}

int LLVMFuzzerTestOneInput(const char *text, size_t size) {
  md_html(text, (MD_SIZE)size, drop, NULL, MD_DIALECT_COMMONMARK, 0);
  return 0;
}
