/* term_to_binary and binary_to_term. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"
#include "lang/beam/etf/tags.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/value/bits.h"

#include <zlib.h>

enum { FIRST_WITH_UTF8_ATOMS = 26, DEFAULT_LEVEL = 6, COMPRESSED_HEADER = 6, BYTES_PER_CELL = 8 };

typedef struct encoding {
  int64_t level, minor_version;
} encoding;

static bool is_named(pw_beam *beam, pw_beam_value value, pw_beam_value atom) {
  return pw_beam_compare_exact(beam, value, atom);
}

static void read_option(pw_beam *beam, pw_beam_value option, encoding *how) {
  if (is_named(beam, option, PW_BEAM_ATOM(beam, "deterministic"))) return;
  if (is_named(beam, option, PW_BEAM_ATOM(beam, "compressed"))) {
    how->level = DEFAULT_LEVEL;
    return;
  }
  if (beam->release >= FIRST_WITH_UTF8_ATOMS && is_named(beam, option, PW_BEAM_ATOM(beam, "local")))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary with the option local");
  const pw_beam_value *pair = pw_beam_list_expect_pair(beam, option);
  bool valid = is_named(beam, pair[0], PW_BEAM_ATOM(beam, "compressed"))
                   ? pw_beam_number_pick(beam, pair[1], 0, Z_BEST_COMPRESSION, &how->level)
                   : is_named(beam, pair[0], PW_BEAM_ATOM(beam, "minor_version")) &&
                         pw_beam_number_pick(beam, pair[1], 0, 2, &how->minor_version);
  if (!valid) pw_beam_badarg(beam);
}

/* PW_BEAM_NO_VALUE if compressing saves nothing. */
static pw_beam_value compressed(pw_arena *heap, const pw_text *plain, int level) {
  uLongf size = plain->size - 1, room = plain->size - PW_MIN(plain->size, COMPRESSED_HEADER);
  uint8_t *bytes = pw_beam_allocate(heap, COMPRESSED_HEADER + room);
  bytes[0] = (uint8_t)plain->bytes[0];
  bytes[1] = PW_BEAM_ETF_COMPRESSED;
  for (unsigned i = 0; i < 4; i++) bytes[2 + i] = (uint8_t)(size >> (24 - 8 * i));
  if (compress2(bytes + COMPRESSED_HEADER, &room, (const Bytef *)plain->bytes + 1, size, level))
    return PW_BEAM_NO_VALUE;
  return pw_beam_new_bits(heap, bytes, 8 * (COMPRESSED_HEADER + room));
}

static pw_beam_value encode(pw_beam *beam, pw_beam_value value, pw_beam_value options) {
  encoding how = {0, beam->release >= FIRST_WITH_UTF8_ATOMS ? 2 : 1};
  for (pw_beam_value option = PW_BEAM_NO_VALUE; pw_beam_list_next(beam, &options, &option);)
    read_option(beam, option, &how);
  pw_beam_list_expect_end(beam, options);
  if (!how.minor_version)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary with minor version 0");
  value = pw_beam_sample_value(beam, value, "erlang:term_to_binary/1");
  pw_text text = {0};
  pw_beam_value result = PW_BEAM_NO_VALUE;
  if ((how.minor_version == 2 ? pw_beam_etf_encode : pw_beam_etf_encode_latin1)(beam->atoms, value,
                                                                                &text)) {
    if (how.level) result = compressed(beam->heap, &text, (int)how.level);
    if (!result) result = pw_beam_new_bits(beam->heap, text.bytes, 8 * (uint64_t)text.size);
  }
  size_t size = text.size;
  pw_text_free(&text);
  pw_beam_charge(beam, size / BYTES_PER_CELL);
  if (!result)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary of an input fun or of over a gigabyte");
  return result;
}

static pw_beam_value bif_term_to_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return encode(beam, arguments[0], PW_BEAM_NIL);
}

static pw_beam_value bif_term_to_binary_with(pw_beam *beam, const pw_beam_value *arguments) {
  return encode(beam, arguments[0], arguments[1]);
}

static pw_beam_value bif_term_to_iovec(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_new_cons(beam->heap, encode(beam, arguments[0], PW_BEAM_NIL), PW_BEAM_NIL);
}

static pw_beam_value bif_term_to_iovec_with(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_new_cons(beam->heap, encode(beam, arguments[0], arguments[1]), PW_BEAM_NIL);
}

static pw_beam_value decode(pw_beam *beam, pw_beam_value binary, pw_beam_value options) {
  pw_beam_etf_options how = {beam->heap, beam->atoms, false, pw_beam_program_find_lambda,
                             pw_beam_program_of(beam)};
  bool with_size = false;
  for (pw_beam_value option = PW_BEAM_NO_VALUE; pw_beam_list_next(beam, &options, &option);) {
    if (is_named(beam, option, PW_BEAM_ATOM(beam, "safe")))
      how.existing_atoms = true;
    else if (is_named(beam, option, PW_BEAM_ATOM(beam, "used")))
      with_size = true;
    else
      pw_beam_badarg(beam);
  }
  pw_beam_list_expect_end(beam, options);
  binary = pw_beam_expect(beam, binary, PW_BEAM_KINDS(BITS));
  if (pw_beam_as_bits(binary)->size % 8) pw_beam_badarg(beam);
  binary = pw_beam_sample_value(beam, binary, "erlang:binary_to_term/1");
  size_t size = (size_t)pw_beam_as_bits(binary)->size / 8, used = 0;
  pw_beam_charge(beam, size / BYTES_PER_CELL);
  pw_error error = {0};
  pw_beam_value value =
      pw_beam_etf_decode(&how, pw_beam_bits_bytes(beam->heap, binary), size, &used, &error);
  if (!value) pw_beam_badarg(beam);
  return with_size ? PW_BEAM_TUPLE(beam->heap, value, pw_beam_small((int64_t)used)) : value;
}

static pw_beam_value bif_binary_to_term(pw_beam *beam, const pw_beam_value *arguments) {
  return decode(beam, arguments[0], PW_BEAM_NIL);
}

static pw_beam_value bif_binary_to_term_with(pw_beam *beam, const pw_beam_value *arguments) {
  return decode(beam, arguments[0], arguments[1]);
}

const pw_beam_bif pw_beam_bifs_external[] = {
    {"erlang", "term_to_binary", 1, bif_term_to_binary},
    {"erlang", "term_to_binary", 2, bif_term_to_binary_with},
    {"erlang", "term_to_iovec", 1, bif_term_to_iovec},
    {"erlang", "term_to_iovec", 2, bif_term_to_iovec_with},
    {"erlang", "binary_to_term", 1, bif_binary_to_term},
    {"erlang", "binary_to_term", 2, bif_binary_to_term_with},
    {0},
};
