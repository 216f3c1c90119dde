#include "lang/c/signature/signature.h"

#include "base/text.h"
#include "lang/c/ir/ir.h"
#include "lang/c/signature/containers.h"
#include "lang/c/signature/types.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { BYTE = 8 };

static pw_c_canonical_type canonical_in_ir(LLVMTypeRef type) {
  static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  switch (LLVMGetTypeKind(type)) {
  case LLVMPointerTypeKind:
    return (pw_c_canonical_type){PW_C_CLASS_POINTER, sizeof(void *), "void"};
  case LLVMFloatTypeKind: return (pw_c_canonical_type){PW_C_CLASS_FLOAT, sizeof(float), "float"};
  case LLVMDoubleTypeKind: return (pw_c_canonical_type){PW_C_CLASS_FLOAT, sizeof(double), "double"};
  case LLVMIntegerTypeKind: {
    unsigned width = LLVMGetIntTypeWidth(type), size = width / BYTE;
    if (width == 1) return (pw_c_canonical_type){PW_C_CLASS_BOOL, 1, "_Bool"};
    if (width % BYTE == 0 && size < PW_COUNT(integers) && integers[size])
      return (pw_c_canonical_type){PW_C_CLASS_INTEGER, size, integers[size]};
    break;
  }
  default: break;
  }
  return (pw_c_canonical_type){PW_C_CLASS_OTHER, 0, "struct"};
}

static LLVMAttributeRef find_attribute(LLVMValueRef function, size_t parameter, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, (unsigned)parameter + 1,
                                     pw_c_ir_attribute_kind(name));
}

static void read_undeclared(pw_arena *arena, LLVMValueRef function, size_t index,
                            pw_c_parameter *parameter) {
  parameter->canonical = canonical_in_ir(LLVMTypeOf(LLVMGetParam(function, (unsigned)index)));
  if (find_attribute(function, index, "byval"))
    parameter->canonical = (pw_c_canonical_type){PW_C_CLASS_OTHER, 0, "struct"};
  parameter->text =
      pw_arena_format(arena, "%s %s%s", parameter->canonical.name,
                      parameter->canonical.class == PW_C_CLASS_POINTER ? "*" : "", parameter->name);
}

/* A structure passed by value may take several of the IR's parameters, named "p.coerce0" and on. */
static const char *take_name(pw_arena *arena, LLVMValueRef function, unsigned *next, size_t index) {
  unsigned count = LLVMCountParams(function);
  const char *name = *next < count ? pw_c_ir_name(LLVMGetParam(function, (*next)++)) : "";
  size_t size = strcspn(name, ".");
  if (!size) return pw_arena_format(arena, "argument%zu", index + 1);
  while (name[size] && *next < count &&
         !strncmp(pw_c_ir_name(LLVMGetParam(function, *next)), name, size + 1))
    ++*next;
  return pw_arena_copy(arena, name, size);
}

static void read_parameters(pw_arena *arena, LLVMValueRef function, pw_c_signature *signature) {
  unsigned hidden = signature->result_in_memory != NULL, next = hidden;
  size_t type_count;
  LLVMValueRef *types = pw_c_type_list(arena, function, &type_count);
  if (type_count > 1 && !types[type_count - 1]) type_count--;
  bool is_declared = type_count > 1;
  signature->count = is_declared ? type_count - 1 : LLVMCountParams(function) - hidden;
  signature->parameters = pw_arena_new(arena, signature->count + 1, sizeof(pw_c_parameter));
  for (size_t i = 0; i < signature->count; i++) {
    pw_c_parameter *parameter = &signature->parameters[i];
    parameter->name = take_name(arena, function, &next, i);
    if (is_declared)
      pw_c_type_read(arena, types[i + 1], parameter);
    else
      read_undeclared(arena, function, i + hidden, parameter);
    pw_c_read_container(arena, parameter);
  }
}

pw_c_signature pw_c_signature_read(pw_arena *arena, LLVMValueRef function, const char *name,
                                   const char *file) {
  pw_c_signature signature = {.place = file};
  signature.is_variadic = LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
  LLVMAttributeRef result = find_attribute(function, 0, "sret");
  if (result) signature.result_in_memory = LLVMGetTypeAttributeValue(result);
  read_parameters(arena, function, &signature);

  pw_text text = {0};
  for (size_t i = 0; i < signature.count; i++)
    pw_text_format(&text, "%s%s", i ? ", " : "", signature.parameters[i].text);
  signature.text = pw_arena_format(arena, "%s(%s%s)", name, text.size ? text.bytes : "void",
                                   signature.is_variadic ? ", ..." : "");
  pw_text_free(&text);

  unsigned size = 0;
  const char *source = LLVMGetDebugLocFilename(function, &size);
  if (size)
    signature.place =
        pw_arena_format(arena, "%.*s:%u", (int)size, source, LLVMGetDebugLocLine(function));
  return signature;
}
