#include "lang/c/native/confine.h"

#include "base/text.h"
#include "lang/c/abi/primitives.h"
#include "lang/c/ir/blocks.h"
#include "lang/c/ir/ir.h"
#include "lang/c/native/instrument.h"

#include <string.h>

typedef struct confiner {
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMValueRef stop; /* the driver's __pw_native_stop(end, message) */
  pw_text text;
} confiner;

/* Attributes that would let a call be dropped, and with it its cost or its stop. */
static const char *const purities[] = {"readnone",   "readonly",     "memory",
                                       "argmemonly", "speculatable", "willreturn"};

/* A weak symbol that nothing defines is a null pointer. */
static bool is_absent(LLVMValueRef global) {
  return LLVMGetLinkage(global) == LLVMExternalWeakLinkage &&
         !pw_c_is_primitive(pw_c_ir_name(global));
}

static void drop_absent(LLVMValueRef global, void *unused) {
  (void)unused;
  if (is_absent(global)) LLVMReplaceAllUsesWith(global, LLVMConstNull(LLVMTypeOf(global)));
}

static LLVMValueRef find_undefined(LLVMValueRef user) {
  for (int i = 0; i < LLVMGetNumOperands(user); i++) {
    LLVMValueRef operand = LLVMGetOperand(user, (unsigned)i);
    if (LLVMIsAConstantExpr(operand)) operand = find_undefined(operand);
    if (LLVMIsAGlobalVariable(operand) && LLVMIsDeclaration(operand) && !is_absent(operand))
      return operand;
  }
  return NULL;
}

LLVMValueRef pw_c_undefined_variable(LLVMValueRef instruction) {
  return LLVMIsAPHINode(instruction) ? NULL : find_undefined(instruction);
}

static void build_stop(confiner *self, pw_end end, const char *message, const char *name) {
  pw_text_clear(&self->text);
  pw_text_format(&self->text, "%s%s", message, name);
  LLVMValueRef texts[] = {LLVMBuildGlobalStringPtr(self->builder, pw_end_name(end), ""),
                          LLVMBuildGlobalStringPtr(self->builder, self->text.bytes, "")};
  LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(self->stop), self->stop, texts, 2, "");
}

static void remove_assembly(confiner *self, LLVMValueRef call) {
  build_stop(self, PW_END_UNSUPPORTED, "inline assembly", "");
  if (LLVMIsATerminatorInst(call)) {
    /* `asm goto` keeps its edges, which phis refer to. */
    LLVMTypeRef type = LLVMInt32TypeInContext(self->context);
    unsigned count = LLVMGetNumSuccessors(call);
    LLVMValueRef jump =
        LLVMBuildSwitch(self->builder, LLVMConstNull(type), LLVMGetSuccessor(call, 0), count);
    for (unsigned i = 1; i < count; i++)
      LLVMAddCase(jump, LLVMConstInt(type, i, false), LLVMGetSuccessor(call, i));
  }
  pw_c_replace_instruction(call, LLVMGetFirstUse(call) ? LLVMGetUndef(LLVMTypeOf(call)) : NULL);
}

static void confine_call(confiner *self, LLVMValueRef call) {
  if (LLVMIsAInlineAsm(LLVMGetCalledValue(call))) {
    remove_assembly(self, call);
    return;
  }
  for (size_t i = 0; i < PW_COUNT(purities); i++) {
    unsigned kind = pw_c_ir_attribute_kind(purities[i]);
    if (kind) LLVMRemoveCallSiteEnumAttribute(call, LLVMAttributeFunctionIndex, kind);
  }
}

/* A division is kept even if its result is not needed, since it may trap. */
static void keep_division(confiner *self, LLVMValueRef division) {
  LLVMValueRef divisor = LLVMGetOperand(division, 1);
  if (LLVMIsAConstant(divisor)) {
    if (LLVMIsNull(divisor)) build_stop(self, PW_END_DIVISION_BY_ZERO, "a division by zero", "");
    return;
  }
  pw_c_keep_result(self->builder, division);
}

