/* erlang:phash/2 and phash2/1,2, which every release computes alike. */
#include "base/tunables.h"
#include "base/utf8.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/decision.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

#include <gmp.h>
#include <string.h>

enum { MAX_DEPTH = 2000, BLOCK = 12 };

typedef struct hasher {
  pw_beam *beam;
  uint32_t hash;
  unsigned depth;
} hasher;

typedef void hash_function(hasher *self, pw_beam_value value);

static void descend(hasher *self, hash_function *add, const pw_beam_value *values, size_t count) {
  if (++self->depth > MAX_DEPTH)
    pw_beam_stop(self->beam, PW_END_UNSUPPORTED, "hashing a term nested over %d deep", MAX_DEPTH);
  pw_beam_charge(self->beam, count);
  for (size_t i = 0; i < count; i++) add(self, values[i]);
  self->depth--;
}

/* The PJW hash of the atom's text, with characters of Latin-1 as single bytes. */
static uint32_t hash_atom(const hasher *self, pw_beam_value atom) {
  size_t size = 0;
  const uint8_t *text = (const uint8_t *)pw_beam_atoms_text(self->beam->atoms, atom, &size);
  uint32_t hash = 0;
  for (size_t i = 0; i < size; i++) {
    uint32_t byte;
    if (pw_utf8_decode(text + i, size - i, &byte) == 2 && byte <= UINT8_MAX)
      i++;
    else
      byte = text[i];
    uint64_t wide = ((uint64_t)hash << 4) + byte, top = wide & 0xf0000000;
    hash = (uint32_t)(wide ^ top >> 24 ^ top);
  }
  return hash;
}

static bool is_byte(pw_beam_value value) {
  return pw_beam_is_small(value) && (uint64_t)pw_beam_small_number(value) < 256;
}

