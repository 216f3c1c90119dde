#include "lang/php/syntax/strings.h"

#include "base/utf8.h"

#include <string.h>

/* The literal's text is filled in later. */
static pw_php_literal *add_literal(pw_php_lexer *self, pw_php_token_kind kind, const char *end) {
  const char *start = self->at;
  size_t size = (size_t)(end - start);
  pw_php_lexer_emit(self, kind, (uint32_t)self->tree->literals.count, end);
  const pw_php_token *token = &PW_LAST(self->tokens->list);
  PW_PUSH(self->tree->literals,
          (pw_php_literal){.start = token->start,
                           .end = token->end,
                           .line = token->line,
                           .column = (uint32_t)(start - self->line_start) + 1,
                           .is_html = kind == PW_PHP_TOKEN_HTML,
                           .is_candidate = memchr(start, '<', size) || memchr(start, '>', size)});
  pw_php_literal *literal = &PW_LAST(self->tree->literals);
  pw_php_lexer_count_lines(self);
  literal->end_line = self->line;
  literal->end_column = (uint32_t)(end - self->line_start) + 1;
  return literal;
}

void pw_php_lexer_html(pw_php_lexer *self, const char *end) {
  uint32_t size = (uint32_t)(end - self->at);
  pw_php_text text = {pw_arena_copy(&self->tree->arena, self->at, size), size};
  add_literal(self, PW_PHP_TOKEN_HTML, end)->text = text;
}

/* ---- Escapes ---- */

static unsigned read_digits(const char **at, const char *end, unsigned base, unsigned most) {
  unsigned value = 0;
  for (; most && *at < end; most--, ++*at) {
    char byte = **at, lower = (char)(byte | 0x20);
    unsigned digit = pw_php_lexer_is_digit(byte) ? (unsigned)(byte - '0')
                     : lower >= 'a'              ? (unsigned)(lower - 'a') + 10
                                                 : base;
    if (digit >= base) break;
    value = value * base + digit;
  }
  return value;
}

/* Decodes what follows a backslash, and returns where the text goes on. */
static const char *decode_escape(const char *at, const char *end, char quote, char **out) {
  static const char names[] = "nrtvef", bytes[] = "\n\r\t\v\033\f";
  const char *after = at + 1, *name = *at ? strchr(names, *at) : NULL;
  if (*at == '\\' || (quote && *at == quote) || (quote != '\'' && (name || *at == '$'))) {
    *(*out)++ = (char)(name ? bytes[name - names] : *at);
    return after;
  }
  if (quote != '\'' && *at == 'u' && *after == '{') {
    after++;
    unsigned point = read_digits(&after, end, 16, 8);
    if (after > at + 2 && after < end && *after == '}' && point <= PW_UTF8_LAST_CODE) {
      *out += pw_utf8_encode(point, *out);
      return after + 1;
    }
  } else if (quote != '\'') {
    const char *digits = after = at + (*at == 'x');
    unsigned value = *at == 'x' ? read_digits(&after, end, 16, 2) : read_digits(&after, end, 8, 3);
    if (after > digits) {
      *(*out)++ = (char)value;
      return after;
    }
  }
  *(*out)++ = '\\';
  return at;
}

typedef struct quoting {
  char quote;
  bool is_raw, starts_line;
  size_t indent; /* of a heredoc's closing label, which every line loses */
} quoting;

static void decode(pw_php_lexer *self, const char *at, const char *end, quoting style,
                   pw_php_literal *literal) {
  uint32_t lines = literal->end_line - literal->line, line = 0, *starts = NULL;
  if (lines && memchr(at, '\\', (size_t)(end - at)))
    starts = pw_arena_new(&self->tree->arena, lines, sizeof *starts);
  char *text = pw_arena_new(&self->tree->arena, (size_t)(end - at) + 1, 1), *out = text;
  for (size_t blanks = style.starts_line ? style.indent : 0; at < end;) {
    char byte = *at++;
    if (blanks && (byte == ' ' || byte == '\t')) {
      blanks--;
      continue;
    }
    blanks = byte == '\n' || byte == '\r' ? style.indent : 0;
    if (byte == '\\' && !style.is_raw && at < end)
      at = decode_escape(at, end, style.quote, &out);
    else
      *out++ = byte;
    if (starts && byte == '\n' && line < lines) starts[line++] = (uint32_t)(out - text);
  }
  literal->text = (pw_php_text){text, (uint32_t)(out - text)};
  while (starts && line < lines) starts[line++] = UINT32_MAX;
  literal->line_starts = starts;
}

/* ---- Opening and closing ---- */

static bool starts_interpolation(const char *at) {
  return (at[0] == '$' && (pw_php_lexer_starts_word(at[1]) || at[1] == '{')) ||
         (at[0] == '{' && at[1] == '$');
}

static void open_string(pw_php_lexer *self, pw_php_open_string string, const char *text) {
  string.first_token = self->tokens->list.count;
  PW_PUSH(self->strings, string);
  pw_php_lexer_emit(self, PW_PHP_TOKEN_OPEN, (uint32_t)string.quote, text);
}

static bool open_heredoc(pw_php_lexer *self, const char *at) {
  if (at[1] != '<' || at[2] != '<') return false;
  at = pw_php_lexer_skip_blanks(at + 3);
  bool quoted = *at == '\'' || *at == '"';
  const char *label = at + quoted, *end = pw_php_lexer_skip_word(label);
  if (!pw_php_lexer_starts_word(*label) || (quoted && *end != *at) ||
      !pw_php_lexer_newline(end + quoted))
    return false;
  open_string(self,
              (pw_php_open_string){
                  .is_raw = *at == '\'', .label = label, .label_size = (size_t)(end - label)},
              end + quoted + pw_php_lexer_newline(end + quoted));
  return true;
}

