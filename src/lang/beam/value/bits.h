/* Bitstrings, as views of a store of bytes, each of which is concrete or an 8-bit term. This is
 * their layout, and all that can be done to them without asking the path; bits/ has the rest.
 *
 * The size of an input is symbolic, and so is that of its suffixes and of whatever is built from
 * them. It stays so until an operation needs its value. Sizes and positions are in bits unless
 * they say otherwise. */
#ifndef PW_LANG_BEAM_VALUE_BITS_H
#define PW_LANG_BEAM_VALUE_BITS_H

#include "lang/beam/value/value.h"

#include <assert.h>
#include <string.h>

typedef struct pw_beam_store {
  uint8_t *bytes;
  pw_term *terms;          /* NULL, or for each byte a term that overrides it, or PW_NO_TERM */
  uint64_t used, capacity; /* bits written and bits allocated */
  /* The store is the path's, so that appending to a view that ends at `used` may write in place. */
  bool grows;
  /* An input's store has no arrays: byte i is pw_term_variable(terms, 8, group, i). */
  bool is_input;
  uint8_t nesting; /* of stores that have parts */
  uint32_t group;
  /* What follows `used`, in a concatenation of symbolic size. It is copied in when it is read. */
  struct pw_beam_bits *parts;
  size_t part_count;
  /* What this path has established about the `extra` of its views: it is at least `least`, and
   * below `limit` unless that is 0. */
  int64_t least, limit;
  /* Of an input that must be valid UTF-8, its size in bytes; else PW_NO_TERM. See
   * bits/valid_text.h. */
  pw_term text_size;
  uint32_t reach;   /* no byte of an input from this one on has been seeded or looked at */
  uint64_t checked; /* the bits before this are known to be whole characters */
} pw_beam_store;

typedef struct pw_beam_bits {
  pw_beam_box box;
  pw_beam_store *store;
  uint64_t offset; /* from the most significant bit of the first byte */
  /* The size is size + 8 * extra. `extra` is PW_NO_TERM, or a number of bytes that is never
   * negative: a term of PW_SORT_INTEGER, the same for all views of a store. `size` may then be
   * negative. A value without `extra` lies within `used`, unless its store is an input's. */
  int64_t size;
  pw_term extra;
} pw_beam_bits;

static inline pw_beam_bits *pw_beam_as_bits(pw_beam_value value) {
  assert(pw_beam_is_boxed(value, PW_BEAM_KIND_BITS));
  return pw_beam_pointer_of(value);
}

/* A concrete bitstring that holds a copy of `size` bits. */
pw_beam_value pw_beam_new_bits(pw_arena *heap, const void *bytes, uint64_t size);

/* The bytes of a concrete bitstring or view, which are copied only if they are not aligned. */
const uint8_t *pw_beam_bits_bytes(pw_arena *heap, pw_beam_value bits);
const uint8_t *pw_beam_bits_view_bytes(pw_arena *heap, const pw_beam_bits *bits);

/* ---- Views ---- */

/* The same bits, with a concrete size if the path is known to have only one left. */
static inline pw_beam_bits pw_beam_bits_normalize(pw_beam_bits bits) {
  if (bits.extra && bits.store->limit == bits.store->least + 1) {
    bits.size += 8 * bits.store->least;
    bits.extra = PW_NO_TERM;
  }
  return bits;
}

/* These two take a view that is known to have so many bits. */
static inline pw_beam_bits pw_beam_bits_slice(const pw_beam_bits *bits, uint64_t at,
                                              uint64_t size) {
  return (pw_beam_bits){bits->box, bits->store, bits->offset + at, (int64_t)size, PW_NO_TERM};
}
static inline pw_beam_bits pw_beam_bits_after(const pw_beam_bits *bits, uint64_t at) {
  return (pw_beam_bits){bits->box, bits->store, bits->offset + at, bits->size - (int64_t)at,
                        bits->extra};
}

/* ---- Reading bits that are known to be there ---- */

/* Up to 64 bits of an array. */
uint64_t pw_beam_bits_load(const uint8_t *bytes, uint64_t at, unsigned width);
/* Whether these bits are concrete, and so can be read from the store's `bytes`. */
bool pw_beam_bits_are_concrete(const pw_beam_bits *bits, uint64_t at, uint64_t size);

/* ---- Concrete bitstrings ---- */

/* Whether the size and every bit are concrete. */
bool pw_beam_bits_is_concrete(pw_beam_value bits);
/* Negative, zero or positive, for concrete bitstrings. */
int pw_beam_bits_order(pw_beam_value a, pw_beam_value b);

/* Likewise for the first `size` bits of two views, which are concrete. */
int pw_beam_bits_order_prefix(const pw_beam_bits *a, const pw_beam_bits *b, uint64_t size);
/* The character that a view starts with, and its size in bits; or PW_BEAM_NO_VALUE if that is not
 * UTF-8. The view is not empty, and its size and its first four bytes are concrete. */
pw_beam_value pw_beam_bits_load_utf8(const pw_beam_bits *bits, unsigned *size);
/* Whether the whole of a concrete view is UTF-8. */
bool pw_beam_bits_are_utf8(pw_beam_bits bits);

static inline pw_beam_value pw_beam_binary_of_string(pw_arena *heap, const char *text) {
  return pw_beam_new_bits(heap, text, 8 * strlen(text));
}

/* The bytes of a concrete binary that starts on a byte, as a decoded one does. */
static inline const uint8_t *pw_beam_binary_bytes(pw_beam_value binary, size_t *size) {
  const pw_beam_bits *bits = pw_beam_as_bits(binary);
  *size = (size_t)bits->size / 8;
  return *size ? bits->store->bytes + bits->offset / 8 : (const uint8_t *)"";
}

static inline const char *pw_beam_binary_string(pw_arena *arena, pw_beam_value binary) {
  size_t size;
  const uint8_t *bytes = pw_beam_binary_bytes(binary, &size);
  return pw_arena_copy(arena, bytes, size);
}

#endif
