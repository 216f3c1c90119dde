/* The interpreter's loop, and calls into it from C. */
#include "lang/beam/machine/vm.h"

#include <string.h>

enum { MAX_NESTED_CALLS = 100 };

void pw_beam_vm_jump(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->resume = pc;
  vm->builtin = NULL;
  vm->guard = NULL;
  _longjmp(vm->activation->landing, 1);
}

static pw_beam_result failure(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason,
                              pw_beam_trace *trace) {
  return (pw_beam_result){ending, reason, trace->class, pw_beam_trace_list(vm, trace),
                          trace->place};
}

pw_beam_result pw_beam_vm_result(pw_beam_vm *vm, bool raised) {
  if (!raised) return (pw_beam_result){.ending = PW_BEAM_ENDING_RETURNED, .value = vm->x[0]};
  return failure(vm, PW_BEAM_ENDING_RAISED, vm->x[1], pw_beam_pointer_of(vm->x[2]));
}

static _Noreturn void leave_outermost(pw_beam_vm *vm, pw_beam_result result) {
  while (vm->activation->outer) vm->activation = vm->activation->outer;
  vm->activation->result = result;
  vm->stacks.frame = vm->stacks.frames;
  vm->stacks.catches.count = 0;
  pw_beam_vm_set_y(vm, vm->stacks.bottom);
  pw_beam_vm_jump(vm, NULL);
}

void pw_beam_vm_end_call(pw_beam_vm *vm, pw_beam_ending ending, pw_beam_value reason) {
  if (!vm->activation) pw_beam_stop(&vm->beam, PW_END_UNSUPPORTED, "a signal outside the call");
  pw_beam_coroutine_resume_first(vm);
  vm->builtin = NULL;
  pw_beam_trace *trace = pw_beam_trace_capture(vm, PW_BEAM_ATOM(&vm->beam, "exit"));
  leave_outermost(vm, failure(vm, ending, reason, trace));
}

void pw_beam_vm_hang(pw_beam_vm *vm, pw_beam_trace *trace) {
  pw_beam_coroutine_resume_first(vm);
  leave_outermost(vm, failure(vm, PW_BEAM_ENDING_HANG, PW_BEAM_NIL, trace));
}

pw_beam_value pw_beam_loop_stack(pw_beam *beam) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  return vm->watch.trace ? pw_beam_trace_list(vm, vm->watch.trace) : PW_BEAM_NIL;
}

/* Operand: whether it is reached by an exception. */
static const pw_beam_word *do_leave(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_activation *innermost = vm->activation;
  while (!vm->activation->process) vm->activation = vm->activation->outer;
  if (vm->activation->process != vm->running)
    pw_beam_stop(&vm->beam, PW_END_UNSUPPORTED, "two processes that wait inside built-ins");
  vm->stacks.catches.count--;
  vm->activation->result = pw_beam_vm_result(vm, pc[1].number);
  if (vm->activation != innermost) pw_beam_vm_jump(vm, NULL);
  return NULL;
}

static void interpret(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->resume = NULL;
  while (pc) pc = pc->run(vm, pc);
}

static void activate(pw_beam_vm *vm, pw_beam_value fun, size_t count) {
  size_t live;
  if (_setjmp(vm->activation->landing))
    interpret(vm, vm->resume);
  else
    interpret(vm, pw_beam_vm_open_fun(vm, fun, count, &live));
}

static void pass_arguments(pw_beam_vm *vm, const pw_beam_value *arguments, size_t count) {
  if (count) memmove(vm->x, arguments, count * sizeof *arguments);
}

pw_beam_result pw_beam_try(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count) {
  static const pw_beam_word returned[PW_BEAM_CALL_WORDS + 3] = {
      [1 + PW_BEAM_CALL_WORDS] = {.run = do_leave}};
  static const pw_beam_word raised[] = {{.origin = NULL}, {.run = do_leave}, {.number = true}};
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pw_beam_activation activation; /* not zeroed, for its jmp_buf is large */
  activation.outer = vm->activation;
  activation.process = vm->running;
  activation.depth = activation.outer ? activation.outer->depth + 1 : 0;
  if (activation.depth > MAX_NESTED_CALLS)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "more than %d nested calls from built-ins",
                 MAX_NESTED_CALLS);

  /* A native fun's arity is not at hand, so all that might be arguments are saved. */
  pw_beam_value saved[PW_BEAM_MAX_ARITY];
  if (activation.outer) memcpy(saved, vm->x, sizeof saved);
  const pw_beam_word *pc = vm->pc, *guard = vm->guard;
  const pw_beam_function *builtin = vm->builtin;
  const pw_beam_value *builtin_arguments = vm->arguments;

  vm->activation = &activation;
  vm->guard = NULL;
  vm->builtin = NULL;
  vm->fuel--;
  pw_beam_vm_push_catch(vm, &raised[1], true);
  pw_beam_vm_push_frame(vm, &returned[1]);
  pass_arguments(vm, arguments, count);
  activate(vm, fun, count);

  vm->activation = activation.outer;
  vm->pc = pc;
  vm->guard = guard;
  vm->builtin = builtin;
  vm->arguments = builtin_arguments;
  if (activation.outer) memcpy(vm->x, saved, sizeof saved);
  return activation.result;
}

pw_beam_value pw_beam_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                           size_t count) {
  pw_beam_result result = pw_beam_try(beam, fun, arguments, count);
  if (result.ending != PW_BEAM_ENDING_RETURNED)
    pw_beam_raise(beam, result.class, result.value, result.stack);
  return result.value;
}

pw_beam_value pw_beam_tail_call(pw_beam *beam, pw_beam_value fun, const pw_beam_value *arguments,
                                size_t count) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  vm->builtin = NULL;
  pass_arguments(vm, arguments, count);
  vm->resume = pw_beam_vm_open_fun(vm, fun, count, &vm->resume_live);
  return PW_BEAM_NIL;
}

pw_beam_value pw_beam_tail_apply(pw_beam *beam, pw_beam_mfa function,
                                 const pw_beam_value *arguments) {
  pw_beam_vm *vm = pw_beam_vm_of(beam);
  pass_arguments(vm, arguments, function.arity);
  vm->resume = pw_beam_vm_function(vm, function)->outside;
  vm->resume_live = function.arity;
  return PW_BEAM_NIL;
}
