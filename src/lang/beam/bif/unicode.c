/* Converting character data from UTF-8 or Latin-1. Other encodings go to the module's own code. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/call.h"
#include "lang/beam/ops/deep_list.h"
#include "lang/beam/ops/segment_characters.h"
#include "lang/beam/value/list.h"

typedef struct conversion {
  pw_beam *beam;
  bool from_latin1, to_list;
  pw_beam_deep_list walk;
  pw_beam_list_builder list;
  pw_beam_writer writer;
  pw_beam_value
      unfinished; /* the start of a character, which ended the last binary; or PW_BEAM_NO_VALUE */
} conversion;

static bool take_character(conversion *self, pw_beam_decision decision, pw_beam_value code) {
  pw_beam *beam = self->beam;
  if (self->from_latin1 &&
      !pw_beam_decision_branch(decision, pw_beam_number_within(beam, code, 0, UINT8_MAX)))
    return false;
  pw_beam_decision_continue(decision);
  bool valid = self->to_list
                   ? pw_beam_branch(beam, pw_beam_is_character(beam, code))
                   : pw_beam_segment_write_character(&self->writer, code, PW_BEAM_FORMAT_UTF8);
  pw_beam_decision_close(decision);
  if (valid && self->to_list) pw_beam_list_add(beam->heap, &self->list, code);
  return valid;
}

static void take_latin1(conversion *self, pw_beam_bits bits) {
  uint64_t count = pw_beam_bits_concretize_size(self->beam, &bits) / 8;
  pw_beam_charge(self->beam, count);
  for (uint64_t i = 0; i < count; i++)
    take_character(self, pw_beam_decision_open(self->beam),
                   pw_beam_bits_byte(self->beam, &bits, i));
}

/* Takes as many characters as there are, and returns the rest. */
static pw_beam_bits take_utf8(conversion *self, pw_beam_bits bits) {
  pw_beam *beam = self->beam;
  pw_beam_bits rest = bits;
  unsigned size = 0;
  for (pw_beam_value code;
       (code = pw_beam_segment_read_character(beam, &rest, PW_BEAM_FORMAT_UTF8, &size));) {
    pw_beam_charge(beam, 1);
    if (self->to_list) pw_beam_list_add(beam->heap, &self->list, code);
    rest = pw_beam_bits_after(&rest, size);
  }
  pw_beam_bits taken = pw_beam_bits_slice(&bits, 0, rest.offset - bits.offset);
  if (!self->to_list) pw_beam_writer_bits(&self->writer, &taken);
  return pw_beam_bits_normalize(rest);
}

/* Whether the bytes are fewer than the first of them calls for. */
static bool is_unfinished(pw_beam *beam, pw_beam_bits rest) {
  static const int64_t least_lead[] = {0xC0, 0xE0, 0xF0};
  if (pw_beam_bits_has(beam, &rest, 32)) return false;
  uint64_t count = pw_beam_bits_concretize_size(beam, &rest) / 8;
  pw_beam_value lead = pw_beam_bits_byte(beam, &rest, 0);
  return pw_beam_branch(beam, pw_beam_number_within(beam, lead, least_lead[count - 1], 0xF7));
}

/* Whether all bytes but the first look like the rest of a character. */
static bool continues(pw_beam *beam, const pw_beam_bits *bits) {
  pw_term fits = PW_TRUE;
  for (uint64_t i = 1; i < (uint64_t)bits->size / 8; i++)
    fits =
        pw_term_binary(beam->terms, PW_OP_AND, fits,
                       pw_beam_number_within(beam, pw_beam_bits_byte(beam, bits, i), 0x80, 0xBF));
  return pw_beam_branch(beam, fits);
}

/* The unconverted rest to report, when a leaf does not finish the character that the last binary
 * began. */
static pw_beam_value interrupted(conversion *self, pw_beam_value leaf) {
  pw_beam_value parts[] = {self->unfinished, pw_beam_deep_list_remainder(&self->walk, leaf)};
  return pw_beam_new_list(self->beam->heap, parts, 2, PW_BEAM_NIL);
}

/* This and the next return the rest that an error reports, or PW_BEAM_NO_VALUE. */
static pw_beam_value take_binary(conversion *self, pw_beam_value leaf) {
  pw_beam *beam = self->beam;
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, leaf);
  if (self->from_latin1) {
    take_latin1(self, bits);
    return PW_BEAM_NO_VALUE;
  }
  if (self->unfinished) {
    pw_beam_writer joined = {.beam = beam};
    pw_beam_writer_bits(&joined, pw_beam_as_bits(self->unfinished));
    pw_beam_writer_bits(&joined, &bits);
    bits = *pw_beam_as_bits(pw_beam_writer_finish(&joined));
  }
  pw_beam_bits rest = take_utf8(self, bits);
  bool is_over = !pw_beam_bits_has(beam, &rest, 8);
  if (is_over || is_unfinished(beam, rest)) {
    self->unfinished = is_over ? PW_BEAM_NO_VALUE : pw_beam_bits_value(beam, rest);
    return PW_BEAM_NO_VALUE;
  }
  if (self->unfinished && rest.offset == bits.offset) return interrupted(self, leaf);
  return pw_beam_deep_list_remainder(&self->walk, pw_beam_bits_value(beam, rest));
}

