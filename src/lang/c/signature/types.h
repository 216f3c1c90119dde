/* C's types as debug information has them. A type is a metadata node, and NULL is void. Results
 * live in the arena. */
#ifndef PW_LANG_C_SIGNATURE_TYPES_H
#define PW_LANG_C_SIGNATURE_TYPES_H

#include "lang/c/signature/signature.h"

/* A function's result type and then its parameters', ending in NULL if there are more; or none. */
LLVMValueRef *pw_c_type_list(pw_arena *arena, LLVMValueRef function, size_t *count);
/* Fills in a parameter that has only its name. */
void pw_c_type_read(pw_arena *arena, LLVMValueRef type, pw_c_parameter *parameter);

/* Past typedefs, qualifiers, members and enumerations. */
LLVMValueRef pw_c_type_underlying(pw_arena *arena, LLVMValueRef type);
/* What a pointer points to, an array's element, or a member's type. */
LLVMValueRef pw_c_type_base(pw_arena *arena, LLVMValueRef type);
/* What a pointer points to, past typedefs and qualifiers on both; NULL for any other type. */
LLVMValueRef pw_c_type_pointee(pw_arena *arena, LLVMValueRef type);
/* Those that are data. Of a union, only the first. */
LLVMValueRef *pw_c_type_members(pw_arena *arena, LLVMValueRef type, size_t *count);
pw_c_canonical_type pw_c_type_canonical(pw_arena *arena, LLVMValueRef type);
bool pw_c_type_is_array(LLVMValueRef type);
/* Whether C++ declares it with `class`, so that a literal can hardly fill it. */
bool pw_c_type_is_class(LLVMValueRef type);
/* A type's or a member's own name; empty if it has none. */
const char *pw_c_type_name(pw_arena *arena, LLVMValueRef type);
/* The type as C writes it, or that a reference refers to. For a structure with no tag, that ends in
 * a space. */
const char *pw_c_type_spell(pw_arena *arena, LLVMValueRef type);
/* The name in C++ of the number or enumeration that the type is, or refers to. */
const char *pw_c_type_qualified(pw_arena *arena, LLVMValueRef type);

#endif
