#include "lang/c/vm/core/traps.h"

#include <assert.h>

const pw_c_instruction *pw_c_own_code(pw_c_machine *machine) {
  if (machine->own_code) return machine->own_code;
  const pw_c_program *program = machine->program;
  pw_c_instruction *code = pw_memory_copy(program->code.items, program->code.count * sizeof *code);
  for (size_t i = 0; i < program->code.count; i++) {
    if (!program->origins.items[i].place) continue;
    code[i].op = PW_C_OP_GENERAL;
    code[i].family = PW_C_UNCOVERED;
  }
  return machine->own_code = code;
}

void pw_c_do_uncovered(pw_c_machine *machine, const pw_c_instruction *at) {
  size_t index = (size_t)(at - machine->code);
  machine->own_code[index] = machine->program->code.items[index];
  machine->next = at;
  machine->path->has_discovered = true;
}

void pw_c_set_cycle_trap(pw_c_machine *machine) {
  assert(machine->code == machine->own_code && !machine->cycle_trap.is_set);
  if (machine->at->family == PW_C_UNCOVERED) pw_c_do_uncovered(machine, machine->at);
  size_t index = (size_t)(machine->at - machine->code);
  machine->cycle_trap =
      (pw_c_cycle_trap){.is_set = true, .op = machine->at->op, .instruction = index};
  machine->own_code[index].op = PW_C_OP_CYCLE_TRAP;
}

void pw_c_clear_cycle_trap(pw_c_machine *machine) {
  pw_c_cycle_trap *trap = &machine->cycle_trap;
  if (!trap->is_set) return;
  assert(machine->own_code[trap->instruction].op == PW_C_OP_CYCLE_TRAP);
  machine->own_code[trap->instruction].op = trap->op;
  trap->is_set = false;
}
