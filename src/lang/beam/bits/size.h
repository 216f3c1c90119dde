/* The sizes of bitstrings, which may be symbolic: conditions on them, branches, and making them
 * concrete. */
#ifndef PW_LANG_BEAM_BITS_SIZE_H
#define PW_LANG_BEAM_BITS_SIZE_H

#include "lang/beam/machine/decision.h"
#include "lang/beam/value/bits.h"

/* The conditions that there are at least, and exactly, so many bits. */
pw_term pw_beam_bits_at_least(pw_beam *beam, const pw_beam_bits *bits, int64_t size);
pw_term pw_beam_bits_exactly(pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* The slow half of pw_beam_bits_has. */
bool pw_beam_bits_branch_on_size(pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* Whether there are at least so many bits: at most one question. */
static inline bool pw_beam_bits_has(pw_beam *beam, const pw_beam_bits *bits, int64_t size) {
  return bits->size >= size || (bits->extra && pw_beam_bits_branch_on_size(beam, bits, size));
}

bool pw_beam_bits_has_exactly(pw_beam *beam, const pw_beam_bits *bits, int64_t size);
/* Whether the size is a multiple of `unit`. */
bool pw_beam_bits_divides(pw_beam *beam, const pw_beam_bits *bits, uint32_t unit);
/* The number of bits, and of whole bytes, as integers that may be symbolic. */
pw_beam_value pw_beam_bits_size(pw_beam *beam, const pw_beam_bits *bits);
pw_beam_value pw_beam_bits_byte_size(pw_beam *beam, const pw_beam_bits *bits);
/* Makes the size concrete, and returns it. Larger sizes cost more depth, so that a bounded search
 * ends. */
uint64_t pw_beam_bits_concretize_size(pw_beam *beam, pw_beam_bits *bits);
/* Likewise for a size or position: an integer, not lazy, that is known to be in
 * 0..PW_BEAM_SMALL_MAX. */
uint64_t pw_beam_bits_concretize_count(pw_beam *beam, pw_beam_value count);
/* The view of the bytes from..end, which are known to be in order and within the bits. `end` is an
 * integer that is not lazy, and stays symbolic if it is a fixed distance from the last byte. */
pw_beam_bits pw_beam_bits_between(pw_beam *beam, const pw_beam_bits *bits, uint64_t from,
                                  pw_beam_value end);

/* pw_beam_bits_has, as part of a decision. */
static inline bool pw_beam_bits_has_within(pw_beam_decision decision, const pw_beam_bits *bits,
                                           int64_t size) {
  if (bits->size >= size) return true;
  pw_beam_decision_continue(decision);
  bool has = pw_beam_bits_has(decision.beam, bits, size);
  pw_beam_decision_close(decision);
  return has;
}

#endif
