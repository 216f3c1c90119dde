#include "regex/match.h"

#include "regex/follow.h"

/* PCRE looks for the required literal only if less text than this remains. PCRE2 goes a thousand
 * times as far unless the pattern is anchored. */
enum { PCRE_REACH = 1000, PCRE2_REACH = 5000, UNANCHORED_FACTOR = 1000 };

typedef struct search {
  pw_regex_matcher *matcher;
  pw_regex_scanner *scanner;
  const pw_regex *regex;
  pw_regex_origin origin;
  uint32_t reach;       /* 0 if the required literal is not looked for */
  uint32_t required_at; /* after the one that was found last */
} search;

static uint32_t reach_of(const search *self) {
  if (self->regex->syntax.options.version < PW_REGEX_PCRE2) return PCRE_REACH;
  return PCRE2_REACH * (self->origin == PW_REGEX_FROM_OFFSET ? 1 : UNANCHORED_FACTOR);
}

/* False if no attempt from here on can match. */
static bool has_required_literal(search *self, uint32_t start) {
  pw_regex_scanner *scanner = self->scanner;
  const pw_regex_start *facts = &self->regex->start;
  if (!self->reach || scanner->subject->size - start >= self->reach) return true;
  uint32_t at = start + (facts->first ? pw_regex_scan_width(scanner, start) : 0);
  if (at < self->required_at) return true;
  scanner->subject->place = 1;
  for (unsigned width; (width = pw_regex_scan_width(scanner, at)); at += width) {
    if (!pw_regex_scan_member(scanner, at, facts->required)) continue;
    self->required_at = at + 1;
    return true;
  }
  return false;
}

static bool cannot_start_with(const search *self, pw_regex_standard name) {
  return pw_regex_follow_rejects(&self->regex->program, 0,
                                 self->regex->standard[name]->bounds.upper);
}

/* No attempt starts in the middle of a newline, unless the pattern spells out CR or LF. */
static uint32_t past_pair(search *self, uint32_t start) {
  const pw_regex_syntax *syntax = &self->regex->syntax;
  if (syntax->options.newline < PW_REGEX_NEWLINE_CRLF || syntax->spells_newline) return start;
  /* Text that is not known is asked about only if the answer can matter. */
  if (!self->scanner->subject->bytes && cannot_start_with(self, PW_REGEX_STANDARD_LF)) return start;
  if (!pw_regex_scan_splits_pair(self->scanner, start) ||
      cannot_start_with(self, PW_REGEX_STANDARD_LF))
    return start;
  /* PCRE2 may have jumped over the CR without an attempt, and then it does make this one. */
  if (syntax->options.version >= PW_REGEX_PCRE2 && cannot_start_with(self, PW_REGEX_STANDARD_CR))
    self->scanner->doubt = "a match that may start in the middle of a newline";
  return start + 1;
}

static uint32_t next_line(search *self, uint32_t start) {
  pw_regex_scanner *scanner = self->scanner;
  for (unsigned width; !pw_regex_scan_follows_newline(scanner, start) &&
                       (width = pw_regex_scan_width(scanner, start));
       start += width) {
    self->matcher->steps++;
    scanner->subject->rounds++;
  }
  return start + (self->regex->syntax.options.newline > PW_REGEX_NEWLINE_CRLF &&
                  pw_regex_scan_splits_pair(scanner, start));
}

/* Moves on after a failed attempt. False if there is nowhere to go. */
static bool move_on(search *self, uint32_t *start) {
  pw_regex_scanner *scanner = self->scanner;
  if (self->origin == PW_REGEX_FROM_OFFSET) return false;
  scanner->subject->place = 0;
  scanner->subject->rounds++;
  unsigned width = pw_regex_scan_width(scanner, *start);
  if (!width || (scanner->flags & PW_REGEX_FIRSTLINE && pw_regex_scan_is_newline(scanner, *start)))
    return false;
  *start = past_pair(self, PW_MAX(*start + width, self->matcher->skip_to));
  if (self->origin == PW_REGEX_FROM_LINES) *start = next_line(self, *start);
  return true;
}

pw_regex_result pw_regex_match(pw_regex_matcher *matcher, const pw_regex *regex,
                               pw_regex_subject *subject, pw_regex_request request) {
  pw_regex_scanner scanner = {.regex = regex,
                              .subject = subject,
                              .flags = regex->syntax.options.flags | request.flags,
                              .offset = request.offset};
  pw_regex_attempt_prepare(matcher, scanner, request.limit ? request.limit : UINT64_MAX);
  search self = {.matcher = matcher,
                 .scanner = &matcher->scanner,
                 .regex = regex,
                 .origin = request.flags & PW_REGEX_ANCHORED ? PW_REGEX_FROM_OFFSET
                                                             : regex->start.origin};
  if (regex->start.required && !request.spares_questions) self.reach = reach_of(&self);
  pw_regex_result result = {.verdict = PW_REGEX_NO_MATCH, .groups = matcher->registers.items};
  for (uint32_t start = request.offset; has_required_literal(&self, start);) {
    result.verdict = pw_regex_attempt(matcher, start);
    result.tries = PW_MAX(result.tries, matcher->tries);
    if (result.verdict != PW_REGEX_NO_MATCH || !move_on(&self, &start)) break;
  }
  pw_regex_attempt_charge(matcher);
  result.doubt = matcher->scanner.doubt;
  if (result.doubt) result.verdict = PW_REGEX_NOT_UNDERSTOOD;
  return result;
}
