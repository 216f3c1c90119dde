/* Parses JSON into a tree. */
#include "api/yajl_tree.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  char *text = strndup(bytes, size);
  yajl_tree_free(yajl_tree_parse(text, NULL, 0));
  free(text);
  return 0;
}
