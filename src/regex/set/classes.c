#include "regex/set/classes.h"

#include "base/utf8.h"

#include <string.h>

enum { LAST_ASCII = 0x7f, LAST_OF_FIRST_PLANE = 0xffff, CASE_DISTANCE = 'a' - 'A' };

/* Ranges of ASCII, each spelled as its first and its last character. */
typedef struct spelling {
  const char *name, *pairs;
  size_t size;
} spelling;

#define SPELL(name, pairs)                                                                         \
  { name, pairs, sizeof(pairs) - 1 }

static const spelling named_classes[] = {
    SPELL("d", "09"),           SPELL("s", "\t\r  "),
    SPELL("w", "09AZ__az"),     SPELL("alnum", "09AZaz"),
    SPELL("alpha", "AZaz"),     SPELL("ascii", "\0\177"),
    SPELL("blank", "\t\t  "),   SPELL("cntrl", "\0\37\177\177"),
    SPELL("digit", "09"),       SPELL("graph", "!~"),
    SPELL("lower", "az"),       SPELL("print", " ~"),
    SPELL("punct", "!/:@[`{~"), SPELL("space", "\t\r  "),
    SPELL("upper", "AZ"),       SPELL("word", "09AZ__az"),
    SPELL("xdigit", "09AFaf")};

/* The general categories that have members in ASCII. */
static const spelling categories[] = {SPELL("Cc", "\0\37\177\177"),
                                      SPELL("Ll", "az"),
                                      SPELL("Lu", "AZ"),
                                      SPELL("Nd", "09"),
                                      SPELL("Pc", "__"),
                                      SPELL("Pd", "--"),
                                      SPELL("Pe", "))]]}}"),
                                      SPELL("Po", "!#%'**,,./:;?@\\\\"),
                                      SPELL("Ps", "(([[{{"),
                                      SPELL("Sc", "$$"),
                                      SPELL("Sk", "^^``"),
                                      SPELL("Sm", "++<>||~~"),
                                      SPELL("Zs", "  ")};
static const char other_categories[] = "CfCnCoCsLmLoLtMcMeMnNlNoPfPiSoZlZp";

static const pw_regex_range horizontal_space[] = {
    {'\t', '\t'},     {' ', ' '},       {0xa0, 0xa0},     {0x1680, 0x1680}, {0x180e, 0x180e},
    {0x2000, 0x200a}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}};
static const pw_regex_range vertical_space[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};

static pw_regex_ranges spelled(pw_arena *arena, const spelling *class) {
  pw_regex_range items[8];
  assert(class->size / 2 <= PW_COUNT(items));
  for (size_t i = 0; i < class->size / 2; i++)
    items[i] = (pw_regex_range){(uint8_t) class->pairs[2 * i], (uint8_t) class->pairs[2 * i + 1]};
  return pw_regex_ranges_new(arena, items, class->size / 2);
}

static pw_regex_ranges listed(pw_arena *arena, const pw_regex_range *items, size_t count,
                              unsigned flags) {
  return pw_regex_ranges_clip(arena, (pw_regex_ranges){items, count},
                              (pw_regex_range){0, pw_regex_last_character(flags)});
}

static pw_regex_ranges with_range(pw_arena *arena, pw_regex_ranges set, uint32_t first,
                                  uint32_t last) {
  return pw_regex_ranges_unite(arena, set, pw_regex_ranges_between(arena, first, last));
}

static bool has_any(pw_regex_ranges set, uint32_t first, uint32_t last) {
  return pw_regex_ranges_overlap(set, (pw_regex_ranges){&(pw_regex_range){first, last}, 1});
}

static pw_regex_ranges with_ascii_cases(pw_arena *arena, pw_regex_ranges set) {
  pw_regex_range others[2 * ('z' - 'a' + 1)];
  size_t count = 0;
  for (uint32_t letter = 'A'; letter <= 'z'; letter = letter == 'Z' ? 'a' : letter + 1)
    if (pw_regex_ranges_have(set, letter))
      others[count++] = (pw_regex_range){letter ^ CASE_DISTANCE, letter ^ CASE_DISTANCE};
  return pw_regex_ranges_unite(arena, set, pw_regex_ranges_new(arena, others, count));
}

pw_regex_bounds pw_regex_bounds_unite(pw_arena *arena, pw_regex_bounds a, pw_regex_bounds b) {
  return (pw_regex_bounds){pw_regex_ranges_unite(arena, a.lower, b.lower),
                           pw_regex_ranges_unite(arena, a.upper, b.upper)};
}

pw_regex_bounds pw_regex_bounds_negate(pw_arena *arena, pw_regex_bounds bounds, unsigned flags) {
  uint32_t last = pw_regex_last_character(flags);
  return (pw_regex_bounds){pw_regex_ranges_negate(arena, bounds.upper, last),
                           pw_regex_ranges_negate(arena, bounds.lower, last)};
}

pw_regex_bounds pw_regex_bounds_blur(pw_arena *arena, pw_regex_bounds bounds, unsigned flags) {
  return (pw_regex_bounds){
      pw_regex_ranges_clip(arena, bounds.lower, (pw_regex_range){0, LAST_ASCII}),
      with_range(arena, bounds.upper, LAST_ASCII + 1, pw_regex_last_character(flags))};
}

