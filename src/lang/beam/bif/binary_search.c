/* binary:match, matches and split. On symbolic bytes, each position tried is one decision. */
#include "base/tunables.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bif/binary.h"
#include "lang/beam/bits/compare.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/list.h"

#include <stdlib.h>
#include <string.h>

/* The first OTP that looks at the pattern even if there is nothing to search. */
enum { CHECKING_RELEASE = 27 };

typedef struct pattern {
  pw_beam_bits bits;
  const uint8_t *bytes; /* NULL if any is symbolic */
  size_t size, rank;
} pattern;

typedef struct search {
  pw_beam *beam;
  pw_beam_bits subject, scope;
  bool global, trims, trims_all, is_scoped;
  bool is_resumed;   /* from a deferred list */
  bool is_literal;   /* every pattern is concrete */
  pattern *patterns; /* the longest first */
  size_t count;
  const uint8_t *bytes; /* of the scope; NULL unless it and all the patterns are concrete */
  bool starts[256];     /* with `bytes`, whether some pattern starts with each */
  size_t at, size;      /* the last match, in bytes from the start of the scope */
} search;

/* ---- Patterns ---- */

/* A compiled pattern is {bm | ac, {Binaries}}, where the real VM has a reference. */
static pw_beam_value pattern_list(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_is(beam, value, PW_BEAM_KINDS(BITS)))
    return pw_beam_new_cons(beam->heap, value, PW_BEAM_NIL);
  value = pw_beam_peek(value);
  if (!pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE)) return value;
  const pw_beam_value *pair = pw_beam_list_expect_pair(beam, value);
  if ((pair[0] != PW_BEAM_ATOM(beam, "bm") && pair[0] != PW_BEAM_ATOM(beam, "ac")) ||
      !pw_beam_is_boxed(pair[1], PW_BEAM_KIND_TUPLE) || pw_beam_as_tuple(pair[1])->box.size != 1)
    pw_beam_badarg(beam);
  return pw_beam_as_tuple(pair[1])->elements[0];
}

static pattern *read_patterns(pw_beam *beam, pw_beam_value list, size_t *count) {
  const pw_beam_value *elements = pw_beam_list_elements(beam, list, count);
  if (!*count) pw_beam_badarg(beam);
  pattern *patterns = pw_beam_allocate(beam->heap, *count * sizeof *patterns);
  for (size_t i = 0; i < *count; i++) {
    patterns[i] = (pattern){.bits = pw_beam_bits_expect_binary(beam, elements[i]), .rank = i};
    if (!pw_beam_bits_has(beam, &patterns[i].bits, 8)) pw_beam_badarg(beam);
  }
  return patterns;
}

static pw_beam_value bif_compile_pattern(pw_beam *beam, const pw_beam_value *arguments) {
  if (pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(TUPLE))) pw_beam_badarg(beam);
  pw_beam_value list = pattern_list(beam, arguments[0]);
  size_t count = 0;
  read_patterns(beam, list, &count);
  return PW_BEAM_TUPLE(beam->heap, count == 1 ? PW_BEAM_ATOM(beam, "bm") : PW_BEAM_ATOM(beam, "ac"),
                       PW_BEAM_TUPLE(beam->heap, list));
}

static int longest_first(const void *left, const void *right) {
  const pattern *a = left, *b = right;
  if (a->size != b->size) return a->size > b->size ? -1 : 1;
  return (a->rank > b->rank) - (a->rank < b->rank);
}

static void prepare(search *self, pw_beam_value value) {
  pw_beam *beam = self->beam;
  bool is_from_start = self->scope.offset == self->subject.offset;
  if (beam->release < CHECKING_RELEASE && is_from_start && !pw_beam_bits_has(beam, &self->scope, 8))
    return;
  self->patterns = read_patterns(beam, pattern_list(beam, value), &self->count);
  self->is_literal = true;
  for (pattern *one = self->patterns; one < self->patterns + self->count; one++) {
    one->size = pw_beam_bits_concretize_size(beam, &one->bits) / 8;
    one->bytes = pw_beam_bits_concrete_bytes(beam, &one->bits);
    if (one->bytes)
      self->starts[one->bytes[0]] = true;
    else
      self->is_literal = false;
  }
  if (self->is_literal) self->bytes = pw_beam_bits_concrete_bytes(beam, &self->scope);
  qsort(self->patterns, self->count, sizeof *self->patterns, longest_first);
}

/* ---- Finding ---- */

