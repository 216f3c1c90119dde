#include "lang/c/native/undefined.h"

#include "lang/c/ir/ir.h"
#include "lang/c/ir/nsw.h"
#include "lang/c/ir/subscripts.h"

static void fail_if(const pw_c_undefined *self, LLVMValueRef at, LLVMValueRef condition,
                    pw_end fault) {
  if (!LLVMIsNull(condition)) self->fail_if(self->context, at, condition, fault);
}

static void check_overflow(pw_c_undefined *self, LLVMValueRef operation, const char *intrinsic) {
  if (!pw_c_has_nsw(&self->scratch, operation)) return;
  LLVMValueRef operands[] = {LLVMGetOperand(operation, 0), LLVMGetOperand(operation, 1)};
  LLVMValueRef pair = pw_c_ir_call_intrinsic(self->builder, intrinsic, operands, 2);
  fail_if(self, operation, LLVMBuildExtractValue(self->builder, pair, 1, ""),
          PW_END_SIGNED_OVERFLOW);
}

static void check_division(const pw_c_undefined *self, LLVMValueRef division, bool is_signed) {
  LLVMBuilderRef builder = self->builder;
  LLVMTypeRef type = LLVMTypeOf(division);
  LLVMValueRef divisor = LLVMGetOperand(division, 1);
  fail_if(self, division, LLVMBuildIsNull(builder, divisor, ""), PW_END_DIVISION_BY_ZERO);
  if (!is_signed) return;
  LLVMValueRef negates = LLVMBuildICmp(builder, LLVMIntEQ, divisor, LLVMConstAllOnes(type), "");
  if (LLVMIsNull(negates)) return;
  LLVMValueRef least = LLVMBuildShl(builder, LLVMConstInt(type, 1, false),
                                    LLVMConstInt(type, LLVMGetIntTypeWidth(type) - 1, false), "");
  LLVMValueRef is_least = LLVMBuildICmp(builder, LLVMIntEQ, LLVMGetOperand(division, 0), least, "");
  fail_if(self, division, LLVMBuildAnd(builder, is_least, negates, ""), PW_END_SIGNED_OVERFLOW);
}

static void check_shift(const pw_c_undefined *self, LLVMValueRef shift) {
  LLVMTypeRef type = LLVMTypeOf(shift);
  fail_if(self, shift,
          LLVMBuildICmp(self->builder, LLVMIntUGE, LLVMGetOperand(shift, 1),
                        LLVMConstInt(type, LLVMGetIntTypeWidth(type), false), ""),
          PW_END_INVALID_SHIFT);
}

static void check_arithmetic(pw_c_undefined *self, LLVMValueRef operation) {
  switch (LLVMGetInstructionOpcode(operation)) {
  case LLVMAdd: check_overflow(self, operation, "llvm.sadd.with.overflow"); break;
  case LLVMSub: check_overflow(self, operation, "llvm.ssub.with.overflow"); break;
  case LLVMMul: check_overflow(self, operation, "llvm.smul.with.overflow"); break;
  case LLVMSDiv:
  case LLVMSRem: check_division(self, operation, true); break;
  case LLVMUDiv:
  case LLVMURem: check_division(self, operation, false); break;
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr: check_shift(self, operation); break;
  default: break;
  }
}

LLVMValueRef pw_c_accessed_address(LLVMValueRef instruction) {
  if (LLVMIsAStoreInst(instruction)) return LLVMGetOperand(instruction, 1);
  bool accesses = LLVMIsALoadInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
                  LLVMIsAAtomicCmpXchgInst(instruction);
  return accesses ? LLVMGetOperand(instruction, 0) : NULL;
}

void pw_c_check_undefined(pw_c_undefined *checks, LLVMValueRef instruction) {
  if (LLVMIsABinaryOperator(instruction) &&
      LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMIntegerTypeKind)
    check_arithmetic(checks, instruction);
  LLVMValueRef address = pw_c_accessed_address(instruction);
  for (pw_c_subscript bound; address && pw_c_next_subscript(&address, &bound);) {
    LLVMValueRef count = LLVMConstInt(LLVMTypeOf(bound.index), bound.count, false);
    fail_if(checks, instruction, LLVMBuildICmp(checks->builder, LLVMIntUGE, bound.index, count, ""),
            PW_END_OUT_OF_BOUNDS);
  }
}