pw_regex_bounds pw_regex_class_of_literals(pw_arena *arena, pw_regex_ranges literals,
                                           unsigned flags) {
  /* The Kelvin sign and the long s are the only other cases of ASCII letters. */
  static const uint32_t strays[][2] = {{'k', 0x212a}, {'s', 0x17f}};
  if (!(flags & PW_REGEX_CASELESS)) return (pw_regex_bounds){literals, literals};
  uint32_t last = pw_regex_last_character(flags);
  pw_regex_ranges lower = with_ascii_cases(arena, literals), upper = lower;
  for (size_t i = 0; flags & PW_REGEX_UTF && i < PW_COUNT(strays); i++) {
    if (pw_regex_ranges_have(lower, strays[i][0]))
      upper = with_range(arena, upper, strays[i][1], strays[i][1]);
    if (pw_regex_ranges_have(lower, strays[i][1]))
      upper = with_ascii_cases(arena, with_range(arena, upper, strays[i][0], strays[i][0]));
  }
  /* No character of the first plane has another case outside it. */
  if (has_any(literals, LAST_ASCII + 1, LAST_OF_FIRST_PLANE))
    upper = with_range(arena, upper, LAST_ASCII + 1, PW_MIN(last, LAST_OF_FIRST_PLANE));
  if (has_any(literals, LAST_OF_FIRST_PLANE + 1, PW_UTF8_LAST_CODE))
    upper = with_range(arena, upper, LAST_OF_FIRST_PLANE + 1, last);
  return (pw_regex_bounds){lower, upper};
}

/* Whether ignoring case changes a property depends on the version. */
static pw_regex_bounds unicode_class(pw_arena *arena, pw_regex_ranges ascii, unsigned flags) {
  pw_regex_ranges upper = flags & PW_REGEX_CASELESS ? with_ascii_cases(arena, ascii) : ascii;
  return pw_regex_bounds_blur(arena, (pw_regex_bounds){ascii, upper}, flags);
}

bool pw_regex_class_named(pw_arena *arena, const char *name, unsigned flags,
                          pw_regex_bounds *bounds) {
  if (!strcmp(name, "h") || !strcmp(name, "v")) {
    bounds->lower = bounds->upper =
        *name == 'h' ? listed(arena, horizontal_space, PW_COUNT(horizontal_space), flags)
                     : listed(arena, vertical_space, PW_COUNT(vertical_space), flags);
    return true;
  }
  const spelling *class = named_classes;
  while (strcmp(class->name, name) != 0)
    if (++class == named_classes + PW_COUNT(named_classes)) return false;
  pw_regex_ranges ascii = spelled(arena, class);
  if (flags & PW_REGEX_UCP) {
    *bounds = unicode_class(arena, ascii, flags);
    return true;
  }
  if (flags & PW_REGEX_CASELESS) ascii = with_ascii_cases(arena, ascii);
  /* The locale decides on the characters up to 255, but has no digits among them. */
  bool is_digit = !strcmp(name, "d") || !strcmp(name, "digit");
  *bounds = (pw_regex_bounds){
      ascii, is_digit ? ascii : with_range(arena, ascii, LAST_ASCII + 1, UINT8_MAX)};
  return true;
}

pw_regex_bounds pw_regex_class_of_property(pw_arena *arena, const char *name, unsigned flags) {
  size_t size = strlen(name);
  bool is_category = false;
  pw_regex_ranges ascii = {0};
  for (size_t i = 0; size && i < PW_COUNT(categories); i++) {
    if (strncmp(categories[i].name, name, size) != 0) continue;
    ascii = pw_regex_ranges_unite(arena, ascii, spelled(arena, &categories[i]));
    is_category = true;
  }
  for (const char *other = other_categories; size && size <= 2 && *other; other += 2)
    is_category |= !strncmp(other, name, size);
  if (is_category) return unicode_class(arena, ascii, flags);
  return (pw_regex_bounds){.upper =
                               pw_regex_ranges_between(arena, 0, pw_regex_last_character(flags))};
}

pw_regex_ranges pw_regex_class_of_newlines(pw_arena *arena, pw_regex_newline newline,
                                           unsigned flags) {
  static const spelling newlines[] = {[PW_REGEX_NEWLINE_LF] = SPELL("LF", "\n\n"),
                                      [PW_REGEX_NEWLINE_CR] = SPELL("CR", "\r\r"),
                                      [PW_REGEX_NEWLINE_NUL] = SPELL("NUL", "\0\0"),
                                      [PW_REGEX_NEWLINE_CRLF] = SPELL("CRLF", ""),
                                      [PW_REGEX_NEWLINE_ANYCRLF] = SPELL("ANYCRLF", "\n\n\r\r")};
  return newline == PW_REGEX_NEWLINE_ANY
             ? listed(arena, vertical_space, PW_COUNT(vertical_space), flags)
             : spelled(arena, &newlines[newline]);
}
