/* Compares the engine with PCRE2, as whichever version of it is linked.
 *
 * PATHWISE_SEED picks other generated patterns, and PATHWISE_REGEX_COUNT more of them.
 * PATHWISE_REGEX_LIBRARIES adds the patterns of Elixir's and OTP's libraries. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include "regex/match.h"
#include "support/command.h"
#include "support/random_patterns.h"
#include "support/test.h"

#include <pcre2.h>
#include <stdio.h>
#include <string.h>

enum { PATTERNS = 6000, TEXTS = 12, MOST_TRIES = 20000, MOST_SHOWN = 25, MOST_GROUPS = 100 };

typedef struct comparer {
  pw_regex_subject subject; /* which answers by callbacks, from `text` */
  pw_regex_library library;
  pw_random random;
  pw_regex_matcher matcher;
  pw_text text;
  bool is_utf;
  pw_arena arena;
  pcre2_match_data *data;
  size_t valid, refused, compared, matched, doubted, misoptimised, differences;
} comparer;

static unsigned library_version(void) {
  char text[64], *minor;
  pcre2_config(PCRE2_CONFIG_VERSION, text);
  unsigned major = (unsigned)strtoul(text, &minor, 10);
  return PW_REGEX_VERSION(major, (unsigned)strtoul(minor + 1, NULL, 10));
}

static uint32_t library_flags(unsigned flags) {
  static const uint32_t theirs[] = {PCRE2_CASELESS,
                                    PCRE2_MULTILINE,
                                    PCRE2_DOTALL,
                                    PCRE2_EXTENDED,
                                    PCRE2_EXTENDED_MORE,
                                    PCRE2_UNGREEDY,
                                    PCRE2_NO_AUTO_CAPTURE,
                                    PCRE2_DUPNAMES,
                                    PCRE2_DOLLAR_ENDONLY,
                                    PCRE2_FIRSTLINE,
                                    PCRE2_UTF,
                                    PCRE2_UCP,
                                    0,
                                    PCRE2_NO_START_OPTIMIZE,
                                    PCRE2_ANCHORED,
                                    PCRE2_NOTBOL,
                                    PCRE2_NOTEOL,
                                    PCRE2_NOTEMPTY,
                                    PCRE2_NOTEMPTY_ATSTART};
  uint32_t all = 0;
  for (size_t i = 0; i < PW_COUNT(theirs); i++) all |= flags >> i & 1 ? theirs[i] : 0;
  return all;
}

static pcre2_code *library_compile(const char *source, size_t size, pw_regex_options options,
                                   uint32_t more) {
  static const uint32_t newlines[] = {PCRE2_NEWLINE_LF,   PCRE2_NEWLINE_CR,      PCRE2_NEWLINE_NUL,
                                      PCRE2_NEWLINE_CRLF, PCRE2_NEWLINE_ANYCRLF, PCRE2_NEWLINE_ANY};
  pcre2_compile_context *context = pcre2_compile_context_create(NULL);
  pcre2_set_newline(context, newlines[options.newline]);
  pcre2_set_bsr(context,
                options.flags & PW_REGEX_BSR_ANYCRLF ? PCRE2_BSR_ANYCRLF : PCRE2_BSR_UNICODE);
  int error;
  size_t offset;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, size, library_flags(options.flags) | more,
                                   &error, &offset, context);
  pcre2_compile_context_free(context);
  return code;
}

/* ---- The library's sets ---- */

/* The bounds must hold of whatever the library says. */
static bool is_member(comparer *self, const pcre2_code *code, const pw_regex_set *set,
                      uint32_t character) {
  uint8_t bytes[PW_UTF8_LONGEST] = {(uint8_t)character};
  size_t size = set->flags & PW_REGEX_UTF ? pw_utf8_encode(character, bytes) : 1;
  bool is_in = pcre2_match(code, bytes, size, 0, 0, self->data, NULL) > 0;
  if (is_in != pw_regex_ranges_have(is_in ? set->bounds.upper : set->bounds.lower, character))
    fail_msg("the bounds of %s with flags %#x are wrong at %#x", set->source, set->flags,
             character);
  return is_in;
}

