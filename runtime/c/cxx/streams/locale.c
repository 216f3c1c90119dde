/* std::locale, and its facets that classify and convert characters. */
#include "streams.h"

const type facet_type SYMBOL("_ZTINSt6locale5facetE") = {plain_class_methods + FIRST_METHOD,
                                                         "NSt6locale5facetE"};

#define FACET(name, symbol)                                                                        \
  const derived_type name##_type SYMBOL("_ZTI" symbol) = {                                         \
      {derived_class_methods + FIRST_METHOD, symbol}, &facet_type};                                \
  size_t name##_id SYMBOL("_ZN" symbol "2idE")

/* ---- std::ctype<char> ---- */

FACET(character, "St5ctypeIcE");

/* glibc's masks. */
enum { BLANK = 1, CONTROL = 2, SPACE = 0x2000, PRINT = 0x4000, HEX = 0x1000 };
enum { GRAPH = PRINT | 0x8000, MARK = GRAPH | 4, DIGIT = GRAPH | HEX | 0x808 };
enum { UPPER = GRAPH | 0x508, LOWER = GRAPH | 0x608 };

// clang-format off
static const unsigned short classes[UCHAR_MAX + 1] = {
    [0 ... 8] = CONTROL, ['\t'] = CONTROL | SPACE | BLANK, ['\n' ... '\r'] = CONTROL | SPACE,
    [14 ... 31] = CONTROL, [' '] = PRINT | SPACE | BLANK, ['!' ... '/'] = MARK,
    ['0' ... '9'] = DIGIT, [':' ... '@'] = MARK, ['A' ... 'F'] = UPPER | HEX, ['G' ... 'Z'] = UPPER,
    ['[' ... '`'] = MARK, ['a' ... 'f'] = LOWER | HEX, ['g' ... 'z'] = LOWER, ['{' ... '~'] = MARK,
    [127] = CONTROL};
// clang-format on

int toupper(int c);
int tolower(int c);

static char raise_one(UNUSED facet *self, char c) { return (char)toupper((unsigned char)c); }
static char lower_one(UNUSED facet *self, char c) { return (char)tolower((unsigned char)c); }
static char keep_one(UNUSED facet *self, char c) { return c; }

static char *raise_all(facet *self, char *at, char *end) {
  for (; at < end; at++) *at = raise_one(self, *at);
  return end;
}

static char *lower_all(facet *self, char *at, char *end) {
  for (; at < end; at++) *at = lower_one(self, *at);
  return end;
}

static char *widen_all(UNUSED facet *self, char *start, char *end, char *to) {
  memcpy(to, start, (size_t)(end - start));
  return end;
}

static char *narrow_all(facet *self, char *start, char *end, UNUSED char otherwise, char *to) {
  return widen_all(self, start, end, to);
}

/* No facet is ever destroyed. */
static const void *const character_methods[] = {NULL,      &character_type, NULL,      NULL,
                                                raise_one, raise_all,       lower_one, lower_all,
                                                keep_one,  widen_all,       keep_one,  narrow_all};

struct character_facet {
  facet facet;
  const void *unused[4];
  const unsigned short *classes;
  char caches[2 * (UCHAR_MAX + 2)];
} __pw_character_facet = {.facet = {character_methods + FIRST_METHOD, 1}, .classes = classes};

/* With their caches empty, the header calls the methods. */
DEFINE(void, cache_widening, (UNUSED facet * self), "_ZNKSt5ctypeIcE13_M_widen_initEv") {}
DEFINE(void, cache_narrowing, (UNUSED facet * self), "_ZNKSt5ctypeIcE14_M_narrow_initEv") {}

/* ---- std::codecvt<char, char, mbstate_t>, which changes nothing ---- */

FACET(conversion, "St7codecvtIcc11__mbstate_tE");

static int give_one(void) { return 1; }
static void convert(void) { __pw_unsupported("converting with std::codecvt"); }

static const void *const conversion_methods[] = {NULL,     &conversion_type, NULL,    NULL,
                                                 convert,  convert,          convert, give_one,
                                                 give_one, convert,          give_one};
static facet conversion = {conversion_methods + FIRST_METHOD, 1};

/* ---- The locale ---- */

extern size_t
    writer_id TEMPLATE_SYMBOL("_ZNSt7num_putIcSt19ostreambuf_iteratorIcSt11char_traitsIcEEE2idE");
extern size_t
    reader_id TEMPLATE_SYMBOL("_ZNSt7num_getIcSt19istreambuf_iteratorIcSt11char_traitsIcEEE2idE");

static const size_t *const ids[] = {&character_id, &writer_id, &reader_id, &conversion_id};
static const void *const facets[] = {&__pw_character_facet, &__pw_number_writer,
                                     &__pw_number_reader, &conversion};

const struct facet_table {
  int references;
  const void *const *facets;
  size_t count;
} __pw_classic_facets = {1, facets, COUNT(facets)};

DEFINE(size_t, find_facet, (const size_t *id), "_ZNKSt6locale2id5_M_idEv") {
  for (size_t i = 0; i < COUNT(ids); i++)
    if (ids[i] == id) return i;
  __pw_unsupported("a facet of std::locale other than ctype, num_get and num_put of char");
}

DEFINE(const locale *, classic_locale, (void), "_ZNSt6locale7classicEv") {
  static const locale classic = &__pw_classic_facets;
  return &classic;
}

DEFINE(void, make_locale, (locale * self), "_ZNSt6localeC1Ev") { *self = &__pw_classic_facets; }
DEFINE(void, destroy_locale, (UNUSED locale * self), "_ZNSt6localeD1Ev") {}

DEFINE(void, copy_locale, (locale * self, const locale *other), "_ZNSt6localeC1ERKS_") {
  *self = *other;
}

DEFINE(locale *, assign_locale, (locale * self, const locale *other), "_ZNSt6localeaSERKS_") {
  *self = *other;
  return self;
}
