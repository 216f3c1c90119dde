#include "regex/syntax/characters.h"

#include "base/text.h"
#include "base/utf8.h"
#include "regex/set/classes.h"

#include <string.h>

/* One character, or a class that has a name. */
typedef struct item {
  bool is_class, is_property;
  uint32_t code;
  pw_regex_bounds bounds;
} item;

/* ---- Nodes ---- */

static pw_regex_node *member_of(pw_regex_reader *self, pw_regex_set *set) {
  pw_regex_node *node = pw_regex_reader_node(self, PW_REGEX_CHARACTER, NULL);
  node->set = set;
  return node;
}

/* Its bounds are equal, so the library is never asked for its source. */
static pw_regex_node *exactly(pw_regex_reader *self, pw_regex_ranges members) {
  return member_of(
      self, pw_regex_set_new(self->arena, (pw_regex_bounds){members, members}, "", 0, self->flags));
}

/* The place for the set that this text stands for under the flags in force. A new one is empty. */
static pw_regex_set **slot_of(pw_regex_reader *self, const char *text, size_t size) {
  pw_text source = {0};
  if (self->flags & PW_REGEX_CASELESS) pw_text_add(&source, "(?i)");
  if (self->flags & PW_REGEX_EXTENDED_MORE) pw_text_add(&source, "(?xx)");
  pw_text_append(&source, text, size);
  uint32_t number = pw_names_intern(&self->sources, source.bytes, source.size);
  pw_text_free(&source);
  if (number == self->sets.count) PW_PUSH(self->sets, NULL);
  return &self->sets.items[number];
}

static void fill(pw_regex_reader *self, pw_regex_set **slot, pw_regex_bounds bounds) {
  size_t size;
  const char *source = pw_names_text(&self->sources, (uint32_t)(slot - self->sets.items), &size);
  *slot = pw_regex_set_new(self->arena, bounds, pw_arena_copy(self->arena, source, size), size,
                           self->flags);
}

/* The class that has been read from `start` on. */
static pw_regex_node *class_since(pw_regex_reader *self, const char *start,
                                  pw_regex_bounds bounds) {
  pw_regex_set **slot = slot_of(self, start, (size_t)(self->at - start));
  if (!*slot) fill(self, slot, bounds);
  return member_of(self, *slot);
}

static bool is_cr_or_lf(uint32_t code) { return code == '\r' || code == '\n'; }

static pw_regex_node *literal(pw_regex_reader *self, uint32_t code) {
  const char *text = pw_arena_format(self->arena, "\\x{%x}", code);
  pw_regex_set **slot = slot_of(self, text, strlen(text));
  if (!*slot)
    fill(self, slot,
         pw_regex_class_of_literals(self->arena, pw_regex_ranges_between(self->arena, code, code),
                                    self->flags));
  self->syntax->spells_newline |= is_cr_or_lf(code);
  pw_regex_node *node = member_of(self, *slot);
  node->is_literal = true;
  return node;
}

static pw_regex_node *dot(pw_regex_reader *self, const char *source, pw_regex_ranges excluded) {
  pw_regex_set **slot = slot_of(self, source, strlen(source));
  if (!*slot)
    fill(self, slot,
         pw_regex_bounds_negate(self->arena, (pw_regex_bounds){excluded, excluded}, self->flags));
  pw_regex_node *node = member_of(self, *slot);
  node->is_dot = true;
  return node;
}

static pw_regex_node *pair(pw_regex_reader *self, pw_regex_kind kind, pw_regex_node *first,
                           pw_regex_node *second) {
  first->next = second;
  return pw_regex_reader_node(self, kind, first);
}

pw_regex_node *pw_regex_character_of_any(pw_regex_reader *self) {
  return dot(self, "(?s).", (pw_regex_ranges){0});
}

pw_regex_node *pw_regex_character_of_line(pw_regex_reader *self) {
  pw_regex_node *node = dot(self, "\\N", self->newlines);
  if (self->syntax->options.newline == PW_REGEX_NEWLINE_CRLF)
    node =
        pair(self, PW_REGEX_SEQUENCE, pw_regex_reader_anchor(self, PW_REGEX_AT_NO_NEWLINE), node);
  node->is_dot = true, node->type = 'N';
  return node;
}

pw_regex_node *pw_regex_line_break(pw_regex_reader *self) {
  pw_arena *arena = self->arena;
  pw_regex_newline newline =
      self->flags & PW_REGEX_BSR_ANYCRLF ? PW_REGEX_NEWLINE_ANYCRLF : PW_REGEX_NEWLINE_ANY;
  pw_regex_node *carriage_return = exactly(self, pw_regex_ranges_between(arena, '\r', '\r'));
  pw_regex_node *both = pair(self, PW_REGEX_SEQUENCE, carriage_return,
                             exactly(self, pw_regex_ranges_between(arena, '\n', '\n')));
  pw_regex_node *one = exactly(self, pw_regex_class_of_newlines(arena, newline, self->flags));
  pw_regex_node *node = pw_regex_reader_node(
      self, PW_REGEX_ATOMIC,
      pair(self, PW_REGEX_ALTERNATION, both, pw_regex_reader_node(self, PW_REGEX_SEQUENCE, one)));
  node->type = 'R';
  return node;
}

