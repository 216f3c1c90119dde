#include "lang/c/vm/monitor/cycles.h"

#include "base/tunables.h"
#include "lang/c/vm/core/live_registers.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/traps.h"
#include "lang/c/vm/memory/snapshot.h"
#include "lang/c/vm/monitor/stack_samples.h"

#include <assert.h>
#include <string.h>

struct pw_c_cycle_detector {
  bool is_tracing;      /* a cycle is proved, and is being followed to see which loop it is */
  uint64_t began, ends; /* the steps at the copy, and at the end of the round or of the tracing */
  int64_t allowance;    /* bytes that may still be compared in this round */
  pw_text registers, memory; /* the copy */
  PW_VECTOR(pw_term) terms;  /* those in the copy */
  pw_text scratch;
  pw_c_stack_samples samples[2]; /* since the last round but one, and since the last */
};

pw_c_cycle_detector *pw_c_cycles_new(void) { return pw_memory_new(1, sizeof(pw_c_cycle_detector)); }

bool pw_c_cycles_are_idle(const pw_c_machine *machine) {
  return !machine->cycle_trap.is_set && !machine->cycles->is_tracing;
}

/* ---- The state as bytes. Which numbers the next objects will get is left out. ---- */

typedef struct copier {
  pw_c_cycle_detector *detector;
  pw_text *bytes;
} copier;

static void add_number(const copier *self, uint64_t number) {
  pw_text_append(self->bytes, &number, sizeof number);
}

static void add_term(const copier *self, pw_term term) {
  pw_text_append(self->bytes, &term, sizeof term);
  if (term && self->bytes != &self->detector->scratch) PW_PUSH(self->detector->terms, term);
}

static void add_content(const copier *self, const pw_c_object *object, pw_c_write part) {
  add_number(self, (uint64_t)part.object << 32 | part.offset);
  add_number(self, (uint64_t)part.size << 1 | object->is_out_of_scope);
  add_term(self, object->symbolic_size);
  size_t start = self->bytes->size;
  pw_text_append(self->bytes, object->bytes + part.offset, part.size);
  for (uint32_t i = 0; object->tags && i < part.size; i++) {
    uint8_t tag = object->tags[part.offset + i];
    if (!tag) continue;
    self->bytes->bytes[start + i] = (char)tag;
    add_number(self, i);
    if (tag != PW_C_UNREAD) add_term(self, pw_c_terms_of(object)[part.offset + i]);
  }
}

static void copy_memory(pw_c_machine *machine, pw_text *bytes) {
  const pw_c_memory *memory = &machine->memory;
  const copier self = {machine->cycles, bytes};
  bytes->size = 0;
  add_number(&self, machine->path->outcome.cells); /* how much input the program has taken */
  add_number(&self, machine->progress.allocations.failed);
  for (size_t i = 0; i < memory->writes.count; i++)
    add_content(&self, &memory->objects.items[memory->writes.items[i].object],
                memory->writes.items[i]);
  for (size_t i = machine->program->globals.count; i < memory->objects.count; i++) {
    const pw_c_object *object = &memory->objects.items[i];
    if (!object->dead) add_content(&self, object, (pw_c_write){(uint32_t)i, 0, object->size});
  }
  for (size_t i = 0; i < memory->updates.count; i++) {
    const pw_c_update *update = &memory->updates.items[i];
    add_number(&self, (uint64_t)update->access.object << 32 | update->access.offset);
    add_term(&self, update->access.index);
    add_term(&self, update->value);
    add_term(&self, update->length);
  }
}

static int64_t cost_of_memory(const pw_c_machine *machine) {
  return (int64_t)pw_c_memory_size(&machine->memory, machine->program);
}

static bool copy_register(void *context, pw_c_slot *slot) {
  pw_c_cycle_detector *detector = context;
  pw_text_append(&detector->registers, slot, sizeof *slot);
  if (slot->term) PW_PUSH(detector->terms, slot->term);
  if (slot->unwritten) PW_PUSH(detector->terms, slot->unwritten);
  return true;
}

static void drop_older_samples(pw_c_cycle_detector *detector) {
  pw_c_stack_samples older = detector->samples[0];
  older.frames.count = 0;
  detector->samples[0] = detector->samples[1];
  detector->samples[1] = older;
}

static void begin_round(pw_c_machine *machine) {
  pw_c_cycle_detector *detector = machine->cycles;
  uint64_t steps = pw_c_steps(machine);
  while (machine->progress.next_round <= steps) machine->progress.next_round *= 2;
  drop_older_samples(detector);
  detector->registers.size = detector->terms.count = 0;
  int64_t room = (int64_t)steps / PW_TUNED(c_cycle_steps_per_byte);
  if (cost_of_memory(machine) + (machine->frame - machine->frames) * PW_TUNED(c_cycle_visit_bytes) >
          room ||
      !pw_c_visit_registers(machine, SIZE_MAX, copy_register, detector))
    return;
  copy_memory(machine, &detector->memory);
  detector->began = steps;
  detector->ends = steps + steps / PW_TUNED(c_cycle_share);
  detector->allowance = 2 * room;
  pw_c_set_cycle_trap(machine);
}

