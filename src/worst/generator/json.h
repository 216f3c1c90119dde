/* A generator as an entry of a result's `learned` field. */
#ifndef PW_WORST_GENERATOR_JSON_H
#define PW_WORST_GENERATOR_JSON_H

#include "worst/generator/generator.h"

#include <jansson.h>

void pw_generator_save(const pw_generator *generator, json_t *entry);
/* Fills in a zeroed generator, which the caller frees even if this fails. False if the entry is
 * damaged, or is not about these inputs. */
bool pw_generator_load(const json_t *saved, const pw_inputs *inputs, pw_generator *generator);

#endif
