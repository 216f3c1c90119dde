/* Instantiates a generator at one size, and streams its constraints into a solver. */
#ifndef PW_WORST_GENERATOR_PREDICT_H
#define PW_WORST_GENERATOR_PREDICT_H

#include "base/diagnostic.h"
#include "solve/solver.h"
#include "worst/generator/generator.h"

/* Leaves an empty solver holding the predicted path condition and, if the answer is PW_SAT, a model
 * of it. Otherwise says why not. Without `bounds_all`, an element that no constraint names may lack
 * its range, which pw_variables_read allows for. */
pw_answer pw_generator_predict(const pw_generator *generator, const pw_inputs *inputs,
                               bool bounds_all, pw_terms *terms, pw_solver *solver, pw_error *why);

#endif