static size_t concrete_match(const search *self, size_t left) {
  const uint8_t *here = self->bytes + self->at;
  if (!self->starts[*here]) return 0;
  for (const pattern *one = self->patterns; one < self->patterns + self->count; one++)
    if (one->size <= left && *one->bytes == *here && !memcmp(one->bytes, here, one->size))
      return one->size;
  return 0;
}

static bool find_concrete(search *self) {
  size_t start = self->at, end = (size_t)self->scope.size / 8;
  if (self->count == 1) {
    const pattern *only = self->patterns;
    const uint8_t *found = memmem(self->bytes + start, end - start, only->bytes, only->size);
    self->at = found ? (size_t)(found - self->bytes) : end;
    self->size = found ? only->size : 0;
  } else {
    while (self->at < end && !(self->size = concrete_match(self, end - self->at))) self->at++;
  }
  if (!self->is_resumed) pw_beam_charge(self->beam, 1 + (self->at - start) / 8);
  return self->size;
}

/* The length of the longest pattern that `rest` starts with, or 0. Those of one length are one
 * question, so that all the ways of not matching are one path. */
static size_t symbolic_match(const search *self, pw_beam_decision decision,
                             const pw_beam_bits *rest) {
  pw_beam *beam = self->beam;
  for (const pattern *one = self->patterns, *end = one + self->count; one < end;) {
    size_t size = one->size;
    pw_term fits = rest->store->is_input
                       ? pw_beam_bits_at_least(beam, rest, one->bits.size)
                       : pw_term_bool(pw_beam_bits_has_within(decision, rest, one->bits.size));
    pw_term any = PW_FALSE;
    for (; one < end && one->size == size; one++)
      if (fits != PW_FALSE)
        any = pw_term_binary(beam->terms, PW_OP_OR, any,
                             pw_beam_bits_agree(beam, rest, &one->bits, 8 * size));
    if (pw_beam_decision_branch(decision, pw_term_binary(beam->terms, PW_OP_AND, fits, any)))
      return size;
  }
  return 0;
}

/* Earlier decisions have fixed the size of a text that was computed, such as a decoded one. A match
 * at each distance, with each size, counts as new code, so that each short text is searched
 * through. */
static uint32_t site_at(const search *self, size_t start) {
  uint64_t size = (uint64_t)self->scope.size / 8, most = PW_TUNED(beam_searched_sizes);
  if (self->scope.store->is_input || self->scope.extra || size > most) return 0;
  return (uint32_t)(size * most + self->at - start);
}

/* Moves on to the next match that does not overlap the last. */
static bool find(search *self) {
  self->at += self->size;
  self->size = 0;
  if (!self->count) return false;
  if (self->bytes) return find_concrete(self);
  for (size_t start = self->at;; self->at++) {
    pw_beam_decision decision = pw_beam_decision_open(self->beam);
    pw_beam_bits rest = pw_beam_bits_after(&self->scope, 8 * self->at);
    pw_beam_charge(self->beam, 1);
    if (!pw_beam_bits_has(self->beam, &rest, self->patterns[self->count - 1].bits.size))
      return false;
    self->beam->inner_site = site_at(self, start);
    self->size = symbolic_match(self, decision, &rest);
    self->beam->inner_site = 0;
    if (self->size) return true;
  }
}

/* Where the match starts, in bytes from the start of the subject. */
static uint64_t match_start(const search *self) {
  return (self->scope.offset - self->subject.offset) / 8 + self->at;
}

/* ---- The built-ins ---- */

static void read_option(search *self, pw_beam_value option, bool splits) {
  pw_beam *beam = self->beam;
  if (splits && pw_beam_compare_exact(beam, option, PW_BEAM_ATOM(beam, "global"))) {
    self->global = true;
  } else if (splits && pw_beam_compare_exact(beam, option, PW_BEAM_ATOM(beam, "trim"))) {
    self->trims = true;
  } else if (splits && pw_beam_compare_exact(beam, option, PW_BEAM_ATOM(beam, "trim_all"))) {
    self->trims_all = true;
  } else {
    const pw_beam_value *pair = pw_beam_list_expect_pair(beam, option);
    if (!pw_beam_compare_exact(beam, pair[0], PW_BEAM_ATOM(beam, "scope"))) pw_beam_badarg(beam);
    pair = pw_beam_list_expect_pair(beam, pair[1]);
    self->scope = pw_beam_binary_part(beam, &self->subject, pair[0], pair[1]);
    self->is_scoped = true;
  }
}

