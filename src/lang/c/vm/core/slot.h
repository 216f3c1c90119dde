/* A register of the machine: a concrete value or a term, with a shadow mask.
 *
 * A term may be narrower than the register's type, or a float where that is an integer or the
 * reverse, since lowering drops sign extensions and bit casts. pw_c_term_of converts it. */
#ifndef PW_LANG_C_VM_CORE_SLOT_H
#define PW_LANG_C_VM_CORE_SLOT_H

#include "lang/c/bytecode/bytecode.h"

#include <stddef.h>
#include <string.h>

/* `bits` means nothing unless `term` is PW_NO_TERM. */
typedef struct pw_c_slot {
  int64_t bits;
  pw_term term;
  pw_term unwritten; /* a mask of the bits that were never written, or PW_NO_TERM */
} pw_c_slot;

_Static_assert(sizeof(pw_c_slot) == PW_C_REGISTER_SIZE, "lowering lays out the frames");
static inline pw_c_slot *pw_c_slot_in(pw_c_slot *registers, pw_c_register number) {
  return (pw_c_slot *)((char *)registers + number);
}

static inline void pw_c_put(pw_c_slot *slot, int64_t bits, pw_term term) {
  slot->bits = bits;
  uint64_t both = term; /* the host is little-endian, so this also clears `unwritten` */
  memcpy((char *)slot + offsetof(pw_c_slot, term), &both, sizeof both);
}

/* Not 0 if the register holds anything but a plain number. Both terms are read in one step. */
static inline uint64_t pw_c_slot_terms(const pw_c_slot *slot) {
  uint64_t both;
  memcpy(&both, (const char *)slot + offsetof(pw_c_slot, term), sizeof both);
  return both;
}

/* Copies a register, with `constant` or-ed into its bits. It is read in the two halves in which it
 * was written, so that the processor can forward the stores. */
static inline void pw_c_move(pw_c_slot *to, const pw_c_slot *from, int64_t constant) {
  uint64_t both = pw_c_slot_terms(from);
  to->bits = from->bits | constant;
  memcpy((char *)to + offsetof(pw_c_slot, term), &both, sizeof both);
}

static inline pw_c_scalar pw_c_scalar_of(const pw_c_slot *slot, pw_sort sort) {
  if (!pw_c_is_wide(sort)) return slot->bits;
  return (pw_c_scalar)((pw_wide)slot[1].bits << 64 | (uint64_t)slot->bits);
}

static inline void pw_c_set(pw_c_slot *slot, pw_sort sort, pw_c_scalar value) {
  pw_c_put(slot, (int64_t)value, PW_NO_TERM);
  if (pw_c_is_wide(sort)) pw_c_put(slot + 1, (int64_t)(value >> 64), PW_NO_TERM);
}

#endif
