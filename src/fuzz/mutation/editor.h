/* What mutates structured cases. Only their target can read them, so its runner brings one. Each
 * function that makes a case appends only its structure, and is false if it has made none. */
#ifndef PW_FUZZ_MUTATION_EDITOR_H
#define PW_FUZZ_MUTATION_EDITOR_H

#include "base/budget.h"
#include "fuzz/mutation/havoc.h"

typedef struct pw_editor pw_editor;

/* A front end embeds this as the first member of its own structure. It belongs to one thread, and
 * takes its random numbers from `havoc`, which the fuzzer sets. */
struct pw_editor {
  pw_havoc *havoc;
  /* How many cases an entry starts with, and one of them. */
  size_t (*count_first)(pw_editor *editor, size_t entry);
  bool (*first)(pw_editor *editor, size_t entry, size_t index, pw_text *structure);
  /* Makes the case the parent of the mutants that follow. It may run it, and add to havoc's tokens.
   */
  void (*adopt)(pw_editor *editor, const pw_case *parent, const pw_case *donors, size_t donor_count,
                const pw_budget *budget);
  /* A mutant for the parent's entry. It says whether that has an operand of a comparison in it. */
  bool (*mutate)(pw_editor *editor, pw_text *structure, bool *is_substitution);
  /* The next case that is simpler than this one, from the way with this number on. `way` gets its
   * number. Taking such cases in turn comes to an end. */
  bool (*shrink)(pw_editor *editor, const pw_case *input, size_t *way, pw_text *structure);
};

#endif
