#include "lang/c/lower/variadic.h"

#include "lang/c/ir/ir.h"
#include "lang/c/lower/emit/calls.h"
#include "lang/c/lower/emit/memory.h"
#include "lang/c/lower/emit/types.h"
#include "lang/c/lower/emit/values.h"

#include <string.h>

enum { INTEGER_SLOT = 8, REAL_SLOT = 16, INTEGERS_END = 48, REALS_END = 176 };
/* The fields of a va_list. */
enum { INTEGER_FIELD = 0, REAL_FIELD = 4, STACK_FIELD = 8, REGISTERS_FIELD = 16, LIST_SIZE = 24 };

/* The next free offset in each part of the area. */
typedef struct cursor {
  uint64_t integers, reals, stack;
} cursor;

static const cursor empty = {0, INTEGERS_END, REALS_END};

static uint64_t round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

/* Of a call's argument, or of a function's parameter. */
static LLVMAttributeRef attribute(LLVMValueRef owner, unsigned index, const char *name) {
  unsigned kind = pw_c_ir_attribute_kind(name);
  return LLVMIsAFunction(owner) ? LLVMGetEnumAttributeAtIndex(owner, index + 1, kind)
                                : LLVMGetCallSiteEnumAttribute(owner, index + 1, kind);
}

static uint64_t take(uint64_t *next, uint64_t size) {
  *next += size;
  return *next - size;
}

/* The offset of an argument or parameter in the area. */
static uint64_t place(pw_c_lowering *lowering, LLVMValueRef owner, unsigned index, cursor *next) {
  LLVMTypeRef type = LLVMTypeOf(LLVMIsAFunction(owner) ? LLVMGetParam(owner, index)
                                                       : LLVMGetOperand(owner, index));
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  uint64_t size = round_up(LLVMABISizeOfType(lowering->layout, type), INTEGER_SLOT);
  uint64_t alignment = PW_MIN(size, REAL_SLOT);
  LLVMAttributeRef by_value = attribute(owner, index, "byval");
  if (by_value) {
    LLVMAttributeRef aligned = attribute(owner, index, "align");
    size = round_up(pw_c_by_value_size(lowering, by_value), INTEGER_SLOT);
    if (aligned) alignment = PW_MAX(alignment, LLVMGetEnumAttributeValue(aligned));
  } else if (kind == LLVMIntegerTypeKind || kind == LLVMPointerTypeKind) {
    if (next->integers + size <= INTEGERS_END) return take(&next->integers, size);
  } else if (kind != LLVMX86_FP80TypeKind && size <= REAL_SLOT && next->reals < REALS_END) {
    return take(&next->reals, REAL_SLOT);
  }
  next->stack = REALS_END + round_up(next->stack - REALS_END, PW_MAX(alignment, INTEGER_SLOT));
  return take(&next->stack, size);
}

/* Named arguments use up registers, but have no room in the area's stack. */
static cursor skip_named(pw_c_lowering *lowering, LLVMValueRef owner, unsigned count) {
  cursor next = empty;
  for (unsigned i = 0; i < count; i++) place(lowering, owner, i, &next);
  next.stack = empty.stack;
  return next;
}

pw_c_operand pw_c_pack_variadic(pw_c_lowering *lowering, LLVMValueRef call, unsigned first) {
  unsigned count = LLVMGetNumArgOperands(call);
  cursor next = skip_named(lowering, call, first), end = next;
  for (unsigned i = first; i < count; i++) place(lowering, call, i, &end);
  pw_c_operand area = pw_c_emit_local(lowering, end.stack);
  for (unsigned i = first; i < count; i++) {
    pw_c_operand slot = area, value = pw_c_operand_at(lowering, call, i);
    slot.offset = (int64_t)place(lowering, call, i, &next);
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
  cursor next = skip_named(lowering, lowering->function, LLVMCountParams(lowering->function));
  pw_c_operand stack = {.base = lowering->variadic_area, .offset = (int64_t)next.stack};
  set_field(lowering, list, INTEGER_FIELD, 32, pw_c_number((int64_t)next.integers));
  set_field(lowering, list, REAL_FIELD, 32, pw_c_number((int64_t)next.reals));
  set_field(lowering, list, STACK_FIELD, 64, stack);
  set_field(lowering, list, REGISTERS_FIELD, 64, pw_c_held_in(lowering->variadic_area));
}

void pw_c_lower_va_copy(pw_c_lowering *lowering, LLVMValueRef call) {
  pw_c_emit_copy(lowering, pw_c_operand_at(lowering, call, 0), pw_c_operand_at(lowering, call, 1),
                 LIST_SIZE);
}
