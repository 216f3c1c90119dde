/* Variable arguments: all that lowering and the machine know of a platform's va_list.
 *
 * clang expands va_arg inline, for the System V x86-64 list. The caller here lays every unnamed
 * argument out as that ABI does on the stack, and va_start says that the argument registers are
 * used up. The area is an object of its own, so reading past the last argument is out of bounds. */
#include "lang/c/lower/lowering.h"

#include <string.h>

enum {
  SLOT = 8,
  LIST_SIZE = 24,
  /* The fields of a va_list, and the values of the first two when no register is left. */
  INTEGER_FIELD = 0,
  REAL_FIELD = 4,
  AREA_FIELD = 8,
  INTEGERS_USED = 48,
  REALS_USED = 176
};

static uint64_t round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

static LLVMAttributeRef attribute(LLVMValueRef call, unsigned argument, const char *name) {
  return LLVMGetCallSiteEnumAttribute(call, argument + 1, pw_c_attribute_kind(name));
}

/* The offset of the argument that follows `end`, which is moved past it. */
static uint64_t place_argument(pw_c_lowering *lowering, LLVMValueRef call, unsigned argument,
                               uint64_t *end) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(call, argument));
  uint64_t size = LLVMABISizeOfType(lowering->layout, type);
  uint64_t alignment = size > SLOT ? 2 * SLOT : SLOT;
  LLVMAttributeRef by_value = attribute(call, argument, "byval");
  if (by_value) {
    LLVMAttributeRef aligned = attribute(call, argument, "align");
    size = pw_c_by_value_size(lowering, by_value);
    if (aligned) alignment = PW_MAX(alignment, LLVMGetEnumAttributeValue(aligned));
  }
  uint64_t offset = round_up(*end, alignment);
  *end = offset + round_up(size, SLOT);
  return offset;
}

pw_c_operand pw_c_pack_variadic(pw_c_lowering *lowering, LLVMValueRef call, unsigned first) {
  unsigned count = LLVMGetNumArgOperands(call);
  uint64_t end = 0;
  for (unsigned i = first; i < count; i++) place_argument(lowering, call, i, &end);
  pw_c_operand area = pw_c_emit_local(lowering, end);
  end = 0;
  for (unsigned i = first; i < count; i++) {
    pw_c_operand slot = area, value = pw_c_operand_at(lowering, call, i);
    slot.offset = (int64_t)place_argument(lowering, call, i, &end);
    LLVMAttributeRef by_value = attribute(call, i, "byval");
    if (by_value)
      pw_c_emit_copy(lowering, slot, value, pw_c_by_value_size(lowering, by_value));
    else
      pw_c_emit_store(lowering, LLVMTypeOf(LLVMGetOperand(call, i)), value, slot);
  }
  return area;
}

static void set_field(pw_c_lowering *lowering, pw_c_operand list, int offset, unsigned width,
                      pw_c_operand value) {
  list.offset += offset;
  pw_c_emit_store(lowering, LLVMIntTypeInContext(LLVMGetModuleContext(lowering->module), width),
                  value, list);
}

void pw_c_lower_va_start(pw_c_lowering *lowering, LLVMValueRef call) {
  const char *triple = LLVMGetTarget(lowering->module);
  if (strncmp(triple, "x86_64", 6) != 0 || strstr(triple, "windows"))
    pw_c_refuse(lowering, "va_start on %s", triple);
  pw_c_operand list = pw_c_operand_at(lowering, call, 0);
  set_field(lowering, list, INTEGER_FIELD, 32, pw_c_number(INTEGERS_USED));
  set_field(lowering, list, REAL_FIELD, 32, pw_c_number(REALS_USED));
  set_field(lowering, list, AREA_FIELD, 64, pw_c_held_in(lowering->variadic_area));
}

void pw_c_lower_va_copy(pw_c_lowering *lowering, LLVMValueRef call) {
  pw_c_emit_copy(lowering, pw_c_operand_at(lowering, call, 0), pw_c_operand_at(lowering, call, 1),
                 LIST_SIZE);
}