/* To be quick, this asks only about the characters of the text. The answer therefore serves no
 * other text, and each has a regex of its own. */
static pw_regex_ranges list_members(pw_regex_library *library, const pw_regex_set *set,
                                    pw_regex_range within) {
  comparer *self = (comparer *)((char *)library - offsetof(comparer, library));
  pcre2_code *code =
      library_compile(set->source, set->source_size, (pw_regex_options){.flags = set->flags}, 0);
  assert_non_null(code);
  pw_regex_range *members = pw_arena_new(&self->arena, self->text.size, sizeof *members);
  size_t count = 0;
  for (size_t at = 0; at < self->text.size;) {
    uint32_t character = (uint8_t)self->text.bytes[at];
    at +=
        self->is_utf ? pw_utf8_decode(self->text.bytes + at, self->text.size - at, &character) : 1;
    if (is_member(self, code, set, character) && character >= within.first &&
        character <= within.last)
      members[count++] = (pw_regex_range){character, character};
  }
  pcre2_code_free(code);
  return (pw_regex_ranges){members, count};
}

/* ---- The text, through callbacks ---- */

static unsigned decode(const pw_regex_subject *subject, uint32_t at, uint32_t *code) {
  const comparer *self = (const comparer *)subject;
  assert_true(at <= self->text.size);
  *code = (uint8_t)self->text.bytes[at];
  if (at == self->text.size || !self->is_utf) return at < self->text.size;
  size_t size = pw_utf8_decode(self->text.bytes + at, self->text.size - at, code);
  assert_true(size);
  return (unsigned)size;
}

static unsigned width(pw_regex_subject *subject, uint32_t at) {
  uint32_t code;
  return decode(subject, at, &code);
}

static unsigned width_before(pw_regex_subject *subject, uint32_t at) {
  const uint8_t *end = (const uint8_t *)((comparer *)subject)->text.bytes + at, *start = end - 1;
  while (pw_utf8_is_continuation(*start)) start--;
  return (unsigned)(end - start);
}

static bool is_in(pw_regex_subject *subject, uint32_t at, pw_regex_set *set) {
  uint32_t code;
  assert_true(decode(subject, at, &code));
  return pw_regex_set_has(set, code, subject->library) == PW_REGEX_YES;
}

static bool is_same(pw_regex_subject *subject, uint32_t first, uint32_t second, bool folds) {
  uint32_t a, b;
  assert_true(decode(subject, first, &a));
  assert_true(decode(subject, second, &b));
  return a == b || (folds && (a ^ b) == ' ' && (a | b) >= 'a' && (a | b) <= 'z');
}

/* ---- Comparing ---- */

static void show(const char *label, const char *bytes, size_t size) {
  pw_text shown = {0};
  for (size_t i = 0; i < size; i++) pw_text_escape(&shown, (unsigned char)bytes[i], '"');
  fprintf(stderr, "  %s \"%s\"\n", label, pw_text_string(&shown));
  pw_text_free(&shown);
}

static bool agrees(const comparer *self, const pw_regex *regex, pw_regex_result ours, int count) {
  if ((count > 0) != (ours.verdict == PW_REGEX_MATCH)) return false;
  const size_t *theirs = pcre2_get_ovector_pointer(self->data);
  for (size_t i = 0; count > 0 && i < 2 * (size_t)regex->syntax.group_count; i++)
    if (ours.groups[i] != (i < 2 * (size_t)count ? (uint32_t)theirs[i] : PW_REGEX_UNSET))
      return false;
  return true;
}

