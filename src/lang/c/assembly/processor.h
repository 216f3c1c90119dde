/* What a program asks of its processor, as calls to runtime/c/libc/process/processor.c. Every run
 * then sees the same one. */
#ifndef PW_LANG_C_ASSEMBLY_PROCESSOR_H
#define PW_LANG_C_ASSEMBLY_PROCESSOR_H

#include <llvm-c/Types.h>

/* One of the four results of cpuid, by its register's number. All are of 32 bits. */
LLVMValueRef pw_c_build_cpuid(LLVMBuilderRef builder, LLVMValueRef leaf, unsigned number);
/* These have 64 bits. */
LLVMValueRef pw_c_build_xgetbv(LLVMBuilderRef builder);
LLVMValueRef pw_c_build_timestamp(LLVMBuilderRef builder);
/* The sum has 32 bits. */
LLVMValueRef pw_c_build_crc32(LLVMBuilderRef builder, LLVMValueRef sum, LLVMValueRef value);

/* Does the same for the intrinsics that ask, and for __builtin_cpu_supports. */
void pw_c_rewrite_processor_queries(LLVMModuleRef module);

#endif
