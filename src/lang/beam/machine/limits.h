/* A path's cost, its limits on time and memory, and ending it. Any function here but the first
 * three may leave by longjmp. */
#ifndef PW_LANG_BEAM_MACHINE_LIMITS_H
#define PW_LANG_BEAM_MACHINE_LIMITS_H

#include "lang/beam/machine/machine.h"

/* The cost of the path so far. */
uint64_t pw_beam_cost(const pw_beam *beam);
/* The reductions of all processes of the path so far. */
uint64_t pw_beam_reductions(const pw_beam *beam);
/* The bytes of heap and stack that count towards the limit. */
size_t pw_beam_memory_used(const pw_beam_vm *vm);

/* Ends the path, at the innermost line of the user's code. */
_Noreturn void pw_beam_stop(pw_beam *beam, pw_end end, const char *format, ...) PW_PRINTF(3, 4);

/* Ends the path, for code that no compiler would emit. */
_Noreturn void pw_beam_vm_corrupt(pw_beam_vm *vm, const pw_beam_word *pc);
/* Leaves if a call to explore/target/path.h has ended the path. */
void pw_beam_leave_if_ended(pw_beam *beam);

/* Tests the limits. */
void pw_beam_poll(pw_beam *beam);
/* Tests the limits before a built-in allocates this many bytes at once. */
void pw_beam_reserve(pw_beam *beam, uint64_t bytes);

/* Accounts for a built-in that walks or builds this many cells, and now and then tests the limits.
 * Every loop whose length a program controls calls it. */
static inline void pw_beam_charge(pw_beam *beam, uint64_t cells) {
  beam->cells += cells;
  if (beam->cells >= beam->poll_at) pw_beam_poll(beam);
}

#endif
