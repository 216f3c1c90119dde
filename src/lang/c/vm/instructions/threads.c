#include "lang/c/vm/instructions/threads.h"

#include "lang/c/vm/memory/objects.h"

#include <string.h>

static size_t slots_of(const pw_c_frame *first, const pw_c_frame *end) {
  size_t bytes = 0;
  for (; first < end; first++) bytes += first->function->frame_size;
  return bytes / sizeof(pw_c_slot);
}

/* Makes the frames from `base` up the running thread's. */
static void set_base(pw_c_machine *machine, pw_c_frame *base) {
  const pw_c_memory *memory = &machine->memory;
  pw_c_beneath beneath = {.frames = (uint32_t)(base - machine->frames - 1),
                          .registers = (uint32_t)slots_of(machine->frames + 1, base),
                          .locals = base->locals - machine->frames[1].locals};
  for (uint32_t i = machine->frames[1].locals; i < base->locals; i++)
    beneath.local_bytes += memory->objects.items[memory->locals.items[i]].size;
  machine->progress.beneath = beneath;
}

const pw_c_instruction *pw_c_suspend_thread(pw_c_machine *machine, int32_t number) {
  pw_c_frame *base = machine->frames + 1 + machine->progress.beneath.frames;
  if (number >= 0) {
    base->thread = (uint32_t)number + 1;
    return machine->at;
  }
  pw_c_release_locals(machine, base->locals);
  machine->registers -= slots_of(base - 1, machine->frame);
  machine->frame = base - 1;
  return base->call;
}

void pw_c_begin_thread(pw_c_machine *machine) { set_base(machine, machine->frame); }

/* Moves the first `moved` of `count` items behind the others. */
static void rotate(void *items, size_t moved, size_t count, size_t size) {
  if (!moved || moved == count) return;
  char *bytes = items, *copy = pw_memory_copy(items, moved * size);
  memmove(bytes, bytes + moved * size, (count - moved) * size);
  memcpy(bytes + (count - moved) * size, copy, moved * size);
  free(copy);
}

/* Moves the frames from `base` to `end` on top of those above them, with all that they own. */
static void lift(pw_c_machine *machine, pw_c_frame *base, pw_c_frame *end) {
  pw_c_frame *limit = machine->frame + 1;
  pw_c_slot *registers = machine->register_stack + slots_of(machine->frames, base);
  rotate(registers, slots_of(base, end), slots_of(base, limit), sizeof *registers);
  uint32_t own = end->locals - base->locals;
  uint32_t above = (uint32_t)machine->memory.locals.count - end->locals;
  rotate(machine->memory.locals.items + base->locals, own, own + above, sizeof(uint32_t));
  for (pw_c_frame *frame = base; frame < end; frame++) frame->locals += above;
  for (pw_c_frame *frame = end; frame < limit; frame++) frame->locals -= own;
  rotate(base, (size_t)(end - base), (size_t)(limit - base), sizeof *base);
  machine->registers = registers + slots_of(base, machine->frame);
}

void pw_c_resume_thread(pw_c_machine *machine, const pw_c_instruction *top, int32_t number) {
  pw_c_frame *base = machine->frames + 1, *limit = machine->frame + 1;
  while (base < limit && base->thread != (uint32_t)number + 1) base++;
  assert(base < limit);
  pw_c_frame *end = base + 1;
  while (end < limit && !end->thread) end++;
  /* A thread's first frame holds the call at which the thread beneath it stands. */
  const pw_c_instruction *own = end < limit ? end->call : top;
  if (end < limit) {
    end->call = base->call;
    base->call = top;
    lift(machine, base, end);
  }
  set_base(machine, limit - (end - base));
  machine->at = own;
  machine->next = own + 1;
}
