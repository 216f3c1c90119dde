#include "lang/c/entry/generate.h"

#include "lang/c/abi/names.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/constructors.h"

#include <llvm-c/Analysis.h>
#include <string.h>

typedef struct generator {
  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMTypeRef pointer, word;
  LLVMValueRef entry;
} generator;

static LLVMValueRef build_integer(const generator *self, const pw_expression *expression) {
  static const LLVMOpcode opcodes[] = {
      [PW_EXPRESSION_ADD] = LLVMAdd,         [PW_EXPRESSION_SUBTRACT] = LLVMSub,
      [PW_EXPRESSION_MULTIPLY] = LLVMMul,    [PW_EXPRESSION_DIVIDE] = LLVMSDiv,
      [PW_EXPRESSION_REMAINDER] = LLVMSRem,  [PW_EXPRESSION_SHIFT_LEFT] = LLVMShl,
      [PW_EXPRESSION_SHIFT_RIGHT] = LLVMAShr};
  LLVMValueRef stack[PW_MAX_EXPRESSION_STEPS] = {0};
  size_t height = 0;
  for (size_t i = 0; i < expression->count; i++) {
    const pw_expression_step *step = &expression->steps[i];
    if (step->op == PW_EXPRESSION_NUMBER) {
      stack[height++] = LLVMConstInt(self->word, (uint64_t)step->number, true);
    } else if (step->op == PW_EXPRESSION_SIZE) {
      stack[height++] = LLVMGetParam(self->entry, 1);
    } else if (height >= 2) {
      height--;
      stack[height - 1] =
          LLVMBuildBinOp(self->builder, opcodes[step->op], stack[height - 1], stack[height], "");
    }
  }
  return stack[0];
}

/* Writable, since old code writes to the strings that it is given. */
static LLVMValueRef build_string(const generator *self, const pw_c_actual *actual) {
  LLVMValueRef bytes =
      LLVMConstStringInContext(self->context, actual->bytes, (unsigned)actual->size, false);
  LLVMValueRef global = LLVMAddGlobal(self->module, LLVMTypeOf(bytes), "argument.string");
  LLVMSetInitializer(global, bytes);
  return global;
}

static LLVMValueRef build_input(const generator *self, const pw_argument *argument) {
  LLVMValueRef index = LLVMConstInt(self->word, argument->input, false);
  LLVMValueRef slot =
      LLVMBuildGEP2(self->builder, self->pointer, LLVMGetParam(self->entry, 0), &index, 1, "");
  LLVMValueRef object = LLVMBuildLoad2(self->builder, self->pointer, slot, "");
  if (argument->rank) return object;
  pw_sort sort = argument->type->sort;
  LLVMTypeRef type = LLVMDoubleTypeInContext(self->context);
  if (sort == PW_SORT_FLOAT) type = LLVMFloatTypeInContext(self->context);
  if (sort <= PW_MAX_WIDTH) type = LLVMIntTypeInContext(self->context, sort);
  object = LLVMBuildPointerCast(self->builder, object, LLVMPointerType(type, 0), "");
  return LLVMBuildLoad2(self->builder, type, object, "");
}

static LLVMValueRef build_actual(const generator *self, const pw_c_actual *actual) {
  switch (actual->kind) {
  case PW_C_ACTUAL_INTEGER: return build_integer(self, actual->integer);
  case PW_C_ACTUAL_REAL: return LLVMConstReal(LLVMDoubleTypeInContext(self->context), actual->real);
  case PW_C_ACTUAL_STRING: return build_string(self, actual);
  case PW_C_ACTUAL_NULL: return LLVMConstNull(self->pointer);
  case PW_C_ACTUAL_FUNCTION: return pw_c_ir_find_definition(self->module, actual->argument->text);
  default: return build_input(self, actual->argument);
  }
}

static bool is_integer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMIntegerTypeKind; }
static bool is_pointer(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }

/* The type that C gives an argument after the `...`. */
static LLVMTypeRef promoted(const generator *self, const pw_c_actual *actual, LLVMTypeRef type) {
  if (is_pointer(type)) return type;
  if (!is_integer(type)) return LLVMDoubleTypeInContext(self->context);
  bool is_int = actual->kind == PW_C_ACTUAL_INTEGER || LLVMGetIntTypeWidth(type) < 32;
  return is_int ? LLVMInt32TypeInContext(self->context) : type;
}