bool pw_php_lexer_string(pw_php_lexer *self) {
  const char *first = self->at + ((*self->at | 0x20) == 'b');
  char quote = *first;
  if (quote == '<') return open_heredoc(self, first);
  if (quote != '\'' && quote != '"' && (quote != '`' || first != self->at)) return false;
  const char *at = first + 1;
  while (at < self->end && *at != quote && (quote == '\'' || !starts_interpolation(at)))
    at += 1 + (*at == '\\');
  if (at >= self->end)
    pw_php_lexer_fail(self, "this string is never closed");
  else if (*at != quote || quote == '`')
    open_string(self, (pw_php_open_string){.quote = quote}, first + 1);
  else {
    decode(self, first + 1, at, (quoting){.quote = quote},
           add_literal(self, PW_PHP_TOKEN_STRING, at + 1));
  }
  return true;
}

/* Pieces are decoded only now, since a heredoc's indentation is that of its last line. */
static void close_string(pw_php_lexer *self, const char *end, size_t indent) {
  pw_php_open_string string = PW_POP(self->strings);
  const char *base = self->source->bytes;
  for (size_t i = string.first_token + 1; i < self->tokens->list.count; i++) {
    const pw_php_token *token = &self->tokens->list.items[i];
    if (token->kind != PW_PHP_TOKEN_PIECE || self->tree->literals.items[token->detail].text.bytes)
      continue;
    const char *first = base + token->start, *last = base + token->end;
    if (!string.quote && last == self->at)
      last -= last[-1] == '\n' && last - first > 1 && last[-2] == '\r' ? 2 : 1;
    quoting style = {string.quote, string.is_raw, i == string.first_token + 1, indent};
    decode(self, first, last, style, &self->tree->literals.items[token->detail]);
  }
  pw_php_lexer_emit(self, PW_PHP_TOKEN_CLOSE, 0, end);
}

/* The end of the string's closing quote or label, if that is here. */
static const char *closing(const pw_php_open_string *string, const char *at) {
  if (string->quote) return *at == string->quote ? at + 1 : NULL;
  if (at[-1] != '\n' && (at[-1] != '\r' || *at == '\n')) return NULL;
  const char *word = pw_php_lexer_skip_blanks(at), *end = pw_php_lexer_skip_word(word);
  return (size_t)(end - word) == string->label_size &&
                 memcmp(word, string->label, string->label_size) == 0
             ? end
             : NULL;
}

/* ---- Interpolation ---- */

/* The brackets of "$a[0]", "$a[-1]", "$a[word]" or "$a[$i]". A key that is a number is left a
 * string, which an array reads the same way. */
static void read_simple_index(pw_php_lexer *self) {
  pw_php_lexer_emit(self, '[', 0, self->at + 1);
  bool is_variable = *self->at == '$';
  self->at += is_variable;
  const char *end = pw_php_lexer_skip_word(self->at + (!is_variable && *self->at == '-'));
  if (end == self->at || *end != ']') {
    pw_php_lexer_fail(
        self, "in a string, only a word, a number or a variable can be an index; use {$...}");
    return;
  }
  pw_php_lexer_emit(self, is_variable ? PW_PHP_TOKEN_VARIABLE : PW_PHP_TOKEN_KEY, 0, end);
  pw_php_lexer_emit(self, ']', 0, end + 1);
}

static void read_simple_variable(pw_php_lexer *self) {
  pw_php_lexer_emit(self, PW_PHP_TOKEN_VARIABLE, 0, pw_php_lexer_skip_word(self->at));
  const char *at = self->at, *arrow = at + (*at == '?');
  if (*at == '[') {
    read_simple_index(self);
  } else if (arrow[0] == '-' && arrow[1] == '>' && pw_php_lexer_starts_word(arrow[2])) {
    pw_php_lexer_emit(self, arrow == at ? PW_PHP_TOKEN_ARROW : PW_PHP_TOKEN_NULLSAFE_ARROW, 0,
                      arrow + 2);
    pw_php_lexer_emit(self, PW_PHP_TOKEN_NAME, PW_PHP_WORD_NONE, pw_php_lexer_skip_word(self->at));
  }
  pw_php_lexer_emit(self, '}', 0, self->at);
}

static void read_interpolation(pw_php_lexer *self, pw_php_open_string *string) {
  const char *at = self->at;
  pw_php_lexer_emit(self, '{', 0, at + 1);
  if (at[0] == '$' && at[1] != '{') {
    read_simple_variable(self);
    return;
  }
  string->braces = 1;
  if (at[0] == '{') return;
  const char *end = pw_php_lexer_skip_word(at + 2);
  if (pw_php_lexer_starts_word(at[2]) && (*end == '}' || *end == '[')) {
    self->at++;
    pw_php_lexer_emit(self, PW_PHP_TOKEN_VARIABLE, 0, end);
    return;
  }
  pw_php_lexer_emit(self, '$', 0, self->at);
  pw_php_lexer_emit(self, '{', 0, self->at + 1);
  string->extra_braces = 1;
}

void pw_php_lexer_text(pw_php_lexer *self) {
  pw_php_open_string *string = &PW_LAST(self->strings);
  const char *at = self->at, *end = NULL;
  for (; at < self->end && !(end = closing(string, at)); at++) {
    if (string->is_raw) continue;
    if (starts_interpolation(at)) break;
    if (*at == '\\' && at + 1 < self->end && !pw_php_lexer_newline(at + 1)) at++;
  }
  if (at > self->at) add_literal(self, PW_PHP_TOKEN_PIECE, at);
  if (end)
    close_string(self, end, string->quote ? 0 : (size_t)(end - at) - string->label_size);
  else if (at < self->end)
    read_interpolation(self, string);
}
