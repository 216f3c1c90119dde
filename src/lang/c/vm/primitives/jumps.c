#include "lang/c/vm/primitives/jumps.h"

#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/objects.h"

#include <string.h>

/* What the program's jmp_buf holds. Its counts leave out what lies beneath the thread. */
typedef struct jump_buffer {
  uint32_t depth, instruction, locals, registers;
  uint64_t
      checksum; /* of the rest and of the frame, to notice a buffer that is stale or overwritten */
} jump_buffer;

static uint64_t checksum(const pw_c_machine *machine, const jump_buffer *buffer) {
  const pw_c_frame *frame = &machine->frames[machine->progress.beneath.frames + buffer->depth];
  uint64_t function = (uint64_t)(frame->function - machine->program->functions.items);
  return pw_hash_mix(pw_hash_mix(pw_hash_bytes(buffer, offsetof(jump_buffer, checksum)), function),
                     frame->callers);
}

void pw_c_run_setjmp(pw_c_machine *machine, const pw_c_slot *arguments) {
  const pw_c_beneath *beneath = &machine->progress.beneath;
  jump_buffer buffer = {.depth = (uint32_t)(machine->frame - machine->frames) - beneath->frames,
                        .instruction = (uint32_t)(machine->at - machine->code),
                        .locals = (uint32_t)machine->memory.locals.count - beneath->locals,
                        .registers = (uint32_t)(machine->registers - machine->register_stack) -
                                     beneath->registers};
  buffer.checksum = checksum(machine, &buffer);
  pw_c_access access;
  if (pw_c_resolve_pointer(machine, arguments, sizeof buffer, "write", &access))
    pw_c_write_bytes(machine, &access, &buffer, sizeof buffer);
}

static bool read_jump_buffer(pw_c_machine *machine, const pw_c_slot *pointer, jump_buffer *buffer) {
  pw_c_access access;
  if (!pw_c_resolve_pointer(machine, pointer, sizeof *buffer, "read", &access)) return false;
  const pw_c_object *object = &machine->memory.objects.items[access.object];
  if (!pw_c_any_symbolic(object, access.offset, sizeof *buffer)) {
    memcpy(buffer, object->bytes + access.offset, sizeof *buffer);
    if (buffer->depth <= machine->frame - machine->frames - machine->progress.beneath.frames &&
        buffer->checksum == checksum(machine, buffer))
      return true;
  }
  pw_path_end(machine->path, PW_END_UNSUPPORTED,
              "longjmp to a buffer that no running function has given to setjmp");
  return false;
}

void pw_c_run_longjmp(pw_c_machine *machine, const pw_c_slot *arguments) {
  jump_buffer buffer;
  if (!read_jump_buffer(machine, arguments, &buffer)) return;
  pw_c_slot value = arguments[1];
  if (!pw_c_decide(machine, PW_C_AT_CHECK, pw_c_term_of(machine, &value, PW_SORT_BOOL)))
    value = (pw_c_slot){.bits = 1};
  if (!pw_c_running(machine)) return;
  const pw_c_instruction *call = machine->code + buffer.instruction;
  const pw_c_beneath *beneath = &machine->progress.beneath;
  machine->frame = machine->frames + beneath->frames + buffer.depth;
  machine->registers = machine->register_stack + beneath->registers + buffer.registers;
  machine->next = call + 1;
  pw_c_release_locals(machine, beneath->locals + buffer.locals);
  if (call->immediate) *pw_c_slot_at(machine, call->result) = value;
}
