#include "lang/beam/regex/options.h"

#include "lang/beam/bits/size.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

typedef struct named_flag {
  const char *name;
  unsigned flag;
} named_flag;

static const named_flag for_source[] = {{"unicode", PW_REGEX_UTF},
                                        {"ucp", PW_REGEX_UCP},
                                        {"caseless", PW_REGEX_CASELESS},
                                        {"dotall", PW_REGEX_DOTALL},
                                        {"multiline", PW_REGEX_MULTILINE},
                                        {"extended", PW_REGEX_EXTENDED},
                                        {"ungreedy", PW_REGEX_UNGREEDY},
                                        {"firstline", PW_REGEX_FIRSTLINE},
                                        {"dollar_endonly", PW_REGEX_DOLLAR_ENDONLY},
                                        {"no_auto_capture", PW_REGEX_NO_AUTO_CAPTURE},
                                        {"dupnames", PW_REGEX_DUPNAMES},
                                        {"no_start_optimize", PW_REGEX_NO_START_OPTIMIZE},
                                        {"never_utf", PW_BEAM_REGEX_NEVER_UTF},
                                        {0}};
static const named_flag for_running[] = {{"notbol", PW_REGEX_NOTBOL},
                                         {"noteol", PW_REGEX_NOTEOL},
                                         {"notempty", PW_REGEX_NOTEMPTY},
                                         {"notempty_atstart", PW_REGEX_NOTEMPTY_ATSTART},
                                         {0}};
static const named_flag newlines[] = {{"lf", PW_REGEX_NEWLINE_LF},
                                      {"cr", PW_REGEX_NEWLINE_CR},
                                      {"nul", PW_REGEX_NEWLINE_NUL},
                                      {"crlf", PW_REGEX_NEWLINE_CRLF},
                                      {"anycrlf", PW_REGEX_NEWLINE_ANYCRLF},
                                      {"any", PW_REGEX_NEWLINE_ANY},
                                      {0}};
static const named_flag line_breaks[] = {
    {"bsr_anycrlf", PW_REGEX_BSR_ANYCRLF}, {"bsr_unicode", 0}, {0}};

static pw_beam_value concretize_option(pw_beam *beam, pw_beam_value option) {
  const pw_beam_value *pair = pw_beam_argument_tuple(beam, option, 2);
  if (pair && PW_BEAM_IS_ATOM(beam, pair[0], "offset") &&
      pw_beam_is(beam, pair[1], PW_BEAM_KINDS(INTEGER))) {
    pw_beam_value offset = pw_beam_force(beam, pair[1]);
    if (!pw_beam_branch(beam, pw_beam_number_within(beam, offset, 0, INT32_MAX)))
      pw_beam_badarg(beam);
    return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "offset"),
                         pw_beam_small((int64_t)pw_beam_bits_concretize_count(beam, offset)));
  }
  return pw_beam_sample_value(beam, option, "the options of a regular expression");
}

pw_beam_value pw_beam_regex_options_concretize(pw_beam *beam, pw_beam_value list) {
  if (pw_beam_is_ground(list)) return list;
  pw_beam_list_builder copy = {0};
  for (pw_beam_value option; pw_beam_list_next(beam, &list, &option);)
    pw_beam_list_add(beam->heap, &copy, concretize_option(beam, option));
  pw_beam_list_expect_end(beam, list);
  return pw_beam_list_finish(&copy, PW_BEAM_NIL);
}

static const named_flag *find(const pw_beam *beam, const named_flag *table, pw_beam_value name) {
  if (!pw_beam_is_atom(name)) return NULL;
  const char *text = pw_beam_atom_text(beam, name);
  while (table->name && strcmp(table->name, text) != 0) table++;
  return table->name ? table : NULL;
}

static bool is_one_of(const pw_beam *beam, pw_beam_value value, const char *words) {
  return pw_beam_is_atom(value) && pw_beam_words_have(words, pw_beam_atom_text(beam, value));
}

static bool is_count(pw_beam_value value, int64_t least, int64_t most) {
  return pw_beam_is_small(value) && pw_beam_small_number(value) >= least &&
         pw_beam_small_number(value) <= most;
}

/* Whether it is a group's number, or a name of the plain sorts. */
static bool is_group(pw_beam_value group) {
  if (pw_beam_is_boxed(group, PW_BEAM_KIND_BITS)) return !(pw_beam_as_bits(group)->size % 8);
  if (!pw_beam_is_cons(group)) return pw_beam_is_atom(group) || is_count(group, 0, INT16_MAX);
  while (pw_beam_is_cons(group) && is_count(pw_beam_as_cons(group)->head, 1, UINT8_MAX))
    group = pw_beam_as_cons(group)->tail;
  return group == PW_BEAM_NIL;
}