/* ---- Escapes ---- */

static item negated_if(pw_regex_reader *self, bool is_negated, item class) {
  if (is_negated) class.bounds = pw_regex_bounds_negate(self->arena, class.bounds, self->flags);
  return class;
}

static item named_class(pw_regex_reader *self, const char *name, bool is_negated) {
  item class = {.is_class = true,
                .is_property =
                    self->flags & PW_REGEX_UCP && strcmp(name, "h") != 0 && strcmp(name, "v") != 0};
  if (!pw_regex_class_named(self->arena, name, self->flags, &class.bounds))
    pw_regex_reader_refuse(self, "an unknown class");
  return negated_if(self, is_negated, class);
}

/* property: letter | { [^] name } */
static item read_property(pw_regex_reader *self, bool is_negated) {
  char letter[2] = "";
  const char *name = letter;
  if (pw_regex_reader_accept(self, "{")) {
    is_negated ^= pw_regex_reader_accept(self, "^");
    name = pw_regex_reader_until(self, '}');
  } else {
    letter[0] = (char)pw_regex_reader_character(self);
  }
  return negated_if(self, is_negated,
                    (item){.is_class = true,
                           .is_property = true,
                           .bounds = pw_regex_class_of_property(self->arena, name, self->flags)});
}

static uint32_t read_braced_number(pw_regex_reader *self, unsigned base) {
  uint32_t code;
  if (!pw_regex_reader_number(self, base, SIZE_MAX, &code) || !pw_regex_reader_accept(self, "}"))
    pw_regex_reader_refuse(self, "a character's number that is not plain digits");
  return code;
}

static uint32_t read_escaped_code(pw_regex_reader *self) {
  static const char letters[] = "abefnrt", controls[] = "\a\b\33\f\n\r\t";
  uint32_t code;
  if (pw_regex_reader_is_at(self, letters))
    return (uint8_t)controls[strchr(letters, *self->at++) - letters];
  if (pw_regex_reader_number(self, 8, 3, &code)) return code;
  if (pw_regex_reader_accept(self, "o{")) return read_braced_number(self, 8);
  if (pw_regex_reader_accept(self, "x{") || pw_regex_reader_accept(self, "N{U+"))
    return read_braced_number(self, 16);
  if (pw_regex_reader_accept(self, "x")) {
    pw_regex_reader_number(self, 16, 2, &code);
    return code;
  }
  bool is_control = pw_regex_reader_accept(self, "c");
  /* PCRE takes these letters for themselves, and PCRE2 refuses them. */
  bool is_plain = !pw_regex_reader_is_since(self, PW_REGEX_PCRE2) &&
                  pw_regex_reader_is_at(self, "ijmqyFIJMOTY");
  code = pw_regex_reader_character(self);
  bool is_letter = (code | ('a' - 'A')) - 'a' <= 'z' - 'a';
  if (is_control) return (is_letter ? code & ~(uint32_t)('a' - 'A') : code) ^ '@';
  if (is_letter && !is_plain) pw_regex_reader_refuse(self, "an unknown escape");
  return code;
}

/* escape: what follows a backslash */
static item read_escape(pw_regex_reader *self) {
  if (pw_regex_reader_is_at(self, "pP")) return read_property(self, *self->at++ == 'P');
  if (pw_regex_reader_is_at(self, "dDsSwWhHvV")) {
    char letter = *self->at++;
    return named_class(self, (char[]){(char)(letter | ('a' - 'A')), '\0'}, letter < 'a');
  }
  uint32_t code = read_escaped_code(self);
  if (code <= pw_regex_last_character(self->flags) && pw_utf8_is_scalar(code))
    return (item){.code = code};
  pw_regex_reader_refuse(self, "a number that is no character");
  return (item){0};
}

/* ---- Classes in brackets ---- */

static void skip_in_class(pw_regex_reader *self) {
  for (;;) {
    if (pw_regex_reader_quote(self)) continue;
    if (self->is_quoted || !(self->flags & PW_REGEX_EXTENDED_MORE) ||
        !pw_regex_reader_is_at(self, " \t"))
      return;
    self->at++;
  }
}

/* Passes a byte that has a meaning in a class, unless it is quoted. */
static bool accept_in_class(pw_regex_reader *self, const char *text) {
  skip_in_class(self);
  return !self->is_quoted && pw_regex_reader_accept(self, text);
}