static LLVMValueRef convert(const generator *self, const pw_c_actual *actual, LLVMValueRef value,
                            LLVMTypeRef type) {
  LLVMTypeRef from = LLVMTypeOf(value);
  if (is_pointer(from)) return LLVMBuildPointerCast(self->builder, value, type, "");
  if (!is_integer(from)) return LLVMBuildFPCast(self->builder, value, type, "");
  if (!is_integer(type)) return LLVMBuildSIToFP(self->builder, value, type, "");
  if (LLVMGetIntTypeWidth(type) == 1)
    return LLVMBuildICmp(self->builder, LLVMIntNE, value, LLVMConstNull(from), "");
  bool is_signed = actual->kind != PW_C_ACTUAL_SCALAR || actual->argument->type->is_signed;
  return LLVMBuildIntCast2(self->builder, value, type, is_signed, "");
}

static LLVMValueRef build_call(const generator *self, LLVMValueRef function,
                               const pw_c_binding *binding) {
  PW_VECTOR(LLVMValueRef) values = {0};
  if (binding->signature.result_in_memory)
    PW_PUSH(values, LLVMBuildAlloca(self->builder, binding->signature.result_in_memory, ""));
  for (size_t i = 0; i < binding->call->arguments.count; i++) {
    const pw_c_actual *actual = &binding->actuals[i];
    LLVMValueRef value = build_actual(self, actual);
    LLVMTypeRef type = values.count < LLVMCountParams(function)
                           ? LLVMTypeOf(LLVMGetParam(function, (unsigned)values.count))
                           : promoted(self, actual, LLVMTypeOf(value));
    PW_PUSH(values, convert(self, actual, value, type));
  }
  LLVMValueRef call = LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(function), function,
                                     values.items, (unsigned)values.count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  PW_RELEASE(values);
  return call;
}

static LLVMValueRef build_list(const generator *self, LLVMValueRef *pointers, unsigned count) {
  LLVMValueRef list = LLVMConstArray(self->pointer, pointers, count);
  LLVMValueRef global = LLVMAddGlobal(self->module, LLVMTypeOf(list), "argument.list");
  LLVMSetInitializer(global, list);
  return LLVMConstPointerCast(global, self->pointer);
}

/* As glibc does, passes each the program's arguments and a list of variables. That is empty, and
 * only getenv has those of --env. */
static void build_constructor_calls(const generator *self) {
  pw_c_constructors functions = {0};
  pw_c_list_constructors(self->module, &functions);
  if (!functions.count) return;
  LLVMTypeRef count = LLVMInt32TypeInContext(self->context);
  LLVMTypeRef type =
      LLVMFunctionType(LLVMVoidTypeInContext(self->context),
                       (LLVMTypeRef[]){count, self->pointer, self->pointer}, 3, false);
  LLVMValueRef name =
      build_string(self, &(pw_c_actual){.bytes = "program", .size = strlen("program")});
  LLVMValueRef words[] = {LLVMConstPointerCast(name, self->pointer), LLVMConstNull(self->pointer)};
  LLVMValueRef arguments[] = {LLVMConstInt(count, 1, false), build_list(self, words, 2),
                              build_list(self, words + 1, 1)};
  for (size_t i = 0; i < functions.count; i++)
    LLVMBuildCall2(self->builder, type,
                   LLVMConstPointerCast(functions.items[i], LLVMPointerType(type, 0)), arguments, 3,
                   "");
  PW_RELEASE(functions);
}

static void build_libc_call(const generator *self, const char *name, LLVMValueRef *arguments) {
  LLVMValueRef function = LLVMGetNamedFunction(self->module, name);
  unsigned count = LLVMCountParams(function);
  for (unsigned i = 0; i < count; i++)
    arguments[i] =
        LLVMBuildBitCast(self->builder, arguments[i], LLVMTypeOf(LLVMGetParam(function, i)), "");
  LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
}

