#include "lang/beam/regex/match.h"

#include "base/tunables.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/regex/compile.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"

enum { LAST_ASCII = 127, UNSET = -1 };

/* The positions saved so far, the latest first. */
typedef struct mark {
  int32_t slot;
  int64_t position;
  const struct mark *earlier;
} mark;

typedef struct thread {
  int32_t step;
  int64_t position;
  const mark *marks;
  struct thread *otherwise;
} thread;

typedef struct matcher {
  pw_beam *beam;
  const pw_beam_regex *regex;
  pw_beam_bits subject;
  pw_beam_decision decision;
  int64_t reach; /* the furthest position asked about */

  /* The options. */
  pw_beam_list_builder compiling;
  pw_beam_value captured, type;
  int64_t offset;
  bool is_global, is_multiline, is_unicode;
} matcher;

/* ---- Matching ---- */

static bool has_byte(matcher *self, int64_t position) {
  if (position > self->reach) self->decision = pw_beam_decision_open(self->beam);
  self->reach = PW_MAX(self->reach, position);
  return position >= 0 &&
         pw_beam_bits_has_within(self->decision, &self->subject, 8 * (position + 1));
}

static bool is_among(matcher *self, int64_t position, const uint8_t *members, size_t count) {
  if (!has_byte(self, position)) return false;
  pw_beam *beam = self->beam;
  pw_beam_value byte = pw_beam_bits_byte(beam, &self->subject, (uint64_t)position);
  pw_term holds = PW_FALSE;
  for (size_t first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && members[last + 1] == members[last] + 1) last++;
    holds = pw_term_binary(beam->terms, PW_OP_OR, holds,
                           pw_beam_number_within(beam, byte, members[first], members[last]));
  }
  return pw_beam_decision_branch(self->decision, holds);
}

static bool is_in_set(matcher *self, int64_t position, int32_t number) {
  pw_beam_value set = self->regex->sets[number];
  return is_among(self, position, pw_beam_bits_bytes(self->beam->heap, set),
                  (size_t)pw_beam_as_bits(set)->size / 8);
}

static bool is_newline(matcher *self, int64_t position) {
  return is_among(self, position, (const uint8_t *)"\n", 1);
}

static bool is_anchored(matcher *self, int64_t at, int32_t anchor) {
  switch (anchor) {
  case '^': return !at || (self->is_multiline && is_newline(self, at - 1) && has_byte(self, at));
  case 'A': return !at;
  case 'z': return !has_byte(self, at);
  case '$':
  case 'Z':
    if (!has_byte(self, at)) return true;
    return is_newline(self, at) &&
           ((anchor == '$' && self->is_multiline) || !has_byte(self, at + 1));
  default: {
    bool follows_word = is_in_set(self, at - 1, PW_BEAM_REGEX_WORD_SET);
    return (follows_word != is_in_set(self, at, PW_BEAM_REGEX_WORD_SET)) == (anchor == 'b');
  }
  }
}

static void save(matcher *self, thread *now, int32_t slot) {
  mark *latest = pw_beam_allocate(self->beam->heap, sizeof *latest);
  *latest = (mark){slot, now->position, now->marks};
  now->marks = latest;
}

static void postpone(matcher *self, thread *now, int32_t step) {
  thread *other = pw_beam_allocate(self->beam->heap, sizeof *other);
  *other = (thread){step, now->position, now->marks, now->otherwise};
  now->otherwise = other;
}

/* Runs to an END, and leaves the thread there. False if it cannot be reached. */
static bool advance(matcher *self, thread *now) {
  for (;;) {
    pw_beam_charge(self->beam, 1);
    int32_t at = now->step++;
    pw_beam_regex_step step = self->regex->steps[at];
    self->beam->iteration = (uint32_t)at + 1;
    bool holds = true;
    switch (step.op) {
    case PW_BEAM_REGEX_END: return true;
    case PW_BEAM_REGEX_BYTE: holds = is_in_set(self, now->position++, step.operand); break;
    case PW_BEAM_REGEX_ANCHOR: holds = is_anchored(self, now->position, step.operand); break;
    case PW_BEAM_REGEX_SAVE: save(self, now, step.operand); break;
    case PW_BEAM_REGEX_TRY_NEXT: postpone(self, now, at + step.operand); break;
    case PW_BEAM_REGEX_TRY_JUMP: postpone(self, now, at + 1); __attribute__((fallthrough));
    case PW_BEAM_REGEX_JUMP: now->step = at + step.operand; break;
    default: {
      thread ahead = {at + 1, now->position, now->marks, NULL};
      holds = advance(self, &ahead) == (step.op == PW_BEAM_REGEX_AHEAD);
      if (step.op == PW_BEAM_REGEX_AHEAD) now->marks = ahead.marks;
      now->step = at + step.operand;
    }
    }
    if (holds) continue;
    if (!now->otherwise) return false;
    *now = *now->otherwise;
  }
}

