/* Parses JSON twice, and compares the two. */
#include "cJSON.h"

int LLVMFuzzerTestOneInput(const char *text, size_t size) {
  cJSON *first = cJSON_ParseWithLength(text, size), *second = cJSON_ParseWithLength(text, size);
  cJSON_Compare(first, second, 1);
  cJSON_Delete(first);
  cJSON_Delete(second);
  return 0;
}
