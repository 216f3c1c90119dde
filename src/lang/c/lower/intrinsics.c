#include "lang/c/lower/intrinsics.h"

#include "lang/c/lower/emit/arithmetic.h"
#include "lang/c/lower/emit/calls.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"
#include "lang/c/lower/sse/sse.h"
#include "lang/c/lower/variadic.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* One call of an intrinsic, with its row of the table. */
typedef struct use {
  pw_c_lowering *lowering;
  LLVMValueRef call;
  const char *name;
  int detail;
} use;

static pw_c_operand argument(use at, unsigned index) {
  return pw_c_operand_at(at.lowering, at.call, index);
}

static LLVMTypeRef first_type(use at) { return LLVMTypeOf(LLVMGetOperand(at.call, 0)); }

static pw_sort scalar_sort(use at) {
  if (pw_c_is_composite(first_type(at))) pw_c_refuse(at.lowering, "llvm.%s of a vector", at.name);
  return pw_c_sort_of(at.lowering, first_type(at));
}

static void give(use at, pw_c_operand value) {
  pw_c_emit_moves(at.lowering, pw_c_result_of(at.lowering, at.call), value,
                  pw_c_span_of(at.lowering, LLVMTypeOf(at.call)));
}

static void ignore(use at) { (void)at; }
static void identity(use at) { give(at, argument(at, 0)); }
static void constant(use at) { give(at, pw_c_number(at.detail)); }
static void builtin(use at) { pw_c_emit_primitive(at.lowering, at.call, at.name, 3); }
static void trap(use at) { pw_c_emit_end(at.lowering, PW_END_ABORT, "trap"); }
static void save_stack(use at) { give(at, pw_c_held_in(pw_c_emit_mark(at.lowering))); }
static void start_list(use at) { pw_c_lower_va_start(at.lowering, at.call); }
static void copy_list(use at) { pw_c_lower_va_copy(at.lowering, at.call); }

static void restore_stack(use at) {
  pw_c_emit_release(at.lowering, pw_c_register_at(at.lowering, at.call, 0));
}

static void scope(use at) {
  pw_c_register local = pw_c_register_at(at.lowering, at.call, LLVMGetNumArgOperands(at.call) - 1);
  pw_c_emit(at.lowering,
            (pw_c_instruction){.family = PW_C_SCOPE, .left = local, .detail = (uint8_t)at.detail});
}

/* Unknown, as in code that is not optimized: 0 if the least size is asked for, and otherwise -1. */
static void object_size(use at) { give(at, pw_c_number(argument(at, 1).offset ? 0 : -1)); }

static void mask_pointer(use at) {
  give(at,
       pw_c_emit_binary(at.lowering, PW_OP_AND, scalar_sort(at), argument(at, 0), argument(at, 1)));
}

static void math(use at) {
  pw_c_emit_math(at.lowering, at.call, at.name, LLVMGetNumArgOperands(at.call));
}

static void real_extreme(use at) {
  pw_c_emit_math(at.lowering, at.call, at.detail ? "fmax" : "fmin", 2);
}

/* Rounds twice, as x86-64 does unless it is told that it has FMA. */
static void multiply_add(use at) {
  pw_c_shape shape;
  pw_c_shape_of(at.lowering, first_type(at), &shape);
  pw_c_operand left = argument(at, 0), right = argument(at, 1), addend = argument(at, 2);
  for (uint32_t i = 0; i < shape.count; i++) {
    pw_c_leaf lane = shape.leaves[i];
    pw_c_operand product = pw_c_emit_binary(at.lowering, PW_OP_FLOAT_MULTIPLY, lane.sort,
                                            pw_c_part(left, lane.at), pw_c_part(right, lane.at));
    pw_c_instruction add = {.family = PW_C_BINARY, .sort = lane.sort, .detail = PW_OP_FLOAT_ADD};
    add.result = pw_c_result_of(at.lowering, at.call) + lane.at;
    pw_c_emit_pair(at.lowering, add, product, pw_c_part(addend, lane.at));
  }
}

/* Of one lane of each operand. A scalar is a vector of one lane. */
typedef pw_c_operand combiner(use at, pw_c_operand left, pw_c_operand right);

static LLVMTypeRef lane_type(use at) {
  return pw_c_is_composite(first_type(at)) ? LLVMGetElementType(first_type(at)) : first_type(at);
}

static pw_sort lane_sort(use at) { return pw_c_sort_of(at.lowering, first_type(at)); }