/* The marks of the first match from a position on, the first of them its end; or NULL. */
static const mark *find(matcher *self, int64_t from) {
  const pw_beam_regex *regex = self->regex;
  pw_beam_regex_step first = regex->steps[0];
  bool starts_once = first.op == PW_BEAM_REGEX_ANCHOR &&
                     (first.operand == 'A' || (first.operand == '^' && !self->is_multiline));
  for (;; from++) {
    thread now = {.position = from};
    save(self, &now, 0);
    bool is_found = advance(self, &now);
    self->beam->iteration = 0;
    if (is_found) save(self, &now, 1);
    if (is_found) return now.marks;
    if (starts_once || !has_byte(self, from)) return NULL;
  }
}

/* ---- The result ---- */

static int64_t position_of(const mark *marks, int64_t slot) {
  while (marks && marks->slot != slot) marks = marks->earlier;
  return marks ? marks->position : UNSET;
}

static pw_beam_value capture(matcher *self, const mark *marks, int64_t group) {
  pw_beam *beam = self->beam;
  int64_t start = position_of(marks, 2 * group), size = position_of(marks, 2 * group + 1) - start;
  if (self->type == PW_BEAM_ATOM(beam, "index"))
    return PW_BEAM_TUPLE(beam->heap, pw_beam_small(start), pw_beam_small(size));
  pw_beam_bits part =
      pw_beam_bits_slice(&self->subject, 8 * (uint64_t)PW_MAX(start, 0), 8 * (uint64_t)size);
  return self->type == PW_BEAM_ATOM(beam, "list") ? pw_beam_bits_list(beam, part, PW_BEAM_NIL)
                                                  : pw_beam_bits_value(beam, part);
}

/* A group's number, which is past the last if there is no such name; UNSET for what is neither. */
static int64_t group_of(const matcher *self, pw_beam_value name) {
  if (pw_beam_is_small(name)) return PW_MAX(pw_beam_small_number(name), UNSET);
  if (pw_beam_kind_of(name) != PW_BEAM_KIND_BITS) return UNSET;
  int32_t group = 1;
  for (const pw_beam_value *names = self->regex->names; group < self->regex->group_count; group++)
    if (names[group] && !pw_beam_bits_order(names[group], name)) break;
  return group;
}

static pw_beam_value captures(matcher *self, const mark *marks) {
  pw_beam *beam = self->beam;
  pw_beam_list_builder list = {0};
  for (pw_beam_value rest = self->captured, name; pw_beam_list_next(beam, &rest, &name);)
    pw_beam_list_add(beam->heap, &list, capture(self, marks, group_of(self, name)));
  int64_t last = self->captured == PW_BEAM_ATOM(beam, "first") ? 0 : self->regex->group_count - 1;
  while (position_of(marks, 2 * last) == UNSET) last--;
  for (int64_t group = self->captured == PW_BEAM_ATOM(beam, "all_but_first");
       pw_beam_is_atom(self->captured) && group <= last; group++)
    pw_beam_list_add(beam->heap, &list, capture(self, marks, group));
  return pw_beam_list_finish(&list, PW_BEAM_NIL);
}

static pw_beam_value conclude(matcher *self) {
  pw_beam *beam = self->beam;
  const mark *marks = find(self, self->offset);
  if (!marks) return PW_BEAM_ATOM(beam, "nomatch");
  if (self->captured == PW_BEAM_ATOM(beam, "none")) return PW_BEAM_ATOM(beam, "match");
  if (!self->is_global)
    return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "match"), captures(self, marks));
  pw_beam_list_builder all = {0};
  for (; marks; marks = find(self, marks->position))
    pw_beam_list_add(beam->heap, &all, captures(self, marks));
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "match"),
                       pw_beam_list_finish(&all, PW_BEAM_NIL));
}

/* ---- Which calls are taken ---- */

