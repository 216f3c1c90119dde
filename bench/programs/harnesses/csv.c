/* Parses comma-separated values. */
#include "csv.h"

int LLVMFuzzerTestOneInput(const char *text, size_t size) {
  struct csv_parser parser;
  if (csv_init(&parser, 0) != 0) return 0;
  csv_parse(&parser, text, size, NULL, NULL, NULL);
  csv_fini(&parser, NULL, NULL, NULL);
  csv_free(&parser);
  return 0;
}
