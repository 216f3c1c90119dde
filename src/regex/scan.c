#include "regex/scan.h"

#include <string.h>

enum { CASE_DISTANCE = 'a' - 'A' };

unsigned pw_regex_scan_any_member(pw_regex_scanner *self, uint32_t at, pw_regex_set *set) {
  pw_regex_subject *subject = self->subject;
  unsigned width = pw_regex_scan_width(self, at);
  if (!width) return 0;
  if (!subject->bytes) return subject->is_in(subject, at, set) ? width : 0;
  uint32_t code = subject->bytes[at];
  if (width > 1) pw_utf8_decode(subject->bytes + at, width, &code);
  pw_regex_answer answer = pw_regex_set_has(set, code, subject->library);
  if (answer == PW_REGEX_UNKNOWN) self->doubt = "a class that depends on Unicode or the locale";
  return answer == PW_REGEX_YES ? width : 0;
}

static bool is_at(pw_regex_scanner *self, uint32_t at, pw_regex_standard name) {
  return pw_regex_scan_member(self, at, self->regex->standard[name]);
}

static bool is_after(pw_regex_scanner *self, uint32_t at, pw_regex_standard name) {
  return at && is_at(self, pw_regex_scan_back(self, at), name);
}

static bool is_pair(pw_regex_scanner *self, uint32_t at) {
  return is_at(self, at, PW_REGEX_STANDARD_CR) && is_at(self, at + 1, PW_REGEX_STANDARD_LF);
}

static bool is_same(const pw_regex_scanner *self, uint32_t first, uint32_t second, bool folds) {
  pw_regex_subject *subject = self->subject;
  if (!subject->bytes) return subject->is_same(subject, first, second, folds);
  const uint8_t *a = subject->bytes + first, *b = subject->bytes + second;
  if (folds && (*a ^ *b) == CASE_DISTANCE) return (*a | *b) >= 'a' && (*a | *b) <= 'z';
  return *a == *b && !memcmp(a, b, pw_regex_scan_width(self, first));
}

unsigned pw_regex_scan_same(pw_regex_scanner *self, uint32_t earlier, uint32_t at,
                            bool is_caseless) {
  unsigned width = pw_regex_scan_width(self, at);
  if (!width) return 0;
  bool is_ascii = is_caseless && is_at(self, at, PW_REGEX_STANDARD_ASCII);
  bool was_ascii = is_caseless && is_at(self, earlier, PW_REGEX_STANDARD_ASCII);
  if (is_same(self, earlier, at, is_ascii && was_ascii)) return width;
  bool may_fold = self->flags & PW_REGEX_UTF ? !(is_ascii && was_ascii) : !is_ascii && !was_ascii;
  if (is_caseless && may_fold) self->doubt = "a caseless reference to text beyond ASCII";
  return 0;
}

unsigned pw_regex_scan_grapheme(pw_regex_scanner *self, uint32_t at) {
  unsigned width = pw_regex_scan_width(self, at);
  if (!width) return 0;
  if (is_pair(self, at)) return 2;
  if (pw_regex_scan_width(self, at + width) &&
      !(is_at(self, at, PW_REGEX_STANDARD_ASCII) && is_at(self, at + 1, PW_REGEX_STANDARD_ASCII)))
    self->doubt = "\\X on text beyond ASCII";
  return width;
}

static pw_regex_newline newline_of(const pw_regex_scanner *self) {
  return self->regex->syntax.options.newline;
}

bool pw_regex_scan_is_newline(pw_regex_scanner *self, uint32_t at) {
  return newline_of(self) == PW_REGEX_NEWLINE_CRLF ? is_pair(self, at)
                                                   : is_at(self, at, PW_REGEX_STANDARD_NEWLINE);
}

bool pw_regex_scan_follows_newline(pw_regex_scanner *self, uint32_t at) {
  if (newline_of(self) != PW_REGEX_NEWLINE_CRLF)
    return is_after(self, at, PW_REGEX_STANDARD_NEWLINE);
  return is_after(self, at, PW_REGEX_STANDARD_LF) && is_after(self, at - 1, PW_REGEX_STANDARD_CR);
}

bool pw_regex_scan_splits_pair(pw_regex_scanner *self, uint32_t at) {
  return is_after(self, at, PW_REGEX_STANDARD_CR) && is_at(self, at, PW_REGEX_STANDARD_LF);
}

static bool ends_last_line(pw_regex_scanner *self, uint32_t at) {
  unsigned width = pw_regex_scan_width(self, at);
  if (!width) return true;
  if (!pw_regex_scan_is_newline(self, at)) return false;
  if (newline_of(self) >= PW_REGEX_NEWLINE_CRLF && is_pair(self, at)) width = 2;
  return !pw_regex_scan_width(self, at + width);
}

bool pw_regex_scan_anchor(pw_regex_scanner *self, uint32_t at, pw_regex_anchor anchor) {
  bool starts_line = !(self->flags & PW_REGEX_NOTBOL), ends_line = !(self->flags & PW_REGEX_NOTEOL);
  switch (anchor) {
  case PW_REGEX_AT_SUBJECT_START: return !at;
  case PW_REGEX_AT_OFFSET: return at == self->offset;
  case PW_REGEX_AT_START: return !at && starts_line;
  case PW_REGEX_AT_LINE_START:
    return at ? pw_regex_scan_follows_newline(self, at) && pw_regex_scan_width(self, at)
              : starts_line;
  case PW_REGEX_AT_SUBJECT_END: return !pw_regex_scan_width(self, at);
  case PW_REGEX_AT_LAST_LINE_END: return ends_last_line(self, at);
  case PW_REGEX_AT_END: return ends_line && ends_last_line(self, at);
  case PW_REGEX_AT_VERY_END: return ends_line && !pw_regex_scan_width(self, at);
  case PW_REGEX_AT_LINE_END:
    return pw_regex_scan_width(self, at) ? pw_regex_scan_is_newline(self, at) : ends_line;
  case PW_REGEX_AT_BOUNDARY:
  case PW_REGEX_AT_NO_BOUNDARY: {
    bool follows_word = is_after(self, at, PW_REGEX_STANDARD_WORD);
    return (follows_word != is_at(self, at, PW_REGEX_STANDARD_WORD)) ==
           (anchor == PW_REGEX_AT_BOUNDARY);
  }
  case PW_REGEX_AT_NO_NEWLINE: return !pw_regex_scan_is_newline(self, at);
  case PW_REGEX_AT_NOWHERE: return false;
  }
  return false;
}
