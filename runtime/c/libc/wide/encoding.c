/* One character between its bytes and its number. UTF-8 is glibc's, which reaches to 2^31. */
#include "wide.h"

#define IS_SURROGATE(c) ((uint32_t)(c)-0xd800 < 0x800)

static size_t refuse(void) {
  errno = EILSEQ;
  return ILLEGAL;
}

/* The least character that needs so many bytes, from two on. */
static uint32_t least_of(unsigned size) { return size == 2 ? 0x80 : 1U << (5 * size - 4); }

static bool begin(mbstate *state, unsigned char first) {
  if ((unsigned)first - 0xc2 >= 0xfe - 0xc2) return false;
  unsigned char size = 2;
  while (first & 0x80 >> size) size++;
  *state = (mbstate){.missing = size - 1, .size = size, .bits = first & 0x7f >> size};
  return true;
}

size_t __pw_decode(bool is_utf8, wchar_t *c, const char *bytes, size_t size, mbstate *state) {
  if (!size) return INCOMPLETE;
  size_t used = 0;
  if (!state->missing) {
    unsigned char first = (unsigned char)bytes[used++];
    if (first < 0x80) {
      *c = first;
      return first != 0;
    }
    if (!is_utf8 || !begin(state, first)) return refuse();
  }
  for (; state->missing; state->missing--) {
    if (used == size) return INCOMPLETE;
    unsigned char next = (unsigned char)bytes[used++];
    if ((next & 0xc0) != 0x80) break;
    state->bits = state->bits << 6 | (next & 0x3f);
  }
  mbstate read = *state;
  *state = (mbstate){0};
  if (read.missing || (read.bits < least_of(read.size)) | IS_SURROGATE(read.bits)) return refuse();
  *c = (wchar_t)read.bits;
  return used;
}

size_t __pw_encode(bool is_utf8, char *bytes, wchar_t c) {
  uint32_t bits = (uint32_t)c;
  if (bits < 0x80) {
    *bytes = (char)bits;
    return 1;
  }
  if (!is_utf8 || (bits > INT32_MAX) | IS_SURROGATE(bits)) return refuse();
  unsigned size = 2;
  while (size < LONGEST_CHARACTER && bits >= least_of(size + 1)) size++;
  for (unsigned i = size - 1; i; i--, bits >>= 6) bytes[i] = (char)(0x80 | (bits & 0x3f));
  *bytes = (char)(0xff00 >> size | bits);
  return size;
}

wint_t __pw_next_character(const char **text, size_t size) {
  wchar_t c = (unsigned char)**text;
  size_t used = 1;
  if (__pw_is_utf8(NULL) && c >= 0x80) {
    int before = errno;
    used = __pw_decode(true, &c, *text, size, &(mbstate){0});
    errno = before;
  }
  *text += used < INCOMPLETE ? used : 1;
  return (wint_t)c;
}

size_t __ctype_get_mb_cur_max(void) { return __pw_is_utf8(NULL) ? LONGEST_CHARACTER : 1; }

size_t mbrtowc(wchar_t *c, const char *bytes, size_t size, mbstate *state) {
  static mbstate own;
  wchar_t unwanted;
  return __pw_decode(__pw_is_utf8(NULL), c && bytes ? c : &unwanted, bytes ? bytes : "",
                     bytes ? size : 1, state ? state : &own);
}

size_t wcrtomb(char *bytes, wchar_t c, UNUSED mbstate *state) {
  return bytes ? __pw_encode(__pw_is_utf8(NULL), bytes, c) : 1;
}

int mbsinit(const mbstate *state) {
  return !state || !(state->missing | state->size | state->unused);
}

size_t mbrlen(const char *bytes, size_t size, mbstate *state) {
  static mbstate own;
  return mbrtowc(NULL, bytes, size, state ? state : &own);
}

size_t __mbrlen(const char *bytes, size_t size, mbstate *state) {
  return mbrlen(bytes, size, state);
}

int mbtowc(wchar_t *c, const char *bytes, size_t size) {
  if (!bytes) return 0;
  size_t used = mbrtowc(c, bytes, size, &(mbstate){0});
  return used < INCOMPLETE ? (int)used : -1;
}

int mblen(const char *bytes, size_t size) { return mbtowc(NULL, bytes, size); }
int wctomb(char *bytes, wchar_t c) { return bytes ? (int)wcrtomb(bytes, c, NULL) : 0; }

/* Both give -1 for what is not ASCII. */
wint_t btowc(int c) { return (wint_t)(c | -((unsigned)c > 0x7f)); }
int wctob(wint_t c) { return (int)btowc((int)c); }

/* ---- uchar.h. Between the halves of a pair, `unused` is set and `bits` holds a half. ---- */

enum { FIRST_HALF = 0xd800, SECOND_HALF = 0xdc00, HALVES = 0x400, FIRST_PAIRED = 0x10000 };

size_t mbrtoc32(wchar_t *c, const char *bytes, size_t size, mbstate *state) {
  static mbstate own;
  return mbrtowc(c, bytes, size, state ? state : &own);
}

size_t c32rtomb(char *bytes, wchar_t c, mbstate *state) { return wcrtomb(bytes, c, state); }

size_t mbrtoc16(uint16_t *half, const char *bytes, size_t size, mbstate *state) {
  static mbstate own;
  if (!state) state = &own;
  if (state->unused) {
    if (half) *half = (uint16_t)state->bits;
    *state = (mbstate){0};
    return (size_t)-3;
  }
  wchar_t c;
  size_t used = mbrtowc(&c, bytes, size, state);
  if (used >= INCOMPLETE || !bytes) return used;
  if (c >= FIRST_PAIRED) {
    *state = (mbstate){.unused = true, .bits = SECOND_HALF + c % HALVES};
    c = FIRST_HALF + (c - FIRST_PAIRED) / HALVES;
  }
  if (half) *half = (uint16_t)c;
  return used;
}

size_t c16rtomb(char *bytes, uint16_t half, mbstate *state) {
  static mbstate own;
  if (!state) state = &own;
  mbstate before = *state;
  *state = (mbstate){0};
  if (!bytes) return 1;
  if (before.unused) {
    if ((unsigned)half - SECOND_HALF >= HALVES) return refuse();
    return wcrtomb(bytes, FIRST_PAIRED + before.bits % HALVES * HALVES + half % HALVES, state);
  }
  if ((unsigned)half - FIRST_HALF >= HALVES) return wcrtomb(bytes, half, state);
  *state = (mbstate){.unused = true, .bits = half};
  return 0;
}