/* 0.0 and -0.0 hash alike. */
static uint64_t float_bits(pw_beam_value value) {
  double number = pw_beam_number_double(value) + 0.0;
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

typedef struct bitstring {
  const uint8_t *bytes;
  size_t size;
  uint32_t odd_count, odd_bits; /* after the whole bytes */
} bitstring;

static bitstring read_bitstring(hasher *self, pw_beam_value value) {
  uint64_t size = (uint64_t)pw_beam_as_bits(value)->size;
  bitstring bits = {pw_beam_bits_bytes(self->beam->heap, value), size / 8, size % 8, 0};
  if (bits.odd_count) bits.odd_bits = bits.bytes[bits.size] >> (8 - bits.odd_count);
  pw_beam_charge(self->beam, bits.size / BLOCK);
  return bits;
}

/* ---- phash2: Jenkins's lookup2, salted by a multiple of the golden ratio for each type ---- */

static uint32_t salt(uint32_t number) { return number * 0x9e3779b9U; }

static void stir(uint32_t state[3]) {
  static const unsigned shifts[] = {13, 8, 13, 12, 16, 5, 3, 10, 15};
  for (unsigned i = 0; i < PW_COUNT(shifts); i++) {
    uint32_t next = state[(i + 1) % 3], last = state[(i + 2) % 3];
    uint32_t shifted = i % 3 == 1 ? last << shifts[i] : last >> shifts[i];
    state[i % 3] = (state[i % 3] - next - last) ^ shifted;
  }
}

static void mix(hasher *self, uint32_t first, uint32_t second, uint32_t type) {
  uint32_t state[3] = {salt(type) + first, salt(type) + second, self->hash};
  stir(state);
  self->hash = state[2];
}

static void mix_bitstring(hasher *self, bitstring bits) {
  uint32_t state[3] = {salt(1), salt(1), self->hash + salt(13)};
  for (size_t at = 0; at <= bits.size && (bits.size || bits.odd_count); at += BLOCK) {
    size_t count = PW_MIN(bits.size - at, BLOCK);
    bool is_last = count < BLOCK;
    if (is_last) state[2] += (uint32_t)bits.size;
    for (size_t i = 0; i < count; i++)
      state[i / 4] += (uint32_t)bits.bytes[at + i] << 8 * (i % 4 + (is_last && i >= 8));
    stir(state);
  }
  self->hash = state[2];
  if (bits.odd_count) mix(self, bits.odd_count, bits.odd_bits, 15);
}

static void mix_integer(hasher *self, pw_beam_value value) {
  int64_t small = pw_beam_small_number(value);
  if (pw_beam_is_small(value) && small >= -(1 << 27) && small < 1 << 27) {
    if (small < 0) mix(self, (uint32_t)-small, 0, 1);
    mix(self, (uint32_t)small, 0, 1);
    return;
  }
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(value, &view);
  for (size_t i = 0; i < mpz_size(number); i++) {
    uint64_t limb = mpz_getlimbn(number, (mp_size_t)i);
    mix(self, (uint32_t)limb, (uint32_t)(limb >> 32), mpz_sgn(number) < 0 ? 10 : 11);
  }
}

static void mix_value(hasher *self, pw_beam_value value);

static void mix_list(hasher *self, pw_beam_value list) {
  while (pw_beam_is_cons(list)) {
    uint32_t packed = 0;
    unsigned count = 0;
    for (; count < 4 && pw_beam_is_cons(list) && is_byte(pw_beam_as_cons(list)->head); count++) {
      packed = packed << 8 | (uint32_t)pw_beam_small_number(pw_beam_as_cons(list)->head);
      list = pw_beam_as_cons(list)->tail;
    }
    pw_beam_charge(self->beam, count);
    if (count) {
      mix(self, packed, 0, 4);
    } else {
      descend(self, mix_value, &pw_beam_as_cons(list)->head, 1);
      list = pw_beam_as_cons(list)->tail;
    }
  }
  descend(self, mix_value, &list, 1);
}

static void mix_map(hasher *self, pw_beam_value map) {
  uint32_t size = pw_beam_map_size(map), pairs = 0;
  mix(self, size, 0, 16);
  for (uint32_t i = 0; i < size; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    hasher pair = {self->beam, 0, self->depth};
    descend(&pair, mix_value, (pw_beam_value[]){entry.key, entry.value}, 2);
    pairs ^= pair.hash;
  }
  if (size) mix(self, pairs, 0, 19);
}

static void mix_fun(hasher *self, const pw_beam_fun *fun) {
  if (fun->kind == PW_BEAM_FUN_EXTERNAL) {
    mix(self, fun->arity, hash_atom(self, fun->external.module), 1);
    mix(self, hash_atom(self, fun->external.name), 0, 14);
  } else if (fun->kind == PW_BEAM_FUN_LOCAL) {
    mix(self, fun->box.size, hash_atom(self, fun->lambda->function.module), 1);
    mix(self, fun->lambda->index, fun->lambda->checksum, 1);
    descend(self, mix_value, fun->captured, fun->box.size);
  } else {
    mix(self, fun->native.number, 0, 1);
  }
}

static void mix_value(hasher *self, pw_beam_value value) {
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: mix_integer(self, value); break;
  case PW_BEAM_KIND_FLOAT:
    mix(self, (uint32_t)(float_bits(value) >> 32), (uint32_t)float_bits(value), 12);
    break;
  case PW_BEAM_KIND_ATOM:
    if (self->hash)
      mix(self, hash_atom(self, value), 0, 3);
    else
      self->hash = hash_atom(self, value);
    break;
  case PW_BEAM_KIND_NIL: mix(self, 2, 0, 2); break;
  case PW_BEAM_KIND_CONS: mix_list(self, value); break;
  case PW_BEAM_KIND_TUPLE:
    mix(self, pw_beam_as_tuple(value)->box.size, 0, 9);
    descend(self, mix_value, pw_beam_as_tuple(value)->elements, pw_beam_as_tuple(value)->box.size);
    break;
  case PW_BEAM_KIND_MAP: mix_map(self, value); break;
  case PW_BEAM_KIND_BITS: mix_bitstring(self, read_bitstring(self, value)); break;
  case PW_BEAM_KIND_FUN: mix_fun(self, pw_beam_as_fun(value)); break;
  default: mix(self, (uint32_t)pw_beam_handle_number(value), 0, 5);
  }
}

