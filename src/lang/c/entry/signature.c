#include "lang/c/entry/signature.h"

#include "base/text.h"
#include "lang/c/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

/* Where LLVM keeps the parts of debug nodes, for which its C API has no accessors. */
enum { BASE_TYPE = 3, TYPE_LIST = 3, MEMBERS = 4, SUBPROGRAM_TYPE = 4 };
enum { MAX_TYPE_DEPTH = 64, BYTE = 8 };

static LLVMValueRef *operands(pw_arena *arena, LLVMValueRef node, size_t *count) {
  *count = node ? LLVMGetMDNodeNumOperands(node) : 0;
  LLVMValueRef *all = pw_arena_new(arena, *count + 1, sizeof(LLVMValueRef));
  if (node) LLVMGetMDNodeOperands(node, all);
  return all;
}

static LLVMValueRef operand(pw_arena *arena, LLVMValueRef node, size_t index) {
  size_t count;
  LLVMValueRef *all = operands(arena, node, &count);
  return index < count ? all[index] : NULL;
}

/* Tags and encodings can be had only from the printed form. */
static bool mentions(LLVMValueRef node, const char *word) {
  char *text = LLVMPrintValueToString(node);
  bool found = strstr(text, word) != NULL;
  LLVMDisposeMessage(text);
  return found;
}

static const char *type_name(pw_arena *arena, LLVMValueRef type) {
  size_t size;
  const char *name = LLVMDITypeGetName(LLVMValueAsMetadata(type), &size);
  return size ? pw_arena_copy(arena, name, size) : "";
}

static LLVMMetadataKind kind_of(LLVMValueRef type) {
  return LLVMGetMetadataKind(LLVMValueAsMetadata(type));
}

/* Past typedefs, qualifiers, members and enumerations. NULL is void. */
static LLVMValueRef underlying(pw_arena *arena, LLVMValueRef type) {
  for (int depth = 0; type && depth < MAX_TYPE_DEPTH; depth++) {
    bool is_derived = kind_of(type) == LLVMDIDerivedTypeMetadataKind;
    if (is_derived ? mentions(type, "DW_TAG_pointer_type") : !mentions(type, "DW_TAG_enumeration"))
      break;
    type = operand(arena, type, BASE_TYPE);
  }
  return type;
}

static pw_c_shape shape_of(pw_arena *arena, LLVMValueRef type) {
  if (!type) return (pw_c_shape){.class = PW_C_CLASS_VOID};
  pw_c_shape shape = {PW_C_CLASS_OTHER, LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) / BYTE,
                      type_name(arena, type)};
  if (kind_of(type) == LLVMDIDerivedTypeMetadataKind)
    shape.class = PW_C_CLASS_POINTER;
  else if (kind_of(type) == LLVMDISubroutineTypeMetadataKind)
    shape.class = PW_C_CLASS_FUNCTION;
  else if (mentions(type, "DW_ATE_boolean"))
    shape.class = PW_C_CLASS_BOOL;
  else if (mentions(type, "DW_ATE_float"))
    shape.class = PW_C_CLASS_FLOAT;
  else if (mentions(type, "DW_ATE_signed") || mentions(type, "DW_ATE_unsigned"))
    shape.class = PW_C_CLASS_INTEGER;
  return shape;
}

static pw_c_shape element_of(pw_arena *arena, LLVMValueRef type, int depth) {
  type = underlying(arena, type);
  pw_c_shape whole = shape_of(arena, type), first = whole;
  if (whole.class != PW_C_CLASS_OTHER || depth == MAX_TYPE_DEPTH) return whole;
  if (mentions(type, "DW_TAG_array_type"))
    return element_of(arena, operand(arena, type, BASE_TYPE), depth + 1);
  size_t count;
  LLVMValueRef *members = operands(arena, operand(arena, type, MEMBERS), &count);
  for (size_t i = 0; i < count; i++) {
    pw_c_shape member = element_of(arena, members[i], depth + 1);
    if (i == 0) first = member;
    if (member.class != first.class || member.size != first.size) return whole;
  }
  return first;
}

