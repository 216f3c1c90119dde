#include "lang/c/ir/subscripts.h"

#include "lang/c/ir/ir.h"

#include <llvm/Config/llvm-config.h>

LLVMTypeRef pw_c_pointed_type(LLVMValueRef element) {
#if LLVM_VERSION_MAJOR >= 15
  return LLVMGetGEPSourceElementType(element);
#else
  return LLVMGetElementType(LLVMTypeOf(LLVMGetOperand(element, 0)));
#endif
}

static bool is_element(LLVMValueRef value) {
  return LLVMIsAGetElementPtrInst(value) ||
         (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

/* Whether the address is that of a member of this type, with another after it. Clang ends some
 * structures with bytes of padding, which are no member. */
static bool is_inner_member(LLVMValueRef address, LLVMTypeRef type) {
  if (!is_element(address) || LLVMGetNumOperands(address) != 3) return false;
  LLVMTypeRef structure = pw_c_pointed_type(address);
  if (LLVMGetTypeKind(structure) != LLVMStructTypeKind) return false;
  unsigned member = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(address, 2));
  unsigned last = LLVMCountStructElementTypes(structure) - 1;
  if (member == last || LLVMStructGetTypeAtIndex(structure, member) != type) return false;
  LLVMTypeRef next = LLVMStructGetTypeAtIndex(structure, member + 1);
  bool may_be_padding = LLVMGetTypeKind(next) == LLVMArrayTypeKind &&
                        LLVMGetElementType(next) == LLVMInt8TypeInContext(LLVMGetTypeContext(next));
  return member + 1 < last || !may_be_padding || LLVMGetArrayLength(type) > 1;
}

static bool is_subscript(LLVMValueRef element, pw_c_subscript *bound) {
  LLVMTypeRef array = pw_c_pointed_type(element);
  if (LLVMGetNumOperands(element) != 3 || LLVMGetTypeKind(array) != LLVMArrayTypeKind) return false;
  *bound = (pw_c_subscript){LLVMGetOperand(element, 2), LLVMGetArrayLength(array)};
  return bound->count && !LLVMIsAConstant(bound->index) && LLVMIsNull(LLVMGetOperand(element, 1)) &&
         is_inner_member(LLVMGetOperand(element, 0), array);
}

/* Whether the address goes no further than a member of what its operand points to. */
static bool stays_within(LLVMValueRef element) {
  return LLVMGetNumOperands(element) == 3 && LLVMIsNull(LLVMGetOperand(element, 1));
}

/* Beyond its own block, the register of an index may have been given to another value. */
static bool is_block_local(LLVMValueRef element) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(element);
  for (LLVMUseRef use = LLVMGetFirstUse(element); use; use = LLVMGetNextUse(use))
    if (LLVMGetInstructionParent(LLVMGetUser(use)) != block) return false;
  return true;
}

/* An optimiser may write any address as a subscript of whatever array lies near. */
static bool is_unoptimised(LLVMValueRef element) {
  return !pw_c_ir_is_optimised(LLVMGetBasicBlockParent(LLVMGetInstructionParent(element)));
}

bool pw_c_next_subscript(LLVMValueRef *address, pw_c_subscript *bound) {
  while (LLVMIsAGetElementPtrInst(*address) && stays_within(*address) && is_block_local(*address)) {
    LLVMValueRef element = *address;
    *address = LLVMGetOperand(element, 0);
    if (is_subscript(element, bound)) return is_unoptimised(element);
  }
  return false;
}
