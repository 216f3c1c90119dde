#include "lang/php/syntax/lexer.h"

#include "lang/php/syntax/strings.h"

#include <string.h>
#include <strings.h>

#define KEYWORD_ROW(name, spelling, since) {spelling, since},
static const struct {
  char spelling[16];
  uint8_t since;
} keywords[PW_PHP_WORD_COUNT] = {{"", 0}, PW_PHP_KEYWORDS(KEYWORD_ROW)};

/* Longest first. */
static const struct {
  char spelling[4];
  uint8_t kind, op;
} symbols[] = {
    {"===", PW_PHP_TOKEN_OPERATOR, PW_PHP_IDENTICAL},
    {"!==", PW_PHP_TOKEN_OPERATOR, PW_PHP_NOT_IDENTICAL},
    {"<=>", PW_PHP_TOKEN_OPERATOR, PW_PHP_SPACESHIP},
    {"**=", PW_PHP_TOKEN_ASSIGN, PW_PHP_POWER},
    {"<<=", PW_PHP_TOKEN_ASSIGN, PW_PHP_SHIFT_LEFT},
    {">>=", PW_PHP_TOKEN_ASSIGN, PW_PHP_SHIFT_RIGHT},
    {"?\?=", PW_PHP_TOKEN_ASSIGN, PW_PHP_COALESCE},
    {"?->", PW_PHP_TOKEN_NULLSAFE_ARROW, 0},
    {"...", PW_PHP_TOKEN_ELLIPSIS, 0},
    {"=>", PW_PHP_TOKEN_DOUBLE_ARROW, 0},
    {"->", PW_PHP_TOKEN_ARROW, 0},
    {"::", PW_PHP_TOKEN_DOUBLE_COLON, 0},
    {".=", PW_PHP_TOKEN_ASSIGN, PW_PHP_CONCAT},
    {"==", PW_PHP_TOKEN_OPERATOR, PW_PHP_EQUAL},
    {"&&", PW_PHP_TOKEN_OPERATOR, PW_PHP_AND},
    {"||", PW_PHP_TOKEN_OPERATOR, PW_PHP_OR},
    {"!=", PW_PHP_TOKEN_OPERATOR, PW_PHP_NOT_EQUAL},
    {"<>", PW_PHP_TOKEN_OPERATOR, PW_PHP_NOT_EQUAL},
    {"<=", PW_PHP_TOKEN_OPERATOR, PW_PHP_AT_MOST},
    {">=", PW_PHP_TOKEN_OPERATOR, PW_PHP_AT_LEAST},
    {"??", PW_PHP_TOKEN_OPERATOR, PW_PHP_COALESCE},
    {"**", PW_PHP_TOKEN_OPERATOR, PW_PHP_POWER},
    {"<<", PW_PHP_TOKEN_OPERATOR, PW_PHP_SHIFT_LEFT},
    {">>", PW_PHP_TOKEN_OPERATOR, PW_PHP_SHIFT_RIGHT},
    {"++", PW_PHP_TOKEN_STEP, PW_PHP_ADD},
    {"--", PW_PHP_TOKEN_STEP, PW_PHP_SUBTRACT},
    {"+=", PW_PHP_TOKEN_ASSIGN, PW_PHP_ADD},
    {"-=", PW_PHP_TOKEN_ASSIGN, PW_PHP_SUBTRACT},
    {"*=", PW_PHP_TOKEN_ASSIGN, PW_PHP_MULTIPLY},
    {"/=", PW_PHP_TOKEN_ASSIGN, PW_PHP_DIVIDE},
    {"%=", PW_PHP_TOKEN_ASSIGN, PW_PHP_MODULO},
    {"&=", PW_PHP_TOKEN_ASSIGN, PW_PHP_BIT_AND},
    {"|=", PW_PHP_TOKEN_ASSIGN, PW_PHP_BIT_OR},
    {"^=", PW_PHP_TOKEN_ASSIGN, PW_PHP_BIT_XOR},
    {"#[", PW_PHP_TOKEN_ATTRIBUTE, 0},
};

static const struct {
  const char *type;
  pw_php_op op;
} casts[] = {
    {"int", PW_PHP_TO_INT},       {"integer", PW_PHP_TO_INT},   {"string", PW_PHP_TO_STRING},
    {"binary", PW_PHP_TO_STRING}, {"array", PW_PHP_TO_ARRAY},   {"bool", PW_PHP_TO_BOOL},
    {"boolean", PW_PHP_TO_BOOL},  {"float", PW_PHP_TO_FLOAT},   {"double", PW_PHP_TO_FLOAT},
    {"real", PW_PHP_TO_FLOAT},    {"object", PW_PHP_TO_OBJECT}, {"unset", PW_PHP_TO_NULL},
};

const char *pw_php_keyword_spelling(pw_php_keyword keyword) { return keywords[keyword].spelling; }

