#include "lang/c/vm/vm.h"

#include "base/tunables.h"
#include "lang/c/vm/core/known.h"
#include "lang/c/vm/core/live_registers.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/questions.h"
#include "lang/c/vm/core/traps.h"
#include "lang/c/vm/instructions/conditions.h"
#include "lang/c/vm/instructions/frames.h"
#include "lang/c/vm/interpret.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/tables.h"
#include "lang/c/vm/monitor/checkpoints.h"
#include "lang/c/vm/monitor/cycles.h"
#include "lang/c/vm/monitor/leaks.h"

#include <assert.h>
#include <string.h>

pw_c_machine *pw_c_machine_new(const pw_c_program *program, const pw_c_lengths *lengths,
                               const pw_c_stream_plan *streams, pw_terms *terms) {
  pw_c_machine *machine = pw_memory_new(1, sizeof *machine);
  machine->program = program;
  machine->terms = terms;
  machine->lengths.plan = *lengths;
  machine->meter.fuel = PW_C_POLL_STEPS;
  machine->survived = pw_memory_new(program->code.count, sizeof *machine->survived);
  machine->tables = pw_c_table_cache_new();
  machine->conditions = pw_c_condition_cache_new();
  machine->cycles = pw_c_cycles_new();
  pw_c_streams_open(machine, streams);
  pw_c_memory_open(&machine->memory, program);
  pw_c_grow_stacks(machine, program->functions.items[0].frame_size);
  return machine;
}

void pw_c_machine_free(pw_c_machine *machine) {
  if (!machine) return;
  pw_c_memory_close(&machine->memory, machine->program);
  free(machine->register_stack);
  free(machine->frames);
  free(machine->survived);
  pw_map_free(&machine->known.values);
  pw_map_free(&machine->noted);
  PW_RELEASE(machine->known.pairs);
  free(machine->own_code);
  free(machine->tables);
  free(machine->conditions);
  pw_c_free_liveness(machine);
  pw_c_streams_close(machine);
  pw_c_cycles_free(machine->cycles);
  pw_c_free_checkpoints(machine);
  free(machine);
}

/* Inputs are heap blocks, which the program may free or resize. Returns the object, or 0. */
static uint32_t make_input(pw_c_machine *machine, size_t number) {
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

static bool pass_inputs(pw_c_machine *machine) {
  if (!pw_c_lengths_choose(&machine->lengths, machine->path, pw_c_site(machine, PW_C_AT_DECISION)))
    return false;
  size_t count = pw_c_streams_count_declared(machine);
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

static void begin_path(pw_c_machine *machine, pw_path *path, bool profiled) {
  assert(!machine->path && !machine->meter.withheld && pw_c_cycles_are_idle(machine));
  const pw_c_program *program = machine->program;
  machine->path = path;
  machine->path_number++;
  machine->code = profiled ? program->plain_code : program->code.items;
  if (path->wants.records_coverage || path->wants.finds_hangs)
    machine->code = pw_c_own_code(machine);
  machine->at = machine->next = machine->code;
  machine->registers = machine->register_stack;
  machine->frame = machine->frames;
  *machine->frame = (pw_c_frame){.function = program->functions.items};
  /* The fuel carries over, so that short paths are polled too. */
  machine->meter.fuel = PW_MAX(machine->meter.fuel, -1);
  machine->meter.horizon = (uint64_t)machine->meter.fuel;
  machine->meter.counted = 0;
  machine->hashing.hashed_bytes = 0;
  machine->progress =
      (pw_c_progress){.next_round = PW_TUNED(c_cycle_first_round), .fork_factor = 1};
  machine->last_unwritten.place = 0;
  machine->detail.kind = PW_C_NO_DETAIL;
  machine->detail.number = 0;
  pw_c_known_clear(machine);
  machine->meter.profile = profiled ? pw_memory_new(program->places.count, sizeof(uint64_t)) : NULL;
}

static void report_profile(pw_c_machine *machine, pw_profile *profile) {
  const pw_c_program *program = machine->program;
  for (size_t place = 1; place < program->places.count; place++)
    if (machine->meter.profile[place])
      PW_PUSH(*profile, (pw_line_cost){.place = program->places.items[place],
                                       .cost = machine->meter.profile[place]});
  free(machine->meter.profile);
}

void pw_c_machine_run(pw_c_machine *machine, pw_path *path, pw_profile *profile) {
  begin_path(machine, path, profile != NULL);
  if (pw_c_resume(machine) || pass_inputs(machine)) {
    if (path->wants.finds_hangs) pw_c_cycles_begin_path(machine);
    pw_c_interpret(machine);
    if (path->wants.finds_hangs) pw_c_cycles_end_path(machine);
  }
  assert(pw_path_ended(path));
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

void pw_c_machine_keep_terms(pw_c_machine *machine) {
  const pw_c_fault_detail *detail = &machine->detail;
  pw_terms_keep(machine->terms, detail->operands[0].term);
  pw_terms_keep(machine->terms, detail->operands[1].term);
  pw_terms_keep(machine->terms, detail->object.symbolic_size);
  if (!machine->path) return;
  for (size_t i = 0; i < machine->known.pairs.count; i++)
    pw_terms_keep(machine->terms, machine->known.pairs.items[i]);
  const pw_c_slot *end = pw_c_slot_in(machine->registers, machine->frame->function->frame_size);
  for (const pw_c_slot *slot = machine->register_stack; slot < end; slot++) {
    if (slot->term) pw_terms_keep(machine->terms, slot->term);
    if (slot->unwritten) pw_terms_keep(machine->terms, slot->unwritten);
  }
  pw_terms_keep(machine->terms, machine->result_mask);
  for (uint32_t i = 0; i < machine->progress.answers.count; i++)
    pw_terms_keep(machine->terms, machine->progress.answers.truths[i]);
  for (size_t i = 0; i < PW_COUNT(machine->roots); i++)
    pw_terms_keep(machine->terms, machine->roots[i]);
  pw_c_keep_stored_terms(machine);
  pw_c_cycles_keep_terms(machine);
}

/* Jumps are passed over, so a line that has nothing else cannot be told to have run. */
void pw_c_machine_cover(pw_c_machine *machine, pw_line_hits *lines) {
  const pw_c_program *program = machine->program;
  const pw_c_instruction *code = pw_c_own_code(machine);
  for (size_t i = 0; i < program->code.count; i++) {
    uint32_t place = program->origins.items[i].place;
    pw_c_family family = program->code.items[i].family;
    if (place && family != PW_C_JUMP && family != PW_C_SCOPE)
      PW_PUSH(*lines, (pw_line_hit){program->places.items[place], code[i].family != PW_C_UNCOVERED,
                                    (uint32_t)i});
  }
}