/* ---- phash: a polynomial, with a prime for each type ---- */

static const uint32_t primes[] = {268440163, 268439161, 268435459, 268436141, 268438633,
                                  268437017, 268438039, 268437511, 268439627, 268440479,
                                  268440577, 268440581, 268440593};

static void scale(hasher *self, unsigned type, uint32_t added) {
  self->hash = self->hash * primes[type - 1] + added;
}

static void scale_integer(hasher *self, pw_beam_value value) {
  pw_beam_number_view view;
  mpz_srcptr number = pw_beam_number_read(value, &view);
  size_t bytes = (mpz_sizeinbase(number, 2) + 31) / 32 * 4;
  for (size_t i = 0; i < bytes; i++)
    scale(self, 2, (uint8_t)(mpz_getlimbn(number, (mp_size_t)(i / 8)) >> i % 8 * 8));
  scale(self, mpz_sgn(number) < 0 ? 4 : 3, 0);
}

static void scale_bitstring(hasher *self, bitstring bits) {
  for (size_t i = 0; i < bits.size; i++) scale(self, 1, bits.bytes[i]);
  if (bits.odd_count) {
    scale(self, 1, bits.odd_bits);
    scale(self, 12, bits.odd_count);
  }
  scale(self, 4, (uint32_t)bits.size);
}

static void scale_value(hasher *self, pw_beam_value value);

static void scale_list(hasher *self, pw_beam_value list) {
  for (; pw_beam_is_cons(list); list = pw_beam_as_cons(list)->tail) {
    const pw_beam_value *head = &pw_beam_as_cons(list)->head;
    pw_beam_charge(self->beam, 1);
    if (is_byte(*head))
      scale(self, 2, (uint32_t)pw_beam_small_number(*head));
    else
      descend(self, scale_value, head, 1);
  }
  descend(self, scale_value, &list, 1);
  scale(self, 8, 0);
}

static void scale_fun(hasher *self, const pw_beam_fun *fun) {
  if (fun->kind == PW_BEAM_FUN_EXTERNAL) {
    scale(self, 11, fun->arity);
    scale(self, 1, hash_atom(self, fun->external.module));
    scale(self, 1, hash_atom(self, fun->external.name));
  } else if (fun->kind == PW_BEAM_FUN_LOCAL) {
    scale(self, 10, fun->box.size);
    scale(self, 1, hash_atom(self, fun->lambda->function.module));
    scale(self, 2, fun->lambda->index);
    scale(self, 2, fun->lambda->checksum);
    descend(self, scale_value, fun->captured, fun->box.size);
  } else {
    scale(self, 10, fun->native.number);
  }
}

static void scale_value(hasher *self, pw_beam_value value) {
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER: scale_integer(self, value); break;
  case PW_BEAM_KIND_FLOAT:
    scale(self, 6, (uint32_t)(float_bits(value) >> 32 ^ float_bits(value)));
    break;
  case PW_BEAM_KIND_ATOM: scale(self, 1, hash_atom(self, value)); break;
  case PW_BEAM_KIND_NIL: scale(self, 3, 1); break;
  case PW_BEAM_KIND_CONS: scale_list(self, value); break;
  case PW_BEAM_KIND_TUPLE:
    descend(self, scale_value, pw_beam_as_tuple(value)->elements,
            pw_beam_as_tuple(value)->box.size);
    scale(self, 9, pw_beam_as_tuple(value)->box.size);
    break;
  case PW_BEAM_KIND_MAP: {
    hasher inner = {self->beam, 0, self->depth};
    mix_map(&inner, value);
    scale(self, 13, 268440611 + inner.hash);
    break;
  }
  case PW_BEAM_KIND_BITS: scale_bitstring(self, read_bitstring(self, value)); break;
  case PW_BEAM_KIND_FUN: scale_fun(self, pw_beam_as_fun(value)); break;
  default: scale(self, 5, (uint32_t)pw_beam_handle_number(value));
  }
}

