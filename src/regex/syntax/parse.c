#include "regex/syntax/parse.h"

#include "regex/set/classes.h"
#include "regex/syntax/characters.h"

#include <string.h>

enum { DEEPEST = 250, MOST_REPEATS = 65535 }; /* as in PCRE */

static pw_regex_node *read_alternation(pw_regex_reader *self, bool resets_groups);

/* ---- References to groups ---- */

static bool is_at_number(const pw_regex_reader *self) {
  return pw_regex_reader_is_at(self, "+-0123456789");
}

static pw_regex_node *numbered(pw_regex_reader *self, pw_regex_kind kind, uint32_t group) {
  pw_regex_node *node = pw_regex_reader_node(self, kind, NULL);
  node->group = group;
  node->is_caseless = self->flags & PW_REGEX_CASELESS;
  return node;
}

/* number: [ + | - ] digits. With a sign it counts from the group that was opened last. */
static uint32_t read_group_number(pw_regex_reader *self) {
  bool is_later = pw_regex_reader_accept(self, "+");
  bool is_earlier = !is_later && pw_regex_reader_accept(self, "-");
  uint32_t number;
  if (!pw_regex_reader_number(self, 10, SIZE_MAX, &number) ||
      (is_earlier && number > self->last_group))
    pw_regex_reader_refuse(self, "a reference to no group");
  return is_later ? self->last_group + number : is_earlier ? self->last_group + 1 - number : number;
}

/* target: ( number | name ) closer */
static pw_regex_node *read_target(pw_regex_reader *self, pw_regex_kind kind, char closer) {
  pw_regex_node *node = numbered(self, kind, 0);
  if (!is_at_number(self)) {
    node->name = pw_regex_reader_until(self, closer);
    return node;
  }
  node->group = read_group_number(self);
  pw_regex_reader_expect(self, (char[]){closer, '\0'});
  return node;
}

/* Passes the bracket or quote before a name, and returns the one that closes it. */
static char read_opener(pw_regex_reader *self) {
  char opener = *self->at++;
  return (char)(opener == '<' ? '>' : opener == '{' ? '}' : opener);
}

/* ---- Escapes that are not one character ---- */

/* Digits are a reference if they can be one, and otherwise a character in octal. NULL for that. */
static pw_regex_node *read_numbered_reference(pw_regex_reader *self) {
  bool is_octal = !pw_regex_reader_is_at(self, "89");
  uint32_t number;
  pw_regex_reader_number(self, 10, SIZE_MAX, &number);
  bool is_since_pcre2 = pw_regex_reader_is_since(self, PW_REGEX_PCRE2);
  if (number < 8 || number <= self->last_group || (!is_octal && is_since_pcre2))
    return numbered(self, PW_REGEX_REFERENCE, number);
  return NULL;
}

/* escape: \ followed by an anchor's letter, a reference, a call, or one of C K N R X. NULL for any
 * other. */
static pw_regex_node *read_escape(pw_regex_reader *self) {
  static const char letters[] = "AGzZbB";
  static const pw_regex_anchor anchors[] = {PW_REGEX_AT_SUBJECT_START, PW_REGEX_AT_OFFSET,
                                            PW_REGEX_AT_SUBJECT_END,   PW_REGEX_AT_LAST_LINE_END,
                                            PW_REGEX_AT_BOUNDARY,      PW_REGEX_AT_NO_BOUNDARY};
  if (pw_regex_reader_is_at(self, letters))
    return pw_regex_reader_anchor(self, anchors[strchr(letters, *self->at++) - letters]);
  if (pw_regex_reader_is_at(self, "123456789")) return read_numbered_reference(self);
  if (pw_regex_reader_accept(self, "g")) {
    if (!pw_regex_reader_is_at(self, "{<'"))
      return numbered(self, PW_REGEX_REFERENCE, read_group_number(self));
    char closer = read_opener(self);
    return read_target(self, closer == '}' ? PW_REGEX_REFERENCE : PW_REGEX_CALL, closer);
  }
  if (pw_regex_reader_accept(self, "k"))
    return pw_regex_reader_is_at(self, "{<'")
               ? read_target(self, PW_REGEX_REFERENCE, read_opener(self))
               : NULL;
  if (pw_regex_reader_accept(self, "K")) return pw_regex_reader_node(self, PW_REGEX_KEEP, NULL);
  if (pw_regex_reader_accept(self, "X")) return pw_regex_reader_node(self, PW_REGEX_GRAPHEME, NULL);
  if (pw_regex_reader_accept(self, "R")) return pw_regex_line_break(self);
  if (pw_regex_reader_accept(self, "N{U+")) return NULL;
  if (pw_regex_reader_accept(self, "N")) return pw_regex_character_of_line(self);
  if (!(self->flags & PW_REGEX_UTF) && pw_regex_reader_accept(self, "C"))
    return pw_regex_character_of_any(self);
  return NULL;
}

