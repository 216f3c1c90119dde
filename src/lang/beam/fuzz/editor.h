/* The pw_editor of the BEAM. It keeps each argument within its type, and takes as its dictionary
 * the constants of the functions that the parent runs, and what they compare it with. */
#ifndef PW_LANG_BEAM_FUZZ_EDITOR_H
#define PW_LANG_BEAM_FUZZ_EDITOR_H

#include "fuzz/mutation/editor.h"
#include "lang/beam/fuzz/rig.h"
#include "lang/beam/mutation/stock.h"
#include "lang/beam/session/session.h"
#include "lang/beam/session/structure.h"

typedef struct pw_beam_editor {
  pw_editor editor;
  const pw_beam_session *session;
  const pw_beam_instrumentation *instrumentation;
  pw_beam_rig rig; /* its heap holds the parent's operands */
  pw_beam_stock stock;
  int64_t
      *waste; /* for each entry, how far the cost of the runs that were cut is over their share */

  /* Of the parent. */
  pw_arena arena;
  size_t entry;
  pw_beam_given_call parent;
  pw_beam_operand_log log; /* the user's open ones first, and then the other open ones */
  size_t users_count, open_count;
  uint64_t reductions;
} pw_beam_editor;

/* It must not move, and borrows the rest. */
void pw_beam_editor_init(pw_beam_editor *editor, const pw_target *target,
                         const pw_beam_session *session,
                         const pw_beam_instrumentation *instrumentation,
                         pw_beam_counters *counters);
void pw_beam_editor_free(pw_beam_editor *editor);
/* Tells it what a run has cost. Numbers and lengths stay small while too much goes on runs that are
 * cut. */
void pw_beam_editor_charge(pw_beam_editor *editor, size_t entry, uint64_t cost, bool was_cut);

#endif
