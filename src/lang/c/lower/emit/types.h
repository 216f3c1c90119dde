/* LLVM's types as sorts, and as the runs of registers that hold their values. */
#ifndef PW_LANG_C_LOWER_EMIT_TYPES_H
#define PW_LANG_C_LOWER_EMIT_TYPES_H

#include "lang/c/lower/emit/lowering.h"

/* A scalar within a value: where it lies in memory, and from the value's first register. */
typedef struct pw_c_leaf {
  uint32_t offset;
  pw_c_register at;
  pw_sort sort;
  bool is_pointer;
} pw_c_leaf;

enum { PW_C_MAX_LEAVES = 64 };

/* A type flattened into its scalars. */
typedef struct pw_c_shape {
  uint32_t count;
  uint32_t size; /* of its registers, in bytes */
  pw_c_leaf leaves[PW_C_MAX_LEAVES];
} pw_c_shape;

/* The sort of a scalar type, or of a vector's elements. */
pw_sort pw_c_sort_of(pw_c_lowering *lowering, LLVMTypeRef type);
void pw_c_shape_of(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_shape *shape);
/* Whether registers can hold a value of the type. It refuses nothing. */
bool pw_c_is_supported(pw_c_lowering *lowering, LLVMTypeRef type);
/* The bytes of registers that a value of the type fills. */
uint32_t pw_c_span_of(pw_c_lowering *lowering, LLVMTypeRef type);
/* The number of members of a struct, array or vector; and the type and offset of one. */
unsigned pw_c_member_count(LLVMTypeRef type);
LLVMTypeRef pw_c_member(pw_c_lowering *lowering, LLVMTypeRef type, unsigned index,
                        uint64_t *offset);
bool pw_c_is_composite(LLVMTypeRef type);
/* Whether it is an integer too wide for a term, which is held as 64-bit limbs. */
bool pw_c_has_limbs(LLVMTypeRef type);
/* Moves `type` past this operand of a getelementptr. If the operand is a subscript, returns true
 * and gives the size of an element. Otherwise gives the offset of the member that it names. */
bool pw_c_step_into(pw_c_lowering *lowering, LLVMValueRef element, unsigned operand,
                    LLVMTypeRef *type, uint64_t *bytes);
/* The size of what a `byval` attribute passes; 0 for NULL. */
uint64_t pw_c_by_value_size(pw_c_lowering *lowering, LLVMAttributeRef attribute);

#endif
