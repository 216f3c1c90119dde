#include "lang/beam/etf/encode.h"

#include "base/utf8.h"
#include "base/vector.h"
#include "lang/beam/etf/tags.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/map.h"

#include <gmp.h>
#include <string.h>

typedef enum task_kind { WRITE_VALUE, WRITE_CELLS, CLOSE_FUN } task_kind;

typedef struct task {
  task_kind kind;
  pw_beam_value value; /* for CLOSE_FUN, the offset of the fun's size */
} task;

typedef struct encoder {
  const pw_beam_atoms *atoms;
  pw_text *bytes;
  bool latin1;
  PW_VECTOR(task) tasks;
} encoder;

static void store_number(char *bytes, uint64_t number, size_t size) {
  for (; size--; number >>= 8) bytes[size] = (char)number;
}

static void write_number(encoder *out, uint64_t number, size_t size) {
  char bytes[sizeof number];
  store_number(bytes, number, size);
  pw_text_append(out->bytes, bytes, size);
}

static void write_tagged(encoder *out, unsigned tag, uint64_t number, size_t size) {
  write_number(out, tag, 1);
  write_number(out, number, size);
}

/* A count in one byte after `small_tag` if it fits, and else in `size` after `tag`. */
static void write_count(encoder *out, unsigned small_tag, unsigned tag, size_t count, size_t size) {
  write_tagged(out, count <= UINT8_MAX ? small_tag : tag, count, count <= UINT8_MAX ? 1 : size);
}

static void queue(encoder *out, const pw_beam_value *values, size_t count) {
  while (count--) PW_PUSH(out->tasks, (task){WRITE_VALUE, values[count]});
}

/* Writes nothing unless every character of the name, which is UTF-8, is in Latin-1. */
static bool write_latin1(encoder *out, const char *text, size_t size) {
  uint8_t codes[PW_BEAM_MAX_ATOM_CHARACTERS];
  size_t count = 0;
  for (size_t at = 0, length; at < size; at += length) {
    uint32_t code;
    length = pw_utf8_decode(text + at, size - at, &code);
    if (!length || code > UINT8_MAX || count == sizeof codes) return false;
    codes[count++] = (uint8_t)code;
  }
  write_tagged(out, PW_BEAM_ETF_LATIN1_ATOM, count, 2);
  pw_text_append(out->bytes, codes, count);
  return true;
}

static void write_name(encoder *out, const char *text, size_t size) {
  if (out->latin1 && write_latin1(out, text, size)) return;
  write_count(out, PW_BEAM_ETF_SMALL_ATOM, PW_BEAM_ETF_ATOM, size, 2);
  pw_text_append(out->bytes, text, size);
}

static void write_atom(encoder *out, pw_beam_value atom) {
  size_t size;
  const char *text = pw_beam_atoms_text(out->atoms, atom, &size);
  write_name(out, text, size);
}

static void write_integer(encoder *out, pw_beam_value integer) {
  int64_t small = pw_beam_small_number(integer);
  if (pw_beam_is_small(integer) && small == (int32_t)small) {
    write_count(out, PW_BEAM_ETF_BYTE, PW_BEAM_ETF_INTEGER, (uint32_t)small, 4);
    return;
  }
  mpz_t view;
  mp_limb_t limb;
  mpz_srcptr number = pw_beam_view_integer(integer, view, &limb);
  size_t size = mpz_sizeinbase(number, 256);
  write_count(out, PW_BEAM_ETF_SMALL_BIGNUM, PW_BEAM_ETF_BIGNUM, size, 4);
  write_number(out, mpz_sgn(number) < 0, 1);
  for (size_t i = 0; i < size; i++)
    write_number(out, mpz_getlimbn(number, (mp_size_t)(i / 8)) >> i % 8 * 8, 1);
}

