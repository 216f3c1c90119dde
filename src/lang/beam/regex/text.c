#include "lang/beam/regex/text.h"

#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/interpreter/coverage.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/vm.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/regex/state.h"

/* The steps that the VM counts as one reduction, which is 16 cells. */
enum { CELLS_PER_REDUCTION = 16, PCRE_STEPS = 10, PCRE2_STEPS = 16 };
enum { LAST_ASCII = 127, CASE_DISTANCE = 'a' - 'A' };

/* The sorts of question at one place of a pattern. */
typedef enum question { ON_SIZE = 1, ON_WIDTH, ON_SET, ON_SAMENESS } question;

/* Whether a character of several bytes is among some ranges. */
typedef struct membership {
  uint64_t hash; /* of the ranges */
  bool holds;
  struct membership *next;
} membership;

typedef struct pw_beam_regex_character {
  pw_beam_value code; /* PW_BEAM_NO_VALUE if it has not been read, or if none starts here */
  unsigned width;
  pw_regex_bitmap possible; /* for one byte */
  membership *memberships;  /* for several */
} character;

static pw_beam *beam_of(const pw_beam_regex_text *self) { return self->library.beam; }

/* Each part of each pattern counts as different code. */
static void enter(const pw_beam_regex_text *self, question kind) {
  beam_of(self)->inner_site =
      (uint32_t)pw_hash_mix(pw_hash_mix(self->regex->hash, self->subject.place), kind) | 1;
}

static void leave(const pw_beam_regex_text *self) { beam_of(self)->inner_site = 0; }

static bool ask(const pw_beam_regex_text *self, question kind, pw_term condition) {
  enter(self, kind);
  bool holds = pw_beam_decision_branch(self->decision, condition);
  leave(self);
  return holds;
}

/* ---- Reading characters ---- */

static bool has_bytes(pw_beam_regex_text *self, uint32_t count) {
  enter(self, ON_SIZE);
  bool has = pw_beam_bits_has_within(self->decision, &self->bits, 8 * (int64_t)count);
  leave(self);
  return has;
}

static character *slot_at(pw_beam_regex_text *self, uint32_t at) {
  if (at >= self->capacity) {
    uint32_t capacity = 2 * at + 2 * PW_UTF8_LONGEST;
    pw_beam_reserve(beam_of(self), capacity * sizeof(character));
    character *larger = pw_arena_new(beam_of(self)->heap, capacity, sizeof *larger);
    if (self->capacity) memcpy(larger, self->characters, self->capacity * sizeof *larger);
    self->characters = larger, self->capacity = capacity;
  }
  return &self->characters[at];
}

static void store(pw_beam_regex_text *self, uint32_t at, pw_beam_value code, unsigned width) {
  uint64_t high = self->is_utf ? 0 : UINT64_MAX;
  *slot_at(self, at) =
      (character){.code = code, .width = width, .possible = {{UINT64_MAX, UINT64_MAX, high, high}}};
}

/* False at the end, or where the text is invalid. */
static bool decode_next(pw_beam_regex_text *self) {
  if (self->is_invalid || !has_bytes(self, self->decoded + 1)) return false;
  pw_beam_bits rest = pw_beam_bits_after(&self->bits, 8 * (uint64_t)self->decoded);
  unsigned size = 0;
  enter(self, ON_WIDTH);
  pw_beam_decision_continue(self->decision);
  pw_beam_value code =
      pw_beam_segment_read_character(beam_of(self), &rest, PW_BEAM_FORMAT_UTF8, &size);
  pw_beam_decision_close(self->decision);
  leave(self);
  self->is_invalid = !code;
  if (!code) return false;
  store(self, self->decoded, code, size / 8);
  self->decoded += size / 8;
  return true;
}

static unsigned width(pw_regex_subject *subject, uint32_t at) {
  pw_beam_regex_text *self = (pw_beam_regex_text *)subject;
  if (at > self->reach) {
    if (self->rounds != subject->rounds) self->decision = pw_beam_decision_open(beam_of(self));
    self->reach = at, self->rounds = subject->rounds;
  }
  if (at < self->capacity && self->characters[at].code) return self->characters[at].width;
  if (self->is_utf) return decode_next(self) ? self->characters[at].width : 0;
  if (!has_bytes(self, at + 1)) return 0;
  store(self, at, pw_beam_bits_byte(beam_of(self), &self->bits, at), 1);
  return 1;
}

static unsigned width_before(pw_regex_subject *subject, uint32_t at) {
  const pw_beam_regex_text *self = (const pw_beam_regex_text *)subject;
  uint32_t start = at - 1;
  while (start >= self->capacity || !self->characters[start].code) start--;
  return at - start;
}

