/* The inputs of the calls under test, as the target sees them. Specs, seeds and witnesses have the
 * forms that helper/helper.h describes. */
#ifndef PW_LANG_BEAM_SESSION_ENTRY_H
#define PW_LANG_BEAM_SESSION_ENTRY_H

#include "base/ledger.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/input/parts.h"

typedef struct pw_beam_entry_request {
  uint32_t arity;
  pw_beam_value spec;
  const pw_beam_value *seeds; /* one for each argument, or NULL */
  const bool *pinned;         /* likewise */
  pw_beam_value examples;     /* from the documentation, or PW_BEAM_NO_VALUE */
  bool examples_give_types;   /* where there is no spec */
  bool any_term;
  const char *name; /* for warnings, such as a seed outside its spec */
} pw_beam_entry_request;

/* What is known of one function's inputs. It never changes, so all machines share it. */
typedef struct pw_beam_entry_inputs pw_beam_entry_inputs;

/* ---- Setting up. The values must last as long as the arena, which owns the results. ---- */

const pw_beam_entry_inputs *pw_beam_entry_new(pw_arena *arena, pw_beam_atoms *atoms,
                                              const pw_beam_entry_request *request,
                                              pw_ledger *ledger);

/* The calls in the function's documentation that keep to its types. An example's arguments are
 * ground, or PW_BEAM_NO_VALUE for one that the interpreter cannot use. */
size_t pw_beam_entry_example_count(const pw_beam_entry_inputs *entry);
const pw_beam_value *pw_beam_entry_example(const pw_beam_entry_inputs *entry, size_t index,
                                           uint32_t *clause);
bool pw_beam_entry_has_spec(const pw_beam_entry_inputs *entry);

/* Whether the test holds of some part of these ground arguments of a clause, pinned ones aside. */
bool pw_beam_entry_has_part(const pw_beam_entry_inputs *entry, uint32_t clause,
                            const pw_beam_value *arguments, pw_beam_part_test *test,
                            const void *context);
/* Whether the ground value is a part of the seed, or of an example. */
bool pw_beam_entry_seed_has(const pw_beam_entry_inputs *entry, pw_beam_value value);
bool pw_beam_entry_example_has(const pw_beam_entry_inputs *entry, pw_beam_value value);

/* ---- For mutation ---- */

uint32_t pw_beam_entry_clause_count(const pw_beam_entry_inputs *entry);
/* NULL for an argument that is pinned. */
const pw_beam_type *pw_beam_entry_type(const pw_beam_entry_inputs *entry, uint32_t clause,
                                       uint32_t argument);
/* For each argument, its seed if that fits the clause; else PW_BEAM_NO_VALUE. */
const pw_beam_value *pw_beam_entry_seeds(const pw_beam_entry_inputs *entry, uint32_t clause);
/* Whether there is such a clause, and each argument that varies is a ground value of its type. */
bool pw_beam_entry_admits(const pw_beam_entry_inputs *entry, uint32_t clause,
                          const pw_beam_value *arguments);

/* ---- On a path, from its body ---- */

void pw_beam_entry_arguments(pw_beam *beam, const pw_beam_entry_inputs *entry,
                             pw_beam_value *arguments);
/* Likewise for a fuzzer's case, which the clause admits. Unless the path is concrete, the given
 * values are only the seeds of its arguments. */
void pw_beam_entry_follow(pw_beam *beam, const pw_beam_entry_inputs *entry, uint32_t clause,
                          const pw_beam_value *given, pw_beam_value *arguments);
/* Whether the spec allows this result for those arguments. True without a spec. */
bool pw_beam_entry_allows(pw_beam *beam, const pw_beam_entry_inputs *entry, pw_beam_value result);

/* For a path that is about to fail: keeps only the inputs whose strings are valid UTF-8. */
void pw_beam_entry_keep_text_valid(pw_beam *beam);

/* Likewise for its other binaries and its characters, which need not be valid: the condition that
 * they are. */
pw_term pw_beam_entry_text_condition(pw_beam *beam);

/* ---- Once the path has ended. These ask no questions, and never leave by longjmp. ---- */

/* The size of the arguments' shape, for pw_outcome.cells. */
uint32_t pw_beam_entry_cells(pw_beam *beam);

#endif
