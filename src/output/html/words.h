/* Sets of names, written as one string with a space between each two. */
#ifndef PW_OUTPUT_HTML_WORDS_H
#define PW_OUTPUT_HTML_WORDS_H

#include <stdbool.h>
#include <string.h>

static inline bool pw_html_is_among(const char *words, const char *word) {
  size_t size = word ? strlen(word) : 0;
  for (const char *at = words; size && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (!at[size] || at[size] == ' ')) return true;
  return false;
}

#endif
