#include "lang/c/load/link.h"

#include "base/os/parallel.h"
#include "base/system.h"
#include "lang/c/abi/embedded.h"
#include "lang/c/assembly/rewrite.h"
#include "lang/c/ir/ir.h"
#include "lang/c/load/join.h"
#include "lang/c/load/select.h"
#include "lang/c/passes/redirect_calls.h"
#include "lang/c/passes/replaced_new.h"
#include "lang/c/passes/shift_counts.h"

#include <llvm-c/BitReader.h>

typedef struct linker {
  const pw_target_request *request;
  pw_c_linked *linked;
  pw_c_joiner joiner;
  LLVMModuleRef libc; /* its function bodies are read only when they are linked */
  pw_error *error;
} linker;

/* Without a handler LLVM prints its errors and exits. */
static void keep_llvm_error(LLVMDiagnosticInfoRef info, void *llvm_error) {
  if (!llvm_error || LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
  char *message = LLVMGetDiagInfoDescription(info);
  pw_error_set(llvm_error, "%s", message);
  LLVMDisposeMessage(message);
}

/* Reads the libc's declarations while clang is at work on the first files. */
static void begin(void *context, unsigned worker, size_t task) {
  (void)worker;
  linker *self = context;
  pw_c_archive *archive = self->joiner.archive;
  if (!task) {
    pw_c_compile_all(archive->compiler, &archive->asked);
    return;
  }
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange((const char *)pw_c_libc, pw_c_libc_size, "libc", false);
  LLVMGetBitcodeModuleInContext2(self->linked->context, buffer, &self->libc);
}

static bool open_all(linker *self) {
  enum { THREAD_STACK = 8 << 20 };
  if (!pw_c_archive_open(self->joiner.archive)) return false;
  pw_parallel_run(2, self->request->jobs ? self->request->jobs : pw_system_cores(), THREAD_STACK,
                  begin, self);
  if (self->libc) return pw_c_archive_load(self->joiner.archive);
  return pw_error_set(self->error, "cannot read the built-in libc: %s",
                      self->joiner.llvm_error.message);
}

static void adapt_to_program(LLVMValueRef global, void *program) {
  if (LLVMIsDeclaration(global)) return;
  if (LLVMIsAFunction(global)) pw_c_ir_mark_library(global);
  /* The program's own strlen serves the program; the libc goes on using the one that it knows. */
  LLVMValueRef own = pw_c_ir_find_global(program, pw_c_ir_name(global));
  if (!own || LLVMIsDeclaration(own)) {
    pw_c_make_optional(global, NULL);
    return;
  }
  pw_text name = {0};
  pw_text_format(&name, "libc.%s", pw_c_ir_name(global));
  pw_c_ir_rename(global, name.bytes);
  pw_text_free(&name);
  LLVMSetLinkage(global, LLVMInternalLinkage);
}

static bool link_program(linker *self, const pw_c_callee *callee) {
  pw_c_linked *linked = self->linked;
  pw_c_unit_list taken = {0};
  linked->function = callee->name;
  linked->callee_unit = callee->unit;
  if (pw_c_select(self->joiner.archive, callee, self->libc, &taken))
    linked->module = pw_c_join(&self->joiner, &taken, callee->unit);
  for (size_t i = 0; i < taken.count; i++) {
    const pw_c_unit *unit = taken.items[i];
    linked->has_duplicates |=
        unit->hidden.count || (unit != callee->unit && unit->symbols.has_main);
  }
  PW_RELEASE(taken);
  return linked->module != NULL;
}

static bool link_libc(linker *self, const pw_c_words *helpers) {
  pw_c_linked *linked = self->linked;
  linked->makes_objects = pw_c_makes_objects(linked->module);
  pw_c_forward_to_replaced_new(linked->module);
  pw_c_rewrite_assembly(linked->module);
  pw_c_redirect_calls(linked->module, self->request);
  if (self->request->wants.finds_faults) pw_c_keep_long_shifts(linked->module);
  for (size_t i = 0; i < helpers->count; i++)
    LLVMAddFunction(linked->module, helpers->items[i],
                    LLVMGlobalGetValueType(LLVMGetNamedFunction(self->libc, helpers->items[i])));
  pw_c_ir_visit_globals(self->libc, adapt_to_program, linked->module);
  if (!pw_c_join_into(&self->joiner, linked->module, &self->libc, "the built-in libc"))
    return false;
  if (!self->request->wants.finds_faults) pw_c_drop_requirements(linked->module);
  return true;
}

bool pw_c_link(const pw_c_compiler *compiler, pw_c_units *units, const pw_c_goal *goal,
               pw_c_linked *linked, pw_error *error) {
  *linked = (pw_c_linked){.context = LLVMContextCreate()};
  pw_c_archive archive = {
      .compiler = compiler, .units = units, .context = linked->context, .error = error};
  linker self = {compiler->request, linked, {.archive = &archive}, .error = error};
  LLVMContextSetDiagnosticHandler(linked->context, keep_llvm_error, &self.joiner.llvm_error);
  pw_c_callee callee;
  bool ok = open_all(&self) && pw_c_find_callee(&archive, &goal->functions, &callee) &&
            link_program(&self, &callee) && link_libc(&self, &goal->helpers);
  LLVMContextSetDiagnosticHandler(linked->context, keep_llvm_error, NULL);
  for (size_t i = 0; i < units->count; i++)
    if (units->items[i].module) LLVMDisposeModule(units->items[i].module);
  pw_c_archive_close(&archive);
  return ok;
}

/* The context takes with it every module that is left. */
void pw_c_linked_free(pw_c_linked *linked) {
  if (linked->context) LLVMContextDispose(linked->context);
  *linked = (pw_c_linked){0};
}
