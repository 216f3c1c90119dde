/* Reads a configuration. */
#include <libconfig.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  char *text = strndup(bytes, size);
  config_t config;
  config_init(&config);
  config_read_string(&config, text);
  config_destroy(&config);
  free(text);
  return 0;
}