/* ---- Groups ---- */

/* body: alternation ) */
static pw_regex_node *read_body(pw_regex_reader *self, bool resets_groups) {
  unsigned flags = self->flags;
  if (++self->depth > DEEPEST) pw_regex_reader_refuse(self, "groups that are nested too deeply");
  pw_regex_node *body = read_alternation(self, resets_groups);
  pw_regex_reader_expect(self, ")");
  self->depth--;
  self->flags = flags;
  return body;
}

static pw_regex_node *read_capture(pw_regex_reader *self, const char *name) {
  uint32_t group = ++self->last_group;
  self->syntax->group_count = PW_MAX(self->syntax->group_count, group + 1);
  if (name) {
    pw_regex_name *entry = pw_arena_new(self->arena, 1, sizeof *entry);
    *entry = (pw_regex_name){.text = name, .group = group};
    *self->names_end = entry;
    self->names_end = &entry->next;
  }
  pw_regex_node *node = pw_regex_reader_node(self, PW_REGEX_CAPTURE, read_body(self, false));
  node->group = group;
  return node;
}

/* lookaround: ( ?= | ?! | ?<= | ?<! ) body. NULL if none comes next. */
static pw_regex_node *read_lookaround(pw_regex_reader *self) {
  static const char *const openers[] = {"?=", "?!", "?<=", "?<!"};
  for (size_t i = 0; i < PW_COUNT(openers); i++) {
    if (!pw_regex_reader_accept(self, openers[i])) continue;
    pw_regex_node *node = pw_regex_reader_node(
        self, i < 2 ? PW_REGEX_LOOKAHEAD : PW_REGEX_LOOKBEHIND, read_body(self, false));
    node->is_negated = i % 2;
    return node;
  }
  return NULL;
}

/* test: lookaround | DEFINE ) | opener name closer ) | target */
static pw_regex_node *read_test(pw_regex_reader *self) {
  pw_regex_node *test = read_lookaround(self);
  if (test) return test;
  if (pw_regex_reader_accept(self, "DEFINE)"))
    return pw_regex_reader_anchor(self, PW_REGEX_AT_NOWHERE);
  if (!pw_regex_reader_is_at(self, "<'")) return read_target(self, PW_REGEX_IS_SET, ')');
  test = read_target(self, PW_REGEX_IS_SET, read_opener(self));
  pw_regex_reader_expect(self, ")");
  return test;
}

/* conditional: ?( test body, where the body has one alternative or two */
static pw_regex_node *read_conditional(pw_regex_reader *self) {
  pw_regex_node *test = read_test(self), *taken = read_body(self, false)->child;
  if (!taken->next) taken->next = pw_regex_reader_node(self, PW_REGEX_SEQUENCE, NULL);
  if (taken->next->next) pw_regex_reader_refuse(self, "a conditional with three alternatives");
  test->next = taken;
  return pw_regex_reader_node(self, PW_REGEX_CONDITIONAL, test);
}