/* ---- The built-ins ---- */

static int64_t hash_below(pw_beam *beam, hash_function *add, pw_beam_value value,
                          pw_beam_value range, const char *cause) {
  range = pw_beam_expect(beam, range, PW_BEAM_KINDS(INTEGER));
  if (!pw_beam_branch(beam, pw_beam_number_within(beam, range, 1, INT64_C(1) << 32)))
    pw_beam_badarg(beam);
  hasher self = {beam, 0, 0};
  add(&self, pw_beam_sample_value(beam, value, cause));
  return self.hash % pw_beam_small_number(pw_beam_sample_value(beam, range, cause));
}

/* The slot of a symbolic integer in a `dict` or `sets`, whose sizes are powers of two.
 * PW_BEAM_NO_VALUE for anything else, or an integer of more than one 32-bit word. */
static pw_beam_value symbolic_slot(pw_beam *beam, pw_beam_value key, pw_beam_value range) {
  int64_t slots = pw_beam_is_small(range) ? pw_beam_small_number(range) : 0;
  if (!beam->path->wants.uses_models || !PW_TUNED(beam_phash_model) || slots < 2 ||
      slots > UINT32_MAX || slots & (slots - 1) || !pw_beam_is(beam, key, PW_BEAM_KINDS(INTEGER)) ||
      !pw_beam_is_term(key = pw_beam_force(beam, key)))
    return PW_BEAM_NO_VALUE;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  bool is_negative =
      pw_beam_decision_branch(decision, pw_beam_number_less(beam, key, pw_beam_small(0)));
  if (is_negative) key = pw_beam_number_negate(beam, key);
  if (!pw_beam_decision_branch(decision, pw_beam_number_within(beam, key, 0, UINT32_MAX)))
    return PW_BEAM_NO_VALUE;
  /* The polynomial in the bytes, as a small linear sum: Z3 is slow to turn an integer into bits. */
  uint32_t weight = primes[is_negative ? 3 : 2];
  pw_beam_value sum = pw_beam_small(0);
  for (int low = 24; low >= 0; low -= 8, weight *= primes[1]) {
    pw_beam_value byte = pw_beam_number_div(beam, key, pw_beam_small(INT64_C(1) << low));
    byte = pw_beam_number_rem(beam, byte, pw_beam_small(PW_MIN(slots, 256)));
    sum = pw_beam_number_add(beam, sum,
                             pw_beam_number_multiply(beam, byte, pw_beam_small(weight % slots)));
  }
  return pw_beam_number_add(beam, pw_beam_number_rem(beam, sum, range), pw_beam_small(1));
}

static pw_beam_value bif_phash(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value slot = symbolic_slot(beam, arguments[0], arguments[1]);
  if (slot) return slot;
  return pw_beam_small(1 +
                       hash_below(beam, scale_value, arguments[0], arguments[1], "erlang:phash/2"));
}

static pw_beam_value bif_phash2(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value range = pw_beam_small(1 << 27);
  return pw_beam_small(hash_below(beam, mix_value, arguments[0], range, "erlang:phash2/1"));
}

static pw_beam_value bif_phash2_below(pw_beam *beam, const pw_beam_value *arguments) {
  /* As in a Registry with one partition, whose keys must stay symbolic. */
  if (arguments[1] == pw_beam_small(1)) return pw_beam_small(0);
  return pw_beam_small(hash_below(beam, mix_value, arguments[0], arguments[1], "erlang:phash2/2"));
}

const pw_beam_bif pw_beam_bifs_hashes[] = {
    {"erlang", "phash", 2, bif_phash},
    {"erlang", "phash2", 1, bif_phash2},
    {"erlang", "phash2", 2, bif_phash2_below},
    {0},
};
