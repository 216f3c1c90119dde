#include "lang/beam/bif/binary.h"

#include "base/tunables.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bif/scanner.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/ops/segment_numbers.h"

#include <assert.h>

/* The most that beam_binary_table can be. */
enum { MAX_TABLE_BYTES = 1024, TABLE_INDEX_BITS = 10 };
/* The first OTP that takes no bitstring where a binary is documented. */
enum { STRICT_RELEASE = 27 };

static pw_beam_bits expect_whole_bytes(pw_beam *beam, pw_beam_value value) {
  return (beam->release >= STRICT_RELEASE ? pw_beam_bits_expect_binary
                                          : pw_beam_bits_expect)(beam, value);
}

static pw_beam_value expect_integer(pw_beam *beam, pw_beam_value value) {
  return pw_beam_expect(beam, value, PW_BEAM_KINDS(INTEGER));
}

static pw_beam_value bif_bit_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  return pw_beam_bits_size(beam, &bits);
}

static pw_beam_value bif_byte_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  bits.size += 7;
  return pw_beam_bits_byte_size(beam, &bits);
}

/* ---- Parts ---- */

/* Raises badarg unless the position is in 0..last. */
static void expect_position(pw_beam_decision decision, pw_beam_value position, pw_beam_value last) {
  pw_beam *beam = decision.beam;
  pw_term outside = pw_term_if(beam->terms, pw_beam_number_less(beam, position, pw_beam_small(0)),
                               PW_TRUE, pw_beam_number_less(beam, last, position));
  if (pw_beam_decision_branch(decision, outside)) pw_beam_badarg(beam);
}

pw_beam_bits pw_beam_binary_part(pw_beam *beam, const pw_beam_bits *bits, pw_beam_value position,
                                 pw_beam_value length) {
  pw_beam_value start = expect_integer(beam, position), count = expect_integer(beam, length);
  pw_beam_value size = pw_beam_bits_byte_size(beam, bits);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  expect_position(decision, start, size);
  pw_beam_value end = pw_beam_number_add(beam, start, count);
  expect_position(decision, end, size);
  bool backwards =
      pw_beam_decision_branch(decision, pw_beam_number_less(beam, count, pw_beam_small(0)));
  pw_beam_decision_continue(decision);
  int64_t first = (int64_t)pw_beam_bits_concretize_count(beam, backwards ? end : start);
  end =
      (backwards ? pw_beam_number_subtract : pw_beam_number_add)(beam, pw_beam_small(first), count);
  pw_beam_decision_continue(decision);
  pw_beam_bits part = pw_beam_bits_between(beam, bits, (uint64_t)first, end);
  pw_beam_decision_close(decision);
  return part;
}

static pw_beam_value bif_part(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = expect_whole_bytes(beam, arguments[0]);
  return pw_beam_bits_value(beam, pw_beam_binary_part(beam, &bits, arguments[1], arguments[2]));
}

static pw_beam_value bif_part_at_pair(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_value *pair = pw_beam_list_expect_pair(beam, arguments[1]);
  return bif_part(beam, (const pw_beam_value[]){arguments[0], pair[0], pair[1]});
}

static pw_beam_value bif_split_binary(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  pw_beam_bits front = pw_beam_binary_part(beam, &bits, pw_beam_small(0), arguments[1]);
  pw_beam_bits back = pw_beam_bits_after(&bits, pw_beam_bits_concretize_size(beam, &front));
  pw_beam_value first = pw_beam_bits_value(beam, front);
  return PW_BEAM_TUPLE(beam->heap, first, pw_beam_bits_value(beam, back));
}

static pw_beam_value bif_range_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = expect_whole_bytes(beam, arguments[0]);
  pw_beam_value start =
      pw_beam_number_subtract(beam, expect_integer(beam, arguments[1]), pw_beam_small(1));
  pw_beam_value count = pw_beam_number_subtract(beam, expect_integer(beam, arguments[2]), start);
  if (pw_beam_branch(beam, pw_beam_number_less(beam, count, pw_beam_small(1))))
    pw_beam_badarg(beam);
  return pw_beam_bits_list(beam, pw_beam_binary_part(beam, &bits, start, count), PW_BEAM_NIL);
}

