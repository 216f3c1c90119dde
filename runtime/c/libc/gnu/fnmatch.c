/* fnmatch. After a mismatch only the latest star takes more, so the time is at most the product of
 * the two lengths. */
#include "../wide/wide.h"

enum { PATHNAME = 1, NOESCAPE = 2, PERIOD = 4, LEADING_DIR = 8, CASEFOLD = 16, EXTMATCH = 32 };

typedef enum verdict { DIFFERS, MATCHES, IS_BROKEN, IS_OPEN } verdict;

static wint_t take(const char **text) { return __pw_next_character(text, LONGEST_CHARACTER); }
static wint_t fold(wint_t c, int flags) { return flags & CASEFOLD ? towlower(c) : c; }

/* Reads "[:name:]". False if that is not there. */
static bool read_class(const char **pattern, unsigned long *class) {
  char name[sizeof "xdigit" + 1] = "";
  const char *at = *pattern;
  if (at[0] != '[' || at[1] != ':') return false;
  size_t size = 0;
  for (at += 2; (unsigned)*at - 'a' < 'z' - 'a'; at++)
    if (size < sizeof name - 1) name[size++] = *at;
  if (at[0] != ':' || at[1] != ']') return false;
  *class = wctype(name);
  *pattern = at + 2;
  return true;
}

/* A character, which may be escaped or written as "[.c.]" or "[=c=]". 0 at the end. */
static wint_t read_member(const char **pattern, int flags) {
  const char *at = *pattern;
  if (at[0] == '[' && (at[1] == '.' || at[1] == '=') && at[2] && at[3] == at[1] && at[4] == ']') {
    *pattern += 5;
    return (unsigned char)at[2];
  }
  if (*at == '\\' && !(flags & NOESCAPE)) ++*pattern;
  return **pattern ? fold(take(pattern), flags) : 0;
}

/* The pattern is just past its '['. It is one decision for the whole set. */
static verdict match_set(const char **pattern, wint_t c, int flags) {
  const char *at = *pattern;
  bool is_negated = *at == '!' || *at == '^';
  int found = 0;
  wint_t folded = fold(c, flags);
  at += is_negated;
  do {
    unsigned long class;
    if (!*at) return IS_OPEN;
    if (read_class(&at, &class)) {
      if (!class && !found) return IS_BROKEN;
      found |= iswctype(c, class);
      continue;
    }
    wint_t low = read_member(&at, flags), high = low;
    if (*at == '-' && at[1] != ']') {
      at++;
      high = read_member(&at, flags);
    }
    if (!high) return found || (low == folded) ? IS_OPEN : IS_BROKEN;
    found |= (low <= folded) & (folded <= high);
  } while (*at != ']');
  *pattern = at + 1;
  return found != is_negated ? MATCHES : DIFFERS;
}

/* Whether only the same character in the pattern matches the one here. */
static bool is_protected(const char *start, const char *at, int flags) {
  if (flags & PATHNAME && *at == '/') return true;
  return flags & PERIOD && *at == '.' && (at == start || (flags & PATHNAME && at[-1] == '/'));
}

/* Matches one character, which is not the end, and moves past both. */
static verdict match_one(const char **pattern, const char *start, const char **text, int flags) {
  bool is_plain = !is_protected(start, *text, flags);
  wint_t c = take(text), wanted = take(pattern);
  if (wanted == '?') return is_plain ? MATCHES : DIFFERS;
  if (wanted == '[') {
    verdict of_set = is_plain ? match_set(pattern, c, flags) : DIFFERS;
    if (of_set != IS_OPEN) return of_set;
  } else if (wanted == '\\' && !(flags & NOESCAPE)) {
    if (!**pattern) return IS_BROKEN;
    wanted = take(pattern);
  }
  return fold(c, flags) == fold(wanted, flags) ? MATCHES : DIFFERS;
}

static void refuse_groups(const char *pattern) {
  for (; *pattern; pattern++)
    if (pattern[1] == '(' && strchr("?*+@!", *pattern))
      __pw_unsupported("call to fnmatch, with a group of FNM_EXTMATCH");
}

int fnmatch(const char *pattern, const char *start, int flags) {
  enum { NO_MATCH = 1 };
  const char *text = start, *after_star = NULL, *star_end = NULL;
  if (flags & EXTMATCH) refuse_groups(pattern);
  for (;;) {
    verdict step = DIFFERS;
    if (*pattern == '*') {
      if (*text != '/' && is_protected(start, text, flags)) return NO_MATCH;
      after_star = ++pattern;
      star_end = text;
      continue;
    }
    if (!*pattern && (!*text || (flags & LEADING_DIR && *text == '/'))) return 0;
    if (*pattern && *text) step = match_one(&pattern, start, &text, flags);
    if (step == MATCHES) continue;
    if (!after_star || !*star_end || (flags & PATHNAME && *star_end == '/')) return NO_MATCH;
    take(&star_end);
    pattern = after_star;
    text = star_end;
  }
}
