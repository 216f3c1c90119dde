/* Strengthens a path condition so that it can be reduced. Some paths have n^2 constraints of which
 * none is implied, such as "all elements differ". Any one input that takes the path will do, so a
 * stronger condition may replace them. */
#ifndef PW_WORST_GENERATOR_NARROW_H
#define PW_WORST_GENERATOR_NARROW_H

#include "worst/generator/samples.h"

typedef enum pw_narrowing {
  PW_NARROW_TO_CONSTANT, /* all elements of an input are one small number */
  PW_NARROW_TO_SMALL,    /* elements are so small that their sums and differences cannot overflow */
  PW_NARROW_TO_ORDERED,  /* elements that differ are in order */
  PW_NARROWINGS
} pw_narrowing;

/* Appends satisfiable constraints that imply the sample's, or returns false if this way does not
 * apply. The executor's solver must hold the inputs' ranges, and is left that way. */
bool pw_narrow_sample(pw_executor *executor, const pw_worst_sample *sample, pw_narrowing way,
                      pw_term_list *narrowed);

#endif
