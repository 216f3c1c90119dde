/* Bitstrings: views of a store of bytes, each of which is concrete or an 8-bit term.
 *
 * The size of an input is symbolic, and so is that of its suffixes and of whatever is built from
 * them. It stays so until pw_beam_bits_concretize_size. Sizes and positions are in bits unless they
 * say otherwise.
 */
#ifndef PW_LANG_BEAM_VALUE_BITS_H
#define PW_LANG_BEAM_VALUE_BITS_H

#include "lang/beam/value/value.h"

struct pw_beam;

/* The most bytes that an input's bitstring can have. */
enum { PW_BEAM_MAX_INPUT_BYTES = 1 << 16 };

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
  /* What this path has shown of its views' `extra`: at least `least`, and below `limit` unless that
   * is 0. */
  int64_t least, limit;
  /* Of an input that must be valid UTF-8, its size in bytes; else PW_NO_TERM. See valid_text.h. */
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
  return pw_beam_pointer_of(value);
}

/* A concrete bitstring that holds a copy of `size` bits. */
pw_beam_value pw_beam_new_bits(pw_arena *heap, const void *bytes, uint64_t size);

/* The bytes of a concrete bitstring, which are copied only if they are not aligned. */
const uint8_t *pw_beam_bits_bytes(pw_arena *heap, pw_beam_value bits);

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

pw_beam_value pw_beam_bits_value(struct pw_beam *beam, pw_beam_bits bits);
/* The view of a value that may be lazy. They raise badarg for anything else. */
pw_beam_bits pw_beam_bits_expect(struct pw_beam *beam, pw_beam_value value);
pw_beam_bits pw_beam_bits_expect_binary(struct pw_beam *beam, pw_beam_value value);

/* ---- Sizes ---- */

/* The conditions that there are at least, and exactly, so many bits. */
pw_term pw_beam_bits_at_least(struct pw_beam *beam, const pw_beam_bits *bits, int64_t size);
pw_term pw_beam_bits_exactly(struct pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* The slow half of pw_beam_bits_has. */
bool pw_beam_bits_branch_on_size(struct pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* Whether there are at least so many bits: at most one question. */
static inline bool pw_beam_bits_has(struct pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  return bits->size >= size || (bits->extra && pw_beam_bits_branch_on_size(beam, bits, size));
}
bool pw_beam_bits_has_exactly(struct pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* Whether the size is a multiple of `unit`. */
bool pw_beam_bits_divides(struct pw_beam *beam, const pw_beam_bits *bits, uint32_t unit);
/* The number of bits, and of whole bytes, as integers that may be symbolic. */
pw_beam_value pw_beam_bits_size(struct pw_beam *beam, const pw_beam_bits *bits);
pw_beam_value pw_beam_bits_byte_size(struct pw_beam *beam, const pw_beam_bits *bits);
/* Makes the size concrete, and returns it. Longer ones cost more depth, so that a search ends. */
uint64_t pw_beam_bits_concretize_size(struct pw_beam *beam, pw_beam_bits *bits);
/* Likewise for a size or position: an integer, not lazy, that is known to be in
 * 0..PW_BEAM_SMALL_MAX. */
uint64_t pw_beam_bits_concretize_count(struct pw_beam *beam, pw_beam_value count);

/* The view of the bytes from..end, which are known to be in order and within the bits. `end` is an
 * integer that is not lazy, and stays symbolic if it is a fixed distance from the last byte. */
pw_beam_bits pw_beam_bits_between(struct pw_beam *beam, const pw_beam_bits *bits, uint64_t from,
                                  pw_beam_value end);

/* ---- Reading bits that are known to be there ---- */

/* Up to 64 bits of an array. */
uint64_t pw_beam_bits_load(const uint8_t *bytes, uint64_t at, unsigned width);
/* Whether these bits are concrete, and so can be read from the store's `bytes`. */
bool pw_beam_bits_are_concrete(const pw_beam_bits *bits, uint64_t at, uint64_t size);
/* A bit-vector of 1..128 bits. */
pw_term pw_beam_bits_read(struct pw_beam *beam, const pw_beam_bits *bits, uint64_t at,
                          unsigned width);
/* The byte at an index, as an integer that may be symbolic. */
pw_beam_value pw_beam_bits_byte(struct pw_beam *beam, const pw_beam_bits *bits, uint64_t index);
/* The whole bytes as a list, which fixes the size. */
pw_beam_value pw_beam_bits_list(struct pw_beam *beam, pw_beam_bits bits, pw_beam_value tail);
/* As pw_beam_bits_bytes, or NULL if the size or any byte is symbolic. */
const uint8_t *pw_beam_bits_concrete_bytes(struct pw_beam *beam, const pw_beam_bits *bits);

/* A concrete copy, in which each term has been replaced by the constant that `constant` gives. */
typedef pw_term pw_beam_bits_evaluator(struct pw_beam *beam, pw_term term);
pw_beam_value pw_beam_bits_evaluate(struct pw_beam *beam, pw_beam_value bits,
                                    pw_beam_bits_evaluator *constant);

#endif
