/* Internet addresses as text. */
#include "../classes.h"
#include "../libc.h"

enum { AF_INET = 2, AF_INET6 = 10, EAFNOSUPPORT = 97, GROUPS = 8 };

/* Four decimal numbers, with no zeroes in front. */
static bool read_dotted(const char *text, unsigned char bytes[4]) {
  for (int i = 0; i < 4; i++) {
    if (!isdigit(*text) || (*text == '0' && isdigit(text[1]))) return false;
    int value = __pw_read_count(&text);
    if (value > UCHAR_MAX || *text++ != (i < 3 ? '.' : '\0')) return false;
    bytes[i] = (unsigned char)value;
  }
  return true;
}

static bool read_groups(const char *text, unsigned char bytes[2 * GROUPS]) {
  int size = 0, gap = -1; /* where the "::" is */
  if (*text == ':' && *++text != ':') return false;
  for (;;) {
    if (*text == ':') {
      if (gap >= 0) return false;
      gap = size;
      if (!*++text) break;
    }
    unsigned value = 0, digits = 0;
    for (; digits < 5 && isxdigit(text[digits]); digits++)
      value = value << 4 | ((text[digits] & 0xf) + 9 * !DIGIT(text[digits]));
    if (text[digits] == '.') {
      if (size > 2 * GROUPS - 4 || !read_dotted(text, bytes + size)) return false;
      size += 4;
      break;
    }
    if (!digits || digits > 4 || size == 2 * GROUPS) return false;
    bytes[size++] = (unsigned char)(value >> 8);
    bytes[size++] = (unsigned char)value;
    text += digits;
    if (!*text) break;
    if (*text++ != ':') return false;
  }
  if (gap < 0 || size == 2 * GROUPS) return gap < 0 && size == 2 * GROUPS;
  memmove(bytes + gap + 2 * GROUPS - size, bytes + gap, (size_t)(size - gap));
  memset(bytes + gap, 0, (size_t)(2 * GROUPS - size));
  return true;
}

int inet_pton(int family, const char *text, void *address) {
  unsigned char bytes[2 * GROUPS];
  if (family != AF_INET && family != AF_INET6) return FAIL(EAFNOSUPPORT);
  (void)strlen(text);
  if (!(family == AF_INET ? read_dotted : read_groups)(text, bytes)) return 0;
  memcpy(address, bytes, family == AF_INET ? 4 : sizeof bytes);
  return 1;
}

static void write_dotted(char *text, const unsigned char *bytes) {
  snprintf(text, sizeof "255.255.255.255", "%u.%u.%u.%u", bytes[0], bytes[1], bytes[2], bytes[3]);
}

/* The first of the longest runs of zeroes is left out, if it has two or more. */
static void write_groups(char *text, const unsigned char *bytes) {
  unsigned groups[GROUPS];
  int gap = -1, longest = 1;
  for (int i = 0, run = 0; i < GROUPS; i++) {
    groups[i] = (unsigned)bytes[2 * i] << 8 | bytes[2 * i + 1];
    run = groups[i] ? 0 : run + 1;
    if (run > longest) gap = i + 1 - (longest = run);
  }
  bool is_dotted = !gap && (longest == 6 || (longest == 5 && groups[5] == 0xffff));
  for (int i = 0; i < GROUPS; i++) {
    if (i == gap) {
      text = stpcpy(text, i ? ":" : "::");
      i += longest - 1;
    } else if (i == 6 && is_dotted) {
      return write_dotted(text, bytes + 2 * i);
    } else {
      text += snprintf(text, sizeof "ffff:", i < GROUPS - 1 ? "%x:" : "%x", groups[i]);
    }
  }
}

const char *inet_ntop(int family, const void *address, char *text, unsigned room) {
  char whole[64];
  if (family == AF_INET || family == AF_INET6) {
    (family == AF_INET ? write_dotted : write_groups)(whole, address);
    if (strlen(whole) < room) return memcpy(text, whole, strlen(whole) + 1);
  }
  errno = family == AF_INET || family == AF_INET6 ? ENOSPC : EAFNOSUPPORT;
  return NULL;
}

char *inet_ntoa(uint32_t address) {
  static char text[sizeof "255.255.255.255"];
  write_dotted(text, (const unsigned char *)&address);
  return text;
}

/* One to four numbers in C's bases, of which the last fills the bytes that are left. */
int inet_aton(const char *text, uint32_t *address) {
  int before = errno;
  uint32_t whole = 0;
  for (int shift = 24;; shift -= 8) {
    if (!isdigit(*text)) return 0;
    size_t used;
    uint64_t value = __pw_read_integer(text, SIZE_MAX, 0, false, &used);
    errno = before;
    text += used;
    if (*text != '.') {
      if ((*text && !isspace(*text)) || value >> (shift + 8)) return 0;
      if (address) *address = __builtin_bswap32(whole | (uint32_t)value);
      return 1;
    }
    if (!shift || value > UCHAR_MAX) return 0;
    whole |= (uint32_t)value << shift;
    text++;
  }
}

uint32_t inet_addr(const char *text) {
  uint32_t address;
  return inet_aton(text, &address) ? address : UINT32_MAX;
}
