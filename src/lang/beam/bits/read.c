/* Views, and reading them. */
#include "lang/beam/value/bits.h"

#include "lang/beam/bits/store.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/number.h"

#include <string.h>

pw_beam_value pw_beam_new_bits(pw_arena *heap, const void *bytes, uint64_t size) {
  size_t count = (size + 7) / 8;
  pw_beam_bits *bits = pw_beam_allocate(heap, sizeof *bits + sizeof(pw_beam_store) + count);
  pw_beam_store *store = (pw_beam_store *)(bits + 1);
  *store = (pw_beam_store){.bytes = (uint8_t *)(store + 1), .used = size, .capacity = size};
  if (count) memcpy(store->bytes, bytes, count);
  *bits = (pw_beam_bits){{PW_BEAM_KIND_BITS, 0}, store, 0, (int64_t)size, PW_NO_TERM};
  return pw_beam_boxed(bits);
}

pw_beam_value pw_beam_bits_value(pw_beam *beam, pw_beam_bits bits) {
  bits = pw_beam_bits_normalize(bits);
  if (!bits.extra) pw_beam_bits_fetch(beam, &bits, (uint64_t)bits.size);
  pw_beam_bits *boxed = pw_beam_allocate(beam->heap, sizeof *boxed);
  *boxed = bits;
  return pw_beam_boxed(boxed);
}

pw_beam_bits pw_beam_bits_expect(pw_beam *beam, pw_beam_value value) {
  return pw_beam_bits_normalize(*pw_beam_as_bits(pw_beam_expect(beam, value, PW_BEAM_KINDS(BITS))));
}

pw_beam_bits pw_beam_bits_expect_binary(pw_beam *beam, pw_beam_value value) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, value);
  if (bits.size & 7) pw_beam_badarg(beam);
  return bits;
}

uint64_t pw_beam_bits_load(const uint8_t *bytes, uint64_t at, unsigned width) {
  if (!width) return 0;
  const uint8_t *next = bytes + at / 8;
  unsigned have = 8 - at % 8;
  uint64_t word = *next++ & 0xFFU >> at % 8;
  if (have >= width) return word >> (have - width);
  for (; have + 8 <= width; have += 8) word = word << 8 | *next++;
  unsigned rest = width - have;
  return rest ? word << rest | *next >> (8 - rest) : word;
}

bool pw_beam_bits_are_concrete(const pw_beam_bits *bits, uint64_t at, uint64_t size) {
  const pw_beam_store *store = bits->store;
  uint64_t start = bits->offset + at, end = start + size;
  if (!size) return true;
  if (store->is_input || end > store->used) return false;
  if (!store->terms) return true;
  for (uint64_t i = start / 8; i < (end + 7) / 8; i++)
    if (store->terms[i]) return false;
  return true;
}

pw_term pw_beam_bits_read(pw_beam *beam, const pw_beam_bits *bits, uint64_t at, unsigned width) {
  pw_beam_bits_fetch(beam, bits, at + width);
  pw_term word = PW_NO_TERM;
  for (at += bits->offset; width;) {
    unsigned left = 8 - at % 8, count = PW_MIN(left, width);
    pw_term byte = pw_beam_store_byte(beam, bits->store, at / 8);
    pw_term piece = pw_term_extract(beam->terms, byte, left - count, count);
    word = word ? pw_term_binary(beam->terms, PW_OP_CONCAT, word, piece) : piece;
    at += count;
    width -= count;
  }
  return word;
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

static const uint8_t *aligned_bytes(pw_arena *heap, const pw_beam_bits *bits) {
  uint64_t size = (uint64_t)bits->size;
  if (!size) return (const uint8_t *)"";
  if (bits->offset % 8 == 0) return bits->store->bytes + bits->offset / 8;
  uint8_t *copy = pw_beam_allocate(heap, (size + 7) / 8);
  for (uint64_t at = 0; at < size; at += 8) {
    unsigned width = (unsigned)PW_MIN(size - at, 8);
    copy[at / 8] =
        (uint8_t)(pw_beam_bits_load(bits->store->bytes, bits->offset + at, width) << (8 - width));
  }
  return copy;
}

const uint8_t *pw_beam_bits_bytes(pw_arena *heap, pw_beam_value bits) {
  return aligned_bytes(heap, pw_beam_as_bits(bits));
}

const uint8_t *pw_beam_bits_concrete_bytes(pw_beam *beam, const pw_beam_bits *bits) {
  uint64_t size = (uint64_t)bits->size;
  if (bits->extra) return NULL;
  pw_beam_bits_fetch(beam, bits, size);
  return pw_beam_bits_are_concrete(bits, 0, size) ? aligned_bytes(beam->heap, bits) : NULL;
}

/* ---- Evaluating ---- */

typedef struct evaluation {
  pw_beam *beam;
  pw_beam_bits_evaluator *constant;
  pw_beam_store *result;
} evaluation;

static uint64_t evaluate_term(const evaluation *self, pw_term term) {
  pw_terms *terms = self->beam->terms;
  return pw_term_bits(terms,
                      pw_term_is_constant(terms, term) ? term : self->constant(self->beam, term));
}

static uint64_t evaluate_size(const evaluation *self, const pw_beam_bits *bits) {
  return (uint64_t)bits->size + (bits->extra ? 8 * evaluate_term(self, bits->extra) : 0);
}

/* Bits from..end of a store. Recurses no deeper than the store's `nesting`. */
static void evaluate_range(const evaluation *self, pw_beam_store *store, uint64_t from,
                           uint64_t end) {
  uint64_t ready = store->is_input ? end : PW_MIN(end, store->used);
  while (from < ready) {
    unsigned left = 8 - from % 8, count = (unsigned)PW_MIN(left, ready - from);
    uint64_t byte = evaluate_term(self, pw_beam_store_byte(self->beam, store, from / 8));
    pw_beam_store_word(self->beam, self->result, byte >> (left - count), count);
    from += count;
  }
  uint64_t start = store->used;
  for (size_t i = 0; i < store->part_count && from < end; i++) {
    const pw_beam_bits *part = &store->parts[i];
    uint64_t next = start + evaluate_size(self, part), stop = PW_MIN(next, end);
    if (from < stop) {
      evaluate_range(self, part->store, part->offset + from - start, part->offset + stop - start);
      from = stop;
    }
    start = next;
  }
}

pw_beam_value pw_beam_bits_evaluate(pw_beam *beam, pw_beam_value bits,
                                    pw_beam_bits_evaluator *constant) {
  const pw_beam_bits *view = pw_beam_as_bits(bits);
  if (!view->extra && pw_beam_bits_are_concrete(view, 0, (uint64_t)view->size) &&
      !view->store->is_input)
    return bits;
  evaluation self = {beam, constant, pw_beam_store_new(beam, 0)};
  evaluate_range(&self, view->store, view->offset, view->offset + evaluate_size(&self, view));
  return pw_beam_bits_value(beam, pw_beam_store_view(self.result));
}
