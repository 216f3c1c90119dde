#include "regex/syntax/reader.h"

#include "base/utf8.h"

#include <string.h>

enum { LARGEST_NUMBER = 1 << 24 };

void pw_regex_reader_refuse(pw_regex_reader *self, const char *what) {
  if (!self->refusal) self->refusal = what;
  self->at = self->end;
}

bool pw_regex_reader_is_at(const pw_regex_reader *self, const char *bytes) {
  return pw_regex_reader_peek(self) > 0 && strchr(bytes, *self->at);
}

bool pw_regex_reader_accept(pw_regex_reader *self, const char *text) {
  size_t size = strlen(text);
  if ((size_t)(self->end - self->at) < size || memcmp(self->at, text, size) != 0) return false;
  self->at += size;
  return true;
}

void pw_regex_reader_expect(pw_regex_reader *self, const char *text) {
  if (!pw_regex_reader_accept(self, text)) pw_regex_reader_refuse(self, "an unclosed bracket");
}

uint32_t pw_regex_reader_character(pw_regex_reader *self) {
  uint32_t code = 0;
  size_t size = 0;
  if (self->at < self->end && self->flags & PW_REGEX_UTF)
    size = pw_utf8_decode(self->at, (size_t)(self->end - self->at), &code);
  else if (self->at < self->end)
    size = 1, code = (unsigned char)*self->at;
  if (!size) pw_regex_reader_refuse(self, "an unfinished character");
  self->at += size;
  return code;
}

static unsigned digit_of(int byte) {
  int lower = byte | ('a' - 'A');
  return (unsigned)(byte >= '0' && byte <= '9'     ? byte - '0'
                    : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10
                                                   : 16);
}

bool pw_regex_reader_number(pw_regex_reader *self, unsigned base, size_t most, uint32_t *number) {
  size_t count = 0;
  *number = 0;
  for (unsigned digit; count < most && (digit = digit_of(pw_regex_reader_peek(self))) < base;
       count++, self->at++)
    *number = PW_MIN(*number * base + digit, LARGEST_NUMBER);
  return count;
}

const char *pw_regex_reader_until(pw_regex_reader *self, char closer) {
  const char *start = self->at, *found = memchr(start, closer, (size_t)(self->end - start));
  if (!found) {
    pw_regex_reader_refuse(self, "an unclosed bracket");
    return "";
  }
  self->at = found + 1;
  return pw_arena_copy(self->arena, start, (size_t)(found - start));
}

bool pw_regex_reader_quote(pw_regex_reader *self) {
  bool opens = !self->is_quoted && pw_regex_reader_accept(self, "\\Q");
  if (!opens && !pw_regex_reader_accept(self, "\\E")) return false;
  self->is_quoted = opens;
  return true;
}

static void skip_line(pw_regex_reader *self) {
  bool takes_pairs = self->syntax->options.newline >= PW_REGEX_NEWLINE_CRLF;
  while (self->at < self->end && !(takes_pairs && pw_regex_reader_accept(self, "\r\n")) &&
         !pw_regex_ranges_have(self->newlines, pw_regex_reader_character(self))) {
  }
}

/* Which of these an extended pattern ignores depends on the version and the locale. */
static bool is_at_doubtful_space(const pw_regex_reader *self) {
  static const uint32_t spaces[] = {0x85, 0xa0, 0x200e, 0x200f, 0x2028, 0x2029};
  pw_regex_reader ahead = *self;
  uint32_t code = pw_regex_reader_character(&ahead);
  for (size_t i = 0; i < PW_COUNT(spaces); i++)
    if (code == spaces[i]) return true;
  return false;
}

void pw_regex_reader_skip(pw_regex_reader *self) {
  bool is_extended = self->flags & PW_REGEX_EXTENDED;
  while (self->at < self->end) {
    if (pw_regex_reader_quote(self)) continue;
    if (self->is_quoted) return;
    if (pw_regex_reader_accept(self, "(?#"))
      pw_regex_reader_until(self, ')');
    else if (is_extended && pw_regex_reader_is_at(self, " \t\n\v\f\r"))
      self->at++;
    else if (is_extended && pw_regex_reader_accept(self, "#"))
      skip_line(self);
    else if (is_extended && is_at_doubtful_space(self))
      pw_regex_reader_refuse(self, "white space beyond ASCII in an extended pattern");
    else
      return;
  }
}

pw_regex_node *pw_regex_reader_node(pw_regex_reader *self, pw_regex_kind kind,
                                    pw_regex_node *child) {
  pw_regex_node *node = pw_arena_new(self->arena, 1, sizeof *node);
  *node = (pw_regex_node){.kind = kind, .child = child};
  self->syntax->kinds |= 1U << kind;
  return node;
}

pw_regex_node *pw_regex_reader_anchor(pw_regex_reader *self, pw_regex_anchor anchor) {
  pw_regex_node *node = pw_regex_reader_node(self, PW_REGEX_ANCHOR, NULL);
  node->anchor = anchor;
  return node;
}
