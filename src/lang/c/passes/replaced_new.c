#include "lang/c/passes/replaced_new.h"

#include "base/memory.h"
#include "lang/c/ir/ir.h"

#include <string.h>

/* Each form of the operators, the one that it calls by default, and a bit for each parameter that
 * it passes on. */
#define ALIGNED "St11align_val_t"
#define NOTHROW "RKSt9nothrow_t"
static const struct {
  const char *form, *callee;
  unsigned passed;
} defaults[] = {{"_Znam", "_Znwm", 1},
                {"_Znwm" NOTHROW, "_Znwm", 1},
                {"_Znam" NOTHROW, "_Znam", 1},
                {"_Znam" ALIGNED, "_Znwm" ALIGNED, 3},
                {"_Znwm" ALIGNED NOTHROW, "_Znwm" ALIGNED, 3},
                {"_Znam" ALIGNED NOTHROW, "_Znam" ALIGNED, 3},
                {"_ZdaPv", "_ZdlPv", 1},
                {"_ZdlPvm", "_ZdlPv", 1},
                {"_ZdaPvm", "_ZdaPv", 1},
                {"_ZdlPv" NOTHROW, "_ZdlPv", 1},
                {"_ZdaPv" NOTHROW, "_ZdaPv", 1},
                {"_ZdaPv" ALIGNED, "_ZdlPv" ALIGNED, 3},
                {"_ZdlPvm" ALIGNED, "_ZdlPv" ALIGNED, 5},
                {"_ZdaPvm" ALIGNED, "_ZdaPv" ALIGNED, 5},
                {"_ZdlPv" ALIGNED NOTHROW, "_ZdlPv" ALIGNED, 3},
                {"_ZdaPv" ALIGNED NOTHROW, "_ZdaPv" ALIGNED, 3}};

/* The program's own definition that the form comes to in the end; or NULL. */
static LLVMValueRef find_replacement(LLVMModuleRef module, const char *form) {
  LLVMValueRef own = LLVMGetNamedFunction(module, form);
  if (own && !LLVMIsDeclaration(own)) return own;
  for (size_t i = 0; i < PW_COUNT(defaults); i++)
    if (!strcmp(defaults[i].form, form)) return find_replacement(module, defaults[i].callee);
  return NULL;
}

static void forward(LLVMValueRef form, LLVMValueRef callee, unsigned passed) {
  LLVMValueRef arguments[2];
  unsigned count = 0;
  for (unsigned i = 0; i < LLVMCountParams(form); i++)
    if (passed >> i & 1) arguments[count++] = LLVMGetParam(form, i);
  if (count != LLVMCountParams(callee)) return;
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(form));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, form, ""));
  LLVMValueRef result =
      LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
  if (LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(builder);
  else
    LLVMBuildRet(builder, result);
  LLVMDisposeBuilder(builder);
  pw_c_ir_mark_library(form);
}

void pw_c_forward_to_replaced_new(LLVMModuleRef module) {
  for (size_t i = 0; i < PW_COUNT(defaults); i++) {
    LLVMValueRef form = LLVMGetNamedFunction(module, defaults[i].form);
    LLVMValueRef own = find_replacement(module, defaults[i].callee);
    if (form && own && LLVMIsDeclaration(form)) forward(form, own, defaults[i].passed);
  }
}