static pw_regex_request random_request(comparer *self) {
  pw_random *random = &self->random;
  pw_regex_request request = {.limit = MOST_TRIES, .spares_questions = pw_random_below(random, 2)};
  for (unsigned flag = PW_REGEX_ANCHORED; flag <= PW_REGEX_NOTEMPTY_ATSTART; flag *= 2)
    if (!pw_random_below(random, 12)) request.flags |= flag;
  while (!pw_random_below(random, 4)) request.offset += width(&self->subject, request.offset);
  return request;
}

static int library_match(comparer *self, const pcre2_code *code, pw_regex_request request) {
  return pcre2_match(code, (PCRE2_SPTR)self->text.bytes, self->text.size, request.offset,
                     library_flags(request.flags), self->data, NULL);
}

/* A few patterns in 100,000 meet a fault in one of the library's optimisations. */
static bool agrees_unoptimised(comparer *self, const char *source, const pw_regex *regex,
                               pw_regex_request request, pw_regex_result ours) {
  pcre2_code *code = library_compile(source, strlen(source), regex->syntax.options,
                                     PCRE2_NO_AUTO_POSSESS | PCRE2_NO_START_OPTIMIZE);
  bool is_same = agrees(self, regex, ours, library_match(self, code, request));
  pcre2_code_free(code);
  self->misoptimised += is_same;
  return is_same;
}

static void compare_match(comparer *self, const char *source, pw_regex_options options,
                          const pcre2_code *code) {
  const char *refusal;
  pw_regex *regex = pw_regex_compile(source, strlen(source), options, &refusal);
  pw_text *text = &self->text;
  pw_text_clear(text);
  pw_arena_reset(&self->arena);
  random_pattern_text(&self->random, regex, text);
  self->is_utf = regex->syntax.options.flags & PW_REGEX_UTF;
  self->subject.bytes = pw_random_below(&self->random, 2) ? (const uint8_t *)text->bytes : NULL;
  self->subject.size = (uint32_t)text->size;
  pw_regex_request request = random_request(self);
  pw_regex_result ours = pw_regex_match(&self->matcher, regex, &self->subject, request);
  int count =
      ours.verdict > PW_REGEX_MATCH ? PCRE2_ERROR_MATCHLIMIT : library_match(self, code, request);
  *(count < PCRE2_ERROR_NOMATCH ? &self->doubted : &self->compared) += 1;
  self->matched += count > 0;
  if (count >= PCRE2_ERROR_NOMATCH && !agrees(self, regex, ours, count) &&
      !agrees_unoptimised(self, source, regex, request, ours) && self->differences++ < MOST_SHOWN) {
    const size_t *theirs = pcre2_get_ovector_pointer(self->data);
    fprintf(stderr,
            "/%s/\n  flags %#x, newline %d, offset %u: ours %d (%d-%d), theirs %d (%d-%d)\n",
            source, options.flags | request.flags, options.newline, request.offset, ours.verdict,
            (int)ours.groups[0], (int)ours.groups[1], count, (int)theirs[0], (int)theirs[1]);
    show("on", text->bytes, text->size);
  }
  pw_regex_free(regex);
}

/* Returns what was not understood of a valid pattern, or NULL. Invalid ones are compiled too. */
static const char *compare(comparer *self, const char *source, pw_regex_options options) {
  options.version = library_version();
  const char *refusal;
  pw_regex *regex = pw_regex_compile(source, strlen(source), options, &refusal);
  pcre2_code *code = library_compile(source, strlen(source), options, 0);
  assert_true(!regex || regex->syntax.group_count <= MOST_GROUPS);
  for (size_t i = 0, known = self->differences;
       code && regex && i < TEXTS && self->differences == known; i++)
    compare_match(self, source, options, code);
  self->valid += code != NULL;
  self->refused += code && !regex;
  pw_regex_free(regex);
  pcre2_code_free(code);
  return code ? refusal : NULL;
}

static uint64_t setting(const char *name, uint64_t usual) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : usual;
}

