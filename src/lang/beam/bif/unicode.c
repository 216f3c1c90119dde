/* Converting character data from UTF-8 or Latin-1. Other encodings go to the module's own code. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/deep_list.h"
#include "lang/beam/value/fields.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"
#include "lang/beam/vm/call.h"

typedef struct conversion {
  pw_beam *beam;
  bool from_latin1, to_list;
  pw_deep_list walk;
  pw_list_builder list;
  pw_writer writer;
  pw_value unfinished; /* the start of a character, which ended the last binary; or PW_NO_VALUE */
} conversion;

static bool take_character(conversion *self, pw_decision decision, pw_value code) {
  pw_beam *beam = self->beam;
  if (self->from_latin1 &&
      !pw_decision_branch(decision, pw_number_within(beam, code, 0, UINT8_MAX)))
    return false;
  pw_decision_continue(decision);
  bool valid = self->to_list ? pw_beam_branch(beam, pw_field_is_character(beam, code))
                             : pw_field_write_character(&self->writer, code, PW_FORMAT_UTF8);
  pw_decision_close(decision);
  if (valid && self->to_list) pw_list_add(beam, &self->list, code);
  return valid;
}

static void take_latin1(conversion *self, pw_bits bits) {
  uint64_t count = pw_bits_fix(self->beam, &bits) / 8;
  pw_beam_charge(self->beam, count);
  for (uint64_t i = 0; i < count; i++)
    take_character(self, pw_decision_open(self->beam), pw_bits_byte(self->beam, &bits, i));
}

/* Takes as many characters as there are, and returns the rest. */
static pw_bits take_utf8(conversion *self, pw_bits bits) {
  pw_beam *beam = self->beam;
  pw_bits rest = bits;
  unsigned size = 0;
  for (pw_value code; (code = pw_field_read_character(beam, &rest, PW_FORMAT_UTF8, &size));) {
    pw_beam_charge(beam, 1);
    if (self->to_list) pw_list_add(beam, &self->list, code);
    rest = pw_bits_after(&rest, size);
  }
  pw_bits taken = pw_bits_slice(&bits, 0, rest.offset - bits.offset);
  if (!self->to_list) pw_writer_bits(&self->writer, &taken);
  return pw_bits_settled(rest);
}

/* Whether the bytes are fewer than the first of them calls for. */
static bool is_unfinished(pw_beam *beam, pw_bits rest) {
  static const int64_t least_lead[] = {0xC0, 0xE0, 0xF0};
  if (pw_bits_has(beam, &rest, 32)) return false;
  uint64_t count = pw_bits_fix(beam, &rest) / 8;
  pw_value lead = pw_bits_byte(beam, &rest, 0);
  return pw_beam_branch(beam, pw_number_within(beam, lead, least_lead[count - 1], 0xF7));
}

/* Whether all bytes but the first look like the rest of a character. */
static bool continues(pw_beam *beam, const pw_bits *bits) {
  pw_term fits = PW_TRUE;
  for (uint64_t i = 1; i < (uint64_t)bits->size / 8; i++)
    fits = pw_term_binary(beam->terms, PW_OP_AND, fits,
                          pw_number_within(beam, pw_bits_byte(beam, bits, i), 0x80, 0xBF));
  return pw_beam_branch(beam, fits);
}

/* The error's rest if a leaf does not finish the character before it. */
static pw_value interrupted(conversion *self, pw_value leaf) {
  pw_value parts[] = {self->unfinished, pw_deep_list_remainder(&self->walk, leaf)};
  return pw_value_new_list(self->beam->heap, parts, 2, PW_NIL);
}

/* This and the next return the rest that an error reports, or PW_NO_VALUE. */
static pw_value take_binary(conversion *self, pw_value leaf) {
  pw_beam *beam = self->beam;
  pw_bits bits = pw_bits_expect_binary(beam, leaf);
  if (self->from_latin1) {
    take_latin1(self, bits);
    return PW_NO_VALUE;
  }
  if (self->unfinished) {
    pw_writer joined = {.beam = beam};
    pw_writer_bits(&joined, pw_value_bits(self->unfinished));
    pw_writer_bits(&joined, &bits);
    bits = *pw_value_bits(pw_writer_finish(&joined));
  }
  pw_bits rest = take_utf8(self, bits);
  bool is_over = !pw_bits_has(beam, &rest, 8);
  if (is_over || is_unfinished(beam, rest)) {
    self->unfinished = is_over ? PW_NO_VALUE : pw_bits_value(beam, rest);
    return PW_NO_VALUE;
  }
  if (self->unfinished && rest.offset == bits.offset) return interrupted(self, leaf);
  return pw_deep_list_remainder(&self->walk, pw_bits_value(beam, rest));
}

