#include "lang/beam/bits/store.h"

#include "lang/beam/bits/size.h"
#include "lang/beam/machine/limits.h"

#include <assert.h>
#include <string.h>

/* The memory limit is tested before an array of this size is made. Smaller ones are noticed at the
 * next poll. */
enum { LARGE_BYTES = 4096 };

static void *allocate(pw_beam *beam, uint64_t bytes) {
  if (bytes >= LARGE_BYTES) pw_beam_reserve(beam, bytes);
  return pw_beam_allocate(beam->heap, bytes);
}

static void resize_terms(pw_beam *beam, pw_beam_store *store) {
  size_t size = store->capacity / 8 * sizeof(pw_term);
  pw_term *terms = memset(allocate(beam, size), 0, size);
  if (store->terms) memcpy(terms, store->terms, (store->used + 7) / 8 * sizeof *terms);
  store->terms = terms;
}

static void grow(pw_beam *beam, pw_beam_store *store, uint64_t size) {
  uint64_t capacity = (PW_MAX(store->used + size, 2 * store->capacity) + 63) / 64 * 64;
  uint8_t *bytes = allocate(beam, capacity / 8);
  if (store->used) memcpy(bytes, store->bytes, (store->used + 7) / 8);
  store->bytes = bytes;
  store->capacity = capacity;
  if (store->terms) resize_terms(beam, store);
}

static void make_room(pw_beam *beam, pw_beam_store *store, uint64_t size) {
  assert(store->grows && store->used <= store->capacity);
  if (size > store->capacity - store->used) grow(beam, store, size);
}

pw_beam_store *pw_beam_store_new(pw_beam *beam, uint64_t size) {
  pw_beam_store *store = pw_beam_allocate(beam->heap, sizeof *store);
  *store = (pw_beam_store){.grows = true};
  grow(beam, store, PW_MAX(size, 1));
  return store;
}

/* Appends no more bits than the last byte has room for. Its unwritten bits are 0. */
static void put_piece(pw_beam *beam, pw_beam_store *store, pw_term piece, unsigned width) {
  assert(width && store->used % 8 + width <= 8);
  pw_terms *terms = beam->terms;
  uint64_t index = store->used / 8;
  unsigned before = store->used % 8, after = 8 - before - width;
  if (before) {
    pw_term old =
        pw_term_extract(terms, pw_beam_store_byte(beam, store, index), 8 - before, before);
    piece = pw_term_binary(terms, PW_OP_CONCAT, old, piece);
  }
  if (after)
    piece = pw_term_binary(terms, PW_OP_CONCAT, piece, pw_term_constant(terms, (pw_sort)after, 0));
  bool is_constant = pw_term_is_constant(terms, piece);
  store->bytes[index] = is_constant ? (uint8_t)pw_term_bits(terms, piece) : 0;
  if (!is_constant && !store->terms) resize_terms(beam, store);
  if (store->terms) store->terms[index] = is_constant ? PW_NO_TERM : piece;
  store->used += width;
}

void pw_beam_store_term(pw_beam *beam, pw_beam_store *store, pw_term word) {
  unsigned width = pw_term_sort(beam->terms, word);
  make_room(beam, store, width);
  while (width) {
    unsigned count = PW_MIN(width, 8 - (unsigned)(store->used % 8));
    width -= count;
    put_piece(beam, store, pw_term_extract(beam->terms, word, width, count), count);
  }
}

void pw_beam_store_word(pw_beam *beam, pw_beam_store *store, uint64_t word, unsigned width) {
  if (!width) return;
  make_room(beam, store, width);
  unsigned before = store->used % 8;
  if (before && store->terms && store->terms[store->used / 8]) {
    pw_beam_store_term(beam, store, pw_term_constant(beam->terms, (pw_sort)width, word));
    return;
  }
  uint8_t *next = store->bytes + store->used / 8;
  store->used += width;
  word <<= 64 - width;
  if (before) {
    *next++ |= (uint8_t)(word >> (56 + before));
    word <<= 8 - before;
    width -= PW_MIN(width, 8 - before);
  }
  for (unsigned done = 0; done < width; done += 8, word <<= 8) *next++ = (uint8_t)(word >> 56);
}

