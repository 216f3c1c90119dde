/* The inputs of the calls under test, as the target sees them. Specs, seeds and witnesses have the
 * forms that helper/helper.h describes. */
#ifndef PW_LANG_BEAM_SESSION_ENTRY_H
#define PW_LANG_BEAM_SESSION_ENTRY_H

#include "base/ledger.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/value/atoms.h"

typedef struct pw_beam_entry_request {
  uint32_t arity;
  pw_beam_value spec;         /* or PW_BEAM_NO_VALUE */
  const pw_beam_value *seeds; /* one for each argument, or NULL */
  const bool *pinned;         /* likewise */
  bool any_term;
  const char *name; /* for warnings, such as a seed outside its spec */
} pw_beam_entry_request;

/* What is known of one function's inputs. It never changes, so all machines share it. */
typedef struct pw_beam_entry_inputs pw_beam_entry_inputs;

/* ---- Setting up. The values must last as long as the arena, which owns the results. ---- */

const pw_beam_entry_inputs *pw_beam_entry_new(pw_arena *arena, pw_beam_atoms *atoms,
                                              const pw_beam_entry_request *request,
                                              pw_ledger *ledger);

/* ---- On a path, from its body ---- */

void pw_beam_entry_arguments(pw_beam *beam, const pw_beam_entry_inputs *entry,
                             pw_beam_value *arguments);
/* Whether the spec allows this result for those arguments. True without a spec. */
bool pw_beam_entry_allows(pw_beam *beam, const pw_beam_entry_inputs *entry, pw_beam_value result);

/* For a path that is about to fail: keeps only the inputs whose strings are valid UTF-8. */
void pw_beam_entry_keep_text_valid(pw_beam *beam);

/* ---- Once the path has ended. These ask no questions, and never leave by longjmp. ---- */

/* The size of the arguments' shape, for pw_outcome.cells. */
uint32_t pw_beam_entry_cells(pw_beam *beam);

#endif
