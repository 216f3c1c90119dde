#include "lang/c/lower/emit/constants.h"

#include "lang/c/ir/ir.h"
#include "lang/c/ir/subscripts.h"
#include "lang/c/lower/emit/opcodes.h"
#include "lang/c/lower/emit/types.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

/* Writes the low bits over zeroed bytes. The C API gives more than 64 of them only as text. */
static void write_integer(LLVMValueRef constant, unsigned width, void *bytes) {
  char *text = LLVMPrintValueToString(constant);
  mpz_t number;
  mpz_init_set_str(number, strchr(text, ' ') + 1, 10);
  mpz_fdiv_r_2exp(number, number, width);
  mpz_export(bytes, NULL, -1, 1, 0, 0, number);
  mpz_clear(number);
  LLVMDisposeMessage(text);
}

pw_c_scalar pw_c_evaluate_integer(LLVMValueRef constant) {
  if (LLVMGetIntTypeWidth(LLVMTypeOf(constant)) <= 64) return LLVMConstIntGetSExtValue(constant);
  pw_c_scalar value = 0;
  write_integer(constant, PW_MAX_WIDTH, &value);
  return value;
}

static pw_c_scalar evaluate_real(LLVMValueRef constant, pw_sort sort) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(constant));
  return pw_c_evaluate_integer(
      LLVMConstBitCast(constant, LLVMIntTypeInContext(context, pw_c_width(sort))));
}

static pw_c_scalar evaluate_operand(pw_c_lowering *lowering, LLVMValueRef user, unsigned index) {
  return pw_c_evaluate(lowering, LLVMGetOperand(user, index));
}

static pw_c_scalar evaluate_address(pw_c_lowering *lowering, LLVMValueRef element) {
  if (pw_c_is_composite(LLVMTypeOf(element))) pw_c_refuse(lowering, "a vector of addresses");
  uint64_t address = (uint64_t)evaluate_operand(lowering, element, 0);
  LLVMTypeRef type = pw_c_pointed_type(element);
  for (unsigned i = 1; !lowering->problem && i < (unsigned)LLVMGetNumOperands(element); i++) {
    uint64_t bytes;
    bool is_subscript = pw_c_step_into(lowering, element, i, &type, &bytes);
    address += is_subscript ? (uint64_t)evaluate_operand(lowering, element, i) * bytes : bytes;
  }
  return (int64_t)address;
}

static pw_c_scalar evaluate_expression(pw_c_lowering *lowering, LLVMValueRef constant, pw_sort to) {
  LLVMOpcode opcode = LLVMGetConstOpcode(constant);
  if (opcode == LLVMGetElementPtr) return evaluate_address(lowering, constant);
  pw_sort from = pw_c_sort_of(lowering, LLVMTypeOf(LLVMGetOperand(constant, 0)));
  pw_c_scalar first = evaluate_operand(lowering, constant, 0);
  if (opcode == LLVMSelect) return evaluate_operand(lowering, constant, first ? 1 : 2);
  if (opcode == LLVMICmp || opcode == LLVMFCmp)
    return -(pw_c_scalar)pw_c_compare(pw_c_relations_of(constant, opcode), from, first,
                                      evaluate_operand(lowering, constant, 1));
  pw_op op = pw_c_binary_op(opcode);
  if (op != PW_OP_COUNT)
    return pw_c_compute(op, to, first, evaluate_operand(lowering, constant, 1));
  op = pw_c_cast_op(opcode, from, to);
  if (op != PW_OP_COUNT) return pw_c_convert(op, from, to, first);
  pw_c_refuse(lowering, "a constant expression of an unknown kind");
  return 0;
}

/* The address of a label is its block's position in the function, counted from 1. */
static pw_c_scalar evaluate_label(LLVMValueRef constant) {
  pw_c_scalar position = 0;
  LLVMBasicBlockRef block = LLVMValueAsBasicBlock(LLVMGetOperand(constant, 1));
  for (; block; block = LLVMGetPreviousBasicBlock(block)) position++;
  return position;
}

static pw_c_scalar evaluate_global(pw_c_lowering *lowering, LLVMValueRef global) {
  bool absent =
      LLVMGetLinkage(global) == LLVMExternalWeakLinkage && !pw_c_is_primitive(pw_c_ir_name(global));
  return absent ? 0 : pw_c_pointer_to(pw_c_object_of(lowering, global));
}

pw_c_scalar pw_c_evaluate(pw_c_lowering *lowering, LLVMValueRef constant) {
  pw_sort sort = pw_c_sort_of(lowering, LLVMTypeOf(constant));
  if (lowering->problem || LLVMIsUndef(constant) || LLVMIsNull(constant)) return 0;
  switch (LLVMGetValueKind(constant)) {
  case LLVMConstantIntValueKind: return pw_c_evaluate_integer(constant);
  case LLVMConstantFPValueKind: return evaluate_real(constant, sort);
  case LLVMFunctionValueKind:
  case LLVMGlobalVariableValueKind: return evaluate_global(lowering, constant);
  case LLVMGlobalAliasValueKind: return pw_c_evaluate(lowering, LLVMAliasGetAliasee(constant));
  case LLVMBlockAddressValueKind: return evaluate_label(constant);
  case LLVMConstantExprValueKind: return evaluate_expression(lowering, constant, sort);
  default: pw_c_refuse(lowering, "a constant of an unknown kind"); return 0;
  }
}

static LLVMValueRef member_of(LLVMValueRef constant, unsigned index) {
#if LLVM_VERSION_MAJOR >= 15
  return LLVMGetAggregateElement(constant, index);
#else
  if (LLVMIsAConstantDataSequential(constant)) return LLVMGetElementAsConstant(constant, index);
  return LLVMIsAConstantExpr(constant) ? NULL : LLVMGetOperand(constant, index);
#endif
}

void pw_c_write_constant(pw_c_lowering *lowering, LLVMValueRef constant, uint8_t *bytes) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (LLVMIsUndef(constant) || LLVMIsNull(constant)) return;
  if (pw_c_has_limbs(type) && LLVMIsAConstantInt(constant)) {
    write_integer(constant, LLVMGetIntTypeWidth(type), bytes);
  } else if (!pw_c_is_composite(type)) {
    pw_sort sort = pw_c_sort_of(lowering, type);
    pw_wide bits = pw_c_unsigned(sort, pw_c_evaluate(lowering, constant));
    if (!lowering->problem) memcpy(bytes, &bits, pw_c_size(sort));
  } else if (LLVMIsAConstantDataArray(constant) && LLVMIsConstantString(constant)) {
    size_t length;
    const char *text = LLVMGetAsString(constant, &length);
    memcpy(bytes, text, length);
  } else {
    for (unsigned i = 0; i < pw_c_member_count(type) && !lowering->problem; i++) {
      uint64_t offset;
      pw_c_member(lowering, type, i, &offset);
      LLVMValueRef member = member_of(constant, i);
      if (member)
        pw_c_write_constant(lowering, member, bytes + offset);
      else
        pw_c_refuse(lowering, "a constant expression of vector type");
    }
  }
}
