/* Learns a generator from a series of samples: polynomial interpolation by forward differences over
 * the sizes, checked against held-out samples. */
#ifndef PW_WORST_GENERATOR_FIT_H
#define PW_WORST_GENERATOR_FIT_H

#include "worst/generator/generator.h"
#include "worst/generator/samples.h"

/* Finds a generator that covers the size asked for, and that gives exactly the constraints of two
 * samples that were kept out of its fit. Otherwise says why the most likely one does not. */
bool pw_generator_fit(pw_worst_context *context, pw_worst_series *series, pw_generator *generator,
                      pw_error *why);

#endif
