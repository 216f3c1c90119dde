/* A backtracking matcher for literals, `.`, groups and `*`, on a pattern with a nested star.
 *
 *   pathwise worst examples/c/backtracking_regex.c \
 *     --call 'matches("(aa*)*b", string text[n])' --size 22
 *
 * Expect growth exponential, from a run of the letter a with no b after it.
 */
#include <stddef.h>

/* What is left to match once a group has ended. */
struct rest {
  const char *pattern;
  const struct rest *then;
};

static const char *after_atom(const char *pattern) {
  int depth = 0;
  do depth += (*pattern == '(') - (*pattern == ')');
  while (*++pattern && depth);
  return pattern;
}

static int match(const char *pattern, const char *text, const struct rest *then) {
  if (!*pattern) return !*text;
  if (*pattern == ')') return match(then->pattern, text, then->then);
  const char *next = after_atom(pattern);
  int repeats = *next == '*';
  struct rest rest = {repeats ? pattern : next, then};
  if (*pattern == '(' ? match(pattern + 1, text, &rest)
                      : *text && (*pattern == '.' || *pattern == *text) &&
                            match(rest.pattern, text + 1, then))
    return 1;
  return repeats && match(next + 1, text, then);
}

int matches(const char *pattern, const char *text) { return match(pattern, text, NULL); }