/* ---- Testing characters ---- */

static pw_term is_within_any(pw_beam *beam, pw_beam_value code, const pw_regex_range *ranges,
                             size_t count) {
  if (count <= 1)
    return count ? pw_beam_number_within(beam, code, ranges->first, ranges->last) : PW_FALSE;
  pw_term low = is_within_any(beam, code, ranges, count / 2);
  return pw_term_binary(beam->terms, PW_OP_OR, low,
                        is_within_any(beam, code, ranges + count / 2, count - count / 2));
}

/* The condition that a byte, which is at most `last`, is among the members. It names the members or
 * the others, whichever have fewer runs. */
static pw_term is_among(pw_beam *beam, pw_beam_value byte, const pw_regex_bitmap *members,
                        uint32_t last) {
  bool is_negated = pw_regex_bitmap_has(members, 0) && pw_regex_bitmap_has(members, last);
  pw_regex_range runs[(UINT8_MAX + 1) / 2];
  size_t count = 0;
  for (uint32_t code = 0; code <= last; code++) {
    if (pw_regex_bitmap_has(members, code) == is_negated) continue;
    if (!count || runs[count - 1].last + 1 != code) runs[count++].first = code;
    runs[count - 1].last = code;
  }
  pw_term holds = is_within_any(beam, byte, runs, count);
  return is_negated ? pw_term_not(beam->terms, holds) : holds;
}

static bool is_byte_in(pw_beam_regex_text *self, character *byte, pw_regex_set *set) {
  uint64_t *possible = byte->possible.words, inside = 0, outside = 0;
  bool may_be_high = possible[2] || possible[3];
  for (unsigned band = 0; band <= may_be_high; band++)
    pw_regex_set_band(set, band, self->subject.library);
  const uint64_t *members = set->members.words;
  for (size_t i = 0; i < PW_COUNT(byte->possible.words); i++)
    inside |= possible[i] & members[i], outside |= possible[i] & ~members[i];
  if (!inside || !outside) return inside;
  bool holds =
      ask(self, ON_SET,
          is_among(beam_of(self), byte->code, &set->members, may_be_high ? UINT8_MAX : LAST_ASCII));
  for (size_t i = 0; i < PW_COUNT(byte->possible.words); i++)
    possible[i] &= holds ? members[i] : ~members[i];
  return holds;
}

static bool is_wide_character_in(pw_beam_regex_text *self, character *wide, pw_regex_set *set) {
  pw_beam *beam = beam_of(self);
  const pw_regex_ranges *members = pw_regex_set_band(set, wide->width - 1, self->subject.library);
  if (!members->count) return false;
  uint64_t hash = pw_hash_bytes(members->items, members->count * sizeof *members->items);
  for (const membership *known = wide->memberships; known; known = known->next)
    if (known->hash == hash) return known->holds;
  bool holds = ask(self, ON_SET, is_within_any(beam, wide->code, members->items, members->count));
  membership found = {hash, holds, wide->memberships};
  wide->memberships = pw_arena_copy(beam->heap, &found, sizeof found);
  return holds;
}

static bool is_in(pw_regex_subject *subject, uint32_t at, pw_regex_set *set) {
  pw_beam_regex_text *self = (pw_beam_regex_text *)subject;
  character *tested = &self->characters[at];
  if (self->is_invalid) return false;
  if (pw_beam_is_small(tested->code))
    return pw_regex_set_has(set, (uint32_t)pw_beam_small_number(tested->code), subject->library) ==
           PW_REGEX_YES;
  return tested->width == 1 ? is_byte_in(self, tested, set)
                            : is_wide_character_in(self, tested, set);
}

static pw_term is_capital_of(pw_beam *beam, pw_beam_value capital, pw_beam_value small) {
  pw_term is_letter = pw_beam_number_within(beam, capital, 'A', 'Z');
  pw_beam_value lowered = pw_beam_number_add(beam, capital, pw_beam_small(CASE_DISTANCE));
  return pw_term_binary(beam->terms, PW_OP_AND, is_letter,
                        pw_beam_number_equal(beam, lowered, small));
}

static bool is_same(pw_regex_subject *subject, uint32_t first, uint32_t second, bool folds) {
  pw_beam_regex_text *self = (pw_beam_regex_text *)subject;
  pw_beam *beam = beam_of(self);
  if (self->is_invalid || width(subject, first) != width(subject, second)) return false;
  pw_beam_value codes[] = {self->characters[first].code, self->characters[second].code};
  pw_term same = pw_beam_number_equal(beam, codes[0], codes[1]);
  for (size_t i = 0; folds && i < 2; i++)
    same = pw_term_binary(beam->terms, PW_OP_OR, same, is_capital_of(beam, codes[i], codes[!i]));
  return ask(self, ON_SAMENESS, same);
}

