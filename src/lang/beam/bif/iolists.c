#include "lang/beam/bif/iolists.h"

#include "lang/beam/bif/bifs.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/bits/writer.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/deep_list.h"

/* The next byte or bitstring. Whether a cell's integer is a byte is decided with the cell. */
static pw_beam_value next_piece(pw_beam_deep_list *walk, bool whole_bytes) {
  pw_beam *beam = walk->beam;
  pw_beam_decision decision = pw_beam_decision_open(beam);
  pw_beam_value leaf = pw_beam_deep_list_next(walk);
  if (!leaf) return leaf;
  if (pw_beam_is_boxed(leaf, PW_BEAM_KIND_BITS)
          ? whole_bytes && pw_beam_as_bits(leaf)->size & 7
          : !pw_beam_decision_branch(decision, pw_beam_number_within(beam, leaf, 0, UINT8_MAX)))
    pw_beam_badarg(beam);
  return leaf;
}

static pw_beam_value flatten(pw_beam *beam, pw_beam_value list, bool whole_bytes) {
  pw_beam_deep_list walk = {.beam = beam, .rest = list};
  pw_beam_writer writer = {.beam = beam};
  for (pw_beam_value leaf; (leaf = next_piece(&walk, whole_bytes));) {
    if (pw_beam_is_boxed(leaf, PW_BEAM_KIND_BITS))
      pw_beam_writer_bits(&writer, pw_beam_as_bits(leaf));
    else
      pw_beam_writer_byte(&writer, leaf);
  }
  return pw_beam_writer_finish(&writer);
}

static pw_beam_value bif_list_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS_LIST)) pw_beam_badarg(beam);
  return flatten(beam, arguments[0], true);
}

static pw_beam_value bif_list_to_bitstring(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS_LIST)) pw_beam_badarg(beam);
  return flatten(beam, arguments[0], false);
}

pw_beam_value pw_beam_iolist_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(BITS)))
    return flatten(beam, arguments[0], true);
  return pw_beam_bits_value(beam, pw_beam_bits_expect_binary(beam, arguments[0]));
}

/* The real VM may cut the vector anywhere, so it is not cut at all here. */
static pw_beam_value bif_iolist_to_iovec(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value binary = pw_beam_iolist_to_binary(beam, arguments);
  return pw_beam_new_list(beam->heap, &binary, pw_beam_bits_has(beam, pw_beam_as_bits(binary), 8),
                          PW_BEAM_NIL);
}

static pw_beam_value bif_iolist_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_deep_list walk = {.beam = beam, .rest = arguments[0]};
  pw_beam_value size = pw_beam_small(0);
  int64_t bytes = 0;
  for (pw_beam_value leaf; (leaf = next_piece(&walk, true));) {
    if (pw_beam_is_boxed(leaf, PW_BEAM_KIND_BITS))
      size = pw_beam_number_add(beam, size, pw_beam_bits_byte_size(beam, pw_beam_as_bits(leaf)));
    else
      bytes++;
  }
  return pw_beam_number_add(beam, size, pw_beam_small(bytes));
}

static pw_beam_value bif_binary_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect_binary(beam, arguments[0]);
  return pw_beam_bits_list(beam, bits, PW_BEAM_NIL);
}

static pw_beam_value bif_bitstring_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_bits bits = pw_beam_bits_expect(beam, arguments[0]);
  uint64_t size = pw_beam_bits_concretize_size(beam, &bits);
  pw_beam_value odd = pw_beam_bits_value(beam, pw_beam_bits_after(&bits, size / 8 * 8));
  return pw_beam_bits_list(beam, bits,
                           pw_beam_new_list(beam->heap, &odd, size % 8 != 0, PW_BEAM_NIL));
}

const pw_beam_bif pw_beam_bifs_iolists[] = {
    {"erlang", "list_to_binary", 1, bif_list_to_binary},
    {"binary", "list_to_bin", 1, bif_list_to_binary},
    {"erlang", "list_to_bitstring", 1, bif_list_to_bitstring},
    {"erlang", "iolist_to_binary", 1, pw_beam_iolist_to_binary},
    {"erlang", "iolist_to_iovec", 1, bif_iolist_to_iovec},
    {"erlang", "iolist_size", 1, bif_iolist_size},
    {"erlang", "binary_to_list", 1, bif_binary_to_list},
    {"erlang", "bitstring_to_list", 1, bif_bitstring_to_list},
    {0},
};
