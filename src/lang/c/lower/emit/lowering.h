/* What the parts of lowering share. */
#ifndef PW_LANG_C_LOWER_EMIT_LOWERING_H
#define PW_LANG_C_LOWER_EMIT_LOWERING_H

#include "lang/c/bytecode/program.h"
#include "lang/c/ir/ir.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>

/* A value as base + index * scale + offset. Pointer arithmetic stays in this form until something
 * needs it in a register, so that loads and stores absorb it. That is sound at any distance: in SSA
 * form, no register that a value was made from can change while the value is live. */
typedef struct pw_c_operand {
  pw_c_register base, index;
  uint32_t scale;
  int64_t offset;
} pw_c_operand;

/* A scalar within a value: where it lies in memory, and from the value's first register. */
typedef struct pw_c_leaf {
  uint32_t offset;
  pw_c_register at;
  pw_sort sort;
  bool is_pointer;
} pw_c_leaf;

enum { PW_C_MAX_LEAVES = 64 };

typedef struct pw_c_shape {
  uint32_t count;
  uint32_t size; /* of its registers, in bytes */
  pw_c_leaf leaves[PW_C_MAX_LEAVES];
} pw_c_shape;

typedef struct pw_c_lowering {
  pw_c_program *program;
  LLVMModuleRef module;
  LLVMTargetDataRef layout;
  const char *counted;             /* the function whose calls are the cost, or NULL */
  pw_map objects;                  /* LLVM global -> its object */
  PW_VECTOR(LLVMValueRef) sources; /* and back */
  pw_map builtins;                 /* name -> function */
  pw_map places;                   /* file and line -> place */
  LLVMModuleRef scratch;           /* see pw_c_has_nsw */
  const char *problem; /* why the instruction or initializer in hand is unsupported, or NULL */

  /* The function in hand. */
  LLVMValueRef function;
  bool in_library;
  uint32_t place;
  pw_map values; /* LLVM value -> 1 + index of its operand */
  PW_VECTOR(pw_c_operand) operands;
  pw_map blocks;               /* LLVM block -> its label */
  PW_VECTOR(pw_c_edge) labels; /* until the function is done, edges hold label numbers */
  size_t run_start;            /* the first instruction since the last label */
  pw_c_register next_register, frame_size;
  pw_c_register variadic_area;
} pw_c_lowering;

static inline uint64_t pw_c_key(const void *reference) { return (uintptr_t)reference; }
static inline pw_c_operand pw_c_number(int64_t number) { return (pw_c_operand){.offset = number}; }
static inline pw_c_operand pw_c_held_in(pw_c_register base) { return (pw_c_operand){.base = base}; }
static inline bool pw_c_is_number(pw_c_operand operand) { return !operand.base && !operand.index; }

static inline bool pw_c_has_one_use(LLVMValueRef value) {
  LLVMUseRef use = LLVMGetFirstUse(value);
  return use && !LLVMGetNextUse(use);
}

/* ---- lower.c ---- */

/* Notes that what is in hand is unsupported. Lowering carries on, and its output is dropped. */
void pw_c_refuse(pw_c_lowering *lowering, const char *format, ...) PW_PRINTF(2, 3);
/* The object of a global variable or function, which is thereby reached. */
uint32_t pw_c_object_of(pw_c_lowering *lowering, LLVMValueRef global);
/* The function that stands for the primitive of this name. */
uint32_t pw_c_builtin_function(pw_c_lowering *lowering, const char *name);

/* ---- types.c ---- */

/* The sort of a scalar type, or of a vector's elements. */
pw_sort pw_c_sort_of(pw_c_lowering *lowering, LLVMTypeRef type);
void pw_c_shape_of(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_shape *shape);
/* The bytes of registers that a value of the type fills. */
uint32_t pw_c_span_of(pw_c_lowering *lowering, LLVMTypeRef type);
/* The number of members of a struct, array or vector; and the type and offset of one. */
unsigned pw_c_member_count(LLVMTypeRef type);
LLVMTypeRef pw_c_member(pw_c_lowering *lowering, LLVMTypeRef type, unsigned index,
                        uint64_t *offset);
bool pw_c_is_composite(LLVMTypeRef type);

/* ---- constants.c ---- */

pw_c_scalar pw_c_evaluate(pw_c_lowering *lowering, LLVMValueRef constant);
/* The low 128 bits of a plain integer of any width. */
pw_c_scalar pw_c_evaluate_integer(LLVMValueRef constant);
/* Writes a constant of any type over zeroed bytes. */
void pw_c_write_constant(pw_c_lowering *lowering, LLVMValueRef constant, uint8_t *bytes);

/* ---- emit.c ---- */

void pw_c_emit(pw_c_lowering *lowering, pw_c_instruction instruction);
/* Takes more location numbers for the instruction just emitted. */
void pw_c_add_locations(pw_c_lowering *lowering, uint32_t count);
void pw_c_emit_end(pw_c_lowering *lowering, pw_end end, const char *message);
/* Registers that last until the end of the block. */
pw_c_register pw_c_temporary(pw_c_lowering *lowering, uint32_t span);
pw_c_register pw_c_scalar_register(pw_c_lowering *lowering, pw_sort sort, pw_c_scalar value);
void pw_c_define(pw_c_lowering *lowering, LLVMValueRef value, pw_c_operand operand);
/* The registers that an instruction's value goes to. */
pw_c_register pw_c_result_of(pw_c_lowering *lowering, LLVMValueRef value);
/* A constant that fills several registers is put in them; any other stays a number. */
pw_c_operand pw_c_operand_of(pw_c_lowering *lowering, LLVMValueRef value);
pw_c_operand pw_c_operand_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index);
/* The part of a value that starts `at` bytes into its registers. */
pw_c_operand pw_c_part(pw_c_operand whole, pw_c_register at);
void pw_c_emit_move(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source);
void pw_c_emit_moves(pw_c_lowering *lowering, pw_c_register result, pw_c_operand source,
                     uint32_t span);
