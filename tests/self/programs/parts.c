/* Entry points through which pathwise analyses its own parsers, tables and loaders. */
#include "base/map.h"
#include "explore/call/call.h"
#include "lang/beam/etf/decode.h"
#include "lang/php/syntax/parse.h"
#include "output/html/tokenizer.h"
#include "term/term.h"

#include <string.h>

static void php(const char *text, bool is_code) {
  pw_php_tree tree = {0};
  pw_error error;
  pw_php_parse(&(pw_php_source){"a.php", text, strlen(text), true, is_code}, &tree, &error);
  pw_php_tree_free(&tree);
}

void php_page(const char *text) { php(text, false); }
void php_code(const char *text) { php(text, true); }

void call(const char *text) {
  pw_call parsed;
  pw_error error;
  pw_call_parse(text, &parsed, &error);
  pw_call_free(&parsed);
}

void html(const char *text) {
  pw_html_state state = {0};
  pw_html_token token;
  while (*text) pw_html_step(&state, *text++, &token);
}

void map(const unsigned *keys, int count) {
  pw_map table = {0};
  for (int i = 0; i < count; i++) ++*pw_map_at(&table, keys[i]);
  pw_map_free(&table);
}

void names(const char *text, int size) {
  pw_names table = {0};
  for (int i = 0; i + 4 <= size; i += 4) pw_names_intern(&table, text + i, 4);
  pw_names_free(&table);
}

/* Each byte applies an operator to the term so far and a variable, a constant or an earlier term.
 */
void terms(const unsigned char *codes, int count) {
  static const pw_op operators[] = {PW_OP_ADD, PW_OP_SUBTRACT, PW_OP_MULTIPLY,   PW_OP_AND,
                                    PW_OP_OR,  PW_OP_XOR,      PW_OP_SHIFT_LEFT, PW_OP_SHIFT_RIGHT};
  pw_terms *table = pw_terms_new();
  pw_term term = pw_term_variable(table, 32, 0, 0), earlier = term;
  for (int i = 0; i < count; i++) {
    pw_term other = codes[i] & 16  ? pw_term_variable(table, 32, 0, (uint32_t)i)
                    : codes[i] & 8 ? pw_term_constant(table, 32, 8)
                                   : earlier;
    earlier = term;
    for (unsigned op = 0; op < PW_COUNT(operators); op++)
      if ((codes[i] & 7) == op) term = pw_term_binary(table, operators[op], term, other);
  }
  pw_terms_free(table);
}

void external_term(const unsigned char *bytes, int size) {
  pw_arena heap = {0};
  pw_beam_etf_options options = {.heap = &heap, .atoms = pw_beam_atoms_new()};
  pw_error error;
  pw_beam_etf_decode(&options, bytes, (size_t)size, NULL, &error);
  pw_beam_atoms_free(options.atoms);
  pw_arena_free(&heap);
}
