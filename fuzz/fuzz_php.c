/* PHP source: it parses, or the error names the file. */
#include "fuzz.h"
#include "lang/php/syntax/parse.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *bytes = pw_memory_copy(data, size);
  pw_php_source source = {.name = "a.php",
                          .bytes = bytes,
                          .size = size,
                          .short_open_tag = size % 2,
                          .is_code = size && *bytes != '<'};
  pw_php_tree tree = {0};
  pw_error error;
  if (!pw_php_parse(&source, &tree, &error)) REQUIRE(strncmp(error.message, "a.php:", 6) == 0);
  for (size_t i = 0; i < tree.literals.count; i++) {
    const pw_php_literal *literal = &tree.literals.items[i];
    REQUIRE(literal->line >= 1 && literal->line <= literal->end_line);
    REQUIRE(literal->end_line <= size + 1);
  }
  pw_php_tree_free(&tree);
  free(bytes);
  return 0;
}
