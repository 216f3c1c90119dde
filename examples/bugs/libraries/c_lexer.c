// call: lex(string text[12], 12)
/* stb_c_lexer, from Debian's libstb-dev. */
#define STB_C_LEXER_IMPLEMENTATION
#include <stb/stb_c_lexer.h>

int lex(const char *text, int size) {
  char store[8];
  stb_lexer lexer;
  int tokens = 0;
  stb_c_lexer_init(&lexer, text, text + size, store, sizeof store);
  while (stb_c_lexer_get_token(&lexer) && lexer.token != CLEX_parse_error) tokens++;
  return tokens;
}