static pw_beam_value look_up(pw_beam *beam, const uint8_t *bytes, size_t count,
                             pw_beam_value index) {
  assert(count <= MAX_TABLE_BYTES);
  uint64_t cells[MAX_TABLE_BYTES];
  for (size_t i = 0; i < count; i++) cells[i] = bytes[i];
  pw_beam_charge(beam, count / 8);
  pw_table table = pw_term_table(beam->terms, 8, cells, count);
  return pw_beam_number_from_term(
      beam,
      pw_term_lookup(beam->terms, table, pw_beam_number_low_bits(beam, index, TABLE_INDEX_BITS)));
}

static pw_beam_value byte_at(pw_beam *beam, const pw_beam_bits *bits, pw_beam_value index) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  expect_position(
      decision, index,
      pw_beam_number_subtract(beam, pw_beam_bits_byte_size(beam, bits), pw_beam_small(1)));
  const uint8_t *bytes = pw_beam_is_term(index) && bits->size / 8 <= PW_TUNED(beam_binary_table)
                             ? pw_beam_bits_concrete_bytes(beam, bits)
                             : NULL;
  if (bytes) return look_up(beam, bytes, (size_t)bits->size / 8, index);
  pw_beam_decision_continue(decision);
  uint64_t at = pw_beam_bits_concretize_count(beam, index);
  pw_beam_decision_close(decision);
  return pw_beam_bits_byte(beam, bits, at);
}

static pw_beam_value bif_at(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, arguments[0]);
  return byte_at(beam, &bits, expect_integer(beam, arguments[1]));
}

static pw_beam_value bif_first(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, arguments[0]);
  if (!pw_beam_bits_has(beam, &bits, 8)) pw_beam_badarg(beam);
  return pw_beam_bits_byte(beam, &bits, 0);
}

static pw_beam_value bif_last(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, arguments[0]);
  uint64_t count = pw_beam_bits_concretize_size(beam, &bits) / 8;
  if (!count) pw_beam_badarg(beam);
  return pw_beam_bits_byte(beam, &bits, count - 1);
}

/* ---- Copies ---- */

static pw_beam_value bif_copy(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_bits_value(beam, pw_beam_bits_expect_binary(beam, arguments[0]));
}

static pw_beam_value bif_repeat(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = expect_whole_bytes(beam, arguments[0]);
  pw_beam_value times = expect_integer(beam, arguments[1]);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, times, pw_beam_small(0))))
    pw_beam_badarg(beam);
  if (pw_beam_is_boxed(times, PW_BEAM_KIND_INTEGER)) {
    if (((const pw_beam_box *)pw_beam_pointer_of(times))->size > 1) pw_beam_badarg(beam);
    times = pw_beam_small(PW_BEAM_SMALL_MAX);
  }
  pw_beam_decision_continue(decision);
  uint64_t count = pw_beam_bits_concretize_count(beam, times);
  pw_beam_decision_close(decision);
  if (count && bits.size & 7) pw_beam_badarg(beam);
  pw_beam_writer writer = {.beam = beam};
  if (!bits.extra && __builtin_mul_overflow(count, (uint64_t)bits.size, &writer.expected))
    writer.expected = UINT64_MAX;
  pw_beam_reserve(beam, writer.expected / 8);
  for (uint64_t i = 0; i < count && (bits.extra || bits.size); i++) {
    pw_beam_charge(beam, 1);
    pw_beam_writer_bits(&writer, &bits);
  }
  return pw_beam_writer_finish(&writer);
}

/* How binaries share storage is up to the real VM, so each answers as if it were a copy. */
static pw_beam_value bif_referenced_byte_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  return pw_beam_bits_byte_size(beam, &bits);
}

/* ---- Common ends ---- */

/* Whether all have the same byte at an index from the start, or from the end. */
static bool share_byte(pw_beam *beam, const pw_beam_bits *all, size_t count, uint64_t index,
                       bool from_end) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  pw_term same = PW_TRUE;
  pw_beam_value first = PW_BEAM_NO_VALUE;
  pw_beam_charge(beam, count);
  for (const pw_beam_bits *bits = all; bits < all + count; bits++) {
    if (!pw_beam_bits_has_within(decision, bits, 8 * (int64_t)index + 8)) return false;
    pw_beam_value byte =
        pw_beam_bits_byte(beam, bits, from_end ? (uint64_t)bits->size / 8 - 1 - index : index);
    if (!first) first = byte;
    same = pw_term_binary(beam->terms, PW_OP_AND, same, pw_beam_number_equal(beam, first, byte));
  }
  return pw_beam_decision_branch(decision, same);
}

