#include "lang/c/vm/core/machine.h"

enum {
  /* A trap slows its loop a little, so it is set only for this fraction of the steps so far. */
  WATCHED_SHARE = 4,
  /* A round may copy a byte, and compare two, for each so many steps. */
  STEPS_PER_BYTE = 4,
  BYTES_PER_VISIT = 32,
  /* A proved cycle is followed edge by edge for this long, to see which loop it is. */
  MOST_TRACED = 1 << 16
};

void pw_c_release_fuel(pw_machine *machine) {
  machine->fuel += machine->watch.withheld;
  machine->horizon += (uint64_t)machine->watch.withheld;
  machine->watch.withheld = 0;
}

/* Has the next poll come no later than the first edge that passes these steps. */
static void set_alarm(pw_machine *machine, uint64_t steps) {
  pw_c_release_fuel(machine);
  int64_t excess = machine->fuel - (int64_t)(steps - pw_c_steps(machine));
  machine->watch.withheld = PW_MAX(excess, 0);
  machine->fuel -= machine->watch.withheld;
  machine->horizon -= (uint64_t)machine->watch.withheld;
}

static void remove_trap(pw_machine *machine) {
  pw_c_watch *watch = &machine->watch;
  if (watch->phase == PW_C_WATCHING) machine->own_code[watch->trap].op = watch->op;
  watch->phase = PW_C_WAITING;
  watch->terms.count = 0;
}

void pw_c_abandon_round(pw_machine *machine) {
  if (machine->watch.phase == PW_C_WATCHING) remove_trap(machine);
}

/* ---- The state as bytes. Which numbers the next objects will get is left out. ---- */

typedef struct copier {
  pw_c_watch *watch;
  pw_text *bytes;
} copier;

static void add_number(const copier *self, uint64_t number) {
  pw_text_append(self->bytes, &number, sizeof number);
}

