#include "lang/c/lower/emit/lowering.h"

#include "lang/c/ir/ir.h"
#include "lang/c/ir/symbols.h"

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

/* A function that is missing is told by its parameters too. */
static const char *shown_name(pw_c_program *program, LLVMValueRef global) {
  pw_arena arena = {0};
  const char *symbol = pw_c_ir_name(global);
  const char *name = keep_name(program, LLVMIsAFunction(global) && !LLVMIsDeclaration(global)
                                            ? pw_c_symbol_name(&arena, symbol)
                                            : pw_c_symbol_readable(&arena, symbol));
  pw_arena_free(&arena);
  return name;
}

uint32_t pw_c_object_of(pw_c_lowering *lowering, LLVMValueRef global) {
  pw_c_program *program = lowering->program;
  uint64_t *known = pw_map_at(&lowering->objects, pw_c_key(global));
  if (*known) return (uint32_t)*known;
  pw_c_global object = {.name = shown_name(program, global), .kind = PW_C_UNDEFINED};
  if (LLVMIsAFunction(global)) {
    object.kind = PW_C_CODE;
    object.function = add_function(program, object.name, !LLVMIsDeclaration(global));
  }
  *known = program->globals.count;
  PW_PUSH(program->globals, object);
  PW_PUSH(lowering->sources, global);
  return (uint32_t)*known;
}

void pw_c_lowering_open(pw_c_lowering *lowering, pw_c_program *program, LLVMModuleRef module) {
  *lowering = (pw_c_lowering){
      .program = program, .module = module, .layout = LLVMGetModuleDataLayout(module)};
  PW_PUSH(program->places, (pw_place){0});
  PW_PUSH(program->globals, (pw_c_global){.name = "", .kind = PW_C_NULL});
  PW_PUSH(lowering->sources, NULL);
  add_function(program, "", true);
}

void pw_c_lowering_close(pw_c_lowering *lowering) {
  pw_map *maps[] = {&lowering->objects, &lowering->builtins, &lowering->places, &lowering->values,
                    &lowering->blocks};
  for (size_t i = 0; i < PW_COUNT(maps); i++) pw_map_free(maps[i]);
  PW_RELEASE(lowering->sources);
  PW_RELEASE(lowering->operands);
  PW_RELEASE(lowering->labels);
  if (lowering->scratch) LLVMDisposeModule(lowering->scratch);
}