static void declare_variables(const generator *self, const pw_c_variables *variables) {
  for (const pw_c_variable *at = variables->items; at < variables->items + variables->count; at++)
    build_libc_call(self, at->input ? PW_C_DECLARE_INPUT : PW_C_DECLARE_CONSTANT,
                    (LLVMValueRef[]){LLVMBuildGlobalStringPtr(self->builder, at->name, ""),
                                     LLVMBuildGlobalStringPtr(
                                         self->builder, at->input ? at->input : at->value, ""),
                                     LLVMGetParam(self->entry, 1)});
}

/* They are added first, and so run after whatever the program gives to atexit. */
static void add_destructors(const generator *self) {
  pw_c_constructors functions = {0};
  pw_c_list_destructors(self->module, &functions);
  for (size_t i = 0; i < functions.count; i++)
    build_libc_call(self, PW_C_ADD_DESTRUCTOR, &functions.items[i]);
  PW_RELEASE(functions);
}

static bool is_main(const pw_c_binding *binding) {
  const char *name = binding->call->function;
  return !strcmp(name, "main") || !strcmp(name, "__pw_run_main");
}

/* The program exits after the call. That is no part of the call's cost, unless the call is main. */
static void build_exit(const generator *self, const pw_c_binding *binding, LLVMValueRef result,
                       const pw_target_request *request) {
  if (!LLVMGetNamedFunction(self->module, PW_C_FINISH) ||
      !(is_main(binding) || request->wants.finds_faults))
    return;
  LLVMTypeRef type = LLVMInt32TypeInContext(self->context);
  LLVMValueRef status =
      is_main(binding) && LLVMTypeOf(result) == type ? result : LLVMConstNull(type);
  build_libc_call(self, PW_C_FINISH, &status);
}

bool pw_c_generate_entry(LLVMValueRef function, const pw_c_binding *binding,
                         const pw_c_variables *variables, const pw_target_request *request,
                         pw_error *error) {
  generator self = {.module = LLVMGetGlobalParent(function)};
  if (pw_c_ir_find_global(self.module, PW_C_ENTRY))
    return pw_error_set(error, "%s: the name " PW_C_ENTRY " is reserved", binding->signature.place);
  self.context = LLVMGetModuleContext(self.module);
  self.pointer = LLVMPointerType(LLVMInt8TypeInContext(self.context), 0);
  self.word = LLVMInt64TypeInContext(self.context);
  LLVMTypeRef parameters[] = {LLVMPointerType(self.pointer, 0), self.word};
  self.entry =
      LLVMAddFunction(self.module, PW_C_ENTRY,
                      LLVMFunctionType(LLVMVoidTypeInContext(self.context), parameters, 2, false));
  self.builder = LLVMCreateBuilderInContext(self.context);
  LLVMPositionBuilderAtEnd(self.builder,
                           LLVMAppendBasicBlockInContext(self.context, self.entry, ""));
  declare_variables(&self, variables);
  add_destructors(&self);
  build_constructor_calls(&self);
  build_exit(&self, binding, build_call(&self, function, binding), request);
  LLVMBuildRetVoid(self.builder);
  LLVMDisposeBuilder(self.builder);
  /* An optimiser may have changed a static function's parameters and not its debug information. */
  return !LLVMVerifyFunction(self.entry, LLVMReturnStatusAction) ||
         pw_error_set(error, "%s: the compiled function does not take the arguments of %s",
                      binding->signature.place, binding->signature.text);
}

void pw_c_generate_attachment(LLVMModuleRef module, size_t declared) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMValueRef entry = LLVMGetNamedFunction(module, PW_C_ENTRY), inputs = LLVMGetParam(entry, 0);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(entry)));
  LLVMValueRef index = LLVMConstInt(LLVMInt64TypeInContext(context), declared, false);
  LLVMValueRef slot = LLVMBuildGEP2(builder, LLVMPointerType(LLVMInt8TypeInContext(context), 0),
                                    inputs, &index, 1, "");
  LLVMTypeRef parameter = LLVMTypeOf(slot);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), &parameter, 1, false);
  LLVMBuildCall2(builder, type, LLVMAddFunction(module, "__pw_attach", type), &slot, 1, "");
  LLVMDisposeBuilder(builder);
}