/* The C declaration of `inner` as having this type. */
static const char *declare(pw_arena *arena, LLVMValueRef type, const char *inner, int depth) {
  if (!type || depth == MAX_TYPE_DEPTH) return pw_arena_format(arena, "void %s", inner);
  const char *name = type_name(arena, type);
  LLVMValueRef base = operand(arena, type, BASE_TYPE);
  if (kind_of(type) == LLVMDISubroutineTypeMetadataKind)
    return declare(arena, operand(arena, base, 0), pw_arena_format(arena, "(%s)(...)", inner),
                   depth + 1);
  if (mentions(type, "DW_TAG_array_type"))
    return declare(arena, base, pw_arena_format(arena, *inner == '*' ? "(%s)[]" : "%s[]", inner),
                   depth + 1);
  if (kind_of(type) == LLVMDICompositeTypeMetadataKind) {
    const char *other = mentions(type, "DW_TAG_union_type") ? "union" : "enum";
    return pw_arena_format(arena, "%s %s %s",
                           mentions(type, "DW_TAG_structure_type") ? "struct" : other, name, inner);
  }
  if (*name) return pw_arena_format(arena, "%s %s", name, inner);
  if (mentions(type, "DW_TAG_pointer_type"))
    return declare(arena, base, pw_arena_format(arena, "*%s", inner), depth + 1);
  bool shows_const =
      mentions(type, "DW_TAG_const_type") && !(base && mentions(base, "DW_TAG_pointer_type"));
  return pw_arena_format(arena, "%s%s", shows_const ? "const " : "",
                         declare(arena, base, inner, depth + 1));
}

static void read_declared(pw_arena *arena, LLVMValueRef type, pw_c_parameter *parameter) {
  parameter->text = declare(arena, type, parameter->name, 0);
  type = underlying(arena, type);
  parameter->shape = shape_of(arena, type);
  if (parameter->shape.class != PW_C_CLASS_POINTER) return;
  LLVMValueRef pointee = underlying(arena, operand(arena, type, BASE_TYPE));
  parameter->element = element_of(arena, pointee, 0);
  parameter->is_grouped = shape_of(arena, pointee).class == PW_C_CLASS_OTHER;
}

static pw_c_shape shape_in_ir(LLVMTypeRef type) {
  static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  switch (LLVMGetTypeKind(type)) {
  case LLVMPointerTypeKind: return (pw_c_shape){PW_C_CLASS_POINTER, sizeof(void *), "void"};
  case LLVMFloatTypeKind: return (pw_c_shape){PW_C_CLASS_FLOAT, sizeof(float), "float"};
  case LLVMDoubleTypeKind: return (pw_c_shape){PW_C_CLASS_FLOAT, sizeof(double), "double"};
  case LLVMIntegerTypeKind: {
    unsigned width = LLVMGetIntTypeWidth(type), size = width / BYTE;
    if (width == 1) return (pw_c_shape){PW_C_CLASS_BOOL, 1, "_Bool"};
    if (width % BYTE == 0 && size < PW_COUNT(integers) && integers[size])
      return (pw_c_shape){PW_C_CLASS_INTEGER, size, integers[size]};
    break;
  }
  default: break;
  }
  return (pw_c_shape){PW_C_CLASS_OTHER, 0, "struct"};
}

static LLVMAttributeRef find_attribute(LLVMValueRef function, size_t parameter, const char *name) {
  return LLVMGetEnumAttributeAtIndex(function, (unsigned)parameter + 1,
                                     LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

static void read_undeclared(pw_arena *arena, LLVMValueRef function, size_t index,
                            pw_c_parameter *parameter) {
  parameter->shape = shape_in_ir(LLVMTypeOf(LLVMGetParam(function, (unsigned)index)));
  if (find_attribute(function, index, "byval"))
    parameter->shape = (pw_c_shape){PW_C_CLASS_OTHER, 0, "struct"};
  parameter->text =
      pw_arena_format(arena, "%s %s%s", parameter->shape.name,
                      parameter->shape.class == PW_C_CLASS_POINTER ? "*" : "", parameter->name);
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

/* The result's type and then the parameters', ending in NULL if there are more; or none at all. */
static LLVMValueRef *declared_types(pw_arena *arena, LLVMValueRef function, size_t *count) {
  LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
  LLVMValueRef node = subprogram ? LLVMMetadataAsValue(context, subprogram) : NULL;
  return operands(arena, operand(arena, operand(arena, node, SUBPROGRAM_TYPE), TYPE_LIST), count);
}

static void read_parameters(pw_arena *arena, LLVMValueRef function, pw_c_signature *signature) {
  unsigned hidden = signature->result_in_memory != NULL, next = hidden;
  size_t type_count;
  LLVMValueRef *types = declared_types(arena, function, &type_count);
  if (type_count > 1 && !types[type_count - 1]) type_count--;
  bool is_declared = type_count > 1;
  signature->count = is_declared ? type_count - 1 : LLVMCountParams(function) - hidden;
  signature->parameters = pw_arena_new(arena, signature->count + 1, sizeof(pw_c_parameter));
  for (size_t i = 0; i < signature->count; i++) {
    pw_c_parameter *parameter = &signature->parameters[i];
    parameter->name = take_name(arena, function, &next, i);
    if (is_declared)
      read_declared(arena, types[i + 1], parameter);
    else
      read_undeclared(arena, function, i + hidden, parameter);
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
