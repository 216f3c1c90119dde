#include "lang/c/vm/core/live_registers.h"

#include "lang/c/bytecode/liveness.h"

/* In a caller, the present instruction is the call, whose result is not there yet. */
bool pw_c_visit_registers(pw_c_machine *machine, size_t frames, pw_c_register_visitor *visit,
                          void *context) {
  const pw_c_program *program = machine->program;
  if (!machine->liveness)
    machine->liveness = pw_memory_new(program->functions.count, sizeof(pw_c_liveness *));
  pw_c_slot *registers = machine->registers;
  const pw_c_instruction *at = machine->at;
  for (const pw_c_frame *frame = machine->frame; frames-- && frame > machine->frames; frame--) {
    pw_c_liveness **liveness = &machine->liveness[frame->function - program->functions.items];
    if (!*liveness) *liveness = pw_c_liveness_new(program, frame->function);
    const uint64_t *live = pw_c_liveness_at(*liveness, (size_t)(at - machine->code));
    if (!live || !visit(context, &(pw_c_slot){.bits = at - machine->code})) return false;
    for (size_t word = 0; word < (*liveness)->words; word++)
      for (uint64_t bits = live[word]; bits; bits &= bits - 1)
        if (!visit(context, &registers[word * 64 + (size_t)__builtin_ctzll(bits)])) return false;
    at = frame->call;
    registers -= frame[-1].function->frame_size / PW_C_REGISTER_SIZE;
  }
  return true;
}

void pw_c_free_liveness(pw_c_machine *machine) {
  for (size_t i = 0; machine->liveness && i < machine->program->functions.count; i++)
    free(machine->liveness[i]);
  free((void *)machine->liveness);
}