static pw_beam_value longest_common(pw_beam *beam, pw_beam_value list, bool from_end) {
  size_t count = 0;
  const pw_beam_value *elements = pw_beam_list_elements(beam, list, &count);
  if (!count) pw_beam_badarg(beam);
  pw_beam_bits *all = pw_beam_allocate(beam->heap, count * sizeof *all);
  for (size_t i = 0; i < count; i++) all[i] = pw_beam_bits_expect_binary(beam, elements[i]);
  if (count == 1) return pw_beam_bits_byte_size(beam, all);
  for (size_t i = 0; i < count && from_end; i++) pw_beam_bits_concretize_size(beam, &all[i]);
  uint64_t index = 0;
  while (share_byte(beam, all, count, index, from_end)) index++;
  return pw_beam_small((int64_t)index);
}

static pw_beam_value bif_longest_common_prefix(pw_beam *beam, const pw_beam_value *arguments) {
  return longest_common(beam, arguments[0], false);
}

static pw_beam_value bif_longest_common_suffix(pw_beam *beam, const pw_beam_value *arguments) {
  return longest_common(beam, arguments[0], true);
}

/* ---- Unsigned integers ---- */

static bool is_little(pw_beam *beam, pw_beam_value endianness) {
  if (pw_beam_compare_exact(beam, endianness, PW_BEAM_ATOM(beam, "big"))) return false;
  if (!pw_beam_compare_exact(beam, endianness, PW_BEAM_ATOM(beam, "little"))) pw_beam_badarg(beam);
  return true;
}

static pw_beam_value encode_unsigned(pw_beam *beam, pw_beam_value value, bool little) {
  pw_beam_value integer = expect_integer(beam, value);
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_decision_branch(decision, pw_beam_number_less(beam, integer, pw_beam_small(0))))
    pw_beam_badarg(beam);
  pw_beam_writer writer = {.beam = beam};
  pw_beam_segment_write_integer(&writer, integer, 8 * pw_beam_count_digits(decision, integer, 256),
                                little);
  return pw_beam_writer_finish(&writer);
}

static pw_beam_value decode_unsigned(pw_beam *beam, pw_beam_value binary, bool little) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, binary);
  uint64_t size = pw_beam_bits_concretize_size(beam, &bits);
  return pw_beam_segment_read_integer(beam, &bits, size,
                                      (pw_beam_segment_format){.little = little});
}

static pw_beam_value bif_encode_big(pw_beam *beam, const pw_beam_value *arguments) {
  return encode_unsigned(beam, arguments[0], false);
}

static pw_beam_value bif_encode_unsigned(pw_beam *beam, const pw_beam_value *arguments) {
  return encode_unsigned(beam, arguments[0], is_little(beam, arguments[1]));
}

static pw_beam_value bif_decode_big(pw_beam *beam, const pw_beam_value *arguments) {
  return decode_unsigned(beam, arguments[0], false);
}

static pw_beam_value bif_decode_unsigned(pw_beam *beam, const pw_beam_value *arguments) {
  return decode_unsigned(beam, arguments[0], is_little(beam, arguments[1]));
}

const pw_beam_bif pw_beam_bifs_binary[] = {
    {"erlang", "bit_size", 1, bif_bit_size},
    {"erlang", "byte_size", 1, bif_byte_size},
    {"erlang", "binary_part", 2, bif_part_at_pair},
    {"erlang", "binary_part", 3, bif_part},
    {"erlang", "split_binary", 2, bif_split_binary},
    {"erlang", "binary_to_list", 3, bif_range_to_list},
    {"binary", "part", 2, bif_part_at_pair},
    {"binary", "part", 3, bif_part},
    {"binary", "at", 2, bif_at},
    {"binary", "first", 1, bif_first},
    {"binary", "last", 1, bif_last},
    {"binary", "copy", 1, bif_copy},
    {"binary", "copy", 2, bif_repeat},
    {"binary", "referenced_byte_size", 1, bif_referenced_byte_size},
    {"binary", "longest_common_prefix", 1, bif_longest_common_prefix},
    {"binary", "longest_common_suffix", 1, bif_longest_common_suffix},
    {"binary", "encode_unsigned", 1, bif_encode_big},
    {"binary", "encode_unsigned", 2, bif_encode_unsigned},
    {"binary", "decode_unsigned", 1, bif_decode_big},
    {"binary", "decode_unsigned", 2, bif_decode_unsigned},
    {0},
};