/* posix: [: [^] name :] */
static bool read_posix_class(pw_regex_reader *self, item *class) {
  const char *start = self->at;
  if (!pw_regex_reader_accept(self, "[:")) return false;
  bool is_negated = pw_regex_reader_accept(self, "^");
  const char *name = self->at;
  while (pw_regex_reader_is_at(self, "abcdefghijklmnopqrstuvwxyz<>")) self->at++;
  size_t size = (size_t)(self->at - name);
  if (!pw_regex_reader_accept(self, ":]")) {
    self->at = start;
    return false;
  }
  *class = named_class(self, size > 1 ? pw_arena_copy(self->arena, name, size) : "", is_negated);
  return true;
}

/* item: posix | \ escape | character */
static item read_item(pw_regex_reader *self) {
  item class;
  if (!self->is_quoted && read_posix_class(self, &class)) return class;
  if (!self->is_quoted && pw_regex_reader_accept(self, "\\")) return read_escape(self);
  return (item){.code = pw_regex_reader_character(self)};
}

/* Reads the hyphen and the end of a range, if they come next. Before a class or the closing bracket
 * a hyphen is itself. */
static uint32_t read_range_end(pw_regex_reader *self, uint32_t first) {
  const char *start = self->at;
  bool was_quoted = self->is_quoted;
  if (accept_in_class(self, "-") && !accept_in_class(self, "]")) {
    item last = read_item(self);
    if (!last.is_class && last.code < first) pw_regex_reader_refuse(self, "a range out of order");
    if (!last.is_class || self->refusal) return PW_MAX(first, last.code);
  }
  self->at = start, self->is_quoted = was_quoted;
  return first;
}

typedef struct class_contents {
  PW_VECTOR(pw_regex_range) literals;
  pw_regex_bounds classes;
  size_t class_count;
  bool has_property;
} class_contents;

/* contents: ( item [ - item ] )... ] */
static void read_contents(pw_regex_reader *self, class_contents *contents) {
  do {
    item next = read_item(self);
    if (next.is_class) {
      contents->classes = pw_regex_bounds_unite(self->arena, contents->classes, next.bounds);
      contents->class_count++;
      contents->has_property |= next.is_property;
    } else {
      pw_regex_range range = {next.code, read_range_end(self, next.code)};
      PW_PUSH(contents->literals, range);
    }
  } while (!accept_in_class(self, "]") && !self->refusal);
}

/* class: [ [^] contents */
static pw_regex_node *read_class(pw_regex_reader *self) {
  pw_arena *arena = self->arena;
  const char *start = self->at - 1;
  bool is_negated = accept_in_class(self, "^");
  skip_in_class(self);
  class_contents contents = {0};
  read_contents(self, &contents);
  const pw_regex_range *ranges = contents.literals.items;
  size_t count = contents.literals.count;
  bool is_single = count == 1 && !contents.class_count && ranges[0].first == ranges[0].last;
  /* PCRE2 does not count [^\n] as spelling out a newline. */
  bool is_counted = !is_single || !pw_regex_reader_is_since(self, PW_REGEX_PCRE2);
  for (size_t i = 0; is_counted && i < count; i++)
    self->syntax->spells_newline |= is_cr_or_lf(ranges[i].first) || is_cr_or_lf(ranges[i].last);
  pw_regex_ranges literals = pw_regex_ranges_new(arena, ranges, count);
  PW_RELEASE(contents.literals);
  if (is_single && !is_negated) return literal(self, literals.items[0].first);
  pw_regex_bounds bounds = pw_regex_bounds_unite(
      arena, contents.classes, pw_regex_class_of_literals(arena, literals, self->flags));
  /* Beyond ASCII, some versions do not give the union when a property stands beside a class. */
  if (contents.class_count > 1 && (contents.has_property || self->flags & PW_REGEX_UTF))
    bounds = pw_regex_bounds_blur(arena, bounds, self->flags);
  return class_since(self, start,
                     is_negated ? pw_regex_bounds_negate(arena, bounds, self->flags) : bounds);
}

/* character: . | class | \ escape | literal */
pw_regex_node *pw_regex_read_character(pw_regex_reader *self) {
  const char *start = self->at;
  if (self->is_quoted || !pw_regex_reader_is_at(self, ".[\\"))
    return literal(self, pw_regex_reader_character(self));
  self->at++;
  if (*start == '[') return read_class(self);
  if (*start == '.')
    return self->flags & PW_REGEX_DOTALL ? pw_regex_character_of_any(self)
                                         : pw_regex_character_of_line(self);
  item escape = read_escape(self);
  if (!escape.is_class) return literal(self, escape.code);
  pw_regex_node *node = class_since(self, start, escape.bounds);
  if (escape.is_property) return node;
  node->type = start[1];
  if (self->flags & PW_REGEX_UTF && strchr("wWsS", node->type))
    node->without_locale =
        exactly(self, node->type < 'a' ? escape.bounds.upper : escape.bounds.lower)->set;
  return node;
}
