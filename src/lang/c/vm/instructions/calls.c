/* The general handler for calls: through pointers, to primitives, or past the end of the stacks. */
#include "lang/c/vm/instructions/handlers.h"

#include "lang/c/abi/limits.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/instructions/frames.h"
#include "lang/c/vm/instructions/masks.h"
#include "lang/c/vm/instructions/threads.h"
#include "lang/c/vm/primitives/dispatch.h"

enum { MAX_PRIMITIVE_REGISTERS = 8 };

static bool make_room(pw_c_machine *machine, const pw_c_function *callee) {
  size_t depth = (size_t)(machine->frame - machine->frames);
  size_t used = (size_t)(machine->registers - machine->register_stack) * sizeof(pw_c_slot);
  size_t bytes = (size_t)machine->frame->function->frame_size + callee->frame_size;
  if (depth < PW_C_MAX_DEPTH && used + bytes <= PW_C_MAX_STACK) {
    pw_c_grow_stacks(machine, bytes);
    return true;
  }
  pw_path_end(machine->path, PW_END_STACK_OVERFLOW, "call to %s with %zu calls in progress",
              callee->name, depth);
  return false;
}

static const pw_c_function *find_callee(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_program *program = machine->program;
  if (at->third) return &program->functions.items[at->third];
  uint64_t pointer;
  if (!pw_c_concretize_number(machine, pw_c_slot_at(machine, at->left), &pointer)) return NULL;
  uint64_t object = pointer >> 32;
  if (!(uint32_t)pointer && object < program->globals.count &&
      program->globals.items[object].kind == PW_C_CODE)
    return &program->functions.items[program->globals.items[object].function];
  if (pw_c_nearest_object(pointer))
    pw_path_end(machine->path, PW_END_OUT_OF_BOUNDS, "call through a pointer to no function");
  else
    pw_path_end(machine->path, PW_END_NULL_DEREFERENCE, "call through a null pointer");
  return NULL;
}

static void call_primitive(pw_c_machine *machine, const pw_c_instruction *at,
                           pw_c_builtin builtin) {
  pw_c_slot arguments[MAX_PRIMITIVE_REGISTERS], result[2] = {0};
  pw_c_pass(machine, at, machine->registers, arguments, MAX_PRIMITIVE_REGISTERS);
  pw_term mask = machine->progress.has_unwritten
                     ? pw_c_check_arguments(machine, builtin, arguments,
                                            PW_MIN(at->count, MAX_PRIMITIVE_REGISTERS))
                     : PW_NO_TERM;
  if (!pw_c_running(machine)) return;
  pw_c_run_primitive(machine, builtin, arguments, result);
  if (mask) result->unwritten = mask;
  if (machine->next != at + 1) return; /* it was longjmp */
  for (int64_t i = 0; i < at->immediate; i++)
    pw_c_slot_at(machine, at->result)[i] = i < 2 ? result[i] : (pw_c_slot){0};
}

static bool enter(pw_c_machine *machine, const pw_c_instruction *call,
                  const pw_c_function *callee) {
  if (!pw_c_frame_fits(machine, machine->registers, callee) && !make_room(machine, callee))
    return false;
  machine->registers = pw_c_enter(machine, call, machine->registers, callee);
  machine->next = machine->code + callee->entry;
  machine->meter.fuel -= callee->entry_cost;
  return true;
}

/* Only the libc's scheduler calls this, and none of its arguments depends on an input. */
static void switch_thread(pw_c_machine *machine, const pw_c_instruction *at) {
  enum { FROM, TO, START, ARGUMENTS };
  const pw_c_program *program = machine->program;
  pw_c_slot arguments[ARGUMENTS];
  pw_c_pass(machine, at, machine->registers, arguments, ARGUMENTS);
  const pw_c_instruction *top = pw_c_suspend_thread(machine, (int32_t)arguments[FROM].bits);
  uint64_t start = (uint64_t)arguments[START].bits >> 32;
  if (!start)
    pw_c_resume_thread(machine, top, (int32_t)arguments[TO].bits);
  else if (enter(machine, top, &program->functions.items[program->globals.items[start].function]))
    pw_c_begin_thread(machine);
}

void pw_c_do_call(pw_c_machine *machine, const pw_c_instruction *at) {
  const pw_c_function *callee = find_callee(machine, at);
  if (!callee) return;
  if (callee->builtin.primitive == PW_C_PRIMITIVE_SWITCH_THREAD) {
    switch_thread(machine, at);
  } else if (callee->builtin.primitive) {
    call_primitive(machine, at, callee->builtin);
  } else if (!callee->defined) {
    pw_path_end(machine->path, PW_END_UNSUPPORTED, "call to %s", callee->name);
  } else {
    enter(machine, at, callee);
  }
}
