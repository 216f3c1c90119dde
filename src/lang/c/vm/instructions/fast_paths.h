/* The interpreter's fast paths, for concrete operands. Each is inlined with constant parameters,
 * and returns false, having changed nothing, where the general handler is needed. */
#ifndef PW_LANG_C_VM_INSTRUCTIONS_FAST_PATHS_H
#define PW_LANG_C_VM_INSTRUCTIONS_FAST_PATHS_H

#include "lang/c/vm/core/machine.h"

#include <string.h>

#define PW_C_INLINE static inline __attribute__((always_inline))
#define PW_C_RARELY(condition) __builtin_expect(!!(condition), 0)

PW_C_INLINE int64_t pw_c_narrow(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

PW_C_INLINE uint64_t pw_c_low_bits(int64_t value, unsigned width) {
  return (uint64_t)value & UINT64_MAX >> (64 - width);
}

typedef union pw_c_pun {
  int64_t bits;
  int32_t low;
  float single;
  double twice;
} pw_c_pun;

PW_C_INLINE double pw_c_double_of(int64_t bits, pw_sort sort) {
  return sort == PW_SORT_FLOAT ? (pw_c_pun){bits}.single : (pw_c_pun){bits}.twice;
}

/* A double has room enough that rounding twice still gives the right float. */
PW_C_INLINE int64_t pw_c_fast_real(pw_op op, pw_sort sort, int64_t left, int64_t right) {
  double a = pw_c_double_of(left, sort), b = pw_c_double_of(right, sort);
  double result = op == PW_OP_FLOAT_ADD        ? a + b
                  : op == PW_OP_FLOAT_SUBTRACT ? a - b
                  : op == PW_OP_FLOAT_MULTIPLY ? a * b
                                               : a / b;
  return sort == PW_SORT_FLOAT ? (pw_c_pun){.single = (float)result}.low
                               : (pw_c_pun){.twice = result}.bits;
}

PW_C_INLINE bool pw_c_fast_overflows(pw_op op, unsigned width, int64_t a, int64_t b) {
  int64_t exact;
  bool wraps = op == PW_OP_ADD        ? __builtin_add_overflow(a, b, &exact)
               : op == PW_OP_SUBTRACT ? __builtin_sub_overflow(a, b, &exact)
                                      : __builtin_mul_overflow(a, b, &exact);
  return width == 64 ? wraps : exact != (int32_t)exact;
}

/* The right operand of a division is neither 0 nor -1, and that of a shift is in range. */
PW_C_INLINE uint64_t pw_c_fast_integer(pw_op op, unsigned width, int64_t a, int64_t b) {
  switch (op) {
  case PW_OP_ADD: return (uint64_t)a + (uint64_t)b;
  case PW_OP_SUBTRACT: return (uint64_t)a - (uint64_t)b;
  case PW_OP_MULTIPLY: return (uint64_t)a * (uint64_t)b;
  case PW_OP_AND: return (uint64_t)(a & b);
  case PW_OP_OR: return (uint64_t)(a | b);
  case PW_OP_XOR: return (uint64_t)(a ^ b);
  case PW_OP_SIGNED_DIVIDE: return (uint64_t)(width == 32 ? (int32_t)a / (int32_t)b : a / b);
  case PW_OP_SIGNED_REMAINDER: return (uint64_t)(width == 32 ? (int32_t)a % (int32_t)b : a % b);
  case PW_OP_UNSIGNED_DIVIDE: return pw_c_low_bits(a, width) / pw_c_low_bits(b, width);
  case PW_OP_UNSIGNED_REMAINDER: return pw_c_low_bits(a, width) % pw_c_low_bits(b, width);
  case PW_OP_SHIFT_LEFT: return (uint64_t)a << b;
  case PW_OP_SHIFT_RIGHT: return pw_c_low_bits(a, width) >> b;
  default: return (uint64_t)(a >> b);
  }
}

/* Whether this path has already reported an overflow here, and been allowed to go on. */
PW_C_INLINE bool pw_c_has_survived(const pw_c_machine *machine, const pw_c_instruction *at) {
  return machine->survived[at - machine->code] == machine->path_number;
}

/* Reads both operands, unless one is a term or was never written. */
PW_C_INLINE bool pw_c_fast_pair(const pw_c_instruction *at, pw_c_slot *registers,
                                pw_c_register second, bool immediate, int64_t *a, int64_t *b) {
  const pw_c_slot *left = pw_c_slot_in(registers, at->left);
  *a = left->bits;
  *b = immediate ? at->immediate : pw_c_slot_in(registers, second)->bits;
  return !PW_C_RARELY(pw_c_slot_terms(left) |
                      (immediate ? 0 : pw_c_slot_terms(pw_c_slot_in(registers, second))));
}

PW_C_INLINE bool pw_c_fast_binary(const pw_c_machine *machine, const pw_c_instruction *at,
                                  pw_c_slot *registers, pw_op op, pw_sort sort, bool checked,
                                  bool immediate) {
  int64_t a, b, result;
  if (!pw_c_fast_pair(at, registers, at->right, immediate, &a, &b)) return false;
  if (pw_sort_is_float(sort)) {
    result = pw_c_fast_real(op, sort, a, b);
  } else {
    bool divides = op >= PW_OP_SIGNED_DIVIDE && op <= PW_OP_UNSIGNED_REMAINDER;
    if (PW_C_RARELY(divides && (uint64_t)b + 1 <= 1)) return false;
    if (PW_C_RARELY(op >= PW_OP_SHIFT_LEFT && (uint64_t)b >= sort)) return false;
    if (PW_C_RARELY(checked && pw_c_fast_overflows(op, sort, a, b)) &&
        !pw_c_has_survived(machine, at))
      return false;
    result = pw_c_narrow(pw_c_fast_integer(op, sort, a, b), sort ? sort : 64);
  }
  pw_c_put(pw_c_slot_in(registers, at->result), result, PW_NO_TERM);
  return true;
}

PW_C_INLINE bool pw_c_fast_compare_real(const pw_c_instruction *at, pw_c_slot *registers) {
  int64_t left, right;
  if (!pw_c_fast_pair(at, registers, at->right, at->flags & PW_C_IMMEDIATE, &left, &right))
    return false;
  double a = pw_c_double_of(left, at->sort), b = pw_c_double_of(right, at->sort);
  int relation = (a < b) * PW_C_LESS | (a > b) * PW_C_GREATER | (a == b) * PW_C_EQUAL;
  bool holds = at->detail & (relation ? relation : PW_C_UNORDERED);
  pw_c_put(pw_c_slot_in(registers, at->result), -(int64_t)holds, PW_NO_TERM);
  return true;
}

/* The object and offset of an access that lies within the object's readable or writable size. */
PW_C_INLINE bool pw_c_fast_resolve(const pw_c_machine *machine, const pw_c_instruction *at,
                                   pw_c_slot *registers, unsigned size, bool indexed, bool write,
                                   const pw_c_object **object, uint64_t *offset) {
  const pw_c_slot *base = pw_c_slot_in(registers, at->left),
                  *index = pw_c_slot_in(registers, at->right);
  if (PW_C_RARELY(pw_c_slot_terms(base) | (indexed ? pw_c_slot_terms(index) : 0))) return false;
  uint64_t origin = (uint64_t)base->bits + (uint64_t)at->immediate;
  if (PW_C_RARELY(origin >> 32 >= machine->memory.objects.count)) return false;
  *object = &machine->memory.objects.items[origin >> 32];
  *offset = pw_c_offset_of(*object, origin) + (indexed ? (uint64_t)index->bits * at->scale : 0);
  uint64_t limit = write ? (*object)->writable : (*object)->readable;
  return !PW_C_RARELY((indexed && *offset >= limit) || *offset + size > limit);
}

PW_C_INLINE bool pw_c_fast_load(const pw_c_machine *machine, const pw_c_instruction *at,
                                pw_c_slot *registers, unsigned width, bool is_unsigned,
                                bool indexed) {
  const pw_c_object *object;
  uint64_t offset, bits = 0;
  if (!pw_c_fast_resolve(machine, at, registers, width / 8, indexed, false, &object, &offset))
    return false;
  if (PW_C_RARELY(object->tags)) {
    memcpy(&bits, object->tags + offset, width / 8);
    if (bits) return false;
  }
  if (object->written) {
    memcpy(&bits, object->written + offset, width / 8);
    if (PW_C_RARELY(bits != pw_c_low_bits(-1, width))) return false;
  }
  memcpy(&bits, object->bytes + offset, width / 8);
  pw_c_put(pw_c_slot_in(registers, at->result),
           is_unsigned ? (int64_t)bits : pw_c_narrow(bits, width), PW_NO_TERM);
  return true;
}

PW_C_INLINE bool pw_c_fast_store(const pw_c_machine *machine, const pw_c_instruction *at,
                                 pw_c_slot *registers, unsigned width, bool immediate,
                                 bool indexed) {
  const pw_c_object *object;
  uint64_t offset;
  if (PW_C_RARELY(!immediate && pw_c_slot_terms(pw_c_slot_in(registers, at->third))) ||
      !pw_c_fast_resolve(machine, at, registers, width / 8, indexed, true, &object, &offset))
    return false;
  int64_t bits = immediate ? (int32_t)at->third : pw_c_slot_in(registers, at->third)->bits;
  if (PW_C_RARELY(object->tags)) memset(object->tags + offset, 0, width / 8);
  if (object->written) memset(object->written + offset, UINT8_MAX, width / 8);
  memcpy(object->bytes + offset, &bits, width / 8);
  return true;
}

PW_C_INLINE bool pw_c_fast_address(const pw_c_instruction *at, pw_c_slot *registers) {
  int64_t base, index;
  if (!pw_c_fast_pair(at, registers, at->right, false, &base, &index)) return false;
  uint64_t sum = (uint64_t)base + (uint64_t)at->immediate + (uint64_t)index * at->scale;
  pw_c_put(pw_c_slot_in(registers, at->result), (int64_t)sum, PW_NO_TERM);
  return true;
}

/* Which of a switch's jumps a value takes. */
PW_C_INLINE uint32_t pw_c_fast_switch(const pw_c_machine *machine, const pw_c_instruction *at,
                                      int64_t value) {
  if (!at->count) return 0;
  const pw_c_case *cases = machine->program->cases.items + at->first;
  uint64_t dense = (uint64_t)value - (uint64_t)cases->value;
  if (dense < at->count && cases[dense].value == value) return cases[dense].jump;
  for (uint32_t count = at->count; count > 1; count -= count / 2)
    if (cases[count / 2].value <= value) cases += count / 2;
  return cases->value == value ? cases->jump : 0;
}

#endif
