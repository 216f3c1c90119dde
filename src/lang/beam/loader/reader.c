#include "lang/beam/loader/reader.h"

#include "lang/beam/code/module.h"

#include <gmp.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { COMPACT_X = 3, COMPACT_Y, COMPACT_LABEL, COMPACT_CHARACTER, COMPACT_EXTENDED };
enum { EXTENDED_LIST = 1, EXTENDED_FLOAT, EXTENDED_NEEDS, EXTENDED_LITERAL, EXTENDED_TYPED };
enum { MESSAGE_SIZE = 1024 };

void pw_beam_loader_fail(pw_beam_loader *loader, const char *format, ...) {
  char cause[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  pw_error_set(loader->error, "%s: %s", loader->module->file, cause);
  longjmp(loader->failed, 1);
}

void pw_beam_loader_corrupt(pw_beam_loader *loader, const char *format, ...) {
  char detail[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  pw_beam_loader_fail(loader, "corrupt .beam file: in its %s chunk, %s", loader->chunk, detail);
}

const uint8_t *pw_beam_loader_take(pw_beam_loader *loader, size_t size) {
  loader->next += pw_beam_loader_count(loader, size, 1);
  return loader->next - size;
}

uint32_t pw_beam_loader_number(pw_beam_loader *loader, size_t size) {
  const uint8_t *bytes = pw_beam_loader_take(loader, size);
  uint32_t number = 0;
  for (size_t i = 0; i < size; i++) number = number << 8 | bytes[i];
  return number;
}

size_t pw_beam_loader_index(pw_beam_loader *loader, uint64_t index, size_t count,
                            const char *what) {
  if (index >= count) pw_beam_loader_corrupt(loader, "%s is out of range", what);
  return index;
}

size_t pw_beam_loader_count(pw_beam_loader *loader, uint64_t count, size_t least) {
  if (count > PW_BEAM_MAX_FILE_BYTES || count * least > (size_t)(loader->end - loader->next))
    pw_beam_loader_corrupt(loader, "the data ends too soon");
  return count;
}

static inline uint8_t read_byte(pw_beam_loader *loader) {
  return *(loader->next < loader->end ? loader->next++ : pw_beam_loader_take(loader, 1));
}

static bool is_short(uint8_t first) { return (first & 0x18) != 0x18; }

static uint64_t read_short(pw_beam_loader *loader, uint8_t first) {
  return first & 8 ? (uint64_t)(first >> 5) << 8 | read_byte(loader) : first >> 4;
}

/* How many bytes a number has that is not short. */
static size_t read_length(pw_beam_loader *loader, uint8_t first) {
  if (first >> 5 < 7) return (size_t)(first >> 5) + 2;
  uint8_t length = read_byte(loader);
  if (is_short(length)) return read_short(loader, length) + 9;
  return (size_t)pw_beam_loader_number(loader, PW_MIN((size_t)(length >> 5) + 2, 4)) + 9;
}

static uint64_t read_unsigned(pw_beam_loader *loader, uint8_t first) {
  if (is_short(first)) return read_short(loader, first);
  uint64_t number = 0;
  for (size_t length = read_length(loader, first); length; length--) {
    if (number >> 56) pw_beam_loader_corrupt(loader, "a number is too large");
    number = number << 8 | read_byte(loader);
  }
  return number;
}

static pw_beam_value read_integer(pw_beam_loader *loader, uint8_t first) {
  if (is_short(first)) return pw_beam_small((int64_t)read_short(loader, first));
  size_t length = read_length(loader, first);
  const uint8_t *bytes = pw_beam_loader_take(loader, length);
  if (length <= sizeof(uint64_t)) {
    uint64_t bits = bytes[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < length; i++) bits = bits << 8 | bytes[i];
    return pw_beam_new_integer(&loader->module->arena, (int64_t)bits);
  }
  mpz_t number;
  mpz_init(number);
  mpz_import(number, length, 1, 1, 0, 0, bytes);
  if (bytes[0] & 0x80) mpz_cdiv_r_2exp(number, number, 8 * length);
  pw_beam_value value = pw_beam_new_bignum(&loader->module->arena, number);
  mpz_clear(number);
  return value;
}

uint64_t pw_beam_loader_compact(pw_beam_loader *loader, unsigned *tag) {
  uint8_t first = read_byte(loader);
  *tag = first & 7;
  if (*tag == COMPACT_EXTENDED) pw_beam_loader_corrupt(loader, "an operand is of the wrong kind");
  return read_unsigned(loader, first);
}

static uint64_t read_plain(pw_beam_loader *loader) {
  unsigned tag;
  return pw_beam_loader_compact(loader, &tag);
}

static pw_beam_operand read_simple(pw_beam_loader *loader, uint8_t first) {
  if ((first & 7) == PW_BEAM_COMPACT_INTEGER || (first & 7) == COMPACT_CHARACTER)
    return pw_beam_operand_constant(read_integer(loader, first));
  uint64_t number = read_unsigned(loader, first);
  switch (first & 7) {
  case PW_BEAM_COMPACT_NUMBER: return pw_beam_operand_number(number);
  case PW_BEAM_COMPACT_ATOM:
    return pw_beam_operand_constant(
        loader->atoms[pw_beam_loader_index(loader, number, loader->atom_count, "an atom")]);
  case COMPACT_X:
  case COMPACT_Y:
    return (pw_beam_operand){(first & 7) == COMPACT_X ? PW_BEAM_OPERAND_X : PW_BEAM_OPERAND_Y,
                             pw_beam_loader_index(loader, number, PW_BEAM_REGISTERS, "a register")};
  case COMPACT_LABEL:
    return (pw_beam_operand){PW_BEAM_OPERAND_LABEL,
                             pw_beam_loader_index(loader, number, loader->label_count, "a label")};
  default: pw_beam_loader_corrupt(loader, "an operand is of the wrong kind");
  }
}

/* Any operand but a list. */
static pw_beam_operand read_item(pw_beam_loader *loader, uint8_t first) {
  if ((first & 7) != COMPACT_EXTENDED) return read_simple(loader, first);
  switch (first >> 4) {
  case EXTENDED_FLOAT: {
    size_t index =
        pw_beam_loader_index(loader, read_plain(loader), PW_BEAM_FLOAT_REGISTERS, "a register");
    return (pw_beam_operand){PW_BEAM_OPERAND_X, PW_BEAM_REGISTERS + index};
  }
  case EXTENDED_NEEDS: /* of heap, which is never reserved here */
    for (size_t i = 2 * pw_beam_loader_count(loader, read_plain(loader), 2); i; i--)
      read_plain(loader);
    return (pw_beam_operand){PW_BEAM_OPERAND_OTHER, 0};
  case EXTENDED_LITERAL: {
    size_t index =
        pw_beam_loader_index(loader, read_plain(loader), loader->literal_count, "a literal");
    return pw_beam_operand_constant(loader->literals[index]);
  }
  case EXTENDED_TYPED: {
    pw_beam_operand typed = read_simple(loader, read_byte(loader));
    read_plain(loader);
    return typed;
  }
  default: pw_beam_loader_corrupt(loader, "an operand is of an unknown kind");
  }
}

pw_beam_operand pw_beam_loader_operand(pw_beam_loader *loader) {
  uint8_t first = read_byte(loader);
  if (first != (EXTENDED_LIST << 4 | COMPACT_EXTENDED)) return read_item(loader, first);
  loader->items.count = 0;
  for (size_t i = pw_beam_loader_count(loader, read_plain(loader), 1); i; i--) {
    pw_beam_operand item = read_item(loader, read_byte(loader));
    PW_PUSH(loader->items, item);
  }
  return (pw_beam_operand){PW_BEAM_OPERAND_LIST, 0};
}

bool pw_beam_loader_is_atom(const pw_beam_loader *loader, pw_beam_operand operand,
                            const char *name) {
  return operand.kind == PW_BEAM_OPERAND_CONSTANT && pw_beam_is_atom(operand.number) &&
         !strcmp(pw_beam_atoms_text(loader->linker->atoms, operand.number, NULL), name);
}
