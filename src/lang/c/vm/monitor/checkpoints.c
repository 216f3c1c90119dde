#include "lang/c/vm/monitor/checkpoints.h"

#include "explore/replay/checkpoint.h"
#include "lang/c/vm/primitives/streams.h"

#include <string.h>

enum {
  MOST_CHECKPOINTS = 32,
  MOST_BYTES = 1 << 20, /* of the program's memory and registers, in one */
  FEWEST_QUESTIONS = 2, /* between two */
  /* What things take, in steps. */
  QUESTION_STEPS = 16,
  COPY_STEPS = 64,
  BYTES_PER_STEP = 64
};

typedef struct checkpoint {
  pw_checkpoint engine;
  const pw_c_instruction *at;
  size_t depth, registers, facts;
  uint64_t steps, counted, round;
  pw_c_allocations allocations;
  pw_c_answers answers;
  uint32_t fork_factor, branches;
  bool has_tried_single_input, has_single_input, has_unwritten;
  pw_text bytes; /* frames, registers, facts, memory and streams */
} checkpoint;

struct pw_c_checkpoints {
  checkpoint items[MOST_CHECKPOINTS]; /* along one path; those past `count` keep their room */
  size_t count, shared;
  /* The steps at the last general instruction before a path's first question, and the next's. */
  uint64_t setup, next_setup;
};

static size_t register_bytes(const pw_machine *machine) {
  return (size_t)(machine->registers - machine->register_stack) * sizeof(pw_c_slot) +
         machine->frame->function->frame_size;
}

static void save(pw_machine *machine, checkpoint *point) {
  *point = (checkpoint){.engine = pw_checkpoint_take(machine->path),
                        .at = machine->at,
                        .depth = (size_t)(machine->frame - machine->frames),
                        .registers = (size_t)(machine->registers - machine->register_stack),
                        .facts = machine->fixed_terms.count,
                        .steps = pw_c_steps(machine),
                        .counted = machine->counted,
                        .round = machine->watch.round,
                        .allocations = machine->allocations,
                        .answers = machine->answers,
                        .fork_factor = machine->fork_factor,
                        .branches = machine->branches,
                        .has_tried_single_input = machine->has_tried_single_input,
                        .has_single_input = machine->has_single_input,
                        .has_unwritten = machine->has_unwritten,
                        .bytes = point->bytes};
  pw_text *bytes = &point->bytes;
  bytes->size = 0;
  pw_text_append(bytes, machine->frames, (point->depth + 1) * sizeof(pw_c_frame));
  pw_text_append(bytes, machine->register_stack, register_bytes(machine));
  if (point->facts)
    pw_text_append(bytes, machine->fixed_terms.items, point->facts * sizeof(pw_term));
  pw_c_memory_save(&machine->memory, machine->program, bytes);
  pw_c_streams_save(machine, bytes);
}

/* The stacks and lists never shrink, so they still have room for what was saved. */
static void restore(pw_machine *machine, const checkpoint *point) {
  const char *bytes = point->bytes.bytes;
  machine->at = machine->next = point->at;
  machine->frame = machine->frames + point->depth;
  machine->registers = machine->register_stack + point->registers;
  machine->horizon += point->steps;
  machine->counted = point->counted;
  machine->watch.round = point->round;
  machine->allocations = point->allocations;
  machine->answers = point->answers;
  machine->fork_factor = point->fork_factor;
  machine->branches = point->branches;
  machine->has_tried_single_input = point->has_tried_single_input;
  machine->has_single_input = point->has_single_input;
  machine->has_unwritten = point->has_unwritten;
  pw_c_unpack(&bytes, machine->frames, (point->depth + 1) * sizeof(pw_c_frame));
  pw_c_unpack(&bytes, machine->register_stack, register_bytes(machine));
  pw_term *facts = machine->fixed_terms.items;
  machine->fixed_terms.count = point->facts;
  pw_c_unpack(&bytes, facts, point->facts * sizeof(pw_term));
  for (size_t i = 0; i < point->facts; i += 2) *pw_map_at(&machine->facts, facts[i]) = facts[i + 1];
  pw_c_memory_restore(&machine->memory, machine->program, &bytes);
  pw_c_streams_restore(machine, &bytes);
  pw_c_charge_overhead(machine, point->bytes.size);
}

/* Each halves the way to the last shared answer, so that going back along a long path replays
 * little, and stores little. */
static void plan_next(pw_machine *machine) {
  size_t position = *machine->position, shared = machine->checkpoints->shared;
  size_t due = position + PW_MAX(FEWEST_QUESTIONS, (shared - PW_MIN(shared, position)) / 2);
  machine->checkpoint_due = due <= shared ? due : SIZE_MAX;
}

bool pw_c_resume(pw_machine *machine) {
  static const size_t nowhere = 0;
  machine->position = &nowhere;
  machine->checkpoint_due = SIZE_MAX;
  if (!pw_checkpoint_position(machine->path)) return false;
  if (!machine->checkpoints) machine->checkpoints = pw_memory_new(1, sizeof *machine->checkpoints);
  struct pw_c_checkpoints *all = machine->checkpoints;
  machine->position = pw_checkpoint_position(machine->path);
  all->shared = pw_checkpoint_shared(machine->path);
  all->setup = all->next_setup;
  while (all->count && !pw_checkpoint_resume(machine->path, &all->items[all->count - 1].engine))
    all->count--;
  if (!all->count) {
    machine->checkpoint_due = 0;
    return false;
  }
  restore(machine, &all->items[all->count - 1]);
  plan_next(machine);
  return true;
}

static bool is_worth_copying(const pw_machine *machine) {
  const struct pw_c_checkpoints *all = machine->checkpoints;
  if (all->count == MOST_CHECKPOINTS || machine->memory.updates.count ||
      machine->watch.phase != PW_C_WAITING)
    return false;
  uint64_t work = pw_c_steps(machine) + QUESTION_STEPS * *machine->position;
  if (all->count) {
    const checkpoint *last = &all->items[all->count - 1];
    work -= last->steps + QUESTION_STEPS * last->engine.position;
  }
  if (work < COPY_STEPS) return false;
  size_t size = register_bytes(machine) + pw_c_memory_size(&machine->memory, machine->program);
  return size <= MOST_BYTES && work >= COPY_STEPS + size / BYTES_PER_STEP;
}

void pw_c_consider_checkpoint(pw_machine *machine) {
  struct pw_c_checkpoints *all = machine->checkpoints;
  size_t position = *machine->position;
  if (!position) {
    all->next_setup = pw_c_steps(machine);
    if (all->next_setup != all->setup || !is_worth_copying(machine)) return;
  } else if (!machine->checkpoint_due) {
    plan_next(machine);
    return;
  }
  if (position <= all->shared && is_worth_copying(machine))
    save(machine, &all->items[all->count++]);
  plan_next(machine);
}

void pw_c_free_checkpoints(pw_machine *machine) {
  for (size_t i = 0; machine->checkpoints && i < MOST_CHECKPOINTS; i++)
    pw_text_free(&machine->checkpoints->items[i].bytes);
  free(machine->checkpoints);
}
