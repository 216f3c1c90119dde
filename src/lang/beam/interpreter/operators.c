/* Built-ins that guards may call, with fast paths for small integers; and float registers. */
#include "lang/beam/foreign/foreign.h"
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/machine/exception.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/match.h"
#include "lang/beam/scheduler/collect.h"

enum { MAX_GUARD_ARITY = 3 };

static pw_beam_value call_missing(pw_beam_vm *vm, const pw_beam_function *function,
                                  const pw_beam_value *arguments) {
  pw_beam_value result =
      pw_beam_call_foreign(&vm->beam, PW_BEAM_FOREIGN_NATIVE, function->name, arguments);
  if (!result) pw_beam_error(&vm->beam, PW_BEAM_ATOM(&vm->beam, "undef"));
  return result;
}

/* Label for failure or none, function, target, arguments. */
PW_BEAM_SLOW const pw_beam_word *pw_beam_do_bif(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  const pw_beam_function *function = pc[2].function;
  size_t arity = function->name.arity;
  pw_beam_value arguments[MAX_GUARD_ARITY];
  for (size_t i = 0; i < arity; i++) arguments[i] = *pw_beam_vm_at(vm, pc[4 + i]);
  /* From OTP 27 on, a match context may stand for the rest of its bitstring. */
  if (arity && pw_beam_is_boxed(arguments[0], PW_BEAM_KIND_INTERNAL))
    arguments[0] = pw_beam_match_rest(beam, arguments[0]);
  vm->guard = pc[1].label;
  vm->builtin = function;
  vm->arguments = arguments;
  pw_beam_value result = function->builtin ? function->builtin->run(beam, arguments)
                                           : call_missing(vm, function, arguments);
  vm->guard = NULL;
  vm->builtin = NULL;
  vm->arguments = NULL;
  *pw_beam_vm_at(vm, pc[3]) = result;
  pw_beam_safe_point(vm);
  return pw_beam_vm_after(pc, 3 + arity);
}

static inline bool multiply(int64_t a, int64_t b, int64_t *product) {
  return !__builtin_mul_overflow(a, b, product);
}

/* `applies` may look at the small integers a and b, and must set `result` if it holds. */
#define FAST_PATH(name, applies)                                                                   \
  const pw_beam_word *pw_beam_do_##name(pw_beam_vm *vm, const pw_beam_word *pc) {                  \
    pw_beam_value left = *pw_beam_vm_at(vm, pc[4]), right = *pw_beam_vm_at(vm, pc[5]);             \
    int64_t a = pw_beam_small_number(left), b = pw_beam_small_number(right), result;               \
    if (!PW_BEAM_LIKELY(pw_beam_is_small(left) && pw_beam_is_small(right) && (applies) &&          \
                        pw_beam_small_number(pw_beam_small(result)) == result))                    \
      return pw_beam_do_bif(vm, pc);                                                               \
    *pw_beam_vm_at(vm, pc[3]) = pw_beam_small(result);                                             \
    return pw_beam_vm_next(vm, pc, 5);                                                             \
  }

FAST_PATH(add, (result = a + b, true))
FAST_PATH(subtract, (result = a - b, true))
FAST_PATH(multiply, multiply(a, b, &result))
FAST_PATH(div, b != 0 && (result = a / b, true))
FAST_PATH(rem, b != 0 && (result = a % b, true))
FAST_PATH(band, (result = a & b, true))
FAST_PATH(bor, (result = a | b, true))
FAST_PATH(bxor, (result = a ^ b, true))
FAST_PATH(bsl, (uint64_t)b < 63 && multiply(a, INT64_C(1) << b, &result))
FAST_PATH(bsr, (uint64_t)b < 64 && (result = a >> b, true))

const pw_beam_word *pw_beam_do_element(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value position = *pw_beam_vm_at(vm, pc[4]), tuple = *pw_beam_vm_at(vm, pc[5]);
  uint64_t index = (uint64_t)pw_beam_small_number(position) - 1;
  if (!PW_BEAM_LIKELY(pw_beam_is_small(position) && pw_beam_is_boxed(tuple, PW_BEAM_KIND_TUPLE) &&
                      index < pw_beam_as_tuple(tuple)->box.size))
    return pw_beam_do_bif(vm, pc);
  *pw_beam_vm_at(vm, pc[3]) = pw_beam_as_tuple(tuple)->elements[index];
  return pw_beam_vm_next(vm, pc, 5);
}

/* Sources, then the target. */
#define FLOAT_UNARY(name, operation)                                                               \
  const pw_beam_word *pw_beam_do_float_##name(pw_beam_vm *vm, const pw_beam_word *pc) {            \
    pw_beam_value result = operation(pw_beam_vm_here(vm, pc), *pw_beam_vm_at(vm, pc[1]));          \
    *pw_beam_vm_at(vm, pc[2]) = result;                                                            \
    return pw_beam_vm_after(pc, 2);                                                                \
  }

#define FLOAT_BINARY(name)                                                                         \
  const pw_beam_word *pw_beam_do_float_##name(pw_beam_vm *vm, const pw_beam_word *pc) {            \
    pw_beam_value left = *pw_beam_vm_at(vm, pc[1]), right = *pw_beam_vm_at(vm, pc[2]);             \
    pw_beam_value result = pw_beam_number_##name(pw_beam_vm_here(vm, pc), left, right);            \
    *pw_beam_vm_at(vm, pc[3]) = result;                                                            \
    return pw_beam_vm_after(pc, 3);                                                                \
  }

FLOAT_UNARY(convert, pw_beam_number_to_float)
FLOAT_UNARY(negate, pw_beam_number_negate)
FLOAT_BINARY(add)
FLOAT_BINARY(subtract)
FLOAT_BINARY(multiply)
FLOAT_BINARY(divide)
