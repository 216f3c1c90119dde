#include "lang/beam/interpreter/coverage.h"

#include "lang/beam/code/module.h"
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/machine/limits.h"

#include <string.h>

/* Charges the last line with all that was spent since it started, in libraries too. */
static void charge_line(pw_beam_vm *vm) {
  if (vm->coverage.line_index == SIZE_MAX) return;
  uint64_t cost = pw_beam_cost(&vm->beam);
  vm->coverage.lines.items[vm->coverage.line_index].cost += cost - vm->coverage.profiled;
  vm->coverage.profiled = cost;
}

static PW_BEAM_SLOW const pw_beam_word *record_line(pw_beam_vm *vm, const pw_beam_word *pc,
                                                    size_t index) {
  if (index >= vm->coverage.lines.count) {
    PW_RESERVE(vm->coverage.lines, index + 1);
    memset(vm->coverage.lines.items + vm->coverage.lines.count, 0,
           (index + 1 - vm->coverage.lines.count) * sizeof *vm->coverage.lines.items);
    vm->coverage.lines.count = index + 1;
  }
  bool is_guessed = vm->beam.footing == PW_BEAM_SAMPLING || vm->beam.footing == PW_BEAM_SCOUTING;
  if (is_guessed && !vm->coverage.lines.items[index].origin) PW_PUSH(vm->coverage.unsure, index);
  vm->coverage.lines.items[index].origin = vm->line;
  if (vm->probe) vm->probe->line(vm, index);
  if (vm->coverage.profile) {
    charge_line(vm);
    vm->coverage.line_index = index;
  }
  return pw_beam_vm_after(pc, 1);
}

/* The line's number among all of the user's. */
const pw_beam_word *pw_beam_do_line(pw_beam_vm *vm, const pw_beam_word *pc) {
  size_t index = pc[1].number;
  vm->line = pc[-1].origin;
  if (!PW_BEAM_LIKELY(index < vm->coverage.lines.count && vm->coverage.lines.items[index].origin &&
                      !vm->coverage.profile && !vm->probe))
    return record_line(vm, pc, index);
  return pw_beam_vm_next(vm, pc, 1);
}

void pw_beam_vm_settle_lines(pw_beam_vm *vm, bool have_run) {
  for (size_t i = 0; !have_run && i < vm->coverage.unsure.count; i++)
    vm->coverage.lines.items[vm->coverage.unsure.items[i]].origin = NULL;
  vm->coverage.unsure.count = 0;
}

/* Boyer and Moore's majority vote, with weights. */
void pw_beam_profile_regex(pw_beam *beam, pw_beam_regex *regex, uint64_t cost) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  if (!vm->coverage.profile || vm->coverage.line_index == SIZE_MAX) return;
  if (!regex->name) regex->name = pw_beam_program_keep(vm->program, regex->source);
  pw_beam_line_record *line = &vm->coverage.lines.items[vm->coverage.line_index];
  line->regex_cost += cost;
  if (line->regex == regex->name)
    line->regex_lead += cost;
  else if (line->regex_lead >= cost)
    line->regex_lead -= cost;
  else
    line->regex = regex->name, line->regex_lead = cost - line->regex_lead;
}

void pw_beam_vm_finish_profile(pw_beam_vm *vm) {
  charge_line(vm);
  for (size_t i = 0; i < vm->coverage.lines.count; i++) {
    pw_beam_line_record *line = &vm->coverage.lines.items[i];
    const char *regex = 2 * line->regex_cost > line->cost ? line->regex : NULL;
    if (line->cost)
      PW_PUSH(*vm->coverage.profile, (pw_line_cost){line->origin->place, line->cost, regex});
    *line = (pw_beam_line_record){.origin = line->origin};
  }
}

void pw_beam_cover(pw_beam *beam, pw_line_hits *lines) {
  const pw_beam_vm *vm = pw_beam_vm_of(beam);
  const pw_beam_module *module;
  for (size_t m = 0; (module = pw_beam_program_users_module(vm->program, m)); m++) {
    for (size_t i = 0; i < module->origins.count; i++) {
      const pw_beam_origin *origin = module->origins.items[i];
      size_t index = module->first_line + i;
      bool hit = index < vm->coverage.lines.count && vm->coverage.lines.items[index].origin;
      if (origin->counts) PW_PUSH(*lines, (pw_line_hit){origin->place, hit, (uint32_t)index});
    }
  }
}
