#include "lang/beam/value/number.h"

#include <assert.h>
#include <gmp.h>

int pw_beam_number_order(pw_beam_value a, pw_beam_value b) {
  assert(!pw_beam_is_term(a) && !pw_beam_is_term(b));
  if (pw_beam_is_small(a) && pw_beam_is_small(b))
    return ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b);
  pw_beam_number_view left, right;
  if (!pw_beam_number_is_float(a))
    return pw_beam_number_is_float(b)
               ? mpz_cmp_d(pw_beam_number_read(a, &left), pw_beam_number_double(b))
               : mpz_cmp(pw_beam_number_read(a, &left), pw_beam_number_read(b, &right));
  double x = pw_beam_number_double(a);
  if (!pw_beam_number_is_float(b)) return -mpz_cmp_d(pw_beam_number_read(b, &right), x);
  return (x > pw_beam_number_double(b)) - (x < pw_beam_number_double(b));
}
