#include "lang/beam/bits/view.h"

#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"

pw_beam_value pw_beam_bits_value(pw_beam *beam, pw_beam_bits bits) {
  bits = pw_beam_bits_normalize(bits);
  if (!bits.extra) pw_beam_bits_fetch(beam, &bits, (uint64_t)bits.size);
  pw_beam_bits *boxed = pw_beam_allocate(beam->heap, sizeof *boxed);
  *boxed = bits;
  return pw_beam_boxed(boxed);
}

pw_beam_value pw_beam_bits_byte(pw_beam *beam, const pw_beam_bits *bits, uint64_t index) {
  if (pw_beam_bits_are_concrete(bits, 8 * index, 8))
    return pw_beam_small(
        (int64_t)pw_beam_bits_load(bits->store->bytes, bits->offset + 8 * index, 8));
  return pw_beam_number_from_term(beam, pw_beam_bits_read(beam, bits, 8 * index, 8));
}

pw_beam_value pw_beam_bits_list(pw_beam *beam, pw_beam_bits bits, pw_beam_value tail) {
  uint64_t count = pw_beam_bits_concretize_size(beam, &bits) / 8;
  pw_beam_reserve(beam, count * sizeof(pw_beam_cons));
  pw_beam_charge(beam, count);
  while (count--) tail = pw_beam_new_cons(beam->heap, pw_beam_bits_byte(beam, &bits, count), tail);
  return tail;
}

const uint8_t *pw_beam_bits_concrete_bytes(pw_beam *beam, const pw_beam_bits *bits) {
  uint64_t size = (uint64_t)bits->size;
  if (bits->extra) return NULL;
  pw_beam_bits_fetch(beam, bits, size);
  return pw_beam_bits_are_concrete(bits, 0, size) ? pw_beam_bits_view_bytes(beam->heap, bits)
                                                  : NULL;
}
