/* Reading and comparing concrete numbers. */
#ifndef PW_LANG_BEAM_VALUE_NUMBER_H
#define PW_LANG_BEAM_VALUE_NUMBER_H

#include "lang/beam/value/value.h"

#include <assert.h>
#include <gmp.h>

/* A larger integer raises system_limit, as on recent releases of OTP. */
enum { PW_BEAM_MAX_INTEGER_BITS = (1 << 22) - 64 };

static inline bool pw_beam_number_is_float(pw_beam_value number) {
  return pw_beam_kind_of(number) == PW_BEAM_KIND_FLOAT;
}

/* Of a concrete float. */
static inline double pw_beam_number_double(pw_beam_value number) {
  assert(pw_beam_is_boxed(number, PW_BEAM_KIND_FLOAT));
  return ((const pw_beam_float *)pw_beam_pointer_of(number))->number;
}

typedef struct pw_beam_number_view {
  mpz_t number;
  mp_limb_t limb;
} pw_beam_number_view;

/* A concrete integer, for as long as the view lives. */
static inline mpz_srcptr pw_beam_number_read(pw_beam_value integer, pw_beam_number_view *view) {
  return pw_beam_view_integer(integer, view->number, &view->limb);
}

/* Negative, zero or positive, for concrete numbers. */
int pw_beam_number_order(pw_beam_value a, pw_beam_value b);

#endif