static bool write_bits(encoder *out, const pw_beam_bits *bits) {
  const pw_beam_store *store = bits->store;
  if (bits->extra || (store->is_input && bits->size)) return false;
  uint64_t size = (uint64_t)bits->size, count = (size + 7) / 8;
  uint64_t first = bits->offset / 8, end = (bits->offset + size + 7) / 8, shift = bits->offset % 8;
  for (uint64_t i = first; size && store->terms && i < end; i++)
    if (store->terms[i]) return false;
  write_tagged(out, size % 8 ? PW_BEAM_ETF_BITS : PW_BEAM_ETF_BINARY, count, 4);
  if (!size) return true;
  if (size % 8) write_number(out, size % 8, 1);
  pw_text_append(out->bytes, store->bytes + first, count);
  uint8_t *copy = (uint8_t *)out->bytes->bytes + out->bytes->size - count;
  for (uint64_t i = 0; shift && i < count; i++) {
    unsigned next = first + i + 1 < end ? store->bytes[first + i + 1] : 0;
    copy[i] = (uint8_t)(copy[i] << shift | next >> (8 - shift));
  }
  if (size % 8) copy[count - 1] &= (uint8_t)(0xFF00 >> size % 8);
  return true;
}

static void write_list(encoder *out, pw_beam_value list) {
  size_t count = 0;
  bool all_bytes = true;
  pw_beam_value rest = list;
  for (; pw_beam_is_cons(rest); rest = pw_beam_as_cons(rest)->tail, count++) {
    pw_beam_value head = pw_beam_as_cons(rest)->head;
    all_bytes &= pw_beam_is_small(head) && head <= pw_beam_small(UINT8_MAX);
  }
  if (all_bytes && rest == PW_BEAM_NIL && count <= UINT16_MAX) {
    write_tagged(out, PW_BEAM_ETF_STRING, count, 2);
    for (; list != PW_BEAM_NIL; list = pw_beam_as_cons(list)->tail)
      write_number(out, (uint64_t)pw_beam_small_number(pw_beam_as_cons(list)->head), 1);
    return;
  }
  write_tagged(out, PW_BEAM_ETF_LIST, count, 4);
  PW_PUSH(out->tasks, (task){WRITE_CELLS, list});
}

static void write_handle(encoder *out, pw_beam_kind kind, uint64_t number) {
  static const char node[] = "nonode@nohost";
  if (kind == PW_BEAM_KIND_REFERENCE)
    write_tagged(out, PW_BEAM_ETF_REFERENCE, 3, 2);
  else
    write_number(out, kind == PW_BEAM_KIND_PID ? PW_BEAM_ETF_PID : PW_BEAM_ETF_PORT, 1);
  write_name(out, node, sizeof node - 1);
  if (kind == PW_BEAM_KIND_REFERENCE) {
    write_number(out, number & ((1 << 18) - 1), 8); /* after a creation of 0 */
    write_number(out, number >> 18 << 32, 8);
  } else if (kind == PW_BEAM_KIND_PID) {
    write_number(out, number & ((1 << PW_BEAM_ETF_PID_BITS) - 1), 4);
    write_number(out, number >> PW_BEAM_ETF_PID_BITS << 32, 8); /* before a creation of 0 */
  } else {
    write_number(out, number, 4);
    write_number(out, 0, 4);
  }
}

static bool write_fun(encoder *out, const pw_beam_fun *fun) {
  if (fun->kind == PW_BEAM_FUN_NATIVE) return false;
  if (fun->kind == PW_BEAM_FUN_EXTERNAL) {
    write_number(out, PW_BEAM_ETF_EXPORT, 1);
    write_atom(out, fun->external.module);
    write_atom(out, fun->external.name);
    write_integer(out, pw_beam_small(fun->arity));
    return true;
  }
  static const uint8_t digest[16]; /* a VM finds the code by its index and checksum */
  const pw_beam_lambda *lambda = fun->lambda;
  PW_PUSH(out->tasks, (task){CLOSE_FUN, out->bytes->size + 1});
  write_tagged(out, PW_BEAM_ETF_CLOSURE, 0, 4);
  write_number(out, fun->arity, 1);
  pw_text_append(out->bytes, digest, sizeof digest);
  write_number(out, lambda->index, 4);
  write_number(out, lambda->captured, 4);
  write_atom(out, lambda->function.module);
  write_integer(out, pw_beam_small(lambda->index));
  write_integer(out, pw_beam_small((int32_t)lambda->checksum));
  write_handle(out, PW_BEAM_KIND_PID, 0);
  queue(out, fun->captured, lambda->captured);
  return true;
}

