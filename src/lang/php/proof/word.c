#include "lang/php/proof/word.h"

#include <ctype.h>
#include <string.h>

pw_php_word pw_php_word_of(pw_php_text name) {
  size_t start = name.size;
  while (start && name.bytes[start - 1] != '\\' && name.bytes[start - 1] != ':') start--;
  pw_php_word word = {0};
  for (size_t i = 0; start + i < name.size && i + 1 < sizeof word.bytes; i++)
    word.bytes[i] = (char)tolower((unsigned char)name.bytes[start + i]);
  return word;
}

bool pw_php_has_word(const pw_names *words, pw_php_text name) {
  pw_php_word word = pw_php_word_of(name);
  return pw_names_find(words, word.bytes, strlen(word.bytes)) != PW_NO_NAME;
}

void pw_php_add_word(pw_names *words, pw_php_text name) {
  pw_php_word word = pw_php_word_of(name);
  pw_names_intern(words, word.bytes, strlen(word.bytes));
}
