#include "lang/c/native/system_libc.h"

#include "base/text.h"
#include "lang/c/abi/names.h"
#include "lang/c/abi/system_functions.h"
#include "lang/c/ir/ir.h"

#define NAME(name) #name,
#define NAME_OF_SHAPED(name, shape) #name,

static const char *const direct[] = {PW_C_SYSTEM_DIRECT(NAME)};
static const char *const indirect[] = {PW_C_SYSTEM_WATCHED(NAME_OF_SHAPED) PW_C_SYSTEM_LOCALISED(
    NAME_OF_SHAPED) PW_C_SYSTEM_WRAPPED(NAME)};
static const char *const timed[] = {PW_C_SYSTEM_WATCHED(NAME_OF_SHAPED) PW_C_SYSTEM_TIMED(NAME)};

/* Turns all uses of the libc's function to a declaration with this prefix. Gives our definition,
 * which is then named for the driver; or NULL if the program does not use it. */
static LLVMValueRef divert(LLVMModuleRef module, const char *name, const char *prefix) {
  LLVMValueRef own = LLVMGetNamedFunction(module, name);
  if (!own || !pw_c_ir_is_library(own)) return NULL;
  pw_text text = {0};
  pw_text_format(&text, "__pw_own_%s", name);
  pw_c_ir_rename(own, text.bytes);
  pw_text_clear(&text);
  pw_text_format(&text, "%s%s", prefix, name);
  LLVMValueRef other = LLVMAddFunction(module, text.bytes, LLVMGlobalGetValueType(own));
  pw_text_free(&text);
  LLVMAddAttributeAtIndex(other, LLVMAttributeFunctionIndex,
                          LLVMGetStringAttributeAtIndex(own, LLVMAttributeFunctionIndex,
                                                        PW_C_LIBRARY_ATTRIBUTE,
                                                        sizeof PW_C_LIBRARY_ATTRIBUTE - 1));
  LLVMReplaceAllUsesWith(own, other);
  return own;
}

/* The driver's own work may have left a number there. */
static void clear_errno(LLVMModuleRef module) {
  LLVMValueRef locate = LLVMGetNamedFunction(module, "__errno_location");
  if (!locate || !pw_c_ir_is_library(locate)) return;
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMValueRef entry = LLVMGetNamedFunction(module, PW_C_ENTRY);
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(entry)));
  LLVMBuildStore(builder, LLVMConstNull(LLVMInt32TypeInContext(context)),
                 LLVMBuildCall2(builder, LLVMGlobalGetValueType(locate), locate, NULL, 0, ""));
  LLVMDisposeBuilder(builder);
}

static void call_directly(LLVMModuleRef module, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    LLVMValueRef own = divert(module, names[i], "");
    if (own) LLVMDeleteFunction(own);
  }
}

void pw_c_use_unwatched_system_libc(LLVMModuleRef module) {
  call_directly(module, direct, PW_COUNT(direct));
  call_directly(module, timed, PW_COUNT(timed));
  clear_errno(module);
}

void pw_c_use_system_libc(LLVMModuleRef module) {
  call_directly(module, direct, PW_COUNT(direct));
  for (size_t i = 0; i < PW_COUNT(indirect); i++) {
    LLVMValueRef own = divert(module, indirect[i], "__pw_system_");
    if (own) LLVMSetLinkage(own, LLVMExternalLinkage);
  }
  clear_errno(module);
}
