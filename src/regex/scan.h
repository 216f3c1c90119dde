/* The matcher's questions about its subject: characters, newlines and anchors. */
#ifndef PW_REGEX_SCAN_H
#define PW_REGEX_SCAN_H

#include "base/utf8.h"
#include "regex/regex.h"
#include "regex/subject.h"

typedef struct pw_regex_scanner {
  const pw_regex *regex;
  pw_regex_subject *subject;
  unsigned flags; /* of the pattern and of the match */
  uint32_t offset;
  const char *doubt; /* why an answer so far may have been wrong, or NULL */
} pw_regex_scanner;

/* The size of the character at a position, or 0 at the end. */
static inline unsigned pw_regex_scan_width(const pw_regex_scanner *self, uint32_t at) {
  pw_regex_subject *subject = self->subject;
  if (!subject->bytes) return subject->width(subject, at);
  if (at == subject->size) return 0;
  uint8_t lead = subject->bytes[at];
  return lead < 0x80 || !(self->flags & PW_REGEX_UTF) ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

/* The start of the character before a position, which is not 0. */
static inline uint32_t pw_regex_scan_back(const pw_regex_scanner *self, uint32_t at) {
  pw_regex_subject *subject = self->subject;
  if (!(self->flags & PW_REGEX_UTF)) return at - 1;
  if (!subject->bytes) return at - subject->width_before(subject, at);
  while (pw_utf8_is_continuation(subject->bytes[--at])) {
  }
  return at;
}

/* The slow half of the next. */
unsigned pw_regex_scan_any_member(pw_regex_scanner *self, uint32_t at, pw_regex_set *set);

/* The size of the character at a position if it is in the set, and otherwise 0. */
static inline unsigned pw_regex_scan_member(pw_regex_scanner *self, uint32_t at,
                                            pw_regex_set *set) {
  const pw_regex_subject *subject = self->subject;
  if (subject->bytes && at < subject->size) {
    uint8_t byte = subject->bytes[at];
    if (byte < 0x80 || !(self->flags & PW_REGEX_UTF)) {
      if (pw_regex_bitmap_has(&set->members, byte)) return 1;
      if (pw_regex_bitmap_has(&set->others, byte)) return 0;
    }
  }
  return pw_regex_scan_any_member(self, at, set);
}

/* The size of the character at `at` if it is the same as the one at `earlier`, and otherwise 0. */
unsigned pw_regex_scan_same(pw_regex_scanner *self, uint32_t earlier, uint32_t at,
                            bool is_caseless);
/* The size of the grapheme at a position, or 0 at the end. Only ASCII is understood. */
unsigned pw_regex_scan_grapheme(pw_regex_scanner *self, uint32_t at);

bool pw_regex_scan_is_newline(pw_regex_scanner *self, uint32_t at);
bool pw_regex_scan_follows_newline(pw_regex_scanner *self, uint32_t at);
/* Whether the position is between a CR and an LF. */
bool pw_regex_scan_splits_pair(pw_regex_scanner *self, uint32_t at);
bool pw_regex_scan_anchor(pw_regex_scanner *self, uint32_t at, pw_regex_anchor anchor);

#endif
