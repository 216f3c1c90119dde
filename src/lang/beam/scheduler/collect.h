/* Collecting the garbage of a long path: its heap with base/mark_sweep.h, and its solver terms.
 *
 * This happens only at a safe point, which is between two instructions, and never while a built-in
 * waits for a call that it has made. No C code holds a value then, so the roots are the machine,
 * the stacks of the processes, the snapshot, and the part of the heap that is not collected. Memory
 * elsewhere that keeps a value across instructions must be added to the roots in collect.c.
 *
 * A collection changes nothing that a program can observe, and costs the path nothing. */
#ifndef PW_LANG_BEAM_SCHEDULER_COLLECT_H
#define PW_LANG_BEAM_SCHEDULER_COLLECT_H

#include "lang/beam/machine/vm.h"

/* The slow half of pw_beam_safe_point. */
void pw_beam_collect(pw_beam_vm *vm);

/* For whatever may allocate without bound, once its result is in a register. */
static inline void pw_beam_safe_point(pw_beam_vm *vm) {
  if (!PW_BEAM_LIKELY(!vm->collection.is_due)) pw_beam_collect(vm);
}

#endif
