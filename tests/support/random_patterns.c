#include "support/random_patterns.h"

#include "base/utf8.h"

#include <string.h>

enum { DEEPEST = 3, LONGEST_TEXT = 200 };

static bool one_in(pw_random *random, unsigned count) { return !pw_random_below(random, count); }

/* Appends one of the words that tildes separate. */
static void add_one_of(pw_random *random, pw_text *text, const char *words) {
  size_t count = 1;
  for (const char *at = words; *at; at++) count += *at == '~';
  for (size_t skipped = pw_random_below(random, count); skipped; skipped--)
    words = strchr(words, '~') + 1;
  pw_text_append(text, words, strcspn(words, "~"));
}

pw_regex_options random_pattern_options(pw_random *random) {
  pw_regex_options options = {.flags = PW_REGEX_DUPNAMES};
  for (unsigned flag = 1; flag <= PW_REGEX_ANCHORED; flag *= 2)
    if (flag != PW_REGEX_EXTENDED_MORE && one_in(random, flag <= PW_REGEX_EXTENDED ? 5 : 14))
      options.flags |= flag;
  if (!one_in(random, 4)) options.flags &= ~(unsigned)PW_REGEX_FIRSTLINE;
  if (one_in(random, 4)) options.flags |= PW_REGEX_UTF | (one_in(random, 3) ? 0 : PW_REGEX_UCP);
  if (one_in(random, 3))
    options.newline = (pw_regex_newline)pw_random_below(random, PW_REGEX_NEWLINE_ANY + 1);
  return options;
}

/* ---- Patterns ---- */

#define LITERALS                                                                                   \
  "a~a~a~b~b~c~A~k~S~1~_~ ~-~,~é~É~€~😀~\\n~\\r~\\t~\\x61~\\x{e9}~\\141~\\0~\\o{142}~\\cJ~\\.~\\ "
#define CLASSES                                                                                    \
  "\\d~\\D~\\w~\\w~\\W~\\s~\\S~\\h~\\H~\\v~\\V~\\pL~\\p{Lu}~\\P{Ll}~\\p{^N}~\\p{So}~\\p{P}~"       \
  "\\p{Latin}~\\p{Xan}~\\p{L&}"

static void add_alternatives(pw_random *random, pw_text *pattern, unsigned depth);

static void add_class(pw_random *random, pw_text *pattern) {
  add_one_of(random, pattern, "[~[~[~[^~[^~[]~[^]");
  do {
    add_one_of(random, pattern,
               one_in(random, 2) ? LITERALS
               : one_in(random, 2)
                   ? "a-c~A-b~0-9~\\t-\\x0b~à-ÿ~\\x00-\\x{ff}~ſ-K~\\b~\\Qa]\\E~\\E~[~^~\\8"
               : one_in(random, 2) ? CLASSES
                                   : "[:alpha:]~[:upper:]~[:^lower:]~[:punct:]~[:space:]~[:^word:]~"
                                     "[:ascii:]~[:^digit:]~[:xdigit:]~[:graph:]~[:print:]~"
                                     "[:cntrl:]~[:blank:]~[:alnum:]");
  } while (one_in(random, 2));
  pw_text_add(pattern, "]");
}

static void add_group(pw_random *random, pw_text *pattern, unsigned depth) {
  add_one_of(random, pattern,
             !one_in(random, 3)  ? "(~(~(~(?:~(?:~(?>~(?=~(?!"
             : one_in(random, 2) ? "(?<n>~(?P<m>~(?'n'~(?|~(?i:~(?-i:~(?s:~(?x:~(?U:~(?^m:~(?n:"
                                 : "(?<=~(?<=~(?<!~(?(1)~(?(<n>)~(?(?=a)~(?(?<!b)~(?(?!(a))~"
                                   "(?(DEFINE)~(?(-1)");
  add_alternatives(random, pattern, depth + 1);
  pw_text_add(pattern, ")");
}

