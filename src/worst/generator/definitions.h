/* The named values of one prediction, of which there may be millions. Each is a template and a
 * point, until its term has been built. */
#ifndef PW_WORST_GENERATOR_DEFINITIONS_H
#define PW_WORST_GENERATOR_DEFINITIONS_H

#include "base/map.h"
#include "worst/generator/template.h"

typedef struct pw_definition {
  size_t point;       /* where its holes start among the packed bytes */
  pw_term term;       /* once built */
  uint16_t predicate; /* its template's, by number */
  bool is_begun;
} pw_definition;

/* Zeroed is empty. */
typedef struct pw_definitions {
  PW_VECTOR(pw_definition) all;
  PW_VECTOR(uint8_t) holes;    /* as variable-length integers */
  pw_map pages[PW_MAX_INPUTS]; /* the high bits of a name -> its page in `numbers`, plus 1 */
  PW_VECTOR(uint32_t) numbers; /* indexes into `all`, plus 1 */
} pw_definitions;

/* Defines a name within an input, or defines it anew. Names that are close together take less room.
 */
void pw_definitions_add(pw_definitions *self, uint32_t input, uint64_t name, size_t predicate,
                        const int64_t *holes, unsigned count);
/* NULL if the name has none. It lasts until another is added. */
pw_definition *pw_definitions_find(const pw_definitions *self, uint32_t input, uint64_t name);
void pw_definitions_read_point(const pw_definitions *self, const pw_definition *definition,
                               int64_t *holes, unsigned count);
void pw_definitions_free(pw_definitions *self);

#endif
