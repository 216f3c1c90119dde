#include "lang/beam/etf/decode.h"

#include "base/utf8.h"
#include "base/vector.h"
#include "lang/beam/etf/inflate.h"
#include "lang/beam/etf/tags.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"

#include <gmp.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLOAT_TEXT_SIZE = 31 };

/* Slots of a container that are still to be read. */
typedef struct hole {
  pw_beam_value *next;
  size_t count, stride;
  pw_beam_value *map; /* where the map goes, if the slots are the `size` entries of one */
  size_t size;
} hole;

/* After a fault, reads give zeros, so that callers need test for it only before they allocate. */
typedef struct decoder {
  const pw_beam_etf_options *options;
  const uint8_t *next, *end;
  const char *fault;
  PW_VECTOR(hole) holes;
  size_t unread_slots; /* slots in all holes, each of which needs a byte */
} decoder;

static pw_beam_value refuse(decoder *in, const char *fault) {
  if (!in->fault) in->fault = fault;
  in->next = in->end;
  return PW_BEAM_NIL;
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
static bool reserve_slots(decoder *in, size_t slots) {
  in->unread_slots += slots;
  if (in->unread_slots > (size_t)(in->end - in->next)) refuse(in, "it is cut short");
  return !in->fault;
}

static void expect(decoder *in, pw_beam_value *slots, size_t count, size_t stride) {
  if (count) PW_PUSH(in->holes, (hole){.next = slots, .count = count, .stride = stride});
}

static pw_beam_value intern(decoder *in, const char *text, size_t size) {
  if (!in->options->existing_atoms) return pw_beam_atoms_intern(in->options->atoms, text, size);
  pw_beam_value atom = pw_beam_atoms_find(in->options->atoms, text, size);
  return atom ? atom : refuse(in, "it holds a new atom");
}

static pw_beam_value read_latin1_atom(decoder *in, size_t size) {
  if (size > PW_BEAM_MAX_ATOM_CHARACTERS) return refuse(in, "an atom is too long");
  const uint8_t *bytes = take(in, size);
  if (!bytes) return PW_BEAM_NIL;
  char text[2 * PW_BEAM_MAX_ATOM_CHARACTERS];
  size_t length = 0;
  for (size_t i = 0; i < size; i++) length += pw_utf8_encode(bytes[i], text + length);
  return intern(in, text, length);
}

static pw_beam_value read_utf8_atom(decoder *in, size_t size) {
  const char *text = (const char *)take(in, size);
  if (!text) return PW_BEAM_NIL;
  return pw_beam_atoms_is_valid(text, size) ? intern(in, text, size)
                                            : refuse(in, "an atom is too long, or not UTF-8");
}

static pw_beam_value read_tagged_atom(decoder *in, uint64_t tag) {
  switch (tag) {
  case PW_BEAM_ETF_LATIN1_ATOM: return read_latin1_atom(in, read_number(in, 2));
  case PW_BEAM_ETF_SMALL_LATIN1_ATOM: return read_latin1_atom(in, read_number(in, 1));
  case PW_BEAM_ETF_ATOM: return read_utf8_atom(in, read_number(in, 2));
  case PW_BEAM_ETF_SMALL_ATOM: return read_utf8_atom(in, read_number(in, 1));
  default: return refuse(in, "it has an unknown tag");
  }
}

static pw_beam_value read_atom(decoder *in) { return read_tagged_atom(in, read_number(in, 1)); }

static uint32_t read_word(decoder *in) {
  uint64_t tag = read_number(in, 1);
  if (tag != PW_BEAM_ETF_BYTE && tag != PW_BEAM_ETF_INTEGER) refuse(in, "a fun is malformed");
  return (uint32_t)read_number(in, tag == PW_BEAM_ETF_BYTE ? 1 : 4);
}

static pw_beam_value read_bignum(decoder *in, size_t size) {
  bool negative = read_number(in, 1);
  const uint8_t *digits = take(in, size);
  if (!digits) return PW_BEAM_NIL;
  mpz_t number;
  mpz_init(number);
  mpz_import(number, size, -1, 1, 0, 0, digits);
  if (negative) mpz_neg(number, number);
  pw_beam_value value = pw_beam_new_bignum(in->options->heap, number);
  mpz_clear(number);
  return value;
}

static pw_beam_value read_float(decoder *in, uint64_t tag) {
  double number = NAN;
  if (tag == PW_BEAM_ETF_FLOAT) {
    uint64_t bits = read_number(in, sizeof bits);
    memcpy(&number, &bits, sizeof bits);
  } else {
    char text[FLOAT_TEXT_SIZE + 1] = "", *end;
    const uint8_t *bytes = take(in, FLOAT_TEXT_SIZE);
    if (bytes) memcpy(text, bytes, FLOAT_TEXT_SIZE);
    double parsed = strtod(text, &end);
    if (end != text) number = parsed;
  }
  return isfinite(number) ? pw_beam_new_float(in->options->heap, number)
                          : refuse(in, "a float is not finite");
}

static pw_beam_value read_bits(decoder *in, uint64_t tag) {
  uint64_t size = read_number(in, 4), whole = size ? 8 : 0;
  uint64_t last = tag == PW_BEAM_ETF_BITS ? read_number(in, 1) : whole;
  if (last > whole || (size && !last)) return refuse(in, "a bitstring is malformed");
  const uint8_t *bytes = take(in, size);
  return bytes ? pw_beam_new_bits(in->options->heap, bytes, 8 * size - whole + last) : PW_BEAM_NIL;
}

static pw_beam_value read_string(decoder *in) {
  size_t size = read_number(in, 2);
  const uint8_t *bytes = take(in, size);
  pw_beam_value list = PW_BEAM_NIL;
  while (bytes && size--)
    list = pw_beam_new_cons(in->options->heap, pw_beam_small(bytes[size]), list);
  return list;
}

static pw_beam_value read_tuple(decoder *in, size_t arity) {
  if (!reserve_slots(in, arity)) return PW_BEAM_NIL;
  pw_beam_value tuple = pw_beam_new_tuple(in->options->heap, NULL, arity);
  expect(in, pw_beam_as_tuple(tuple)->elements, arity, 1);
  return tuple;
}

static void read_list(decoder *in, pw_beam_value *slot) {
  size_t count = read_number(in, 4);
  if (!reserve_slots(in, count + 1)) return;
  pw_beam_cons *cells = pw_beam_allocate(in->options->heap, count * sizeof *cells);
  for (size_t i = 0; i < count; i++) {
    *slot = (uintptr_t)&cells[i] | PW_BEAM_TAG_CONS;
    slot = &cells[i].tail;
  }
  expect(in, slot, 1, 1);
  expect(in, (pw_beam_value *)cells, count, 2);
}

static void read_map(decoder *in, pw_beam_value *slot) {
  size_t size = read_number(in, 4);
  if (!reserve_slots(in, 2 * size)) return;
  pw_beam_value *entries = pw_beam_allocate(in->options->heap, size * sizeof(pw_beam_map_entry));
  PW_PUSH(in->holes, (hole){entries, 2 * size, 1, slot, size});
}

static void finish_map(decoder *in, hole filled) {
  pw_beam_map_entry *entries = (pw_beam_map_entry *)filled.next - filled.size;
  *filled.map = pw_beam_new_map(in->options->heap, in->options->atoms, entries, filled.size);
  if (pw_beam_map_size(*filled.map) != filled.size) refuse(in, "a map repeats a key");
}

/* The node, a number of `size` bytes, and `rest` bytes that tell apart only those of other runs. */
static pw_beam_value read_port(decoder *in, size_t size, size_t rest) {
  read_atom(in);
  uint64_t number = read_number(in, size);
  take(in, rest);
  return pw_beam_handle(PW_BEAM_KIND_PORT, number);
}

static pw_beam_value read_pid(decoder *in, size_t creation_size) {
  read_atom(in);
  uint64_t number = read_number(in, 4);
  number += read_number(in, 4) << PW_BEAM_ETF_PID_BITS;
  take(in, creation_size);
  return pw_beam_handle(PW_BEAM_KIND_PID, number);
}

/* The first word of a reference has 18 bits. */
static pw_beam_value read_reference(decoder *in, size_t creation_size) {
  size_t words = read_number(in, 2);
  read_atom(in);
  take(in, creation_size);
  uint64_t number = words ? read_number(in, 4) : 0;
  if (words > 1) number |= read_number(in, 4) << 18;
  if (words > 2) take(in, 4 * (words - 2));
  return pw_beam_handle(PW_BEAM_KIND_REFERENCE, number);
}

static pw_beam_value read_export(decoder *in) {
  pw_beam_value module = read_atom(in);
  pw_beam_value name = read_atom(in);
  uint32_t arity = read_word(in);
  if (arity > PW_BEAM_MAX_ARITY) return refuse(in, "a fun is malformed");
  return pw_beam_fun_new_external(in->options->heap, (pw_beam_mfa){module, name, arity});
}

static pw_beam_value read_closure(decoder *in) {
  take(in, 4 + 1 + 16); /* its size, its arity, and its module's digest */
  uint32_t index = (uint32_t)read_number(in, 4);
  size_t captured = read_number(in, 4);
  pw_beam_value module = read_atom(in);
  read_word(in);
  uint32_t checksum = read_word(in);
  read_pid(in, read_number(in, 1) == PW_BEAM_ETF_PID ? 4 : 1);
  if (!reserve_slots(in, captured)) return PW_BEAM_NIL;
  const pw_beam_etf_options *options = in->options;
  const pw_beam_lambda *lambda =
      options->find_lambda ? options->find_lambda(options->context, module, index, checksum) : NULL;
  if (!lambda || lambda->captured != captured)
    return refuse(in, "it holds a fun whose code is not on the code path");
  pw_beam_value fun = pw_beam_fun_new_local(options->heap, lambda, NULL);
  expect(in, pw_beam_as_fun(fun)->captured, captured, 1);
  return fun;
}

static pw_beam_value read_other(decoder *in, uint64_t tag) {
  switch (tag) {
  case PW_BEAM_ETF_BYTE: return pw_beam_small((int64_t)read_number(in, 1));
  case PW_BEAM_ETF_INTEGER: return pw_beam_small((int32_t)read_number(in, 4));
  case PW_BEAM_ETF_SMALL_BIGNUM: return read_bignum(in, read_number(in, 1));
  case PW_BEAM_ETF_BIGNUM: return read_bignum(in, read_number(in, 4));
  case PW_BEAM_ETF_FLOAT:
  case PW_BEAM_ETF_FLOAT_TEXT: return read_float(in, tag);
  case PW_BEAM_ETF_BINARY:
  case PW_BEAM_ETF_BITS: return read_bits(in, tag);
  case PW_BEAM_ETF_NIL: return PW_BEAM_NIL;
  case PW_BEAM_ETF_STRING: return read_string(in);
  case PW_BEAM_ETF_SMALL_TUPLE: return read_tuple(in, read_number(in, 1));
  case PW_BEAM_ETF_TUPLE: return read_tuple(in, read_number(in, 4));
  case PW_BEAM_ETF_PID: return read_pid(in, 4);
  case PW_BEAM_ETF_OLD_PID: return read_pid(in, 1);
  case PW_BEAM_ETF_PORT: return read_port(in, 4, 4);
  case PW_BEAM_ETF_OLD_PORT: return read_port(in, 4, 1);
  case PW_BEAM_ETF_WIDE_PORT: return read_port(in, 8, 4);
  case PW_BEAM_ETF_REFERENCE: return read_reference(in, 4);
  case PW_BEAM_ETF_OLD_REFERENCE: return read_reference(in, 1);
  case PW_BEAM_ETF_EXPORT: return read_export(in);
  case PW_BEAM_ETF_CLOSURE: return read_closure(in);
  default: return read_tagged_atom(in, tag);
  }
}

static void read_into(decoder *in, pw_beam_value *slot) {
  uint64_t tag = read_number(in, 1);
  if (tag == PW_BEAM_ETF_LIST)
    read_list(in, slot);
  else if (tag == PW_BEAM_ETF_MAP)
    read_map(in, slot);
  else
    *slot = read_other(in, tag);
}

static pw_beam_value read_value(decoder *in) {
  pw_beam_value value = PW_BEAM_NO_VALUE;
  read_into(in, &value);
  while (in->holes.count && !in->fault) {
    hole *last = &PW_LAST(in->holes);
    if (last->count) {
      pw_beam_value *slot = last->next;
      last->next += last->stride;
      last->count--;
      in->unread_slots--;
      read_into(in, slot);
    } else {
      in->holes.count--;
      if (last->map) finish_map(in, *last);
    }
  }
  PW_RELEASE(in->holes);
  return value;
}

static pw_beam_value read_compressed(decoder *in) {
  take(in, 1);
  size_t size = read_number(in, 4);
  pw_text content = {0};
  size_t limit = PW_MIN(size, PW_BEAM_ETF_MAX_BYTES);
  size_t used = pw_beam_inflate(in->next, (size_t)(in->end - in->next), limit, &content);
  const uint8_t *bytes = (const uint8_t *)pw_text_string(&content);
  decoder inner = {.options = in->options, .next = bytes, .end = bytes + content.size};
  if (!used || content.size != size) refuse(&inner, "its compressed data is damaged");
  pw_beam_value value = read_value(&inner);
  pw_text_free(&content);
  take(in, used);
  return inner.fault ? refuse(in, inner.fault) : value;
}

pw_beam_value pw_beam_etf_decode(const pw_beam_etf_options *options, const void *bytes, size_t size,
                                 size_t *used, pw_error *error) {
  const uint8_t *start = size ? bytes : "";
  decoder in = {.options = options, .next = start, .end = start + size};
  if (read_number(&in, 1) != PW_BEAM_ETF_VERSION) refuse(&in, "it has the wrong version");
  bool compressed = in.next < in.end && *in.next == PW_BEAM_ETF_COMPRESSED;
  pw_beam_value value = compressed ? read_compressed(&in) : read_value(&in);
  if (used) *used = (size_t)(in.next - start);
  if (!in.fault) return value;
  pw_error_set(error, "an encoded term is not valid: %s", in.fault);
  return PW_BEAM_NO_VALUE;
}
