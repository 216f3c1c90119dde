#include "lang/php/builtin/taint/regex.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_GROUP = 32 }; /* bounds the recursion */

typedef struct scanner {
  const char *at, *end;
  bool is_multiline, is_extended, ignores_case;
  unsigned groups, wanted, depth;
  pw_charset captured;
} scanner;

/* What is true of every match of a part of a pattern. */
typedef struct facts {
  pw_charset alphabet, singles;
  pw_charset first; /* what it can begin with */
  bool starts, ends, may_be_empty;
  unsigned last_group; /* the highest that surely takes part */
  bool passes_mark;
} facts;

static bool take(scanner *self, const char *text) {
  size_t size = strlen(text);
  if ((size_t)(self->end - self->at) < size || memcmp(self->at, text, size) != 0) return false;
  self->at += size;
  return true;
}

static void skip_past(scanner *self, char last) {
  while (self->at < self->end && *self->at++ != last) {
  }
}

static pw_charset property(scanner *self) {
  bool is_braced = take(self, "{");
  char name = *self->at;
  if (is_braced)
    skip_past(self, '}');
  else if (self->at < self->end)
    self->at++;
  if (name == 'L') return pw_charset_of("a..zA..Z");
  return name == 'N'   ? pw_charset_range('0', '9')
         : name == 'M' ? 0
         : name == 'Z' ? pw_charset_single(' ')
         : name == 'C' ? pw_charset_range(0, 31)
                       : pw_charset_range('!', '~');
}

static unsigned hexadecimal(scanner *self) {
  bool is_braced = take(self, "{");
  char digits[8] = "";
  for (size_t i = 0;
       i < (is_braced ? 7U : 2U) && self->at < self->end && isxdigit((unsigned char)*self->at); i++)
    digits[i] = *self->at++;
  if (is_braced) take(self, "}");
  return (unsigned)strtoul(digits, NULL, 16);
}

/* One character, whose code is then set, or an escape that stands for a class. */
static pw_charset character(scanner *self, unsigned *code) {
  static const char controls[] = "n\nr\rt\tf\fe\033a\a";
  *code = (unsigned char)*self->at++;
  if (*code != '\\' || self->at == self->end) return pw_charset_range(*code, *code);
  char name = *self->at++;
  pw_charset class;
  *code = 0;
  switch (tolower((unsigned char)name)) {
  case 'd': class = pw_charset_range('0', '9'); break;
  case 'w': class = pw_charset_of("a..zA..Z0..9_"); break;
  case 's': class = pw_charset_of(" \t..\r"); break;
  case 'h': class = pw_charset_of(" \t"); break;
  case 'p': class = property(self); break;
  default:
    if (name == 'N' || name == 'X' || name == 'C') return PW_CHARSET_ALL;
    const char *control = isalpha((unsigned char)name) ? strchr(controls, name) : NULL;
    *code = name == 'x'   ? hexadecimal(self)
            : name == '0' ? 0
                          : (unsigned char)(control ? control[1] : name);
    return pw_charset_range(*code, *code);
  }
  return isupper((unsigned char)name) ? ~class : class;
}

static bool named_class(scanner *self, pw_charset *set) {
  static const char *const classes[][2] = {
      {"[:alnum:]", "a..zA..Z0..9"},  {"[:alpha:]", "a..zA..Z"}, {"[:digit:]", "0..9"},
      {"[:xdigit:]", "0..9a..fA..F"}, {"[:lower:]", "a..z"},     {"[:upper:]", "A..Z"},
      {"[:space:]", " \t..\r"},       {"[:blank:]", " \t"},      {"[:word:]", "a..zA..Z0..9_"},
      {"[:print:]", " ..~"},          {"[:graph:]", "!..~"},     {"[:punct:]", "!../:..@[..`{..~"},
      {"[:cntrl:]", "\1..\37"}};
  for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
    if (take(self, classes[i][0])) {
      *set |= pw_charset_of(classes[i][1]);
      return true;
    }
  return false;
}

static pw_charset with_cases(const scanner *self, pw_charset set) {
  if (!self->ignores_case) return set;
  return set | (set & pw_charset_range('a', 'z')) >> 32 | (set & pw_charset_range('A', 'Z')) << 32;
}

/* class = "[" ["^"] (character ["-" character] | named class)+ "]" */
static pw_charset bracketed(scanner *self) {
  bool is_negated = take(self, "^");
  pw_charset set = take(self, "]") ? pw_charset_single(']') : 0;
  while (self->at < self->end && !take(self, "]")) {
    if (named_class(self, &set)) continue;
    unsigned first, last;
    pw_charset one = character(self, &first);
    set |= one;
    if ((one & (one - 1)) || self->end - self->at < 2 || self->at[1] == ']' || !take(self, "-"))
      continue;
    set |= character(self, &last);
    set |= last ? pw_charset_range(first, last) : pw_charset_single('-');
  }
  set = with_cases(self, set);
  return is_negated ? ~set : set;
}

static facts alternatives(scanner *self, bool resets);