typedef struct comparison {
  pw_c_machine *machine;
  size_t done; /* bytes of the copy */
} comparison;

/* Compares a register with the copy. One of this frame that differs now will probably differ next
 * time too, so it becomes the trap's sentinel. */
static bool is_as_copied(void *context, pw_c_slot *slot) {
  comparison *self = context;
  pw_c_machine *machine = self->machine;
  pw_c_cycle_detector *detector = machine->cycles;
  if (self->done == detector->registers.size) return false;
  pw_c_slot copy;
  memcpy(&copy, detector->registers.bytes + self->done, sizeof copy);
  self->done += sizeof copy;
  if (pw_c_slot_terms(slot) != pw_c_slot_terms(&copy)) return false;
  uintptr_t number = (uintptr_t)slot - (uintptr_t)machine->registers;
  if (slot->bits != copy.bits && number < machine->frame->function->frame_size) {
    machine->cycle_trap.sentinel = (pw_c_register)number;
    machine->cycle_trap.awaited = copy.bits;
  }
  return slot->bits == copy.bits;
}

static bool has_same_state(pw_c_machine *machine) {
  pw_c_cycle_detector *detector = machine->cycles;
  comparison registers = {machine, 0};
  bool is_same = pw_c_visit_registers(machine, SIZE_MAX, is_as_copied, &registers);
  detector->allowance -= PW_TUNED(c_cycle_visit_bytes) + (int64_t)registers.done;
  if (!is_same || registers.done != detector->registers.size) return false;
  detector->allowance -= cost_of_memory(machine);
  copy_memory(machine, &detector->scratch);
  return detector->scratch.size == detector->memory.size &&
         memcmp(detector->scratch.bytes, detector->memory.bytes, detector->memory.size) == 0;
}

void pw_c_cycles_compare(pw_c_machine *machine) {
  assert(machine->cycle_trap.is_set && !machine->cycles->is_tracing);
  pw_c_cycle_detector *detector = machine->cycles;
  uint64_t steps = pw_c_steps(machine), period = steps - detector->began;
  if (!period) return;
  bool repeats = has_same_state(machine);
  if (repeats || detector->allowance < 0) pw_c_clear_cycle_trap(machine);
  if (!repeats) return;
  detector->is_tracing = true;
  detector->ends = steps + PW_MIN(period, PW_TUNED(c_cycle_traced_steps));
  drop_older_samples(detector); /* it may reach back to before the cycle */
  pw_c_set_alarm(machine, steps);
}

void pw_c_cycles_poll(pw_c_machine *machine) {
  pw_c_cycle_detector *detector = machine->cycles;
  uint64_t steps = pw_c_steps(machine);
  if (detector->is_tracing && steps > detector->ends)
    pw_path_end(machine->path, PW_END_HANG,
                "the loop comes back to the same state, and never ends");
  if (machine->cycle_trap.is_set && steps > detector->ends) pw_c_clear_cycle_trap(machine);
  if (pw_c_cycles_are_idle(machine) && steps > machine->progress.next_round) begin_round(machine);
  for (size_t i = 0; i < PW_COUNT(detector->samples); i++)
    pw_c_sample_stack(machine, &detector->samples[i]);
  pw_c_set_alarm(machine, detector->is_tracing         ? steps
                          : machine->cycle_trap.is_set ? detector->ends
                                                       : machine->progress.next_round);
}

void pw_c_cycles_begin_path(pw_c_machine *machine) {
  machine->cycles->samples[0].frames.count = machine->cycles->samples[1].frames.count = 0;
  pw_c_set_alarm(machine, machine->progress.next_round);
}

void pw_c_cycles_end_path(pw_c_machine *machine) {
  pw_c_clear_cycle_trap(machine);
  machine->cycles->is_tracing = false;
  pw_c_release_fuel(machine);
  pw_end end = machine->path->outcome.end;
  const char *reason = machine->path->outcome.reason;
  if (reason && !strcmp(reason, PW_C_DEADLOCK)) return;
  if (end == PW_END_HANG || end == PW_END_EFFORT || end == PW_END_TIME)
    pw_c_move_to_loop(machine, &machine->cycles->samples[0]);
}

void pw_c_cycles_keep_terms(pw_c_machine *machine) {
  if (!machine->cycle_trap.is_set) return;
  for (size_t i = 0; i < machine->cycles->terms.count; i++)
    pw_terms_keep(machine->terms, machine->cycles->terms.items[i]);
}

void pw_c_cycles_free(pw_c_cycle_detector *detector) {
  pw_text_free(&detector->registers);
  pw_text_free(&detector->memory);
  pw_text_free(&detector->scratch);
  PW_RELEASE(detector->terms);
  for (size_t i = 0; i < PW_COUNT(detector->samples); i++) PW_RELEASE(detector->samples[i].frames);
  free(detector);
}
