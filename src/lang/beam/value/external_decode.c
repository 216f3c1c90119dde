#include "lang/beam/value/external.h"

#include "base/vector.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/external_tags.h"
#include "lang/beam/value/inflate.h"
#include "lang/beam/value/map.h"

#include <math.h>
#include <string.h>

enum { MAX_ATOM_CHARACTERS = 255, FLOAT_TEXT_SIZE = 31 };

/* Slots of a container that are still to be read. */
typedef struct gap {
  pw_value *next;
  size_t count, stride;
  pw_value *map; /* where the map goes, if the slots are the `size` entries of one */
  size_t size;
} gap;

/* After a fault, reads give zeros, so that callers need test for it only before they allocate. */
typedef struct decoder {
  const pw_external_options *options;
  const uint8_t *next, *end;
  const char *fault;
  PW_VECTOR(gap) gaps;
  size_t promised; /* slots in all gaps, each of which needs a byte */
} decoder;

static pw_value refuse(decoder *in, const char *fault) {
  if (!in->fault) in->fault = fault;
  in->next = in->end;
  return PW_NIL;
}

static const uint8_t *take(decoder *in, size_t size) {
  if (in->fault || size > (size_t)(in->end - in->next)) {
    refuse(in, "it is cut short");
    return NULL;
  }
  in->next += size;
  return in->next - size;
}

static uint64_t read_number(decoder *in, size_t size) {
  const uint8_t *bytes = take(in, size);
  uint64_t number = 0;
  for (size_t i = 0; bytes && i < size; i++) number = number << 8 | bytes[i];
  return number;
}

/* Keeps a short input from claiming much memory. */
static bool promise(decoder *in, size_t slots) {
  in->promised += slots;
  if (in->promised > (size_t)(in->end - in->next)) refuse(in, "it is cut short");
  return !in->fault;
}

static void expect(decoder *in, pw_value *slots, size_t count, size_t stride) {
  if (count) PW_PUSH(in->gaps, (gap){.next = slots, .count = count, .stride = stride});
}

static pw_value intern(decoder *in, const char *text, size_t size) {
  if (!in->options->existing_atoms) return pw_atoms_intern(in->options->atoms, text, size);
  pw_value atom = pw_atoms_find(in->options->atoms, text, size);
  return atom ? atom : refuse(in, "it holds a new atom");
}

static pw_value read_latin1_atom(decoder *in, size_t size) {
  if (size > MAX_ATOM_CHARACTERS) return refuse(in, "an atom is too long");
  const uint8_t *bytes = take(in, size);
  if (!bytes) return PW_NIL;
  char text[2 * MAX_ATOM_CHARACTERS];
  size_t length = 0;
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] >= 0x80) text[length++] = (char)(0xC0 | bytes[i] >> 6);
    text[length++] = (char)(bytes[i] >= 0x80 ? bytes[i] & 0xBF : bytes[i]);
  }
  return intern(in, text, length);
}

static pw_value read_utf8_atom(decoder *in, size_t size) {
  const char *text = (const char *)take(in, size);
  if (!text) return PW_NIL;
  return pw_atoms_is_valid(text, size) ? intern(in, text, size)
                                       : refuse(in, "an atom is too long, or not UTF-8");
}

static pw_value read_tagged_atom(decoder *in, uint64_t tag) {
  switch (tag) {
  case EXTERNAL_LATIN1_ATOM: return read_latin1_atom(in, read_number(in, 2));
  case EXTERNAL_SMALL_LATIN1_ATOM: return read_latin1_atom(in, read_number(in, 1));
  case EXTERNAL_ATOM: return read_utf8_atom(in, read_number(in, 2));
  case EXTERNAL_SMALL_ATOM: return read_utf8_atom(in, read_number(in, 1));
  default: return refuse(in, "it has an unknown tag");
  }
}

static pw_value read_atom(decoder *in) { return read_tagged_atom(in, read_number(in, 1)); }

static uint32_t read_word(decoder *in) {
  uint64_t tag = read_number(in, 1);
  if (tag != EXTERNAL_BYTE && tag != EXTERNAL_INTEGER) refuse(in, "a fun is malformed");
  return (uint32_t)read_number(in, tag == EXTERNAL_BYTE ? 1 : 4);
}

static pw_value read_bignum(decoder *in, size_t size) {
  bool negative = read_number(in, 1);
  const uint8_t *digits = take(in, size);
  if (!digits) return PW_NIL;
  mpz_t number;
  mpz_init(number);
  mpz_import(number, size, -1, 1, 0, 0, digits);
  if (negative) mpz_neg(number, number);
  pw_value value = pw_value_new_bignum(in->options->heap, number);
  mpz_clear(number);
  return value;
}

