/* The stores behind bitstrings: appending to them, and reading them as terms. A concatenation of
 * symbolic size is a rope, whose parts are copied in only as far as it is read. */
#ifndef PW_LANG_BEAM_BITS_STORE_H
#define PW_LANG_BEAM_BITS_STORE_H

#include "lang/beam/machine/machine.h"
#include "lang/beam/value/bits.h"

/* An empty store that grows, with room for `size` bits. */
pw_beam_store *pw_beam_store_new(pw_beam *beam, uint64_t size);
/* The low `width` bits (0..64) of a word. */
void pw_beam_store_word(pw_beam *beam, pw_beam_store *store, uint64_t word, unsigned width);
void pw_beam_store_term(pw_beam *beam, pw_beam_store *store, pw_term word);
/* A view of concrete size. */
void pw_beam_store_copy(pw_beam *beam, pw_beam_store *store, const pw_beam_bits *bits);
/* Copies from the store's parts until it holds `end` bits, which it is known to have. */
void pw_beam_store_fill(pw_beam *beam, pw_beam_store *store, uint64_t end);

/* Makes the first `size` bits of a view readable. */
static inline void pw_beam_bits_fetch(pw_beam *beam, const pw_beam_bits *bits, uint64_t size) {
  if (bits->store->part_count) pw_beam_store_fill(beam, bits->store, bits->offset + size);
}

static inline pw_term pw_beam_store_byte(pw_beam *beam, pw_beam_store *store, uint64_t index) {
  if (store->is_input) {
    store->reach = PW_MAX(store->reach, (uint32_t)index + 1);
    return pw_term_variable(beam->terms, 8, store->group, (uint32_t)index);
  }
  if (store->terms && store->terms[index]) return store->terms[index];
  return pw_term_constant(beam->terms, 8, store->bytes[index]);
}

static inline pw_beam_bits pw_beam_store_view(pw_beam_store *store) {
  return (pw_beam_bits){{PW_BEAM_KIND_BITS, 0}, store, 0, (int64_t)store->used, PW_NO_TERM};
}

/* A bit-vector of 1..128 bits that the view is known to have. */
pw_term pw_beam_bits_read(pw_beam *beam, const pw_beam_bits *bits, uint64_t at, unsigned width);

#endif
