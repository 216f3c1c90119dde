#include "lang/c/load/link.h"

#include "lang/c/embedded.h"
#include "lang/c/ir.h"
#include "lang/c/load/compile.h"
#include "lang/c/load/suggest.h"
#include "lang/c/lower/lower.h"
#include "lang/c/lower/primitives.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

typedef struct linker {
  const pw_target_request *request;
  pw_c_compiler compiler;
  LLVMModuleRef *modules; /* one for each file, until it is linked */
  LLVMModuleRef libc;     /* its function bodies are read only when they are linked */
  pw_names defined;       /* external names, and in `definers` the file of each */
  PW_VECTOR(size_t) definers;
  size_t current;
  pw_error complaint; /* LLVM's latest */
  pw_error *error;
  bool failed;
} linker;

/* Without a handler LLVM prints its errors and exits. */
static void keep_complaint(LLVMDiagnosticInfoRef info, void *complaint) {
  if (!complaint || LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
  char *message = LLVMGetDiagInfoDescription(info);
  pw_error_set(complaint, "%s", message);
  LLVMDisposeMessage(message);
}

static bool is_exported(LLVMValueRef global) {
  return !LLVMIsDeclaration(global) && !pw_c_ir_is_static(global) &&
         LLVMGetLinkage(global) != LLVMAppendingLinkage;
}

static bool is_defined(const linker *self, const char *name) {
  return pw_names_find(&self->defined, name, strlen(name)) != PW_NO_NAME;
}

/* Takes the source, whether or not it can be linked. */
static bool link_into(linker *self, LLVMModuleRef module, LLVMModuleRef *source, const char *name) {
  bool failed = LLVMLinkModules2(module, *source);
  *source = NULL;
  return !failed ||
         pw_error_set(self->error, "%s: cannot link it: %s", name, self->complaint.message);
}

/* The linker copies a definition of this linkage only if something needs it. */
static void make_optional(LLVMValueRef global, void *unused) {
  (void)unused;
  if (is_exported(global)) LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
}

/* ---- The user's files ---- */

static void note_definition(LLVMValueRef global, void *context) {
  linker *self = context;
  const char *name = pw_c_ir_name(global);
  if (!is_exported(global)) return;
  uint32_t number = pw_names_intern(&self->defined, name, strlen(name));
  if (number == self->definers.count) PW_PUSH(self->definers, self->current);
  size_t *definer = &self->definers.items[number];
  if (*definer == self->current || LLVMGetLinkage(global) != LLVMExternalLinkage) return;
  if (LLVMGetLinkage(pw_c_ir_find_global(self->modules[*definer], name)) != LLVMExternalLinkage) {
    *definer = self->current;
  } else if (!self->failed) {
    self->failed = true;
    pw_error_set(self->error, "%s: '%s' is already defined in %s",
                 self->request->files[self->current], name, self->request->files[*definer]);
  }
}

static bool compile_all(linker *self) {
  for (size_t i = 0; i < self->request->file_count && !self->failed; i++) {
    self->modules[i] = pw_c_compile(&self->compiler, self->request->files[i], NULL, self->error);
    if (!self->modules[i]) return false;
    /* Each file may have a main of its own. */
    LLVMValueRef start = LLVMGetNamedFunction(self->modules[i], "main");
    if (start && is_exported(start)) LLVMSetLinkage(start, LLVMInternalLinkage);
    self->current = i;
    pw_c_ir_visit_globals(self->modules[i], note_definition, self);
  }
  return !self->failed;
}

static bool is_missing(const linker *self, LLVMValueRef function) {
  const char *name = pw_c_ir_name(function);
  return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) && !is_defined(self, name) &&
         !pw_c_is_primitive(name) && !LLVMGetNamedFunction(self->libc, name);
}

/* A C99 inline function has no body in unoptimised code, yet programs rely on its being inlined. */
static bool add_inline_functions(linker *self, size_t file) {
  const char *path = self->request->files[file];
  bool lacks_any = false;
  PW_C_EACH_FUNCTION(function, self->modules[file]) lacks_any |= is_missing(self, function);
  if (!lacks_any || pw_c_is_bitcode(path)) return true;
  pw_error ignored;
  LLVMModuleRef extra = pw_c_compile(&self->compiler, path, "-fgnu89-inline", &ignored);
  if (!extra) return true;
  static const char *const lists[] = {"llvm.global_ctors", "llvm.used", "llvm.compiler.used"};
  for (size_t i = 0; i < PW_COUNT(lists); i++)
    if (LLVMGetNamedGlobal(extra, lists[i])) LLVMDeleteGlobal(LLVMGetNamedGlobal(extra, lists[i]));
  pw_c_ir_visit_globals(extra, make_optional, NULL);
  return link_into(self, self->modules[file], &extra, path);
}