static pw_value read_float(decoder *in, uint64_t tag) {
  double number = NAN;
  if (tag == EXTERNAL_FLOAT) {
    uint64_t bits = read_number(in, sizeof bits);
    memcpy(&number, &bits, sizeof bits);
  } else {
    char text[FLOAT_TEXT_SIZE + 1] = "", *end;
    const uint8_t *bytes = take(in, FLOAT_TEXT_SIZE);
    if (bytes) memcpy(text, bytes, FLOAT_TEXT_SIZE);
    double parsed = strtod(text, &end);
    if (end != text) number = parsed;
  }
  return isfinite(number) ? pw_value_new_float(in->options->heap, number)
                          : refuse(in, "a float is not finite");
}

static pw_value read_bits(decoder *in, uint64_t tag) {
  uint64_t size = read_number(in, 4), whole = size ? 8 : 0;
  uint64_t last = tag == EXTERNAL_BITS ? read_number(in, 1) : whole;
  if (last > whole || (size && !last)) return refuse(in, "a bitstring is malformed");
  const uint8_t *bytes = take(in, size);
  return bytes ? pw_value_new_bits(in->options->heap, bytes, 8 * size - whole + last) : PW_NIL;
}

static pw_value read_string(decoder *in) {
  size_t size = read_number(in, 2);
  const uint8_t *bytes = take(in, size);
  pw_value list = PW_NIL;
  while (bytes && size--)
    list = pw_value_new_cons(in->options->heap, pw_value_small(bytes[size]), list);
  return list;
}

static pw_value read_tuple(decoder *in, size_t arity) {
  if (!promise(in, arity)) return PW_NIL;
  pw_value tuple = pw_value_new_tuple(in->options->heap, NULL, arity);
  expect(in, pw_value_tuple(tuple)->elements, arity, 1);
  return tuple;
}

static void read_list(decoder *in, pw_value *slot) {
  size_t count = read_number(in, 4);
  if (!promise(in, count + 1)) return;
  pw_cons *cells = pw_value_allocate(in->options->heap, count * sizeof *cells);
  for (size_t i = 0; i < count; i++) {
    *slot = (uintptr_t)&cells[i] | PW_TAG_CONS;
    slot = &cells[i].tail;
  }
  expect(in, slot, 1, 1);
  expect(in, (pw_value *)cells, count, 2);
}

static void read_map(decoder *in, pw_value *slot) {
  size_t size = read_number(in, 4);
  if (!promise(in, 2 * size)) return;
  pw_value *entries = pw_value_allocate(in->options->heap, size * sizeof(pw_entry));
  PW_PUSH(in->gaps, (gap){entries, 2 * size, 1, slot, size});
}

static void finish_map(decoder *in, gap filled) {
  pw_entry *entries = (pw_entry *)filled.next - filled.size;
  *filled.map = pw_value_new_map(in->options->heap, in->options->atoms, entries, filled.size);
  if (pw_value_map_size(*filled.map) != filled.size) refuse(in, "a map repeats a key");
}

/* The node, a number of `size` bytes, and `rest` bytes that tell apart only those of other runs. */
static pw_value read_handle(decoder *in, pw_kind kind, size_t size, size_t rest) {
  read_atom(in);
  uint64_t number = read_number(in, size);
  take(in, rest);
  return pw_value_handle(kind, number);
}

/* The first word of a reference has 18 bits. */
static pw_value read_reference(decoder *in, size_t creation_size) {
  size_t words = read_number(in, 2);
  read_atom(in);
  take(in, creation_size);
  uint64_t number = words ? read_number(in, 4) : 0;
  if (words > 1) number |= read_number(in, 4) << 18;
  if (words > 2) take(in, 4 * (words - 2));
  return pw_value_handle(PW_KIND_REFERENCE, number);
}

static pw_value read_export(decoder *in) {
  pw_value module = read_atom(in);
  pw_value name = read_atom(in);
  uint32_t arity = read_word(in);
  if (arity > PW_MAX_ARITY) return refuse(in, "a fun is malformed");
  return pw_fun_new_external(in->options->heap, (pw_mfa){module, name, arity});
}

