/* Real code with no fault to find: the JSON tokenizer of Debian's libjsmn-dev.
 *
 *   pathwise bugs examples/bugs/tokenizer.c --call 'tokenize(char json[n], n)' --size 7
 *
 * Expect a complete search and no finding.
 */
#include <jsmn.h>

int tokenize(const char *json, int n) {
  jsmntok_t tokens[8];
  jsmn_parser parser;
  jsmn_init(&parser);
  return jsmn_parse(&parser, json, n, tokens, 8);
}
