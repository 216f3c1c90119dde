#include "lang/beam/value/fun.h"

#include <assert.h>
#include <string.h>

static pw_beam_fun *new_fun(pw_arena *heap, pw_beam_fun_kind kind, uint32_t arity,
                            uint32_t captured) {
  assert(arity + captured <= PW_BEAM_MAX_ARITY);
  pw_beam_fun *fun = pw_beam_allocate(heap, sizeof *fun + captured * sizeof(pw_beam_value));
  fun->box = (pw_beam_box){PW_BEAM_KIND_FUN, captured};
  fun->kind = kind;
  fun->arity = arity;
  return fun;
}

pw_beam_value pw_beam_fun_new_local(pw_arena *heap, const pw_beam_lambda *lambda,
                                    const pw_beam_value *captured) {
  uint32_t count = lambda->captured;
  pw_beam_fun *fun = new_fun(heap, PW_BEAM_FUN_LOCAL, lambda->function.arity - count, count);
  fun->lambda = lambda;
  if (captured) memcpy(fun->captured, captured, count * sizeof *captured);
  return pw_beam_boxed(fun);
}

pw_beam_value pw_beam_fun_new_external(pw_arena *heap, pw_beam_mfa function) {
  pw_beam_fun *fun = new_fun(heap, PW_BEAM_FUN_EXTERNAL, function.arity, 0);
  fun->external.module = function.module;
  fun->external.name = function.name;
  return pw_beam_boxed(fun);
}

pw_beam_value pw_beam_fun_new_native(pw_arena *heap, uint32_t arity, pw_beam_native_function *run,
                                     void *data, uint32_t number) {
  pw_beam_fun *fun = new_fun(heap, PW_BEAM_FUN_NATIVE, arity, 0);
  fun->native.run = run;
  fun->native.data = data;
  fun->native.number = number;
  return pw_beam_boxed(fun);
}

void pw_beam_fun_keys(pw_beam_value fun, pw_beam_value keys[PW_BEAM_FUN_KEYS]) {
  const pw_beam_fun *opened = pw_beam_as_fun(fun);
  keys[0] = pw_beam_small(opened->kind);
  keys[3] = pw_beam_small(opened->arity);
  switch (opened->kind) {
  case PW_BEAM_FUN_LOCAL:
    keys[1] = opened->lambda->function.module;
    keys[2] = pw_beam_small(opened->lambda->index);
    break;
  case PW_BEAM_FUN_NATIVE: keys[1] = keys[2] = pw_beam_small(opened->native.number); break;
  case PW_BEAM_FUN_EXTERNAL:
    keys[1] = opened->external.module;
    keys[2] = opened->external.name;
    break;
  }
}
