/* Counts a path's steps and its cost.
 *
 * The interpreter only takes each block's steps from the fuel, and polls the path when that runs
 * out. */
#ifndef PW_LANG_C_VM_CORE_METER_H
#define PW_LANG_C_VM_CORE_METER_H

#include "lang/c/vm/core/machine.h"

enum { PW_C_POLL_STEPS = 50000 };

static inline uint64_t pw_c_steps(const pw_c_machine *machine) {
  return machine->meter.horizon - (uint64_t)machine->meter.fuel;
}

/* Adds to the cost, if it is of this kind. Steps use fuel whatever the kind. */
void pw_c_charge(pw_c_machine *machine, pw_cost_kind kind, uint64_t amount);
/* Brings the next poll nearer, for work on memory that costs the program nothing. */
void pw_c_charge_overhead(pw_c_machine *machine, uint64_t bytes);
/* Adds the block that starts at the instruction in hand to the profile. */
void pw_c_charge_block(pw_c_machine *machine);
/* Brings the cost in the path's outcome up to date. */
void pw_c_report_cost(pw_c_machine *machine);
/* Withholds fuel, so that the interpreter stops at the first edge that passes these steps. */
void pw_c_set_alarm(pw_c_machine *machine, uint64_t steps);
/* Cancels the alarm. */
void pw_c_release_fuel(pw_c_machine *machine);

#endif
