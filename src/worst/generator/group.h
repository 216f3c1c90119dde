/* Groups a sample's constraints by template, which leaves one point for each constraint. */
#ifndef PW_WORST_GENERATOR_GROUP_H
#define PW_WORST_GENERATOR_GROUP_H

#include "worst/generator/nest.h"
#include "worst/generator/samples.h"

enum { PW_MAX_TEMPLATES = 48 };

/* The templates met in any of the samples. Zeroed is empty. */
typedef PW_VECTOR(pw_template) pw_template_list;

/* One sorted set of points for each template of the list. */
typedef struct pw_template_points {
  pw_points points[PW_MAX_TEMPLATES];
} pw_template_points;

/* Fills in zeroed groups, and adds to the list of templates. With `naming`, intermediate values get
 * names. Fails if the constraints are too large or too varied for templates. */
bool pw_group_constraints(const pw_terms *terms, const pw_worst_sample *sample, bool naming,
                          pw_template_list *templates, pw_template_points *groups, pw_error *why);
void pw_group_free(pw_template_points *groups);

#endif
