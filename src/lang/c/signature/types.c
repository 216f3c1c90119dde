#include "lang/c/signature/types.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

/* Where LLVM keeps the parts of debug nodes, for which its C API has no accessors. */
enum { SCOPE = 1, NAME = 2, BASE_TYPE = 3, TYPE_LIST = 3, MEMBERS = 4, SUBPROGRAM_TYPE = 4 };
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

LLVMValueRef pw_c_type_underlying(pw_arena *arena, LLVMValueRef type) {
  for (int depth = 0; type && depth < MAX_TYPE_DEPTH; depth++) {
    bool is_derived = kind_of(type) == LLVMDIDerivedTypeMetadataKind;
    if (is_derived ? mentions(type, "DW_TAG_pointer_type") : !mentions(type, "DW_TAG_enumeration"))
      break;
    type = operand(arena, type, BASE_TYPE);
  }
  return type;
}

pw_c_canonical_type pw_c_type_canonical(pw_arena *arena, LLVMValueRef type) {
  if (!type) return (pw_c_canonical_type){.class = PW_C_CLASS_VOID};
  pw_c_canonical_type canonical = {PW_C_CLASS_OTHER,
                                   LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) / BYTE,
                                   type_name(arena, type)};
  if (kind_of(type) == LLVMDIDerivedTypeMetadataKind)
    canonical.class = PW_C_CLASS_POINTER;
  else if (kind_of(type) == LLVMDISubroutineTypeMetadataKind)
    canonical.class = PW_C_CLASS_FUNCTION;
  else if (mentions(type, "DW_ATE_boolean"))
    canonical.class = PW_C_CLASS_BOOL;
  else if (mentions(type, "DW_ATE_float"))
    canonical.class = PW_C_CLASS_FLOAT;
  else if (mentions(type, "DW_ATE_signed") || mentions(type, "DW_ATE_unsigned"))
    canonical.class = PW_C_CLASS_INTEGER;
  return canonical;
}

/* A class also lists its bases, its methods and its static variables. */
static LLVMValueRef *data_members(pw_arena *arena, LLVMValueRef type, size_t *count) {
  size_t listed;
  LLVMValueRef *members = operands(arena, operand(arena, type, MEMBERS), &listed);
  *count = 0;
  for (size_t i = 0; i < listed; i++)
    if (kind_of(members[i]) == LLVMDIDerivedTypeMetadataKind &&
        mentions(members[i], "DW_TAG_member") && !mentions(members[i], "DIFlagStaticMember") &&
        !mentions(members[i], "DIFlagArtificial"))
      members[(*count)++] = members[i];
  return members;
}

static pw_c_canonical_type element_of(pw_arena *arena, LLVMValueRef type, int depth) {
  type = pw_c_type_underlying(arena, type);
  pw_c_canonical_type whole = pw_c_type_canonical(arena, type), first = whole;
  if (whole.class != PW_C_CLASS_OTHER || depth == MAX_TYPE_DEPTH) return whole;
  if (mentions(type, "DW_TAG_array_type"))
    return element_of(arena, operand(arena, type, BASE_TYPE), depth + 1);
  size_t count;
  LLVMValueRef *members = data_members(arena, type, &count);
  for (size_t i = 0; i < count; i++) {
    pw_c_canonical_type member = element_of(arena, members[i], depth + 1);
    if (i == 0) first = member;
    if (member.class != first.class || member.size != first.size) return whole;
  }
  return first;
}

static bool is_flat(pw_arena *arena, LLVMValueRef type, int depth) {
  type = pw_c_type_underlying(arena, type);
  pw_c_class class = pw_c_type_canonical(arena, type).class;
  if (class != PW_C_CLASS_OTHER || depth == MAX_TYPE_DEPTH) return class != PW_C_CLASS_POINTER;
  if (pw_c_type_is_array(type)) return is_flat(arena, operand(arena, type, BASE_TYPE), depth + 1);
  size_t count;
  LLVMValueRef *members = data_members(arena, type, &count);
  while (count && is_flat(arena, members[count - 1], depth + 1)) count--;
  return !count;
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
  if (kind_of(type) == LLVMDICompositeTypeMetadataKind && !pw_c_type_is_class(type)) {
    const char *other = mentions(type, "DW_TAG_union_type") ? "union" : "enum";
    return pw_arena_format(arena, "%s %s %s",
                           mentions(type, "DW_TAG_structure_type") ? "struct" : other, name, inner);
  }
  if (*name) return pw_arena_format(arena, "%s %s", name, inner);
  if (mentions(type, "DW_TAG_pointer_type"))
    return declare(arena, base, pw_arena_format(arena, "*%s", inner), depth + 1);
  if (mentions(type, "reference_type,"))
    return declare(arena, base,
                   pw_arena_format(arena, mentions(type, "DW_TAG_rvalue") ? "&&%s" : "&%s", inner),
                   depth + 1);
  bool shows_const =
      mentions(type, "DW_TAG_const_type") && !(base && mentions(base, "DW_TAG_pointer_type"));
  return pw_arena_format(arena, "%s%s", shows_const ? "const " : "",
                         declare(arena, base, inner, depth + 1));
}