static pw_value read_closure(decoder *in) {
  take(in, 4 + 1 + 16); /* its size, its arity, and its module's digest */
  uint32_t index = (uint32_t)read_number(in, 4);
  size_t captured = read_number(in, 4);
  pw_value module = read_atom(in);
  read_word(in);
  uint32_t checksum = read_word(in);
  read_handle(in, PW_KIND_PID, 4, read_number(in, 1) == EXTERNAL_PID ? 8 : 5);
  if (!promise(in, captured)) return PW_NIL;
  const pw_external_options *options = in->options;
  const pw_lambda *lambda =
      options->find_lambda ? options->find_lambda(options->context, module, index, checksum) : NULL;
  if (!lambda || lambda->captured != captured)
    return refuse(in, "it holds a fun whose code is not on the code path");
  pw_value fun = pw_fun_new_local(options->heap, lambda, NULL);
  expect(in, pw_value_fun(fun)->captured, captured, 1);
  return fun;
}

static pw_value read_other(decoder *in, uint64_t tag) {
  switch (tag) {
  case EXTERNAL_BYTE: return pw_value_small((int64_t)read_number(in, 1));
  case EXTERNAL_INTEGER: return pw_value_small((int32_t)read_number(in, 4));
  case EXTERNAL_SMALL_BIGNUM: return read_bignum(in, read_number(in, 1));
  case EXTERNAL_BIGNUM: return read_bignum(in, read_number(in, 4));
  case EXTERNAL_FLOAT:
  case EXTERNAL_FLOAT_TEXT: return read_float(in, tag);
  case EXTERNAL_BINARY:
  case EXTERNAL_BITS: return read_bits(in, tag);
  case EXTERNAL_NIL: return PW_NIL;
  case EXTERNAL_STRING: return read_string(in);
  case EXTERNAL_SMALL_TUPLE: return read_tuple(in, read_number(in, 1));
  case EXTERNAL_TUPLE: return read_tuple(in, read_number(in, 4));
  case EXTERNAL_PID: return read_handle(in, PW_KIND_PID, 4, 8);
  case EXTERNAL_OLD_PID: return read_handle(in, PW_KIND_PID, 4, 5);
  case EXTERNAL_PORT: return read_handle(in, PW_KIND_PORT, 4, 4);
  case EXTERNAL_OLD_PORT: return read_handle(in, PW_KIND_PORT, 4, 1);
  case EXTERNAL_WIDE_PORT: return read_handle(in, PW_KIND_PORT, 8, 4);
  case EXTERNAL_REFERENCE: return read_reference(in, 4);
  case EXTERNAL_OLD_REFERENCE: return read_reference(in, 1);
  case EXTERNAL_EXPORT: return read_export(in);
  case EXTERNAL_CLOSURE: return read_closure(in);
  default: return read_tagged_atom(in, tag);
  }
}

static void read_into(decoder *in, pw_value *slot) {
  uint64_t tag = read_number(in, 1);
  if (tag == EXTERNAL_LIST)
    read_list(in, slot);
  else if (tag == EXTERNAL_MAP)
    read_map(in, slot);
  else
    *slot = read_other(in, tag);
}

static pw_value read_value(decoder *in) {
  pw_value value = PW_NO_VALUE;
  read_into(in, &value);
  while (in->gaps.count && !in->fault) {
    gap *last = &PW_LAST(in->gaps);
    if (last->count) {
      pw_value *slot = last->next;
      last->next += last->stride;
      last->count--;
      in->promised--;
      read_into(in, slot);
    } else {
      in->gaps.count--;
      if (last->map) finish_map(in, *last);
    }
  }
  PW_RELEASE(in->gaps);
  return value;
}

static pw_value read_compressed(decoder *in) {
  take(in, 1);
  size_t size = read_number(in, 4);
  pw_text content = {0};
  size_t limit = PW_MIN(size, EXTERNAL_MAX_BYTES);
  size_t used = pw_inflate(in->next, (size_t)(in->end - in->next), limit, &content);
  const uint8_t *bytes = (const uint8_t *)pw_text_string(&content);
  decoder inner = {.options = in->options, .next = bytes, .end = bytes + content.size};
  if (!used || content.size != size) refuse(&inner, "its compressed data is damaged");
  pw_value value = read_value(&inner);
  pw_text_free(&content);
  take(in, used);
  return inner.fault ? refuse(in, inner.fault) : value;
}

pw_value pw_external_decode(const pw_external_options *options, const void *bytes, size_t size,
                            size_t *used, pw_error *error) {
  const uint8_t *start = size ? bytes : "";
  decoder in = {.options = options, .next = start, .end = start + size};
  if (read_number(&in, 1) != EXTERNAL_VERSION) refuse(&in, "it has the wrong version");
  bool compressed = in.next < in.end && *in.next == EXTERNAL_COMPRESSED;
  pw_value value = compressed ? read_compressed(&in) : read_value(&in);
  if (used) *used = (size_t)(in.next - start);
  if (!in.fault) return value;
  pw_error_set(error, "an encoded term is not valid: %s", in.fault);
  return PW_NO_VALUE;
}