static pw_beam_value take_all(conversion *self) {
  for (;;) {
    pw_beam_decision decision = pw_beam_decision_open(self->beam);
    pw_beam_value leaf = pw_beam_deep_list_next(&self->walk), rest = PW_BEAM_NO_VALUE;
    if (!leaf) return PW_BEAM_NO_VALUE;
    if (pw_beam_is_boxed(leaf, PW_BEAM_KIND_BITS))
      rest = take_binary(self, leaf);
    else if (self->unfinished)
      rest = interrupted(self, leaf);
    else if (!take_character(self, decision, leaf))
      rest = pw_beam_deep_list_remainder(&self->walk, leaf);
    if (rest) return rest;
  }
}

static pw_beam_value convert(conversion *self) {
  pw_beam *beam = self->beam;
  beam->reads_text |= !self->from_latin1;
  pw_beam_value rest = take_all(self);
  /* Data of the wrong type is badarg even after an error. */
  for (pw_beam_value leaf; (leaf = pw_beam_deep_list_next(&self->walk));)
    if (pw_beam_is_boxed(leaf, PW_BEAM_KIND_BITS)) pw_beam_bits_expect_binary(beam, leaf);
  pw_beam_value done = self->to_list ? pw_beam_list_finish(&self->list, PW_BEAM_NIL)
                                     : pw_beam_writer_finish(&self->writer);
  if (!rest && self->unfinished && !continues(beam, pw_beam_as_bits(self->unfinished)))
    rest = self->unfinished;
  if (rest) return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "error"), done, rest);
  if (!self->unfinished) return done;
  return PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "incomplete"), done, self->unfinished);
}

/* The real VM makes a binary from a list of one binary as it does from that binary. */
static pw_beam_value unwrap(pw_beam_value data) {
  if (!pw_beam_is_cons(data = pw_beam_peek(data))) return data;
  const pw_beam_cons *cell = pw_beam_as_cons(data);
  pw_beam_value head = pw_beam_peek(cell->head);
  return pw_beam_peek(cell->tail) == PW_BEAM_NIL && pw_beam_is_boxed(head, PW_BEAM_KIND_BITS)
             ? head
             : data;
}

static pw_beam_value characters_to(pw_beam *beam, const pw_beam_value *arguments, bool to_list) {
  conversion self = {.beam = beam, .to_list = to_list, .writer.beam = beam};
  self.from_latin1 = pw_beam_compare_exact(beam, arguments[1], PW_BEAM_ATOM(beam, "latin1"));
  if (!self.from_latin1 &&
      !pw_beam_compare_exact(beam, arguments[1], PW_BEAM_ATOM(beam, "unicode")) &&
      !pw_beam_compare_exact(beam, arguments[1], PW_BEAM_ATOM(beam, "utf8"))) {
    pw_beam_value name = to_list ? PW_BEAM_ATOM(beam, "characters_to_list_int")
                                 : PW_BEAM_ATOM(beam, "characters_to_binary_int");
    return pw_beam_tail_apply(beam, (pw_beam_mfa){PW_BEAM_ATOM(beam, "unicode"), name, 2},
                              arguments);
  }
  self.walk =
      (pw_beam_deep_list){.beam = beam, .rest = to_list ? arguments[0] : unwrap(arguments[0])};
  return convert(&self);
}

static pw_beam_value bif_characters_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  return characters_to(beam, arguments, true);
}

static pw_beam_value bif_characters_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return characters_to(beam, arguments, false);
}

static pw_beam_value bif_bin_is_7bit(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(BITS))) return PW_BEAM_FALSE;
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  if (bits.size & 7) return PW_BEAM_FALSE;
  uint64_t count = pw_beam_bits_concretize_size(beam, &bits) / 8;
  pw_beam_charge(beam, count / 8);
  pw_term all = PW_TRUE;
  for (uint64_t i = 0; i < count && all != PW_FALSE; i++) {
    pw_term ascii = pw_beam_number_within(beam, pw_beam_bits_byte(beam, &bits, i), 0, 0x7F);
    if (ascii != PW_TRUE) all = pw_term_binary(beam->terms, PW_OP_AND, all, ascii);
  }
  return pw_beam_boolean(pw_beam_branch(beam, all));
}

const pw_beam_bif pw_beam_bifs_unicode[] = {
    {"unicode", "characters_to_list", 2, bif_characters_to_list},
    {"unicode", "characters_to_binary", 2, bif_characters_to_binary},
    {"unicode", "bin_is_7bit", 1, bif_bin_is_7bit},
    {0},
};