bool pw_php_keyword_is_reserved(pw_php_keyword keyword, pw_php_version version) {
  return keywords[keyword].since <= version;
}

static pw_php_keyword find_keyword(const char *word, size_t size) {
  char lower[sizeof keywords->spelling] = {0};
  if (size >= sizeof lower) return PW_PHP_WORD_NONE;
  for (size_t i = 0; i < size; i++)
    lower[i] = (char)(word[i] >= 'A' && word[i] <= 'Z' ? word[i] | 0x20 : word[i]);
  for (size_t low = 1, high = PW_PHP_WORD_COUNT; low < high;) {
    size_t middle = (low + high) / 2;
    int order = lower[0] - keywords[middle].spelling[0];
    if (!order) order = strcmp(lower, keywords[middle].spelling);
    if (!order) return (pw_php_keyword)middle;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return PW_PHP_WORD_NONE;
}

void pw_php_lexer_count_lines(pw_php_lexer *self) {
  for (const char *byte = self->counted; byte < self->at; byte++)
    if (*byte == '\n' || (*byte == '\r' && byte[1] != '\n'))
      self->line++, self->line_start = byte + 1;
  self->counted = self->at;
}

void pw_php_lexer_emit(pw_php_lexer *self, int kind, uint32_t detail, const char *end) {
  pw_php_lexer_count_lines(self);
  const char *base = self->source->bytes;
  PW_PUSH(self->tokens->list, (pw_php_token){(uint8_t)kind, detail, (uint32_t)(self->at - base),
                                             (uint32_t)(end - base), self->line});
  self->at = end;
}

void pw_php_lexer_fail(pw_php_lexer *self, const char *problem) {
  self->tokens->problem = problem;
  pw_php_lexer_emit(self, PW_PHP_TOKEN_ERROR, 0, self->end);
}

/* The length of the opening tag here, or 0. */
static size_t open_tag(const pw_php_lexer *self, const char *at) {
  if (at[1] != '?') return 0;
  if (at[2] == '=') return 3;
  if (strncasecmp(at + 2, "php", 3) == 0 &&
      (at + 5 == self->end || (at[5] && strchr(" \t\r\n", at[5]))))
    return 5;
  return self->source->short_open_tag ? 2 : 0;
}

static void read_html(pw_php_lexer *self) {
  const char *tag = self->at;
  while ((tag = memchr(tag, '<', (size_t)(self->end - tag))) && !open_tag(self, tag)) tag++;
  if ((tag ? tag : self->end) > self->at) pw_php_lexer_html(self, tag ? tag : self->end);
  if (tag && tag[2] == '=')
    pw_php_lexer_emit(self, PW_PHP_TOKEN_ECHO_TAG, 0, tag + 3);
  else if (tag)
    self->at += open_tag(self, tag);
}

static const char *skip_digits(const char *at, bool hexadecimal) {
  for (;; at++) {
    const char *digit = at + (*at == '_');
    if (!pw_php_lexer_is_digit(*digit) &&
        !(hexadecimal && (*digit | 0x20) >= 'a' && (*digit | 0x20) <= 'f'))
      return at;
  }
}

static void read_number(pw_php_lexer *self) {
  const char *at = self->at;
  char base = (char)(at[0] == '0' ? at[1] | 0x20 : 0);
  if ((base == 'x' || base == 'b' || base == 'o') && skip_digits(at + 2, base == 'x') > at + 2) {
    at = skip_digits(at + 2, base == 'x');
  } else {
    at = skip_digits(at, false);
    if (*at == '.') at = at[1] == '_' ? at + 1 : skip_digits(at + 1, false);
    const char *exponent = (*at | 0x20) == 'e' ? at + 1 + (at[1] == '+' || at[1] == '-') : NULL;
    if (exponent && pw_php_lexer_is_digit(*exponent)) at = skip_digits(exponent, false);
  }
  pw_php_lexer_emit(self, PW_PHP_TOKEN_NUMBER, 0, at);
}

static void read_name(pw_php_lexer *self) {
  const char *first = pw_php_lexer_skip_word(self->at), *end = first;
  while (*end == '\\' && pw_php_lexer_starts_word(end[1])) end = pw_php_lexer_skip_word(end + 1);
  pw_php_keyword keyword =
      end == first ? find_keyword(self->at, (size_t)(end - self->at)) : PW_PHP_WORD_NONE;
  pw_php_lexer_emit(self, PW_PHP_TOKEN_NAME, keyword, end);
  /* What follows is data. */
  if (keyword == PW_PHP_WORD_HALT) self->at = self->end;
}

static bool read_cast(pw_php_lexer *self) {
  const char *word = pw_php_lexer_skip_blanks(self->at + 1), *end = pw_php_lexer_skip_word(word);
  const char *close = pw_php_lexer_skip_blanks(end);
  for (size_t i = 0; *close == ')' && end > word && i < PW_COUNT(casts); i++) {
    if (strlen(casts[i].type) != (size_t)(end - word) ||
        strncasecmp(word, casts[i].type, (size_t)(end - word)) != 0)
      continue;
    pw_php_lexer_emit(self, PW_PHP_TOKEN_CAST, casts[i].op, close + 1);
    return true;
  }
  return false;
}

static bool skip_comment(pw_php_lexer *self) {
  const char *at = self->at;
  if (at[0] == '/' && at[1] == '*') {
    const char *close = memmem(at + 2, (size_t)(self->end - at - 2), "*/", 2);
    self->at = close ? close + 2 : self->end;
    return true;
  }
  if (at[0] == '/' ? at[1] != '/' : at[1] == '[' && self->version >= PW_PHP_8) return false;
  while (at < self->end && *at != '\n' && *at != '\r' && !(at[0] == '?' && at[1] == '>')) at++;
  self->at = at;
  return true;
}

static void read_brace(pw_php_lexer *self) {
  char brace = *self->at;
  pw_php_lexer_emit(self, brace, 0, self->at + 1);
  if (!self->strings.count) return;
  pw_php_open_string *string = &PW_LAST(self->strings);
  if (brace == '{')
    string->braces++;
  else
    string->braces--;
  for (; !string->braces && string->extra_braces; string->extra_braces--)
    pw_php_lexer_emit(self, '}', 0, self->at);
}

static void read_symbol(pw_php_lexer *self) {
  const char *at = self->at;
  for (size_t i = 0; at[1] != ' ' && i < PW_COUNT(symbols); i++) {
    const char *spelling = symbols[i].spelling;
    if (at[0] != spelling[0] || at[1] != spelling[1] || (spelling[2] && at[2] != spelling[2]))
      continue;
    pw_php_lexer_emit(self, symbols[i].kind, symbols[i].op, at + 2 + !!spelling[2]);
    return;
  }
  if (*at > ' ' && *at < 0x7f)
    pw_php_lexer_emit(self, *at, 0, at + 1);
  else
    pw_php_lexer_fail(self, "unexpected control character");
}

static void read_code(pw_php_lexer *self) {
  const char *at = self->at;
  switch (*at) {
  case ' ':
  case '\t':
  case '\r':
  case '\n':
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') at++;
    self->at = at;
    return;
  case '(':
    if (read_cast(self)) return;
    /* fall through */
  case ')':
  case '[':
  case ']':
  case ',':
  case ';': pw_php_lexer_emit(self, *at, 0, at + 1); return;
  case '{':
  case '}': read_brace(self); return;
  case '/':
  case '#':
    if (skip_comment(self)) return;
    break;
  case '\'':
  case '"':
  case '`':
  case '<':
  case 'b':
  case 'B':
    if (pw_php_lexer_string(self)) return;
    break;
  default: break;
  }
  if (*at == '$' && pw_php_lexer_starts_word(at[1])) {
    self->at++;
    pw_php_lexer_emit(self, PW_PHP_TOKEN_VARIABLE, 0, pw_php_lexer_skip_word(at + 1));
  } else if (pw_php_lexer_starts_word(at[*at == '\\'])) {
    read_name(self);
  } else if (pw_php_lexer_is_digit(at[*at == '.'])) {
    read_number(self);
  } else if (at[0] == '?' && at[1] == '>') {
    pw_php_lexer_emit(self, ';', 0, at + 2);
    self->at += pw_php_lexer_newline(self->at);
    read_html(self);
  } else {
    read_symbol(self);
  }
}

void pw_php_tokenize(const pw_php_source *source, pw_php_version version, pw_php_tree *tree,
                     pw_php_tokens *tokens) {
  const char *bytes = source->bytes;
  pw_php_lexer self = {.source = source,
                       .tree = tree,
                       .tokens = tokens,
                       .at = bytes,
                       .end = bytes + source->size,
                       .counted = bytes,
                       .line_start = bytes,
                       .line = 1,
                       .version = version};
  PW_RESERVE(tokens->list, source->size / 8 + 1);
  if (!source->is_code && bytes[0] == '#' && bytes[1] == '!') {
    self.at += strcspn(bytes, "\r\n");
    self.at += pw_php_lexer_newline(self.at);
  }
  if (!source->is_code) read_html(&self);
  while (self.at < self.end) {
    if (self.strings.count && !PW_LAST(self.strings).braces)
      pw_php_lexer_text(&self);
    else
      read_code(&self);
  }
  /* Point at where the string began, as the end of the file says nothing about the mistake. */
  if (self.strings.count && !tokens->problem) {
    tokens->list.count = self.strings.items[0].first_token + 1;
    PW_LAST(tokens->list).kind = PW_PHP_TOKEN_ERROR;
    tokens->problem = "this string is never closed";
  }
  pw_php_lexer_emit(&self, PW_PHP_TOKEN_END, 0, self.end);
  PW_RELEASE(self.strings);
}
