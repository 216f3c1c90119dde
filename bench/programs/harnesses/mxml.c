/* Parses XML into a tree. */
#include "mxml.h"

static void ignore(const char *message) {}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  char *text = strndup(bytes, size);
  mxmlSetErrorCallback(ignore);
  mxmlDelete(mxmlLoadString(NULL, text, MXML_OPAQUE_CALLBACK));
  free(text);
  return 0;
}
