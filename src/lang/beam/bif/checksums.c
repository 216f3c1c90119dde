/* CRC-32 and Adler-32, which stay symbolic, so that a search can get past a checked header. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bif/iolists.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"

#include <zlib.h>

enum { ADLER_MODULUS = 65521, FIRST_ADLER = 1 };
#define CRC_POLYNOMIAL 0xEDB88320

typedef pw_term symbolic_sum(pw_beam *beam, pw_term sum, const pw_beam_bits *data);
typedef uLong concrete_sum(uLong sum, const Bytef *bytes, z_size_t count);

/* Bit by bit and with no table, which shows a solver that it is linear. */
static pw_term symbolic_crc(pw_beam *beam, pw_term sum, const pw_beam_bits *data) {
  pw_terms *terms = beam->terms;
  pw_term polynomial = pw_term_constant(terms, 32, CRC_POLYNOMIAL);
  sum = pw_term_not(terms, sum);
  for (uint64_t at = 0; at < (uint64_t)data->size; at++) {
    if (at % 8 == 0) {
      pw_term byte =
          pw_term_convert(terms, PW_OP_ZERO_EXTEND, 32, pw_beam_bits_read(beam, data, at, 8));
      sum = pw_term_binary(terms, PW_OP_XOR, sum, byte);
    }
    pw_term mask = pw_term_convert(terms, PW_OP_SIGN_EXTEND, 32, pw_term_extract(terms, sum, 0, 1));
    sum = pw_term_binary(terms, PW_OP_SHIFT_RIGHT, sum, pw_term_constant(terms, 32, 1));
    sum = pw_term_binary(terms, PW_OP_XOR, sum, pw_term_binary(terms, PW_OP_AND, mask, polynomial));
  }
  return pw_term_not(terms, sum);
}

static pw_term symbolic_adler(pw_beam *beam, pw_term sum, const pw_beam_bits *data) {
  pw_beam_value low = pw_beam_number_from_term(beam, pw_term_extract(beam->terms, sum, 0, 16));
  pw_beam_value high = pw_beam_number_from_term(beam, pw_term_extract(beam->terms, sum, 16, 16));
  for (uint64_t i = 0; i < (uint64_t)data->size / 8; i++) {
    low = pw_beam_number_add(beam, low, pw_beam_bits_byte(beam, data, i));
    high = pw_beam_number_add(beam, high, low);
  }
  low = pw_beam_number_rem(beam, low, pw_beam_small(ADLER_MODULUS));
  high = pw_beam_number_rem(beam, high, pw_beam_small(ADLER_MODULUS));
  pw_term top = pw_beam_number_low_bits(beam, high, 16);
  return pw_term_binary(beam->terms, PW_OP_CONCAT, top, pw_beam_number_low_bits(beam, low, 16));
}

static pw_beam_value checksum(pw_beam *beam, pw_beam_value start, pw_beam_value data,
                              concrete_sum *concrete, symbolic_sum *symbolic) {
  start = pw_beam_expect(beam, start, PW_BEAM_KINDS(INTEGER));
  if (!pw_beam_branch(beam, pw_beam_number_within(beam, start, 0, UINT32_MAX)))
    pw_beam_badarg(beam);
  pw_beam_bits bits = *pw_beam_as_bits(pw_beam_iolist_to_binary(beam, &data));
  uint64_t count = pw_beam_bits_concretize_size(beam, &bits) / 8;
  const uint8_t *bytes = pw_beam_bits_concrete_bytes(beam, &bits);
  pw_beam_charge(beam, bytes ? count / 8 : count);
  if (!count) return start;
  if (bytes && pw_beam_is_small(start))
    return pw_beam_small((int64_t)concrete((uLong)pw_beam_small_number(start), bytes, count));
  return pw_beam_number_from_term(beam,
                                  symbolic(beam, pw_beam_number_low_bits(beam, start, 32), &bits));
}

static pw_beam_value bif_crc32(pw_beam *beam, const pw_beam_value *arguments) {
  return checksum(beam, pw_beam_small(0), arguments[0], crc32_z, symbolic_crc);
}

static pw_beam_value bif_further_crc32(pw_beam *beam, const pw_beam_value *arguments) {
  return checksum(beam, arguments[0], arguments[1], crc32_z, symbolic_crc);
}

static pw_beam_value bif_adler32(pw_beam *beam, const pw_beam_value *arguments) {
  return checksum(beam, pw_beam_small(FIRST_ADLER), arguments[0], adler32_z, symbolic_adler);
}

static pw_beam_value bif_further_adler32(pw_beam *beam, const pw_beam_value *arguments) {
  return checksum(beam, arguments[0], arguments[1], adler32_z, symbolic_adler);
}

const pw_beam_bif pw_beam_bifs_checksums[] = {
    {"erlang", "crc32", 1, bif_crc32},
    {"erlang", "crc32", 2, bif_further_crc32},
    {"erlang", "adler32", 1, bif_adler32},
    {"erlang", "adler32", 2, bif_further_adler32},
    {0},
};
