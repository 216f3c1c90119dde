/* Generators as a person would write them: `a[i] > a[i+1] for i in 0..n-2`.
 * An intermediate value named after w[i] is written $w[i], and its later versions $w[i]#1... */
#ifndef PW_WORST_GENERATOR_DESCRIBE_H
#define PW_WORST_GENERATOR_DESCRIBE_H

#include "base/text.h"
#include "worst/generator/generator.h"

/* Appends one line for each piece, each ending in a newline. */
void pw_generator_describe(const pw_generator *generator, const pw_inputs *inputs, pw_text *text);
/* Appends the template with `_` in its holes. */
void pw_template_describe(const pw_template *shape, const pw_inputs *inputs, pw_text *text);

#endif
