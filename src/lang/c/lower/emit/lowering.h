/* The state of lowering one module: the program so far, the globals that it refers to, and the
 * function in hand. */
#ifndef PW_LANG_C_LOWER_EMIT_LOWERING_H
#define PW_LANG_C_LOWER_EMIT_LOWERING_H

#include "lang/c/bytecode/program.h"
#include "lang/c/lower/emit/operand.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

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
  unsigned last_edge; /* where among its edges the last phi had the one that was sought */
} pw_c_lowering;

static inline uint64_t pw_c_key(const void *reference) { return (uintptr_t)reference; }

/* Starts on an empty program, and gives it place 0, the null object and function 0. Borrows both.
 */
void pw_c_lowering_open(pw_c_lowering *lowering, pw_c_program *program, LLVMModuleRef module);
void pw_c_lowering_close(pw_c_lowering *lowering);

/* Notes that what is in hand is unsupported. Lowering carries on, and its output is dropped. */
void pw_c_refuse(pw_c_lowering *lowering, const char *format, ...) PW_PRINTF(2, 3);
/* The object of a global variable or function, which is thereby reached. */
uint32_t pw_c_object_of(pw_c_lowering *lowering, LLVMValueRef global);
/* The function that stands for the primitive of this name. */
uint32_t pw_c_builtin_function(pw_c_lowering *lowering, const char *name);

#endif
