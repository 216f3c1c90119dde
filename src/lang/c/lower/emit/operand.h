/* An operand while lowering: a register, a number, or an address that has not been computed yet. */
#ifndef PW_LANG_C_LOWER_EMIT_OPERAND_H
#define PW_LANG_C_LOWER_EMIT_OPERAND_H

#include "lang/c/bytecode/bytecode.h"

/* A value as base + index * scale + offset. Pointer arithmetic stays in this form until something
 * needs it in a register, so that loads and stores absorb it. That is sound at any distance: in SSA
 * form, no register that a value was made from can change while the value is live. */
typedef struct pw_c_operand {
  pw_c_register base, index;
  uint32_t scale;
  int64_t offset;
} pw_c_operand;

static inline pw_c_operand pw_c_number(int64_t number) { return (pw_c_operand){.offset = number}; }

static inline pw_c_operand pw_c_held_in(pw_c_register base) { return (pw_c_operand){.base = base}; }

static inline bool pw_c_is_number(pw_c_operand operand) { return !operand.base && !operand.index; }

/* The part of a value that starts `at` bytes into its registers. */
static inline pw_c_operand pw_c_part(pw_c_operand whole, pw_c_register at) {
  whole.base += at;
  return whole;
}

static inline pw_c_operand pw_c_displace(pw_c_operand address, uint64_t distance) {
  address.offset = (int64_t)((uint64_t)address.offset + distance);
  return address;
}

#endif