/* flags: [^] letter... [ - letter... ] */
static void read_flags(pw_regex_reader *self) {
  static const char letters[] = "imsnUJx";
  static const unsigned flags[] = {PW_REGEX_CASELESS,        PW_REGEX_MULTILINE, PW_REGEX_DOTALL,
                                   PW_REGEX_NO_AUTO_CAPTURE, PW_REGEX_UNGREEDY,  PW_REGEX_DUPNAMES,
                                   PW_REGEX_EXTENDED};
  if (pw_regex_reader_accept(self, "^"))
    self->flags &=
        ~(unsigned)(PW_REGEX_CASELESS | PW_REGEX_MULTILINE | PW_REGEX_DOTALL |
                    PW_REGEX_NO_AUTO_CAPTURE | PW_REGEX_EXTENDED | PW_REGEX_EXTENDED_MORE);
  for (bool sets = true;;) {
    sets &= !pw_regex_reader_accept(self, "-");
    if (!pw_regex_reader_is_at(self, letters)) return;
    unsigned flag = flags[strchr(letters, *self->at++) - letters];
    if (flag == PW_REGEX_EXTENDED) self->flags &= ~(unsigned)PW_REGEX_EXTENDED_MORE;
    if (flag == PW_REGEX_EXTENDED && pw_regex_reader_is_since(self, PW_REGEX_VERSION(10, 30)) &&
        pw_regex_reader_accept(self, "x"))
      flag |= PW_REGEX_EXTENDED_MORE;
    self->flags = sets ? self->flags | flag : self->flags & ~flag;
  }
}

/* flagged: flags ( ")" | : body ). NULL for the first form, which lasts to the end of its group. */
static pw_regex_node *read_flagged(pw_regex_reader *self) {
  unsigned flags = self->flags;
  read_flags(self);
  if (pw_regex_reader_accept(self, ")")) return NULL;
  if (!pw_regex_reader_accept(self, ":")) pw_regex_reader_refuse(self, "an unknown kind of group");
  pw_regex_node *body = read_body(self, false);
  self->flags = flags;
  return body;
}

/* verb: ( FAIL | F | PRUNE | SKIP ) ")" */
static pw_regex_node *read_verb(pw_regex_reader *self) {
  const char *verb = pw_regex_reader_until(self, ')');
  if (!strcmp(verb, "PRUNE")) return pw_regex_reader_node(self, PW_REGEX_PRUNE, NULL);
  if (!strcmp(verb, "SKIP")) return pw_regex_reader_node(self, PW_REGEX_SKIP, NULL);
  if (strcmp(verb, "FAIL") != 0 && strcmp(verb, "F") != 0)
    pw_regex_reader_refuse(self, "a verb other than FAIL, PRUNE and SKIP");
  return pw_regex_reader_anchor(self, PW_REGEX_AT_NOWHERE);
}

/* Whether a number comes next, where a hyphen may also start flags. */
static bool is_at_call(const pw_regex_reader *self) {
  pw_regex_reader ahead = *self;
  pw_regex_reader_accept(&ahead, "-");
  return is_at_number(&ahead);
}

/* group: whatever follows an opening parenthesis. NULL if that only sets flags. */
static pw_regex_node *read_group(pw_regex_reader *self) {
  if (pw_regex_reader_accept(self, "*")) return read_verb(self);
  pw_regex_node *lookaround = read_lookaround(self);
  if (lookaround) return lookaround;
  if (!pw_regex_reader_accept(self, "?"))
    return self->flags & PW_REGEX_NO_AUTO_CAPTURE ? read_body(self, false)
                                                  : read_capture(self, NULL);
  if (pw_regex_reader_accept(self, "|")) return read_body(self, true);
  if (pw_regex_reader_accept(self, ">"))
    return pw_regex_reader_node(self, PW_REGEX_ATOMIC, read_body(self, false));
  if (pw_regex_reader_accept(self, "(")) return read_conditional(self);
  if (pw_regex_reader_accept(self, "R)")) return numbered(self, PW_REGEX_CALL, 0);
  if (pw_regex_reader_accept(self, "P=")) return read_target(self, PW_REGEX_REFERENCE, ')');
  if (pw_regex_reader_accept(self, "P>") || pw_regex_reader_accept(self, "&") || is_at_call(self))
    return read_target(self, PW_REGEX_CALL, ')');
  if (pw_regex_reader_accept(self, "<*")) pw_regex_reader_refuse(self, "an unknown kind of group");
  if (pw_regex_reader_accept(self, "P<"))
    return read_capture(self, pw_regex_reader_until(self, '>'));
  if (pw_regex_reader_is_at(self, "<'"))
    return read_capture(self, pw_regex_reader_until(self, read_opener(self)));
  return read_flagged(self);
}

