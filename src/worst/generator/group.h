/* A sample's constraints, sorted into templates and their points. */
#ifndef PW_WORST_GENERATOR_GROUP_H
#define PW_WORST_GENERATOR_GROUP_H

#include "worst/generator/nest.h"
#include "worst/generator/samples.h"

enum { PW_MAX_TEMPLATES = 48 };

/* The templates met in any of the samples. Zeroed is empty. */
typedef PW_VECTOR(pw_template) pw_template_list;

/* One sorted set of points for each template of the templates. */
typedef struct pw_template_points {
  pw_points points[PW_MAX_TEMPLATES];
} pw_template_points;

/* Fills in zeroed facts, and adds to the templates. With `naming`, intermediate values get names.
 * Fails if the constraints are too large or too varied for templates. */
bool pw_group_constraints(const pw_terms *terms, const pw_worst_sample *sample, bool naming,
                          pw_template_list *templates, pw_template_points *facts, pw_error *why);
void pw_group_free(pw_template_points *facts);

#endif
