#include "lang/beam/number/integer.h"

#include "lang/beam/machine/exception.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/value/number.h"

#include <assert.h>
#include <gmp.h>

void pw_beam_number_limit(pw_beam *beam, uint64_t bits) {
  if (bits > PW_BEAM_MAX_INTEGER_BITS) pw_beam_error(beam, PW_BEAM_ATOM(beam, "system_limit"));
}

pw_beam_value pw_beam_number_result(pw_beam *beam, const mpz_t number) {
  pw_beam_number_limit(beam, mpz_size(number) * GMP_NUMB_BITS);
  if (mpz_size(number) > 2) pw_beam_charge(beam, mpz_size(number) / 2);
  return pw_beam_new_bignum(beam->heap, number);
}

pw_beam_value pw_beam_integer_apply(pw_beam *beam, pw_op op, pw_beam_value a, pw_beam_value b) {
  assert(pw_beam_kind_of(a) == PW_BEAM_KIND_INTEGER && pw_beam_kind_of(b) == PW_BEAM_KIND_INTEGER);
  if (pw_beam_is_term(a) || pw_beam_is_term(b)) {
    pw_term left = pw_beam_number_term(beam, a);
    return pw_beam_number_from_term(
        beam, pw_beam_integer_binary(beam->terms, op, left, pw_beam_number_term(beam, b)));
  }
  pw_beam_number_view left, right;
  mpz_srcptr x = pw_beam_number_read(a, &left), y = pw_beam_number_read(b, &right);
  mpz_ptr result = beam->scratch[0];
  switch (op) {
  case PW_OP_ADD: mpz_add(result, x, y); break;
  case PW_OP_SUBTRACT: mpz_sub(result, x, y); break;
  case PW_OP_MULTIPLY: mpz_mul(result, x, y); break;
  case PW_OP_SIGNED_DIVIDE: mpz_tdiv_q(result, x, y); break;
  default: mpz_tdiv_r(result, x, y);
  }
  if (mpz_size(x) > mpz_size(result) + 2) pw_beam_charge(beam, mpz_size(x) / 2);
  return pw_beam_number_result(beam, result);
}
