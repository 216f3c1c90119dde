#include "lang/c/lower/emit/values.h"

#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/constants.h"
#include "lang/c/lower/emit/types.h"

#include <string.h>

void pw_c_define(pw_c_lowering *lowering, LLVMValueRef value, pw_c_operand operand) {
  PW_PUSH(lowering->operands, operand);
  *pw_map_at(&lowering->values, pw_c_key(value)) = lowering->operands.count;
}

static const pw_c_operand *find(const pw_c_lowering *lowering, LLVMValueRef value) {
  const uint64_t *known = pw_map_find(&lowering->values, pw_c_key(value));
  return known ? &lowering->operands.items[*known - 1] : NULL;
}

pw_c_register pw_c_result_of(pw_c_lowering *lowering, LLVMValueRef value) {
  const pw_c_operand *known = find(lowering, value);
  if (known) return known->base;
  pw_c_register result = pw_c_temporary(lowering, pw_c_span_of(lowering, LLVMTypeOf(value)));
  pw_c_define(lowering, value, pw_c_held_in(result));
  return result;
}

static pw_c_operand constant_operand(pw_c_lowering *lowering, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  if (lowering->problem) return pw_c_number(0);
  if (!pw_c_is_composite(type) && shape.size == PW_C_REGISTER_SIZE)
    return pw_c_number((int64_t)pw_c_evaluate(lowering, constant));
  uint8_t *bytes = pw_memory_new(LLVMABISizeOfType(lowering->layout, type) + PW_C_MAX_LEAVES, 1);
  pw_c_write_constant(lowering, constant, bytes);
  pw_c_register first = lowering->next_register;
  for (uint32_t i = 0; i < shape.count; i++) {
    pw_sort sort = shape.leaves[i].sort;
    pw_wide bits = 0;
    memcpy(&bits, bytes + shape.leaves[i].offset, pw_c_size(sort));
    pw_c_scalar_register(lowering, sort, pw_c_wrap(sort, bits));
  }
  free(bytes);
  return pw_c_held_in(first);
}

pw_c_operand pw_c_operand_of(pw_c_lowering *lowering, LLVMValueRef value) {
  if (LLVMIsAConstant(value)) return constant_operand(lowering, value);
  const pw_c_operand *known = find(lowering, value);
  if (known) return *known;
  /* Only a value whose own instruction was refused can be missing, and no path gets past that. */
  pw_c_refuse(lowering, "an operand of an unknown kind");
  return pw_c_number(0);
}

pw_c_operand pw_c_operand_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index) {
  return pw_c_operand_of(lowering, LLVMGetOperand(user, index));
}

pw_c_register pw_c_register_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index) {
  return pw_c_in_register(lowering, pw_c_operand_at(lowering, user, index));
}
