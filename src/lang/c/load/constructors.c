#include "lang/c/load/constructors.h"

#include "lang/c/ir/ir.h"

#include <stdio.h>
#include <string.h>

/* The lowest priority runs first, and .preinit_array before all. */
enum { EARLIEST = -1, USUAL_PRIORITY = 65535, NO_PRIORITY };

/* A record is a variable that points to the function, and whose name sorts in the order of runs. */
static const char record_prefix[] = "__pw_constructor.";

typedef struct recorder {
  LLVMModuleRef module;
  size_t place, count;
} recorder;

/* What follows `name` in the variable's section: nothing, or a dot and a number. Else NULL. */
static const char *section_suffix(LLVMValueRef variable, const char *name) {
  const char *section = LLVMIsDeclaration(variable) ? NULL : LLVMGetSection(variable);
  size_t size = strlen(name);
  bool is_named = section && !strncmp(section, name, size) && strchr(".", section[size]);
  return is_named ? section + size : NULL;
}

static long number_in(const char *suffix, long otherwise) {
  return *suffix ? (long)PW_MIN(strtoul(suffix + 1, NULL, 10), (unsigned long)USUAL_PRIORITY)
                 : otherwise;
}

static long priority_of(LLVMValueRef variable) {
  if (section_suffix(variable, ".preinit_array")) return EARLIEST;
  const char *suffix = section_suffix(variable, ".init_array");
  if (suffix) return number_in(suffix, USUAL_PRIORITY);
  suffix = section_suffix(variable, ".ctors");
  return suffix ? USUAL_PRIORITY - number_in(suffix, 0) : NO_PRIORITY;
}

bool pw_c_has_constructors(LLVMModuleRef module) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (priority_of(at) != NO_PRIORITY) return true;
  return LLVMGetNamedGlobal(module, "llvm.global_ctors") != NULL;
}

bool pw_c_has_destructors(LLVMModuleRef module) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (section_suffix(at, ".fini_array") || section_suffix(at, ".dtors")) return true;
  return LLVMGetNamedGlobal(module, "llvm.global_dtors") != NULL;
}

/* `value` is a pointer to a function, or an array of them. */
static void record(recorder *self, long priority, LLVMValueRef value) {
  if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind) {
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
      record(self, priority, LLVMGetOperand(value, (unsigned)i));
    return;
  }
  char name[96];
  (void)snprintf(name, sizeof name, "%s%05ld.%010zu.%010zu", record_prefix, priority - EARLIEST,
                 self->place, self->count++);
  LLVMSetInitializer(LLVMAddGlobal(self->module, LLVMTypeOf(value), name), value);
}

void pw_c_record_constructors(LLVMModuleRef module, size_t place) {
  recorder self = {module, place, 0};
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (priority_of(at) != NO_PRIORITY) record(&self, priority_of(at), LLVMGetInitializer(at));
  /* Each item of LLVM's list is a priority and a function. */
  LLVMValueRef global = LLVMGetNamedGlobal(module, "llvm.global_ctors");
  LLVMValueRef list = global ? LLVMGetInitializer(global) : NULL;
  for (int i = 0; list && i < LLVMGetNumOperands(list); i++) {
    LLVMValueRef item = LLVMGetOperand(list, (unsigned)i);
    if (LLVMGetNumOperands(item) < 2 || LLVMIsNull(LLVMGetOperand(item, 1))) continue;
    uint64_t priority = LLVMConstIntGetZExtValue(LLVMGetOperand(item, 0));
    record(&self, (long)PW_MIN(priority, (uint64_t)USUAL_PRIORITY), LLVMGetOperand(item, 1));
  }
}

static int by_name(const void *left, const void *right) {
  return strcmp(pw_c_ir_name(*(const LLVMValueRef *)left),
                pw_c_ir_name(*(const LLVMValueRef *)right));
}

void pw_c_list_constructors(LLVMModuleRef module, pw_c_constructors *functions) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (!strncmp(pw_c_ir_name(at), record_prefix, sizeof record_prefix - 1) &&
        !LLVMIsDeclaration(at))
      PW_PUSH(*functions, at);
  if (functions->count)
    qsort((void *)functions->items, functions->count, sizeof(LLVMValueRef), by_name);
  for (size_t i = 0; i < functions->count; i++)
    functions->items[i] = LLVMGetInitializer(functions->items[i]);
}