static search open_search(pw_beam *beam, const pw_beam_value *arguments, bool splits) {
  search self = {.beam = beam, .subject = pw_beam_bits_expect_binary(beam, arguments[0])};
  self.scope = self.subject;
  pw_beam_value options = arguments[2], option = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &options, &option)) read_option(&self, option, splits);
  pw_beam_list_expect_end(beam, options);
  prepare(&self, arguments[1]);
  return self;
}

static pw_beam_value match_pair(const search *self) {
  return PW_BEAM_TUPLE(self->beam->heap, pw_beam_small((int64_t)match_start(self)),
                       pw_beam_small((int64_t)self->size));
}

static pw_beam_value bif_match(pw_beam *beam, const pw_beam_value *arguments) {
  search self = open_search(beam, arguments, false);
  return find(&self) ? match_pair(&self) : PW_BEAM_ATOM(beam, "nomatch");
}

static pw_beam_value bif_matches(pw_beam *beam, const pw_beam_value *arguments) {
  search self = open_search(beam, arguments, false);
  pw_beam_list_builder found = {0};
  while (find(&self)) pw_beam_list_add(beam->heap, &found, match_pair(&self));
  return pw_beam_list_finish(&found, PW_BEAM_NIL);
}

/* `kept` is left as the list up to the last piece that is not empty, which is what `trim` returns.
 */
static void add_piece(const search *self, pw_beam_list_builder *pieces, pw_beam_list_builder *kept,
                      pw_beam_bits piece) {
  bool is_kept = !(self->trims || self->trims_all) || pw_beam_bits_has(self->beam, &piece, 8);
  if (is_kept || !self->trims_all)
    pw_beam_list_add(self->beam->heap, pieces, pw_beam_bits_value(self->beam, piece));
  if (is_kept) *kept = *pieces;
}

static pw_beam_lazy_resume resume_split;

/* An input of n bytes can be split in 2^n ways, of which a parser rejects most at an early piece.
 * So the pieces after the first are found only when the program asks for them. */
static pw_beam_value defer_rest(const search *self, pw_beam_bits rest) {
  search *saved = pw_beam_allocate(self->beam->heap, sizeof *saved);
  *saved = *self;
  return pw_beam_lazy_defer(self->beam, self->trims_all ? PW_BEAM_KINDS_LIST : PW_BEAM_KINDS(CONS),
                            resume_split, pw_beam_bits_value(self->beam, rest), saved);
}

static pw_beam_value split(search *self) {
  bool defers = self->beam->path->wants.uses_models && PW_TUNED(beam_lazy_split) && self->global &&
                self->is_literal && !self->bytes && !self->is_scoped &&
                (self->trims_all || !self->trims);
  pw_beam_list_builder pieces = {0}, kept = {0};
  uint64_t from = 0;
  while ((self->global || !from) && find(self)) {
    uint64_t start = 8 * match_start(self);
    add_piece(self, &pieces, &kept, pw_beam_bits_slice(&self->subject, from, start - from));
    from = start + 8 * self->size;
    if (defers && kept.last)
      return pw_beam_list_finish(&kept, defer_rest(self, pw_beam_bits_after(&self->subject, from)));
  }
  add_piece(self, &pieces, &kept, pw_beam_bits_after(&self->subject, from));
  return pw_beam_list_finish(&kept, PW_BEAM_NIL);
}

static pw_beam_value resume_split(pw_beam *beam, pw_beam_value bits, const void *data) {
  search self = *(const search *)data;
  self.subject = self.scope = pw_beam_bits_normalize(*pw_beam_as_bits(bits));
  self.bytes = pw_beam_bits_concrete_bytes(beam, &self.scope);
  self.at = self.size = 0;
  self.is_resumed = true;
  return split(&self);
}

static pw_beam_value bif_split(pw_beam *beam, const pw_beam_value *arguments) {
  search self = open_search(beam, arguments, true);
  return split(&self);
}

static pw_beam_value bif_plain_match(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_match(beam, (const pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL});
}

static pw_beam_value bif_plain_matches(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_matches(beam, (const pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL});
}

static pw_beam_value bif_plain_split(pw_beam *beam, const pw_beam_value *arguments) {
  return bif_split(beam, (const pw_beam_value[]){arguments[0], arguments[1], PW_BEAM_NIL});
}

const pw_beam_bif pw_beam_bifs_binary_search[] = {
    {"binary", "compile_pattern", 1, bif_compile_pattern},
    {"binary", "match", 2, bif_plain_match},
    {"binary", "match", 3, bif_match},
    {"binary", "matches", 2, bif_plain_matches},
    {"binary", "matches", 3, bif_matches},
    {"binary", "split", 2, bif_plain_split},
    {"binary", "split", 3, bif_split},
    {0},
};
