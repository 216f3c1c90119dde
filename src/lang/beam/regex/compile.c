#include "lang/beam/regex/compile.h"

#include "base/utf8.h"
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32, UNBOUNDED = -1 };

typedef struct reader {
  pw_beam *beam;
  pw_beam_regex *regex;
  const char *at;
  pw_beam_list_builder sets; /* the source of each */
  int32_t set_count;
  unsigned depth;
  bool is_unicode, has_failed;
} reader;

/* The readers below say whether what they read may match the empty text. */
static bool read_alternatives(reader *self);

static bool give_up(reader *self) {
  self->has_failed = true;
  self->at = "";
  return false;
}

static bool accept(reader *self, const char *text) {
  if (strncmp(self->at, text, strlen(text)) != 0) return false;
  self->at += strlen(text);
  return true;
}

static void skip_past(reader *self, const char *text) {
  const char *found = strstr(self->at, text);
  if (found)
    self->at = found + strlen(text);
  else
    give_up(self);
}

static void insert(reader *self, int32_t at, pw_beam_regex_op op, int32_t operand) {
  pw_beam_regex *regex = self->regex;
  if (regex->step_count == PW_BEAM_REGEX_STEPS) give_up(self);
  if (self->has_failed) return;
  for (int32_t i = regex->step_count++; i > at; i--) regex->steps[i] = regex->steps[i - 1];
  regex->steps[at] = (pw_beam_regex_step){op, operand};
}

static int32_t here(const reader *self) { return self->regex->step_count; }

static void emit(reader *self, pw_beam_regex_op op, int32_t operand) {
  insert(self, here(self), op, operand);
}

static pw_beam_value text_between(const reader *self, const char *start, const char *end) {
  return pw_beam_new_bits(self->beam->heap, start, 8 * (uint64_t)(end - start));
}

static void skip_class(reader *self) {
  accept(self, "^");
  accept(self, "]");
  while (!accept(self, "]") && !self->has_failed) {
    if (accept(self, "[:"))
      skip_past(self, ":]");
    else if (accept(self, "\\") ? strchr("QEc", *self->at) != NULL : !*self->at)
      give_up(self);
    else
      self->at++;
  }
}

static void skip_escape(reader *self) {
  unsigned char letter = (unsigned char)*self->at;
  if (accept(self, "x{") || accept(self, "p{") || accept(self, "P{"))
    skip_past(self, "}");
  else if (accept(self, "x"))
    self->at += PW_MIN(strspn(self->at, "0123456789abcdefABCDEF"), 2U);
  else if (letter && isascii(letter) && (!isalnum(letter) || strchr("dDwWsShHvVnrtfea", letter)))
    self->at++;
  else
    give_up(self);
}

/* character: a literal, a dot, a class or an escape */
static void read_character(reader *self) {
  const char *start = self->at++;
  if (*start == '[') skip_class(self);
  if (*start == '\\') skip_escape(self);
  if (strchr("*+?{", *start)) give_up(self);
  while (self->is_unicode && pw_utf8_is_continuation((unsigned char)*self->at)) self->at++;
  if (self->has_failed) return;
  pw_beam_list_add(self->beam->heap, &self->sets, text_between(self, start, self->at));
  emit(self, PW_BEAM_REGEX_BYTE, self->set_count++);
}

/* group: ( [ ?: | ?= | ?! | ?<name> | ?P<name> ] alternatives ) */
static bool read_group(reader *self) {
  if (accept(self, "?:")) return read_alternatives(self);
  int32_t start = here(self);
  bool is_negated = accept(self, "?!");
  if (is_negated || accept(self, "?=")) {
    read_alternatives(self);
    emit(self, PW_BEAM_REGEX_END, 0);
    insert(self, start, is_negated ? PW_BEAM_REGEX_NOT_AHEAD : PW_BEAM_REGEX_AHEAD,
           here(self) - start + 1);
    return true;
  }
  if (self->regex->group_count == PW_BEAM_REGEX_GROUPS) return give_up(self);
  int32_t group = self->regex->group_count++;
  if (accept(self, "?<") || accept(self, "?P<")) {
    const char *name = self->at;
    if (strchr("=!*", *name)) return give_up(self);
    skip_past(self, ">");
    if (!self->has_failed) self->regex->names[group] = text_between(self, name, self->at - 1);
  }
  emit(self, PW_BEAM_REGEX_SAVE, 2 * group);
  bool may_be_empty = read_alternatives(self);
  emit(self, PW_BEAM_REGEX_SAVE, 2 * group + 1);
  return may_be_empty;
}

