#include "lang/beam/session/structure.h"

#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/mutation/node.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

#include <string.h>

enum { DEEPEST = 200 };

/* A tag is followed by a number, seven bits at a time, and then by what that counts. */
typedef enum tag {
  SMALL,
  ATOM,
  HANDLE,
  FLOAT,
  BIGNUM,
  BITS,
  LIST,
  TUPLE,
  MAP,
  SCRIPT,
  EXTERNAL,
  NOTE
} tag;

/* ---- Writing ---- */

typedef struct writer {
  pw_arena *heap;
  const pw_beam_atoms *atoms;
  pw_text *bytes;
  size_t limit;
} writer;

static void write_head(const writer *self, tag kind, uint64_t number) {
  uint8_t bytes[12] = {(uint8_t)kind}, *next = bytes + 1;
  for (; number > 0x7f; number >>= 7) *next++ = (uint8_t)(number | 0x80);
  *next++ = (uint8_t)number;
  pw_text_append(self->bytes, bytes, (size_t)(next - bytes));
}

static bool write_bytes(const writer *self, const void *bytes, size_t size) {
  if (size) pw_text_append(self->bytes, bytes, size);
  return true;
}

static bool write_value(const writer *self, pw_beam_value value, unsigned depth);

static bool write_values(const writer *self, const pw_beam_value *values, size_t count,
                         unsigned depth) {
  for (size_t i = 0; i < count; i++)
    if (!write_value(self, values[i], depth)) return false;
  return true;
}

static bool is_tagged(const writer *self, pw_beam_value value, size_t arity, const char *name) {
  return pw_beam_is_tuple_of(value, arity) &&
         pw_beam_is_atom_named(self->atoms, pw_beam_element(value, 0), name);
}

/* A result of a witness's fun may be wrapped in what else the fun does, which a script leaves out.
 */
static pw_beam_value bare_result(const writer *self, pw_beam_value result) {
  while (is_tagged(self, result, 3, "$pathwise_calls") ||
         is_tagged(self, result, 3, "$pathwise_marked"))
    result = pw_beam_element(result, 2);
  return result;
}

static bool write_table(const writer *self, pw_beam_value table, unsigned depth) {
  pw_beam_node rows = pw_beam_node_open(self->heap, pw_beam_element(table, 2));
  pw_beam_value script = pw_beam_new_tuple(self->heap, NULL, PW_MAX(rows.count, 1));
  pw_beam_as_tuple(script)->elements[0] = bare_result(self, pw_beam_element(table, 3));
  for (size_t i = 0; i < rows.count; i++)
    pw_beam_as_tuple(script)->elements[i] = bare_result(self, pw_beam_element(rows.parts[i], 1));
  write_head(self, SCRIPT, (uint64_t)pw_beam_small_number(pw_beam_element(table, 1)));
  return write_value(self, script, depth);
}

static bool write_fun(const writer *self, pw_beam_value value, unsigned depth) {
  const pw_beam_fun *fun = pw_beam_as_fun(value);
  if (fun->kind == PW_BEAM_FUN_EXTERNAL) {
    write_head(self, EXTERNAL, fun->arity);
    return write_values(self, (pw_beam_value[]){fun->external.module, fun->external.name}, 2,
                        depth);
  }
  if (pw_beam_seed_note(value)) return write_value(self, pw_beam_seed_note(value), depth);
  write_head(self, SCRIPT, fun->arity);
  return pw_beam_fun_script(value) && write_value(self, pw_beam_fun_script(value), depth);
}

static bool write_integer(const writer *self, pw_beam_value value) {
  if (pw_beam_is_small(value)) {
    int64_t number = pw_beam_small_number(value);
    write_head(self, SMALL, (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number));
    return true;
  }
  const pw_beam_bignum *big = pw_beam_pointer_of(value);
  write_head(self, BIGNUM, 2 * (uint64_t)big->box.size + big->negative);
  return write_bytes(self, big->limbs, big->box.size * sizeof *big->limbs);
}

static bool write_container(const writer *self, pw_beam_value value, unsigned depth) {
  if (is_tagged(self, value, 4, "$pathwise_fun")) return write_table(self, value, depth);
  if (is_tagged(self, value, 3, "$pathwise_source")) write_head(self, NOTE, 0);
  pw_beam_kind kind = pw_beam_kind_of(value);
  pw_beam_node node = pw_beam_node_open(self->heap, value);
  write_head(self,
             kind == PW_BEAM_KIND_CONS  ? LIST
             : kind == PW_BEAM_KIND_MAP ? MAP
                                        : TUPLE,
             node.count);
  return write_values(self, node.parts, node.count, depth) &&
         (kind != PW_BEAM_KIND_CONS || write_value(self, node.tail, depth));
}

