#include "lang/c/lower/lower.h"

#include "lang/c/abi/names.h"
#include "lang/c/bytecode/finish.h"
#include "lang/c/ir/ir.h"
#include "lang/c/lower/emit/code.h"
#include "lang/c/lower/emit/constants.h"
#include "lang/c/lower/function.h"

static void lower_variable(pw_c_lowering *lowering, LLVMValueRef variable, size_t number) {
  pw_c_global object = lowering->program->globals.items[number];
  LLVMValueRef initializer = LLVMGetInitializer(variable);
  uint64_t size = initializer ? LLVMABISizeOfType(lowering->layout, LLVMTypeOf(initializer)) : 0;
  lowering->problem = NULL;
  if (!initializer) {
    pw_c_refuse(lowering, "use of %s, which is not defined", object.name);
  } else if (size > PW_C_MAX_OBJECT) {
    pw_c_refuse(lowering, "use of %s, which is larger than 1 GiB", object.name);
  } else if (!LLVMIsNull(initializer)) {
    object.bytes = pw_memory_new(size + 1, 1);
    pw_c_write_constant(lowering, initializer, object.bytes);
  }
  object.problem = lowering->problem;
  if (!object.problem) {
    object.kind = LLVMIsGlobalConstant(variable) ? PW_C_READ_ONLY : PW_C_VARIABLE;
    object.size = (uint32_t)size;
  }
  lowering->program->globals.items[number] = object;
}

static void emit_start(pw_c_lowering *lowering, LLVMValueRef entry) {
  pw_c_program *program = lowering->program;
  pw_c_temporary(lowering, PW_C_REGISTER_SIZE);
  for (int i = 0; i < 2; i++)
    PW_PUSH(program->arguments,
            (pw_c_argument){.source = pw_c_temporary(lowering, PW_C_REGISTER_SIZE)});
  uint32_t object = pw_c_object_of(lowering, entry);
  uint32_t callee = program->globals.items[object].function;
  pw_c_emit(lowering, (pw_c_instruction){.family = PW_C_CALL, .third = callee, .count = 2});
  pw_c_emit_end(lowering, PW_END_RETURNED, "");
  program->functions.items[0].frame_size = lowering->frame_size;
}

static bool lower_reachable(pw_c_lowering *lowering, const pw_budget *budget, pw_error *error) {
  for (size_t i = 1; i < lowering->sources.count; i++) {
    if (!pw_c_has_time(budget, error)) return false;
    LLVMValueRef source = lowering->sources.items[i];
    if (!LLVMIsAFunction(source))
      lower_variable(lowering, source, i);
    else if (!LLVMIsDeclaration(source))
      pw_c_lower_function(lowering, source, lowering->program->globals.items[i].function);
  }
  return true;
}

pw_c_program *pw_c_lower(LLVMModuleRef module, const pw_target_request *request, pw_error *error) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(module);
  LLVMValueRef entry = LLVMGetNamedFunction(module, PW_C_ENTRY);
  if (!entry || LLVMIsDeclaration(entry)) {
    pw_error_set(error, "the module does not define " PW_C_ENTRY);
    return NULL;
  }
  if (LLVMPointerSize(layout) != 8 || LLVMByteOrder(layout) != LLVMLittleEndian) {
    pw_error_set(error, "the code is for %s; only 64-bit little-endian machines are supported",
                 LLVMGetTarget(module));
    return NULL;
  }
  pw_c_program *program = pw_memory_new(1, sizeof *program);
  pw_c_lowering lowering;
  pw_c_lowering_open(&lowering, program, module);
  program->cost = request->cost.kind;
  program->checks = request->wants.finds_faults ? request->checks : 0;
  if (program->cost == PW_COST_CALLS) lowering.counted = request->cost.function;
  emit_start(&lowering, entry);
  bool is_whole = lower_reachable(&lowering, &request->budget, error);
  pw_c_lowering_close(&lowering);
  if (!is_whole) {
    pw_c_program_free(program);
    return NULL;
  }
  pw_c_finish(program);
  return program;
}