static pw_c_operand apply(use at, pw_op op, pw_c_operand left, pw_c_operand right) {
  return pw_c_emit_binary(at.lowering, op, lane_sort(at), left, right);
}

static pw_c_operand holds(use at, unsigned relations, pw_c_operand left, pw_c_operand right) {
  return pw_c_emit_compare(at.lowering, relations, lane_sort(at), left, right);
}

static pw_c_operand pick(use at, pw_c_operand condition, pw_c_operand then,
                         pw_c_operand otherwise) {
  pw_c_register result = pw_c_temporary(at.lowering, pw_c_span_of(at.lowering, lane_type(at)));
  pw_c_emit_select(at.lowering, result, lane_type(at), condition, then, otherwise);
  return pw_c_held_in(result);
}

static pw_c_operand operate(use at, pw_c_operand left, pw_c_operand right) {
  return apply(at, (pw_op)at.detail, left, right);
}

static pw_c_operand extreme_of(use at, pw_c_operand left, pw_c_operand right) {
  return pick(at, holds(at, (unsigned)at.detail, left, right), left, right);
}

static pw_c_operand absolute_of(use at, pw_c_operand value, pw_c_operand unused) {
  (void)unused;
  pw_c_operand negated = apply(at, PW_OP_MULTIPLY, value, pw_c_number(-1));
  return pick(at, holds(at, PW_C_SIGNED | PW_C_GREATER, value, negated), value, negated);
}

static pw_c_operand saturated(use at, pw_c_operand left, pw_c_operand right) {
  pw_sort sort = lane_sort(at);
  if (pw_c_is_wide(sort)) pw_c_refuse(at.lowering, "llvm.%s of more than 64 bits", at.name);
  pw_c_operand result = operate(at, left, right);
  if (at.name[0] == 'u')
    return at.detail == PW_OP_ADD
               ? pick(at, holds(at, PW_C_LESS, result, left), pw_c_number(-1), result)
               : pick(at, holds(at, PW_C_LESS, left, right), pw_c_number(0), result);
  pw_c_operand sign = apply(at, PW_OP_SHIFT_RIGHT_SIGNED, left, pw_c_number(sort - 1));
  pw_c_operand most = pw_c_number((int64_t)(pw_c_unsigned(sort, -1) >> 1));
  return pick(at, apply(at, (pw_op)(PW_OP_ADD_FITS + (at.detail - PW_OP_ADD)), left, right), result,
              apply(at, PW_OP_XOR, sign, most));
}

static void map_lanes(use at, combiner *combine) {
  pw_c_operand left = argument(at, 0), right = argument(at, 1);
  pw_c_register result = pw_c_result_of(at.lowering, at.call);
  uint32_t span = pw_c_span_of(at.lowering, lane_type(at));
  for (uint32_t i = 0; i < pw_c_span_of(at.lowering, first_type(at)); i += span)
    pw_c_emit_moves(at.lowering, result + i, combine(at, pw_c_part(left, i), pw_c_part(right, i)),
                    span);
}

static void fold_lanes(use at, combiner *combine) {
  pw_c_operand vector = argument(at, 0), total = vector;
  uint32_t span = pw_c_span_of(at.lowering, lane_type(at));
  for (uint32_t i = span; i < pw_c_span_of(at.lowering, first_type(at)); i += span)
    total = combine(at, total, pw_c_part(vector, i));
  give(at, total);
}

/* The operands are the first, the second and the third, as far as the operation has them. */
static void emit_bits(use at, pw_c_bits operation, pw_c_register result) {
  pw_c_instruction bits = {.family = PW_C_BITS, .sort = lane_sort(at), .detail = operation};
  bits.left = bits.right = bits.third = pw_c_register_at(at.lowering, at.call, 0);
  if (operation >= PW_C_FUNNEL_LEFT) bits.right = pw_c_register_at(at.lowering, at.call, 1);
  if (LLVMGetNumArgOperands(at.call) == 3) bits.third = pw_c_register_at(at.lowering, at.call, 2);
  uint32_t span = pw_c_span_of(at.lowering, lane_type(at));
  for (uint32_t i = 0; i < pw_c_span_of(at.lowering, first_type(at)); i += span) {
    bits.result = result + i;
    pw_c_emit(at.lowering, bits);
    bits.left += span;
    bits.right += span;
    bits.third += span;
  }
}

static void bits(use at) {
  emit_bits(at, (pw_c_bits)at.detail, pw_c_result_of(at.lowering, at.call));
}

