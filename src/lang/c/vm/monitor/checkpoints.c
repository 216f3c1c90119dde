#include "lang/c/vm/monitor/checkpoints.h"

#include "base/tunables.h"
#include "explore/replay/checkpoint.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/memory/objects.h"
#include "lang/c/vm/memory/snapshot.h"
#include "lang/c/vm/monitor/cycles.h"
#include "lang/c/vm/primitives/streams.h"

#include <assert.h>

enum { MOST_CHECKPOINTS = 32 };

typedef struct checkpoint {
  pw_checkpoint engine;
  const pw_c_instruction *at;
  size_t depth, registers, known;
  uint64_t steps, counted;
  pw_c_progress progress;
  pw_text bytes; /* frames, registers, known values, memory and streams */
} checkpoint;

struct pw_c_checkpoint_stack {
  checkpoint items[MOST_CHECKPOINTS]; /* along one path; those past `count` keep their room */
  size_t count, shared;
  /* The steps that the last path took to the general instruction just before its first question,
   * and the same for this path. Every path shares that start, so it gets a checkpoint too. */
  uint64_t setup, next_setup;
};

static size_t register_bytes(const pw_c_machine *machine) {
  return (size_t)(machine->registers - machine->register_stack) * sizeof(pw_c_slot) +
         machine->frame->function->frame_size;
}

static void save(pw_c_machine *machine, checkpoint *point) {
  assert(pw_c_running(machine) && pw_c_cycles_are_idle(machine));
  *point = (checkpoint){.engine = pw_checkpoint_take(machine->path),
                        .at = machine->at,
                        .depth = (size_t)(machine->frame - machine->frames),
                        .registers = (size_t)(machine->registers - machine->register_stack),
                        .known = machine->known.pairs.count,
                        .steps = pw_c_steps(machine),
                        .counted = machine->meter.counted,
                        .progress = machine->progress,
                        .bytes = point->bytes};
  pw_text *bytes = &point->bytes;
  bytes->size = 0;
  pw_text_append(bytes, machine->frames, (point->depth + 1) * sizeof(pw_c_frame));
  pw_text_append(bytes, machine->register_stack, register_bytes(machine));
  if (point->known)
    pw_text_append(bytes, machine->known.pairs.items, point->known * sizeof(pw_term));
  pw_c_memory_save(&machine->memory, machine->program, bytes);
  pw_c_streams_save(machine, bytes);
}

/* The stacks and lists never shrink, so they still have room for what was saved. */
static void restore(pw_c_machine *machine, const checkpoint *point) {
  assert(machine->frames + point->depth < machine->frame_limit);
  assert(!machine->known.pairs.count && point->known <= machine->known.pairs.capacity);
  const char *bytes = point->bytes.bytes;
  machine->at = machine->next = point->at;
  machine->frame = machine->frames + point->depth;
  machine->registers = machine->register_stack + point->registers;
  machine->meter.horizon += point->steps;
  machine->meter.counted = point->counted;
  machine->progress = point->progress;
  pw_c_unpack(&bytes, machine->frames, (point->depth + 1) * sizeof(pw_c_frame));
  pw_c_unpack(&bytes, machine->register_stack, register_bytes(machine));
  pw_term *known = machine->known.pairs.items;
  machine->known.pairs.count = point->known;
  pw_c_unpack(&bytes, known, point->known * sizeof(pw_term));
  for (size_t i = 0; i < point->known; i += 2)
    *pw_map_at(&machine->known.values, known[i]) = known[i + 1];
  pw_c_memory_restore(&machine->memory, machine->program, &bytes);
  pw_c_streams_restore(machine, &bytes);
  pw_c_charge_overhead(machine, point->bytes.size);
  assert(bytes == point->bytes.bytes + point->bytes.size && pw_c_steps(machine) == point->steps);
  assert(pw_c_memory_is_consistent(&machine->memory, machine->program));
}

/* Each checkpoint halves the way to the last answer that this path shares with the one before, so
 * that backtracking along a long path replays little and stores little. */
static void plan_next(pw_c_machine *machine) {
  size_t position = *machine->checkpoints.position, shared = machine->checkpoints.stack->shared;
  size_t due =
      position + PW_MAX(PW_TUNED(c_checkpoint_spacing), (shared - PW_MIN(shared, position)) / 2);
  machine->checkpoints.due = due <= shared ? due : SIZE_MAX;
}

bool pw_c_resume(pw_c_machine *machine) {
  static const size_t nowhere = 0;
  machine->checkpoints.position = &nowhere;
  machine->checkpoints.due = SIZE_MAX;
  if (!pw_checkpoint_position(machine->path)) return false;
  if (!machine->checkpoints.stack)
    machine->checkpoints.stack = pw_memory_new(1, sizeof *machine->checkpoints.stack);
  struct pw_c_checkpoint_stack *all = machine->checkpoints.stack;
  machine->checkpoints.position = pw_checkpoint_position(machine->path);
  all->shared = pw_checkpoint_shared(machine->path);
  all->setup = all->next_setup;
  while (all->count && !pw_checkpoint_resume(machine->path, &all->items[all->count - 1].engine))
    all->count--;
  if (!all->count) {
    machine->checkpoints.due = 0;
    return false;
  }
  restore(machine, &all->items[all->count - 1]);
  plan_next(machine);
  return true;
}

static bool is_worth_copying(const pw_c_machine *machine) {
  const struct pw_c_checkpoint_stack *all = machine->checkpoints.stack;
  if (all->count >= PW_TUNED(c_checkpoints) || machine->memory.updates.count ||
      !pw_c_cycles_are_idle(machine))
    return false;
  uint64_t work =
      pw_c_steps(machine) + PW_TUNED(c_checkpoint_question_steps) * *machine->checkpoints.position;
  if (all->count) {
    const checkpoint *last = &all->items[all->count - 1];
    assert(last->steps <= pw_c_steps(machine));
    work -= last->steps + PW_TUNED(c_checkpoint_question_steps) * last->engine.position;
  }
  if (work < PW_TUNED(c_checkpoint_copy_steps)) return false;
  size_t size = register_bytes(machine) + pw_c_memory_size(&machine->memory, machine->program);
  return size <= PW_TUNED(c_checkpoint_bytes) &&
         work >= PW_TUNED(c_checkpoint_copy_steps) + size / PW_TUNED(c_checkpoint_bytes_per_step);
}

void pw_c_consider_checkpoint(pw_c_machine *machine) {
  struct pw_c_checkpoint_stack *all = machine->checkpoints.stack;
  size_t position = *machine->checkpoints.position;
  if (!position) {
    all->next_setup = pw_c_steps(machine);
    if (all->next_setup != all->setup || !is_worth_copying(machine)) return;
  } else if (!machine->checkpoints.due) {
    plan_next(machine);
    return;
  }
  if (position <= all->shared && is_worth_copying(machine))
    save(machine, &all->items[all->count++]);
  plan_next(machine);
}

void pw_c_free_checkpoints(pw_c_machine *machine) {
  for (size_t i = 0; machine->checkpoints.stack && i < MOST_CHECKPOINTS; i++)
    pw_text_free(&machine->checkpoints.stack->items[i].bytes);
  free(machine->checkpoints.stack);
}
