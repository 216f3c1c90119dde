/* A sample's constraints, sorted into templates and their points. */
#ifndef PW_WORST_GENERATOR_FACTS_H
#define PW_WORST_GENERATOR_FACTS_H

#include "worst/generator/nest.h"
#include "worst/samples.h"

enum { PW_MAX_TEMPLATES = 48 };

/* The templates met in any of the samples. Zeroed is empty. */
typedef PW_VECTOR(pw_template) pw_catalogue;

/* One sorted set of points for each template of the catalogue. */
typedef struct pw_facts {
  pw_points points[PW_MAX_TEMPLATES];
} pw_facts;

/* Fills in zeroed facts, and adds to the catalogue. With `naming`, intermediate values get names.
 * Fails if the constraints are too large or too varied for templates. */
bool pw_facts_gather(const pw_terms *terms, const pw_sample *sample, bool naming,
                     pw_catalogue *catalogue, pw_facts *facts, pw_error *why);
void pw_facts_free(pw_facts *facts);

#endif
