#include "lang/beam/value/bits.h"

#include "base/utf8.h"

#include <assert.h>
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

uint64_t pw_beam_bits_load(const uint8_t *bytes, uint64_t at, unsigned width) {
  assert(width <= 64);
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

const uint8_t *pw_beam_bits_view_bytes(pw_arena *heap, const pw_beam_bits *bits) {
  assert(!bits->extra && bits->size >= 0);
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
  return pw_beam_bits_view_bytes(heap, pw_beam_as_bits(bits));
}

bool pw_beam_bits_is_concrete(pw_beam_value bits) {
  const pw_beam_bits *view = pw_beam_as_bits(bits);
  return !view->extra && pw_beam_bits_are_concrete(view, 0, (uint64_t)view->size);
}

/* Of the first `size` bits, which are concrete. */
int pw_beam_bits_order_prefix(const pw_beam_bits *a, const pw_beam_bits *b, uint64_t size) {
  uint64_t at = 0;
  if (size >= 8 && a->offset % 8 == 0 && b->offset % 8 == 0) {
    int order = memcmp(a->store->bytes + a->offset / 8, b->store->bytes + b->offset / 8, size / 8);
    if (order) return order;
    at = size / 8 * 8;
  }
  for (; at < size; at += 64) {
    unsigned width = (unsigned)PW_MIN(size - at, 64);
    uint64_t left = pw_beam_bits_load(a->store->bytes, a->offset + at, width);
    uint64_t right = pw_beam_bits_load(b->store->bytes, b->offset + at, width);
    if (left != right) return left < right ? -1 : 1;
  }
  return 0;
}

int pw_beam_bits_order(pw_beam_value a, pw_beam_value b) {
  assert(!pw_beam_as_bits(a)->extra && !pw_beam_as_bits(b)->extra);
  const pw_beam_bits *left = pw_beam_as_bits(a), *right = pw_beam_as_bits(b);
  int order = pw_beam_bits_order_prefix(left, right, (uint64_t)PW_MIN(left->size, right->size));
  return order ? order : (left->size > right->size) - (left->size < right->size);
}

pw_beam_value pw_beam_bits_load_utf8(const pw_beam_bits *bits, unsigned *size) {
  assert(bits->size >= 8);
  size_t count = PW_MIN((size_t)bits->size / 8, PW_UTF8_LONGEST);
  const uint8_t *bytes = bits->store->bytes + bits->offset / 8;
  uint8_t shifted[PW_UTF8_LONGEST] = {0};
  if (bits->offset % 8) {
    for (size_t i = 0; i < count; i++)
      shifted[i] = (uint8_t)pw_beam_bits_load(bytes + i, bits->offset % 8, 8);
    bytes = shifted;
  }
  uint32_t code;
  *size = 8 * (unsigned)pw_utf8_decode(bytes, count, &code);
  return *size ? pw_beam_small(code) : PW_BEAM_NO_VALUE;
}

bool pw_beam_bits_are_utf8(pw_beam_bits bits) {
  for (unsigned size; bits.size >= 8; bits = pw_beam_bits_after(&bits, size))
    if (!pw_beam_bits_load_utf8(&bits, &size)) return false;
  return !bits.size;
}
