/* Interval arithmetic on the functions of libm. These are not rounded correctly, so each bound is
 * moved outwards by more than a library errs. */
#ifndef PW_SOLVE_DOMAIN_LIBM_INTERVAL_H
#define PW_SOLVE_DOMAIN_LIBM_INTERVAL_H

#include "solve/domain/float_interval.h"

/* A function of one argument ignores `b`. */
pw_float_interval pw_libm_interval_apply(pw_op op, pw_float_interval a, pw_float_interval b);

#endif
