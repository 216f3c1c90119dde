/* What the instrumentations of a fuzzing build share. Each adds probes to a copy of the pruned
 * module, for the driver in runtime/c/fuzz to read. */
#ifndef PW_LANG_C_FUZZ_PROBES_H
#define PW_LANG_C_FUZZ_PROBES_H

#include "explore/target/runner.h"
#include "lang/c/native/instrument.h"

#include <llvm-c/Core.h>

/* A call of this gives a count that says how much of a constant string has been matched. */
#define PW_C_PREFIX_PROBE PW_C_CHECK_PREFIX "prefix"

typedef struct pw_c_prober {
  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMTypeRef byte, count, word, pointer; /* of 8, 32 and 64 bits, and a pointer to bytes */
  LLVMValueRef work;                      /* the driver's __pw_work */
} pw_c_prober;

pw_c_prober pw_c_prober_open(LLVMModuleRef module);
void pw_c_prober_close(pw_c_prober *prober);

/* Whether the function is the user's own, and has a body. */
bool pw_c_is_probed(LLVMValueRef function);
/* Whether it is a call of a function that is not. */
bool pw_c_leaves_probed_code(LLVMValueRef instruction);
/* Defines an array of zeroes that the driver uses too. One that is kept lasts from run to run. */
LLVMValueRef pw_c_probe_array(const pw_c_prober *prober, const char *name, LLVMTypeRef element,
                              size_t count, bool is_kept);
/* Likewise a constant array of 32-bit numbers. */
void pw_c_probe_table(const pw_c_prober *prober, const char *name, const uint32_t *numbers,
                      size_t count);
/* The address of an array's element at a constant index, plus `offset` unless that is NULL. */
LLVMValueRef pw_c_probe_element(const pw_c_prober *prober, LLVMValueRef array, size_t index,
                                LLVMValueRef offset);
/* A load and a store that the sanitizer does not check. */
LLVMValueRef pw_c_probe_load(const pw_c_prober *prober, LLVMTypeRef type, LLVMValueRef address);
void pw_c_probe_store(const pw_c_prober *prober, LLVMValueRef value, LLVMValueRef address);

#endif