static facts group(scanner *self) {
  if (take(self, "*")) {
    bool is_mark = take(self, ":") || take(self, "MARK:");
    skip_past(self, ')');
    return (facts){.may_be_empty = true, .passes_mark = is_mark};
  }
  bool resets = take(self, "?|");
  bool looks = take(self, "?=") || take(self, "?!") || take(self, "?<=") || take(self, "?<!");
  bool is_named = !looks && (take(self, "?P<") || take(self, "?<"));
  bool captures = !looks && !resets && (is_named || !take(self, "?"));
  if (is_named) skip_past(self, '>');
  while (!looks && !resets && !captures && self->at < self->end && *self->at != ')' &&
         !take(self, ":") && !take(self, ">"))
    self->is_multiline |= *self->at++ == 'm';
  unsigned number = captures ? ++self->groups : 0;
  facts inside = alternatives(self, resets);
  take(self, ")");
  if (captures && number == self->wanted) self->captured |= inside.alphabet;
  inside.last_group = PW_MAX(inside.last_group, number);
  return looks ? (facts){.may_be_empty = true} : inside;
}

static facts atom(scanner *self) {
  bool is_line = *self->at == '^' || *self->at == '$', holds = !is_line || !self->is_multiline;
  if (take(self, "^") || take(self, "\\A")) return (facts){.starts = holds, .may_be_empty = true};
  if (take(self, "$") || take(self, "\\z") || take(self, "\\Z"))
    return (facts){.ends = holds, .may_be_empty = true};
  if (take(self, "\\b") || take(self, "\\B")) return (facts){.may_be_empty = true};
  if (self->depth < DEEPEST_GROUP && take(self, "(")) return group(self);
  unsigned code;
  pw_charset set = take(self, ".")   ? PW_CHARSET_ALL
                   : take(self, "[") ? bracketed(self)
                                     : with_cases(self, character(self, &code));
  return (facts){set, set, .first = set};
}

static facts repeated(scanner *self) {
  facts part = atom(self);
  long least = 1;
  if (take(self, "*") || take(self, "?")) {
    least = 0;
  } else if (self->at < self->end && *self->at == '{' && isdigit((unsigned char)self->at[1])) {
    least = strtol(self->at + 1, NULL, 10);
    skip_past(self, '}');
  } else if (!take(self, "+")) {
    return part;
  }
  if (!take(self, "?")) take(self, "+");
  if (least > 1) part.singles = 0;
  return least ? part : (facts){part.alphabet, part.singles, part.first, .may_be_empty = true};
}

static facts sequence(scanner *self) {
  facts whole = {.may_be_empty = true};
  for (unsigned count = 0;
       self->at < self->end && *self->at != '|' && (*self->at != ')' || self->depth == 1);) {
    if (self->is_extended &&
        (take(self, " ") || take(self, "\n") || take(self, "\t") || take(self, "\r")))
      continue;
    facts part = repeated(self);
    whole.starts |= part.starts && !whole.alphabet;
    whole.ends = part.ends || (whole.ends && !part.alphabet);
    whole.singles = count++ ? 0 : part.singles;
    if (whole.may_be_empty) whole.first |= part.first;
    whole.may_be_empty &= part.may_be_empty;
    whole.alphabet |= part.alphabet;
    whole.last_group = PW_MAX(whole.last_group, part.last_group);
    whole.passes_mark |= part.passes_mark;
  }
  return whole;
}

/* In a branch reset, (?|...), each alternative numbers its groups from the same start. */
static facts alternatives(scanner *self, bool resets) {
  unsigned first_group = self->groups;
  self->depth++;
  facts any = sequence(self);
  while (take(self, "|")) {
    unsigned groups = self->groups;
    if (resets) self->groups = first_group;
    facts next = sequence(self);
    self->groups = PW_MAX(self->groups, groups);
    any = (facts){any.alphabet | next.alphabet,
                  any.singles | next.singles,
                  any.first | next.first,
                  any.starts && next.starts,
                  any.ends && next.ends,
                  any.may_be_empty || next.may_be_empty,
                  PW_MIN(any.last_group, next.last_group),
                  any.passes_mark && next.passes_mark};
  }
  self->depth--;
  return any;
}

pw_php_regex_summary pw_php_regex_summarize(const char *pattern, unsigned group) {
  static const char brackets[] = "(){}[]<>";
  pattern += strspn(pattern, " \t\r\n");
  const char *opener = *pattern ? strchr(brackets, *pattern) : NULL;
  const char *end =
      *pattern ? strrchr(pattern + 1, opener ? brackets[(opener - brackets) | 1] : *pattern) : NULL;
  if (!end) return (pw_php_regex_summary){.alphabet = PW_CHARSET_ALL};
  scanner self = {pattern + 1,    end, strchr(end, 'm'), strchr(end, 'x'), strchr(end, 'i'),
                  .wanted = group};
  facts whole = alternatives(&self, false);
  /* These let a match pass over a group that seems to be needed. */
  bool is_plain = !strstr(pattern, "(*ACCEPT") && !strstr(pattern, "(?(") &&
                  !strstr(pattern, "\\Q") && !strstr(pattern, "(?#") && !strstr(pattern, "(?'") &&
                  !strstr(pattern, "(?x") && !strchr(end, 'n') &&
                  !(self.is_extended && memchr(pattern + 1, '#', (size_t)(end - pattern - 1)));
  bool is_anchored = strchr(end, 'A'), starts = whole.starts || is_anchored;
  return (pw_php_regex_summary){group && group <= self.groups ? self.captured : whole.alphabet,
                                is_anchored ? 0 : whole.singles,
                                starts && whole.ends,
                                starts && !whole.may_be_empty &&
                                    !(whole.first & pw_charset_of("jJ \t")),
                                is_plain ? whole.last_group : 0,
                                is_plain && whole.passes_mark};
}