static bool is_one_of(const matcher *self, pw_beam_value value, const char *words) {
  return pw_beam_is_atom(value) && pw_beam_words_have(words, pw_beam_atom_text(self->beam, value));
}

static bool read_option(matcher *self, pw_beam_value option) {
  self->is_global |= is_one_of(self, option, "global");
  self->is_multiline |= is_one_of(self, option, "multiline");
  self->is_unicode |= is_one_of(self, option, "unicode");
  if (is_one_of(self, option, "caseless dotall multiline unicode ucp")) {
    pw_beam_list_add(self->beam->heap, &self->compiling, option);
    return true;
  }
  const pw_beam_value *triple = pw_beam_argument_tuple(self->beam, option, 3);
  const pw_beam_value *parts = triple ? triple : pw_beam_argument_tuple(self->beam, option, 2);
  if (!parts) return is_one_of(self, option, "global");
  if (!triple && is_one_of(self, parts[0], "offset") && pw_beam_is_small(parts[1])) {
    self->offset = pw_beam_small_number(parts[1]);
    return self->offset >= 0 && self->offset <= INT32_MAX;
  }
  /* Which of two such options counts depends on the others. */
  if (self->captured || !is_one_of(self, parts[0], "capture")) return false;
  self->captured = parts[1];
  if (triple) self->type = parts[2];
  return is_one_of(self, self->type, "index binary list");
}

static bool names_groups(matcher *self) {
  if (!pw_beam_is_cons(self->captured))
    return is_one_of(self, self->captured, "all all_but_first first none");
  pw_beam_value rest = self->captured, name;
  while (pw_beam_list_next(self->beam, &rest, &name))
    if (group_of(self, name) == UNSET || group_of(self, name) > INT16_MAX) return false;
  return rest == PW_BEAM_NIL;
}

static bool is_ascii(matcher *self) {
  pw_beam *beam = self->beam;
  for (int64_t at = 0; has_byte(self, at); at++) {
    pw_beam_value byte = pw_beam_bits_byte(beam, &self->subject, (uint64_t)at);
    if (!pw_beam_decision_branch(self->decision, pw_beam_number_within(beam, byte, 0, LAST_ASCII)))
      return false;
  }
  return true;
}

/* A binary, or PW_BEAM_NO_VALUE for what only the real VM can judge. */
static pw_beam_value as_binary(matcher *self, pw_beam_value text) {
  pw_beam *beam = self->beam;
  if (!self->is_unicode && pw_beam_is(beam, text, PW_BEAM_KINDS_LIST)) {
    pw_beam_mfa flatten = {PW_BEAM_ATOM(beam, "erlang"), PW_BEAM_ATOM(beam, "iolist_to_binary"), 1};
    return pw_beam_call(beam, pw_beam_fun_new_external(beam->heap, flatten), &text, 1);
  }
  return pw_beam_is_binary(beam, text) ? pw_beam_force(beam, text) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_regex_run(pw_beam *beam, pw_beam_value subject, pw_beam_value source,
                                pw_beam_value options) {
  if (!beam->path->wants.uses_models || !PW_TUNED(beam_regex_model) || pw_beam_is_ground(subject) ||
      !pw_beam_is_ground(source) || !pw_beam_is_ground(options))
    return PW_BEAM_NO_VALUE;
  matcher self = {.beam = beam, .type = PW_BEAM_ATOM(beam, "index"), .reach = -1};
  for (pw_beam_value option; pw_beam_list_next(beam, &options, &option);)
    if (!read_option(&self, option)) return PW_BEAM_NO_VALUE;
  if (!self.captured) self.captured = PW_BEAM_ATOM(beam, "all");
  source = options == PW_BEAM_NIL ? as_binary(&self, source) : PW_BEAM_NO_VALUE;
  if (source)
    self.regex =
        pw_beam_regex_compile(beam, source, pw_beam_list_finish(&self.compiling, PW_BEAM_NIL));
  if (!self.regex || !names_groups(&self) || (self.is_global && self.regex->may_be_empty))
    return PW_BEAM_NO_VALUE;
  subject = as_binary(&self, subject);
  if (!subject) return PW_BEAM_NO_VALUE;
  self.subject = pw_beam_bits_expect(beam, subject);
  self.decision = pw_beam_decision_open(beam);
  if ((self.is_unicode && !is_ascii(&self)) || (self.offset && !has_byte(&self, self.offset - 1)))
    return PW_BEAM_NO_VALUE;
  return conclude(&self);
}
