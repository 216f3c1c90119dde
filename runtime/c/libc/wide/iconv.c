/* iconv, between ASCII, Latin-1 and the forms of Unicode. Any other encoding ends the path. */
#include "wide.h"

enum { FIRST_HALF = 0xd800, SECOND_HALF = 0xdc00, HALVES = 0x400, FIRST_PAIRED = 0x10000 };
enum { BYTE_ORDER_MARK = 0xfeff };

char *strcasestr(const char *text, const char *wanted);

typedef struct encoding {
  char name[12];
  unsigned char unit; /* in bytes, or 0 for UTF-8 */
  bool is_big_endian, has_mark;
  uint32_t last;
} encoding;

// clang-format off
static const encoding encodings[] = {
    {"UTF8", 0, false, false, INT32_MAX}, {"ASCII", 1, false, false, 0x7f},
    {"USASCII", 1, false, false, 0x7f}, {"ANSIX3.41968", 1, false, false, 0x7f},
    {"ISO88591", 1, false, false, 0xff}, {"LATIN1", 1, false, false, 0xff},
    {"UTF16", 2, false, true, 0x10ffff}, {"UTF16LE", 2, false, false, 0x10ffff},
    {"UTF16BE", 2, true, false, 0x10ffff}, {"UCS2", 2, false, false, 0xffff},
    {"UCS2LE", 2, false, false, 0xffff}, {"UCS2BE", 2, true, false, 0xffff},
    {"UTF32", 4, false, true, 0x10ffff}, {"UTF32LE", 4, false, false, 0x10ffff},
    {"UTF32BE", 4, true, false, 0x10ffff}, {"UCS4", 4, true, false, INT32_MAX},
    {"UCS4LE", 4, false, false, INT32_MAX}, {"UCS4BE", 4, true, false, INT32_MAX},
    {"WCHART", 4, false, false, INT32_MAX}};
// clang-format on

/* `has_mark` is cleared once the mark has been dealt with. */
typedef struct converter {
  encoding from, to;
  bool transliterates, ignores;
} converter;

static encoding find(const char *name) {
  char plain[sizeof encodings->name] = "";
  size_t size = 0;
  for (; *name && *name != '/' && size <= sizeof plain; name++)
    if (*name != '-' && *name != '_' && size++ < sizeof plain)
      plain[size - 1] = (char)toupper((unsigned char)*name);
  if (!size) return encodings[!__pw_is_utf8(NULL)];
  for (size_t i = 0; size <= sizeof plain && i < COUNT(encodings); i++)
    if (!memcmp(plain, encodings[i].name, sizeof plain)) return encodings[i];
  __pw_unsupported("call to iconv_open, for more than ASCII, Latin-1 and Unicode");
}

converter *iconv_open(const char *to, const char *from) {
  converter chosen = {find(from), find(to), strcasestr(to, "/TRANSLIT"), strcasestr(to, "/IGNORE")},
            *made = malloc(sizeof *made);
  if (!made) return (converter *)(intptr_t)FAIL(ENOMEM);
  *made = chosen;
  return made;
}

int iconv_close(converter *closed) {
  if (closed == (converter *)-1) return FAIL(EBADF);
  free(closed);
  return 0;
}

static uint32_t read_unit(const encoding *in, const char *bytes) {
  uint32_t value = 0;
  for (int i = 0; i < in->unit; i++)
    value = value << 8 | (unsigned char)bytes[in->is_big_endian ? i : in->unit - 1 - i];
  return value;
}

static size_t write_unit(const encoding *in, char *bytes, uint32_t value) {
  for (int i = 0; i < in->unit; i++, value >>= 8)
    bytes[in->is_big_endian ? in->unit - 1 - i : i] = (char)value;
  return in->unit;
}

static bool can_hold(const encoding *in, uint32_t c) {
  return (c <= in->last) & (c - FIRST_HALF >= 2 * HALVES);
}

/* Gives the count of bytes, ILLEGAL or INCOMPLETE. */
static size_t decode(const encoding *in, uint32_t *c, const char *bytes, size_t size) {
  if (!in->unit) {
    *c = (unsigned char)*bytes;
    return *c < 0x80 ? 1 : __pw_decode(true, (wchar_t *)c, bytes, size, &(mbstate){0});
  }
  if (size < in->unit) return INCOMPLETE;
  *c = read_unit(in, bytes);
  if (can_hold(in, *c)) return in->unit;
  if (in->unit != 2 || in->last < FIRST_PAIRED || *c >= SECOND_HALF) return ILLEGAL;
  if (size < 4) return INCOMPLETE;
  uint32_t second = read_unit(in, bytes + 2) - SECOND_HALF;
  *c = FIRST_PAIRED + (*c - FIRST_HALF) * HALVES + second;
  return second < HALVES ? 4 : ILLEGAL;
}

static size_t encode(const encoding *in, char *bytes, uint32_t c) {
  if (!can_hold(in, c)) return ILLEGAL;
  if (!in->unit) return __pw_encode(true, bytes, (wchar_t)c);
  size_t size = in->has_mark ? write_unit(in, bytes, BYTE_ORDER_MARK) : 0;
  if (in->unit == 2 && c >= FIRST_PAIRED) {
    size += write_unit(in, bytes + size, FIRST_HALF + (c - FIRST_PAIRED) / HALVES);
    c = SECOND_HALF + c % HALVES;
  }
  return size + write_unit(in, bytes + size, c);
}

static void read_mark(encoding *in, char **bytes, size_t *size) {
  if (!in->has_mark || *size < in->unit) return;
  in->has_mark = false;
  in->is_big_endian = true;
  if (read_unit(in, *bytes) != BYTE_ORDER_MARK) in->is_big_endian = false;
  if (read_unit(in, *bytes) != BYTE_ORDER_MARK) return;
  *bytes += in->unit;
  *size -= in->unit;
}

size_t iconv(converter *how, char **from, size_t *size, char **to, size_t *room) {
  if (how == (converter *)-1) return (size_t)FAIL(EBADF);
  if (!from || !*from) return 0;
  read_mark(&how->from, from, size);
  size_t replaced = 0;
  while (*size) {
    char bytes[2 * sizeof(uint32_t)];
    uint32_t c;
    size_t used = decode(&how->from, &c, *from, *size);
    size_t made = used < INCOMPLETE ? encode(&how->to, bytes, c) : used;
    if (made == ILLEGAL && used != ILLEGAL && how->transliterates) {
      __pw_note_assumption("iconv transliterates to a question mark");
      made = encode(&how->to, bytes, '?');
      replaced++;
    }
    if (made == ILLEGAL && how->ignores)
      __pw_unsupported("call to iconv, where it would ignore a character");
    if (made >= INCOMPLETE) return (size_t)FAIL(made == ILLEGAL ? EILSEQ : EINVAL);
    if (made > *room) return (size_t)FAIL(E2BIG);
    how->to.has_mark = false;
    *to = (char *)memcpy(*to, bytes, made) + made;
    *room -= made;
    *from += used;
    *size -= used;
  }
  return replaced;
}