/* The file with the external definition, or else the first with a static one; or file_count. */
static size_t find_home(const linker *self, const char *name) {
  uint32_t number = pw_names_find(&self->defined, name, strlen(name));
  size_t count = self->request->file_count, home = count;
  if (number != PW_NO_NAME) {
    home = self->definers.items[number];
    return pw_c_ir_find_definition(self->modules[home], name) ? home : count;
  }
  for (size_t i = 0; i < count; i++) {
    if (!pw_c_ir_find_definition(self->modules[i], name)) continue;
    if (home == count)
      home = i;
    else
      pw_warnings_add(self->request->warnings, "%s has a %s of its own; the one in %s is called",
                      self->request->files[i], name, self->request->files[home]);
  }
  return home;
}

/* ---- The libc ---- */

static bool open_libc(linker *self) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange((const char *)pw_c_libc, pw_c_libc_size, "libc", false);
  return !LLVMGetBitcodeModuleInContext2(self->compiler.context, buffer, &self->libc) ||
         pw_error_set(self->error, "cannot read the built-in libc: %s", self->complaint.message);
}

static void adapt_to_program(LLVMValueRef global, void *program) {
  if (LLVMIsDeclaration(global)) return;
  if (LLVMIsAFunction(global)) {
    LLVMAttributeRef mark =
        LLVMCreateStringAttribute(LLVMGetModuleContext(program), PW_C_LIBRARY_ATTRIBUTE,
                                  sizeof PW_C_LIBRARY_ATTRIBUTE - 1, "", 0);
    LLVMAddAttributeAtIndex(global, LLVMAttributeFunctionIndex, mark);
  }
  /* The program's own strlen serves the program; the libc goes on using the one that it knows. */
  LLVMValueRef own = pw_c_ir_find_global(program, pw_c_ir_name(global));
  if (!own || LLVMIsDeclaration(own)) {
    make_optional(global, NULL);
    return;
  }
  pw_text name = {0};
  pw_text_format(&name, "libc.%s", pw_c_ir_name(global));
  pw_c_ir_rename(global, name.bytes);
  pw_text_free(&name);
  LLVMSetLinkage(global, LLVMInternalLinkage);
}

/* Formatting a number that depends on the input makes a path for each count of digits. Where the
 * program ignores what printf returns, nothing can tell whether that was done. */
static void quieten(LLVMModuleRef module, const char *name, const char *quiet_name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  if (!function || !LLVMIsDeclaration(function)) return;
  LLVMValueRef quiet = LLVMAddFunction(module, quiet_name, LLVMGlobalGetValueType(function));
  for (LLVMUseRef use = LLVMGetFirstUse(function), next; use; use = next) {
    next = LLVMGetNextUse(use);
    LLVMValueRef call = LLVMGetUser(use);
    if (LLVMIsACallInst(call) && LLVMGetCalledValue(call) == function && !LLVMGetFirstUse(call))
      LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1, quiet);
  }
}

static bool link_all(linker *self, size_t home, pw_c_linked *linked) {
  linked->home = self->request->files[home];
  linked->module = self->modules[home];
  self->modules[home] = NULL;
  for (size_t i = 0; i < self->request->file_count; i++) {
    if (i == home) continue;
    linked->has_other_main |= pw_c_ir_find_definition(self->modules[i], "main") != NULL;
    if (!link_into(self, linked->module, &self->modules[i], self->request->files[i])) return false;
  }
  const pw_cost *cost = &self->request->cost;
  if (cost->kind != PW_COST_CALLS || !strstr(cost->function, "printf")) {
    quieten(linked->module, "printf", "__pw_quiet_printf");
    quieten(linked->module, "fprintf", "__pw_quiet_fprintf");
  }
  pw_c_ir_visit_globals(self->libc, adapt_to_program, linked->module);
  return link_into(self, linked->module, &self->libc, "the built-in libc");
}

static bool link_program(linker *self, const char *function, pw_c_linked *linked) {
  if (!compile_all(self) || !open_libc(self)) return false;
  size_t count = self->request->file_count;
  for (size_t i = 0; i < count; i++)
    if (!add_inline_functions(self, i)) return false;
  size_t home = find_home(self, function);
  if (home < count) return link_all(self, home, linked);
  return pw_c_report_unknown(&self->compiler, self->modules, function, self->error);
}

bool pw_c_link(const pw_target_request *request, const pw_c_words *wanted, pw_c_linked *linked,
               pw_error *error) {
  *linked = (pw_c_linked){.context = LLVMContextCreate()};
  linker self = {.request = request, .error = error};
  self.modules = pw_memory_new(request->file_count, sizeof(LLVMModuleRef));
  LLVMContextSetDiagnosticHandler(linked->context, keep_complaint, &self.complaint);
  bool ok = pw_c_compiler_open(&self.compiler, request, linked->context, wanted, error) &&
            link_program(&self, wanted->items[0], linked);
  LLVMContextSetDiagnosticHandler(linked->context, keep_complaint, NULL);
  pw_c_compiler_close(&self.compiler);
  pw_names_free(&self.defined);
  PW_RELEASE(self.definers);
  free((void *)self.modules);
  return ok;
}

/* The context takes with it every module that is left. */
void pw_c_linked_free(pw_c_linked *linked) {
  if (linked->context) LLVMContextDispose(linked->context);
  *linked = (pw_c_linked){0};
}
