#include "lang/c/load/constructors.h"

#include "lang/c/abi/names.h"
#include "lang/c/ir/ir.h"

#include <stdio.h>
#include <string.h>

/* The lowest priority runs first, and .preinit_array before all. */
enum { EARLIEST = -1, USUAL_PRIORITY = 65535, NO_PRIORITY };

/* Where a file lists the functions of one kind. A record is a variable that points to one, and
 * whose name sorts in the order of their priorities. */
typedef struct kind {
  const char *list, *earliest_section, *section, *old_section, *record_prefix;
} kind;

static const kind constructors = {"llvm.global_ctors", ".preinit_array", ".init_array", ".ctors",
                                  "__pw_constructor."};
static const kind destructors = {"llvm.global_dtors", NULL, ".fini_array", ".dtors",
                                 "__pw_destructor."};

typedef struct recorder {
  const kind *kind;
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

static long priority_of(const kind *of, LLVMValueRef variable) {
  if (of->earliest_section && section_suffix(variable, of->earliest_section)) return EARLIEST;
  const char *suffix = section_suffix(variable, of->section);
  if (suffix) return number_in(suffix, USUAL_PRIORITY);
  suffix = section_suffix(variable, of->old_section);
  return suffix ? USUAL_PRIORITY - number_in(suffix, 0) : NO_PRIORITY;
}

bool pw_c_has_constructors(LLVMModuleRef module) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (priority_of(&constructors, at) != NO_PRIORITY) return true;
  return LLVMGetNamedGlobal(module, constructors.list) != NULL;
}

/* `value` is a pointer to a function, or an array of them. */
static void record(recorder *self, long priority, LLVMValueRef value) {
  if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind) {
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
      record(self, priority, LLVMGetOperand(value, (unsigned)i));
    return;
  }
  char name[96];
  (void)snprintf(name, sizeof name, "%s%05ld.%010zu.%010zu", self->kind->record_prefix,
                 priority - EARLIEST, self->place, self->count++);
  LLVMSetInitializer(LLVMAddGlobal(self->module, LLVMTypeOf(value), name), value);
}

/* Whether there are any. */
static bool record_all(const kind *of, LLVMModuleRef module, size_t place) {
  recorder self = {of, module, place, 0};
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (priority_of(of, at) != NO_PRIORITY)
      record(&self, priority_of(of, at), LLVMGetInitializer(at));
  /* Each item of LLVM's list is a priority and a function. */
  LLVMValueRef global = LLVMGetNamedGlobal(module, of->list);
  LLVMValueRef list = global ? LLVMGetInitializer(global) : NULL;
  for (int i = 0; list && i < LLVMGetNumOperands(list); i++) {
    LLVMValueRef item = LLVMGetOperand(list, (unsigned)i);
    if (LLVMGetNumOperands(item) < 2 || LLVMIsNull(LLVMGetOperand(item, 1))) continue;
    uint64_t priority = LLVMConstIntGetZExtValue(LLVMGetOperand(item, 0));
    record(&self, (long)PW_MIN(priority, (uint64_t)USUAL_PRIORITY), LLVMGetOperand(item, 1));
  }
  return self.count;
}

void pw_c_record_constructors(LLVMModuleRef module, size_t place) {
  record_all(&constructors, module, place);
  if (!record_all(&destructors, module, place)) return;
  LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetModuleContext(module));
  LLVMTypeRef function = LLVMPointerType(LLVMFunctionType(nothing, NULL, 0, false), 0);
  LLVMValueRef add =
      LLVMAddFunction(module, PW_C_ADD_DESTRUCTOR, LLVMFunctionType(nothing, &function, 1, false));
  /* Linking would drop a declaration that nothing uses. */
  LLVMValueRef user = LLVMAddGlobal(module, LLVMTypeOf(add), "__pw_destructors");
  LLVMSetInitializer(user, add);
  LLVMSetLinkage(user, LLVMWeakAnyLinkage);
}

static int by_name(const void *left, const void *right) {
  return strcmp(pw_c_ir_name(*(const LLVMValueRef *)left),
                pw_c_ir_name(*(const LLVMValueRef *)right));
}

static void list_all(const kind *of, LLVMModuleRef module, pw_c_constructors *functions) {
  for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
    if (!strncmp(pw_c_ir_name(at), of->record_prefix, strlen(of->record_prefix)) &&
        !LLVMIsDeclaration(at))
      PW_PUSH(*functions, at);
  if (functions->count)
    qsort((void *)functions->items, functions->count, sizeof(LLVMValueRef), by_name);
  for (size_t i = 0; i < functions->count; i++)
    functions->items[i] = LLVMGetInitializer(functions->items[i]);
}

void pw_c_list_constructors(LLVMModuleRef module, pw_c_constructors *functions) {
  list_all(&constructors, module, functions);
}

void pw_c_list_destructors(LLVMModuleRef module, pw_c_constructors *functions) {
  list_all(&destructors, module, functions);
}