static void write_map(encoder *out, pw_beam_value map) {
  write_tagged(out, PW_BEAM_ETF_MAP, pw_beam_map_size(map), 4);
  for (size_t i = pw_beam_map_size(map); i--;) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    queue(out, (pw_beam_value[]){entry.key, entry.value}, 2);
  }
}

static bool write_value(encoder *out, pw_beam_value value) {
  if (pw_beam_is_lazy(value) || pw_beam_is_term(value)) return false;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: write_integer(out, value); return true;
  case PW_BEAM_KIND_FLOAT: {
    uint64_t bits;
    memcpy(&bits, &((const pw_beam_float *)pw_beam_pointer_of(value))->number, sizeof bits);
    write_tagged(out, PW_BEAM_ETF_FLOAT, bits, sizeof bits);
    return true;
  }
  case PW_BEAM_KIND_ATOM: write_atom(out, value); return true;
  case PW_BEAM_KIND_REFERENCE:
  case PW_BEAM_KIND_PORT:
  case PW_BEAM_KIND_PID:
    write_handle(out, pw_beam_kind_of(value), pw_beam_handle_number(value));
    return true;
  case PW_BEAM_KIND_FUN: return write_fun(out, pw_beam_as_fun(value));
  case PW_BEAM_KIND_TUPLE: {
    const pw_beam_tuple *tuple = pw_beam_as_tuple(value);
    write_count(out, PW_BEAM_ETF_SMALL_TUPLE, PW_BEAM_ETF_TUPLE, tuple->box.size, 4);
    queue(out, tuple->elements, tuple->box.size);
    return true;
  }
  case PW_BEAM_KIND_MAP: write_map(out, value); return true;
  case PW_BEAM_KIND_NIL: write_number(out, PW_BEAM_ETF_NIL, 1); return true;
  case PW_BEAM_KIND_CONS: write_list(out, value); return true;
  case PW_BEAM_KIND_BITS: return write_bits(out, pw_beam_as_bits(value));
  default: return false;
  }
}

static bool perform(encoder *out, task next) {
  if (next.kind == CLOSE_FUN) {
    store_number(out->bytes->bytes + next.value, out->bytes->size - next.value, 4);
    return true;
  }
  if (next.kind == WRITE_VALUE || !pw_beam_is_cons(next.value)) return write_value(out, next.value);
  PW_PUSH(out->tasks, (task){WRITE_CELLS, pw_beam_as_cons(next.value)->tail});
  return write_value(out, pw_beam_as_cons(next.value)->head);
}

static bool encode(encoder *out, pw_beam_value value) {
  size_t limit = out->bytes->size + PW_BEAM_ETF_MAX_BYTES;
  write_number(out, PW_BEAM_ETF_VERSION, 1);
  bool written = write_value(out, value);
  while (written && out->tasks.count)
    written = perform(out, PW_POP(out->tasks)) && out->bytes->size <= limit;
  PW_RELEASE(out->tasks);
  return written;
}

bool pw_beam_etf_encode(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes) {
  return encode(&(encoder){.atoms = atoms, .bytes = bytes}, value);
}

bool pw_beam_etf_encode_latin1(const pw_beam_atoms *atoms, pw_beam_value value, pw_text *bytes) {
  return encode(&(encoder){.atoms = atoms, .bytes = bytes, .latin1 = true}, value);
}