pw_term pw_beam_bits_read(pw_beam *beam, const pw_beam_bits *bits, uint64_t at, unsigned width) {
  assert(width >= 1 && width <= PW_MAX_WIDTH);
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

/* Whole bytes, where both sides are aligned. */
static void copy_bytes(pw_beam *beam, pw_beam_store *store, const pw_beam_bits *bits,
                       uint64_t count) {
  const pw_beam_store *source = bits->store;
  uint64_t from = bits->offset / 8, to = store->used / 8;
  memcpy(store->bytes + to, source->bytes + from, count);
  if (!pw_beam_bits_are_concrete(bits, 0, 8 * count)) {
    if (!store->terms) resize_terms(beam, store);
    memcpy(store->terms + to, source->terms + from, count * sizeof(pw_term));
  }
  store->used += 8 * count;
}

void pw_beam_store_copy(pw_beam *beam, pw_beam_store *store, const pw_beam_bits *bits) {
  assert(!bits->extra && bits->size >= 0);
  uint64_t size = (uint64_t)bits->size, at = 0;
  if (!size) return;
  pw_beam_bits_fetch(beam, bits, size);
  make_room(beam, store, size);
  pw_beam_charge(beam, size / 64);
  if (!bits->store->is_input && bits->offset % 8 == 0 && store->used % 8 == 0) {
    copy_bytes(beam, store, bits, size / 8);
    at = size / 8 * 8;
  }
  while (at < size) {
    unsigned width = (unsigned)PW_MIN(size - at, 64);
    if (pw_beam_bits_are_concrete(bits, at, width)) {
      pw_beam_store_word(beam, store,
                         pw_beam_bits_load(bits->store->bytes, bits->offset + at, width), width);
    } else {
      width = PW_MIN(width, 8 - (unsigned)((bits->offset + at) % 8));
      pw_beam_store_term(beam, store, pw_beam_bits_read(beam, bits, at, width));
    }
    at += width;
  }
}

/* How many bits of a part to copy, when `wanted` more are needed. The caller has already spent
 * depth on learning that they exist, so the questions here about which part holds them are joined
 * to that decision. */
static uint64_t measure_part(pw_beam *beam, pw_beam_bits *part, uint64_t wanted, bool is_last) {
  *part = pw_beam_bits_normalize(*part);
  if (!part->extra) return (uint64_t)part->size;
  pw_term enough = is_last ? PW_TRUE : pw_beam_bits_at_least(beam, part, (int64_t)wanted);
  if (enough == PW_TRUE) return wanted;
  if (enough != PW_FALSE) pw_beam_join(beam);
  if (pw_beam_bits_has(beam, part, (int64_t)wanted)) return wanted;
  *part = pw_beam_bits_normalize(*part);
  if (part->extra) {
    pw_beam_join(beam);
    part->store->least = (int64_t)pw_term_bits(beam->terms, pw_beam_concretize(beam, part->extra));
    part->store->limit = part->store->least + 1;
    *part = pw_beam_bits_normalize(*part);
  }
  return (uint64_t)part->size;
}

/* Recurses, through pw_beam_store_copy, no deeper than the store's `nesting`. */
void pw_beam_store_fill(pw_beam *beam, pw_beam_store *store, uint64_t end) {
  while (store->used < end) {
    if (!store->part_count) pw_beam_stop(beam, PW_END_INFEASIBLE, "a bitstring ended early");
    pw_beam_bits *part = store->parts;
    uint64_t size = measure_part(beam, part, end - store->used, store->part_count == 1);
    pw_beam_bits front = pw_beam_bits_slice(part, 0, size);
    pw_beam_store_copy(beam, store, &front);
    *part = pw_beam_bits_after(part, size);
    if (part->extra) continue;
    store->parts++;
    store->part_count--;
  }
}
