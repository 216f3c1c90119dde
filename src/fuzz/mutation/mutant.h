/* A case while it is being changed. Its parts may be edited freely: they are brought back within
 * their fields' lengths and ranges when it is written. */
#ifndef PW_FUZZ_MUTATION_MUTANT_H
#define PW_FUZZ_MUTATION_MUTANT_H

#include "explore/target/runner.h"

/* Zeroed is empty. */
typedef struct pw_mutant {
  const pw_fields *fields;
  pw_text parts[PW_MAX_INPUTS];
  bool is_absent[PW_MAX_INPUTS];
  size_t leader; /* the field whose length those tied to it follow */
} pw_mutant;

/* Becomes a copy of the case. */
void pw_mutant_load(pw_mutant *mutant, const pw_case *from);
/* Appends the nearest valid case. */
void pw_mutant_write(pw_mutant *mutant, pw_text *bytes);
/* Likewise adds it to a batch. */
void pw_mutant_enlist(pw_mutant *mutant, pw_batch *batch);
/* Empties the structure of a structured case, and gives it for an editor to write. */
pw_text *pw_mutant_restructure(pw_mutant *mutant);
void pw_mutant_free(pw_mutant *mutant);

static inline size_t pw_field_most_bytes(const pw_field *field) {
  return field->shape.count * pw_field_unit(field);
}

/* Empties the batch of cases and of kept ranges. */
void pw_batch_clear(pw_batch *batch);
/* Takes the next case off the front of a batch's cases. */
pw_span pw_batch_next(pw_span *rest);
void pw_batch_free(pw_batch *batch);

#endif
