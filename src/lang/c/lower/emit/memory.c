#include "lang/c/lower/emit/memory.h"

#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/types.h"

static pw_c_instruction access_to(pw_c_family family, const pw_c_leaf *leaf, pw_c_operand address) {
  pw_c_instruction instruction = {.family = family, .sort = leaf->sort, .left = address.base};
  instruction.immediate = pw_c_displace(address, leaf->offset).offset;
  instruction.right = address.index;
  instruction.scale = address.scale;
  return instruction;
}

void pw_c_emit_load(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_register result,
                    pw_c_operand address) {
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  for (uint32_t i = 0; i < shape.count; i++) {
    pw_c_instruction load = access_to(PW_C_LOAD, &shape.leaves[i], address);
    load.result = result + shape.leaves[i].at;
    if (shape.leaves[i].is_pointer) load.flags = PW_C_POINTER;
    pw_c_emit(lowering, load);
  }
}

void pw_c_emit_store(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_operand value,
                     pw_c_operand address) {
  pw_c_shape shape;
  pw_c_shape_of(lowering, type, &shape);
  for (uint32_t i = 0; i < shape.count; i++) {
    pw_c_instruction store = access_to(PW_C_STORE, &shape.leaves[i], address);
    pw_c_operand part = pw_c_part(value, shape.leaves[i].at);
    if (pw_c_is_number(part) && part.offset == (int32_t)part.offset) {
      store.flags = PW_C_IMMEDIATE;
      store.third = (uint32_t)part.offset;
    } else {
      store.third = pw_c_in_register(lowering, part);
    }
    pw_c_emit(lowering, store);
  }
}

void pw_c_emit_allocate(pw_c_lowering *lowering, pw_c_register result, pw_c_operand count,
                        pw_sort sort, uint64_t size) {
  pw_c_instruction instruction = {.family = PW_C_ALLOCATE, .sort = sort, .result = result};
  instruction.immediate = (int64_t)size;
  if (pw_c_is_number(count) && count.offset == 1)
    instruction.flags = PW_C_IMMEDIATE;
  else
    instruction.left = pw_c_in_register(lowering, count);
  pw_c_emit(lowering, instruction);
}

pw_c_operand pw_c_emit_local(pw_c_lowering *lowering, uint64_t size) {
  pw_c_register result = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  pw_c_emit_allocate(lowering, result, pw_c_number(1), 64, size);
  return pw_c_held_in(result);
}

pw_c_register pw_c_emit_mark(pw_c_lowering *lowering) {
  pw_c_register mark = pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_MARK, .result = mark});
  return mark;
}

void pw_c_emit_release(pw_c_lowering *lowering, pw_c_register mark) {
  pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_RELEASE, .left = mark});
}
