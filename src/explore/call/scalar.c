#include "explore/call/scalar.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>
#include <sys/types.h>

#define INTEGER(type)                                                                              \
  { #type, PW_SCALAR_NUMBER, sizeof(type) * CHAR_BIT, (type)-1 < (type)1 }

static const pw_scalar scalars[] = {
    {"bool", PW_SCALAR_BOOL, 8, false},
    {"_Bool", PW_SCALAR_BOOL, 8, false},
    {"string", PW_SCALAR_STRING, 8, false},
    {"file", PW_SCALAR_FILE, 8, false},
    {"char", PW_SCALAR_CHARACTER, 8, CHAR_MIN < 0},
    {"unsigned char", PW_SCALAR_CHARACTER, 8, false},
    {"float", PW_SCALAR_NUMBER, PW_SORT_FLOAT, true},
    {"double", PW_SCALAR_NUMBER, PW_SORT_DOUBLE, true},
    INTEGER(signed char),
    INTEGER(short),
    INTEGER(unsigned short),
    INTEGER(int),
    INTEGER(unsigned),
    INTEGER(long),
    INTEGER(unsigned long),
    INTEGER(long long),
    INTEGER(unsigned long long),
    INTEGER(int8_t),
    INTEGER(uint8_t),
    INTEGER(int16_t),
    INTEGER(uint16_t),
    INTEGER(int32_t),
    INTEGER(uint32_t),
    INTEGER(int64_t),
    INTEGER(uint64_t),
    INTEGER(int_least8_t),
    INTEGER(uint_least8_t),
    INTEGER(int_least16_t),
    INTEGER(uint_least16_t),
    INTEGER(int_least32_t),
    INTEGER(uint_least32_t),
    INTEGER(int_least64_t),
    INTEGER(uint_least64_t),
    INTEGER(int_fast8_t),
    INTEGER(uint_fast8_t),
    INTEGER(int_fast16_t),
    INTEGER(uint_fast16_t),
    INTEGER(int_fast32_t),
    INTEGER(uint_fast32_t),
    INTEGER(int_fast64_t),
    INTEGER(uint_fast64_t),
    INTEGER(intmax_t),
    INTEGER(uintmax_t),
    INTEGER(intptr_t),
    INTEGER(uintptr_t),
    INTEGER(size_t),
    INTEGER(ssize_t),
    INTEGER(ptrdiff_t),
    INTEGER(wchar_t),
};

enum { SIGNED, UNSIGNED, SHORT, LONG, INT, CHAR, CONST, VOLATILE, OTHER };

static const pw_scalar *named(const char *name, size_t size) {
  for (size_t i = 0; i < PW_COUNT(scalars); i++)
    if (strlen(scalars[i].name) == size && !memcmp(scalars[i].name, name, size)) return &scalars[i];
  return NULL;
}

static int keyword(const char *word, size_t size) {
  static const char *const keywords[] = {"signed", "unsigned", "short", "long",
                                         "int",    "char",     "const", "volatile"};
  for (int k = 0; k < OTHER; k++)
    if (strlen(keywords[k]) == size && !memcmp(keywords[k], word, size)) return k;
  return OTHER;
}

/* The usual spelling of the integer type with so many of each keyword, or NULL. */
static const char *integer_name(const unsigned *seen) {
  static const char *const names[][2] = {{"int", "unsigned"},
                                         {"long", "unsigned long"},
                                         {"long long", "unsigned long long"},
                                         {"short", "unsigned short"}};
  if (seen[SIGNED] + seen[UNSIGNED] > 1 || seen[INT] + seen[CHAR] > 1 || seen[LONG] > 2 ||
      seen[SHORT] + seen[CHAR] + (seen[LONG] > 0) > 1)
    return NULL;
  if (seen[CHAR]) return seen[UNSIGNED] ? "unsigned char" : seen[SIGNED] ? "signed char" : "char";
  return names[seen[SHORT] ? 3 : seen[LONG]][seen[UNSIGNED]];
}

const pw_scalar *pw_scalar_find(const char *words) {
  static const char spaces[] = " \t\r\n";
  unsigned seen[OTHER + 1] = {0}, specifiers = 0;
  const pw_scalar *other = NULL;
  for (words += strspn(words, spaces); *words; words += strspn(words, spaces)) {
    size_t size = strcspn(words, spaces);
    int k = keyword(words, size);
    seen[k]++;
    specifiers += k != CONST && k != VOLATILE;
    if (k == OTHER) other = named(words, size);
    words += size;
  }
  if (seen[OTHER] || !specifiers) return specifiers == 1 ? other : NULL;
  const char *name = integer_name(seen);
  return name ? named(name, strlen(name)) : NULL;
}

const char *pw_scalar_suggest(const char *words) {
  const char *names[PW_COUNT(scalars)];
  for (size_t i = 0; i < PW_COUNT(scalars); i++) names[i] = scalars[i].name;
  return pw_text_suggest(words, names, PW_COUNT(names));
}

size_t pw_scalar_size(pw_sort sort) {
  if (sort == PW_SORT_FLOAT) return sizeof(float);
  return sort > PW_MAX_WIDTH ? sizeof(uint64_t) : (sort + CHAR_BIT - 1U) / CHAR_BIT;
}
