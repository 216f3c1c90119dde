#include "regex/regex.h"

#include "regex/follow.h"
#include "regex/set/classes.h"
#include "regex/syntax/parse.h"
#include "regex/syntax/resolve.h"

#include <string.h>

static void add_standard(pw_regex *regex, pw_regex_standard name, const char *source,
                         pw_regex_bounds bounds) {
  regex->standard[name] =
      pw_regex_set_new(&regex->arena, bounds, source, strlen(source), regex->syntax.options.flags);
}

static void add_standard_sets(pw_regex *regex) {
  pw_arena *arena = &regex->arena;
  pw_regex_options options = regex->syntax.options;
  const pw_regex_ranges exact[PW_REGEX_STANDARDS] = {
      [PW_REGEX_STANDARD_CR] = pw_regex_ranges_between(arena, '\r', '\r'),
      [PW_REGEX_STANDARD_LF] = pw_regex_ranges_between(arena, '\n', '\n'),
      [PW_REGEX_STANDARD_NEWLINE] =
          pw_regex_class_of_newlines(arena, options.newline, options.flags),
      [PW_REGEX_STANDARD_ASCII] = pw_regex_ranges_between(arena, 0, 0x7f)};
  for (pw_regex_standard name = 0; name < PW_REGEX_STANDARDS; name++) {
    pw_regex_bounds bounds = {exact[name], exact[name]};
    bool is_word = name == PW_REGEX_STANDARD_WORD;
    if (is_word) pw_regex_class_named(arena, "w", options.flags, &bounds);
    add_standard(regex, name, is_word ? "\\w" : "", bounds);
  }
}

pw_regex *pw_regex_compile(const char *source, size_t size, pw_regex_options options,
                           const char **refusal) {
  pw_regex *regex = pw_memory_new(1, sizeof *regex);
  *refusal = pw_regex_parse(&regex->arena, size ? source : "", size, options, &regex->syntax);
  if (!*refusal) *refusal = pw_regex_resolve(&regex->arena, &regex->syntax);
  if (!*refusal) *refusal = pw_regex_program_compile(&regex->syntax, &regex->program);
  if (!*refusal) *refusal = pw_regex_follow_possessify(&regex->syntax, &regex->program);
  if (*refusal) {
    pw_regex_free(regex);
    return NULL;
  }
  regex->start = pw_regex_start_of(&regex->syntax);
  add_standard_sets(regex);
  return regex;
}

void pw_regex_free(pw_regex *regex) {
  if (!regex) return;
  PW_RELEASE(regex->program.code);
  pw_arena_free(&regex->arena);
  free(regex);
}
