#include "lang/c/lower/emit/opcodes.h"

#include "lang/c/bytecode/scalar.h"

pw_op pw_c_binary_op(LLVMOpcode opcode) {
  switch (opcode) {
  case LLVMAdd: return PW_OP_ADD;
  case LLVMSub: return PW_OP_SUBTRACT;
  case LLVMMul: return PW_OP_MULTIPLY;
  case LLVMSDiv: return PW_OP_SIGNED_DIVIDE;
  case LLVMSRem: return PW_OP_SIGNED_REMAINDER;
  case LLVMUDiv: return PW_OP_UNSIGNED_DIVIDE;
  case LLVMURem: return PW_OP_UNSIGNED_REMAINDER;
  case LLVMAnd: return PW_OP_AND;
  case LLVMOr: return PW_OP_OR;
  case LLVMXor: return PW_OP_XOR;
  case LLVMShl: return PW_OP_SHIFT_LEFT;
  case LLVMLShr: return PW_OP_SHIFT_RIGHT;
  case LLVMAShr: return PW_OP_SHIFT_RIGHT_SIGNED;
  case LLVMFAdd: return PW_OP_FLOAT_ADD;
  case LLVMFSub: return PW_OP_FLOAT_SUBTRACT;
  case LLVMFMul: return PW_OP_FLOAT_MULTIPLY;
  case LLVMFDiv: return PW_OP_FLOAT_DIVIDE;
  default: return PW_OP_COUNT;
  }
}

pw_op pw_c_cast_op(LLVMOpcode opcode, pw_sort from, pw_sort to) {
  switch (opcode) {
  case LLVMTrunc: return PW_OP_EXTRACT;
  case LLVMZExt: return PW_OP_ZERO_EXTEND;
  case LLVMSExt: return PW_OP_SIGN_EXTEND;
  case LLVMFPToUI: return PW_OP_FLOAT_TO_UNSIGNED;
  case LLVMFPToSI: return PW_OP_FLOAT_TO_SIGNED;
  case LLVMUIToFP: return PW_OP_UNSIGNED_TO_FLOAT;
  case LLVMSIToFP: return PW_OP_SIGNED_TO_FLOAT;
  case LLVMFPTrunc:
  case LLVMFPExt: return PW_OP_FLOAT_RESIZE;
  case LLVMFNeg: return PW_OP_FLOAT_NEGATE;
  case LLVMPtrToInt:
  case LLVMIntToPtr:
    return from == to ? PW_OP_REINTERPRET : from < to ? PW_OP_ZERO_EXTEND : PW_OP_EXTRACT;
  case LLVMBitCast:
  case LLVMAddrSpaceCast: return PW_OP_REINTERPRET;
  default: return PW_OP_COUNT;
  }
}

unsigned pw_c_relations_of(LLVMValueRef comparison, LLVMOpcode opcode) {
  static const uint8_t relations[] = {
      [LLVMIntEQ] = PW_C_EQUAL,
      [LLVMIntNE] = PW_C_LESS | PW_C_GREATER,
      [LLVMIntUGT] = PW_C_GREATER,
      [LLVMIntUGE] = PW_C_GREATER | PW_C_EQUAL,
      [LLVMIntULT] = PW_C_LESS,
      [LLVMIntULE] = PW_C_LESS | PW_C_EQUAL,
      [LLVMIntSGT] = PW_C_SIGNED | PW_C_GREATER,
      [LLVMIntSGE] = PW_C_SIGNED | PW_C_GREATER | PW_C_EQUAL,
      [LLVMIntSLT] = PW_C_SIGNED | PW_C_LESS,
      [LLVMIntSLE] = PW_C_SIGNED | PW_C_LESS | PW_C_EQUAL,
  };
  if (opcode == LLVMFCmp) return LLVMGetFCmpPredicate(comparison);
  return relations[LLVMGetICmpPredicate(comparison)];
}