static void add_piece(pw_random *random, pw_text *pattern, unsigned depth) {
  uint64_t kind = pw_random_below(random, depth < DEEPEST ? 24 - 2 * depth : 17);
  if (kind < 2) {
    add_one_of(random, pattern,
               kind || one_in(random, 2)
                   ? "^~^~$~$~\\A~\\z~\\Z~\\b~\\b~\\B~\\G"
                   : "(?i)~(?-i)~(?m)~(?s)~(?x)~(?xx)~(?-x)~(?U)~(?#c)~#c\n~\\K~\\E~(*SKIP)~"
                     "(*PRUNE)~(*F)~(*SKIP)(*FAIL)");
    return;
  }
  if (kind < 10)
    add_one_of(random, pattern, one_in(random, 2) ? "a~a~b" : LITERALS);
  else if (kind < 12)
    add_one_of(random, pattern, CLASSES);
  else if (kind < 14)
    add_one_of(random, pattern, ".~.~.~.~.~.~\\N~\\R~\\X~\\Qa.\\E~{~}~]~\\i");
  else if (kind < 16)
    add_class(random, pattern);
  else if (kind < 17)
    add_one_of(random, pattern,
               "\\1~\\1~\\1~\\2~\\g{-1}~\\g1~\\k<n>~(?P=m)~\\12~(?1)~(?1)~(?-1)~(?+1)~(?R)~(?&n)~"
               "\\g<1>");
  else
    add_group(random, pattern, depth);
  if (pw_random_below(random, 5) < 3) return;
  add_one_of(random, pattern, "*~*~*~+~+~+~?~?~{2}~{0}~{1,3}~{0,2}~{2,}~{,2}~{ 1, 2}~ *");
  add_one_of(random, pattern, "~~~~?~+");
}

static void add_alternatives(pw_random *random, pw_text *pattern, unsigned depth) {
  for (;;) {
    for (uint64_t count = one_in(random, 12) ? 0 : 1 + pw_random_below(random, depth ? 2 : 4);
         count; count--)
      add_piece(random, pattern, depth);
    if (!one_in(random, 4)) return;
    pw_text_add(pattern, "|");
  }
}

void random_pattern(pw_random *random, pw_text *pattern) {
  pw_text_add(pattern, "");
  if (one_in(random, 30))
    add_one_of(random, pattern, "(*UTF)~(*UCP)~(*CRLF)~(*ANY)~(*CR)~(*BSR_ANYCRLF)");
  add_alternatives(random, pattern, 0);
}

/* ---- Texts ---- */

typedef struct speller {
  pw_random *random;
  pw_text *text;
} speller;

static void add_noise(const speller *self) {
  add_one_of(self->random, self->text,
             one_in(self->random, 5) ? "é~É~€~😀~K~ſ~\xc2\x85~\xc2\xa0~\xe2\x80\xa8~٣~\v~\t~$~]~K~s"
                                     : "a~a~a~a~b~b~c~A~B~1~_~ ~-~,~.~\n~\n~\r~\r\n");
}

static void add_member(const speller *self, const pw_regex_set *set) {
  pw_regex_ranges members = one_in(self->random, 6) ? set->bounds.upper : set->bounds.lower;
  if (!members.count) return;
  pw_regex_range range = members.items[pw_random_below(self->random, members.count)];
  uint32_t code = range.last;
  if (!one_in(self->random, 4))
    code = range.first + (uint32_t)pw_random_below(self->random, range.last - range.first + 1);
  if (one_in(self->random, 2) && pw_regex_ranges_have(members, 'a')) code = 'a';
  uint8_t bytes[PW_UTF8_LONGEST] = {(uint8_t)code};
  if (!(set->flags & PW_REGEX_UTF))
    pw_text_append(self->text, bytes, 1);
  else if (pw_utf8_is_scalar(code))
    pw_text_append(self->text, bytes, pw_utf8_encode(code, bytes));
}

static void add_match(const speller *self, const pw_regex_node *node) {
  if (self->text->size > LONGEST_TEXT) return;
  if (one_in(self->random, 40)) add_noise(self);
  size_t count = 0;
  const pw_regex_node *child = node->child;
  switch (node->kind) {
  case PW_REGEX_CHARACTER: add_member(self, node->set); break;
  case PW_REGEX_GRAPHEME:
  case PW_REGEX_REFERENCE:
  case PW_REGEX_CALL: add_noise(self); break;
  case PW_REGEX_REPEAT:
    count = node->least + pw_random_below(self->random, PW_MIN(node->most - node->least, 3) + 1);
    while (count--) add_match(self, child);
    break;
  case PW_REGEX_ALTERNATION:
  case PW_REGEX_CONDITIONAL:
    for (const pw_regex_node *each = child; each; each = each->next)
      if (one_in(self->random, (unsigned)++count)) child = each;
    add_match(self, child);
    break;
  case PW_REGEX_LOOKAHEAD:
    if (one_in(self->random, 2)) add_match(self, child);
    break;
  default:
    for (; child; child = child->next) add_match(self, child);
  }
}

void random_pattern_text(pw_random *random, const pw_regex *regex, pw_text *text) {
  speller self = {random, text};
  pw_text_add(text, "");
  while (one_in(random, 2)) add_noise(&self);
  if (!one_in(random, 4)) add_match(&self, regex->syntax.root);
  while (one_in(random, 2)) add_noise(&self);
}
