#include "lang/c/entry/openers.h"

#include "base/vector.h"
#include "lang/c/ir/ir.h"

#include <string.h>

/* The values that are still to be looked at, each once. */
typedef struct worklist {
  pw_map seen;
  PW_VECTOR(LLVMValueRef) pending;
} worklist;

static void add(worklist *list, LLVMValueRef value) {
  if (!(*pw_map_at(&list->seen, (uintptr_t)value))++) PW_PUSH(list->pending, value);
}

static void free_worklist(worklist *list) {
  pw_map_free(&list->seen);
  PW_RELEASE(list->pending);
}

static LLVMValueRef callee_of(LLVMValueRef call) {
  return LLVMIsACallInst(call) || LLVMIsAInvokeInst(call)
             ? LLVMIsAFunction(pw_c_ir_uncast(LLVMGetCalledValue(call)))
             : NULL;
}

/* The path that an instruction opens, or NULL. */
static LLVMValueRef opened_by(LLVMValueRef call) {
  static const char *const openers[] = {"fopen",  "fopen64",  "freopen",    "freopen64",
                                        "open",   "open64",   "__open_2",   "__open64_2",
                                        "openat", "openat64", "__openat_2", "__openat64_2"};
  LLVMValueRef callee = callee_of(call);
  for (size_t i = 0; callee && pw_c_ir_is_library(callee) && i < PW_COUNT(openers); i++) {
    if (strcmp(pw_c_ir_name(callee), openers[i]) != 0) continue;
    unsigned index = strstr(openers[i], "openat") != NULL;
    return index < LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, index) : NULL;
  }
  return NULL;
}

/* ---- Any path ---- */

bool pw_c_opens_any_path(LLVMValueRef function) {
  pw_c_ir_functions reached = {0};
  pw_c_ir_list_reached(function, &reached);
  bool opens = false;
  for (size_t i = 0; !opens && i < reached.count; i++) PW_C_EACH_INSTRUCTION(at, reached.items[i]) {
      LLVMValueRef path = opened_by(at);
      opens |= path && !LLVMIsAConstant(path);
    }
  PW_RELEASE(reached);
  return opens;
}

/* ---- Parameters ---- */

typedef struct usage {
  worklist list; /* the values that are the parameter, and the locals that hold it */
  bool is_opened, is_inspected;
} usage;

static void follow_call(usage *self, LLVMValueRef call, LLVMValueRef value) {
  LLVMValueRef callee = callee_of(call);
  const char *name = pw_c_ir_name(callee);
  if (opened_by(call) == value) {
    self->is_opened = true;
  } else if (pw_c_ir_is_library(callee) || LLVMIsDeclaration(callee)) {
    self->is_inspected |= !strncmp(name, "str", 3) || strstr(name, "mem") || strstr(name, "cpy") ||
                          strstr(name, "sprintf") || strstr(name, "snprintf");
  } else {
    for (unsigned i = 0; i < PW_MIN(LLVMGetNumArgOperands(call), LLVMCountParams(callee)); i++)
      if (LLVMGetOperand(call, i) == value) add(&self->list, LLVMGetParam(callee, i));
  }
}

static void follow_use(usage *self, LLVMValueRef user, LLVMValueRef value) {
  if (LLVMIsAAllocaInst(value)) {
    if (LLVMIsALoadInst(user)) add(&self->list, user);
  } else if (LLVMIsAStoreInst(user) && LLVMIsAAllocaInst(LLVMGetOperand(user, 1))) {
    add(&self->list, LLVMGetOperand(user, 1));
  } else if (LLVMIsABitCastInst(user) || LLVMIsAPHINode(user)) {
    add(&self->list, user);
  } else if (callee_of(user)) {
    follow_call(self, user, value);
  } else if (!LLVMIsAICmpInst(user)) {
    self->is_inspected = true;
  }
}

void pw_c_list_path_parameters(LLVMValueRef function, bool only_opened, pw_names *names) {
  for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter;
       parameter = LLVMGetNextParam(parameter)) {
    if (LLVMGetTypeKind(LLVMTypeOf(parameter)) != LLVMPointerTypeKind) continue;
    usage self = {0};
    for (add(&self.list, parameter); self.list.pending.count;) {
      LLVMValueRef value = PW_POP(self.list.pending);
      for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        follow_use(&self, LLVMGetUser(use), value);
    }
    free_worklist(&self.list);
    const char *name = pw_c_ir_name(parameter);
    if (self.is_opened && !(only_opened && self.is_inspected))
      pw_names_intern(names, name, strlen(name));
  }
}
