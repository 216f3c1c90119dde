#include "lang/c/vm/primitives/math.h"

#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"

#include <math.h>

/* The arguments of one call, and what it gives. */
typedef struct math_call {
  long double reals[3];
  int integer;
  long double real_result, real_output;
  int64_t integer_result;
} math_call;

typedef enum shape { RR, RRR, RRRR, RRI, IR, LR, RRPI, RRPR } shape;

// clang-format off
#define CALL_RR(f, type)   call->real_result = f((type)x)
#define CALL_RRR(f, type)  call->real_result = f((type)x, (type)call->reals[1])
#define CALL_RRRR(f, type) call->real_result = f((type)x, (type)call->reals[1], (type)call->reals[2])
#define CALL_RRI(f, type)  call->real_result = f((type)x, call->integer)
#define CALL_IR(f, type)   call->integer_result = f((type)x)
#define CALL_LR(f, type)   call->integer_result = f((type)x)
#define CALL_RRPI(f, type) call->real_result = f((type)x, &call->integer)
#define CALL_RRPR(f, type) { type whole; call->real_result = f((type)x, &whole); call->real_output = whole; }

#define X(name, shape)                                                                             \
  static void call_##name(math_call *call, pw_c_precision precision) {                             \
    long double x = call->reals[0];                                                                \
    if (precision == PW_C_FLOAT) { CALL_##shape(name##f, float); }                                 \
    else if (precision == PW_C_DOUBLE) { CALL_##shape(name, double); }                             \
    else { CALL_##shape(name##l, long double); }                                                   \
  }
PW_C_MATH(X)
#undef X
// clang-format on

static const struct {
  void (*call)(math_call *call, pw_c_precision precision);
  shape shape;
} functions[] = {
#define X(name, shape) {call_##name, shape},
    PW_C_MATH(X)
#undef X
};

static pw_term extreme(pw_terms *terms, pw_term a, pw_term b, bool greatest) {
  pw_term better = pw_term_binary(terms, PW_OP_FLOAT_LESS, greatest ? a : b, greatest ? b : a);
  pw_term missing = pw_term_unary(terms, PW_OP_FLOAT_IS_NAN, a);
  return pw_term_if(terms, pw_term_binary(terms, PW_OP_OR, better, missing), b, a);
}

static pw_term copy_sign(const pw_c_machine *machine, pw_sort sort, const pw_c_slot *arguments) {
  pw_terms *terms = machine->terms;
  pw_c_slot zero[2] = {0};
  pw_term negative =
      pw_c_relate(machine, PW_C_SIGNED | PW_C_LESS, (pw_sort)pw_c_width(sort), arguments + 1, zero);
  pw_term size = pw_term_unary(terms, PW_OP_FLOAT_ABS, pw_c_term_of(machine, arguments, sort));
  return pw_term_if(terms, negative, pw_term_unary(terms, PW_OP_FLOAT_NEGATE, size), size);
}

/* PW_NO_TERM if the function has none. */
static pw_term build(const pw_c_machine *machine, pw_c_math function, pw_sort sort,
                     const pw_c_slot *arguments) {
  pw_terms *terms = machine->terms;
  pw_term x = pw_c_term_of(machine, arguments, sort);
  switch (function) {
  case PW_C_MATH_fabs: return pw_term_unary(terms, PW_OP_FLOAT_ABS, x);
  case PW_C_MATH_sqrt: return pw_term_unary(terms, PW_OP_FLOAT_SQRT, x);
  case PW_C_MATH_floor: return pw_term_unary(terms, PW_OP_FLOAT_FLOOR, x);
  case PW_C_MATH_ceil: return pw_term_unary(terms, PW_OP_FLOAT_CEILING, x);
  case PW_C_MATH_trunc: return pw_term_unary(terms, PW_OP_FLOAT_TRUNCATE, x);
  case PW_C_MATH_round: return pw_term_unary(terms, PW_OP_FLOAT_ROUND, x);
  case PW_C_MATH_copysign: return copy_sign(machine, sort, arguments);
  case PW_C_MATH_fmin:
  case PW_C_MATH_fmax:
    return extreme(terms, x, pw_c_term_of(machine, arguments + 1, sort),
                   function == PW_C_MATH_fmax);
  default: return PW_NO_TERM;
  }
}

/* Concretizes the arguments. Returns the register after the reals, or NULL if the path has ended.
 */
static const pw_c_slot *concretize_arguments(pw_c_machine *machine, shape shape, pw_sort sort,
                                             const pw_c_slot *arguments, math_call *call) {
  pw_c_scalar value;
  for (int i = 0; i < (shape == RRRR ? 3 : shape == RRR ? 2 : 1); i++) {
    if (!pw_c_concretize(machine, arguments, sort, &value)) return NULL;
    call->reals[i] = pw_c_to_real(sort, value);
    arguments += pw_c_is_wide(sort) ? 2 : 1;
  }
  if (shape != RRI) return arguments;
  if (!pw_c_concretize(machine, arguments, 32, &value)) return NULL;
  call->integer = (int)value;
  return arguments;
}

static void write_output(pw_c_machine *machine, const pw_c_slot *pointer, pw_sort sort,
                         pw_c_scalar value) {
  pw_c_access access;
  if (pw_c_resolve_pointer(machine, pointer, pw_c_size(sort), "write", &access))
    pw_c_write_bytes(machine, &access, &value, pw_c_size(sort));
}

void pw_c_run_math(pw_c_machine *machine, pw_c_builtin builtin, const pw_c_slot *arguments,
                   pw_c_slot *result) {
  static const pw_sort sorts[] = {[PW_C_DOUBLE] = PW_SORT_DOUBLE,
                                  [PW_C_FLOAT] = PW_SORT_FLOAT,
                                  [PW_C_LONG_DOUBLE] = PW_C_SORT_EXTENDED};
  pw_sort sort = sorts[builtin.precision];
  bool symbolic = (arguments[0].term || arguments[1].term) && sort != PW_C_SORT_EXTENDED;
  pw_term term = symbolic ? build(machine, builtin.math, sort, arguments) : PW_NO_TERM;
  if (term) {
    pw_c_set_term(machine, result, sort, term);
    return;
  }
  shape shape = functions[builtin.math].shape;
  math_call call = {0};
  const pw_c_slot *last = concretize_arguments(machine, shape, sort, arguments, &call);
  if (!last) return;
  functions[builtin.math].call(&call, builtin.precision);
  if (shape == IR || shape == LR)
    result->bits = call.integer_result;
  else
    pw_c_set(result, sort, pw_c_from_real(sort, call.real_result));
  if (shape == RRPI) write_output(machine, last, 32, call.integer);
  if (shape == RRPR) write_output(machine, last, sort, pw_c_from_real(sort, call.real_output));
}