static void extreme(use at) { map_lanes(at, extreme_of); }
static void absolute(use at) { map_lanes(at, absolute_of); }
static void saturate(use at) { map_lanes(at, saturated); }
static void reduce(use at) { fold_lanes(at, operate); }
static void reduce_to_extreme(use at) { fold_lanes(at, extreme_of); }

static pw_c_operand overflows(use at, pw_op op, pw_c_operand result) {
  pw_c_lowering *lowering = at.lowering;
  pw_sort sort = scalar_sort(at);
  pw_c_operand left = argument(at, 0), right = argument(at, 1);
  if (at.name[0] == 's') {
    pw_op test = (pw_op)(PW_OP_ADD_FITS + (op - PW_OP_ADD));
    pw_c_operand fits = pw_c_emit_binary(lowering, test, sort, left, right);
    return pw_c_emit_binary(lowering, PW_OP_XOR, 1, fits, pw_c_number(-1));
  }
  if (op == PW_OP_ADD) return pw_c_emit_compare(lowering, PW_C_LESS, sort, result, left);
  if (op == PW_OP_SUBTRACT) return pw_c_emit_compare(lowering, PW_C_LESS, sort, left, right);
  pw_c_register spills = pw_c_temporary(lowering, pw_c_span_of(lowering, first_type(at)));
  emit_bits(at, PW_C_PRODUCT_OVERFLOWS, spills);
  return pw_c_held_in(spills);
}

static void with_overflow(use at) {
  pw_op op = (pw_op)at.detail;
  pw_c_register result = pw_c_result_of(at.lowering, at.call);
  uint32_t span = pw_c_span_of(at.lowering, first_type(at));
  pw_c_operand value =
      pw_c_emit_binary(at.lowering, op, scalar_sort(at), argument(at, 0), argument(at, 1));
  pw_c_emit_moves(at.lowering, result, value, span);
  pw_c_emit_move(at.lowering, result + span, overflows(at, op, value));
}

static pw_c_operand compare_real(use at, unsigned relations, long double bound) {
  pw_sort sort = scalar_sort(at);
  pw_c_register right = pw_c_scalar_register(at.lowering, sort, pw_c_from_real(sort, bound));
  return pw_c_emit_compare(at.lowering, relations, sort, argument(at, 0), pw_c_held_in(right));
}

/* The mask has two bits for NaNs, and then one for each class from -infinity up to +infinity. */
static void in_class(use at) {
  pw_sort sort = scalar_sort(at);
  long double least = sort == PW_SORT_FLOAT ? FLT_MIN : sort == PW_SORT_DOUBLE ? DBL_MIN : LDBL_MIN;
  const struct {
    long double low, high;
    unsigned mask, from_low, to_high;
  } classes[] = {{-INFINITY, -INFINITY, 0x4, PW_C_EQUAL, PW_C_EQUAL},
                 {-INFINITY, -least, 0x8, 0, PW_C_EQUAL},
                 {-least, 0, 0x10, 0, 0},
                 {0, 0, 0x60, PW_C_EQUAL, PW_C_EQUAL},
                 {0, least, 0x80, 0, 0},
                 {least, INFINITY, 0x100, PW_C_EQUAL, 0},
                 {INFINITY, INFINITY, 0x200, PW_C_EQUAL, PW_C_EQUAL}};
  int64_t mask = argument(at, 1).offset;
  if ((mask ^ mask >> 1) & 0x21) pw_c_refuse(at.lowering, "a test for one kind of zero or NaN");
  pw_c_operand found = mask & 1 ? compare_real(at, PW_C_UNORDERED, 0) : pw_c_number(0);
  for (size_t i = 0; i < PW_COUNT(classes); i++) {
    if (!(mask & classes[i].mask)) continue;
    pw_c_operand above = compare_real(at, PW_C_GREATER | classes[i].from_low, classes[i].low);
    pw_c_operand below = compare_real(at, PW_C_LESS | classes[i].to_high, classes[i].high);
    pw_c_operand within = pw_c_emit_binary(at.lowering, PW_OP_AND, 1, above, below);
    found = pw_c_emit_binary(at.lowering, PW_OP_OR, 1, found, within);
  }
  give(at, found);
}

