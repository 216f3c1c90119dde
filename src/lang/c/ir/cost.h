/* The cost rule. The interpreter and the native counters both follow it, and so agree exactly.
 *
 * instructions    Entering a basic block costs pw_c_block_cost. memcpy, memmove and memset, as
 *                 intrinsics or as calls, add pw_c_copy_cost of their length; a realloc that takes
 * a live block past a power of two adds that of its old size. Real allocators grow blocks in place,
 * so small steps cost no copy each. No other primitive adds anything. Constructors count like any
 * other function. calls:FUNCTION  Each entry to the defined function of that name costs 1. bytes
 * malloc, calloc, realloc and aligned_alloc cost the size that they are asked for.
 */
#ifndef PW_LANG_C_IR_COST_H
#define PW_LANG_C_IR_COST_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

/* True of phis, and of debug and lifetime intrinsics. */
bool pw_c_instruction_is_free(LLVMValueRef instruction);
/* The number of instructions that are not free; 0 for a block of the entry wrapper. */
uint32_t pw_c_block_cost(LLVMBasicBlockRef block);

static inline uint64_t pw_c_copy_cost(uint64_t bytes) { return (bytes + 7) / 8; }

#endif
