/* Built-ins that guards may call, with short cuts for small integers; and float registers. */
#include "lang/beam/vm/state.h"

#include "lang/beam/value/number.h"

enum { MAX_GUARD_ARITY = 3 };

static pw_value call_missing(pw_vm *vm, const pw_function *function, const pw_value *arguments) {
  pw_value result = pw_system_call_absent(&vm->beam, PW_ABSENT_NATIVE, function->name, arguments);
  if (!result) pw_beam_error(&vm->beam, PW_ATOM(&vm->beam, "undef"));
  return result;
}

/* Label for failure or none, function, target, arguments. */
PW_SLOW const pw_word *pw_do_bif(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  const pw_function *function = pc[2].function;
  size_t arity = function->name.arity;
  pw_value arguments[MAX_GUARD_ARITY];
  for (size_t i = 0; i < arity; i++) arguments[i] = *pw_vm_at(vm, pc[4 + i]);
  /* From OTP 27 on, a match context may stand for the rest of its bitstring. */
  if (arity && pw_value_is_boxed(arguments[0], PW_KIND_INTERNAL))
    arguments[0] = pw_match_rest(beam, arguments[0]);
  vm->guard = pc[1].label;
  vm->builtin = function;
  vm->arguments = arguments;
  pw_value result = function->builtin ? function->builtin->run(beam, arguments)
                                      : call_missing(vm, function, arguments);
  vm->guard = NULL;
  vm->builtin = NULL;
  vm->arguments = NULL;
  *pw_vm_at(vm, pc[3]) = result;
  return pw_vm_after(pc, 3 + arity);
}

static inline bool multiply(int64_t a, int64_t b, int64_t *product) {
  return !__builtin_mul_overflow(a, b, product);
}

/* `applies` may look at the small integers a and b, and must set `result` if it holds. */
#define SHORT_CUT(name, applies)                                                                   \
  const pw_word *pw_do_##name(pw_vm *vm, const pw_word *pc) {                                      \
    pw_value left = *pw_vm_at(vm, pc[4]), right = *pw_vm_at(vm, pc[5]);                            \
    int64_t a = pw_value_small_number(left), b = pw_value_small_number(right), result;             \
    if (!PW_LIKELY(pw_value_is_small(left) && pw_value_is_small(right) && (applies) &&             \
                   pw_value_small_number(pw_value_small(result)) == result))                       \
      return pw_do_bif(vm, pc);                                                                    \
    *pw_vm_at(vm, pc[3]) = pw_value_small(result);                                                 \
    return pw_vm_next(vm, pc, 5);                                                                  \
  }

SHORT_CUT(add, (result = a + b, true))
SHORT_CUT(subtract, (result = a - b, true))
SHORT_CUT(multiply, multiply(a, b, &result))
SHORT_CUT(div, b != 0 && (result = a / b, true))
SHORT_CUT(rem, b != 0 && (result = a % b, true))
SHORT_CUT(band, (result = a & b, true))
SHORT_CUT(bor, (result = a | b, true))
SHORT_CUT(bxor, (result = a ^ b, true))
SHORT_CUT(bsl, (uint64_t)b < 63 && multiply(a, INT64_C(1) << b, &result))
SHORT_CUT(bsr, (uint64_t)b < 64 && (result = a >> b, true))

const pw_word *pw_do_element(pw_vm *vm, const pw_word *pc) {
  pw_value position = *pw_vm_at(vm, pc[4]), tuple = *pw_vm_at(vm, pc[5]);
  uint64_t index = (uint64_t)pw_value_small_number(position) - 1;
  if (!PW_LIKELY(pw_value_is_small(position) && pw_value_is_boxed(tuple, PW_KIND_TUPLE) &&
                 index < pw_value_tuple(tuple)->box.size))
    return pw_do_bif(vm, pc);
  *pw_vm_at(vm, pc[3]) = pw_value_tuple(tuple)->elements[index];
  return pw_vm_next(vm, pc, 5);
}

/* Sources, then the target. */
#define FLOAT_UNARY(name, operation)                                                               \
  const pw_word *pw_do_float_##name(pw_vm *vm, const pw_word *pc) {                                \
    pw_value result = operation(pw_vm_here(vm, pc), *pw_vm_at(vm, pc[1]));                         \
    *pw_vm_at(vm, pc[2]) = result;                                                                 \
    return pw_vm_after(pc, 2);                                                                     \
  }

#define FLOAT_BINARY(name)                                                                         \
  const pw_word *pw_do_float_##name(pw_vm *vm, const pw_word *pc) {                                \
    pw_value left = *pw_vm_at(vm, pc[1]), right = *pw_vm_at(vm, pc[2]);                            \
    pw_value result = pw_number_##name(pw_vm_here(vm, pc), left, right);                           \
    *pw_vm_at(vm, pc[3]) = result;                                                                 \
    return pw_vm_after(pc, 3);                                                                     \
  }

FLOAT_UNARY(convert, pw_number_to_float)
FLOAT_UNARY(negate, pw_number_negate)
FLOAT_BINARY(add)
FLOAT_BINARY(subtract)
FLOAT_BINARY(multiply)
FLOAT_BINARY(divide)
