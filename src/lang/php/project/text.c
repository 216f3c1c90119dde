#include "lang/php/project/text.h"

#include "lang/php/project/listing.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct cutter {
  const char *bytes;
  uint32_t size;
  pw_php_tree *tree;
  uint32_t at, line, column; /* of the first byte that is in no literal yet */
} cutter;

static void add_literal(cutter *self, uint32_t end, bool is_run) {
  if (end == self->at) return;
  pw_php_literal literal = {
      .text = {pw_arena_copy(&self->tree->arena, self->bytes + self->at, end - self->at),
               end - self->at},
      .start = self->at,
      .end = end,
      .line = self->line,
      .column = self->column,
      .is_html = true,
      .is_candidate = is_run};
  for (; self->at < end; self->at++) {
    bool ends_line = self->bytes[self->at] == '\n';
    self->line += ends_line;
    self->column = ends_line ? 1 : self->column + 1;
  }
  literal.end_line = self->line, literal.end_column = self->column;
  PW_PUSH(self->tree->literals, literal);
}

/* Whether the byte is a < or > that is no operator of a directive, as in `@if ($a->b > 1)`. */
static bool is_markup(const cutter *self, uint32_t at) {
  char byte = self->bytes[at], before = at ? self->bytes[at - 1] : '\n',
       after = at + 1 < self->size ? self->bytes[at + 1] : '\n';
  if ((byte != '<' && byte != '>') || after == '=' || (before == ' ' && after == ' ')) return false;
  if (byte == '<') return after != '?';
  if (before == '-') return at >= 2 && self->bytes[at - 2] == '-';
  return before != '=' && before != '?';
}

static void add_piece(cutter *self, uint32_t start, uint32_t end) {
  bool is_run = false;
  for (uint32_t at = start; at < end && !is_run; at++) is_run = is_markup(self, at);
  if (!is_run) return;
  while (isspace((unsigned char)self->bytes[start])) start++;
  while (isspace((unsigned char)self->bytes[end - 1])) end--;
  add_literal(self, start, false);
  add_literal(self, end, true);
}

/* A brace that its line does not close is left as text. */
static void cut_line(cutter *self, uint32_t start, uint32_t end) {
  uint32_t depth = 0, opened = start;
  for (uint32_t at = start; at < end; at++) {
    if (self->bytes[at] == '{' && !depth++) opened = at;
    if (self->bytes[at] != '}' || !depth || --depth) continue;
    add_piece(self, start, opened);
    start = at + 1;
  }
  add_piece(self, start, end);
}

void pw_php_cut_text(const char *bytes, size_t size, pw_php_tree *tree) {
  cutter self = {bytes, (uint32_t)size, tree, .line = 1, .column = 1};
  for (uint32_t start = 0, end; start < size; start = end + 1) {
    const char *newline = memchr(bytes + start, '\n', size - start);
    end = newline ? (uint32_t)(newline - bytes) : self.size;
    cut_line(&self, start, end);
  }
  add_literal(&self, self.size, false);
}

const char *pw_php_ending_of(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path,
             *dot = strrchr(name, '.');
  if (!dot) return "";
  const char *earlier =
      pw_php_has_php_extension(name) ? memrchr(name, '.', (size_t)(dot - name)) : NULL;
  return earlier ? earlier : dot;
}

bool pw_php_is_data_file(const char *path) {
  static const char *const endings[] = {"",      ".conf", ".css", ".csv", ".dat", ".ini",  ".js",
                                        ".json", ".less", ".log", ".map", ".md",  ".mo",   ".po",
                                        ".scss", ".sql",  ".svg", ".txt", ".xml", ".yaml", ".yml"};
  const char *ending = pw_php_ending_of(path);
  for (size_t i = 0; i < PW_COUNT(endings); i++)
    if (!strcasecmp(ending, endings[i])) return true;
  return false;
}
