/* Building a bitstring from its start. */
#ifndef PW_LANG_BEAM_VALUE_BITS_WRITER_H
#define PW_LANG_BEAM_VALUE_BITS_WRITER_H

#include "lang/beam/value/bits.h"
#include "lang/beam/vm/machine.h"

/* Set `beam`, and `expected` if the size in bits can be guessed. The rest starts zeroed. */
typedef struct pw_writer {
  pw_beam *beam;
  uint64_t expected;
  pw_store *store; /* what is being written is its bits from `start` on */
  uint64_t start;
  pw_bits *parts; /* what came before that, once some size was symbolic */
  size_t part_count, part_capacity;
} pw_writer;

/* The low `width` bits (0..64) of a word. */
void pw_writer_word(pw_writer *writer, uint64_t word, unsigned width);
void pw_writer_term(pw_writer *writer, pw_term word);
/* The low 8 bits of an integer that is not lazy. */
void pw_writer_byte(pw_writer *writer, pw_value integer);
void pw_writer_bits(pw_writer *writer, const pw_bits *bits);
/* Likewise for the first thing written, which is extended in place if nothing else has been. If it
 * ends within a byte, only concrete bits may follow, or it would seem symbolic from then on. */
void pw_writer_extend(pw_writer *writer, const pw_bits *bits);
pw_value pw_writer_finish(pw_writer *writer);

#endif
