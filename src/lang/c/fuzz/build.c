#include "lang/c/fuzz/build.h"

#include "base/os/files.h"
#include "lang/c/abi/batches.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/abi/names.h"
#include "lang/c/fuzz/edges.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/compile.h"
#include "lang/c/native/confine.h"
#include "lang/c/native/instrument.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>

#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

static const char shadow_offset[] = "-asan-mapping-offset=" VALUE_OF(PW_C_SHADOW_OFFSET);
/* The fast instruction selector with a good register allocator takes a third of the time that -O1
 * does, and its code is about a fifth slower. No optimiser can hide a fault. */
static const char *const flags[] = {"-mllvm",
                                    "-optimize-regalloc",
                                    "-mllvm",
                                    "-regalloc=greedy",
                                    "-O0",
                                    "-fsanitize=address",
                                    "-fsanitize-recover=address",
                                    "-fsanitize-address-use-after-return=never",
                                    "-fno-sanitize-link-runtime",
                                    "-mllvm",
                                    shadow_offset,
                                    "-fno-pie",
                                    "-no-pie",
                                    NULL};

/* That allocator, which the first flags ask for, takes time quadratic in the values that a phi
 * merges, as one does after a wide switch. */
static const char *const *flags_for(LLVMModuleRef module) {
  enum { ALLOCATOR_FLAGS = 4, MOST_MERGED = 4096 };
  PW_C_EACH_FUNCTION(function, module) {
    PW_C_EACH_INSTRUCTION(at, function) {
      if (LLVMIsAPHINode(at) && LLVMCountIncoming(at) > MOST_MERGED) return flags + ALLOCATOR_FLAGS;
    }
  }
  return flags;
}

/* A fault in the libc is told from another by the call that led there. */
static void number_calls(const pw_c_prober *prober) {
  LLVMValueRef place = pw_c_probe_element(
      prober, pw_c_probe_array(prober, "__pw_place", prober->word, 1, false), 0, NULL);
  uint64_t count = 0;
  PW_C_EACH_FUNCTION(function, prober->module) {
    if (!pw_c_is_probed(function)) continue;
    PW_C_EACH_INSTRUCTION(at, function) {
      if (!pw_c_leaves_probed_code(at)) continue;
      LLVMPositionBuilderBefore(prober->builder, at);
      pw_c_probe_store(prober, LLVMConstInt(prober->word, ++count, false), place);
      LLVMPositionBuilderBefore(prober->builder, LLVMGetNextInstruction(at));
      pw_c_probe_store(prober, LLVMConstNull(prober->word), place);
    }
  }
}

/* runtime/c/fuzz/strings.c has these. */
static void use_fast_strings(LLVMModuleRef module) {
  static const char *const names[] = {"strlen", "strnlen", "strchr", "strrchr",
                                      "memchr", "memcmp",  "strcmp", "strncmp"};
  for (size_t i = 0; i < PW_COUNT(names); i++) {
    LLVMValueRef own = LLVMGetNamedFunction(module, names[i]);
    if (!own || !pw_c_ir_is_library(own)) continue;
    char name[sizeof PW_C_CHECK_PREFIX "strncmp"];
    snprintf(name, sizeof name, PW_C_CHECK_PREFIX "%s", names[i]);
    LLVMReplaceAllUsesWith(own, LLVMAddFunction(module, name, LLVMGlobalGetValueType(own)));
    LLVMDeleteFunction(own);
  }
}

static void sanitize(LLVMModuleRef module) {
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function)) continue;
    pw_c_ir_add_attribute(function, "sanitize_address");
    PW_C_EACH_INSTRUCTION(at, function) pw_c_define_operands(at);
  }
  /* The driver puts back only the variables that all threads share. */
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    LLVMSetThreadLocal(at, false);
}

static bool instrument(pw_c_fuzz_build *self, LLVMModuleRef module, bool measures,
                       const pw_budget *budget, pw_error *error) {
  if (!measures) LLVMStripModuleDebugInfo(module);
  LLVMValueRef mutator = LLVMGetNamedFunction(module, PW_C_MUTATOR);
  self->counted.has_mutator = mutator && !LLVMIsDeclaration(mutator);
  LLVMValueRef mutate = LLVMGetNamedFunction(module, "LLVMFuzzerMutate");
  if (mutate && LLVMIsDeclaration(mutate)) pw_c_ir_rename(mutate, PW_C_CHECK_PREFIX "mutate");
  sanitize(module);
  pw_c_prober prober = pw_c_prober_open(module);
  number_calls(&prober);
  pw_c_log_operands(&prober, &self->sites);
  use_fast_strings(module);
  bool ok = pw_c_has_time(budget, error) &&
            pw_c_count_edges(&prober, measures, &self->counted, &self->texts, error);
  pw_c_prober_close(&prober);
  LLVMStripModuleDebugInfo(module);
  if (ok) pw_c_confine(module);
  return ok;
}

pw_c_fuzz_build *pw_c_fuzz_build_new(LLVMModuleRef module, bool measures, const pw_budget *budget,
                                     pw_error *error) {
  pw_c_fuzz_build *self = pw_memory_new(1, sizeof *self);
  pw_c_lock_modules();
  const pw_c_recipe recipe = {flags_for(module), pw_c_fuzz_driver, pw_c_fuzz_driver_size, false};
  LLVMModuleRef copy = LLVMCloneModule(module);
  bool ok = instrument(self, copy, measures, budget, error) &&
            (self->folder = pw_files_make_temporary(error)) &&
            pw_c_compile_program(copy, &recipe, self->folder, budget, error);
  LLVMDisposeModule(copy);
  pw_c_unlock_modules();
  if (!ok) {
    pw_c_fuzz_build_free(self);
    return NULL;
  }
  pw_text_format(&self->program, "%s/" PW_C_PROGRAM_NAME, self->folder);
  return self;
}

void pw_c_fuzz_build_free(pw_c_fuzz_build *build) {
  if (!build) return;
  if (build->folder) pw_files_remove_tree(build->folder);
  free(build->folder);
  pw_text_free(&build->program);
  PW_RELEASE(build->counted.edges);
  PW_RELEASE(build->counted.counters);
  PW_RELEASE(build->counted.tokens);
  PW_RELEASE(build->counted.first_tokens);
  PW_RELEASE(build->sites);
  pw_names_free(&build->texts);
  free(build);
}