pw_c_register pw_c_in_register(pw_c_lowering *lowering, pw_c_operand operand);
pw_c_register pw_c_register_at(pw_c_lowering *lowering, LLVMValueRef user, unsigned index);

/* ---- arithmetic.c ---- */

/* The operator of an arithmetic opcode or a cast; PW_OP_COUNT for any other. */
pw_op pw_c_binary_op(LLVMOpcode opcode);
pw_op pw_c_cast_op(LLVMOpcode opcode, pw_sort from, pw_sort to);
unsigned pw_c_relations_of(LLVMValueRef comparison, LLVMOpcode opcode);
/* Emits a PW_C_BINARY or PW_C_COMPARE, given all but its operands. */
void pw_c_emit_pair(pw_c_lowering *lowering, pw_c_instruction instruction, pw_c_operand left,
                    pw_c_operand right);
/* The same into a temporary. */
pw_c_operand pw_c_emit_binary(pw_c_lowering *lowering, pw_op op, pw_sort sort, pw_c_operand left,
                              pw_c_operand right);
pw_c_operand pw_c_emit_compare(pw_c_lowering *lowering, unsigned relations, pw_sort sort,
                               pw_c_operand left, pw_c_operand right);
void pw_c_emit_select(pw_c_lowering *lowering, pw_c_register result, LLVMTypeRef type,
                      pw_c_operand condition, pw_c_operand then, pw_c_operand otherwise);
void pw_c_lower_binary(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_compare(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_cast(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_select(pw_c_lowering *lowering, LLVMValueRef instruction);

/* ---- limbs.c ---- */

bool pw_c_has_limbs(LLVMTypeRef type);
/* Arithmetic, a comparison or a cast, whose operand or result has limbs. */
void pw_c_lower_limbs(pw_c_lowering *lowering, LLVMValueRef instruction);

/* ---- aggregates.c ---- */

void pw_c_lower_aggregate(pw_c_lowering *lowering, LLVMValueRef instruction);

/* ---- memory.c ---- */

/* The value of a getelementptr, be it an instruction or a constant. */
pw_c_operand pw_c_address_of(pw_c_lowering *lowering, LLVMValueRef element);
void pw_c_emit_load(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_register result,
                    pw_c_operand address);
void pw_c_emit_store(pw_c_lowering *lowering, LLVMTypeRef type, pw_c_operand value,
                     pw_c_operand address);
/* A new local, which lasts until the function returns or an earlier mark is released. */
pw_c_operand pw_c_emit_local(pw_c_lowering *lowering, uint64_t size);
pw_c_register pw_c_emit_mark(pw_c_lowering *lowering);
void pw_c_emit_release(pw_c_lowering *lowering, pw_c_register mark);
void pw_c_lower_memory(pw_c_lowering *lowering, LLVMValueRef instruction);

/* ---- calls.c, intrinsics.c ---- */

/* Calls a primitive with the first `count` operands of the instruction, and gives it the result. */
void pw_c_lower_as_builtin(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                           unsigned count);
/* A copy that the calling convention makes, at no cost. */
void pw_c_emit_copy(pw_c_lowering *lowering, pw_c_operand to, pw_c_operand from, uint64_t size);
/* The size of what a `byval` attribute passes; 0 for NULL. */
uint64_t pw_c_by_value_size(pw_c_lowering *lowering, LLVMAttributeRef attribute);
void pw_c_lower_call(pw_c_lowering *lowering, LLVMValueRef call);
void pw_c_lower_return(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_intrinsic(pw_c_lowering *lowering, LLVMValueRef call, const char *name);
/* Calls the libm function of this name in the precision of the instruction's first operand. */
void pw_c_lower_as_math(pw_c_lowering *lowering, LLVMValueRef instruction, const char *name,
                        unsigned count);

/* ---- variadic.c ---- */

/* Puts a call's arguments from `first` on in a new local, which the callee gets as one more. */
pw_c_operand pw_c_pack_variadic(pw_c_lowering *lowering, LLVMValueRef call, unsigned first);
void pw_c_lower_va_start(pw_c_lowering *lowering, LLVMValueRef call);
void pw_c_lower_va_copy(pw_c_lowering *lowering, LLVMValueRef call);

/* ---- control.c, phis.c ---- */

uint32_t pw_c_label_of(pw_c_lowering *lowering, LLVMBasicBlockRef block);
/* Whether the comparison is left for the branch that uses it to make. */
bool pw_c_fuses_with_branch(pw_c_lowering *lowering, LLVMValueRef comparison);
void pw_c_lower_branch(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_switch(pw_c_lowering *lowering, LLVMValueRef instruction);
/* Gives the phis of `to` their values for the edge. */
void pw_c_emit_phi_moves(pw_c_lowering *lowering, LLVMBasicBlockRef from, LLVMBasicBlockRef to);

/* ---- function.c, finish.c ---- */

void pw_c_lower_function(pw_c_lowering *lowering, LLVMValueRef function, uint32_t number);
/* Skips jumps, chooses fast paths, and makes targets relative. */
void pw_c_finish(pw_c_program *program);

static inline unsigned pw_c_edge_count(const pw_c_instruction *instruction) {
  return instruction->family == PW_C_BRANCH ? 2 : instruction->family == PW_C_JUMP;
}

#endif
