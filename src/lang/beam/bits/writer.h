/* Building a bitstring from its start. */
#ifndef PW_LANG_BEAM_BITS_WRITER_H
#define PW_LANG_BEAM_BITS_WRITER_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/bits.h"

/* Set `beam`, and `expected` if the size in bits can be guessed. The rest starts zeroed. */
typedef struct pw_beam_writer {
  pw_beam *beam;
  uint64_t expected;
  pw_beam_store *store; /* what is being written is its bits from `start` on */
  uint64_t start;
  pw_beam_bits *parts; /* what came before that, once some size was symbolic */
  size_t part_count, part_capacity;
} pw_beam_writer;

/* The low `width` bits (0..64) of a word. */
void pw_beam_writer_word(pw_beam_writer *writer, uint64_t word, unsigned width);
void pw_beam_writer_term(pw_beam_writer *writer, pw_term word);
/* The low 8 bits of an integer that is not lazy. */
void pw_beam_writer_byte(pw_beam_writer *writer, pw_beam_value integer);
void pw_beam_writer_bits(pw_beam_writer *writer, const pw_beam_bits *bits);
/* Likewise for the first thing written. If it is the end of its store, the store is extended in
 * place, which makes repeated appending linear. If it ends within a byte, only concrete bits may
 * follow: otherwise that byte would become symbolic for the older views too. */
void pw_beam_writer_extend(pw_beam_writer *writer, const pw_beam_bits *bits);
pw_beam_value pw_beam_writer_finish(pw_beam_writer *writer);

#endif