/* ---- The whole text ---- */

static void charge(pw_regex_subject *subject, uint64_t steps) {
  pw_beam_regex_text *self = (pw_beam_regex_text *)subject;
  pw_beam *beam = beam_of(self);
  uint64_t before = pw_beam_cost(beam);
  pw_beam_charge(beam, steps * CELLS_PER_REDUCTION /
                           (beam->release < PW_BEAM_FIRST_WITH_PCRE2 ? PCRE_STEPS : PCRE2_STEPS));
  pw_beam_profile_regex(beam, self->regex, pw_beam_cost(beam) - before);
}

static void progress(pw_regex_subject *subject, uint32_t step) {
  pw_beam_regex_text *self = (pw_beam_regex_text *)subject;
  pw_beam_vm *vm = pw_beam_vm_of(beam_of(self));
  vm->probe->step(vm, self->regex->hash, step);
}

static pw_beam_regex_text *new_text(pw_beam *beam, pw_beam_value binary, bool is_utf) {
  pw_beam_regex_text *self = pw_arena_new(beam->heap, 1, sizeof *self);
  pw_beam_bits bits = pw_beam_bits_normalize(*pw_beam_as_bits(binary));
  const uint8_t *bytes =
      bits.size || bits.extra ? pw_beam_bits_concrete_bytes(beam, &bits) : (const uint8_t *)"";
  *self = (pw_beam_regex_text){.subject = {.bytes = bytes,
                                           .size = bits.extra ? 0 : (uint32_t)(bits.size / 8),
                                           .width = width,
                                           .width_before = width_before,
                                           .is_in = is_in,
                                           .is_same = is_same,
                                           .charge = charge,
                                           .progress = pw_beam_vm_of(beam)->probe ? progress : NULL,
                                           .library = &self->library.library},
                               .library = pw_beam_regex_library_of(beam),
                               .binary = binary,
                               .bits = bits,
                               .is_utf = is_utf,
                               .is_invalid = is_utf && bytes && !pw_beam_bits_are_utf8(bits)};
  return self;
}

pw_beam_regex_text *pw_beam_regex_text_open(pw_beam *beam, pw_beam_value binary,
                                            pw_beam_regex *regex) {
  bool is_utf = regex->compiled->syntax.options.flags & PW_REGEX_UTF;
  pw_beam_regex_state *state = pw_beam_regex_state_of(beam);
  if (!state->text || state->text->binary != binary || state->text->is_utf != is_utf)
    state->text = new_text(beam, binary, is_utf);
  pw_beam_regex_text *self = state->text;
  self->regex = regex;
  self->decision = pw_beam_decision_open(beam);
  self->reach = -1;
  self->rounds = self->subject.rounds;
  self->subject.place = 0;
  return self;
}

pw_beam_regex_offset pw_beam_regex_text_seek(pw_beam_regex_text *text, uint32_t offset) {
  if (!offset) return PW_BEAM_REGEX_OFFSET_FITS;
  if (!has_bytes(text, offset)) return PW_BEAM_REGEX_OFFSET_PAST_END;
  const pw_regex_subject *subject = &text->subject;
  bool fits = !text->is_utf;
  if (text->is_utf && subject->bytes) {
    fits = offset == subject->size || !pw_utf8_is_continuation(subject->bytes[offset]);
  } else if (text->is_utf) {
    while (text->decoded < offset && decode_next(text))
      text->decision = pw_beam_decision_open(beam_of(text));
    fits = offset == text->decoded || slot_at(text, offset)->code;
  }
  return fits ? PW_BEAM_REGEX_OFFSET_FITS : PW_BEAM_REGEX_OFFSET_IN_CHARACTER;
}

/* Whether what has not been read is the end of an input that is valid, from a character on. */
static bool is_rest_valid(const pw_beam_regex_text *self) {
  const pw_beam_bits *bits = &self->bits;
  return bits->extra && bits->extra == bits->store->text_size &&
         (int64_t)bits->offset + bits->size == 0 &&
         (self->decoded || bits->offset == bits->store->checked);
}

void pw_beam_regex_text_validate(pw_beam_regex_text *text) {
  if (!text->is_utf || text->subject.bytes) return;
  text->subject.place = 0;
  do text->decision = pw_beam_decision_open(beam_of(text));
  while (!is_rest_valid(text) && decode_next(text));
}
