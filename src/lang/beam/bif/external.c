/* term_to_binary and binary_to_term. */
#include "lang/beam/value/external.h"

#include "lang/beam/bif/bif.h"
#include "lang/beam/code/program.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/external_tags.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

#include <zlib.h>

enum { FIRST_WITH_UTF8_ATOMS = 26, DEFAULT_LEVEL = 6, COMPRESSED_HEADER = 6, BYTES_PER_CELL = 8 };

typedef struct encoding {
  int64_t level, minor_version;
} encoding;

static bool is_named(pw_beam *beam, pw_value value, pw_value atom) {
  return pw_compare_exact(beam, value, atom);
}

static void read_option(pw_beam *beam, pw_value option, encoding *how) {
  if (is_named(beam, option, PW_ATOM(beam, "deterministic"))) return;
  if (is_named(beam, option, PW_ATOM(beam, "compressed"))) {
    how->level = DEFAULT_LEVEL;
    return;
  }
  if (beam->release >= FIRST_WITH_UTF8_ATOMS && is_named(beam, option, PW_ATOM(beam, "local")))
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary with the option local");
  const pw_value *pair = pw_list_expect_pair(beam, option);
  bool valid = is_named(beam, pair[0], PW_ATOM(beam, "compressed"))
                   ? pw_number_pick(beam, pair[1], 0, Z_BEST_COMPRESSION, &how->level)
                   : is_named(beam, pair[0], PW_ATOM(beam, "minor_version")) &&
                         pw_number_pick(beam, pair[1], 0, 2, &how->minor_version);
  if (!valid) pw_beam_badarg(beam);
}

/* PW_NO_VALUE if compressing saves nothing. */
static pw_value compressed(pw_arena *heap, const pw_text *plain, int level) {
  uLongf size = plain->size - 1, room = plain->size - PW_MIN(plain->size, COMPRESSED_HEADER);
  uint8_t *bytes = pw_value_allocate(heap, COMPRESSED_HEADER + room);
  bytes[0] = (uint8_t)plain->bytes[0];
  bytes[1] = EXTERNAL_COMPRESSED;
  for (unsigned i = 0; i < 4; i++) bytes[2 + i] = (uint8_t)(size >> (24 - 8 * i));
  if (compress2(bytes + COMPRESSED_HEADER, &room, (const Bytef *)plain->bytes + 1, size, level))
    return PW_NO_VALUE;
  return pw_value_new_bits(heap, bytes, 8 * (COMPRESSED_HEADER + room));
}

static pw_value encode(pw_beam *beam, pw_value value, pw_value options) {
  encoding how = {0, beam->release >= FIRST_WITH_UTF8_ATOMS ? 2 : 1};
  for (pw_value option = PW_NO_VALUE; pw_list_next(beam, &options, &option);)
    read_option(beam, option, &how);
  pw_list_expect_end(beam, options);
  if (!how.minor_version)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary with minor version 0");
  value = pw_beam_ground(beam, value, "erlang:term_to_binary/1");
  pw_text text = {0};
  pw_value result = PW_NO_VALUE;
  if ((how.minor_version == 2 ? pw_external_encode : pw_external_encode_latin1)(beam->atoms, value,
                                                                                &text)) {
    if (how.level) result = compressed(beam->heap, &text, (int)how.level);
    if (!result) result = pw_value_new_bits(beam->heap, text.bytes, 8 * (uint64_t)text.size);
  }
  size_t size = text.size;
  pw_text_free(&text);
  pw_beam_charge(beam, size / BYTES_PER_CELL);
  if (!result)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "term_to_binary of an input fun or of over a gigabyte");
  return result;
}

static pw_value bif_term_to_binary(pw_beam *beam, const pw_value *arguments) {
  return encode(beam, arguments[0], PW_NIL);
}

static pw_value bif_term_to_binary_with(pw_beam *beam, const pw_value *arguments) {
  return encode(beam, arguments[0], arguments[1]);
}

static pw_value bif_term_to_iovec(pw_beam *beam, const pw_value *arguments) {
  return pw_value_new_cons(beam->heap, encode(beam, arguments[0], PW_NIL), PW_NIL);
}

static pw_value bif_term_to_iovec_with(pw_beam *beam, const pw_value *arguments) {
  return pw_value_new_cons(beam->heap, encode(beam, arguments[0], arguments[1]), PW_NIL);
}

static pw_value decode(pw_beam *beam, pw_value binary, pw_value options) {
  pw_external_options how = {beam->heap, beam->atoms, false, pw_program_find_lambda,
                             pw_beam_program(beam)};
  bool with_size = false;
  for (pw_value option = PW_NO_VALUE; pw_list_next(beam, &options, &option);) {
    if (is_named(beam, option, PW_ATOM(beam, "safe")))
      how.existing_atoms = true;
    else if (is_named(beam, option, PW_ATOM(beam, "used")))
      with_size = true;
    else
      pw_beam_badarg(beam);
  }
  pw_list_expect_end(beam, options);
  binary = pw_beam_expect(beam, binary, PW_KINDS(BITS));
  if (pw_value_bits(binary)->size % 8) pw_beam_badarg(beam);
  binary = pw_beam_ground(beam, binary, "erlang:binary_to_term/1");
  size_t size = (size_t)pw_value_bits(binary)->size / 8, used = 0;
  pw_beam_charge(beam, size / BYTES_PER_CELL);
  pw_error error = {0};
  pw_value value = pw_external_decode(&how, pw_bits_bytes(beam->heap, binary), size, &used, &error);
  if (!value) pw_beam_badarg(beam);
  return with_size ? PW_TUPLE(beam->heap, value, pw_value_small((int64_t)used)) : value;
}

static pw_value bif_binary_to_term(pw_beam *beam, const pw_value *arguments) {
  return decode(beam, arguments[0], PW_NIL);
}

static pw_value bif_binary_to_term_with(pw_beam *beam, const pw_value *arguments) {
  return decode(beam, arguments[0], arguments[1]);
}

const pw_bif pw_bifs_external[] = {
    {"erlang", "term_to_binary", 1, bif_term_to_binary},
    {"erlang", "term_to_binary", 2, bif_term_to_binary_with},
    {"erlang", "term_to_iovec", 1, bif_term_to_iovec},
    {"erlang", "term_to_iovec", 2, bif_term_to_iovec_with},
    {"erlang", "binary_to_term", 1, bif_binary_to_term},
    {"erlang", "binary_to_term", 2, bif_binary_to_term_with},
    {0},
};