static bool read_capture(pw_beam *beam, const pw_beam_tuple *option, pw_beam_regex_options *self) {
  pw_beam_value rest = self->captured = option->elements[1];
  self->type = option->box.size == 3 ? option->elements[2] : PW_BEAM_ATOM(beam, "index");
  while (pw_beam_is_cons(rest) && is_group(pw_beam_as_cons(rest)->head))
    rest = pw_beam_as_cons(rest)->tail;
  return is_one_of(beam, self->type, "index binary list") &&
         (rest == PW_BEAM_NIL ||
          is_one_of(beam, self->captured, "all all_but_first all_names first none"));
}

/* This and the next are false for an option of another sort. */
static bool read_for_running(pw_beam *beam, pw_beam_value option, pw_beam_regex_options *self) {
  const named_flag *named = find(beam, for_running, option);
  if (named) self->flags |= named->flag;
  if (option == PW_BEAM_ATOM(beam, "global")) return self->is_global = true;
  if (option == PW_BEAM_ATOM(beam, "report_errors")) return self->reports_errors = true;
  bool is_pair = pw_beam_is_tuple_of(option, 2);
  if (!is_pair && !pw_beam_is_tuple_of(option, 3)) return named;
  pw_beam_value key = pw_beam_element(option, 0), value = pw_beam_element(option, 1);
  if (key == PW_BEAM_ATOM(beam, "capture"))
    return read_capture(beam, pw_beam_as_tuple(option), self);
  if (!is_pair || !is_count(value, key != PW_BEAM_ATOM(beam, "offset"), INT32_MAX)) return false;
  uint32_t count = (uint32_t)pw_beam_small_number(value);
  if (key == PW_BEAM_ATOM(beam, "offset"))
    self->offset = count;
  else if (key == PW_BEAM_ATOM(beam, "match_limit"))
    self->limit = count;
  else if (key == PW_BEAM_ATOM(beam, "match_limit_recursion"))
    self->depth_limit = count;
  else
    return false;
  return true;
}

/* What two different settings of one kind come to depends on the release. */
static bool read_for_compiling(pw_beam *beam, pw_beam_value option, pw_beam_regex_options *self) {
  pw_regex_options *pattern = &self->pattern;
  const named_flag *named;
  if (option == PW_BEAM_ATOM(beam, "anchored")) {
    pattern->flags |= PW_REGEX_ANCHORED;
  } else if ((named = find(beam, for_source, option))) {
    pattern->flags |= named->flag;
    self->is_only_for_source = true;
  } else if ((named = find(beam, line_breaks, option))) {
    if (self->sets_line_break && (pattern->flags & PW_REGEX_BSR_ANYCRLF) != named->flag)
      return false;
    pattern->flags |= named->flag;
    self->sets_line_break = true;
  } else if (pw_beam_is_tuple_of(option, 2) &&
             pw_beam_element(option, 0) == PW_BEAM_ATOM(beam, "newline") &&
             (named = find(beam, newlines, pw_beam_element(option, 1)))) {
    if (self->sets_newline && pattern->newline != named->flag) return false;
    pattern->newline = (pw_regex_newline)named->flag;
    self->sets_newline = true;
  } else {
    return false;
  }
  return true;
}

bool pw_beam_regex_options_read(pw_beam *beam, pw_beam_value list, pw_beam_regex_options *options) {
  *options = (pw_beam_regex_options){.compiling = PW_BEAM_NIL,
                                     .limit = PW_BEAM_REGEX_DEFAULT_LIMIT,
                                     .depth_limit = PW_BEAM_REGEX_DEFAULT_LIMIT,
                                     .captured = PW_BEAM_ATOM(beam, "all"),
                                     .type = PW_BEAM_ATOM(beam, "index")};
  for (; pw_beam_is_cons(list); list = pw_beam_as_cons(list)->tail) {
    pw_beam_value option = pw_beam_as_cons(list)->head;
    if (read_for_running(beam, option, options)) continue;
    if (!read_for_compiling(beam, option, options)) return false;
    options->compiling = pw_beam_new_cons(beam->heap, option, options->compiling);
  }
  return list == PW_BEAM_NIL;
}

pw_beam_value pw_beam_regex_options_of_modifiers(pw_beam *beam, pw_beam_value modifiers) {
  static const char letters[] = "uuixfUrsm";
  static const char *const names[] = {"unicode",  "ucp",      "caseless", "extended", "firstline",
                                      "ungreedy", "ungreedy", "dotall",   "multiline"};
  const uint8_t *bytes = pw_beam_bits_bytes(beam->heap, modifiers);
  pw_beam_list_builder list = {0};
  for (int64_t at = 0; at < pw_beam_as_bits(modifiers)->size / 8; at++) {
    if (!memchr(letters, bytes[at], PW_COUNT(names))) return PW_BEAM_NO_VALUE;
    for (size_t i = 0; i < PW_COUNT(names); i++)
      if (letters[i] == (char)bytes[at])
        pw_beam_list_add(beam->heap, &list, pw_beam_literal_atom(beam, names[i]));
    if (bytes[at] == 's')
      pw_beam_list_add(
          beam->heap, &list,
          PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "newline"), PW_BEAM_ATOM(beam, "anycrlf")));
  }
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}