static void confine_instruction(confiner *self, LLVMValueRef instruction) {
  LLVMPositionBuilderBefore(self->builder, instruction);
  LLVMValueRef variable = pw_c_undefined_variable(instruction);
  if (variable)
    build_stop(self, PW_END_UNSUPPORTED, "use of the undefined variable ", pw_c_ir_name(variable));
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  switch (opcode) {
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
  case LLVMShl:
    /* Built afresh, it lacks the promise that it does not overflow. */
    pw_c_replace_instruction(instruction,
                             LLVMBuildBinOp(self->builder, opcode, LLVMGetOperand(instruction, 0),
                                            LLVMGetOperand(instruction, 1), ""));
    break;
  case LLVMSDiv:
  case LLVMUDiv:
  case LLVMSRem:
  case LLVMURem: keep_division(self, instruction); break;
  case LLVMLoad:
    if (!LLVMGetFirstUse(instruction)) LLVMSetVolatile(instruction, true);
    break;
  case LLVMCall:
  case LLVMCallBr:
  case LLVMInvoke: confine_call(self, instruction); break;
  case LLVMUnreachable:
    build_stop(self, PW_END_ABORT, "reached code that is marked unreachable", "");
    break;
  default: break;
  }
}

static void confine_body(confiner *self, LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block), next; at; at = next) {
      next = LLVMGetNextInstruction(at);
      confine_instruction(self, at);
    }
}

static void prefix_name(confiner *self, LLVMValueRef global, const char *prefix) {
  pw_text_clear(&self->text);
  pw_text_format(&self->text, "%s%s", prefix, pw_c_ir_name(global));
  pw_c_ir_rename(global, self->text.bytes);
}

static void bind_declaration(confiner *self, LLVMValueRef function) {
  pw_c_primitive primitive = pw_c_find_primitive(pw_c_ir_name(function)).primitive;
  if (primitive == PW_C_PRIMITIVE_MATH || primitive == PW_C_PRIMITIVE_FORMAT_FLOAT ||
      primitive == PW_C_PRIMITIVE_PARSE_FLOAT || pw_c_is_jump(primitive) ||
      pw_c_ir_is_library(function) ||
      !strncmp(pw_c_ir_name(function), PW_C_CHECK_PREFIX, sizeof PW_C_CHECK_PREFIX - 1))
    return;
  if (primitive != PW_C_NO_PRIMITIVE) {
    prefix_name(self, function, "__pw_native_");
    return;
  }
  LLVMPositionBuilderAtEnd(self->builder,
                           LLVMAppendBasicBlockInContext(self->context, function, ""));
  build_stop(self, PW_END_UNSUPPORTED, "call to ", pw_c_ir_name(function));
  LLVMBuildUnreachable(self->builder);
  LLVMSetVisibility(function, LLVMDefaultVisibility);
  LLVMSetLinkage(function, LLVMInternalLinkage);
}

static void confine_function(confiner *self, LLVMValueRef function) {
  for (size_t i = 0; i < PW_COUNT(purities); i++) {
    unsigned kind = pw_c_ir_attribute_kind(purities[i]);
    if (kind) LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind);
  }
  if (LLVMIsDeclaration(function))
    bind_declaration(self, function);
  else
    confine_body(self, function);
}

static void confine_global(LLVMValueRef global, void *self) {
  if (LLVMIsAGlobalVariable(global) && LLVMIsDeclaration(global)) {
    /* Only a pointer kept in data can still lead here, and it finds zeroes, not the system's own.
     */
    if (!LLVMTypeIsSized(LLVMGlobalGetValueType(global))) {
      LLVMReplaceAllUsesWith(global, LLVMConstNull(LLVMTypeOf(global)));
      return;
    }
    LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
    LLVMSetVisibility(global, LLVMDefaultVisibility);
    LLVMSetLinkage(global, LLVMInternalLinkage);
  }
  /* Code generation calls memcpy and fmod by name, and must not find the program's. */
  if (pw_c_ir_is_static(global)) prefix_name(self, global, PW_C_CONFINED_PREFIX);
}

void pw_c_confine(LLVMModuleRef module) {
  confiner self = {.context = LLVMGetModuleContext(module)};
  self.builder = LLVMCreateBuilderInContext(self.context);
  LLVMTypeRef text = LLVMPointerType(LLVMInt8TypeInContext(self.context), 0),
              texts[] = {text, text};
  self.stop =
      LLVMAddFunction(module, "__pw_native_stop",
                      LLVMFunctionType(LLVMVoidTypeInContext(self.context), texts, 2, false));
  pw_c_ir_visit_globals(module, drop_absent, NULL);
  PW_C_EACH_FUNCTION(function, module) {
    if (function != self.stop && !LLVMGetIntrinsicID(function)) confine_function(&self, function);
  }
  pw_c_ir_visit_globals(module, confine_global, &self);
  LLVMDisposeBuilder(self.builder);
  pw_text_free(&self.text);
}
