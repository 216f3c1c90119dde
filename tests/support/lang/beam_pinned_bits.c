#include "support/lang/beam_pinned_bits.h"

#include "lang/beam/bits/store.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"

/* Bytes past an input's end get values too, to show up whatever depends on them. */
enum { SPARE_BYTES = 4, SPARE_BYTE = 'a' };

pw_beam_value pinned_input(pw_beam *beam, pw_beam_value bits) {
  pinned *machine = pinned_of(beam);
  uint64_t size = (uint64_t)pw_beam_as_bits(bits)->size, count = (size + 7) / 8;
  const uint8_t *bytes = pw_beam_bits_bytes(beam->heap, bits);
  pw_term extra = pinned_variable(beam, pw_term_constant(beam->terms, PW_SORT_INTEGER, size / 8));
  pw_beam_store *store = pw_arena_new(beam->heap, 1, sizeof *store);
  *store = (pw_beam_store){.is_input = true, .group = machine->variables};
  for (uint32_t i = 0; i < count + SPARE_BYTES; i++)
    *pw_map_at(&machine->values, pw_term_variable(beam->terms, 8, store->group, i)) =
        pw_term_constant(beam->terms, 8, i < count ? bytes[i] : SPARE_BYTE);
  return pw_beam_bits_value(
      beam, (pw_beam_bits){{PW_BEAM_KIND_BITS, 0}, store, 0, (int64_t)(size % 8), extra});
}

static pw_beam_value with_variables(pw_beam *beam, pw_random *random, const pw_beam_bits *bits) {
  pw_beam_writer writer = {.beam = beam};
  for (uint64_t at = 0, width = 0; at < (uint64_t)bits->size; at += width) {
    width = pw_random_below(random, 4) ? 8 : 1 + pw_random_below(random, 20);
    width = PW_MIN(width, (uint64_t)bits->size - at);
    pw_term word = pw_beam_bits_read(beam, bits, at, (unsigned)width);
    pw_beam_writer_term(&writer, pw_random_below(random, 4) ? pinned_variable(beam, word) : word);
  }
  return pw_beam_writer_finish(&writer);
}

static pw_beam_value as_suffix(pw_beam *beam, pw_random *random, const pw_beam_bits *bits) {
  unsigned skipped = 1 + (unsigned)pw_random_below(random, 16);
  pw_beam_writer writer = {.beam = beam};
  pw_beam_writer_word(&writer, UINT64_MAX, skipped);
  pw_beam_writer_bits(&writer, bits);
  pw_beam_value longer = pinned_bits(beam, random, pw_beam_writer_finish(&writer));
  return pw_beam_bits_value(beam, pw_beam_bits_after(pw_beam_as_bits(longer), skipped));
}

static pw_beam_value as_concatenation(pw_beam *beam, pw_random *random, const pw_beam_bits *bits) {
  uint64_t cut = pw_random_below(random, (uint64_t)bits->size + 1);
  if (pw_random_below(random, 3)) cut -= cut % 8;
  const pw_beam_bits halves[] = {pw_beam_bits_slice(bits, 0, cut), pw_beam_bits_after(bits, cut)};
  pw_beam_writer writer = {.beam = beam};
  for (size_t i = 0; i < PW_COUNT(halves); i++)
    pw_beam_writer_bits(
        &writer, pw_beam_as_bits(pinned_bits(beam, random, pw_beam_bits_value(beam, halves[i]))));
  return pw_beam_writer_finish(&writer);
}

pw_beam_value pinned_bits(pw_beam *beam, pw_random *random, pw_beam_value bits) {
  switch (pw_random_below(random, 8)) {
  case 0: return bits;
  case 1:
  case 2: return with_variables(beam, random, pw_beam_as_bits(bits));
  case 3: return as_suffix(beam, random, pw_beam_as_bits(bits));
  case 4:
  case 5: return as_concatenation(beam, random, pw_beam_as_bits(bits));
  default: return pinned_input(beam, bits);
  }
}
