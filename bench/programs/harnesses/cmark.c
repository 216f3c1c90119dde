/* Turns CommonMark into HTML. */
#include "cmark.h"
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *text, size_t size) {
  free(cmark_markdown_to_html(text, size, CMARK_OPT_DEFAULT));
  return 0;
}
