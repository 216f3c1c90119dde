#include "lang/beam/ops/call.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/coroutine.h"
#include "lang/beam/machine/heap.h"
#include "lang/beam/machine/limits.h"

#include <assert.h>
#include <setjmp.h>
#include <string.h>

enum { MAX_NESTED_CALLS = 100 };

static const pw_beam_fun *expect_fun(pw_beam_vm *vm, pw_beam_value fun, size_t count) {
  pw_beam *beam = &vm->beam;
  if (!pw_beam_is(beam, fun, PW_BEAM_KINDS(FUN)))
    pw_beam_error(beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badfun"), fun));
  fun = pw_beam_peek(fun);
  if (pw_beam_is_lazy(fun) ? pw_beam_lazy_is_fun(beam, fun, (uint32_t)count)
                           : pw_beam_as_fun(fun)->arity == count)
    return pw_beam_as_fun(pw_beam_force(beam, fun));
  pw_beam_value call =
      PW_BEAM_TUPLE(beam->heap, fun, pw_beam_new_list(beam->heap, vm->x, count, PW_BEAM_NIL));
  pw_beam_error(beam, PW_BEAM_TUPLE(beam->heap, PW_BEAM_ATOM(beam, "badarity"), call));
}

const pw_beam_word *pw_beam_vm_open_any_fun(pw_beam_vm *vm, pw_beam_value fun, size_t count,
                                            size_t *live) {
  const pw_beam_fun *opened = pw_beam_is_boxed(fun, PW_BEAM_KIND_FUN) ? pw_beam_as_fun(fun) : NULL;
  if (!opened || opened->arity != count) opened = expect_fun(vm, fun, count);
  if (opened->kind == PW_BEAM_FUN_LOCAL) return pw_beam_vm_open_closure(vm, opened, live);
  if (opened->kind == PW_BEAM_FUN_EXTERNAL) {
    *live = count;
    return pw_beam_function_outside(pw_beam_vm_function(
        vm, (pw_beam_mfa){opened->external.module, opened->external.name, opened->arity}));
  }
  vm->x[PW_BEAM_REGISTERS - 1] = pw_beam_boxed(opened);
  *live = PW_BEAM_REGISTERS;
  return &vm->native_entry[1];
}

/* Operand: whether it is reached by an exception. */
static const pw_beam_word *do_leave(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_activation *innermost = vm->activation;
  while (!vm->activation->coroutine) vm->activation = vm->activation->outer;
  if (vm->activation->coroutine != vm->running)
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
  if (_setjmp(vm->activation->resume_point))
    interpret(vm, vm->resume);
  else
    interpret(vm, pw_beam_vm_open_fun(vm, fun, count, &live));
}

static void pass_arguments(pw_beam_vm *vm, const pw_beam_value *arguments, size_t count) {
  assert(count <= PW_BEAM_MAX_ARITY);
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
  activation.coroutine = vm->running;
  activation.depth = activation.outer ? activation.outer->depth + 1 : 0;
  if (activation.depth > MAX_NESTED_CALLS)
    pw_beam_stop(beam, PW_END_UNSUPPORTED, "more than %d nested calls from built-ins",
                 MAX_NESTED_CALLS);

  /* A built-in's arguments are in the X registers, and it needs them after this call. A native
   * fun's arity is not known here, so all that might be arguments are saved. */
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

  assert(vm->activation == &activation && vm->running == activation.coroutine);
  vm->activation = activation.outer;
  vm->pc = pc;
  vm->guard = guard;
  vm->builtin = builtin;
  vm->arguments = builtin_arguments;
  if (activation.outer)
    memcpy(vm->x, saved, sizeof saved);
  else
    pw_beam_heap_settle(vm);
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
