#include "lang/c/vm/instructions/frames.h"

#include "lang/c/abi/limits.h"

#include <string.h>

enum { FIRST_FRAMES = 64 };

void pw_c_grow_stacks(pw_c_machine *machine, size_t bytes) {
  size_t depth = (size_t)(machine->frame - machine->frames);
  if (depth + 1 >= (size_t)(machine->frame_limit - machine->frames)) {
    size_t capacity = PW_MIN(2 * depth + FIRST_FRAMES, (size_t)PW_C_MAX_DEPTH + 1);
    machine->frames = pw_memory_resize(machine->frames, capacity, sizeof(pw_c_frame));
    machine->frame = machine->frames + depth;
    machine->frame_limit = machine->frames + capacity;
  }
  size_t used = (size_t)(machine->registers - machine->register_stack);
  size_t had = (size_t)(machine->register_limit - machine->register_stack);
  size_t wanted = used + bytes / sizeof(pw_c_slot);
  if (wanted <= had) return;
  size_t capacity = PW_MIN(2 * wanted, PW_C_MAX_STACK / sizeof(pw_c_slot));
  machine->register_stack = pw_memory_resize(machine->register_stack, capacity, sizeof(pw_c_slot));
  /* The collector reads registers that were never written. */
  memset(machine->register_stack + had, 0, (capacity - had) * sizeof(pw_c_slot));
  machine->registers = machine->register_stack + used;
  machine->register_limit = machine->register_stack + capacity;
}
