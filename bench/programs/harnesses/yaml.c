/* Loads the first document of a YAML stream. */
#include <yaml.h>

int LLVMFuzzerTestOneInput(const unsigned char *text, size_t size) {
  yaml_parser_t parser;
  yaml_document_t document;
  if (!yaml_parser_initialize(&parser)) return 0;
  yaml_parser_set_input_string(&parser, text, size);
  if (yaml_parser_load(&parser, &document)) yaml_document_delete(&document);
  yaml_parser_delete(&parser);
  return 0;
}