/* atom: group | anchor | character */
static bool read_atom(reader *self) {
  if (accept(self, "(")) {
    if (++self->depth > DEEPEST) return give_up(self);
    bool may_be_empty = read_group(self);
    self->depth--;
    return accept(self, ")") ? may_be_empty : give_up(self);
  }
  bool is_escaped = self->at[0] == '\\' && self->at[1] && strchr("AzZbB", self->at[1]);
  if (!is_escaped && !strchr("^$", *self->at)) {
    read_character(self);
    return false;
  }
  emit(self, PW_BEAM_REGEX_ANCHOR, self->at[is_escaped]);
  self->at += 1 + is_escaped;
  return true;
}

static long read_count(reader *self) {
  if (!isdigit((unsigned char)*self->at)) return UNBOUNDED;
  char *end = NULL;
  long count = strtol(self->at, &end, 10);
  self->at = end;
  return count;
}

/* quantifier: * | + | ? | {N} | {N,} | {N,M} */
static bool read_quantifier(reader *self, long *least, long *most) {
  *least = *self->at == '+';
  *most = *self->at == '?' ? 1 : UNBOUNDED;
  if (accept(self, "*") || accept(self, "+") || accept(self, "?")) return true;
  if (!accept(self, "{")) return false;
  *least = read_count(self);
  *most = accept(self, ",") ? read_count(self) : *least;
  return (*least != UNBOUNDED && accept(self, "}")) || give_up(self);
}

/* Replaces the steps from `start` on with that many copies of them. */
static void repeat(reader *self, int32_t start, long least, long most, bool is_lazy) {
  int32_t size = here(self) - start;
  pw_beam_regex_step *body = pw_arena_new(self->beam->heap, (size_t)size + 1, sizeof *body);
  memcpy(body, self->regex->steps + start, (size_t)size * sizeof *body);
  self->regex->step_count = start;
  int32_t copies = (int32_t)(most == UNBOUNDED ? least + 1 : most);
  for (int32_t copy = 0; copy < copies; copy++) {
    if (copy >= least)
      emit(self, is_lazy ? PW_BEAM_REGEX_TRY_JUMP : PW_BEAM_REGEX_TRY_NEXT,
           (copies - copy) * (size + 1) + (most == UNBOUNDED));
    for (int32_t i = 0; i < size; i++) emit(self, body[i].op, body[i].operand);
  }
  if (most == UNBOUNDED) emit(self, PW_BEAM_REGEX_JUMP, -size - 1);
}

/* piece: atom [ quantifier [?] ]. PCRE has rules of its own for repeating what may be empty. */
static bool read_piece(reader *self) {
  int32_t start = here(self);
  bool may_be_empty = read_atom(self);
  long least = 0, most = 0;
  if (!read_quantifier(self, &least, &most)) return may_be_empty;
  if ((may_be_empty && most != 1) || PW_MAX(least, most) > PW_BEAM_REGEX_STEPS)
    return give_up(self);
  repeat(self, start, least, most, accept(self, "?"));
  return may_be_empty || !least;
}

/* alternatives: piece... [ "|" alternatives ] */
static bool read_alternatives(reader *self) {
  int32_t start = here(self);
  bool may_be_empty = true;
  while (!strchr("|)", *self->at)) may_be_empty &= read_piece(self);
  if (!accept(self, "|")) return may_be_empty;
  insert(self, start, PW_BEAM_REGEX_TRY_NEXT, here(self) - start + 2);
  int32_t jump = here(self);
  emit(self, PW_BEAM_REGEX_JUMP, 0);
  may_be_empty |= read_alternatives(self);
  if (!self->has_failed) self->regex->steps[jump].operand = here(self) - jump;
  return may_be_empty;
}

const pw_beam_regex *pw_beam_regex_compile(pw_beam *beam, pw_beam_value source,
                                           pw_beam_value options) {
  size_t size = (size_t)pw_beam_as_bits(source)->size / 8, count = 0;
  const char *text =
      pw_arena_copy(beam->heap, (const char *)pw_beam_bits_bytes(beam->heap, source), size);
  if (strlen(text) != size) return NULL;
  pw_beam_regex *regex = pw_arena_new(beam->heap, 1, sizeof *regex);
  regex->group_count = 1;
  reader self = {.beam = beam, .regex = regex, .at = text, .set_count = 1};
  for (pw_beam_value rest = options, option; pw_beam_list_next(beam, &rest, &option);)
    self.is_unicode |= option == PW_BEAM_ATOM(beam, "unicode");
  pw_beam_list_add(beam->heap, &self.sets, pw_beam_new_bits(beam->heap, "\\w", 16));
  regex->may_be_empty = read_alternatives(&self);
  emit(&self, PW_BEAM_REGEX_END, 0);
  if (self.has_failed || *self.at) return NULL;
  pw_beam_value sets = PW_BEAM_ON_HELPER(beam, "pathwise_replay", "regex_sets", source, options,
                                         pw_beam_list_finish(&self.sets, PW_BEAM_NIL));
  if (!pw_beam_is_cons(sets)) return NULL;
  regex->sets = pw_beam_list_elements(beam, sets, &count);
  return regex;
}