static pw_value take_all(conversion *self) {
  for (;;) {
    pw_decision decision = pw_decision_open(self->beam);
    pw_value leaf = pw_deep_list_next(&self->walk), rest = PW_NO_VALUE;
    if (!leaf) return PW_NO_VALUE;
    if (pw_value_is_boxed(leaf, PW_KIND_BITS))
      rest = take_binary(self, leaf);
    else if (self->unfinished)
      rest = interrupted(self, leaf);
    else if (!take_character(self, decision, leaf))
      rest = pw_deep_list_remainder(&self->walk, leaf);
    if (rest) return rest;
  }
}

static pw_value convert(conversion *self) {
  pw_beam *beam = self->beam;
  pw_value rest = take_all(self);
  /* Data of the wrong type is badarg even after an error. */
  for (pw_value leaf; (leaf = pw_deep_list_next(&self->walk));)
    if (pw_value_is_boxed(leaf, PW_KIND_BITS)) pw_bits_expect_binary(beam, leaf);
  pw_value done =
      self->to_list ? pw_list_finish(&self->list, PW_NIL) : pw_writer_finish(&self->writer);
  if (!rest && self->unfinished && !continues(beam, pw_value_bits(self->unfinished)))
    rest = self->unfinished;
  if (rest) return PW_TUPLE(beam->heap, PW_ATOM(beam, "error"), done, rest);
  if (!self->unfinished) return done;
  return PW_TUPLE(beam->heap, PW_ATOM(beam, "incomplete"), done, self->unfinished);
}

/* The real VM makes a binary from a list of one binary as it does from that binary. */
static pw_value unwrap(pw_value data) {
  if (!pw_value_is_cons(data = pw_beam_peek(data))) return data;
  const pw_cons *cell = pw_value_cons(data);
  pw_value head = pw_beam_peek(cell->head);
  return pw_beam_peek(cell->tail) == PW_NIL && pw_value_is_boxed(head, PW_KIND_BITS) ? head : data;
}

static pw_value characters_to(pw_beam *beam, const pw_value *arguments, bool to_list) {
  conversion self = {.beam = beam, .to_list = to_list, .writer.beam = beam};
  self.from_latin1 = pw_compare_exact(beam, arguments[1], PW_ATOM(beam, "latin1"));
  if (!self.from_latin1 && !pw_compare_exact(beam, arguments[1], PW_ATOM(beam, "unicode")) &&
      !pw_compare_exact(beam, arguments[1], PW_ATOM(beam, "utf8"))) {
    pw_value name = to_list ? PW_ATOM(beam, "characters_to_list_int")
                            : PW_ATOM(beam, "characters_to_binary_int");
    return pw_beam_tail_apply(beam, (pw_mfa){PW_ATOM(beam, "unicode"), name, 2}, arguments);
  }
  self.walk = (pw_deep_list){.beam = beam, .rest = to_list ? arguments[0] : unwrap(arguments[0])};
  return convert(&self);
}

static pw_value bif_characters_to_list(pw_beam *beam, const pw_value *arguments) {
  return characters_to(beam, arguments, true);
}

static pw_value bif_characters_to_binary(pw_beam *beam, const pw_value *arguments) {
  return characters_to(beam, arguments, false);
}

static pw_value bif_bin_is_7bit(pw_beam *beam, const pw_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_KINDS(BITS))) return PW_ATOM_FALSE;
  pw_bits bits = pw_bits_expect(beam, arguments[0]);
  if (bits.size & 7) return PW_ATOM_FALSE;
  uint64_t count = pw_bits_fix(beam, &bits) / 8;
  pw_beam_charge(beam, count / 8);
  pw_term all = PW_TRUE;
  for (uint64_t i = 0; i < count && all != PW_FALSE; i++) {
    pw_term ascii = pw_number_within(beam, pw_bits_byte(beam, &bits, i), 0, 0x7F);
    if (ascii != PW_TRUE) all = pw_term_binary(beam->terms, PW_OP_AND, all, ascii);
  }
  return pw_value_boolean(pw_beam_branch(beam, all));
}

const pw_bif pw_bifs_unicode[] = {
    {"unicode", "characters_to_list", 2, bif_characters_to_list},
    {"unicode", "characters_to_binary", 2, bif_characters_to_binary},
    {"unicode", "bin_is_7bit", 1, bif_bin_is_7bit},
    {0},
};
