#include "lang/c/passes/system_headers.h"

#include "base/text.h"
#include "lang/c/ir/ir.h"

#include <fnmatch.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char *const system_headers[] = {"*/include/*c++/[0-9]*/*", "*/include/*c++/v1/*",
                                             "*/lib*/clang/[0-9]*/include/*"};

/* Remembers the last file, which is nearly always the next one too. */
typedef struct judge {
  LLVMMetadataRef file;
  bool is_system;
  pw_text path;
} judge;

static bool is_from_system(judge *self, LLVMMetadataRef scope) {
  LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
  if (file == self->file) return self->is_system;
  unsigned size = 0;
  const char *name = file ? LLVMDIFileGetFilename(file, &size) : NULL;
  pw_text_clear(&self->path);
  pw_text_append(&self->path, size ? name : "", size);
  self->file = file;
  self->is_system = false;
  for (size_t i = 0; i < PW_COUNT(system_headers); i++)
    self->is_system |= fnmatch(system_headers[i], self->path.bytes, 0) == 0;
  return self->is_system;
}

/* What has no line of the user's, such as the start of a header's variable, gets line 0. */
static void move_to_user(judge *self, LLVMValueRef instruction, LLVMMetadataRef subprogram) {
  LLVMMetadataRef own = LLVMInstructionGetDebugLoc(instruction), place = own;
  while (place && is_from_system(self, LLVMDILocationGetScope(place)))
    place = LLVMDILocationGetInlinedAt(place);
  if (place == own || LLVMIsADbgInfoIntrinsic(instruction)) return;
  if (!place)
    place = LLVMDIBuilderCreateDebugLocation(LLVMGetTypeContext(LLVMTypeOf(instruction)), 0, 0,
                                             subprogram, NULL);
  LLVMInstructionSetDebugLoc(instruction, place);
}

void pw_c_mark_system_headers(LLVMModuleRef module) {
  judge self = {0};
  PW_C_EACH_FUNCTION(function, module) {
    LLVMMetadataRef subprogram = LLVMIsDeclaration(function) ? NULL : LLVMGetSubprogram(function);
    /* Clang writes the second itself, for the functions that must not throw. */
    if (subprogram ? is_from_system(&self, subprogram)
                   : pw_c_ir_defines(function, "__clang_call_terminate"))
      pw_c_ir_mark_library(function);
    else if (subprogram)
      PW_C_EACH_INSTRUCTION(at, function) move_to_user(&self, at, subprogram);
  }
  pw_text_free(&self.path);
}

/* The libc has no debug information. */
bool pw_c_is_from_system_header(LLVMValueRef function) {
  return pw_c_ir_is_library(function) && LLVMGetSubprogram(function);
}

static bool is_flattened(LLVMValueRef function) {
  return pw_c_is_from_system_header(function) && !pw_c_ir_is_optimised(function);
}

/* LLVM then neither changes the function nor inlines it. The user's own would lose its lines. */
static void shield(LLVMValueRef function) {
  pw_c_ir_remove_attribute(function, "alwaysinline");
  pw_c_ir_add_attribute(function, "noinline");
  pw_c_ir_add_attribute(function, "optnone");
}

bool pw_c_flatten_system_headers(LLVMModuleRef module, pw_error *error) {
  bool has_any = false;
  PW_C_EACH_FUNCTION(function, module) has_any |= is_flattened(function);
  if (!has_any) return true;
  PW_C_EACH_FUNCTION(function, module) {
    if (LLVMIsDeclaration(function)) continue;
    if (is_flattened(function))
      pw_c_ir_remove_attribute(function, "noinline");
    else
      shield(function);
  }
  bool ok = pw_c_ir_run_passes(module, "cgscc(inline,function(sroa))", error);
  PW_C_EACH_FUNCTION(function, module) pw_c_ir_remove_attribute(function, "optnone");
  return ok;
}
