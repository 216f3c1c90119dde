#include "lang/beam/value/fun.h"

#include <string.h>

static pw_fun *new_fun(pw_arena *heap, pw_fun_kind kind, uint32_t arity, uint32_t captured) {
  pw_fun *fun = pw_value_allocate(heap, sizeof *fun + captured * sizeof(pw_value));
  fun->box = (pw_box){PW_KIND_FUN, captured};
  fun->kind = kind;
  fun->arity = arity;
  return fun;
}

pw_value pw_fun_new_local(pw_arena *heap, const pw_lambda *lambda, const pw_value *captured) {
  uint32_t count = lambda->captured;
  pw_fun *fun = new_fun(heap, PW_FUN_LOCAL, lambda->function.arity - count, count);
  fun->lambda = lambda;
  if (captured) memcpy(fun->captured, captured, count * sizeof *captured);
  return pw_value_boxed(fun);
}

pw_value pw_fun_new_external(pw_arena *heap, pw_mfa function) {
  pw_fun *fun = new_fun(heap, PW_FUN_EXTERNAL, function.arity, 0);
  fun->external.module = function.module;
  fun->external.name = function.name;
  return pw_value_boxed(fun);
}

pw_value pw_fun_new_native(pw_arena *heap, uint32_t arity, pw_native_function *run, void *data,
                           uint32_t number) {
  pw_fun *fun = new_fun(heap, PW_FUN_NATIVE, arity, 0);
  fun->native.run = run;
  fun->native.data = data;
  fun->native.number = number;
  return pw_value_boxed(fun);
}

void pw_fun_keys(pw_value fun, pw_value keys[PW_FUN_KEYS]) {
  const pw_fun *opened = pw_value_fun(fun);
  keys[0] = pw_value_small(opened->kind);
  keys[3] = pw_value_small(opened->arity);
  switch (opened->kind) {
  case PW_FUN_LOCAL:
    keys[1] = opened->lambda->function.module;
    keys[2] = pw_value_small(opened->lambda->index);
    break;
  case PW_FUN_NATIVE: keys[1] = keys[2] = pw_value_small(opened->native.number); break;
  case PW_FUN_EXTERNAL:
    keys[1] = opened->external.module;
    keys[2] = opened->external.name;
    break;
  }
}
