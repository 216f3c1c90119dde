/* Redundancy elimination: drops the constraints of a sample that its others imply, by divide and
 * conquer. Insertion sort's n^2/2 become n - 1, so that a prediction takes time in proportion to
 * the input. */
#ifndef PW_WORST_GENERATOR_REDUCE_H
#define PW_WORST_GENERATOR_REDUCE_H

#include "worst/generator/samples.h"

/* What is left implies the sample's path. Only the cheap solver layers are asked, so a constraint
 * whose redundancy is hard to see stays. False if the executor's budget ran out. */
bool pw_reduce_sample(pw_executor *executor, pw_worst_sample *sample);

#endif