/* ---- Sequences ---- */

/* atom: ( group | ^ | $ | escape | character. NULL if it only sets flags. */
static pw_regex_node *read_atom(pw_regex_reader *self) {
  if (self->is_quoted) return pw_regex_read_character(self);
  bool is_multiline = self->flags & PW_REGEX_MULTILINE;
  if (pw_regex_reader_accept(self, "(")) return read_group(self);
  if (pw_regex_reader_accept(self, "^"))
    return pw_regex_reader_anchor(self, is_multiline ? PW_REGEX_AT_LINE_START : PW_REGEX_AT_START);
  if (pw_regex_reader_accept(self, "$"))
    return pw_regex_reader_anchor(self, is_multiline ? PW_REGEX_AT_LINE_END
                                        : self->flags & PW_REGEX_DOLLAR_ENDONLY
                                            ? PW_REGEX_AT_VERY_END
                                            : PW_REGEX_AT_END);
  const char *start = self->at;
  pw_regex_node *escape = pw_regex_reader_accept(self, "\\") ? read_escape(self) : NULL;
  if (escape) return escape;
  self->at = start;
  return pw_regex_read_character(self);
}

/* counts: { n } | { n , } | { n , m }. Newer versions allow blanks, and leaving out n. Any other
 * brace is a literal. */
static bool read_counts(pw_regex_reader *self, uint32_t *least, uint32_t *most) {
  bool is_lenient = pw_regex_reader_is_since(self, PW_REGEX_VERSION(10, 43));
  const char *start = self->at;
  if (!pw_regex_reader_accept(self, "{")) return false;
  uint32_t *counts[] = {least, most};
  bool is_given[2] = {false, false}, has_comma = false;
  for (size_t i = 0; i <= has_comma; i++) {
    while (is_lenient && pw_regex_reader_is_at(self, " \t")) self->at++;
    is_given[i] = pw_regex_reader_number(self, 10, SIZE_MAX, counts[i]);
    while (is_lenient && pw_regex_reader_is_at(self, " \t")) self->at++;
    if (!i) has_comma = pw_regex_reader_accept(self, ",");
  }
  if (!(is_given[0] || (is_lenient && is_given[1])) || !pw_regex_reader_accept(self, "}")) {
    self->at = start;
    return false;
  }
  if (!is_given[1]) *most = has_comma ? PW_REGEX_UNBOUNDED : *least;
  if (*least > PW_MIN(*most, MOST_REPEATS) || (is_given[1] && *most > MOST_REPEATS))
    pw_regex_reader_refuse(self, "counts that are out of order or too large");
  return true;
}

/* quantifier: * | + | ? | counts */
static bool read_quantifier(pw_regex_reader *self, uint32_t *least, uint32_t *most) {
  if (self->is_quoted) return false;
  if (!pw_regex_reader_is_at(self, "*+?")) return read_counts(self, least, most);
  *least = *self->at == '+';
  *most = *self->at++ == '?' ? 1 : PW_REGEX_UNBOUNDED;
  return true;
}

/* piece: atom [ quantifier [ ? | + ] ] */
static pw_regex_node *read_piece(pw_regex_reader *self) {
  uint32_t least, most;
  if (read_quantifier(self, &least, &most))
    pw_regex_reader_refuse(self, "a quantifier that follows no atom");
  pw_regex_node *atom = read_atom(self);
  pw_regex_reader_skip(self);
  if (!atom || !read_quantifier(self, &least, &most)) return atom;
  pw_regex_node *repeat = pw_regex_reader_node(self, PW_REGEX_REPEAT, atom);
  repeat->least = least, repeat->most = most;
  pw_regex_reader_skip(self);
  bool is_lazy = self->flags & PW_REGEX_UNGREEDY;
  if (!self->is_quoted && pw_regex_reader_accept(self, "+"))
    repeat->greed = PW_REGEX_POSSESSIVE;
  else if (is_lazy != (!self->is_quoted && pw_regex_reader_accept(self, "?")))
    repeat->greed = PW_REGEX_LAZY;
  return repeat;
}

