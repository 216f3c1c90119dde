#include "lang/c/vm/core/meter.h"

#include "base/tunables.h"
#include "lang/c/vm/core/places.h"

void pw_c_charge(pw_c_machine *machine, pw_cost_kind kind, uint64_t amount) {
  /* Making the arguments costs nothing, but it takes time. */
  enum { BYTES_PER_PIECE = 256 };
  if (kind != PW_COST_CALLS && machine->frame->function->is_free) {
    pw_c_charge_overhead(machine, BYTES_PER_PIECE);
    return;
  }
  if (kind == PW_COST_STEPS) machine->meter.fuel -= (int64_t)amount;
  if (kind != machine->program->cost) return;
  machine->meter.counted += amount;
  if (machine->meter.profile) machine->meter.profile[pw_c_user_place(machine)] += amount;
}

void pw_c_charge_overhead(pw_c_machine *machine, uint64_t bytes) {
  machine->meter.fuel -= (int64_t)(bytes >> PW_TUNED(c_overhead_shift));
  machine->meter.horizon -= bytes >> PW_TUNED(c_overhead_shift);
}

void pw_c_charge_block(pw_c_machine *machine) {
  const pw_c_origin *origin = pw_c_origin_of(machine, machine->at);
  for (uint32_t i = 0; i < origin->charge_count; i++) {
    pw_c_line_charge charge = machine->program->charges.items[origin->first_charge + i];
    machine->meter.profile[charge.place ? charge.place : pw_c_user_place(machine)] += charge.cost;
  }
}

void pw_c_report_cost(pw_c_machine *machine) {
  uint64_t steps = pw_c_steps(machine);
  machine->path->outcome.cost =
      machine->program->cost == PW_COST_STEPS ? steps : machine->meter.counted;
}

void pw_c_release_fuel(pw_c_machine *machine) {
  machine->meter.fuel += machine->meter.withheld;
  machine->meter.horizon += (uint64_t)machine->meter.withheld;
  machine->meter.withheld = 0;
}

void pw_c_set_alarm(pw_c_machine *machine, uint64_t steps) {
  pw_c_release_fuel(machine);
  int64_t excess = machine->meter.fuel - (int64_t)(steps - pw_c_steps(machine));
  machine->meter.withheld = PW_MAX(excess, 0);
  machine->meter.fuel -= machine->meter.withheld;
  machine->meter.horizon -= (uint64_t)machine->meter.withheld;
}
