/* setjmp and longjmp. A function that calls setjmp keeps its variables in memory (see prune.c), so
 * going back to it needs no registers restored. */
#include "lang/c/vm/core/machine.h"

#include <string.h>

/* What the program's jmp_buf holds. */
typedef struct jump_buffer {
  uint32_t depth, instruction, locals, registers;
  uint64_t seal; /* of the rest and of the frame, to notice a buffer that is stale or overwritten */
} jump_buffer;

static uint64_t seal(const pw_machine *machine, const jump_buffer *place) {
  const pw_c_frame *frame = &machine->frames[place->depth];
  uint64_t function = (uint64_t)(frame->function - machine->program->functions.items);
  return pw_hash_mix(pw_hash_mix(pw_hash_bytes(place, offsetof(jump_buffer, seal)), function),
                     frame->callers);
}

void pw_c_run_setjmp(pw_machine *machine, const pw_c_slot *arguments) {
  jump_buffer place = {.depth = (uint32_t)(machine->frame - machine->frames),
                       .instruction = (uint32_t)(machine->at - machine->code),
                       .locals = (uint32_t)machine->memory.locals.count,
                       .registers = (uint32_t)(machine->registers - machine->register_stack)};
  place.seal = seal(machine, &place);
  pw_c_access access;
  if (pw_c_resolve_pointer(machine, arguments, sizeof place, "write", &access))
    pw_c_write_bytes(machine, &access, &place, sizeof place);
}

static bool read_jump_buffer(pw_machine *machine, const pw_c_slot *pointer, jump_buffer *place) {
  pw_c_access access;
  if (!pw_c_resolve_pointer(machine, pointer, sizeof *place, "read", &access)) return false;
  const pw_c_object *object = &machine->memory.objects.items[access.object];
  if (!pw_c_any_symbolic(object, access.offset, sizeof *place)) {
    memcpy(place, object->bytes + access.offset, sizeof *place);
    if (place->depth <= machine->frame - machine->frames && place->seal == seal(machine, place))
      return true;
  }
  pw_path_end(machine->path, PW_END_UNSUPPORTED,
              "longjmp to a buffer that no running function has given to setjmp");
  return false;
}

void pw_c_run_longjmp(pw_machine *machine, const pw_c_slot *arguments) {
  jump_buffer place;
  if (!read_jump_buffer(machine, arguments, &place)) return;
  pw_c_slot value = arguments[1];
  if (!pw_c_decide(machine, PW_C_AT_CHECK, pw_c_term_of(machine, &value, PW_SORT_BOOL)))
    value = (pw_c_slot){.bits = 1};
  if (!pw_c_running(machine)) return;
  const pw_c_instruction *call = machine->code + place.instruction;
  machine->frame = machine->frames + place.depth;
  machine->registers = machine->register_stack + place.registers;
  machine->next = call + 1;
  if (machine->memory.locals.count > place.locals) pw_c_release_locals(machine, place.locals);
  if (call->immediate) *pw_c_slot_at(machine, call->result) = value;
}