LLVMValueRef *pw_c_type_list(pw_arena *arena, LLVMValueRef function, size_t *count) {
  LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
  LLVMValueRef node = subprogram ? LLVMMetadataAsValue(context, subprogram) : NULL;
  return operands(arena, operand(arena, operand(arena, node, SUBPROGRAM_TYPE), TYPE_LIST), count);
}

const char *pw_c_type_name(pw_arena *arena, LLVMValueRef type) { return type_name(arena, type); }

LLVMValueRef pw_c_type_base(pw_arena *arena, LLVMValueRef type) {
  return operand(arena, type, BASE_TYPE);
}

LLVMValueRef *pw_c_type_members(pw_arena *arena, LLVMValueRef type, size_t *count) {
  LLVMValueRef *members = data_members(arena, type, count);
  if (mentions(type, "DW_TAG_union_type")) *count = PW_MIN(*count, 1);
  return members;
}

LLVMValueRef pw_c_type_pointee(pw_arena *arena, LLVMValueRef type) {
  type = pw_c_type_underlying(arena, type);
  bool is_pointer = type && kind_of(type) == LLVMDIDerivedTypeMetadataKind;
  return is_pointer ? pw_c_type_underlying(arena, operand(arena, type, BASE_TYPE)) : NULL;
}

bool pw_c_type_is_class(LLVMValueRef type) { return type && mentions(type, "DW_TAG_class_type"); }

bool pw_c_type_is_array(LLVMValueRef type) { return type && mentions(type, "DW_TAG_array_type"); }

const char *pw_c_type_spell(pw_arena *arena, LLVMValueRef type) {
  if (type && mentions(type, "reference_type,")) type = operand(arena, type, BASE_TYPE);
  const char *text = declare(arena, type, "", 0);
  size_t size = strlen(text);
  return pw_arena_copy(arena, text, size - (text[size - 1] == ' '));
}

const char *pw_c_type_qualified(pw_arena *arena, LLVMValueRef type) {
  LLVMValueRef named = type;
  while (kind_of(type) == LLVMDIDerivedTypeMetadataKind) {
    if (*type_name(arena, type)) named = type;
    type = operand(arena, type, BASE_TYPE);
  }
  /* Only a typedef names an enumeration that has no tag. */
  if (*type_name(arena, type)) named = type;
  const char *name = type_name(arena, named);
  for (LLVMValueRef scope = operand(arena, named, SCOPE);
       scope && kind_of(scope) != LLVMDIFileMetadataKind &&
       kind_of(scope) != LLVMDICompileUnitMetadataKind;
       scope = operand(arena, scope, SCOPE)) {
    unsigned size = 0;
    LLVMValueRef own = operand(arena, scope, NAME);
    const char *text = own ? LLVMGetMDString(own, &size) : NULL;
    if (size) name = pw_arena_format(arena, "%.*s::%s", (int)size, text, name);
  }
  return name;
}

static bool is_reference(pw_arena *arena, LLVMValueRef type) {
  while (type && mentions(type, "DW_TAG_typedef")) type = operand(arena, type, BASE_TYPE);
  return type && mentions(type, "reference_type,");
}

void pw_c_type_read(pw_arena *arena, LLVMValueRef type, pw_c_parameter *parameter) {
  parameter->type = type;
  parameter->text = declare(arena, type, parameter->name, 0);
  parameter->is_reference = is_reference(arena, type);
  type = pw_c_type_underlying(arena, type);
  parameter->canonical = pw_c_type_canonical(arena, type);
  if (parameter->canonical.class != PW_C_CLASS_POINTER) return;
  LLVMValueRef pointee = pw_c_type_underlying(arena, operand(arena, type, BASE_TYPE));
  parameter->element = element_of(arena, pointee, 0);
  if (pw_c_type_canonical(arena, pointee).class == PW_C_CLASS_POINTER) {
    pw_c_canonical_type inner = pw_c_type_canonical(arena, pw_c_type_pointee(arena, pointee));
    if (inner.class >= PW_C_CLASS_BOOL && inner.class <= PW_C_CLASS_FLOAT)
      parameter->row_element = inner;
  }
  parameter->is_flat = is_flat(arena, pointee, 0);
  parameter->is_grouped = pw_c_type_canonical(arena, pointee).class == PW_C_CLASS_OTHER;
}
