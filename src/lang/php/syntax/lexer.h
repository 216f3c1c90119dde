/* The hand-written lexer's state and primitives. It reads code, and strings.h reads the text inside
 * it. */
#ifndef PW_LANG_PHP_SYNTAX_LEXER_H
#define PW_LANG_PHP_SYNTAX_LEXER_H

#include "lang/php/syntax/token.h"

/* An interpolated string that is not yet closed. */
typedef struct pw_php_open_string {
  char quote;  /* 0 for a heredoc */
  bool is_raw; /* a nowdoc */
  const char *label;
  size_t label_size;
  size_t first_token;
  size_t braces;         /* open in the code within it; 0 while its text is being read */
  unsigned extra_braces; /* tokens owed when that code ends */
} pw_php_open_string;

typedef struct pw_php_lexer {
  const pw_php_source *source;
  pw_php_tree *tree;
  pw_php_tokens *tokens;
  const char *at, *end;
  const char *counted, *line_start; /* how far lines have been counted, and the last one's start */
  uint32_t line;
  pw_php_version version;
  PW_VECTOR(pw_php_open_string) strings;
} pw_php_lexer;

static inline bool pw_php_lexer_is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline bool pw_php_lexer_starts_word(char byte) {
  return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '_' || (byte & 0x80);
}

static inline const char *pw_php_lexer_skip_word(const char *at) {
  while (pw_php_lexer_starts_word(*at) || pw_php_lexer_is_digit(*at)) at++;
  return at;
}

static inline const char *pw_php_lexer_skip_blanks(const char *at) {
  while (*at == ' ' || *at == '\t') at++;
  return at;
}

/* The length of the line end here, if there is one. */
static inline size_t pw_php_lexer_newline(const char *at) {
  return *at == '\r' ? 1 + (at[1] == '\n') : *at == '\n';
}

/* Adds the token that runs from `at` to `end`, and moves past it. */
void pw_php_lexer_emit(pw_php_lexer *self, int kind, uint32_t detail, const char *end);
/* Brings `line` and `line_start` up to `at`. */
void pw_php_lexer_count_lines(pw_php_lexer *self);
/* Adds an ERROR token, and moves to the end of the source. */
void pw_php_lexer_fail(pw_php_lexer *self, const char *problem);

#endif