static void add_term(const copier *self, pw_term term) {
  pw_text_append(self->bytes, &term, sizeof term);
  if (term && self->bytes != &self->watch->scratch) PW_PUSH(self->watch->terms, term);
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

static void copy_memory(pw_machine *machine, pw_text *bytes) {
  const pw_c_memory *memory = &machine->memory;
  const copier self = {&machine->watch, bytes};
  bytes->size = 0;
  add_number(&self, machine->path->outcome.cells); /* how much input the program has taken */
  add_number(&self, machine->allocations.failed);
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

static int64_t cost_of_memory(const pw_machine *machine) {
  return (int64_t)pw_c_memory_size(&machine->memory, machine->program);
}

static bool copy_register(void *context, pw_c_slot *slot) {
  pw_c_watch *watch = context;
  pw_text_append(&watch->registers, slot, sizeof *slot);
  if (slot->term) PW_PUSH(watch->terms, slot->term);
  if (slot->unwritten) PW_PUSH(watch->terms, slot->unwritten);
  return true;
}

static void drop_older_span(pw_c_watch *watch) {
  pw_c_stack_samples older = watch->samples[0];
  older.frames.count = 0;
  watch->samples[0] = watch->samples[1];
  watch->samples[1] = older;
}

static void begin_round(pw_machine *machine) {
  pw_c_watch *watch = &machine->watch;
  uint64_t steps = pw_c_steps(machine);
  while (watch->round <= steps) watch->round *= 2;
  drop_older_span(watch);
  watch->registers.size = 0;
  int64_t room = (int64_t)steps / STEPS_PER_BYTE;
  if (cost_of_memory(machine) + (machine->frame - machine->frames) * BYTES_PER_VISIT > room ||
      !pw_c_visit_registers(machine, SIZE_MAX, copy_register, watch))
    return;
  copy_memory(machine, &watch->memory);
  watch->phase = PW_C_WATCHING;
  watch->began = steps;
  watch->ends = steps + steps / WATCHED_SHARE;
  watch->allowance = 2 * room;
  watch->sentinel = 0;
  watch->awaited = 0;
  watch->trap = (size_t)(machine->at - machine->code);
  if (machine->at->family == PW_C_UNCOVERED) pw_c_do_uncovered(machine, machine->at);
  watch->op = machine->at->op;
  machine->own_code[watch->trap].op = PW_C_OP_CYCLE_TRAP;
}

typedef struct comparison {
  pw_machine *machine;
  size_t done; /* bytes of the copy */
} comparison;

/* The register of this frame that differs now will probably differ next time too. */
static bool is_as_copied(void *context, pw_c_slot *slot) {
  comparison *self = context;
  pw_machine *machine = self->machine;
  pw_c_watch *watch = &machine->watch;
  if (self->done == watch->registers.size) return false;
  pw_c_slot copy;
  memcpy(&copy, watch->registers.bytes + self->done, sizeof copy);
  self->done += sizeof copy;
  if (pw_c_slot_terms(slot) != pw_c_slot_terms(&copy)) return false;
  uintptr_t number = (uintptr_t)slot - (uintptr_t)machine->registers;
  if (slot->bits != copy.bits && number < machine->frame->function->frame_size) {
    watch->sentinel = (pw_c_register)number;
    watch->awaited = copy.bits;
  }
  return slot->bits == copy.bits;
}

static bool has_same_state(pw_machine *machine) {
  pw_c_watch *watch = &machine->watch;
  comparison registers = {machine, 0};
  bool is_same = pw_c_visit_registers(machine, SIZE_MAX, is_as_copied, &registers);
  watch->allowance -= BYTES_PER_VISIT + (int64_t)registers.done;
  if (!is_same || registers.done != watch->registers.size) return false;
  watch->allowance -= cost_of_memory(machine);
  copy_memory(machine, &watch->scratch);
  return watch->scratch.size == watch->memory.size &&
         memcmp(watch->scratch.bytes, watch->memory.bytes, watch->memory.size) == 0;
}

void pw_c_compare_state(pw_machine *machine) {
  pw_c_watch *watch = &machine->watch;
  uint64_t steps = pw_c_steps(machine), period = steps - watch->began;
  if (!period) return;
  bool repeats = has_same_state(machine);
  if (repeats || watch->allowance < 0) remove_trap(machine);
  if (!repeats) return;
  watch->phase = PW_C_TRACING;
  watch->ends = steps + PW_MIN(period, MOST_TRACED);
  drop_older_span(watch); /* it may reach back to before the cycle */
  set_alarm(machine, steps);
}

void pw_c_look_for_cycle(pw_machine *machine) {
  pw_c_watch *watch = &machine->watch;
  uint64_t steps = pw_c_steps(machine);
  if (watch->phase == PW_C_TRACING && steps > watch->ends)
    pw_path_end(machine->path, PW_END_HANG,
                "the loop comes back to the same state, and never ends");
  if (watch->phase == PW_C_WATCHING && steps > watch->ends) remove_trap(machine);
  if (watch->phase == PW_C_WAITING && steps > watch->round) begin_round(machine);
  for (size_t i = 0; i < PW_COUNT(watch->samples); i++)
    pw_c_sample_stack(machine, &watch->samples[i]);
  set_alarm(machine, watch->phase == PW_C_TRACING    ? steps
                     : watch->phase == PW_C_WATCHING ? watch->ends
                                                     : watch->round);
}

void pw_c_begin_watch(pw_machine *machine) {
  machine->watch.samples[0].frames.count = machine->watch.samples[1].frames.count = 0;
  set_alarm(machine, machine->watch.round);
}

void pw_c_end_watch(pw_machine *machine) {
  remove_trap(machine);
  pw_c_release_fuel(machine);
  pw_end end = machine->path->outcome.end;
  if (end == PW_END_HANG || end == PW_END_EFFORT || end == PW_END_TIME)
    pw_c_move_to_loop(machine, &machine->watch.samples[0]);
}

void pw_c_keep_watched_terms(pw_machine *machine) {
  for (size_t i = 0; i < machine->watch.terms.count; i++)
    pw_terms_keep(machine->terms, machine->watch.terms.items[i]);
}

void pw_c_free_watch(pw_c_watch *watch) {
  pw_text_free(&watch->registers);
  pw_text_free(&watch->memory);
  pw_text_free(&watch->scratch);
  PW_RELEASE(watch->terms);
  for (size_t i = 0; i < PW_COUNT(watch->samples); i++) PW_RELEASE(watch->samples[i].frames);
}
