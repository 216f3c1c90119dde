#include "lang/c/lower/emit/types.h"

static void refuse_type(pw_c_lowering *lowering, LLVMTypeRef type) {
  char *name = LLVMPrintTypeToString(type);
  pw_c_refuse(lowering, "a value of type %s", name);
  LLVMDisposeMessage(name);
}

pw_sort pw_c_sort_of(pw_c_lowering *lowering, LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) type = LLVMGetElementType(type);
  switch (LLVMGetTypeKind(type)) {
  case LLVMPointerTypeKind: return 64;
  case LLVMFloatTypeKind: return PW_SORT_FLOAT;
  case LLVMDoubleTypeKind: return PW_SORT_DOUBLE;
  case LLVMX86_FP80TypeKind: return PW_C_SORT_EXTENDED;
  case LLVMIntegerTypeKind:
    if (LLVMGetIntTypeWidth(type) <= PW_MAX_WIDTH) return (pw_sort)LLVMGetIntTypeWidth(type);
    break;
  default: break;
  }
  refuse_type(lowering, type);
  return 64;
}

bool pw_c_is_composite(LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind;
}

bool pw_c_has_limbs(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > PW_MAX_WIDTH;
}

unsigned pw_c_member_count(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
  case LLVMArrayTypeKind: return LLVMGetArrayLength(type);
  default: return LLVMGetVectorSize(type);
  }
}

LLVMTypeRef pw_c_member(pw_c_lowering *lowering, LLVMTypeRef type, unsigned index,
                        uint64_t *offset) {
  if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
    *offset = LLVMOffsetOfElement(lowering->layout, type, index);
    return LLVMStructGetTypeAtIndex(type, index);
  }
  LLVMTypeRef element = LLVMGetElementType(type);
  *offset = index * LLVMABISizeOfType(lowering->layout, element);
  return element;
}

static bool add_leaf(pw_c_shape *shape, uint64_t offset, pw_sort sort, bool is_pointer) {
  if (shape->count == PW_C_MAX_LEAVES) return false;
  shape->leaves[shape->count++] = (pw_c_leaf){(uint32_t)offset, shape->size, sort, is_pointer};
  shape->size += (pw_c_is_wide(sort) ? 2 : 1) * PW_C_REGISTER_SIZE;
  return true;
}

static bool add_leaves(pw_c_lowering *lowering, LLVMTypeRef type, uint64_t start,
                       pw_c_shape *shape) {
  if (pw_c_is_composite(type)) {
    for (unsigned i = 0; i < pw_c_member_count(type); i++) {
      uint64_t offset;
      LLVMTypeRef member = pw_c_member(lowering, type, i, &offset);
      if (!add_leaves(lowering, member, start + offset, shape)) return false;
    }
    return true;
  }
  if (!pw_c_has_limbs(type))
    return add_leaf(shape, start, pw_c_sort_of(lowering, type),
                    LLVMGetTypeKind(type) == LLVMPointerTypeKind);
  for (unsigned width = LLVMGetIntTypeWidth(type), low = 0; low < width; low += 64)
    if (!add_leaf(shape, start + low / 8, (pw_sort)PW_MIN(width - low, 64), false)) return false;
  return true;
}

void pw_c_shape_of(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_shape *shape) {
  shape->count = shape->size = 0;
  if (LLVMGetTypeKind(type) == LLVMVoidTypeKind) return;
  if (!add_leaves(lowering, type, 0, shape)) refuse_type(lowering, type);
}

bool pw_c_is_supported(pw_c_lowering *lowering, LLVMTypeRef type) {
  const char *before = lowering->problem;
  lowering->problem = NULL;
  pw_c_span_of(lowering, type);
  bool is_supported = !lowering->problem;
  lowering->problem = before;
  return is_supported;
}

uint32_t pw_c_span_of(pw_c_lowering *lowering, LLVMTypeRef type) {
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  return shape.size;
}

bool pw_c_step_into(pw_c_lowering *lowering, LLVMValueRef element, unsigned operand,
                    LLVMTypeRef *type, uint64_t *bytes) {
  if (operand > 1 && LLVMGetTypeKind(*type) == LLVMStructTypeKind) {
    unsigned member = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(element, operand));
    *type = pw_c_member(lowering, *type, member, bytes);
    return false;
  }
  if (operand > 1) *type = LLVMGetElementType(*type);
  *bytes = LLVMABISizeOfType(lowering->layout, *type);
  return true;
}

uint64_t pw_c_by_value_size(pw_c_lowering *lowering, LLVMAttributeRef attribute) {
  return attribute ? LLVMABISizeOfType(lowering->layout, LLVMGetTypeAttributeValue(attribute)) : 0;
}
