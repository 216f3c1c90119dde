#include "lang/c/vm/monitor/stack_samples.h"

static uint32_t instruction_in(const pw_c_machine *machine, const pw_c_frame *frame) {
  return (uint32_t)((frame == machine->frame ? machine->at : frame[1].call) - machine->code);
}

void pw_c_sample_stack(const pw_c_machine *machine, pw_c_stack_samples *samples) {
  const pw_c_frame *frame = machine->frames;
  size_t count = samples->frames.count;
  if (!count)
    for (; frame <= machine->frame; frame++)
      PW_PUSH(samples->frames,
              (pw_c_sampled_frame){frame->function, instruction_in(machine, frame)});
  const pw_c_sampled_frame *shared = samples->frames.items, *last = &PW_LAST(samples->frames);
  for (frame = machine->frames; shared < last && frame < machine->frame &&
                                shared->instruction == instruction_in(machine, frame) &&
                                shared[1].function == frame[1].function;
       frame++)
    shared++;
  samples->frames.count = (size_t)(shared - samples->frames.items) + 1;
  if (samples->frames.count != count) samples->low = samples->high = shared->instruction;
  samples->low = PW_MIN(samples->low, instruction_in(machine, frame));
  samples->high = PW_MAX(samples->high, instruction_in(machine, frame));
}

/* Where the instruction leads back to; or UINT32_MAX. Blocks are in reverse postorder, so in plain
 * code only the end of a loop leads back, and to its head. */
static uint32_t head_of(const pw_c_program *program, uint32_t instruction) {
  const pw_c_instruction *at = &program->plain_code[instruction];
  for (unsigned i = 0; i < pw_c_edge_count(at); i++)
    if (at->edges[i].target <= 0) return instruction - (uint32_t)-at->edges[i].target / sizeof *at;
  return UINT32_MAX;
}

static uint32_t line_of(const pw_c_program *program, uint32_t instruction) {
  uint32_t line = program->places.items[program->origins.items[instruction].place].line;
  return line ? line : UINT32_MAX;
}

/* Of the innermost loop around the instructions, its head or the end that has the earliest line,
 * which is that of the `for` or `while`. UINT32_MAX if there is none. */
static uint32_t find_loop(const pw_c_program *program, const pw_c_function *function, uint32_t low,
                          uint32_t high) {
  uint32_t end = function->entry + function->size, head = UINT32_MAX;
  for (uint32_t i = high; i < end; i++) {
    uint32_t other = head_of(program, i);
    if (other <= low && (head == UINT32_MAX || other > head)) head = other;
  }
  uint32_t first = head;
  for (uint32_t i = head; i < end; i++)
    if (head_of(program, i) == head && line_of(program, i) < line_of(program, first)) first = i;
  return first;
}

void pw_c_move_to_loop(pw_c_machine *machine, pw_c_stack_samples *samples) {
  pw_c_sample_stack(machine, samples);
  uint32_t low = samples->low, high = samples->high;
  for (pw_c_frame *frame = machine->frames + samples->frames.count - 1;
       frame > machine->frames + machine->progress.beneath.frames; frame--) {
    uint32_t loop = find_loop(machine->program, frame->function, low, high);
    if (loop != UINT32_MAX && machine->program->origins.items[loop].place) {
      machine->frame = frame;
      machine->at = machine->code + loop;
      return;
    }
    low = high = (uint32_t)(frame->call - machine->code);
  }
}
