/* The size of the path's heap, and when its garbage is due to be collected.
 *
 * The heap is a plain arena, so a short path pays nothing. Once an outermost call has allocated
 * enough, a collector takes the arena over until that call ends. What was made before then stays
 * until the path ends, so C code outside the call may hold any value. scheduler/collect.h does the
 * collecting. */
#ifndef PW_LANG_BEAM_MACHINE_HEAP_H
#define PW_LANG_BEAM_MACHINE_HEAP_H

#include "lang/beam/machine/vm.h"

/* The bytes that the heap holds, and all that the path has allocated. */
size_t pw_beam_heap_used(const pw_beam_vm *vm);
uint64_t pw_beam_heap_allocated(const pw_beam_vm *vm);

/* For the start of a path. */
void pw_beam_heap_reset(pw_beam_vm *vm);
/* For a path whose heap every later one will copy: collects earlier and more often. */
void pw_beam_heap_keep_small(pw_beam_vm *vm);
/* Decides when the next collection is due. `used` is what the path needs, with its stacks, and
 * `shared` what else a collection has to scan. */
void pw_beam_heap_plan(pw_beam_vm *vm, size_t used, size_t shared);
/* Whether so many solver terms have been built that they are worth collecting too. */
bool pw_beam_heap_has_many_terms(const pw_beam_vm *vm);
/* For the end of an outermost call: makes the heap a plain arena again. */
void pw_beam_heap_settle(pw_beam_vm *vm);

#endif
