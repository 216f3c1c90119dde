/* The module as a whole: what is reachable, its globals, and the code that starts a path. */
#include "lang/c/ir/ir.h"
#include "lang/c/lower/emit/lowering.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *keep_name(pw_c_program *program, const char *name) {
  return pw_names_text(&program->names, pw_names_intern(&program->names, name, strlen(name)), NULL);
}

void pw_c_refuse(pw_c_lowering *lowering, const char *format, ...) {
  if (lowering->problem) return;
  char message[200];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  lowering->problem = keep_name(lowering->program, message);
}

static uint32_t add_function(pw_c_program *program, const char *name, bool defined) {
  pw_c_function function = {.name = keep_name(program, name), .defined = defined};
  if (!defined) function.builtin = pw_c_find_primitive(name);
  PW_PUSH(program->functions, function);
  return (uint32_t)program->functions.count - 1;
}

uint32_t pw_c_builtin_function(pw_c_lowering *lowering, const char *name) {
  uint64_t *known = pw_map_at(&lowering->builtins, pw_c_key(keep_name(lowering->program, name)));
  if (!*known) *known = add_function(lowering->program, name, false);
  return (uint32_t)*known;
}

uint32_t pw_c_object_of(pw_c_lowering *lowering, LLVMValueRef global) {
  pw_c_program *program = lowering->program;
  uint64_t *known = pw_map_at(&lowering->objects, pw_c_key(global));
  if (*known) return (uint32_t)*known;
  pw_c_global object = {.name = keep_name(program, pw_c_ir_name(global)), .kind = PW_C_UNDEFINED};
  if (LLVMIsAFunction(global)) {
    object.kind = PW_C_CODE;
    object.function = add_function(program, object.name, !LLVMIsDeclaration(global));
  }
  *known = program->globals.count;
  PW_PUSH(program->globals, object);
  PW_PUSH(lowering->sources, global);
  return (uint32_t)*known;
}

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

static void release(pw_c_lowering *lowering) {
  pw_map *maps[] = {&lowering->objects, &lowering->builtins, &lowering->places, &lowering->values,
                    &lowering->blocks};
  for (size_t i = 0; i < PW_COUNT(maps); i++) pw_map_free(maps[i]);
  PW_RELEASE(lowering->sources);
  PW_RELEASE(lowering->operands);
  PW_RELEASE(lowering->labels);
  if (lowering->scratch) LLVMDisposeModule(lowering->scratch);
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
  pw_c_lowering lowering = {.program = program, .module = module, .layout = layout};
  program->cost = request->cost.kind;
  program->checks = request->wants.finds_faults ? request->checks : 0;
  if (program->cost == PW_COST_CALLS) lowering.counted = request->cost.function;
  PW_PUSH(program->places, (pw_place){0});
  PW_PUSH(program->globals, (pw_c_global){.name = "", .kind = PW_C_NULL});
  PW_PUSH(lowering.sources, NULL);
  add_function(program, "", true);
  emit_start(&lowering, entry);
  bool is_whole = lower_reachable(&lowering, &request->budget, error);
  release(&lowering);
  if (!is_whole) {
    pw_c_program_free(program);
    return NULL;
  }
  pw_c_finish(program);
  return program;
}

pw_place pw_c_program_locate(const pw_c_program *program, pw_site site) {
  uint32_t location = (uint32_t)site;
  return program->places
      .items[location < program->locations.count ? program->locations.items[location] : 0];
}

void pw_c_program_free(pw_c_program *program) {
  if (!program) return;
  for (size_t i = 0; i < program->globals.count; i++) free(program->globals.items[i].bytes);
  free(program->plain_code);
  PW_RELEASE(program->code);
  PW_RELEASE(program->origins);
  PW_RELEASE(program->arguments);
  PW_RELEASE(program->cases);
  PW_RELEASE(program->charges);
  PW_RELEASE(program->places);
  PW_RELEASE(program->locations);
  PW_RELEASE(program->functions);
  PW_RELEASE(program->globals);
  pw_names_free(&program->names);
  free(program);
}
