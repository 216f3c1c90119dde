/* Bitstrings: views of a store of bytes, each of which is concrete or an 8-bit term. */
#ifndef PW_LANG_BEAM_VALUE_BITS_H
#define PW_LANG_BEAM_VALUE_BITS_H

#include "lang/beam/value/value.h"

/* The most bytes that an input's bitstring can have. */
enum { PW_MAX_INPUT_BYTES = 1 << 16 };

typedef struct pw_store {
  uint8_t *bytes;
  pw_term *terms; /* NULL, or for each byte a term that overrides it, or PW_NO_TERM */
  /* Bits written and bits allocated. Appending to a view that ends at `used` writes in place. */
  uint64_t used, capacity;
  /* An input's store has no arrays: byte i is pw_term_variable(terms, 8, group, i). */
  bool is_input;
  uint32_t group;
} pw_store;

typedef struct pw_bits {
  pw_box box;
  pw_store *store;
  uint64_t offset; /* in bits, from the most significant bit of the first byte */
  /* The size in bits is size + 8 * extra. `extra` is PW_NO_TERM, except in an input and its
   * suffixes, where it is the input's number of whole bytes: a variable of PW_SORT_INTEGER. `size`
   * may then be negative. */
  int64_t size;
  pw_term extra;
} pw_bits;

static inline pw_bits *pw_value_bits(pw_value value) { return pw_value_pointer(value); }

/* A concrete bitstring that holds a copy of `size` bits. */
pw_value pw_value_new_bits(pw_arena *heap, const void *bytes, uint64_t size);

#endif