static int open_comparer(void **state) {
  comparer *self = *state = pw_memory_new(1, sizeof *self);
  *self = (comparer){.subject = {.width = width,
                                 .width_before = width_before,
                                 .is_in = is_in,
                                 .is_same = is_same,
                                 .library = &self->library},
                     .library = {list_members},
                     .random = {setting("PATHWISE_SEED", 1)},
                     .data = pcre2_match_data_create(MOST_GROUPS, NULL)};
  return 0;
}

static int close_comparer(void **state) {
  comparer *self = *state;
  pw_regex_matcher_free(&self->matcher);
  pw_text_free(&self->text);
  pw_arena_free(&self->arena);
  pcre2_match_data_free(self->data);
  free(self);
  return 0;
}

static void conclude(const comparer *self) {
  print_message("version %u: %zu valid patterns, %zu not understood; %zu texts compared, %zu of "
                "them matched, %zu more left open; %zu agree only without "
                "its optimisations; %zu patterns differ\n",
                library_version(), self->valid, self->refused, self->compared, self->matched,
                self->doubted, self->misoptimised, self->differences);
  assert_int_equal(self->differences, 0);
  assert_true(self->misoptimised * 10000 < self->compared);
  assert_true(self->refused * 20 < self->valid && self->doubted * 30 < self->compared);
  assert_true(self->matched * 4 > self->compared);
}

TEST(generated_patterns_match_alike) {
  comparer *self = *state;
  pw_text source = {0};
  for (uint64_t count = setting("PATHWISE_REGEX_COUNT", PATTERNS); count; count--) {
    pw_text_clear(&source);
    random_pattern(&self->random, &source);
    compare(self, source.bytes, random_pattern_options(&self->random));
  }
  pw_text_free(&source);
  conclude(self);
}

/* PCRE takes these pairs to share no character, and makes some of the repeats possessive. */
TEST(repeats_before_overlapping_types_match_alike) {
  static const char *const sources[] = {".*\\R",       ".*?\\R",   "(.*?)\\R",
                                        "(?:.+?)\\Ra", "(.+)\\R",  ".*?(\\R)a",
                                        "\\S+\\h",     "\\S*?\\v", "(\\h*?)\\S"};
  comparer *self = *state;
  for (size_t i = 0; i < 20 * PW_COUNT(sources); i++)
    assert_null(compare(self, sources[i % PW_COUNT(sources)], (pw_regex_options){0}));
  conclude(self);
}

/* Each literal is tried with the options of each of Elixir's modifiers. */
TEST(the_patterns_of_libraries_match_alike) {
  static const pw_regex_options options[] = {
      {.flags = 0},
      {.flags = PW_REGEX_UTF | PW_REGEX_UCP},
      {.flags = PW_REGEX_EXTENDED | PW_REGEX_CASELESS},
      {.flags = PW_REGEX_MULTILINE | PW_REGEX_UNGREEDY},
      {.flags = PW_REGEX_DOTALL, .newline = PW_REGEX_NEWLINE_ANYCRLF}};
  if (!getenv("PATHWISE_REGEX_LIBRARIES")) skip();
  scratch files = scratch_open();
  RUN(&files, 0, "elixir", PW_SOURCE_FOLDER "/tests/regex/literals.exs",
      scratch_path(&files, "literals"));
  size_t size;
  const char *literals = scratch_read(&files, "literals", &size);
  for (const char *source = literals; source < literals + size; source += strlen(source) + 1)
    for (size_t i = 0; i < PW_COUNT(options); i++) {
      const char *refusal = compare(*state, source, options[i]);
      if (refusal) show(refusal, source, strlen(source));
    }
  scratch_close(&files);
  conclude(*state);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(generated_patterns_match_alike, open_comparer,
                                      close_comparer),
      cmocka_unit_test_setup_teardown(repeats_before_overlapping_types_match_alike, open_comparer,
                                      close_comparer),
      cmocka_unit_test_setup_teardown(the_patterns_of_libraries_match_alike, open_comparer,
                                      close_comparer)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
