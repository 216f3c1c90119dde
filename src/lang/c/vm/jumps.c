/* setjmp and longjmp. A function that calls setjmp keeps its variables in memory (see prune.c), so
 * going back to it needs no registers restored. */
#include "lang/c/vm/machine.h"

#include <string.h>

/* What the program's jmp_buf holds. */
typedef struct landing {
  uint32_t depth, instruction, locals, registers;
  uint64_t seal; /* of the rest and of the frame, to notice a buffer that is stale or overwritten */
} landing;

static uint64_t seal(const pw_machine *machine, const landing *place) {
  const pw_c_frame *frame = &machine->frames[place->depth];
  uint64_t function = (uint64_t)(frame->function - machine->program->functions.items);
  return pw_hash_mix(pw_hash_mix(pw_hash_bytes(place, offsetof(landing, seal)), function),
                     frame->callers);
}

void pw_c_run_setjmp(pw_machine *machine, const pw_c_slot *arguments) {
  landing place = {.depth = (uint32_t)(machine->frame - machine->frames),
                   .instruction = (uint32_t)(machine->at - machine->code),
                   .locals = (uint32_t)machine->memory.locals.count,
                   .registers = (uint32_t)(machine->registers - machine->register_stack)};
  place.seal = seal(machine, &place);
  pw_c_spot spot;
  if (pw_c_reach(machine, arguments, sizeof place, "write", &spot))
    pw_c_write_bytes(machine, &spot, &place, sizeof place);
}

static bool read_landing(pw_machine *machine, const pw_c_slot *pointer, landing *place) {
  pw_c_spot spot;
  if (!pw_c_reach(machine, pointer, sizeof *place, "read", &spot)) return false;
  const pw_c_object *object = &machine->memory.objects.items[spot.object];
  if (!pw_c_any_marked(object, spot.offset, sizeof *place)) {
    memcpy(place, object->bytes + spot.offset, sizeof *place);
    if (place->depth <= machine->frame - machine->frames && place->seal == seal(machine, place))
      return true;
  }
  pw_path_end(machine->path, PW_END_UNSUPPORTED,
              "longjmp to a buffer that no running function has given to setjmp");
  return false;
}

void pw_c_run_longjmp(pw_machine *machine, const pw_c_slot *arguments) {
  landing place;
  if (!read_landing(machine, arguments, &place)) return;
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
