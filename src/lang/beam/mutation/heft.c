#include "lang/beam/mutation/heft.h"

#include "base/utf8.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/number.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { HANDLE_CELLS = 3 };

static void add_number(pw_beam_heft *heft, double number) {
  heft->largest = PW_MAX(heft->largest, fabs(number));
  heft->complexity += log2(2 + fabs(number)) + (signbit(number) ? 0.5 : 0);
}

static double integer_as_real(pw_beam_value integer) {
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(integer, &view);
  return mpz_sizeinbase(number, 2) < DBL_MAX_EXP ? mpz_get_d(number) : DBL_MAX;
}

/* A float is simple if it has few digits, and is near 1. */
static void add_float(pw_beam_heft *heft, double number) {
  char text[40];
  int digits = 0;
  do snprintf(text, sizeof text, "%.*g", ++digits, number);
  while (digits < DBL_DECIMAL_DIG && strtod(text, NULL) != number);
  add_number(heft, number);
  heft->complexity += 2 * digits + (number != 0 && fabs(number) < 1 ? 1 - log2(fabs(number)) : 0);
}

static void add_bytes(pw_beam_heft *heft, const uint8_t *bytes, size_t size) {
  double numeral = 0;
  for (size_t i = 0; i < size; i++) {
    uint8_t byte = bytes[i];
    heft->complexity += byte == 'a' ? 0
                                    : byte / 256.0 + (islower(byte)            ? 1
                                                      : isdigit(byte) || !byte ? 2
                                                      : isprint(byte)          ? 3
                                                                               : 4);
    numeral = isdigit(byte) ? PW_MIN(10 * numeral + byte - '0', FLT_MAX) : 0;
    heft->largest = PW_MAX(heft->largest, numeral);
  }
}

static void add(pw_beam_heft *heft, pw_arena *heap, const pw_beam_atoms *atoms,
                pw_beam_value value);

static bool is_surrogate(pw_beam_value value) {
  return pw_beam_is_small(value) && value <= pw_beam_small(PW_UTF8_LAST_CODE) &&
         !pw_utf8_is_scalar((uint64_t)pw_beam_small_number(value));
}

static void add_parts(pw_beam_heft *heft, pw_arena *heap, const pw_beam_atoms *atoms,
                      pw_beam_value value) {
  pw_beam_node node = pw_beam_node_open(heap, value);
  bool is_list = pw_beam_is_cons(value);
  heft->cells += (uint32_t)node.count;
  for (size_t i = 0; i < node.count; i++)
    if (!is_list || node.parts[i] != pw_beam_small('a')) add(heft, heap, atoms, node.parts[i]);
  for (size_t i = 0; is_list && i < node.count; i++)
    heft->has_invalid_text |= is_surrogate(node.parts[i]);
  if (is_list) add(heft, heap, atoms, node.tail);
}

static void add(pw_beam_heft *heft, pw_arena *heap, const pw_beam_atoms *atoms,
                pw_beam_value value) {
  size_t size;
  const char *name;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: add_number(heft, integer_as_real(value)); break;
  case PW_BEAM_KIND_FLOAT: add_float(heft, pw_beam_number_double(value)); break;
  case PW_BEAM_KIND_NIL: heft->complexity += 1.5; break;
  case PW_BEAM_KIND_ATOM:
    name = pw_beam_atoms_text(atoms, value, &size);
    heft->complexity += size ? 1 + (double)size + (*name != 'a') : 4;
    break;
  case PW_BEAM_KIND_BITS:
    size = (size_t)(pw_beam_as_bits(value)->size + 7) / 8;
    heft->cells += (uint32_t)size;
    heft->complexity += 3;
    heft->has_invalid_text |= !pw_beam_bits_are_utf8(*pw_beam_as_bits(value));
    if (size) add_bytes(heft, pw_beam_bits_bytes(heap, value), size);
    break;
  case PW_BEAM_KIND_CONS:
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_MAP:
    heft->complexity += 3;
    add_parts(heft, heap, atoms, value);
    break;
  default: heft->cells += HANDLE_CELLS; add_parts(heft, heap, atoms, value);
  }
}

pw_beam_heft pw_beam_heft_of(pw_arena *heap, const pw_beam_atoms *atoms,
                             const pw_beam_value *values, size_t count) {
  pw_beam_heft heft = {0};
  for (size_t i = 0; i < count; i++) add(&heft, heap, atoms, values[i]);
  return heft;
}

bool pw_beam_heft_is_less(pw_beam_heft left, pw_beam_heft right) {
  if (left.has_invalid_text != right.has_invalid_text) return right.has_invalid_text;
  return left.cells != right.cells ? left.cells < right.cells : left.complexity < right.complexity;
}
