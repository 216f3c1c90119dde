/* A machine's life, and the start and end of each path. */
#include "lang/c/vm/instructions/frames.h"
#include "lang/c/vm/monitor/checkpoints.h"
#include "lang/c/vm/primitives/heap.h"

#include <string.h>

pw_machine *pw_c_machine_new(const pw_c_program *program, const pw_c_lengths *lengths,
                             pw_terms *terms) {
  pw_machine *machine = pw_memory_new(1, sizeof *machine);
  machine->program = program;
  machine->terms = terms;
  machine->lengths.plan = *lengths;
  machine->fuel = PW_C_POLL_STEPS;
  machine->survived = pw_memory_new(program->code.count, sizeof *machine->survived);
  pw_c_memory_open(&machine->memory, program);
  pw_c_grow_stacks(machine, program->functions.items[0].frame_size);
  return machine;
}

void pw_c_machine_free(pw_machine *machine) {
  if (!machine) return;
  pw_c_memory_close(&machine->memory, machine->program);
  free(machine->register_stack);
  free(machine->frames);
  free(machine->survived);
  pw_map_free(&machine->facts);
  pw_map_free(&machine->noted);
  PW_RELEASE(machine->fixed_terms);
  pw_c_stop_hunting(machine);
  pw_c_free_watch(&machine->watch);
  pw_c_free_checkpoints(machine);
  free(machine);
}

/* Inputs are heap blocks, which the program may free or resize. Returns the object, or 0. */
static uint32_t make_input(pw_machine *machine, size_t number) {
  const pw_input *input = &machine->path->inputs->items[number];
  size_t count = pw_c_lengths_count(&machine->lengths, machine->path, number);
  size_t unit = pw_c_size(input->sort), size = count * unit;
  uint32_t made = pw_c_new_object(machine, PW_C_HEAP, size + input->terminated);
  if (!made || !size) return made;
  pw_c_object *object = &machine->memory.objects.items[made];
  if (input->values) {
    for (size_t i = 0; i < count; i++) memcpy(object->bytes + i * unit, &input->values[i], unit);
    return made;
  }
  if (pw_sort_is_float(input->sort)) pw_c_note_assumption(machine, "a declared float is never NaN");
  if (!pw_c_add_tags(machine, made)) return 0;
  memset(object->tags, PW_C_UNREAD, size);
  object->input = (uint8_t)number;
  return made;
}

static bool pass_inputs(pw_machine *machine) {
  if (!pw_c_lengths_choose(&machine->lengths, machine->path, pw_c_site(machine, PW_C_AT_DECISION)))
    return false;
  size_t count = machine->path->inputs->count;
  uint32_t list = pw_c_new_object(machine, PW_C_LOCAL, count * sizeof(int64_t));
  for (size_t i = 0; i < count; i++) {
    int64_t pointer = pw_c_start_of(machine, make_input(machine, i));
    if (!pointer) return false;
    memcpy(machine->memory.objects.items[list].bytes + i * sizeof pointer, &pointer,
           sizeof pointer);
  }
  pw_c_put(&machine->registers[1], pw_c_pointer_to(list), PW_NO_TERM);
  pw_c_put(&machine->registers[2], (int64_t)pw_c_lengths_size(&machine->lengths, machine->path),
           PW_NO_TERM);
  return true;
}

static void begin_path(pw_machine *machine, pw_path *path, bool profiled) {
  const pw_c_program *program = machine->program;
  machine->path = path;
  machine->path_number++;
  machine->code = profiled ? program->plain_code : program->code.items;
  if (path->wants.records_coverage) machine->code = pw_c_own_code(machine);
  machine->at = machine->next = machine->code;
  machine->registers = machine->register_stack;
  machine->frame = machine->frames;
  *machine->frame = (pw_c_frame){.function = program->functions.items};
  /* The fuel carries over, so that short paths are polled too. */
  machine->fuel = PW_MAX(machine->fuel, -1);
  machine->horizon = (uint64_t)machine->fuel;
  machine->counted = 0;
  machine->hashed_bytes = 0;
  machine->fork_factor = 1;
  machine->answers.asked = machine->answers.count = 0;
  machine->branches = 0;
  machine->allocations = (pw_c_allocations){0};
  machine->watch.round = PW_C_FIRST_ROUND;
  machine->has_unwritten = false;
  machine->last_unwritten.place = 0;
  machine->detail.kind = PW_C_NO_DETAIL;
  machine->detail.number = 0;
  pw_c_known_clear(machine);
  machine->profile = profiled ? pw_memory_new(program->places.count, sizeof(uint64_t)) : NULL;
}

static void report_profile(pw_machine *machine, pw_profile *profile) {
  const pw_c_program *program = machine->program;
  for (size_t place = 1; place < program->places.count; place++)
    if (machine->profile[place])
      PW_PUSH(*profile, (pw_line_cost){program->places.items[place], machine->profile[place]});
  free(machine->profile);
}

void pw_c_machine_run(pw_machine *machine, pw_path *path, pw_profile *profile) {
  begin_path(machine, path, profile != NULL);
  if (pw_c_resume(machine) || pass_inputs(machine)) {
    if (path->wants.finds_hangs) pw_c_begin_watch(machine);
    pw_c_interpret(machine);
    if (path->wants.finds_hangs) pw_c_end_watch(machine);
  }
  pw_c_report_cost(machine);
  if (path->outcome.end == PW_END_RETURNED && machine->program->checks & PW_OPTIONAL_LEAK)
    pw_c_find_leak(machine);
  if (path->outcome.end != PW_END_RETURNED) {
    bool has_leaked = path->outcome.end == PW_END_LEAK;
    path->outcome.place =
        machine->program->places
            .items[has_leaked ? machine->detail.object.born : pw_c_user_place(machine)];
  }
  if (profile) report_profile(machine, profile);
  pw_c_memory_reset(&machine->memory, machine->program);
  machine->path = NULL;
}

void pw_c_machine_keep_terms(pw_machine *machine) {
  const pw_c_fault_detail *detail = &machine->detail;
  pw_terms_keep(machine->terms, detail->operands[0].term);
  pw_terms_keep(machine->terms, detail->operands[1].term);
  pw_terms_keep(machine->terms, detail->object.symbolic_size);
  if (!machine->path) return;
  for (size_t i = 0; i < machine->fixed_terms.count; i++)
    pw_terms_keep(machine->terms, machine->fixed_terms.items[i]);
  const pw_c_slot *end = pw_c_slot_in(machine->registers, machine->frame->function->frame_size);
  for (const pw_c_slot *slot = machine->register_stack; slot < end; slot++) {
    if (slot->term) pw_terms_keep(machine->terms, slot->term);
    if (slot->unwritten) pw_terms_keep(machine->terms, slot->unwritten);
  }
  pw_terms_keep(machine->terms, machine->result_mask);
  for (uint32_t i = 0; i < machine->answers.count; i++)
    pw_terms_keep(machine->terms, machine->answers.truths[i]);
  for (size_t i = 0; i < PW_COUNT(machine->roots); i++)
    pw_terms_keep(machine->terms, machine->roots[i]);
  pw_c_keep_stored_terms(machine);
  pw_c_keep_watched_terms(machine);
}