/* sequence: piece... */
static pw_regex_node *read_sequence(pw_regex_reader *self) {
  pw_regex_node *sequence = pw_regex_reader_node(self, PW_REGEX_SEQUENCE, NULL);
  for (pw_regex_node **end = &sequence->child;;) {
    pw_regex_reader_skip(self);
    if (self->at == self->end || (!self->is_quoted && pw_regex_reader_is_at(self, "|)")))
      return sequence;
    if ((*end = read_piece(self))) end = &(*end)->next;
  }
}

/* alternation: sequence [ "|" sequence ]... */
static pw_regex_node *read_alternation(pw_regex_reader *self, bool resets_groups) {
  pw_regex_node *alternation = pw_regex_reader_node(self, PW_REGEX_ALTERNATION, NULL);
  pw_regex_node **end = &alternation->child;
  uint32_t before = self->last_group, highest = before;
  do {
    if (resets_groups) self->last_group = before;
    *end = read_sequence(self);
    end = &(*end)->next;
    highest = PW_MAX(highest, self->last_group);
  } while (pw_regex_reader_accept(self, "|"));
  self->last_group = highest;
  return alternation;
}

/* setting: one of those below, which only the start of a pattern may have */
static bool read_setting(pw_regex_reader *self) {
  static const struct {
    const char *text;
    unsigned set, cleared;
  } flags[] = {{"(*UTF8)", PW_REGEX_UTF, 0},
               {"(*UTF)", PW_REGEX_UTF, 0},
               {"(*UCP)", PW_REGEX_UCP, 0},
               {"(*NO_START_OPT)", PW_REGEX_NO_START_OPTIMIZE, 0},
               {"(*BSR_ANYCRLF)", PW_REGEX_BSR_ANYCRLF, 0},
               {"(*BSR_UNICODE)", 0, PW_REGEX_BSR_ANYCRLF}};
  static const char *const newlines[] = {
      [PW_REGEX_NEWLINE_LF] = "(*LF)",           [PW_REGEX_NEWLINE_CR] = "(*CR)",
      [PW_REGEX_NEWLINE_NUL] = "(*NUL)",         [PW_REGEX_NEWLINE_CRLF] = "(*CRLF)",
      [PW_REGEX_NEWLINE_ANYCRLF] = "(*ANYCRLF)", [PW_REGEX_NEWLINE_ANY] = "(*ANY)"};
  pw_regex_options *options = &self->syntax->options;
  for (size_t i = 0; i < PW_COUNT(flags); i++) {
    if (!pw_regex_reader_accept(self, flags[i].text)) continue;
    options->flags = (options->flags | flags[i].set) & ~flags[i].cleared;
    return true;
  }
  for (size_t i = 0; i < PW_COUNT(newlines); i++) {
    if (!pw_regex_reader_accept(self, newlines[i])) continue;
    options->newline = (pw_regex_newline)i;
    return true;
  }
  return false;
}

const char *pw_regex_parse(pw_arena *arena, const char *source, size_t size,
                           pw_regex_options options, pw_regex_syntax *syntax) {
  *syntax = (pw_regex_syntax){.options = options, .group_count = 1};
  pw_regex_reader self = {.arena = arena,
                          .syntax = syntax,
                          .at = source,
                          .end = source + size,
                          .names_end = &syntax->names};
  if (options.version < PW_REGEX_PCRE2 && memchr(source, '\0', size))
    pw_regex_reader_refuse(&self, "a NUL");
  while (read_setting(&self)) {
  }
  self.flags = syntax->options.flags;
  self.newlines = pw_regex_class_of_newlines(arena, syntax->options.newline, self.flags);
  syntax->root = read_alternation(&self, false);
  if (self.at < self.end) pw_regex_reader_refuse(&self, "a parenthesis that closes no group");
  pw_names_free(&self.sources);
  PW_RELEASE(self.sets);
  return self.refusal;
}
