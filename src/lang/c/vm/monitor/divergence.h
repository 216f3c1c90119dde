/* Concretization for loops and recursions that symbolic execution would never see the end of. No
 * input is lost: either every value gets a path, or the concrete path is one more beside the
 * symbolic one. */
#ifndef PW_LANG_C_VM_MONITOR_DIVERGENCE_H
#define PW_LANG_C_VM_MONITOR_DIVERGENCE_H

#include "base/tunables.h"
#include "lang/c/vm/core/machine.h"

/* A loop that branches on a term which grows with each turn never repeats a state, and each of its
 * questions is harder than the last. If the term has one byte of input, each value of that becomes
 * a path. If it has a few inputs, one more path goes on with a single value of them. */
void pw_c_consider_growing_term(pw_c_machine *machine, const pw_c_slot *left,
                                const pw_c_slot *right);
/* A recursion that asks a question at every level would never come to the end of the stack. So one
 * more path goes on with a single input, for which `operand` is large if it can be. */
void pw_c_consider_deep_recursion(pw_c_machine *machine, const pw_c_instruction *at,
                                  const pw_c_slot *operand);

/* Comes before each branch that the general handler takes, with its operands. */
static inline void pw_c_watch_divergence(pw_c_machine *machine, const pw_c_instruction *at,
                                         const pw_c_slot *left, const pw_c_slot *right) {
  pw_c_progress *progress = &machine->progress;
  if (!machine->path->wants.splits_cases) return;
  if (machine->frame - machine->frames > PW_TUNED(c_recursion_depth) &&
      !progress->has_tried_single_input)
    pw_c_consider_deep_recursion(machine, at, left->term ? left : right);
  if (left->term | right->term && ++progress->branches >= PW_TUNED(c_growth_branches))
    pw_c_consider_growing_term(machine, left, right);
}

#endif