// clang-format off
static const struct {
  const char *name;
  void (*lower)(use at);
  int detail;
} intrinsics[] = {
    {"lifetime.start", scope, true}, {"lifetime.end", scope, false},
    {"dbg", ignore, 0}, {"assume", ignore, 0}, {"prefetch", ignore, 0},
    {"va_end", ignore, 0}, {"donothing", ignore, 0}, {"var.annotation", ignore, 0},
    {"experimental.noalias", ignore, 0},
    {"expect", identity, 0}, {"annotation", identity, 0}, {"ptr.annotation", identity, 0},
    {"threadlocal.address", identity, 0}, {"launder.invariant.group", identity, 0},
    {"invariant.start", constant, 0}, {"invariant.end", ignore, 0},
    {"is.constant", constant, 0}, {"flt.rounds", constant, 1}, {"get.rounding", constant, 1},
    {"objectsize", object_size, 0}, {"ptrmask", mask_pointer, 0},
    {"memcpy", builtin, 0}, {"memmove", builtin, 0}, {"memset", builtin, 0},
    {"trap", trap, 0}, {"debugtrap", trap, 0}, {"ubsantrap", trap, 0},
    {"stacksave", save_stack, 0}, {"stackrestore", restore_stack, 0},
    {"va_start", start_list, 0}, {"va_copy", copy_list, 0},
    {"bswap", bits, PW_C_SWAP_BYTES}, {"bitreverse", bits, PW_C_REVERSE_BITS},
    {"ctpop", bits, PW_C_COUNT_ONES}, {"ctlz", bits, PW_C_LEADING_ZEROS},
    {"cttz", bits, PW_C_TRAILING_ZEROS},
    {"fshl", bits, PW_C_FUNNEL_LEFT}, {"fshr", bits, PW_C_FUNNEL_RIGHT},
    {"smax", extreme, PW_C_SIGNED | PW_C_GREATER}, {"smin", extreme, PW_C_SIGNED | PW_C_LESS},
    {"umax", extreme, PW_C_GREATER}, {"umin", extreme, PW_C_LESS}, {"abs", absolute, 0},
    {"sadd.sat", saturate, PW_OP_ADD}, {"ssub.sat", saturate, PW_OP_SUBTRACT},
    {"uadd.sat", saturate, PW_OP_ADD}, {"usub.sat", saturate, PW_OP_SUBTRACT},
    {"vector.reduce.add", reduce, PW_OP_ADD}, {"vector.reduce.mul", reduce, PW_OP_MULTIPLY},
    {"vector.reduce.and", reduce, PW_OP_AND}, {"vector.reduce.or", reduce, PW_OP_OR},
    {"vector.reduce.xor", reduce, PW_OP_XOR},
    {"vector.reduce.smax", reduce_to_extreme, PW_C_SIGNED | PW_C_GREATER},
    {"vector.reduce.smin", reduce_to_extreme, PW_C_SIGNED | PW_C_LESS},
    {"vector.reduce.umax", reduce_to_extreme, PW_C_GREATER},
    {"vector.reduce.umin", reduce_to_extreme, PW_C_LESS},
    {"sadd.with.overflow", with_overflow, PW_OP_ADD},
    {"uadd.with.overflow", with_overflow, PW_OP_ADD},
    {"ssub.with.overflow", with_overflow, PW_OP_SUBTRACT},
    {"usub.with.overflow", with_overflow, PW_OP_SUBTRACT},
    {"smul.with.overflow", with_overflow, PW_OP_MULTIPLY},
    {"umul.with.overflow", with_overflow, PW_OP_MULTIPLY},
    {"fmuladd", multiply_add, 0}, {"minnum", real_extreme, 0}, {"maxnum", real_extreme, 1},
    {"is.fpclass", in_class, 0},
#define X(name, shape) {#name, math, 0},
    PW_C_MATH(X)
#undef X
};
// clang-format on

void pw_c_lower_intrinsic(pw_c_lowering *lowering, LLVMValueRef call, const char *name) {
  const char *stem = name + strlen("llvm.");
  for (size_t i = 0; i < PW_COUNT(intrinsics); i++) {
    size_t length = strlen(intrinsics[i].name);
    if (strncmp(stem, intrinsics[i].name, length) != 0 || (stem[length] && stem[length] != '.'))
      continue;
    /* The intrinsics that return a pair differ from their namesakes in libm. */
    if (intrinsics[i].lower == math && LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMStructTypeKind)
      break;
    intrinsics[i].lower((use){lowering, call, intrinsics[i].name, intrinsics[i].detail});
    return;
  }
  if (!pw_c_lower_sse(lowering, call, name)) pw_c_refuse(lowering, "call to %s", name);
}