/* An atom has a fixed size, as its number differs from run to run. */
static bool write_value(const writer *self, pw_beam_value value, unsigned depth) {
  if (depth++ > DEEPEST || self->bytes->size > self->limit) return false;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: return write_integer(self, value);
  case PW_BEAM_KIND_ATOM:
    write_head(self, ATOM, 0);
    return write_bytes(self, &(uint32_t){(uint32_t)(value >> 3)}, sizeof(uint32_t));
  case PW_BEAM_KIND_FLOAT:
    write_head(self, FLOAT, 0);
    return write_bytes(self, &(double){pw_beam_number_double(value)}, sizeof(double));
  case PW_BEAM_KIND_BITS: {
    uint64_t size = (uint64_t)pw_beam_as_bits(value)->size;
    write_head(self, BITS, size);
    return !size || write_bytes(self, pw_beam_bits_bytes(self->heap, value), (size + 7) / 8);
  }
  case PW_BEAM_KIND_FUN: return write_fun(self, value, depth);
  case PW_BEAM_KIND_CONS:
  case PW_BEAM_KIND_TUPLE:
  case PW_BEAM_KIND_MAP: return write_container(self, value, depth);
  case PW_BEAM_KIND_INTERNAL: return false;
  default: write_head(self, HANDLE, value); return true;
  }
}

bool pw_beam_structure_write(pw_arena *heap, const pw_beam_atoms *atoms,
                             const pw_beam_given_call *call, pw_text *bytes) {
  writer self = {heap, atoms, bytes, bytes->size + PW_MOST_STRUCTURE_BYTES};
  write_head(&self, SMALL, (uint64_t)call->choices << 24 | call->clause << 8 | call->arity);
  return write_values(&self, call->arguments, call->arity, 0) && bytes->size <= self.limit;
}

/* ---- Reading ---- */

typedef struct reader {
  pw_arena *heap;
  pw_beam_atoms *atoms;
  const uint8_t *next;
  uint32_t funs;
} reader;

static const uint8_t *take(reader *self, size_t size) { return (self->next += size) - size; }

static tag read_head(reader *self, uint64_t *number) {
  tag kind = *take(self, 1);
  *number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint8_t byte = *take(self, 1);
    *number |= (uint64_t)(byte & 0x7f) << shift;
    if (byte < 0x80) return kind;
  }
}

static pw_beam_value read_value(reader *self);

static pw_beam_value *read_values(reader *self, size_t count) {
  pw_beam_value *values = pw_beam_allocate(self->heap, (count + 1) * sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = read_value(self);
  return values;
}

static pw_beam_value read_bignum(reader *self, uint32_t limbs, bool is_negative) {
  size_t size = limbs * sizeof(mp_limb_t);
  pw_beam_bignum *big = pw_beam_allocate(self->heap, sizeof *big + size);
  *big = (pw_beam_bignum){{PW_BEAM_KIND_INTEGER, limbs}, is_negative};
  memcpy(big->limbs, take(self, size), size);
  return pw_beam_boxed(big);
}

static pw_beam_value read_value(reader *self) {
  uint64_t number;
  uint32_t atom;
  double real;
  pw_beam_value *parts;
  switch (read_head(self, &number)) {
  case SMALL: return pw_beam_small(number & 1 ? -(int64_t)(number / 2) - 1 : (int64_t)(number / 2));
  case ATOM:
    memcpy(&atom, take(self, sizeof atom), sizeof atom);
    return (pw_beam_value)atom << 3 | PW_BEAM_TAG_ATOM;
  case FLOAT:
    memcpy(&real, take(self, sizeof real), sizeof real);
    return pw_beam_new_float(self->heap, real);
  case BIGNUM: return read_bignum(self, (uint32_t)(number / 2), number & 1);
  case BITS: return pw_beam_new_bits(self->heap, take(self, (number + 7) / 8), number);
  case TUPLE: return pw_beam_new_tuple(self->heap, read_values(self, number), number);
  case LIST:
    parts = read_values(self, number + 1);
    return pw_beam_new_list(self->heap, parts, number, parts[number]);
  case MAP:
    parts = read_values(self, number);
    return pw_beam_node_close(
        self->heap, self->atoms,
        &(pw_beam_node){.value = pw_beam_empty_map(), .parts = parts, .count = number});
  case SCRIPT:
    parts = read_values(self, 1);
    return pw_beam_fun_new_scripted(self->heap, (uint32_t)number, parts[0], self->funs++);
  case EXTERNAL:
    parts = read_values(self, 2);
    return pw_beam_fun_new_external(self->heap,
                                    (pw_beam_mfa){parts[0], parts[1], (uint32_t)number});
  case NOTE: return pw_beam_seed_realize(self->heap, self->atoms, read_value(self));
  default: return number;
  }
}

pw_beam_given_call pw_beam_structure_read(pw_arena *heap, pw_beam_atoms *atoms, pw_span bytes) {
  reader self = {heap, atoms, bytes.bytes, 0};
  uint64_t head;
  read_head(&self, &head);
  pw_beam_given_call call = {(uint16_t)(head >> 8), (uint32_t)(head >> 24), (uint8_t)head, NULL};
  call.arguments = read_values(&self, call.arity);
  assert(self.next == bytes.bytes + bytes.size);
  return call;
}
