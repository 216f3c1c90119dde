/* Models of the decoders of Base 64 and Base 32. The libraries' own have several ways to fail at
 * each character, among which a search seldom comes to a whole valid text. Here all the valid texts
 * of one size and padding are one path. Any other text goes to the library. */
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/models/families.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"

#include <string.h>

enum { BYTES = 256 };

typedef struct decoder {
  pw_beam *beam;
  pw_beam_bits text;
  unsigned width; /* the bits that a character stands for */
  pw_table digits, validity;
} decoder;

static decoder open_decoder(pw_beam *beam, pw_beam_value text, const char *alphabet) {
  uint64_t digits[BYTES] = {0}, validity[BYTES] = {0};
  size_t count = strlen(alphabet);
  for (size_t i = 0; i < count; i++) {
    digits[(uint8_t)alphabet[i]] = i;
    validity[(uint8_t)alphabet[i]] = 1;
  }
  unsigned width = (unsigned)__builtin_ctzll(count);
  return (decoder){beam, pw_beam_bits_expect(beam, text), width,
                   pw_term_table(beam->terms, (pw_sort)width, digits, BYTES),
                   pw_term_table(beam->terms, 1, validity, BYTES)};
}

static pw_term look_up(const decoder *self, pw_table table, uint64_t index) {
  return pw_term_lookup(self->beam->terms, table,
                        pw_beam_bits_read(self->beam, &self->text, 8 * index, 8));
}

/* The condition that the text has so many digits, and then only padding. */
static pw_term has_digits(const decoder *self, uint64_t count) {
  pw_beam *beam = self->beam;
  pw_term all = PW_TRUE, one = pw_term_constant(beam->terms, 1, 1);
  pw_beam_charge(beam, (uint64_t)self->text.size / 8);
  for (uint64_t i = 0; i < (uint64_t)self->text.size / 8; i++) {
    pw_term fits =
        i < count ? pw_term_binary(beam->terms, PW_OP_EQUAL, look_up(self, self->validity, i), one)
                  : pw_beam_number_within(beam, pw_beam_bits_byte(beam, &self->text, i), '=', '=');
    all = pw_term_binary(beam->terms, PW_OP_AND, all, fits);
  }
  return all;
}

/* The bits that do not fill a last byte are dropped. */
static pw_beam_value decode_digits(const decoder *self, uint64_t count) {
  pw_beam_writer writer = {.beam = self->beam};
  for (uint64_t i = 0; i < count; i++) pw_beam_writer_term(&writer, look_up(self, self->digits, i));
  const pw_beam_bits *all = pw_beam_as_bits(pw_beam_writer_finish(&writer));
  return pw_beam_bits_value(self->beam, pw_beam_bits_slice(all, 0, (uint64_t)all->size / 8 * 8));
}

static pw_beam_value decode(pw_beam *beam, pw_beam_value text, const char *alphabet,
                            bool needs_padding) {
  if (!pw_beam_model_applies(beam, text) || !pw_beam_is_binary(beam, text)) return PW_BEAM_NO_VALUE;
  decoder self = open_decoder(beam, text, alphabet);
  uint64_t size = pw_beam_bits_concretize_size(beam, &self.text) / 8;
  /* The characters of a group make whole bytes. Padding fills the last group. */
  uint64_t group = 8 / (self.width & -self.width);
  uint64_t most_padding = size % group || !size ? 0 : group - 2;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  for (uint64_t padding = 0; padding <= most_padding && !(needs_padding && size % group);
       padding++) {
    uint64_t count = size - padding;
    bool has_idle_digit = count * self.width % 8 >= self.width;
    if (!has_idle_digit && pw_beam_decision_branch(decision, has_digits(&self, count)))
      return decode_digits(&self, count);
  }
  pw_beam_deprioritize(beam);
  return PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_model_erlang_decode(pw_beam *beam, pw_beam_value *arguments, void *alphabet) {
  return decode(beam, arguments[0], alphabet, true);
}

static bool is_option(pw_beam *beam, pw_beam_value option, const char *key, const char *value) {
  return pw_beam_is_tuple_of(option, 2) &&
         pw_beam_is_atom_named(beam->atoms, pw_beam_element(option, 0), key) &&
         pw_beam_is_atom_named(beam->atoms, pw_beam_element(option, 1), value);
}

/* The options that are allowed here only let the library accept more texts. */
pw_beam_value pw_beam_model_elixir_decode(pw_beam *beam, pw_beam_value *arguments, void *alphabet) {
  bool is_strict = false, is_lax = false;
  pw_beam_value rest = arguments[1];
  for (; pw_beam_is_cons(rest); rest = pw_beam_as_cons(rest)->tail) {
    pw_beam_value option = pw_beam_as_cons(rest)->head;
    if (is_option(beam, option, "padding", "true"))
      is_strict = true;
    else if (is_option(beam, option, "padding", "false"))
      is_lax = true;
    else if (!is_option(beam, option, "ignore", "whitespace") &&
             !is_option(beam, option, "case", "upper") && !is_option(beam, option, "case", "mixed"))
      return PW_BEAM_NO_VALUE;
  }
  return rest == PW_BEAM_NIL ? decode(beam, arguments[0], alphabet, is_strict || !is_lax)
                             : PW_BEAM_NO_VALUE;
}
