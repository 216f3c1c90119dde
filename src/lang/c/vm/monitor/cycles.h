/* Proving that a path never ends, by Brent's cycle detection.
 *
 * Each time the path's steps have doubled, the machine copies its state and sets a trap on the
 * instruction in hand. If it comes back there in the same state, with the same terms, it will give
 * the same answers again for ever. All of this goes by the path's own steps, so that every run of a
 * path ends at the same point. */
#ifndef PW_LANG_C_VM_MONITOR_CYCLES_H
#define PW_LANG_C_VM_MONITOR_CYCLES_H

#include "base/text.h"
#include "lang/c/vm/monitor/stack_samples.h"

/* Steps before the first copy. Most paths end sooner, and pay nothing. */
enum { PW_C_FIRST_ROUND = 1 << 14 };

/* Part of a machine. */
typedef struct pw_c_watch {
  /* The trap is passed at once unless this register has these bits. `op` is what it replaces. */
  pw_c_register sentinel;
  int64_t awaited;
  uint8_t op;
  enum { PW_C_WAITING, PW_C_WATCHING, PW_C_TRACING } phase;
  uint64_t round;       /* the steps after which the next copy is made */
  uint64_t began, ends; /* the steps at the copy, and at the end of this phase */
  int64_t withheld;     /* fuel, so that it runs out then */
  int64_t allowance;    /* bytes that may still be compared in this round */
  size_t trap;          /* the instruction */
  pw_text registers, memory, scratch;
  PW_VECTOR(pw_term) terms;      /* those in the copy */
  pw_c_stack_samples samples[2]; /* since the last round but one, and since the last */
} pw_c_watch;

/* Before and after a path is interpreted. If it hangs or is cut short, the second moves the machine
 * to the loop that it was in. */
void pw_c_begin_watch(pw_machine *machine);
void pw_c_end_watch(pw_machine *machine);
/* At the start and the end of each poll. */
void pw_c_release_fuel(pw_machine *machine);
void pw_c_look_for_cycle(pw_machine *machine);
/* At the trap. */
void pw_c_compare_state(pw_machine *machine);
/* Gives up the present round. No checkpoint is made during one, since a path that resumed there
 * would lack the copy, and end at another point than one that ran from its start. */
void pw_c_abandon_round(pw_machine *machine);
void pw_c_keep_watched_terms(pw_machine *machine);
void pw_c_free_watch(pw_c_watch *watch);

#endif
