/* wctype.h, and the widths of characters. In C, what is not ASCII has no class and no case. */
#include "../classes.h"

#include "wide.h"

/* The build writes this, with tools/unicode_tables.c. */
#include "unicode_tables.inc"

enum { CLASSES, WIDTH, TO_LOWER, TO_UPPER, PROPERTIES };
enum { DIGIT_BIT = 11 };

static bool is_unicode(wint_t c, const locale *in) { return __pw_is_utf8(in) && c > 0x7f; }

static int property(wint_t c, int which) {
  if (c >= CHARACTERS) return which == WIDTH ? -1 : 0;
  unsigned leaf = branches[root[c / LEAF / BRANCH] * BRANCH + c / LEAF % BRANCH];
  return kinds[leaves[leaf * LEAF + c % LEAF] * PROPERTIES + which];
}

/* Only the form with no locale gives the masks of ctype.h, for ASCII but its digits. */
#define DEFINE_WIDE(name, holds, bit)                                                              \
  static int name##_in(wint_t c, const locale *in) {                                               \
    return is_unicode(c, in) ? property(c, CLASSES) >> bit & 1 : holds;                            \
  }                                                                                                \
  int isw##name(wint_t c) {                                                                        \
    return is_unicode(c, NULL) ? name##_in(c, NULL) : holds << (bit == DIGIT_BIT ? 0 : bit);       \
  }                                                                                                \
  int isw##name##_l(wint_t c, const locale *in) { return name##_in(c, in); }

EACH_CLASS(DEFINE_WIDE, c)

#define NAME_CLASS(name, holds, bit) [bit] = #name,
#define CLASS_BIT(name, holds, bit) | holds << bit

unsigned long wctype(const char *name) {
  static const char names[][sizeof "xdigit"] = {EACH_CLASS(NAME_CLASS, c)};
  for (size_t bit = 0; *name && bit < COUNT(names); bit++)
    if (!strcmp(name, names[bit])) return 1UL << bit;
  return 0;
}

int iswctype_l(wint_t c, unsigned long class, const locale *in) {
  return ((is_unicode(c, in) ? property(c, CLASSES) : 0 EACH_CLASS(CLASS_BIT, c)) & class) != 0;
}

unsigned long wctype_l(const char *name, UNUSED const locale *in) { return wctype(name); }
int iswctype(wint_t c, unsigned long class) { return iswctype_l(c, class, NULL); }

wint_t towlower_l(wint_t c, const locale *in) {
  return is_unicode(c, in) ? c + (wint_t)property(c, TO_LOWER) : c | UPPER(c) << 5;
}

wint_t towupper_l(wint_t c, const locale *in) {
  return is_unicode(c, in) ? c + (wint_t)property(c, TO_UPPER) : c ^ LOWER(c) << 5;
}

wint_t towlower(wint_t c) { return towlower_l(c, NULL); }
wint_t towupper(wint_t c) { return towupper_l(c, NULL); }

static const int mappings[] = {TO_LOWER, TO_UPPER};

const int *wctrans(const char *name) {
  if (!strcmp(name, "tolower")) return &mappings[0];
  return strcmp(name, "toupper") ? NULL : &mappings[1];
}

wint_t towctrans(wint_t c, const int *mapping) {
  if (!mapping) return c;
  return *mapping == TO_LOWER ? towlower(c) : towupper(c);
}

int wcwidth(wchar_t c) {
  if (is_unicode((wint_t)c, NULL)) return property((wint_t)c, WIDTH);
  return 2 * PRINT(c) - (c != 0);
}

int wcswidth(const wchar_t *text, size_t most) {
  int whole = 0;
  for (; most && *text; most--, text++) {
    int width = wcwidth(*text);
    if (width < 0) return -1;
    whole += width;
  }
  return whole;
}
